package content

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/render/internal/layout"
	"adrbot/render/internal/topic"
)

// inline makes people's text safe inside a line, with its links still working.
func (c *Content) inline(text string, from adr.Origin) string {
	return c.guard(prose.Inline(c.relink(text, from)))
}

// block is inline for text that keeps its paragraphs and lists.
func (c *Content) block(text string, from adr.Origin) string {
	return c.guard(prose.Paragraphs(c.relink(text, from)))
}

// zeroWidth is invisible, is ignored when a quote is compared with its source,
// and makes a word unknown to whatever reads records.
const zeroWidth = "\u200b"

var (
	// label matches what could be a label, with the sign that ends it.
	label = regexp.MustCompile(`[^\n:：*_|]*\pL[^\n:：*_|]*(?:[:：*_|]|$)`)
	// labelStart matches the signs after which a second label can share a line.
	labelStart = regexp.MustCompile(`[·•—–;,/-] `)
	gap        = strings.Trim(adr.ReasonGap, "*")
)

// guard keeps people's text from reading as the record's own: "Status:
// rejected" is a status wherever a reader looks for one, however it is escaped.
func (c *Content) guard(text string) string {
	text = strings.ReplaceAll(text, gap, spoil(gap))
	return label.ReplaceAllStringFunc(text, func(match string) string {
		name := strings.TrimRight(match, ":：*_|")
		if name == match {
			return match
		}
		starts := append([][]int{{0, 0}}, labelStart.FindAllStringIndex(name, -1)...)
		for _, start := range starts {
			if c.reserved(name[start[1]:]) {
				return match[:start[1]] + spoil(match[start[1]:])
			}
		}
		return match
	})
}

// longestLabel is more bytes than any label that has a meaning.
const longestLabel = 64

func (c *Content) reserved(name string) bool {
	if len(name) > longestLabel {
		return false
	}
	name = strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if c.layout.RunsIn() {
		return topic.OfHeading(name) != ""
	}
	field := topic.OfLabel(name)
	return field != "" && field != layout.Title && field != layout.Date
}

// spoil breaks the first word of a text.
func spoil(text string) string {
	first := strings.IndexFunc(text, unicode.IsLetter)
	_, width := utf8.DecodeRuneInString(text[first:])
	return text[:first+width] + zeroWidth + text[first+width:]
}
