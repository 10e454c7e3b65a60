package chat

import (
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// maxAskedAbout is how many rows get an optional question in the reply to a command for many.
const maxAskedAbout = 3

// costQuestions asks about the consequences of the rows that were just recorded. Of
// several rows, only those with passages to offer are asked about. Piped input has ended.
func (p Page) costQuestions(recorded []int) blocks {
	if p.Piped {
		return nil
	}
	rows := mapped(recorded, p.Row)
	if len(rows) != 1 {
		rows = p.withPossibleCosts(rows)
	}
	var b blocks
	for _, r := range rows[:min(len(rows), maxAskedAbout)] {
		b = append(b, p.costQuestion(r)...)
	}
	b.add(hintAtCosts(rows[min(len(rows), maxAskedAbout):]))
	return b
}

// costNotice names the table's open rows that have passages to offer.
func (p Page) costNotice() string { return hintAtCosts(p.withPossibleCosts(p.openInTable())) }

func (p Page) openInTable() []*interview.Row {
	return slices.DeleteFunc(p.tableRows(), func(r *interview.Row) bool { return !r.Open() })
}

func (p Page) withPossibleCosts(rows []*interview.Row) []*interview.Row {
	return slices.DeleteFunc(rows, func(r *interview.Row) bool { return len(p.PossibleCosts(r)) == 0 })
}

func hintAtCosts(rows []*interview.Row) string {
	if len(rows) == 0 {
		return ""
	}
	return fmt.Sprintf("Optional: some passages may be consequences of %s. %s shows them.", rowList(interview.Numbers(rows)), interview.Example(command.This, rows[0].Number))
}

// costQuestion asks for the one part of a record that may be left out, and offers any
// passages that may be it.
func (p Page) costQuestion(r *interview.Row) blocks {
	if !p.WantsCost(r) {
		return nil
	}
	var choices []choice
	for _, i := range p.PossibleCosts(r) {
		letter := interview.FirstCost + i
		choices = append(choices, choice{p.lettered(letter, r.Found.PossibleCosts[i], maxReason), command.Set, "cost " + interview.Letter(letter)})
	}
	if len(choices) == 0 {
		// It is asked once: of a new decision with its other questions, and of a mined one when
		// it is recorded. Piped input is asked nothing by then.
		if asksFirst := r.Found.Primary.Origin.Place == adr.InAnswer || p.Piped; asksFirst != r.Open() {
			return nil
		}
		return blocks{fmt.Sprintf("Optional: what does it cost? `/adr set %d cost <text>`", r.Number)}
	}
	which := "this"
	if len(choices) > 1 {
		which = "any of these"
	}
	lead := fmt.Sprintf("Optional: row %d has nothing under Consequences. Does %s belong there?", r.Number, which)
	if !p.terminal() {
		return blocks{lead, boxList(r, choices)}
	}
	return blocks{indented(lead, mapped(choices, func(c choice) string { return c.asTyped(r) }))}
}
