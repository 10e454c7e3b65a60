package lookup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrbot/miner"
)

// matcher counts a question's terms in texts. A search reads every record, and
// keeps no index, so each distinct word is stemmed once at most.
type matcher struct {
	terms []term
	// openings marks the pairs of bytes that can open a word that matches.
	openings openings
	seen     map[string]likeness
}

// openings is a table by the low bits of two bytes, in which a letter's two cases are one.
type openings [32][32]bool

// allow reports whether a word may match. One that opens with an accent, or as "k8s" does, always may.
func (o *openings) allow(word string) bool {
	return len(word) >= 2 && (o[word[0]%32][word[1]%32] || word[0]|word[1] >= utf8.RuneSelf || word[1] <= '9')
}

// likeness says which term a word matches, if it is not none.
type likeness struct {
	term int
	kind kind
}

// kind is how closely a word matches a term.
type kind int

const (
	none kind = iota
	// A word is akin to a term if it is a synonym, or a longer or shorter form such as
	// "repository" of "repo".
	akin
	same
)

// minPrefix is the shortest word that is akin to a longer one.
const minPrefix = 4

func newMatcher(terms []term) *matcher {
	m := &matcher{terms: terms, seen: map[string]likeness{}}
	for _, t := range terms {
		for _, spelling := range append([]string{t.word, t.stem, t.technology}, t.synonyms...) {
			if len(spelling) >= 2 {
				m.openings[spelling[0]%32][spelling[1]%32] = true
			}
		}
	}
	return m
}

// tally is how often a text has one term: itself, a word akin to it, or either as
// a part of a name in camel case.
type tally struct {
	same, akin, part int
	// paired counts the times that it stands just after the question's previous term.
	paired int
}

// frequency counts akin words for less, and parts of names for little, however many there are.
func (t tally) frequency() float64 {
	return float64(t.same) + min(0.5*float64(t.akin), 1.5) + min(0.4*float64(t.part), 0.8)
}

// presence is from 0 to 1.
func (t tally) presence() float64 {
	switch {
	case t.same > 0:
		return 1
	case t.akin+t.part > 0:
		return 0.6
	}
	return 0
}

// maxGap is the most bytes between two words of a phrase, as in "time to live".
const maxGap = len(" to ")

// count returns a tally for each term.
func (m *matcher) count(text string) []tally {
	tallies := make([]tally, len(m.terms))
	for i, t := range m.terms {
		if t.unspaced {
			tallies[i].same = strings.Count(text, t.word)
		}
	}
	last, lastEnd := -1, 0
	eachWord(text, &m.openings, func(start, end int, isPart bool) {
		like := m.match(text[start:end])
		if like.kind == none {
			return
		}
		switch {
		case isPart:
			tallies[like.term].part++
		case like.kind == same:
			tallies[like.term].same++
		default:
			tallies[like.term].akin++
		}
		if last >= 0 && like.term == last+1 && start-lastEnd <= maxGap {
			tallies[like.term].paired++
		}
		last, lastEnd = like.term, end
	})
	return tallies
}

// eachWord visits the words that open with certain bytes. It also visits the
// parts of a name in camel case.
func eachWord(text string, wanted *openings, visit func(start, end int, isPart bool)) {
	for start := 0; start < len(text); {
		end, hump := start, start
		for end < len(text) && text[end]-'a' < 26 { // these are all of most words
			end++
		}
		for width := letterAt(text, end); width > 0; width = letterAt(text, end) {
			if text[end]-'A' < 26 && end > start && text[end-1]-'a' < 26 {
				if wanted.allow(text[hump:end]) {
					visit(hump, end, true)
				}
				hump = end
			}
			end += width
		}
		if hump > start && wanted.allow(text[hump:end]) {
			visit(hump, end, true)
		}
		if wanted.allow(text[start:end]) {
			visit(start, end, false)
		}
		start = end + 1
	}
}

// letterAt gives the width of the letter or digit at an offset, or 0 if none is there.
func letterAt(text string, at int) int {
	if at >= len(text) {
		return 0
	}
	if c := text[at]; c < utf8.RuneSelf {
		if c|0x20-'a' < 26 || c-'0' < 10 {
			return 1
		}
		return 0
	}
	return wideLetterAt(text[at:])
}

func wideLetterAt(text string) int {
	if r, width := utf8.DecodeRuneInString(text); inWord(r) && !isUnspaced(r) {
		return width
	}
	return 0
}

func (m *matcher) match(written string) likeness {
	like, known := m.seen[written]
	if known {
		return like
	}
	word := fold(written)
	for i, t := range m.terms {
		if kind := t.compare(word); kind > like.kind {
			like = likeness{i, kind}
		}
	}
	m.seen[written] = like
	return like
}

// compare says how closely a folded word matches the term.
func (t term) compare(word string) kind {
	switch {
	case t.unspaced || len(word) < 2:
		return none
	case word == t.word || t.technology != "" && miner.Technology(word) == t.technology:
		return same
	case slices.ContainsFunc(t.synonyms, func(other string) bool {
		return strings.HasPrefix(other, word[:2]) && other != t.stem && other == stem(word)
	}):
		return akin
	case !strings.HasPrefix(t.word, word[:2]): // no two forms of a word differ so early
		return none
	case stem(word) == t.stem:
		return same
	}
	version, isPrefix := strings.CutPrefix(word, t.word)
	isVersioned := isPrefix && strings.TrimLeft(version, "v0123456789") == ""
	isLonger := len(t.stem) >= minPrefix && t.technology == "" && strings.HasPrefix(word, t.stem)
	isShorter := len(word) >= minPrefix && strings.HasPrefix(t.word, word) && !isCommon(word)
	if isVersioned || isLonger || isShorter {
		return akin
	}
	return none
}
