package interview

import (
	"slices"

	"adrbot/internal/adr"
)

// narrow takes out of a run of the miner what its bounds leave out, and counts
// that. Rows that are answered already do not count against the limit, so the
// same scan, sent again, brings the next ones.
func (c *Conversation) narrow(m Mining) Mining {
	omitted := &m.Omitted
	if omitted.Bounds == (adr.Bounds{}) {
		return m
	}
	answered := map[string]bool{}
	for _, r := range c.Where(func(r *Row) bool { return r.Into != 0 || r.Answer != nil && !r.unfinished() && !m.Reconsider }) {
		answered[r.Key] = true
	}
	kept := 0
	isLeftOut := func(found adr.Candidate) bool {
		switch {
		case omitted.TooOld(found.Date):
			omitted.Older++
		case answered[found.Key()]:
			return false
		case omitted.Limit > 0 && kept == omitted.Limit:
			omitted.OverLimit++
		default:
			kept++
			return false
		}
		return true
	}
	m.Candidates = slices.DeleteFunc(slices.Clone(m.Candidates), isLeftOut)
	m.Possible = slices.DeleteFunc(slices.Clone(m.Possible), isLeftOut)
	dropped := len(m.Dropped)
	m.Dropped = slices.DeleteFunc(slices.Clone(m.Dropped), func(d adr.Dropped) bool { return omitted.TooOld(d.Candidate.Date) })
	omitted.Older += dropped - len(m.Dropped)
	return m
}

// showOnly narrows the table to the rows that a bounded scan gave. Other open
// rows keep their numbers, and wait behind the table.
func (c *Conversation) showOnly(given map[*Row]bool, bounds adr.Bounds) {
	if bounds == (adr.Bounds{}) {
		return
	}
	for _, r := range c.Open() {
		r.OnShow = false
	}
	rows := c.Where(func(r *Row) bool { return given[r] && r.Open() })
	c.putOnShow(rows[:min(len(rows), pageSize)])
}
