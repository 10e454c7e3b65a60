package interview

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/words"
)

// View returns a row's candidate with people's edits applied. Until the row is answered,
// that includes the edits that wait for a writer.
func (c *Conversation) View(r *Row) adr.Candidate {
	view := edited(r.Found, r.Alone)
	// A duplicate's Record is the one that it repeats, which it must not supersede.
	if view.Kind == adr.Decision || r.Distinct && view.Kind == adr.Supersession {
		view.Kind, view.Record = adr.Decision, nil
	}
	if r.Distinct && view.Ended != nil { // a person says that it still holds
		view.Ended, view.Caution = nil, ""
	}
	for _, member := range c.Members(r) {
		view = combined(view, edited(member.Found, member.Edits))
	}
	view = edited(view, r.edits())
	switch {
	case !r.forRecord():
	case r.Answer.Verb == command.DontRemember:
		view = withReasons(view)
	case r.Answer.Verb == command.Supersede:
		view.Kind, view.Record = adr.Supersession, r.Answer.Record
		// A mined row is asked only why it changed now, so that answer is also its reason.
		if view.Why() != adr.Stated && !r.isDirect() {
			view = withReasons(view, adr.Reason{Quote: r.Answer.Text})
		}
	}
	return view
}

func (r *Row) edits() Edits {
	if r.forRecord() {
		return r.Edits
	}
	return r.Edits.with(r.Waiting)
}

// sections gathers what people gave for the template's other sections.
func (c *Conversation) sections(r *Row) map[string]adr.Quote {
	all := r.Alone
	for _, member := range c.Members(r) {
		all = all.with(member.Edits)
	}
	return all.with(r.edits()).Sections
}

func edited(view adr.Candidate, e Edits) adr.Candidate {
	unedited := view
	view.Title, view.Claim.Chosen = cmp.Or(e.Title, view.Title), cmp.Or(e.Chosen, view.Claim.Chosen)
	if e.Picked != nil {
		view = withReasonsInPlace(withSpares(withReasons(view, e.Picked.Reasons...)))
	}
	if e.Over != nil {
		view.Context = withoutFormerLosers(view, e.Over)
		view.Claim.Rejected, view.Reasons = e.Over, slices.Clone(view.Reasons)
		for i, reason := range view.Reasons {
			if !slices.Contains(e.Over, reason.Against) {
				view.Reasons[i].Against = ""
			}
		}
	}
	if !e.Reason.IsZero() {
		view = withReasons(view, adr.Reason{Quote: e.Reason})
	}
	if !e.Context.IsZero() {
		facts := slices.DeleteFunc(slices.Clone(view.Context), func(q adr.Quote) bool { return !q.IsFact() })
		view.Context = append([]adr.Quote{e.Context}, facts...)
	}
	if !e.Cost.IsZero() {
		view.Costs = []adr.Quote{e.Cost}
	}
	if e.PickedCosts != nil {
		view = withCosts(view, e.PickedCosts)
	}
	for _, move := range e.Moves {
		if move.standsIn(numberedPassages(unedited)) { // or else its source has changed
			view = withMove(view, move, e.PickedCosts)
		}
	}
	if e.Paths != nil {
		view.Paths = e.Paths
	}
	return view
}

// withoutFormerLosers returns a candidate's context without the facts about what left the
// repository, if a person's alternatives share no word with those that adrbot had named.
func withoutFormerLosers(view adr.Candidate, over []string) []adr.Quote {
	former, now := words.Parts(strings.Join(view.Claim.Rejected, " ")), words.Parts(strings.Join(over, " "))
	if len(former) == 0 || words.Shared(former, now) > 0 {
		return view.Context
	}
	return slices.DeleteFunc(slices.Clone(view.Context), func(q adr.Quote) bool {
		return q.TellsWhatLeft() && words.Shared(words.Parts(q.Text()), former) > 0
	})
}

// combined adds a second candidate's content to the first.
func combined(a, b adr.Candidate) adr.Candidate {
	if b.Claim.Chosen != "" && b.Claim.Chosen != a.Claim.Chosen {
		if a.Claim.Chosen != "" {
			a.Claim.Chosen += " and "
		}
		a.Claim.Chosen += b.Claim.Chosen
	}
	a.Claim.Rejected = union(a.Claim.Rejected, b.Claim.Rejected, func(x, y string) bool { return x == y })
	a.Paths = union(a.Paths, b.Paths, func(x, y string) bool { return x == y })
	a.Context = union(a.Context, b.Context, adr.Quote.Equal)
	a.Detail = union(a.Detail, b.Detail, adr.Quote.Equal)
	a.Costs = union(a.Costs, b.Costs, adr.Quote.Equal)
	a.Reasons = union(a.Reasons, b.Reasons, func(x, y adr.Reason) bool { return x.Quote.Equal(y.Quote) })
	a.Corroborating = union(a.Corroborating, append([]adr.Citation{b.Primary}, b.Corroborating...), func(x, y adr.Citation) bool { return x == y })
	if b.Ended == nil { // part of the record still holds
		a.Ended = nil
	}
	a.Caution = cmp.Or(a.Caution, b.Caution)
	if b.Date != "" && (a.Date == "" || b.Date < a.Date) {
		a.Date, a.Approximate = b.Date, b.Approximate
	}
	return a
}

func union[T any](a, b []T, same func(T, T) bool) []T {
	all := slices.Clone(a)
	for _, item := range b {
		if !slices.ContainsFunc(all, func(have T) bool { return same(have, item) }) {
			all = append(all, item)
		}
	}
	return all
}
