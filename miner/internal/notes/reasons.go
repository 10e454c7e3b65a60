package notes

import (
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/reason"
)

// topic is what the item's reasons must be about. Brackets that close the
// statement are no part of what is stated, and so may hold the reason.
func (it item) topic(c choice.Choice) reason.Topic {
	stated := it.statement
	outline := words.Outline(stated)
	open := strings.LastIndex(outline, " (")
	if open > 0 && strings.HasSuffix(outline, ")") && reason.Argues(stated[open:]) {
		stated = stated[:open]
	}
	return reason.About(stated, c)
}

func (it item) forReasons(text string) reason.Item {
	return reason.Item{Text: text, Lead: it.lead, Sentences: it.sentences}
}

// findCues finds what looks like a reason, and ends the statement before it: a
// title never gives the reason, and a rule file may supply no word of it.
func (it *item) findCues(text string) {
	it.cued = it.topic(it.choice).Cued(it.forReasons(text))
	for _, found := range it.cued {
		if !it.lead.Overlaps(found.Span) || found.Span.Start <= it.lead.Start {
			continue
		}
		head := prose.Mask(text[it.lead.Start:found.Span.Start])
		open := strings.LastIndex(head, " (")
		switch {
		case found.Cue == reason.QualitySought:
			it.statement = clean(text, prose.Span{Start: it.lead.Start, End: found.Span.Start})
			it.findChoice(text) // no word of the reason may stay in an option
		case open > 0 && !strings.Contains(head[open:], ")"):
			it.lead.End = it.lead.Start + open
			it.statement = clean(text, it.lead)
		}
	}
}

// sort puts the item's words in the sections of a record. Where its sentence
// holds several choices, a reason must name this one.
func (it item) sort(text string) reason.Sorted {
	topic := it.topic(it.choice)
	sorted := topic.SortItem(it.forReasons(text))
	if it.shared {
		elsewhere := func(f reason.Found) bool { return !topic.Names(f.Span.Of(text)) }
		sorted.Suggestions = slices.Concat(sorted.Reasons, sorted.Suggestions)
		sorted.Reasons = slices.DeleteFunc(sorted.Reasons, elsewhere)
	}
	return sorted
}
