package interview

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
)

// keptFinished is how many finished rows or items of each kind a conversation keeps
// whole. It is more than any table lists.
const keptFinished = 100

// ForgetMerged cuts the oldest merged rows down to their numbers and keys, and
// drops the oldest merged tasks. The log itself holds all that matters of them.
func (c *Conversation) ForgetMerged() {
	c.forgetRows(func(r *Row) bool { return r.Progress.Stage == adr.Merged && !r.Deferred() })
	c.Tasks = withoutOldest(c.Tasks, func(e *Task) bool { return e.Progress.Stage == adr.Merged })
}

// ForgetUnproposed does the same for the rows and items that were found and not
// proposed, which another scan would find again.
func (c *Conversation) ForgetUnproposed() {
	final := []adr.Class{adr.Duplicate, adr.Declined, adr.BelowBar, Withdrawn, Lapsed}
	c.forgetRows(func(r *Row) bool { return slices.Contains(final, r.Aside.Class) && !c.hasInput(r) })
	c.Dropped = withoutOldest(c.Dropped, func(d *Dropped) bool { return d.InLedger })
}

// keptWaiting is how many rows may wait behind a table: a hundred pages of them.
const keptWaiting = 2000

// ForgetWaiting does the same for the lowest-ranked of the rows that wait behind
// the table, if nobody has said anything of them. Another scan would find them again.
func (c *Conversation) ForgetWaiting() {
	waiting := slices.DeleteFunc(c.Unshown(), func(r *Row) bool { return r.Into != 0 || r.Reconsidered || r.Promoted || r.isDirect() })
	if len(waiting) <= keptWaiting {
		return
	}
	slices.SortStableFunc(waiting, func(a, b *Row) int { return cmp.Compare(b.Found.Score, a.Found.Score) })
	for _, r := range waiting[keptWaiting:] {
		if !c.hasInput(r) {
			*r = Row{Number: r.Number, Key: r.Key}
		}
	}
}

// forgetRows empties all but the newest of the finished rows that are not on show.
// Like a row of [Restore], each is filled again if its candidate is found again.
func (c *Conversation) forgetRows(finished func(*Row) bool) {
	rows := c.Where(func(r *Row) bool { return !r.OnShow && r.Into == 0 && finished(r) })
	forgotten := map[int]bool{}
	for _, r := range rows[:max(len(rows)-keptFinished, 0)] {
		forgotten[r.Number] = true
	}
	for _, r := range c.Rows {
		if forgotten[r.Number] || forgotten[r.Into] {
			*r = Row{Number: r.Number, Key: r.Key}
		}
	}
}

// withoutOldest drops all but the last few of a list's finished items.
func withoutOldest[T any](list []T, finished func(T) bool) []T {
	var kept []T
	count := 0
	for _, item := range slices.Backward(list) {
		if finished(item) {
			count++
		}
		if !finished(item) || count <= keptFinished {
			kept = append(kept, item)
		}
	}
	slices.Reverse(kept)
	return kept
}

// Restorable reports whether [Restore] and a scan would bring back all that
// matters: nobody has said anything here that is not on the default branch.
func (c *Conversation) Restorable() bool {
	unmerged := c.Where(func(r *Row) bool { return c.head(r).Progress.Stage != adr.Merged })
	saidOnlyHere := func(r *Row) bool {
		overruled := r.Reconsidered || r.Promoted || c.Marked
		return overruled || c.hasInput(r) || r.isDirect()
	}
	return len(c.Entries()) == 0 && !slices.ContainsFunc(unmerged, saidOnlyHere)
}

// ShowAgain treats every unanswered row as one that nobody has seen as it is now.
func (c *Conversation) ShowAgain() {
	for _, r := range c.Where(func(r *Row) bool { return r.Answer == nil }) {
		r.ShownAt = 0
	}
	c.putOnShow(c.Open())
}
