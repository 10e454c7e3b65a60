package interview

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

// selectRows finds the rows that a command is about, and checks that the person
// saw them as they are.
func (c *Conversation) selectRows(cmd command.Command, turn Turn) ([]*Row, error) {
	rows, err := c.RowsFor(cmd)
	if err != nil {
		return nil, err
	}
	var unseen []*Row
	for _, r := range rows {
		if err := checkUsable(r, cmd.Verb); err != nil {
			return nil, err
		}
		if cmd.Verb != command.Undo && cmd.Verb != command.Distinct && cmd.Verb != command.This && !turn.saw(r) {
			unseen = append(unseen, r)
		}
	}
	if len(unseen) == 0 {
		return rows, nil
	}
	unseen = unseen[:min(len(unseen), pageSize)]
	c.putOnShow(unseen)
	text := "Nothing was written: this is new, or has changed since you saw it."
	if !slices.ContainsFunc(rows, func(r *Row) bool { return !c.fitsVerb(r, cmd.Verb) }) {
		text += " If it is right, send " + Example(cmd.Verb, Numbers(rows)...) + " again."
	}
	return nil, &refusal{text: text, show: Numbers(unseen)}
}

// saw reports whether a person could have read a row as it is now.
func (t Turn) saw(r *Row) bool {
	switch {
	case r.isDirect() && r.Found.Primary.Origin.Author == t.By.Login && !r.Waiting.Any():
		return true // they wrote the row themselves, with `/adr new`
	case r.ShownAt == 0:
		return t.SawListing
	}
	return r.ShownAt <= t.Seen || !t.Writer // an author's second edit does not depend on the first
}

// ReadNumber decides whether the number after `why` is a row. It starts the reason
// instead if the table has just one row, and that has another number.
func (c *Conversation) ReadNumber(cmd command.Command) command.Command {
	if cmd.TextWithNumber == "" || len(cmd.Rows) == 0 || c.Row(cmd.Rows[0]) != nil {
		return cmd
	}
	if rows := c.Where(func(r *Row) bool { return r.Aside.Class == "" }); len(rows) == 1 {
		cmd.Rows, cmd.Text = Numbers(rows), cmd.TextWithNumber
	}
	return cmd
}

