package interview

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// FirstCost is the index of the letter of a row's first possible consequence. The three
// are x, y and z, so that nobody takes one for a reason.
const FirstCost = command.Alphabet - 3

// WantsCost reports whether a row's record has no consequences, and can still get some.
func (c *Conversation) WantsCost(r *Row) bool {
	return r.isEditable() && len(c.View(r).Costs) == 0
}

// isEditable reports whether `set` can still change what a row's record says.
func (r *Row) isEditable() bool {
	isUnfrozen := r.Open() || r.forRecord() && r.Progress.Stage != adr.Merged && r.Progress.Fixed == ""
	return isUnfrozen && r.Found.Kind != adr.FollowUp
}

// PossibleCosts returns the indexes of the passages to offer as a row's consequences.
// Its reason is never one.
func (c *Conversation) PossibleCosts(r *Row) []int {
	if len(r.Found.PossibleCosts) == 0 || !c.WantsCost(r) {
		return nil
	}
	view := c.View(r)
	var indexes []int
	for i, quote := range r.Found.PossibleCosts {
		if !containsReason(quote, view) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// costEdit reads the text of `set ROW cost`: a person's own words, or the letters of
// passages that were offered.
func (r *Row) costEdit(text string, typed adr.Quote, turn Turn) (Edits, error) {
	offered, letters := r.Found.PossibleCosts, command.Letters(text)
	// The source's sentences are quoted or moved, and not said a second time. The reason stays put.
	passage := sentencesTyped(text, slices.Concat(numberedPassages(r.Found), turn.Description.sentences()))
	if turn.Writer && !passage.IsZero() && !overlapsReason(passage, edited(r.Found, r.Edits)) {
		return r.pickCosts(passage), nil
	}
	if len(offered) == 0 || letters == nil {
		return Edits{Cost: typed}, nil
	}
	if !turn.Writer {
		return Edits{}, Refuse("Picking a consequence needs write access. You can suggest one in words: `/adr set %d cost <text>`.", r.Number)
	}
	var picked []adr.Quote
	for _, letter := range letters {
		i := letter % FirstCost // boxes that were posted earlier count from "a"
		if i >= len(offered) {
			return Edits{}, Refuse("Row %d has no passage %s to take as a consequence; its last is %s. For example: `/adr set %[1]d cost x`.",
				r.Number, Letter(letter), Letter(FirstCost+len(offered)-1))
		}
		picked = append(picked, offered[i])
	}
	return r.pickCosts(picked...), nil
}

// pickCosts adds some passages to those picked before, as ticks come one at a time.
func (r *Row) pickCosts(passages ...adr.Quote) Edits {
	picked := union(r.Edits.PickedCosts, passages, adr.Quote.Equal)
	slices.SortFunc(picked, func(a, b adr.Quote) int { return a.Span().Start - b.Span().Start })
	return Edits{PickedCosts: picked}
}

// withCosts moves some passages to a candidate's consequences, from wherever they stood.
// A sentence that is its reason stays.
func withCosts(view adr.Candidate, costs []adr.Quote) adr.Candidate {
	for _, reason := range view.Reasons {
		holdsIt := func(q adr.Quote) bool { return q.Contains(reason.Quote) }
		if at := slices.IndexFunc(costs, holdsIt); at >= 0 {
			costs = without(costs, []adr.Quote{narrowest(costs[at], holdsIt)})
		}
	}
	view.Context, view.Detail, view.Costs = without(view.Context, costs), without(view.Detail, costs), costs
	return view
}
