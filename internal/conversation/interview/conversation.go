package interview

import (
	"slices"

	"adrbot/internal/adr"
)

const (
	pageSize     = 20
	maxOnShow    = 60 // keeps the table inside GitHub's limit for a comment
	maxQuestions = 4
)

// Conversation is one table and its answers.
type Conversation struct {
	// Thread is the pull request or issue; 0 on the command line.
	Thread int `json:"thread"`
	// Revision rises whenever a row is first shown, or changes after it was shown.
	// A command counts for a row only if its writer had seen that revision.
	Revision int `json:"revision"`
	// Rows are in order of their numbers, from 1, and are never removed.
	Rows []*Row `json:"rows,omitempty"`
	// Dropped are the items that a gate or the ledger kept out of the table.
	Dropped []*Dropped `json:"dropped,omitempty"`
	// Tasks are entries asked for directly, which belong to no row.
	Tasks []*Task `json:"errands,omitempty"`
	// Offers are the latest commands that were made of people's plain words.
	Offers []Offer `json:"offers,omitempty"`
	// Logs lists the repository's logs when there are several.
	Logs []string `json:"logs,omitempty"`

	// PossibleOffset is how many possible rows `more` has turned past.
	PossibleOffset int `json:"possible_offset,omitempty"`
	// Marked says that a person called its pull request a decision.
	Marked bool `json:"marked,omitempty"`

	Conflicts []string `json:"conflicts,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
	// Omitted counts what the bounds of the latest scan left out.
	Omitted adr.Omitted `json:"omitted,omitzero"`
}

// Dropped is an item that is listed, folded, and has no row number to be answered by.
type Dropped struct {
	adr.Dropped
	Log string `json:"log,omitempty"`
	// Here says that this conversation put it in the ledger.
	Here bool `json:"here,omitempty"`
}

// Task is a change that a person asked for and that belongs to no row: a
// follow-up, a change of status or a chore.
type Task struct {
	Entry    adr.Entry    `json:"entry"`
	Progress adr.Progress `json:"progress"`
}

// Row returns the row with a number, or nil.
func (c *Conversation) Row(number int) *Row {
	if number < 1 || number > len(c.Rows) || c.Rows[number-1].Found.Title == "" {
		return nil
	}
	return c.Rows[number-1]
}

// Where returns the rows for which keep is true.
func (c *Conversation) Where(keep func(*Row) bool) []*Row {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(r *Row) bool { return r.Found.Title == "" || !keep(r) })
}

// Open returns the rows on show that wait for an answer.
func (c *Conversation) Open() []*Row {
	return c.Where(func(r *Row) bool { return r.OnShow && r.Open() })
}

// Unshown returns the open rows that wait behind the table.
func (c *Conversation) Unshown() []*Row {
	return c.Where(func(r *Row) bool { return !r.OnShow && r.Open() })
}

// Ready returns the rows that a bare accept would write.
func (c *Conversation) Ready() []*Row {
	return slices.DeleteFunc(c.Open(), func(r *Row) bool {
		view := c.View(r)
		stated := view.Why() == adr.Stated && r.Waiting.Reason.IsZero() || view.Kind == adr.FollowUp
		return !stated || view.Caution != "" || c.Lacks(r)&^LacksApproval != 0
	})
}

// Questions returns the rows to ask about now, and how many more wait.
func (c *Conversation) Questions() (now []*Row, later int) {
	all := c.needingAnswers()
	now = all[:min(len(all), maxQuestions)]
	return now, len(all) - len(now)
}

func (c *Conversation) needingAnswers() []*Row {
	return slices.DeleteFunc(c.Open(), func(r *Row) bool { return c.Lacks(r) == 0 })
}

// Suppressed counts the items that earlier entries in the ledger kept from
// being proposed here.
func (c *Conversation) Suppressed() int {
	n := len(c.Where(func(r *Row) bool { return r.Answer == nil && suppresses(r.Aside.Class) && !r.Aside.Gated }))
	for _, d := range c.Dropped {
		if d.InLedger && !d.Here && d.Class != adr.Unshipped {
			n++
		}
	}
	return n
}

// BelowBar counts those of [Conversation.Suppressed] and [Conversation.Declined] that
// nobody declined: they are in the ledger as below the bar.
func (c *Conversation) BelowBar() int {
	n := len(c.Where(func(r *Row) bool {
		if head := c.head(r); head.Answer != nil {
			return head.Answer.Class == adr.BelowBar
		}
		return r.Aside.Class == adr.BelowBar && !r.Aside.Gated
	}))
	for _, d := range c.Dropped {
		if d.InLedger && !d.Here && d.Class == adr.BelowBar {
			n++
		}
	}
	return n
}

// Underrated counts the items that the reader would raise, had an earlier one not
// put them in the ledger as below the bar.
func (c *Conversation) Underrated() int {
	n := 0
	for _, d := range c.Dropped {
		if d.InLedger && d.WouldRaise && d.Class == adr.BelowBar {
			n++
		}
	}
	return n
}

// Declined counts the rows that were answered here and will not be proposed again.
func (c *Conversation) Declined() int {
	return len(c.Where(func(r *Row) bool { return c.head(r).forLedger() && suppresses(c.head(r).Answer.Class) }))
}

func suppresses(class adr.Class) bool { return class == adr.Declined || class == adr.BelowBar }

// Keys lists each row's key, in order. Kept in the table's comment, they let
// [Restore] give every row its number again.
func (c *Conversation) Keys() []string {
	keys := make([]string, len(c.Rows))
	for i, r := range c.Rows {
		keys[i] = r.Key
	}
	return keys
}

// Restore starts a conversation whose state was lost. Each row is empty until
// its candidate is found again.
func Restore(thread, revision int, keys []string) *Conversation {
	c := &Conversation{Thread: thread, Revision: revision}
	for i, key := range keys {
		c.Rows = append(c.Rows, &Row{Number: i + 1, Key: key})
	}
	return c
}
