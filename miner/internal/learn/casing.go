package learn

import (
	"regexp"
	"strings"

	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

// The words that several repositories' descriptions share serve as a small
// dictionary. It tells an everyday word, whose capital depends on its place in a
// sentence, from a name, which keeps its own.

// DescriptionPlace is the place, in a change's features, of its description's words.
const DescriptionPlace = "description"

// opensPhrase matches a plain word, and the start of another in lower case.
var opensPhrase = regexp.MustCompile(`^([A-Za-z][a-z]+)(?:[- ][a-z]|/[a-z]+ )`)

// properNouns are the names that are so well known that the dictionary has them.
var properNouns = words.NewSet("windows linux unix ubuntu debian android apple google microsoft amazon azure chrome firefox safari claude github gitlab slack docker english markdown unicode")

func opensWithEverydayWord(phrase string) bool {
	m := opensPhrase.FindStringSubmatch(phrase)
	if m == nil || properNouns[words.Lower(m[1])] || len(tech.In(strings.ToUpper(m[1][:1])+m[1][1:])) > 0 {
		return false
	}
	first, _, _ := strings.Cut(phrase, " ")
	return len(tech.In(first)) == 0 && Changes().Knows(DescriptionPlace, term(m[1]))
}

// IsEverydayWord reports whether a name in lower case is a word of the language too.
func IsEverydayWord(name string) bool {
	phrase := name + " it"
	return AtStart(phrase) != phrase
}

// AtStart gives a phrase a capital, if it opens with an everyday word.
func AtStart(phrase string) string {
	first, _, _ := strings.Cut(phrase, " ")
	if first != words.Lower(first) || !strings.Contains(phrase, " ") || !opensWithEverydayWord(first+" a") {
		return phrase
	}
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

// InSentence takes the capital off a phrase, if it opens with an everyday word.
func InSentence(phrase string) string {
	first, _, hasMore := strings.Cut(phrase, " ")
	isGerund := hasMore && strings.HasSuffix(first, "ing") && opensWithEverydayWord(first+" a")
	if !opensWithEverydayWord(phrase) && !isGerund {
		return phrase
	}
	return words.Lower(phrase[:1]) + phrase[1:]
}
