package follow

import (
	"slices"
	"strings"
	"sync"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// FromText returns the follow-ups that a text reports. Sentences that its earlier
// version held are not news. The only error is a *prose.LimitError.
func (w *Watch) FromText(e Event, text, before string, prompts passage.Prompts) ([]adr.Candidate, error) {
	if w.Empty() || !hasCuePhrase(text) {
		return nil, nil
	}
	source, err := adr.NewSource(e.Origin, text)
	if err != nil {
		return nil, err
	}
	doc := source.Doc()
	reader := passage.Reader{Doc: doc, Skip: passage.Managed(doc), Prompts: prompts}
	before = prose.Flatten(before)
	var found []adr.Candidate
	for _, part := range sections(doc, e) {
		sentences := reader.Read(part.blocks)
		for i, s := range sentences {
			if !hasCuePhrase(s.Text) || s.Section == passage.Alternatives || before != "" && strings.Contains(before, prose.Flatten(s.Span.Of(text))) {
				continue
			}
			window := sentences[i : i+1]
			if i > 0 && sentences[i-1].Paragraph == s.Paragraph {
				window = sentences[i-1 : i+1]
			}
			found = append(found, w.matchSentences(part.Event, source, window)...)
		}
	}
	return found, nil
}

// matchSentences compares the last of one or two neighbouring sentences with the records.
func (w *Watch) matchSentences(e Event, source *adr.Source, window []passage.Sentence) []adr.Candidate {
	first, s := window[0], window[len(window)-1]
	said := report{text: s.Text, outline: words.Outline(s.Text), stems: sync.OnceValue(func() []string { return stems(s.Text) })}
	live := slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.matches(said.outline) })
	if len(live) == 0 {
		return nil
	}
	raw := func(s passage.Sentence) string { return words.Lower(s.Span.Of(source.Doc().Text)) }
	records, cites := w.citedIn(raw(s))
	var above []*watchedRecord
	// A sentence that names one record is not about another.
	if !cites {
		above, _ = w.citedIn(raw(first))
		records = slices.Concat(above, w.near(s.Text))
	}
	var found []adr.Candidate
	for i, r := range records {
		if slices.Contains(records[:i], r) || !r.isOlderThan(e) || e.Logged[r.Path] != "" {
			continue
		}
		quoted := []passage.Sentence{s}
		said.about, said.cites = s.Text, cites
		if slices.Contains(above, r) {
			quoted, said.about, said.cites = window, first.Text+" "+s.Text, true
		}
		for _, rule := range live {
			if f, ok := rule.read(r, said); ok {
				found = append(found, r.quoting(e, f, source, quoted)...)
				break
			}
		}
	}
	return found
}

// maxQuote keeps a run-on sentence out of a record.
const maxQuote = 600

func (r *watchedRecord) quoting(e Event, f finding, source *adr.Source, sentences []passage.Sentence) []adr.Candidate {
	span := prose.Span{Start: sentences[0].Span.Start, End: sentences[len(sentences)-1].Span.End}
	quote, err := source.Quote(span)
	own := func(cited adr.Evidence) bool {
		return strings.Contains(prose.Plain(cited.Excerpt), prose.Plain(quote.Text()))
	}
	if err != nil || len(quote.Text()) > maxQuote || slices.ContainsFunc(r.Evidence, own) {
		return nil
	}
	c := r.followUp(e, f.trigger, f.thing, f.title, f.why, quote)
	if e.Origin.Place == adr.InFile {
		c.Primary = source.Cite(sentences[0].Heading, span, span)
	}
	if e.Origin.Tier == adr.TierB {
		c.Caution = "only a commit message says this"
	}
	return []adr.Candidate{c}
}

// section is some of a text's blocks, and when they were written.
type section struct {
	Event
	blocks []*prose.Block
}

var (
	isoDate  = lazy.Regexp(`\d{4}-\d\d-\d\d`)
	dateLine = lazy.Regexp(`(?im)^[\s>*_|-]*(?:\w+ )?date[*_ ]*[:|].*`)
)

// sections cuts a file at its main headings. Its last commit may be far later
// than what it says, so a date in a heading, near its top or in its name prevails.
func sections(doc *prose.Document, e Event) []section {
	if e.Origin.Place != adr.InFile {
		return []section{{e, doc.Blocks}}
	}
	whole := e.dated(dateLine().FindString(head(doc.Text)) + " " + e.Origin.Path)
	list, under := []section{{Event: whole}}, whole
	for _, b := range doc.Blocks {
		if b.Kind == prose.Heading {
			heading := b.Span.Of(doc.Text)
			switch dated := isoDate().MatchString(heading); {
			case dated && b.Level == 1:
				whole = e.dated(heading)
				under = whole
			case dated:
				under = e.dated(heading)
			case b.Level <= 2:
				under = whole
			}
			if b.Level <= 2 || isoDate().MatchString(heading) {
				list = append(list, section{Event: under})
			}
		}
		list[len(list)-1].blocks = append(list[len(list)-1].blocks, b)
	}
	return list
}

// dated moves an event back to the first date in a text.
func (e Event) dated(text string) Event {
	if day, err := time.Parse(time.DateOnly, isoDate().FindString(text)); err == nil && (e.Origin.Date == "" || adr.DateOf(day) < e.Origin.Date) {
		e.Origin.Date, e.Time = adr.DateOf(day), day
	}
	return e
}
