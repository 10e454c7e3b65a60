package interview

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// undo takes back the last thing done to each row: its answer if it has one,
// and otherwise its edits and what was combined.
func (c *Conversation) undo(rows []*Row) error {
	for _, r := range rows {
		head := c.head(r)
		if err := checkUsable(head, command.Undo); err != nil {
			return err
		}
		switch {
		case head != r && head.Answer != nil && !slices.Contains(rows, head):
			return Refuse("Row %d is part of row %d, which is answered. Send %s first.", r.Number, head.Number, Example(command.Undo, head.Number))
		case head == r && !c.hasInput(r):
			return Refuse("Row %d has no answer to take back.", r.Number)
		}
	}
	var members []*Row
	for _, r := range rows {
		if r.Into != 0 {
			members = append(members, r)
		} else {
			members = append(members, c.takeBack(r)...)
		}
	}
	members = c.Where(func(r *Row) bool { return slices.Contains(members, r) })
	c.uncombine(members...)
	c.putOnShow(union(rows, members, func(a, b *Row) bool { return a == b }))
	return nil
}

// hasInput reports a row that has something to take back.
func (c *Conversation) hasInput(r *Row) bool {
	isEdited := r.Edits.Any() || r.Waiting.Any()
	return r.Answer != nil || isEdited || r.Distinct || len(c.Members(r)) > 0
}

// takeBack undoes one step, and returns the rows that are to leave r.
func (c *Conversation) takeBack(r *Row) []*Row {
	members := c.Members(r)
	switch {
	case r.Answer != nil:
		if r.Answer.Verb == command.Why {
			r.Edits = r.Edits.without(Edits{Reason: r.Edits.Reason})
		}
		if r.Answer.Verb == command.Pick {
			r.Edits = r.Edits.without(Edits{Picked: r.Edits.Picked})
		}
		r.reopen()
	case r.Waiting.Any():
		r.Waiting = Edits{}
	case len(members) > 0:
		r.Edits = Edits{}
		return members
	default:
		if r.Denied.Class != "" {
			r.Aside = r.Denied
		}
		r.Edits, r.Distinct, r.Denied = Edits{}, false, Aside{}
	}
	return nil
}

// undoTask takes back the latest task, if no row could be meant, and
// returns its id.
func (c *Conversation) undoTask() string {
	if len(c.likelyRows(command.Undo)) > 0 {
		return ""
	}
	for _, e := range slices.Backward(c.Tasks) {
		if e.undoable() {
			c.removeTask(e.Entry.ID)
			return e.Entry.ID
		}
	}
	return ""
}

// distinct overrules the verdict that a row is a duplicate or a supersession.
func (c *Conversation) distinct(r *Row) error {
	switch {
	case r.forRecord():
		return Refuse("Row %d is already answered. Send %s first.", r.Number, Example(command.Undo, r.Number))
	case r.Aside.Class == adr.Duplicate:
		r.Denied, r.Aside = r.Aside, Aside{}
	case c.View(r).Kind != adr.Supersession && c.View(r).Ended == nil:
		return Refuse("Row %d was not taken for a duplicate or a supersession.", r.Number)
	}
	r.Distinct = true
	c.putOnShow([]*Row{r})
	return nil
}
