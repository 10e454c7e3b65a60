package interview

import (
	"cmp"
	"maps"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/command"
)

// Row is a candidate and what people have said about it.
type Row struct {
	Number int           `json:"number"`
	Key    string        `json:"key"`
	Found  adr.Candidate `json:"found"`
	Log    string        `json:"log,omitempty"`    // empty while it is unclear which log it belongs to
	Status adr.Status    `json:"status,omitempty"` // of its record, if not accepted

	OnShow bool `json:"on_show,omitempty"`
	// ShownAt is the revision that first showed the row as it is now; 0 if none has.
	ShownAt int `json:"shown_at,omitempty"`
	// Aside keeps the row out of the table proper.
	Aside Aside `json:"aside,omitzero"`
	// Distinct says that a person denied its likeness to a record.
	Distinct bool `json:"distinct,omitempty"`
	// Reconsidered says that a person asked for it in spite of the ledger.
	Reconsidered bool `json:"reconsidered,omitempty"`
	// Into is the row that this one was combined into.
	Into int `json:"into,omitempty"`

	Edits Edits `json:"edits,omitzero"`
	// Waiting holds the edits of a pull request's author who cannot write to
	// the repository, until a writer accepts them.
	Waiting  Edits        `json:"waiting,omitzero"`
	Answer   *Answer      `json:"answer,omitempty"`
	Progress adr.Progress `json:"progress,omitzero"`
	// LastOrder is that of the latest turn to answer the row or take that back.
	LastOrder int64 `json:"last_order,omitempty"`
}

// Withdrawn is the class of a row whose source no longer says what it said.
const Withdrawn adr.Class = "withdrawn"

// Aside says why a row is not proposed: it is a duplicate, in the ledger, or
// withdrawn.
type Aside struct {
	Class adr.Class `json:"class"`
	Note  string    `json:"note,omitempty"`
}

// Edits are people's corrections to a candidate.
type Edits struct {
	By       string               `json:"by,omitempty"`
	Title    string               `json:"title,omitempty"`
	Chosen   string               `json:"chosen,omitempty"`
	Over     []string             `json:"over,omitempty"`
	Reason   adr.Quote            `json:"reason,omitzero"`
	Context  adr.Quote            `json:"context,omitzero"`
	Cost     adr.Quote            `json:"cost,omitzero"`
	Sections map[string]adr.Quote `json:"sections,omitempty"`
}

// Any reports whether anyone has edited anything.
func (e Edits) Any() bool { return e.By != "" }

// with returns e overlaid by later edits.
func (e Edits) with(later Edits) Edits {
	e.By, e.Title, e.Chosen = cmp.Or(later.By, e.By), cmp.Or(later.Title, e.Title), cmp.Or(later.Chosen, e.Chosen)
	e.Reason, e.Context, e.Cost = cmp.Or(later.Reason, e.Reason), cmp.Or(later.Context, e.Context), cmp.Or(later.Cost, e.Cost)
	if later.Over != nil {
		e.Over = later.Over
	}
	if later.Sections != nil {
		sections := map[string]adr.Quote{}
		maps.Copy(sections, e.Sections)
		maps.Copy(sections, later.Sections)
		e.Sections = sections
	}
	return e
}

// Answer is what a writer decided about a row.
type Answer struct {
	Verb      command.Verb `json:"verb"`
	By        adr.Person   `json:"by"`
	Text      adr.Quote    `json:"text,omitzero"` // why it was declined, or why it changed now
	Framework string       `json:"framework,omitempty"`
	Record    *adr.Ref     `json:"record,omitempty"` // the one superseded
	// Class is set when the answer is for the ledger.
	Class adr.Class `json:"class,omitempty"`
}

// Open reports whether the row stands in the table and wants an answer.
func (r *Row) Open() bool {
	return r.Aside.Class == "" && r.Into == 0 && (r.Answer == nil || r.unfinished())
}

// Unsettled reports a row that nothing has been written from, so that it still
// follows its source.
func (c *Conversation) Unsettled(r *Row) bool {
	if r.Into != 0 {
		r = c.Row(r.Into)
	}
	return r.Answer == nil || r.unfinished()
}

// unfinished reports a reason given for a row that still lacks something else.
func (r *Row) unfinished() bool {
	return r.Answer != nil && r.Answer.Verb == command.Why && r.Progress == adr.Progress{} &&
		(r.Log == "" || len(r.Found.Claim.Rejected)+len(r.Edits.Over) == 0)
}

