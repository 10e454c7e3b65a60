package prose

import "strings"

// filler stands for each masked byte. It is a letter, so that what it replaces
// still counts as one word.
const filler = 'x'

const noBreakSpace = "\u00a0"

// Mask returns text of the same length in which only the author's running words
// are left to search: the insides of code spans, link targets and URLs become
// filler, and line ends and no-break spaces become plain spaces. Offsets carry
// over to the original.
func Mask(text string) string {
	masked := []byte(text)
	for i := 0; i < len(text); i++ {
		from, to, next := i, i, i
		switch c := text[i]; {
		case c == '\n' || c == '\r' || c == '\t':
			masked[i] = ' '
		case strings.HasPrefix(text[i:], noBreakSpace):
			masked[i], masked[i+1] = ' ', ' '
		case c == '\\' && i+1 < len(text) && text[i+1] == '`':
			next = i + 1
		case c == '`':
			fence := backticks(text[i:])
			next = i + fence - 1
			if n := strings.Index(text[i+fence:], text[i:i+fence]); n >= 0 {
				from, to = i+fence, i+fence+n
				next = to + fence - 1
			}
		case c == ']' && strings.HasPrefix(text[i:], "]("):
			if n := strings.IndexAny(text[i:], ") \n"); n >= 0 {
				from, to, next = i+2, i+n, i+n-1
			}
		case c == 'h' && (strings.HasPrefix(text[i:], "https://") || strings.HasPrefix(text[i:], "http://")):
			to = i + urlLength(text[i:])
			next = to - 1
		}
		fill(masked[from:to])
		i = next
	}
	return string(masked)
}

func urlLength(text string) int {
	if n := strings.IndexAny(text, " \t\r\n)]>"); n >= 0 {
		text = text[:n]
	}
	return len(strings.TrimRight(text, ".,;:!?"))
}

func fill(masked []byte) {
	for i := range masked {
		masked[i] = filler
	}
}

// MaskAsides fills the insides of round and square brackets in masked text. A
// bracket that is never closed hides nothing.
func MaskAsides(masked string) string {
	out := []byte(masked)
	var open []int
	for i := range len(masked) {
		switch masked[i] {
		case '(', '[':
			if len(open) < MaxDepth {
				open = append(open, i)
			}
		case ')', ']':
			if n := len(open); n > 0 {
				fill(out[open[n-1]+1 : i])
				open = open[:n-1]
			}
		}
	}
	return string(out)
}

// MaskQuoted fills the insides of double quotation marks in masked text.
func MaskQuoted(masked string) string {
	out := []byte(masked)
	start := -1
	for i, r := range masked {
		switch {
		case start >= 0 && (r == '"' || r == '”'):
			fill(out[start:i])
			start = -1
		case r == '"' || r == '“':
			start = i + len(string(r))
		}
	}
	return string(out)
}
