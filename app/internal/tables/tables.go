// Package tables puts findings into the conversation that should show them: a
// merged pull request's own, or that of the "Decision log" issue.
//
// Findings are compared with the log once. The result decides whether there is
// anything to ask, and the same result fills the table. All of this happens in the
// stored state; package publish writes the comments later.
package tables

import (
	"context"
	"fmt"

	"adrbot/app/internal/branches"
	"adrbot/app/internal/publish"
	"adrbot/app/internal/sources"
	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project"
)

// PullReader is the one call that [Tables] makes itself.
type PullReader interface {
	Pull(ctx context.Context, number int) (forge.Pull, error)
}

// Tables is a repository's conversations, for one event.
type Tables struct {
	GitHub   PullReader
	Project  *project.Project
	State    *state.State
	Branches *branches.Set
	Sources  sources.Sources
	Comments publish.Comments
	Issue    publish.LogIssue
	// Delivery is the event's. It names the replies that the event causes.
	Delivery string
}

// Open returns a thread that is about to be used. If the database has no trace of
// it and GitHub has its table, the rows are mined again under the numbers that they had.
func (ts Tables) Open(ctx context.Context, number int, onPull bool) (*state.Thread, error) {
	t, err := ts.State.Thread(ctx, number)
	if err != nil {
		return nil, err
	}
	if !t.New {
		return t, nil
	}
	t.OnPull, t.New = onPull, false
	table, err := ts.Comments.Table(ctx, number)
	if err != nil {
		return nil, err
	}
	if table.ID == 0 {
		return t, nil
	}
	if err := ts.restore(ctx, t, table); err != nil {
		return nil, fmt.Errorf("rebuilding the conversation on #%d: %w", number, err)
	}
	return t, nil
}

func (ts Tables) restore(ctx context.Context, t *state.Thread, table publish.PostedTable) error {
	t.Conversation = interview.Restore(t.Number(), table.Revision, table.Keys)
	t.Table, t.FirstRevision = table.ID, table.Revision
	d, err := ts.Dialog(ctx, t)
	if err != nil {
		return err
	}
	scan, err := ts.Sources.For(t).ScanToRestore(ctx)
	if err != nil {
		return err
	}
	if _, err := d.Scanned(scan, command.Scan); err != nil {
		return err
	}
	// The sources have then had months to change, and nothing tells whether the
	// rows still read as the table showed them.
	if ts.State.MayHaveBeenSwept(table.Created) {
		t.Conversation.ShowAgain()
	}
	t.Near = d.Near
	ts.State.MarkStale(t)
	return nil
}

// Dialog returns a thread's conversation, with all that running commands needs.
func (ts Tables) Dialog(ctx context.Context, t *state.Thread) (*dialog.Dialog, error) {
	d, err := ts.newDialog(ctx, t.Conversation)
	if err != nil {
		return nil, err
	}
	d.Near, d.OnPull = t.Near, t.OnPull
	if t.OnPull {
		pull, err := ts.GitHub.Pull(ctx, t.Number())
		if err != nil {
			return nil, err
		}
		d.Merge = pull.MergeCommit
	}
	return d, nil
}

func (ts Tables) newDialog(ctx context.Context, c *interview.Conversation) (*dialog.Dialog, error) {
	unmerged, err := ts.Branches.Unmerged(ctx)
	if err != nil {
		return nil, err
	}
	return &dialog.Dialog{Conversation: c, Project: ts.Project, Unmerged: unmerged, Today: ts.State.Today()}, nil
}

// comparison is findings that have been compared with the log, before it is known
// whether they need a table.
type comparison struct {
	dialog *dialog.Dialog
	mining interview.Mining
	verb   command.Verb
}

// compare compares findings for the conversation on an issue, or on none for 0.
func (ts Tables) compare(ctx context.Context, issue int, found adr.Findings, verb command.Verb) (comparison, error) {
	d, err := ts.newDialog(ctx, &interview.Conversation{Thread: issue})
	if err != nil {
		return comparison{}, err
	}
	mining, err := d.Compare(dialog.Scan{Found: found}, verb)
	return comparison{d, mining, verb}, err
}

// hasQuestions reports whether anything is left to ask a person about.
func (c comparison) hasQuestions() bool { return len(c.mining.Candidates) > 0 }

// show puts a comparison in a thread's table. A row that it changes may lose its
// answer, so the record branches are told too.
func (ts Tables) show(ctx context.Context, t *state.Thread, c comparison) (interview.Outcome, error) {
	c.dialog.Conversation = t.Conversation
	outcome, err := c.dialog.Present(c.mining, c.verb)
	if err != nil {
		return interview.Outcome{}, err
	}
	ts.State.MarkStale(t)
	return outcome, ts.Branches.Assign(ctx, t)
}

// isEmpty reports findings that cannot give a row, as those of most changes cannot.
func isEmpty(found adr.Findings) bool {
	return len(found.Candidates)+len(found.Possible)+len(found.Dropped)+len(found.Traces) == 0
}
