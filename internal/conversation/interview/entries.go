package interview

import (
	"cmp"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// Entries returns all that the conversation wants written and that has not
// reached the default branch.
func (c *Conversation) Entries() []adr.Entry {
	var entries []adr.Entry
	var first adr.Date
	for _, r := range c.Where((*Row).awaitsMerge) {
		entries = append(entries, c.entries(r)...)
		if first == "" || r.Answer.By.Date < first {
			first = r.Answer.By.Date
		}
	}
	entries = append(entries, c.gatedEntries(first)...)
	for _, e := range c.Tasks {
		if e.Progress.Stage != adr.Merged {
			entries = append(entries, e.Entry)
		}
	}
	return entries
}

// EntriesOf returns those of [Conversation.Entries] that come of one row's answer.
func (c *Conversation) EntriesOf(r *Row) []adr.Entry {
	if !r.awaitsMerge() {
		return nil
	}
	return c.entries(r)
}

// awaitsMerge reports a row whose answer is complete and not merged yet.
func (r *Row) awaitsMerge() bool {
	return r.Answer != nil && !r.unfinished() && r.Progress.Stage != adr.Merged
}

func (r *Row) id() string     { return "row-" + strconv.Itoa(r.Number) }
func (d *Dropped) id() string { return "item-" + d.Candidate.Key() }

func (r *Row) asDropped() *Dropped {
	return &Dropped{Dropped: adr.Dropped{Candidate: r.Found, Class: r.Aside.Class, Note: r.Aside.Note}, Log: r.Log}
}

// entries returns what one answered row wants written.
func (c *Conversation) entries(r *Row) []adr.Entry {
	e, a := adr.Entry{ID: r.id(), Thread: c.Thread, Log: r.Log}, r.Answer
	switch {
	case r.forLedger():
		// The ledger lists each candidate as it will be found again: alone, and without edits.
		var entries []adr.Entry
		for _, part := range append([]*Row{r}, c.Members(r)...) {
			e.ID, e.LedgerItem = part.id(), &adr.LedgerItem{Candidate: part.Found, Class: a.Class, Date: a.By.Date, By: a.By.Login, Because: a.Text}
			if a.Verb == command.DontRemember {
				e.LedgerItem.Gate = "no alternative was named or remembered"
			}
			entries = append(entries, e)
		}
		return entries
	case r.Found.Kind == adr.FollowUp:
		e.Note = &adr.Note{Record: *r.Found.Record, Trigger: r.Found.Trigger, Text: r.Found.Context, Evidence: r.Found.Primary, By: a.By}
	default:
		e.Draft = new(c.Draft(r, a.By))
		for _, part := range append(c.Members(r), r) {
			e.Listed = append(e.Listed, part.Found.Statement())
		}
	}
	return []adr.Entry{e}
}

// Draft returns the record that a row would make. By stands in for whoever
// will answer, until someone has.
func (c *Conversation) Draft(r *Row, by adr.Person) adr.Draft {
	d := adr.Draft{Candidate: c.View(r), Status: cmp.Or(r.Status, adr.Accepted), Sections: c.sections(r), By: by}
	edits := r.Alone.with(r.edits())
	d.Retitled = edits.Title != "" && edits.Chosen == ""
	d.Arranged = len(edits.Moves) > 0
	if a := r.Answer; r.forRecord() {
		d.Framework, d.By, d.WhyNow, d.AlsoSupersedes = a.Framework, a.By, a.Text, a.Others
	}
	// What a superseded record chose is, at the least, what lost.
	if old := d.Candidate.Record; old != nil && len(d.Candidate.Claim.Rejected) == 0 {
		d.Candidate.Claim.Rejected = []string{old.Title}
	}
	return d
}

// Track records what became of an entry, and reports whether that changed anything. An
// abandoned row is open again; a reason that someone typed stays on it, ready for
// `accept`.
func (c *Conversation) Track(id string, p adr.Progress) bool {
	r, e := c.rowOf(id), c.Task(id)
	switch {
	case r != nil && p.Stage == adr.Abandoned:
		r.reopen()
		c.putOnShow([]*Row{r})
	case r != nil && r.Progress != p:
		r.Progress = p
	case e != nil && p.Stage == adr.Abandoned:
		c.removeTask(id)
	case e != nil && e.Progress != p:
		e.Progress = p
	case r == nil && e == nil && p.Stage == adr.Merged:
		return c.markInLedger(id)
	default:
		return false
	}
	return true
}

// rowOf returns the answered row that an entry's id names, or nil.
func (c *Conversation) rowOf(id string) *Row {
	digits, isRow := strings.CutPrefix(id, "row-")
	number, err := strconv.Atoi(digits)
	if !isRow || err != nil {
		return nil
	}
	r := c.Row(number)
	if r == nil || r.Answer == nil || r.unfinished() {
		return nil
	}
	return r
}