// RowsFor returns the rows that a command names or, if it names none, the only
// ones that it can mean.
func (c *Conversation) RowsFor(cmd command.Command) ([]*Row, error) {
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
			hint := c.forExample(cmd.Verb)
			if cmd.TextWithNumber != "" {
				hint += fmt.Sprintf(" If %d starts your reason, put the row's number before it.", n)
			}
			return nil, Refuse("There is no row %d; the table has %s.%s", n, Ranges(Numbers(all)), hint)
		}
		if cmd.Verb != command.Undo {
			r = c.head(r)
		}
		if !slices.Contains(rows, r) {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// likelyRows returns the rows that a verb would work on, of those it most likely means.
func (c *Conversation) likelyRows(verb command.Verb) []*Row {
	takes := c.Where(func(r *Row) bool { return r.Into == 0 && checkUsable(r, verb) == nil && c.fitsVerb(r, verb) })
	asksWhy := verb == command.Why || verb == command.DontRemember
	for _, likely := range []func(*Row) bool{
		func(*Row) bool { return verb == command.Undo || verb == command.Distinct },
		func(r *Row) bool { return r.OnShow && r.Open() && (!asksWhy || c.Lacks(r) != 0) },
		func(r *Row) bool { return r.OnShow && r.Open() },
		func(r *Row) bool { return verb == command.Set || r.Deferred() || r.Possible() },
	} {
		if rows := slices.DeleteFunc(slices.Clone(takes), func(r *Row) bool { return !likely(r) }); len(rows) > 0 {
			return rows
		}
	}
	return nil
}

// fitsVerb reports whether a row is of the kind that a verb is for.
func (c *Conversation) fitsVerb(r *Row, verb command.Verb) bool {
	switch kind := c.View(r).Kind; verb {
	case command.Accept:
		return c.checkAccept(r) == nil
	case command.Undo:
		return c.hasInput(r)
	case command.Why, command.DontRemember:
		return kind == adr.Decision
	case command.Pick:
		return kind != adr.FollowUp && len(r.Lettered()) > 0
	case command.This:
		return r.Possible()
	case command.Set:
		return kind != adr.FollowUp
	case command.Combine:
		return kind == adr.Decision && c.checkCombine(r, nil) == nil && len(c.sections(r)) == 0
	case command.Supersede:
		return kind == adr.Supersession
	case command.Distinct:
		return !r.forRecord() && (kind == adr.Supersession || c.View(r).Ended != nil || r.Aside.Class == adr.Duplicate)
	default:
		return true
	}
}

// forExample adds a sentence with a command that would work, if one would.
func (c *Conversation) forExample(verb command.Verb) string {
	rows, needed := c.likelyRows(verb), 1
	if verb == command.Combine {
		needed = 2
	}
	if len(rows) < needed {
		return ""
	}
	return " For example: " + Example(verb, Numbers(rows[:needed])...) + "."
}

// implied returns the row that a command without a number must mean.
func (c *Conversation) implied(verb command.Verb) ([]*Row, error) {
	if verb == command.Accept {
		return c.impliedAccept()
	}
	if verb == command.Combine {
		return nil, Refuse("Say which rows to combine.%s", c.forExample(verb))
	}
	possible := c.likelyRows(verb)
	if len(possible) == 0 { // then the command itself can say what stands in its way
		unfit := c.Open()
		if verb == command.Undo {
			unfit = c.Where(func(r *Row) bool { return c.hasInput(r) && r.Progress.Stage != adr.Merged })
		}
		if len(unfit) == 1 {
			return unfit, nil
		}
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
	open := c.Open()
	switch {
	case len(open) == 0:
		return nil, Refuse("No row is waiting for an answer.")
	case len(open) == 1 && open[0].Waiting.Any():
		return open, nil
	}
	why := c.checkAccept(open[0])
	if why == nil {
		why = Refuse("Look at row %d and, if it is right, send %s.", open[0].Number, Example(command.Accept, open[0].Number))
	}
	return nil, Refuse("No row with a stated reason is ready. %s", why)
}

// checkUsable refuses a row that no longer takes this command.
func checkUsable(r *Row, verb command.Verb) error {
	n := r.Number
	switch {
	case r.Progress.Stage == adr.Merged && r.forRecord():
		return Refuse("Row %d is merged, and a merged record's reasoning is frozen. To add to it: `/adr follow-up %s <trigger> <text>`.", n, r.Progress.File.Label)
	case r.Progress.Stage == adr.Merged && (r.Answer.Class != adr.Deferred || verb == command.Undo):
		return Refuse("Row %d is in the ledger on the default branch. `/adr reconsider` proposes it again.", n)
	case r.Progress.Fixed != "":
		return Refuse("Row %d cannot be changed from here: %s.", n, r.Progress.Fixed)
	case r.Answer != nil || r.Aside.takesAnswers():
		return nil
	case r.Aside.Class == adr.Duplicate && verb == command.Distinct:
		return nil
	case r.Aside.Class == adr.Duplicate:
		return Refuse("Row %d is already logged. If it is a different decision: %s.", n, Example(command.Distinct, n))
	case r.Aside.Class == adr.Unshipped:
		return Refuse("Row %d has not shipped yet. I will propose it once it has.", n)
	case r.Aside.Class == Lapsed:
		return Refuse("Row %d has lapsed: nobody answered it in %d days. `/adr reconsider` lists it again.", n, lapseDays)
	case r.Aside.Class == Withdrawn:
		return Refuse("Row %d is withdrawn: %s. `/adr new <the decision>` logs it in your own words.", n, prose.Literal(r.Aside.Note))
	}
	return Refuse("Row %d is in the ledger as `%s`. `/adr reconsider` proposes it again.", n, r.Aside.Class)
}
