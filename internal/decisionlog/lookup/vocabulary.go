package lookup

import (
	"cmp"
	_ "embed" // for the lists of words
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"

	"adrbot/internal/text/words"
	"adrbot/miner"
)

// fold puts a word in lower case, without accents.
func fold(word string) string {
	if len(word) == utf8.RuneCountInString(word) {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}

var american = strings.NewReplacer("isation", "ization", "ising", "izing", "ised", "ized", "licenc", "licens", "iour", "ior", "olour", "olor", "logue", "log")

// stem is the key of a folded word, the same for its British and American spellings.
func stem(word string) string {
	if strings.ContainsAny(word, "0123456789") {
		return word
	}
	word = cmp.Or(words.Verb(word), word) // the stemmer knows no irregular verb
	if root, found := strings.CutSuffix(word, "ise"); found && len(root) > 4 {
		word = root + "ize"
	}
	return english.Stem(american.Replace(word), true)
}

//go:embed common.txt
var commonText string

var commonWords = sync.OnceValue(func() words.Set { return words.NewSet(commonText) })

// isCommon reports whether a lower-case word is an everyday one, to an engineer.
func isCommon(word string) bool {
	if words.Verb(word) != "" || words.Function[word] || asking[word] {
		return true
	}
	if first, rest, isCompound := strings.Cut(word, "-"); isCompound {
		return isCommon(first) && isCommon(rest)
	}
	for _, ending := range []string{"", "s", "es", "ies", "ed", "ing", "er", "ers", "ly"} {
		root, found := strings.CutSuffix(word, ending)
		if !found {
			continue
		}
		if isListed(root) || ending != "" && (isListed(root+"e") || isListed(root+"y")) {
			return true
		}
	}
	return false
}

func isListed(word string) bool { return commonWords()[word] || words.Design[word] }

// isName reports whether a lower-case word is likely to name one particular thing:
// a known technology, or an uncommon word without an English ending.
func isName(word string) bool {
	key := english.Stem(word, true)
	return miner.Technology(word) != "" || !isCommon(word) && (key == word || key+"e" == word)
}

// synonymsText has a line for each group of words that engineers use for one thing.
//
//go:embed synonyms.txt
var synonymsText string

// prefixes are those that leave a word about the same thing.
var prefixes = []string{"sub", "multi", "re", "un", "pre", "auto", "non"}

// synonymsOf returns the stems of the words that may stand for a folded word,
// with its prefix or without one.
func synonymsOf(word string) []string {
	stems := groupsOf(word)
	for _, prefix := range prefixes {
		root, found := strings.CutPrefix(word, prefix)
		if !found || len(root) <= minPrefix || !isCommon(root) || isCommon(word) {
			continue
		}
		for _, key := range append(groupsOf(root), stem(root)) {
			stems = append(stems, key, prefix+key)
		}
	}
	return stems
}

// groupsOf returns the stems of every group of synonyms that has a word.
func groupsOf(word string) []string {
	var stems []string
	key := stem(word)
	isForm := func(other string) bool { return strings.HasPrefix(key, other[:2]) && stem(other) == key }
	for line := range strings.Lines(synonymsText) {
		if group := strings.Fields(line); slices.ContainsFunc(group, isForm) {
			for _, other := range group {
				stems = append(stems, stem(other))
			}
		}
	}
	return stems
}
