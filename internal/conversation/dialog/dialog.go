// Package dialog runs a person's commands against a conversation. It is the same
// on GitHub and on the command line.
//
// It reads neither git nor GitHub. Before each step, a [Run] says what it needs,
// and the caller reads that and hands it in:
//
//	run := d.Start(commands, turn)
//	for !run.Done() {
//		input := read(run.Need())
//		err := run.Step(input)
//	}
//	outcomes := run.Outcomes()
package dialog

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/project"
)

// Dialog is a conversation, and the repository that it is about.
type Dialog struct {
	*interview.Conversation
	Project  *project.Project
	Unmerged project.Unmerged
	// Near are the files that its pull request changed. A scan updates them.
	Near []string
	// OnPull says that its source is one pull request, which is cheap to mine
	// again and which keeps no earlier versions to cite.
	OnPull bool
	// Merge is that pull request's commit, once it is merged.
	Merge string
	Today adr.Date
}

// need says what must be read for a command.
func (d *Dialog) need(cmd command.Command) Need {
	if cmd.Guess != nil {
		return Need{}
	}
	typesCost := cmd.Verb == command.Set && interview.FieldOf(cmd) == string(interview.InCosts) && strings.Contains(cmd.Text, " ")
	if cmd.PointsAtSource || cmd.Verb == command.Why || typesCost { // what is typed may be the source's own words
		rows, err := d.RowsFor(cmd)
		if err != nil { // running the command reports any error
			return Need{}
		}
		return Need{Description: new(rows[0].Found), Optional: !cmd.PointsAtSource}
	}
	scan := Need{Scan: &ScanRequest{Verb: cmd.Verb, Bounds: cmd.Bounds}}
	switch cmd.Verb {
	case command.Scan, command.Reconsider, command.Check:
		if !d.hasUselessBounds(cmd) {
			return scan
		}
	case command.New, command.This:
		if d.OnPull && len(cmd.Rows) == 0 {
			return scan
		}
	default:
	}
	return Need{}
}

// run runs one command, with what [Dialog.need] asked for. Its error may be a refusal.
func (d *Dialog) run(cmd command.Command, turn interview.Turn, input Input) (interview.Outcome, error) {
	if cmd.Guess != nil {
		return d.offer(*cmd.Guess, turn), nil
	}
	if cmd.PointsAtSource {
		return d.suggest(cmd, input.Description)
	}
	switch cmd.Verb {
	case command.Help:
		return interview.Outcome{Verb: cmd.Verb}, nil
	case command.Scan, command.Reconsider, command.Check:
		return d.scan(cmd, input.Scan)
	case command.New:
		return d.enter(cmd.Text, turn.By, input.Scan)
	case command.This:
		if d.OnPull && len(cmd.Rows) == 0 {
			return d.this(input.Scan)
		}
		return d.Apply(cmd, turn)
	case command.Find:
		return d.find(cmd.Text)
	case command.Index, command.Setup, command.Register:
		return d.chore(adr.Chore(cmd.Verb))
	default:
		turn.Description = input.Description
		return d.Apply(cmd, turn)
	}
}
