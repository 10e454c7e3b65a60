package interview

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
)

// update holds the state of one call of [Conversation.Show], which matches what
// the miner found with the rows that exist.
type update struct {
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
func (u *update) exact(found adr.Candidate) *Row {
	if r := u.byKey[found.Key()]; r != nil {
		return r
	}
	if r := u.byKey[found.TitleKey()]; r != nil && r.Found.Reading.Unit == "" {
		return r
	}
	return nil
}

// row finds a candidate's row, or adds one.
func (u *update) row(found adr.Candidate) *Row {
	r := u.exact(found)
	if r == nil {
		i := slices.IndexFunc(u.c.Rows[:u.known], func(r *Row) bool {
			return !u.matched[r] && r.Found.Title != "" && (u.m.Same(r.Found, found) || isSameOldChange(r.Found, found))
		})
		if i >= 0 {
			r = u.c.Rows[i]
		} else {
			r = &Row{Number: len(u.c.Rows) + 1}
			u.c.Rows = append(u.c.Rows, r)
		}
	}
	u.matched[r], u.byKey[found.Key()], u.byKey[found.TitleKey()] = true, r, r
	return r
}

// isSameOldChange reports whether a row of format 1 was made from a candidate's
// change, whatever title it got then.
func isSameOldChange(old, found adr.Candidate) bool {
	isDecision := old.Kind != adr.FollowUp && found.Kind != adr.FollowUp
	return old.Reading.Unit == "" && old.Primary.Origin.Place.IsChange() && isDecision && old.Primary.Origin.Name() == found.Primary.Origin.Name()
}

// candidate adds or updates the row of a candidate that the miner proposes.
func (u *update) candidate(found adr.Candidate) { u.propose(u.row(found), found) }

// propose makes a row open with its new candidate, unless it is answered.
func (u *update) propose(r *Row, found adr.Candidate) {
	// A merged row is proposed again only if its record or ledger row was deleted.
	gone := r.Progress.Stage == adr.Merged && (r.Found.Kind != adr.FollowUp || r.forLedger())
	reopened := gone || r.forLedger() && u.m.Reconsider && u.c.Pending(r)
	if reopened {
		r.reopen()
	}
	switch {
	case !u.c.Pending(r):
		return
	case u.c.head(r).forLedger():
		u.refreshHidden(r, found)
		return
	}
	restored := r.Found.Title == "" && r.Key != ""
	if reopened || r.Aside.Class != "" || asShown(r.Found) != asShown(found) {
		r.forgetAccept()
		r.ShownAt, r.Reconsidered = 0, r.Reconsidered || u.m.Reconsider
		u.fresh = append(u.fresh, r)
		if r.Into != 0 {
			u.c.showChanged(u.c.head(r))
		}
	}
	r.setFound(found)
	r.Aside, r.Log = Aside{}, cmp.Or(r.Log, u.m.LogOf(found))
	if restored && len(u.fresh) <= pageSize {
		r.ShownAt = 1 // it was shown before the database was lost
	}
}

// refreshHidden updates a row that is not proposed. A change is shown only when someone
// answers the row.
func (u *update) refreshHidden(r *Row, found adr.Candidate) {
	switch {
	case r.Found.Title == "":
		r.ShownAt, u.c.Revision = 1, max(u.c.Revision, 1)
	case asShown(r.Found) != asShown(found):
		u.c.head(r).ShownAt = 0
	}
	r.setFound(found)
	r.Log = cmp.Or(r.Log, u.m.LogOf(found))
}

// dropped records the items that a gate, the ledger or an existing record keeps out.
func (u *update) dropped() {
	listed := map[string]*Dropped{}
	for _, d := range u.c.Dropped {
		listed[d.Candidate.Key()] = d
	}
	for _, d := range u.m.Dropped {
		key := d.Candidate.Key()
		old, row := cmp.Or(listed[key], listed[d.Candidate.TitleKey()]), u.exact(d.Candidate)
		isGated := d.Class == adr.BelowBar && !d.InLedger
		wasInLedger := old != nil && old.InLedger || row != nil && row.inLedger()
		switch {
		case u.m.Reconsider && suppresses(d.Class), isGated && wasInLedger:
			u.reconsider(d.Candidate)
		case d.Class == adr.Duplicate || d.Class == adr.Deferred || row != nil:
			u.setAside(d)
		case old != nil:
			old.InLedger, old.WouldRaise = d.InLedger, d.WouldRaise
		case isGated && u.m.NumberGated:
			row = u.row(d.Candidate)
			u.refreshHidden(row, d.Candidate)
			row.Aside = Aside{Class: d.Class, Note: d.Note, Gated: true}
		default:
			listed[key] = &Dropped{Dropped: d, Log: u.m.LogOf(d.Candidate)}
			u.c.Dropped = append(u.c.Dropped, listed[key])
		}
	}
	u.c.Dropped = slices.DeleteFunc(u.c.Dropped, func(d *Dropped) bool { return u.byKey[d.Candidate.Key()] != nil })
}

// reconsider lists as possible an item that a gate dropped, for a person who
// has asked for it again.
func (u *update) reconsider(found adr.Candidate) {
	r := u.row(found)
	wasPossible := r.Possible()
	u.possible(found)
	r.Reconsidered = true
	if r.Possible() && !wasPossible {
		u.reconsidered = append(u.reconsidered, r)
	}
}

// setAside gives a number to an item that can still be named in a command.
func (u *update) setAside(d adr.Dropped) {
	r := u.row(d.Candidate)
	deniedDuplicate := r.Distinct && d.Class == adr.Duplicate
	ignoresLedger := r.Reconsidered && d.InLedger && !u.c.head(r).forLedger()
	switch {
	case !u.c.Pending(r):
		return
	case d.Class == adr.BelowBar && !d.InLedger && r.Found.Title != "":
		return // a row that was shown stays, whatever a later reader makes of it
	case r.Reconsidered && r.Possible() && d.Class != adr.Duplicate:
		u.refreshHidden(r, d.Candidate)
		return
	case deniedDuplicate || ignoresLedger:
		u.candidate(d.Candidate) // a person has overruled this verdict
		return
	}
	u.refreshHidden(r, d.Candidate)
	switch {
	case u.c.head(r).forLedger() && d.Class != adr.Duplicate: // the row's own answer put it in the ledger
	case d.Class == adr.Deferred:
		r.Aside = Aside{Class: d.Class, Note: d.Note}
	default:
		u.c.exclude(r, Aside{Class: d.Class, Note: d.Note})
	}
}
