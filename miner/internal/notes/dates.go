package notes

import (
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	datePattern = lazy.Regexp(`\d{4}-\d\d-\d\d|[A-Z][a-z]{2,8} \d{1,2}, \d{4}|\d{1,2} [A-Z][a-z]{2,8} \d{4}`)
	dateLayouts = []string{time.DateOnly, "January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006"}
	dateLine    = lazy.Regexp(`(?im)^[\s>*_|-]*(?:session |handoff )?(?:date|completed|created|written|gathered|timestamp)[*_ ]*[:|](.*)`)
)

// dateIn returns the first real date in text.
func dateIn(text string) adr.Date {
	for _, found := range datePattern().FindAllString(text, 3) {
		for _, layout := range dateLayouts {
			if day, err := time.Parse(layout, found); err == nil {
				return adr.DateOf(day)
			}
		}
	}
	return ""
}

// headLength is how far into a document its own date may stand.
const headLength = 4000

// ownDate returns the date that a document gives itself: on a labelled line
// near the top, or in its file's name.
func ownDate(doc *prose.Document) adr.Date {
	head := doc.Text[:min(len(doc.Text), headLength)]
	start := len(head) - len(strings.TrimPrefix(head, prose.BOM))
	for _, at := range dateLine().FindAllStringSubmatchIndex(head[start:], -1) {
		value := prose.Span{Start: start + at[2], End: start + at[3]}
		if date := dateIn(value.Of(head)); date != "" && !doc.Hides(value) {
			return date
		}
	}
	return dateIn(doc.Name)
}

// dated is a stretch of a document that stands under a heading with a date.
type dated struct {
	start int
	date  adr.Date
}

// headingDates returns where the date in force changes, in order: a running log
// gives each session its own.
func headingDates(doc *prose.Document) []dated {
	var changes []dated
	var byLevel [labelLevel]adr.Date
	for _, b := range doc.Blocks {
		if b.Kind != prose.Heading {
			continue
		}
		date := dateIn(b.Span.Of(doc.Text))
		if date == "" {
			date = byLevel[b.Level-1]
		}
		for level := b.Level; level < labelLevel; level++ {
			byLevel[level] = date
		}
		changes = append(changes, dated{b.Lines.Start, date})
	}
	return changes
}
