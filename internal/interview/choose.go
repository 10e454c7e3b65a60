package interview

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/command"
)

// choose finds the rows that a command is about, and checks that the person
// saw them as they are.
func (c *Conversation) choose(cmd command.Command, turn Turn) ([]*Row, error) {
	rows, err := c.Meant(cmd)
	if err != nil {
		return nil, err
	}
	var unseen []*Row
	for _, r := range rows {
		if err := usable(r, cmd.Verb); err != nil {
			return nil, err
		}
		// What a person told directly was in plain sight from the start, and an
		// author's second edit does not depend on having read the first.
		told := r.Found.Primary.Origin.Place == adr.InAnswer && !r.Waiting.Any()
		if cmd.Verb != command.Undo && !told && (r.ShownAt == 0 || r.ShownAt > turn.Seen && turn.Writer) {
			unseen = append(unseen, r)
		}
	}
	if len(unseen) == 0 {
		return rows, nil
	}
	unseen = unseen[:min(len(unseen), pageSize)]
	c.reveal(unseen)
	return nil, &refusal{
		show: Numbers(unseen),
		text: fmt.Sprintf("Nothing was written, because an answer applies to a row as you saw it, and this is new or has changed. If it is right, send %s again.",
			Example(cmd.Verb, Numbers(rows)...)),
	}
}

// Meant returns the rows that a command names or, if it names none, the only
// ones that it can mean.
func (c *Conversation) Meant(cmd command.Command) ([]*Row, error) {
	all := c.Where(func(*Row) bool { return true })
	if len(all) == 0 {
		return nil, Refuse("There are no candidates here to answer. `/adr scan` looks for some, and `/adr new <the decision>` logs one directly.")
	}
	if len(cmd.Rows) == 0 {
		return c.implied(cmd.Verb)
	}
	var rows []*Row
	for _, n := range cmd.Rows {
		r := c.Row(n)
		if r == nil {
			likely := c.asked()
			if cmd.Verb == command.Accept {
				likely = c.Ready()
			}
			example := slices.Concat(likely, c.Open(), all)[0]
			return nil, Refuse("There is no row %d; the table has %s. For example: %s.", n, Ranges(Numbers(all)), Example(cmd.Verb, example.Number))
		}
		if r.Into != 0 && cmd.Verb != command.Undo {
			r = c.Row(r.Into)
		}
		if !slices.Contains(rows, r) {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func (c *Conversation) implied(verb command.Verb) ([]*Row, error) {
	possible := c.Open()
	switch verb {
	case command.Accept:
		return c.impliedAccept()
	case command.Combine:
		return nil, Refuse("Say which rows to combine, like `/adr combine 1,2`.")
	case command.Undo:
		possible = c.Where(func(r *Row) bool {
			return r.Progress.Stage != adr.Merged && r.Into == 0 && (r.Answer != nil || r.Edits.Any() || r.Waiting.Any())
		})
	case command.Why, command.DontRemember:
		if asked := c.asked(); len(asked) > 0 {
			possible = asked
		}
	case command.Supersede, command.Distinct:
		possible = c.Where(func(r *Row) bool {
			return r.Open() && c.View(r).Kind == adr.Supersession || verb == command.Distinct && r.Aside.Class == adr.Duplicate
		})
	default:
	}
	if len(possible) == 0 && verb != command.Undo {
		possible = c.Where(func(r *Row) bool { return r.Into == 0 && (verb == command.Set || r.Deferred()) })
	}
	switch len(possible) {
	case 0:
		return nil, Refuse("No row is waiting for `/adr %s`.", verb)
	case 1:
		return possible, nil
	}
	var examples []string
	for _, r := range possible[:min(len(possible), maxQuestions)] {
		examples = append(examples, Example(verb, r.Number))
	}
	return nil, Refuse("That could mean any of rows %s. Say which: %s.", Ranges(Numbers(possible)), strings.Join(examples, " or "))
}

func (c *Conversation) impliedAccept() ([]*Row, error) {
	if ready := c.Ready(); len(ready) > 0 {
		return ready, nil
	}
	if waiting := c.Where(func(r *Row) bool { return r.Waiting.Any() }); len(waiting) == 1 {
		return waiting, nil
	}
	open := c.Open()
	if len(open) == 0 {
		return nil, Refuse("No row is waiting for an answer.")
	}
	why := c.acceptable(open[0])
	if why == nil {
		why = Refuse("Row %d has to be named: %s.", open[0].Number, Example(command.Accept, open[0].Number))
	}
	return nil, Refuse("No row with a stated reason is ready. %s", why)
}

// usable refuses a row that no longer takes this command.
func usable(r *Row, verb command.Verb) error {
	n := r.Number
	switch {
	case r.Progress.Stage == adr.Merged && r.Answer.Class == "":
		return Refuse("Row %d is merged, and a merged record's reasoning is frozen. To add to it: `/adr follow-up %s <trigger> <text>`.", n, r.Progress.File.Label)
	case r.Progress.Stage == adr.Merged && (r.Answer.Class != adr.Deferred || verb == command.Undo):
		return Refuse("Row %d is in the ledger on the default branch. `/adr reconsider` proposes it again.", n)
	case r.Progress.Fixed != "":
		return Refuse("Row %d cannot be changed from here: %s.", n, r.Progress.Fixed)
	case r.Answer != nil || r.Aside.Class == "" || r.Aside.Class == adr.Deferred:
		return nil
	case r.Aside.Class == adr.Duplicate && verb == command.Distinct:
		return nil
	case r.Aside.Class == adr.Duplicate:
		return Refuse("Row %d is already logged. If it is a different decision: %s.", n, Example(command.Distinct, n))
	case r.Aside.Class == Withdrawn:
		return Refuse("Row %d is withdrawn: %s. `/adr new <the decision>` logs it in your own words.", n, r.Aside.Note)
	}
	return Refuse("Row %d is set aside as `%s`. `/adr reconsider` proposes again what the ledger holds.", n, r.Aside.Class)
}
