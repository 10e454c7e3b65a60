package reason

import (
	"slices"

	"adrbot/internal/text/prose"
	"adrbot/miner/internal/learn"
)

// This file finds what to ask about when no sentence is surely a consequence. Few
// authors mark theirs, so the reader misses more of them than of anything else.

const (
	// worthAsking is the likelihood from which a sentence is offered as a consequence.
	worthAsking = 160
	// maxPossibleCosts is how many passages are offered, and maxPossibleCost how many bytes each has.
	maxPossibleCosts, maxPossibleCost = 3, 900
)

// possibleCosts returns the passages most likely to be consequences, in the text's
// order. Each runs to the end of its paragraph or list, so taking it away strands nothing.
func possibleCosts(text string, all []analysis, steps []step) []prose.Span {
	var likely []int
	for i, s := range steps {
		if s.asCost >= worthAsking && s.harms[inCosts] < never && !all[i].isSurelyNoCost() && !all[i].distracts() {
			likely = append(likely, i)
		}
	}
	slices.SortStableFunc(likely, func(a, b int) int { return steps[b].asCost - steps[a].asCost })
	var spans []prose.Span
	for _, i := range likely {
		first, last := passageAround(text, all, steps, i)
		span := prose.Span{Start: all[first].Span.Start, End: all[last].Span.End}
		isWhole := first > 0 && !all[last].leadsIn() && span.End-span.Start <= maxPossibleCost
		isOther := all[first].distracts() || first < i && announcement().MatchString(all[first].masked)
		if isWhole && !isOther && len(spans) < maxPossibleCosts && !slices.ContainsFunc(spans, span.Overlaps) {
			spans = append(spans, span)
		}
	}
	slices.SortFunc(spans, func(a, b prose.Span) int { return a.Start - b.Start })
	return spans
}

func (r analysis) isSurelyNoCost() bool {
	return r.leadsUp || r.tellsOfTheOldWay() || r.announces() && r.praises()
}

// passageAround returns the first and the last sentence of the passage that a
// sentence cannot be taken from.
func passageAround(text string, all []analysis, steps []step, i int) (first, last int) {
	isQuotable := func(i int) bool { return steps[i].harms[inCosts] < never }
	first, last = i, i
	switch {
	case needsLeadIn(all, i):
		first = leadInOf(all, i)
	case all[i].Listed:
		first = paragraphStart(all, i)
	}
	for first > 1 && steps[first].seam.inParagraph && steps[first].seam.leans > learn.One/2 && isQuotable(first-1) {
		first--
	}
	for last+1 < len(all) && isQuotable(last+1) && !leadsToBlock(text, all, last) {
		if next := steps[last+1].seam; !next.inParagraph && !next.inBoundList {
			break
		}
		last++
	}
	if slices.ContainsFunc(steps[first:last+1], func(s step) bool { return s.harms[inCosts] >= never }) {
		return i, i
	}
	return first, last
}
