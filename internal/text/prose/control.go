package prose

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl reports whether a character can steer a terminal, or change the
// direction in which the text around it is shown.
func isControl(r rune) bool {
	if r < utf8.RuneSelf {
		isSpace := r == '\n' || r == '\r' || r == '\t'
		return r < ' ' && !isSpace || r == 0x7f
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// isPrintableASCII is a quick test that spares most texts a slower pass.
func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func dropControl(r rune) rune {
	if isControl(r) {
		return -1
	}
	return r
}

var characterReference = regexp.MustCompile(`&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|lrm|rlm);`)

// WithoutControls drops control and direction characters, also where Markdown
// spells them as references. Tabs and line ends stay.
func WithoutControls(text string) string {
	if !isPrintableASCII(text) {
		text = strings.Map(dropControl, text)
	}
	// Dropping one reference can join the halves of another.
	for before := ""; text != before && strings.Contains(text, "&"); {
		before = text
		text = characterReference.ReplaceAllStringFunc(text, func(reference string) string {
			if strings.ContainsFunc(html.UnescapeString(reference), isControl) {
				return ""
			}
			return reference
		})
	}
	return text
}

// ForTerminal spells out control and direction characters as JSON does, so
// that they show and do nothing. A carriage return stays only at a line's end.
func ForTerminal(text string) string {
	var shown strings.Builder
	from := 0
	for at, r := range text {
		overwrites := r == '\r' && !strings.HasPrefix(text[at:], "\r\n")
		if isControl(r) || overwrites {
			fmt.Fprintf(&shown, `%s\u%04x`, text[from:at], r)
			from = at + utf8.RuneLen(r)
		}
	}
	if from == 0 {
		return text
	}
	return shown.String() + text[from:]
}
