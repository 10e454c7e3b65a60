package interview

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// Mining is the result of one run of the miner, with what a conversation needs to use it.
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
	u := update{c: c, m: m, byKey: map[string]*Row{}, matched: map[*Row]bool{}, known: len(c.Rows)}
	for _, r := range c.Rows {
		u.byKey[r.Key] = r
	}
	// Exact matches are claimed first, so that a merely similar candidate cannot take their rows.
	for _, found := range slices.Concat(m.Candidates, m.Possible) {
		u.matched[u.exact(found)] = true
	}
	for _, d := range m.Dropped {
		u.matched[u.exact(d.Candidate)] = true
	}
	for _, found := range m.Candidates {
		u.candidate(found)
	}
	for _, found := range m.Possible[:min(len(m.Possible), maxPossible)] {
		u.possible(found)
	}
	u.dropped()
	for _, r := range c.Where(func(r *Row) bool { return !u.matched[r] && c.Pending(r) }) {
		if m.Gone != nil && m.Gone(r.Found) {
			c.Withdraw(r)
		}
	}
	c.Logs = m.Logs
	c.Lapse(m.Today)
	if !m.Partial {
		c.Conflicts, c.Warnings, c.Omitted = m.Conflicts, m.Warnings, m.Omitted
	}
	c.putOnShow(u.fresh[:min(len(u.fresh), pageSize)])
	c.showOnly(u.matched, m.Omitted.Bounds)
	return slices.Concat(u.fresh, u.reconsidered)
}

// AddDirect adds a row for a decision that a person logs directly. The mining is of
// that candidate alone, and says only whether the log already has or contradicts it.
func (c *Conversation) AddDirect(entered adr.Candidate, m Mining, status adr.Status) (*Row, error) {
	i := slices.IndexFunc(c.Rows, func(r *Row) bool { return r.Key == entered.Key() })
	if i < 0 {
		i, c.Rows = len(c.Rows), append(c.Rows, &Row{Number: len(c.Rows) + 1, Key: entered.Key()})
	}
	r := c.Rows[i]
	if !c.Pending(r) {
		n := c.head(r).Number
		return nil, cmp.Or(checkUsable(c.head(r), command.Set), Refuse("That is row %d, which is already answered. %s corrects it.", n, Example(command.Set, n)))
	}
	if r.Into != 0 {
		return nil, Refuse("That is row %d, which is now part of row %d.", r.Number, r.Into)
	}
	r.Aside = Aside{}
	if r.forLedger() {
		r.reopen()
	}
	if len(m.Candidates) > 0 {
		entered.Kind, entered.Record = m.Candidates[0].Kind, m.Candidates[0].Record
	} else if len(m.Dropped) > 0 && m.Dropped[0].Class == adr.Duplicate && !r.Distinct {
		r.Aside = Aside{Class: adr.Duplicate, Note: m.Dropped[0].Note}
	}
	r.Found, r.Status, r.Log, c.Logs = entered, status, m.LogOf(entered), m.Logs
	c.showChanged(r)
	return r, nil
}

// asShown joins all that a person sees of a candidate. If it changes, an answer
// that was written before the change does not count.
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
	c.exclude(r, Aside{Class: Withdrawn, Note: "its source no longer says this"})
}

// exclude takes a row out of the table. What was combined with it stands alone
// again, and what was typed for it stays, in case it comes back.
func (c *Conversation) exclude(r *Row, why Aside) {
	if r.Into != 0 {
		c.showChanged(c.head(r))
		c.uncombine(r)
	}
	c.uncombine(c.Members(r)...)
	r.reopen()
	r.Aside = why
}

// showsAlready reports whether a run of the miner holds one open row, unchanged.
// Each row is mined again before it is answered, so this shortcut keeps
// [Conversation.Show] from going through the whole table for each.
func (c *Conversation) showsAlready(m Mining) bool {
	oneCandidate := m.Partial && len(m.Candidates) == 1 && len(m.Dropped) == 0
	if !oneCandidate || !slices.Equal(c.Logs, m.Logs) {
		return false
	}
	key := m.Candidates[0].Key()
	i := slices.IndexFunc(c.Rows, func(r *Row) bool { return r.Key == key })
	if i < 0 {
		return false
	}
	r := c.Rows[i]
	return r.Open() && r.Log != "" && reflect.DeepEqual(r.Found, m.Candidates[0])
}