// Deferred reports whether the row was put off, here or in the ledger.
func (r *Row) Deferred() bool {
	if r.Answer != nil {
		return r.Answer.Class == adr.Deferred
	}
	return r.Aside.Class == adr.Deferred
}

// Lack is something that a row needs before its record can be written.
type Lack int

// What a row can lack.
const (
	LacksReason Lack = 1 << iota
	LacksAlternative
	LacksConfirmation // of a reason found in a commit message
	LacksApproval     // of its author's waiting edits
	LacksWhyNow       // it would supersede a record
	LacksLog          // it is unclear which log it belongs to
)

// Lacks says what a row still needs.
func (c *Conversation) Lacks(r *Row) Lack {
	view := c.View(r)
	decision := view.Kind != adr.FollowUp
	var lack Lack
	for flag, lacks := range map[Lack]bool{
		LacksReason:       view.Kind == adr.Decision && view.Why() == adr.NotStated,
		LacksAlternative:  decision && len(view.Claim.Rejected) == 0,
		LacksConfirmation: view.Kind == adr.Decision && view.Why() == adr.Unconfirmed,
		LacksApproval:     r.Waiting.Any(),
		LacksWhyNow:       view.Kind == adr.Supersession,
		LacksLog:          r.Log == "",
	} {
		if lacks {
			lack |= flag
		}
	}
	return lack
}

// Members returns the rows that were combined into r.
func (c *Conversation) Members(r *Row) []*Row {
	var members []*Row
	for _, other := range c.Rows[r.Number:] {
		if other.Into == r.Number {
			members = append(members, other)
		}
	}
	return members
}

// View returns a row's candidate with people's edits worked in. Until the row
// is answered, that includes the edits that wait for a writer.
func (c *Conversation) View(r *Row) adr.Candidate {
	view := r.Found
	if r.Distinct && view.Kind == adr.Supersession {
		view.Kind, view.Record = adr.Decision, nil
	}
	for _, member := range c.Members(r) {
		view = combined(view, edited(member.Found, member.Edits))
	}
	view = edited(view, r.edits())
	if a := r.Answer; a != nil && a.Verb == command.DontRemember {
		view.Reasons = nil
	} else if a != nil && a.Verb == command.Supersede {
		view.Kind, view.Record = adr.Supersession, a.Record
	}
	return view
}

func (r *Row) edits() Edits {
	if r.Answer == nil || r.unfinished() {
		return r.Edits.with(r.Waiting)
	}
	return r.Edits
}

func edited(view adr.Candidate, e Edits) adr.Candidate {
	view.Title, view.Claim.Chosen = cmp.Or(e.Title, view.Title), cmp.Or(e.Chosen, view.Claim.Chosen)
	if e.Over != nil {
		view.Claim.Rejected, view.Reasons = e.Over, slices.Clone(view.Reasons)
		for i, reason := range view.Reasons {
			if !slices.Contains(e.Over, reason.Against) {
				view.Reasons[i].Against = ""
			}
		}
	}
	if !e.Reason.IsZero() {
		// The record must not tell less than its source did, so what was taken
		// for the reason stays, as context. A commit's words were never confirmed.
		for _, old := range view.Reasons {
			if old.Quote.Origin().Tier != adr.TierB && !old.Quote.IsAnswer() && !quotedIn(old.Quote, view.Context, view.Detail) {
				view.Context = append(slices.Clip(view.Context), old.Quote)
			}
		}
		view.Reasons = []adr.Reason{{Quote: e.Reason}}
	}
	if !e.Context.IsZero() {
		facts := slices.DeleteFunc(slices.Clone(view.Context), func(q adr.Quote) bool { return !q.IsFact() })
		view.Context = append([]adr.Quote{e.Context}, facts...)
	}
	if !e.Cost.IsZero() {
		view.Costs = []adr.Quote{e.Cost}
	}
	return view
}

func quotedIn(q adr.Quote, sections ...[]adr.Quote) bool {
	return slices.ContainsFunc(slices.Concat(sections...), func(o adr.Quote) bool {
		return o.Origin() == q.Origin() && o.Span().Contains(q.Span())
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
	a.Context = union(a.Context, b.Context, adr.Quote.Equal)
	a.Detail = union(a.Detail, b.Detail, adr.Quote.Equal)
	a.Costs = union(a.Costs, b.Costs, adr.Quote.Equal)
	a.Reasons = union(a.Reasons, b.Reasons, func(x, y adr.Reason) bool { return x.Quote.Equal(y.Quote) })
	a.Corroborating = union(a.Corroborating, append([]adr.Citation{b.Primary}, b.Corroborating...), func(x, y adr.Citation) bool { return x == y })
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
