// Package words holds what adrbot knows about English: how to cut text into
// words, which of them carry meaning, and which are verbs.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/prose"
)

// Set is a vocabulary of lower-case words.
type Set map[string]bool

// NewSet makes a Set from words separated by white space.
func NewSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Find returns the first word of text that is in the set, or its plural is.
// The parts of a hyphenated word count too.
func (s Set) Find(text string) string {
	for _, word := range Split(text) {
		if s[word] || s[strings.TrimSuffix(word, "s")] {
			return word
		}
		if !strings.Contains(word, "-") {
			continue
		}
		for part := range strings.SplitSeq(word, "-") {
			if s[part] {
				return word
			}
		}
	}
	return ""
}

// Split returns the words of text in lower case. A name such as lib/pq,
// Node.js or C++ is one word.
func Split(text string) []string { return Tokens(Lower(text)) }

// Tokens is Split, keeping the letter case.
func Tokens(text string) []string {
	fields := strings.FieldsFunc(text, separates)
	kept := fields[:0]
	for _, field := range fields {
		if !isBare(field) {
			field = strings.TrimLeft(strings.TrimRight(field, "-_./@'’"), "-_./+#'’")
			field = strings.ReplaceAll(field, "’", "'")
		}
		if field != "" {
			kept = append(kept, field)
		}
	}
	return kept
}

// separates reports whether a character stands between words.
func separates(r rune) bool {
	switch {
	case isASCIIAlphanumeric(r):
		return false
	case r == ' ':
		return true
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./+#@'’", r)
}

// isBare reports a word that has nothing to trim or replace, as most have.
func isBare(word string) bool {
	for i := range len(word) {
		if !isASCIIAlphanumeric(rune(word[i])) {
			return false
		}
	}
	return true
}

func isASCIIAlphanumeric(r rune) bool {
	lower, upper, digit := 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9'
	return lower || upper || digit
}

// Lower puts ASCII letters in lower case. Unlike strings.ToLower it never
// changes the length, so offsets carry over.
func Lower(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

// First returns the first word of text in lower case.
func First(text string) string {
	for field := range strings.FieldsSeq(text) {
		if list := Split(field); len(list) > 0 {
			return list[0]
		}
	}
	return ""
}

// Count returns the number of words in text. A code span is one word.
func Count(text string) int { return len(Tokens(prose.Mask(text))) }

// Function holds the words that only join others.
var Function = NewSet(`a an the this that these those it its it's our we us i my you your they their them there here
	and or but nor so then than as at by for from in into of off on onto out over per to up via with within without
	is are was were be been being am do does did has have had will would shall should can could may might must
	not no never all any each every both some such only just also now still very more most other own same
	if when where which who what why how because since instead rather`)

// generic holds the words that say that something was chosen, not what.
var generic = NewSet(`use using used uses adopt adopted choose chose chosen prefer preferred switch switched replace replaced
	migrate migrated move moved keep keeping kept going went stay always decide decided decision pick picked select selected
	new old existing current plain library lib package crate gem module dependency framework tool approach based option adr`)

// Stems returns the sorted, distinct stems of the words that carry meaning.
// They are keys for comparison and are never shown.
func Stems(text string) []string {
	var stems []string
	for _, word := range Split(strings.ToLower(prose.Plain(text))) {
		word = strings.TrimSuffix(word, "'s")
		if !Function[word] && !generic[word] {
			stems = append(stems, stem(word))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

var joints = strings.NewReplacer("/", " ", "-", " ", "_", " ", ".", " ", "@", " ")

// Parts is Stems, with each name taken apart: prose seldom spells a package's
// name in full.
func Parts(text string) []string { return Stems(joints.Replace(text)) }

// Shared counts the stems that two sorted lists have in common.
func Shared(a, b []string) int {
	n := 0
	for _, stem := range a {
		if _, found := slices.BinarySearch(b, stem); found {
			n++
		}
	}
	return n
}

// Mentions reports whether text holds name as a whole word or phrase. Both are
// in lower case.
func Mentions(text, name string) bool {
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from+i])
		after, _ := utf8.DecodeRuneInString(text[from+i+len(name):])
		if !inWord(before) && !inWord(after) {
			return true
		}
		from += i + 1
	}
	return false
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// HasAny reports whether text holds any of the fragments. It spares running a
// pattern that cannot match.
func HasAny(text string, fragments []string) bool {
	return slices.ContainsFunc(fragments, func(fragment string) bool { return strings.Contains(text, fragment) })
}

// CountNouns name one part of a program, and cannot go without an article.
var CountNouns = NewSet(`directory dir folder subfolder package pkg crate module integration dependency library lib backend engine linter
	formatter parser encoder command subcommand flag option feature plugin framework trait experiment endpoint
	macro implementation fork system hook function method interface script wrapper helper iterator validator client driver
	runner algorithm protocol format file database queue approach mechanism strategy scheme layer model tool api repository repo runtime
	stack server service sdk layout workflow pipeline version token cookie tag header identifier counter notice section template theme website
	codebase guide exporter path setup installer image binary app ui daemon proxy cache index struct watcher logger router scheduler compiler bundler
	generator handler manager provider adapter allocator suite harness component widget table column field setting variable extension gem
	parameter argument lockfile bucket branch key action process thread job policy rule font page string type class username
	element environment statement connection session instance message playground workspace executor note frontend
	solution structure example resolver builder synonym alias cli rng shell pool loop buffer loader matcher checker collector subdirectory
	abstraction representation style log import expression transaction utility concept lexer tokenizer codec serializer decoder
	renderer interpreter dispatcher sandbox registry toolchain`)
