package interview

import (
	"cmp"
	"slices"
	"time"

	"adrbot/internal/adr"
)

// The classes of a row that no reader is sure of.
const (
	// Possible is listed, folded, and takes every answer. A bare accept skips it.
	Possible adr.Class = "possible"
	// Lapsed was possible for too long, and is no longer listed.
	Lapsed adr.Class = "lapsed"
)

const (
	lapseDays = 90
	// maxPossible is how many possible rows one run of the miner may add.
	maxPossible = 200
)

// Possible reports whether the row is listed as possibly a decision.
func (r *Row) Possible() bool { return r.Aside.Class == Possible && r.Answer == nil && r.Into == 0 }

// Possibles returns the possible rows, the best first. Those that may not have lasted come last, as in the table.
func (c *Conversation) Possibles() []*Row {
	rows := c.Where((*Row).Possible)
	cautions := func(r *Row) int { return min(len(r.Found.Caution), 1) }
	slices.SortStableFunc(rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(cautions(a), cautions(b)), cmp.Compare(b.Found.Score, a.Found.Score))
	})
	return rows
}

// PossiblePage returns the possible rows to list now, and how many others there are.
func (c *Conversation) PossiblePage() (page []*Row, others int) {
	all := c.Possibles()
	start := c.PossibleOffset
	if start >= len(all) {
		start = 0
	}
	page = all[start:min(len(all), start+pageSize)]
	return page, len(all) - len(page)
}

// morePossible turns to the next page of possible rows, or back to the first.
func (c *Conversation) morePossible() []*Row {
	if _, others := c.PossiblePage(); others == 0 {
		return nil
	}
	c.PossibleOffset += pageSize
	if c.PossibleOffset >= len(c.Possibles()) {
		c.PossibleOffset = 0
	}
	page, _ := c.PossiblePage()
	return page
}

// possible adds or updates the row of a candidate that the miner is not sure of. A row
// that has been in the table stays there, so that a new reader takes nothing away.
func (u *update) possible(found adr.Candidate) {
	r := u.row(found)
	isNew := r.Found.Title == ""
	wasSure := !isNew && r.PossibleSince == "" && r.Aside.Class == ""
	switch {
	case wasSure || r.Promoted || r.Answer != nil || r.Into != 0:
		u.propose(r, found)
	case r.Aside.Class == Lapsed && !u.m.Reconsider:
	default:
		if r.Aside.Class != Possible {
			r.Aside, r.PossibleSince, r.Reconsidered = Aside{Class: Possible}, u.m.Today, u.m.Reconsider
		}
		u.refreshHidden(r, found)
	}
}

// Lapse stops listing the rows that have been possible for 90 days. Each keeps
// its number and its key, and gives up its quotes.
func (c *Conversation) Lapse(today adr.Date) {
	day, err := time.Parse(time.DateOnly, string(today))
	if err != nil {
		return
	}
	oldest := adr.DateOf(day.AddDate(0, 0, -lapseDays))
	for _, r := range c.Where(func(r *Row) bool { return r.Possible() && r.PossibleSince < oldest }) {
		r.Aside = Aside{Class: Lapsed, Note: "nobody answered it in time"}
		r.Found = adr.Candidate{Kind: adr.Decision, Title: r.Found.Title, Primary: r.Found.Primary, Reading: r.Found.Reading}
	}
}

// promote puts possible rows in the table, where they are asked about.
func (c *Conversation) promote(rows []*Row) error {
	for _, r := range rows {
		if !r.Possible() && !r.Open() && !r.Gated() && !r.isEditable() {
			return Refuse("Row %d is not among the possible ones.", r.Number)
		}
	}
	for _, r := range rows {
		r.Aside, r.Promoted, r.Asked = Aside{}, true, true
	}
	c.putOnShow(rows)
	return nil
}
