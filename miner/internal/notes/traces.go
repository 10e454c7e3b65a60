package notes

import (
	"cmp"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
)

var citedPull = lazy.Regexp(`(?:#|/pull/)(\d{1,9})\b`)

// longestEntry is how much of a changelog's entry is cited. What a change breaks often comes last.
const longestEntry = 3 * MaxExcerpt

// changelog keeps each entry as proof that something shipped, and when.
func (r *reader) changelog() {
	heading := ""
	for b := range r.source.Doc().All() {
		if b.Kind == prose.Heading {
			heading = words.Clean(b.Span.Of(r.text))
		}
		// A file in a folder of entries may be one paragraph, or only a heading.
		isEntry := b.Kind == prose.Paragraph || b.Kind == prose.Heading && b.Level == 1 && words.Count(heading) > 2
		if !isEntry || r.source.Doc().Hides(b.Span) {
			continue
		}
		entry := b.Span
		excerpt := prose.Span{Start: entry.Start, End: entry.Start + len(words.Excerpt(entry.Of(r.text), longestEntry))}
		trace := adr.Trace{Kind: adr.Shipped, At: r.source.Cite(heading, entry, excerpt), Text: words.Clean(words.Excerpt(entry.Of(r.text), MaxExcerpt))}
		if date := cmp.Or(r.dateAt(entry.Start), dateIn(r.source.Origin().Path)); date != "" {
			trace.At.Origin.Date = date
		}
		if strings.Contains(entry.Of(r.text), "#") {
			if m := citedPull().FindStringSubmatch(entry.Of(r.text)); m != nil {
				trace.Of.Number, _ = strconv.Atoi(m[1]) // nine digits always fit
			}
		}
		r.result.Extras.Traces = append(r.result.Extras.Traces, trace)
	}
}

var arguesHeading = lazy.Regexp(`\b(?:risks?|non-?goals?|rationale|why|motivation|out of scope|alternatives?)\b`)

// rationale keeps the sentences of a PRD's risks, non-goals and rationale that
// argue, for whichever decision they turn out to name.
func (r *reader) rationale() {
	sections, _ := r.split(r.source.Doc().Blocks, func(heading string) bool { return arguesHeading().MatchString(passage.Label(heading)) })
	for _, s := range sections {
		for _, sentence := range r.passages.Read(s.blocks) {
			span := reason.Tidy(r.text, sentence.Span)
			if quote, err := r.source.Quote(span); err == nil && reason.Argues(sentence.Text) {
				r.result.Extras.Traces = append(r.result.Extras.Traces, adr.Trace{Kind: adr.Argued, At: r.source.Cite(s.heading, span, prose.Span{}), Reason: quote})
			}
		}
	}
}
