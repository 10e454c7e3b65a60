package learn

import (
	"slices"
	"strings"
	"sync"

	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

// These terms stand for words that mean nothing outside their own repository.
// They are in capitals, as no real term is.
const (
	Code       = "CODE"
	Number     = "NUMBER"
	Technology = "TECH"
	// start comes before the first word of a text, so that a pair can say "opens with".
	start = "START"
)

// termLength is how many letters of a word are kept. Cutting is a cheap way to
// make "migrate", "migrated" and "migration" one term.
const termLength = 6

// Terms appends the terms of some inline Markdown to a list.
func Terms(list []string, text string) []string {
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c == '`':
			name, _, closed := strings.Cut(text[at+1:], "`")
			if closed && name != "" {
				list = append(list, codeTerm(name))
				at += len(name) + 1
			}
			at++
		case isWordByte(c):
			word := wordAt(text[at:])
			list = append(list, term(word))
			at += len(word)
		default:
			at++
		}
	}
	return list
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// startsLetter reports whether a byte opens a letter beyond ASCII in UTF-8. Those
// that open punctuation, symbols and emoji are left out.
func startsLetter(c byte) bool { return c >= 0xc3 && c != 0xe2 && c < 0xf0 }

func isWordByte(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || startsLetter(c) }

// wordAt returns the word that opens a text. A path, a URL or a name with dots
// or hyphens is one word.
func wordAt(text string) string {
	end := 0
	for i := range len(text) {
		c := text[i]
		continuesLetter := c >= 0x80 && c < 0xc0
		switch {
		case isWordByte(c) || continuesLetter:
			end = i + 1
		case !strings.ContainsRune("_./'-:", rune(c)):
			return text[:end]
		}
	}
	return text[:end]
}

func codeTerm(name string) string {
	if tech.Known(strings.ToLower(name)) {
		return Technology
	}
	return Code
}

func term(word string) string {
	lower := strings.ToLower(word)
	if tech.Known(lower) {
		return Technology
	}
	digits := false
	for i := range len(word) {
		c := word[i]
		camel := i > 0 && isUpper(c) && isLower(word[i-1])
		separates := c == '_' || c == '/' || c == ':'
		if camel || separates || c == '.' && !digits {
			return Code
		}
		digits = digits || isDigit(c)
	}
	if digits {
		return Number
	}
	return strings.ToValidUTF8(lower[:min(len(lower), termLength)], "")
}

// Occurrences counts a term.
func Occurrences(terms []string, term string) int {
	n := 0
	for _, t := range terms {
		if t == term {
			n++
		}
	}
	return n
}

// design holds the terms of the words for how a system is built.
var design = sync.OnceValue(func() words.Set {
	set := words.Set{}
	for word := range words.Design {
		set[Terms(nil, word)[0]] = true
	}
	delete(set, Technology)
	return set
})

// DesignTerms counts the different words for how a system is built.
func DesignTerms(terms []string) int {
	var seen []string
	for _, term := range terms {
		if design()[term] && !slices.Contains(seen, term) {
			seen = append(seen, term)
		}
	}
	return len(seen)
}
