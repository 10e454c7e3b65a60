package dialog

import (
	"slices"

	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// Run is the commands of one comment being run. Its first steps check the rows that are
// about to be answered against their sources, one row at a time. Each further step is a
// command, which succeeds or fails by itself.
type Run struct {
	dialog *Dialog
	turn   interview.Turn
	// The steps that are left.
	rows     []*interview.Row
	commands []command.Command

	outcomes []interview.Outcome
	// changed are the rows that the checks changed, and that no outcome shows yet.
	changed []int
}

// Start begins to run some commands.
func (d *Dialog) Start(commands []command.Command, turn interview.Turn) *Run {
	d.Lapse(d.Today)
	r := &Run{dialog: d, turn: turn}
	for _, cmd := range commands {
		r.commands = append(r.commands, d.ReadNumber(cmd))
	}
	if turn.Writer { // an author without write access causes no write, so nothing needs checking
		r.rows = d.rowsToRefresh(r.commands)
	}
	return r
}

// Done reports whether every step has been taken.
func (r *Run) Done() bool { return len(r.rows)+len(r.commands) == 0 }

// Need says what must be read for the next step.
func (r *Run) Need() Need {
	if len(r.rows) > 0 {
		return Need{Reread: new(r.rows[0].Found)}
	}
	if _, permitted := interview.Permitted(r.commands[0], r.turn.Writer); !permitted {
		return Need{}
	}
	return r.dialog.need(r.commands[0])
}

// Step takes the next step. A command that cannot be obeyed is no error: its
// outcome says why.
func (r *Run) Step(input Input) error {
	if len(r.rows) > 0 {
		changed, err := r.dialog.refresh(r.rows[0], input.Scan)
		r.rows, r.changed = r.rows[1:], append(r.changed, changed...)
		return err
	}
	outcome, err := r.runCommand(r.commands[0], input)
	if err != nil {
		return err
	}
	r.commands, r.outcomes = r.commands[1:], append(r.outcomes, outcome)
	r.changed = slices.DeleteFunc(r.changed, func(row int) bool { return slices.Contains(outcome.Rows, row) })
	return nil
}

func (r *Run) runCommand(cmd command.Command, input Input) (interview.Outcome, error) {
	outcome, permitted := interview.Permitted(cmd, r.turn.Writer)
	if !permitted {
		return outcome, nil
	}
	outcome, err := r.dialog.run(cmd, r.turn, input)
	if err != nil {
		return interview.Refused(cmd.Verb, err)
	}
	return outcome, nil
}

// Outcomes returns what came of each command. One more outcome shows any other rows that
// changed, since whoever reads the reply counts as having seen the table's revision.
func (r *Run) Outcomes() []interview.Outcome {
	if len(r.changed) == 0 {
		return r.outcomes
	}
	return append(r.outcomes, interview.Outcome{Verb: command.Scan, Rows: r.changed})
}
