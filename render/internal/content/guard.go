package content

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

// inline makes people's text safe inside a line, with its links still working.
func (c *Content) inline(text string, from adr.Origin) string {
	return guard(prose.Inline(c.relink(text, from)), c.amongLabels)
}

// block is inline for text that keeps its paragraphs and lists.
func (c *Content) block(text string, from adr.Origin) string {
	return guard(prose.Paragraphs(c.relink(text, from)), c.amongLabels)
}

// zeroWidth is invisible, is ignored when a quote is compared with its source,
// and makes a word unknown to whatever reads records.
const zeroWidth = "\u200b"

var (
	// openingLabels match a label that opens a line: before a colon, or in bold.
	openingLabels = []*regexp.Regexp{
		regexp.MustCompile(`(?m)^[^\n:：]{1,64}[:：]`),
		regexp.MustCompile(`(?m)^ *(?:[-+*] |\d+[.)] )?[*_]+[^\n*_]{1,64}[*_]`),
	}
	// labelStart matches the place in a line at which another label can start.
	labelStart = regexp.MustCompile(`[|·•—–;,/>-] |[ >][*_]`)
	reasonGap  = strings.Trim(adr.ReasonGap, "*")
)

// guard keeps people's text from reading as the record's own, since "Status:
// rejected" is a status to a reader of records however it is escaped. Where the
// text stands among the record's labelled lines, every label is a risk, and
// elsewhere only a status or an edge that opens a line.
func guard(text string, amongLabels bool) string {
	text = strings.ReplaceAll(text, reasonGap, breakFirstWord(reasonGap))
	for _, pattern := range openingLabels {
		text = pattern.ReplaceAllStringFunc(text, func(label string) string {
			if reserved(label, amongLabels) {
				return breakFirstWord(label)
			}
			return label
		})
	}
	if !amongLabels {
		return text
	}
	for _, start := range slices.Backward(labelStart.FindAllStringIndex(text, -1)) {
		rest := text[start[1]:]
		if end := strings.IndexAny(rest[:min(len(rest), longestLabel)], ":：\n"); end > 0 && rest[end] != '\n' && reserved(rest[:end], true) {
			text = text[:start[1]] + breakFirstWord(rest)
		}
	}
	return text
}

// longestLabel is more bytes than any label that has a meaning.
const longestLabel = 64

func reserved(label string, amongLabels bool) bool {
	name := strings.TrimFunc(label, func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case name == "":
		return false
	case amongLabels:
		return layout.FieldOfHeading(name) != ""
	case strings.Contains(label, "`"):
		return false // code is copied, and must be as it looks
	}
	field := layout.FieldOfLabel(name)
	return field == layout.Status || field == layout.Supersedes || field == layout.SupersededBy
}

// breakFirstWord breaks the first word of a text.
func breakFirstWord(text string) string {
	first := strings.IndexFunc(text, unicode.IsLetter)
	_, width := utf8.DecodeRuneInString(text[first:])
	return text[:first+width] + zeroWidth + text[first+width:]
}
