package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// maxOfItem is the most bytes that a decision or its costs take of a long item.
const maxOfItem = 1200

// SortItem sorts an item's words into the sections of a record.
func (t Topic) SortItem(it Item) Sorted {
	read := t.readItem(it)
	sorted := choose(it.Text, t.itemOptions(it, read), learn.QuotedFromItem)
	all, sections := make([]analysis, len(read)), make([]section, len(read))
	for i, r := range read {
		all[i], sections[i] = r.analysis, t.itemSection(it, r.analysis)
		at := slices.IndexFunc(sorted.Reasons, func(f Found) bool { return r.Span.Contains(f.Span) })
		switch {
		case at >= 0:
			all[i].Span = t.before(it.Text, r.Span, sorted.Reasons[at].Span)
		case r.cued.Cue == markedClause && BareForecast(r.cued.Span.Of(it.Text)):
			all[i].Span, sorted.Costs = t.before(it.Text, r.Span, r.cued.Span), append(sorted.Costs, r.cued.Span)
		}
		all[i].Span = withoutTag(it.Text, all[i].Span)
		// A sentence that was cut short is no neighbour of the next.
		if i > 0 && all[i-1].Span.End != read[i-1].Span.End {
			all[i-1].Paragraph = -i
		}
		if all[i].Span.Empty() {
			sections[i] = leftOut
		}
	}
	leaveOutLeadIns(it.Text, all, sections)
	sorted.Context = passages(all, sections, inContext, maxSection)
	sorted.Detail = passages(all, sections, inDecision, maxOfItem)
	sorted.Costs = append(sorted.Costs, passages(all, sections, inCosts, maxOfItem)...)
	return sorted
}

// itemSection places a sentence of an item. What has no label goes on from the statement.
func (t Topic) itemSection(it Item, r analysis) section {
	const longestList = 12
	switch {
	case r.Section == passage.Costs, r.Span.Start >= it.Lead.End && r.isCost():
		return inCosts
	case r.Section == passage.Alternatives && (r.loser != "" || t.Restates(r.Text) || words.Count(r.Text) < longestList):
		return leftOut
	case r.Section == passage.Background, r.Section == passage.Why, r.Section == passage.Alternatives:
		return inContext
	}
	return inDecision
}

// withoutTag takes a tag such as "[Phase 2]:" or "D-04:" off the start of a sentence.
func withoutTag(text string, span prose.Span) prose.Span {
	sentence := span.Of(text)
	span.Start += len(sentence) - len(choice.WithoutOrdinal(sentence))
	return span
}

// before returns what is left of a sentence to stand as the decision, once its
// reason is taken. Where that would be a fragment, the sentence stays whole.
func (t Topic) before(text string, sentence, reason prose.Span) prose.Span {
	if len(words.Tokens(text[reason.End:sentence.End])) > 0 || strings.Contains(text[reason.End:sentence.End], ")") {
		return sentence
	}
	whole := strings.TrimRight(text[sentence.Start:reason.Start], " \t\r\n")
	head := whole
	for _, marker := range []string{"because", "since", " as", "given that"} {
		head = strings.TrimSuffix(head, marker)
	}
	head = strings.TrimRight(head, " \t\r\n,;:—–-")
	runsOn := head == whole && head != "" && !t.Restates(choice.WithoutOrdinal(head))
	if runsOn || !balanced(head) || strings.HasSuffix(head, " rejected") {
		return sentence
	}
	return prose.Span{Start: sentence.Start, End: sentence.Start + len(head)}
}
