package interview

import "slices"

// showChanged shows a row that has changed since people last saw it.
func (c *Conversation) showChanged(r *Row) {
	r.ShownAt = 0
	c.putOnShow([]*Row{r})
}

// putOnShow puts rows on show. When the table is full, answered rows make room
// first, and then the oldest.
func (c *Conversation) putOnShow(rows []*Row) {
	rows = rows[:min(len(rows), maxOnShow)]
	next := c.Revision + 1
	for _, r := range rows {
		r.OnShow = true
		if r.ShownAt == 0 {
			r.ShownAt, c.Revision = next, next
		}
	}
	others := c.Where(func(r *Row) bool { return r.OnShow && !slices.Contains(rows, r) })
	answered := slices.DeleteFunc(slices.Clone(others), (*Row).Open)
	open := slices.DeleteFunc(others, func(r *Row) bool { return !r.Open() })
	leaving := slices.Concat(answered, open)
	for _, r := range leaving[:min(len(leaving), max(0, len(leaving)+len(rows)-maxOnShow))] {
		r.OnShow = false
	}
}

// more shows the next rows: first those that nobody has seen.
func (c *Conversation) more() []*Row {
	waiting := c.Unshown()
	if len(waiting) == 0 {
		return c.morePossible()
	}
	if unseen := slices.DeleteFunc(slices.Clone(waiting), func(r *Row) bool { return r.ShownAt > 0 }); len(unseen) > 0 {
		waiting = unseen
	} else if open := c.Open(); len(open) > 0 {
		// Go on from the rows on show, and wrap round.
		after := slices.IndexFunc(waiting, func(r *Row) bool { return r.Number > open[0].Number })
		waiting = waiting[max(after, 0):]
	}
	waiting = waiting[:min(len(waiting), pageSize)]
	c.putOnShow(waiting)
	return waiting
}
