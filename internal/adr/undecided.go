package adr

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var openHeading = lazy.Regexp(`(?i)\b(?:open|unresolved|outstanding|pending|unanswered|remaining) (?:\w+ )?(?:questions?|decisions?)\b|^\W*(?:questions|undecided|to be decided)\W*$`)

// labelLevel ranks a line that serves as a heading below every real one.
const labelLevel = 7

// openQuestions returns the sections that list what is not decided yet. Each
// runs to the next heading of its own level or a higher one.
func openQuestions(doc *prose.Document) []prose.Span {
	var sections []prose.Span
	openAt := 0 // the level of the heading of the section that we are in
	for _, b := range doc.Blocks {
		level := headingLevel(doc, b)
		if level > 0 && level <= openAt {
			sections[len(sections)-1].End, openAt = b.Lines.Start, 0
		}
		if openAt == 0 && opensQuestions(b.Span.Of(doc.Text), level) {
			sections, openAt = append(sections, prose.Span{Start: b.Lines.Start, End: len(doc.Text)}), level
		}
	}
	return sections
}

// opensQuestions reports whether a heading lists what is not decided. A document's
// title may name its questions among other things, so it must say nothing else.
func opensQuestions(heading string, level int) bool {
	if level == 1 {
		return openHeading().FindString(heading) == heading
	}
	return level > 1 && openHeading().MatchString(heading)
}

// headingLevel returns the level of a heading, or of a short line in bold or
// before a colon. It is 0 for any other block.
func headingLevel(doc *prose.Document, b *prose.Block) int {
	const longestLabel = 40
	text := b.Span.Of(doc.Text)
	switch {
	case b.Kind == prose.Heading:
		return b.Level
	case b.Kind != prose.Paragraph || len(text) > longestLabel:
		return 0
	case strings.HasSuffix(text, ":") || strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**"):
		return labelLevel
	}
	return 0
}
