package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
)

// This file fits a record's passages to the reasons that a person gave.

// withReasons replaces a candidate's reasons. The record must not tell less than
// its source did, so what a document gave as the reason stays, as context. A change's
// words stay only where they were placed: the others were quoted for being the reason.
func withReasons(view adr.Candidate, reasons ...adr.Reason) adr.Candidate {
	for _, old := range view.Reasons {
		stays := slices.ContainsFunc(reasons, func(r adr.Reason) bool { return r.Quote.Equal(old.Quote) })
		if !stays && !old.Quote.IsAnswer() {
			view.Suggestions = append(slices.Clip(view.Suggestions), old.Quote)
		}
		if !stays && old.Quote.Origin().Place == adr.InFile && !quotedIn(old.Quote, view.Context, view.Detail) {
			view.Context = append(slices.Clip(view.Context), old.Quote)
		}
	}
	view.Reasons = reasons
	return view
}

// withSpares adds to the decision the passages that were left out, and that hold a reason.
func withSpares(view adr.Candidate) adr.Candidate {
	for _, spare := range view.Spares {
		if !containsReason(spare, view) || quotedIn(spare, view.Detail) {
			continue
		}
		view.Detail = slices.Insert(slices.Clone(view.Detail), placeOf(spare, view.Detail), spare)
	}
	return view
}

// withReasonsInPlace puts a picked sentence back where it stood, if that is between two
// passages of one section. At the end of the decision, it would have lost what it refers to.
func withReasonsInPlace(view adr.Candidate) adr.Candidate {
	for _, r := range view.Reasons {
		for _, section := range []*[]adr.Quote{&view.Context, &view.Detail} {
			at := placeOf(r.Quote, *section)
			isBetween := 0 < at && at < len(*section) && (*section)[at-1].Origin() == r.Quote.Origin()
			if isBetween && strings.HasSuffix(r.Quote.Text(), ".") && !quotedIn(r.Quote, view.Context, view.Detail, view.Costs) {
				*section = slices.Insert(slices.Clone(*section), at, r.Quote)
			}
		}
	}
	return view
}

// placeOf returns the index of the first of some passages that follows a quote in its source.
func placeOf(q adr.Quote, passages []adr.Quote) int {
	at := slices.IndexFunc(passages, func(p adr.Quote) bool { return p.Origin() == q.Origin() && p.Span().Start >= q.Span().Start })
	if at < 0 {
		return len(passages)
	}
	return at
}

func quotedIn(q adr.Quote, sections ...[]adr.Quote) bool {
	return slices.ContainsFunc(slices.Concat(sections...), func(o adr.Quote) bool { return o.Contains(q) })
}

// containsReason reports whether a passage has the whole of one of a candidate's reasons.
func containsReason(passage adr.Quote, view adr.Candidate) bool {
	return slices.ContainsFunc(view.Reasons, func(r adr.Reason) bool { return passage.Contains(r.Quote) })
}

// overlapsReason reports whether a passage has any words of a candidate's reasons.
func overlapsReason(passage adr.Quote, view adr.Candidate) bool {
	return slices.ContainsFunc(view.Reasons, func(r adr.Reason) bool { return r.Quote.Overlaps(passage) })
}
