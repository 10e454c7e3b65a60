// Package dialog runs a person's commands against a conversation. It is the
// same on GitHub and on the command line; only the [Sources] differ.
package dialog

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/project"
)

// Sources is where a conversation's candidates come from.
type Sources interface {
	// Scan mines them all. For `this` and `new`, it reads the pull request as a
	// decision whatever its score, merged or not. A long scan may go on in the background; then it
	// returns ErrUnderWay, and reports by itself when it is done. Bounds narrow
	// a scan of the whole repository.
	Scan(ctx context.Context, verb command.Verb, bounds adr.Bounds) (adr.Findings, error)
	// Reread mines one again, if it no longer holds a candidate's words.
	Reread(ctx context.Context, c adr.Candidate) (found adr.Findings, changed bool, err error)
}

// Dialog is a conversation in its setting.
type Dialog struct {
	*interview.Conversation
	Project  *project.Project
	Unmerged project.Unmerged
	Sources  Sources
	// Near are the files that its pull request changed.
	Near []string
	// OnPull says that its source is one pull request, which is cheap to mine
	// again and which keeps no earlier versions to cite.
	OnPull bool
	// Merge is that pull request's commit, once it is merged.
	Merge string
	// Gone reports that the pull request no longer says what a candidate took from it.
	Gone func(adr.Candidate) bool
	// Description returns the pull request's description or the commit message
	// behind a candidate, or nil if it has neither. The function itself may be nil.
	Description func(context.Context, adr.Candidate) (*adr.Source, error)
	Today       adr.Date
}

// Run runs the commands of one comment, in order. Each stands or falls by itself.
func (d *Dialog) Run(ctx context.Context, commands []command.Command, turn interview.Turn) ([]interview.Outcome, error) {
	d.Lapse(d.Today)
	commands = slices.Clone(commands)
	for i, cmd := range commands {
		commands[i] = d.ReadNumber(cmd)
	}
	var changed []int
	var err error
	if turn.Writer { // nothing that an author says is written
		if changed, err = d.refresh(ctx, commands); err != nil {
			return nil, err
		}
	}
	var outcomes []interview.Outcome
	for _, cmd := range commands {
		out, permitted := interview.Permitted(cmd, turn.Writer)
		if permitted {
			if out, err = d.run(ctx, cmd, turn); err != nil {
				if out, err = interview.Refused(cmd.Verb, err); err != nil {
					return nil, err
				}
			}
		}
		changed = slices.DeleteFunc(changed, func(n int) bool { return slices.Contains(out.Rows, n) })
		outcomes = append(outcomes, out)
	}
	if len(changed) > 0 { // the reply vouches for the table's revision, so it must show them
		outcomes = append(outcomes, interview.Outcome{Verb: command.Scan, Rows: changed})
	}
	return outcomes, nil
}

func (d *Dialog) run(ctx context.Context, cmd command.Command, turn interview.Turn) (interview.Outcome, error) {
	if cmd.Guess != nil {
		return d.offer(*cmd.Guess, turn), nil
	}
	if cmd.PointsAtSource {
		return d.suggest(ctx, cmd)
	}
	switch cmd.Verb {
	case command.Help:
		return interview.Outcome{Verb: cmd.Verb}, nil
	case command.Scan, command.Reconsider, command.Check:
		if d.OnPull && cmd.Bounds != (adr.Bounds{}) {
			return interview.Outcome{}, interview.Refuse("`--since` and `--limit` narrow a scan of the whole repository, so they work on an issue. Here, `/adr %s` reads this pull request.", cmd.Verb)
		}
		found, err := d.Sources.Scan(ctx, cmd.Verb, cmd.Bounds)
		if err != nil {
			return underWay(cmd.Verb, err)
		}
		return d.Scanned(found, cmd.Verb)
	case command.New:
		return d.enter(ctx, cmd.Text, turn.By)
	case command.This:
		if d.OnPull && len(cmd.Rows) == 0 {
			return d.this(ctx)
		}
		return d.Apply(cmd, turn)
	case command.Find:
		return d.find(cmd.Text)
	case command.Index, command.Setup, command.Register:
		return d.chore(adr.Chore(cmd.Verb))
	default:
		return d.Apply(cmd, turn)
	}
}
