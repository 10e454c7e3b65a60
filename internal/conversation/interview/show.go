package interview

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// Mining is the outcome of a run of the miner, for a conversation to take in.
type Mining struct {
	adr.Findings
	// Logs lists the repository's logs when there are several.
	Logs []string
	// LogOf names the log that a candidate belongs to, or "" if that is unclear.
	LogOf func(adr.Candidate) string
	// Same reports one decision found twice, perhaps in other words.
	Same func(a, b adr.Candidate) bool
	// Gone reports, of a row that this run did not give, that its source no longer
	// says it, so that it is withdrawn. It may be nil.
	Gone func(adr.Candidate) bool
	// Reconsider says that the run ignored the ledger.
	Reconsider bool
	// NumberGated gives a row to each item that a gate dropped and the ledger
	// does not list, since a person may have deleted it there to answer it.
	NumberGated bool
	// Today dates the rows that are possible.
	Today adr.Date
	// Partial says that it looked at a few rows only, so earlier warnings stand.
	Partial bool
}

// Show brings the table up to date with a run of the miner, and returns the
// rows that are newly open or have changed. Rows keep their numbers.
func (c *Conversation) Show(m Mining) []*Row {
	if c.showsAlready(m) {
		return nil
	}
	m = c.narrow(m)
	t := taking{c: c, m: m, byKey: map[string]*Row{}, matched: map[*Row]bool{}, known: len(c.Rows)}
	for _, r := range c.Rows {
		t.byKey[r.Key] = r
	}
	// Exact matches are spoken for first, so that a likeness cannot take one.
	for _, found := range slices.Concat(m.Candidates, m.Possible) {
		t.matched[t.exact(found)] = true
	}
	for _, d := range m.Dropped {
		t.matched[t.exact(d.Candidate)] = true
	}
	for _, found := range m.Candidates {
		t.candidate(found)
	}
	for _, found := range m.Possible[:min(len(m.Possible), maxPossible)] {
		t.possible(found)
	}
	t.dropped()
	for _, r := range c.Where(func(r *Row) bool { return !t.matched[r] && c.Unsettled(r) }) {
		if m.Gone != nil && m.Gone(r.Found) {
			c.Withdraw(r)
		}
	}
	c.Logs = m.Logs
	c.Lapse(m.Today)
	if !m.Partial {
		c.Conflicts, c.Warnings, c.Omitted = m.Conflicts, m.Warnings, m.Omitted
	}
	c.reveal(t.fresh[:min(len(t.fresh), pageSize)])
	c.showOnly(t.matched, m.Omitted.Bounds)
	return slices.Concat(t.fresh, t.reconsidered)
}

// Tell adds a row for a decision that a person told directly. The mining is of
// that candidate alone, and gives only its standing against the log.
func (c *Conversation) Tell(told adr.Candidate, m Mining, status adr.Status) (*Row, error) {
	i := slices.IndexFunc(c.Rows, func(r *Row) bool { return r.Key == told.Key() })
	if i < 0 {
		i, c.Rows = len(c.Rows), append(c.Rows, &Row{Number: len(c.Rows) + 1, Key: told.Key()})
	}
	r := c.Rows[i]
	if !c.Unsettled(r) {
		n := c.head(r).Number
		return nil, cmp.Or(usable(c.head(r), command.Set), Refuse("That is row %d, which is already answered. %s corrects it.", n, Example(command.Set, n)))
	}
	if r.Into != 0 {
		return nil, Refuse("That is row %d, which is now part of row %d.", r.Number, r.Into)
	}
	if r.Aside = (Aside{}); r.parked() {
		r.reopen()
	}
	if len(m.Candidates) > 0 {
		told.Kind, told.Record = m.Candidates[0].Kind, m.Candidates[0].Record
	} else if len(m.Dropped) > 0 && m.Dropped[0].Class == adr.Duplicate && !r.Distinct {
		r.Aside = Aside{Class: adr.Duplicate, Note: m.Dropped[0].Note}
	}
	r.Found, r.Status, r.Log, c.Logs = told, status, m.LogOf(told), m.Logs
	c.reshow(r)
	return r, nil
}

// taking is one call of Show.
type taking struct {
	c       *Conversation
	m       Mining
	byKey   map[string]*Row
	matched map[*Row]bool
	known   int // how many rows there were before
	fresh   []*Row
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

func (t *taking) propose(r *Row, found adr.Candidate) {
	// Git is the only truth about a merged row, and it has no trace of this one.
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

// follow keeps a row that is not proposed in step with its source. Nobody is
// told of a change until they answer the row.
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

func (t *taking) dropped() {
	listed := map[string]*Dropped{}
	for _, d := range t.c.Dropped {
		listed[d.Candidate.Key()] = d
	}
	for _, d := range t.m.Dropped {
		key := d.Candidate.Key()
		old, row := cmp.Or(listed[key], listed[d.Candidate.TitleKey()]), t.exact(d.Candidate)
		isGated := d.Class == adr.BelowBar && !d.InLedger
		wasInLedger := old != nil && old.InLedger || row != nil && suppresses(row.Aside.Class) && !row.Aside.Gated || row != nil && row.parked() && row.Progress.Stage == adr.Merged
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
	switch {
	case !t.c.Unsettled(r):
		return
	case d.Class == adr.BelowBar && !d.InLedger && r.Found.Title != "":
		return // a row that was shown stays, whatever a later reader makes of it
	case r.Reconsidered && r.Possible() && d.Class != adr.Duplicate:
		t.follow(r, d.Candidate)
		return
	case r.Distinct && d.Class == adr.Duplicate || r.Reconsidered && d.InLedger && !t.c.head(r).parked():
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

// asShown is everything about a candidate that a person relies on in answering.
func asShown(c adr.Candidate) string {
	parts := []string{string(c.Kind), c.Statement(), c.Claim.Chosen, c.Caution, c.Primary.Excerpt}
	if c.Kind != adr.Decision && c.Record != nil {
		parts = append(parts, c.Record.Path)
	}
	for _, r := range c.Reasons {
		parts = append(parts, r.Against, r.Quote.Text())
	}
	for _, q := range slices.Concat(c.Context, c.Detail, c.Costs, c.Suggestions) {
		parts = append(parts, q.Text())
	}
	return strings.Join(parts, "\x00")
}

// Withdraw sets aside a row whose source no longer says what it said.
func (c *Conversation) Withdraw(r *Row) {
	c.shelve(r, Aside{Class: Withdrawn, Note: "its source no longer says this"})
}

// shelve takes a row out of the table. What was combined with it stands alone
// again, and what was typed for it stays, in case it comes back.
func (c *Conversation) shelve(r *Row, why Aside) {
	if r.Into != 0 {
		c.reshow(c.head(r))
		c.part(r)
	}
	c.part(c.Members(r)...)
	r.reopen()
	r.Aside = why
}
