package interview

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
)

// taking holds the state of one call of [Conversation.Show], which matches what
// the miner found with the rows that exist.
type taking struct {
	c       *Conversation
	m       Mining
	byKey   map[string]*Row
	matched map[*Row]bool
	known   int    // how many rows there were before
	fresh   []*Row // those that are newly open, or have changed
	// reconsidered are the dropped items that have just become possible rows.
	reconsidered []*Row
}

// exact returns the row that has a candidate's key, or the key that format 1 gave it.
func (t *taking) exact(found adr.Candidate) *Row {
	if r := t.byKey[found.Key()]; r != nil {
		return r
	}
	if r := t.byKey[found.TitleKey()]; r != nil && r.Found.Reading.Unit == "" {
		return r
	}
	return nil
}

// row finds a candidate's row, or adds one.
func (t *taking) row(found adr.Candidate) *Row {
	r := t.exact(found)
	if r == nil {
		i := slices.IndexFunc(t.c.Rows[:t.known], func(r *Row) bool {
			return !t.matched[r] && r.Found.Title != "" && (t.m.Same(r.Found, found) || isSameOldChange(r.Found, found))
		})
		if i >= 0 {
			r = t.c.Rows[i]
		} else {
			r = &Row{Number: len(t.c.Rows) + 1}
			t.c.Rows = append(t.c.Rows, r)
		}
	}
	t.matched[r], t.byKey[found.Key()], t.byKey[found.TitleKey()] = true, r, r
	return r
}

// isSameOldChange reports whether a row of format 1 was made from a candidate's
// change, whatever title it got then.
func isSameOldChange(old, found adr.Candidate) bool {
	isChange := old.Primary.Origin.Place == adr.InPull || old.Primary.Origin.Place == adr.InCommit
	isDecision := old.Kind != adr.FollowUp && found.Kind != adr.FollowUp
	return old.Reading.Unit == "" && isChange && isDecision && old.Primary.Origin.Name() == found.Primary.Origin.Name()
}

// candidate takes in something that the miner proposes.
func (t *taking) candidate(found adr.Candidate) { t.propose(t.row(found), found) }

// propose makes a row open with its new candidate, unless it is answered.
func (t *taking) propose(r *Row, found adr.Candidate) {
	// A merged row is proposed again only if its record or ledger row was deleted.
	gone := r.Progress.Stage == adr.Merged && (r.Found.Kind != adr.FollowUp || r.parked())
	reopened := gone || r.parked() && t.m.Reconsider && t.c.Unsettled(r)
	if reopened {
		r.reopen()
	}
	switch {
	case !t.c.Unsettled(r):
		return
	case t.c.head(r).parked():
		t.follow(r, found)
		return
	}
	restored := r.Found.Title == "" && r.Key != ""
	if reopened || r.Aside.Class != "" || asShown(r.Found) != asShown(found) {
		r.ShownAt, r.Reconsidered = 0, r.Reconsidered || t.m.Reconsider
		t.fresh = append(t.fresh, r)
		if r.Into != 0 {
			t.c.reshow(t.c.head(r))
		}
	}
	r.setFound(found)
	r.Aside, r.Log = Aside{}, cmp.Or(r.Log, t.m.LogOf(found))
	if restored && len(t.fresh) <= pageSize {
		r.ShownAt = 1 // the lost table showed it
	}
}

// follow updates a row that is not proposed. A change is shown only when someone
// answers the row.
func (t *taking) follow(r *Row, found adr.Candidate) {
	switch {
	case r.Found.Title == "":
		r.ShownAt, t.c.Revision = 1, max(t.c.Revision, 1)
	case asShown(r.Found) != asShown(found):
		t.c.head(r).ShownAt = 0
	}
	r.setFound(found)
	r.Log = cmp.Or(r.Log, t.m.LogOf(found))
}

// dropped takes in the items that a gate, the ledger or an existing record keeps out.
func (t *taking) dropped() {
	listed := map[string]*Dropped{}
	for _, d := range t.c.Dropped {
		listed[d.Candidate.Key()] = d
	}
	for _, d := range t.m.Dropped {
		key := d.Candidate.Key()
		old, row := cmp.Or(listed[key], listed[d.Candidate.TitleKey()]), t.exact(d.Candidate)
		isGated := d.Class == adr.BelowBar && !d.InLedger
		wasInLedger := old != nil && old.InLedger || row != nil && row.inLedger()
		switch {
		case t.m.Reconsider && suppresses(d.Class), isGated && wasInLedger:
			t.reconsider(d.Candidate)
		case d.Class == adr.Duplicate || d.Class == adr.Deferred || row != nil:
			t.setAside(d)
		case old != nil:
			old.InLedger, old.WouldRaise = d.InLedger, d.WouldRaise
		case isGated && t.m.NumberGated:
			row = t.row(d.Candidate)
			t.follow(row, d.Candidate)
			row.Aside = Aside{Class: d.Class, Note: d.Note, Gated: true}
		default:
			listed[key] = &Dropped{Dropped: d, Log: t.m.LogOf(d.Candidate)}
			t.c.Dropped = append(t.c.Dropped, listed[key])
		}
	}
	t.c.Dropped = slices.DeleteFunc(t.c.Dropped, func(d *Dropped) bool { return t.byKey[d.Candidate.Key()] != nil })
}

// reconsider lists as possible an item that a gate dropped, for a person who
// has asked for it again.
func (t *taking) reconsider(found adr.Candidate) {
	r := t.row(found)
	wasPossible := r.Possible()
	t.possible(found)
	r.Reconsidered = true
	if r.Possible() && !wasPossible {
		t.reconsidered = append(t.reconsidered, r)
	}
}

// setAside gives a number to an item that can still be named in a command.
func (t *taking) setAside(d adr.Dropped) {
	r := t.row(d.Candidate)
	deniedDuplicate := r.Distinct && d.Class == adr.Duplicate
	ignoresLedger := r.Reconsidered && d.InLedger && !t.c.head(r).parked()
	switch {
	case !t.c.Unsettled(r):
		return
	case d.Class == adr.BelowBar && !d.InLedger && r.Found.Title != "":
		return // a row that was shown stays, whatever a later reader makes of it
	case r.Reconsidered && r.Possible() && d.Class != adr.Duplicate:
		t.follow(r, d.Candidate)
		return
	case deniedDuplicate || ignoresLedger:
		t.candidate(d.Candidate) // a person has overruled this verdict
		return
	}
	t.follow(r, d.Candidate)
	switch {
	case t.c.head(r).parked() && d.Class != adr.Duplicate: // its own answer says as much
	case d.Class == adr.Deferred:
		r.Aside = Aside{Class: d.Class, Note: d.Note}
	default:
		t.c.shelve(r, Aside{Class: d.Class, Note: d.Note})
	}
}
