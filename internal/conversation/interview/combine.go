package interview

import (
	"maps"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// combine makes the first of some rows stand for them all.
func (c *Conversation) combine(rows []*Row) error {
	if len(rows) < 2 {
		return Refuse("Combining takes two rows or more.%s", c.forExample(command.Combine))
	}
	slices.SortFunc(rows, func(a, b *Row) int { return a.Number - b.Number })
	head := rows[0]
	for i, r := range rows {
		if err := c.checkCombine(r, rows[:i]); err != nil {
			return err
		}
	}
	for _, r := range rows {
		r.reopen() // a reason that was typed stays among its edits
		r.Edits, r.Alone = r.Alone.with(r.Edits), Edits{}
	}
	for _, r := range rows[1:] {
		for _, member := range append(c.Members(r), r) {
			member.Into = head.Number
		}
	}
	head.Alone, head.Edits, head.Aside = head.Edits, Edits{}, Aside{}
	c.putOnShow(rows)
	return nil
}

// checkCombine says why a row cannot join some earlier ones, if it cannot.
func (c *Conversation) checkCombine(r *Row, earlier []*Row) error {
	n, view := r.Number, c.View(r)
	switch {
	case r.Answer != nil && !r.unfinished() && r.Progress.Stage != adr.Merged:
		return Refuse("Row %d is already answered. Send %s first.", n, Example(command.Undo, n))
	case r.Waiting.Any():
		return Refuse("Row %d has a suggestion from its author. Drop it with %s first, or answer the row by itself.", n, Example(command.Undo, n))
	case view.Kind == adr.FollowUp:
		return Refuse("Row %d is a follow-up, and cannot be part of a new record.", n)
	case len(earlier) == 0:
		return nil
	}
	// A record supersedes one other at most, and takes that from its first row.
	if first := c.View(earlier[0]).Record; view.Record != nil && (first == nil || *first != *view.Record) {
		return supersedeFirst(r, view)
	}
	for _, name := range slices.Sorted(maps.Keys(c.sections(r))) {
		if i := slices.IndexFunc(earlier, func(other *Row) bool { return !c.sections(other)[name].IsZero() }); i >= 0 {
			return Refuse("Rows %d and %d each have a text for %s, and a record has room for one. Drop one with %s first.",
				earlier[i].Number, n, Codes([]string{name}), Example(command.Undo, n))
		}
	}
	return nil
}

// uncombine makes combined rows stand alone again.
func (c *Conversation) uncombine(members ...*Row) {
	for _, member := range members {
		head := c.head(member)
		member.Into = 0
		if len(c.Members(head)) == 0 {
			head.Edits, head.Alone = head.Alone.with(head.Edits), Edits{}
		}
	}
}
