package reason

import (
	"slices"

	"adrbot/internal/text/prose"
	"adrbot/miner/internal/learn"
)

// maxSpares is how many spare passages are kept, and maxSpare how many bytes each has.
const maxSpares, maxSpare = 5, 900

// spares returns the passages that were left out, and that hold a sentence which a person
// may yet pick as the reason. By itself, that sentence would have lost what it refers to.
func spares(text string, all []analysis, steps []step, sections []section, mayBePicked []Found) []prose.Span {
	isSpare := func(i int) bool {
		isOtherMessage := all[i].ofOtherCommit && !all[i].Listed && !all[i].isNeverQuoted(text)
		isQuotable := steps[i].harms[inDecision] < never || isOtherMessage
		return sections[i] == leftOut && isQuotable && !isDistraction(all, i)
	}
	var spans []prose.Span
	for first, last := 0, 0; first < len(all) && len(spans) < maxSpares; first = last + 1 {
		last = first
		for isSpare(last) && last+1 < len(all) && isSpare(last+1) && goesOnFrom(text, all, steps[last+1].seam, first, last) {
			last++
		}
		span := prose.Span{Start: all[first].Span.Start, End: all[last].Span.End}
		holdsOne := slices.ContainsFunc(mayBePicked, func(f Found) bool { return span.Overlaps(f.Span) })
		if holdsOne && last > first && !all[last].leadsIn() && span.End-span.Start <= maxSpare {
			spans = append(spans, span)
		}
	}
	return spans
}

// goesOnFrom reports whether the sentence after a passage belongs with it.
func goesOnFrom(text string, all []analysis, next seam, first, last int) bool {
	switch {
	case leadsToBlock(text, all, last):
		return false
	case next.inParagraph, next.afterLeadIn:
		return true
	case all[first].Listed: // a passage cannot start inside one item and go on to another
		return false
	}
	return next.inList || next.leans > learn.One/2
}
