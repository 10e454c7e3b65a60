package interview

import (
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// Row is a candidate and what people have said about it.
type Row struct {
	Number int           `json:"number"`
	Key    string        `json:"key"`
	Found  adr.Candidate `json:"found,omitzero"`
	Log    string        `json:"log,omitempty"`    // empty while it is unclear which log it belongs to
	Status adr.Status    `json:"status,omitempty"` // of its record, if not accepted

	// Sentences are further ones from its source, listed for `pick` because a
	// person said that the reason is there.
	Sentences []adr.Quote `json:"sentences,omitempty"`

	// Asked says that its question was put in a reply or in a terminal, and so its letters.
	Asked bool `json:"asked,omitempty"`

	OnShow bool `json:"on_show,omitempty"`
	// ShownAt is the revision that first showed the row as it is now; 0 if none has.
	ShownAt int `json:"shown_at,omitempty"`
	// Aside keeps the row out of the table proper.
	Aside Aside `json:"aside,omitzero"`
	// Distinct says that a person denied its likeness to a record.
	Distinct bool `json:"distinct,omitempty"`
	// Denied is the verdict of duplicate that they overruled, kept for `undo`.
	Denied Aside `json:"denied,omitzero"`
	// Reconsidered says that a person asked for it in spite of the ledger.
	Reconsidered bool `json:"reconsidered,omitempty"`
	// Into is the row that this one was combined into.
	Into int `json:"into,omitempty"`

	Edits Edits `json:"edits,omitzero"`
	// Alone holds the edits from before other rows were combined into this one.
	// They apply to its own candidate only.
	Alone Edits `json:"alone,omitzero"`
	// Waiting holds the edits of a pull request's author who cannot write to
	// the repository, until a writer accepts them.
	Waiting  Edits        `json:"waiting,omitzero"`
	Answer   *Answer      `json:"answer,omitempty"`
	Progress adr.Progress `json:"progress,omitzero"`
	// PossibleSince is the day on which it was first listed as possible.
	PossibleSince adr.Date `json:"possible_since,omitempty"`
	// Promoted says that a person called it a decision, so it is never only possible.
	Promoted bool `json:"promoted,omitempty"`
	// LastOrder is that of the latest turn to answer the row or take that back.
	LastOrder int64 `json:"last_order,omitempty"`
}

// Withdrawn is the class of a row whose source no longer says what it said.
const Withdrawn adr.Class = "withdrawn"

// Aside says why a row is not proposed: it is only possible, a duplicate, in
// the ledger, or withdrawn.
type Aside struct {
	Class adr.Class `json:"class"`
	Note  string    `json:"note,omitempty"`
	// Gated says that only a gate keeps the row out, and no row of the ledger.
	// It still takes every answer. Without one, it goes to the ledger.
	Gated bool `json:"gated,omitempty"`
}

// takesAnswers reports whether a row can be answered without first being brought back.
func (a Aside) takesAnswers() bool {
	return a.Class == "" || a.Class == adr.Deferred || a.Class == Possible || a.Gated
}

// Answer is what a writer decided about a row.
type Answer struct {
	Verb      command.Verb `json:"verb"`
	By        adr.Person   `json:"by"`
	Text      adr.Quote    `json:"text,omitzero"` // why it was declined, or why it changed now
	Framework string       `json:"framework,omitempty"`
	Record    *adr.Ref     `json:"record,omitempty"` // the one superseded
	Others    []adr.Ref    `json:"others,omitempty"` // any further ones
	// Class is set when the answer is for the ledger.
	Class adr.Class `json:"class,omitempty"`
	// Unfinished marks an `accept`, a `why` or a `pick` for a row that lacks something
	// else. Nothing is written until `set` supplies that.
	Unfinished bool `json:"unfinished,omitempty"`
}

// Open reports whether the row stands in the table and wants an answer.
func (r *Row) Open() bool {
	return r.Into == 0 && (r.Answer == nil && r.Aside.Class == "" || r.unfinished())
}

func (r *Row) unfinished() bool { return r.Answer != nil && r.Answer.Unfinished }

// forLedger reports an answer that is for the ledger.
func (r *Row) forLedger() bool { return r.Answer != nil && r.Answer.Class != "" }

// forRecord reports an answer that makes a record or a follow-up.
func (r *Row) forRecord() bool { return r.Answer != nil && !r.forLedger() && !r.unfinished() }

// Gated reports an unanswered row that only a gate keeps out of the table.
func (r *Row) Gated() bool { return r.Aside.Gated && r.Answer == nil && r.Into == 0 }

// setFound replaces the row's candidate. Sentences from an older text of its source go.
func (r *Row) setFound(found adr.Candidate) {
	if r.Found.Reading.Text != found.Reading.Text || asShown(r.Found) != asShown(found) {
		r.Sentences = nil
	}
	r.Key, r.Found = found.Key(), found
}

// inLedger reports a row that the default branch's ledger was last known to list.
func (r *Row) inLedger() bool {
	if r.forLedger() {
		return r.Progress.Stage == adr.Merged
	}
	return suppresses(r.Aside.Class) && !r.Aside.Gated
}

// isDirect reports a row that a person gave with `new`.
func (r *Row) isDirect() bool { return r.Found.Primary.Origin.Place == adr.InAnswer }

func (r *Row) reopen() { r.Answer, r.Progress = nil, adr.Progress{} }

// forgetAccept drops an `accept` that still waits, since it was given to the row as it read then.
func (r *Row) forgetAccept() {
	if r.unfinished() && r.Answer.Verb == command.Accept {
		r.reopen()
	}
}

// Pending reports a row that can still become a record, and so still follows
// its source.
func (c *Conversation) Pending(r *Row) bool {
	r = c.head(r)
	return !r.forRecord() && r.Progress.Fixed == ""
}

// head returns the row that r was combined into, or else r.
func (c *Conversation) head(r *Row) *Row {
	if r.Into != 0 {
		return c.Row(r.Into)
	}
	return r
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
	return LacksReason.when(view.Kind == adr.Decision && view.Why() == adr.NotStated) |
		LacksAlternative.when(view.Kind != adr.FollowUp && len(view.Claim.Rejected) == 0) |
		LacksConfirmation.when(view.Kind == adr.Decision && view.Why() == adr.Unconfirmed && !r.confirms(view.Reasons[0])) |
		LacksApproval.when(r.Waiting.Any()) |
		LacksWhyNow.when(view.Kind == adr.Supersession) |
		LacksLog.when(r.Log == "")
}

// confirms reports whether a person has picked a reason, or accepted the row with it.
func (r *Row) confirms(reason adr.Reason) bool {
	return reason.PickedBy != "" || r.unfinished() && r.Answer.Verb == command.Accept
}

func (l Lack) when(lacking bool) Lack {
	if lacking {
		return l
	}
	return 0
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
