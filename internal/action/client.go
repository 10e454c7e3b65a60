package action

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

// client is GitHub as the bot sees it. It notes what the bot writes, for the job's
// summary and for the work that no event will come for.
type client struct {
	*github.Repo
	run *run
	// changedPull says that a pull request may have a commit with no check.
	changedPull bool
	// previewed, if set, takes the check run in place of GitHub.
	previewed *forge.CheckRun
}

func (c *client) thread(number int) string {
	return fmt.Sprintf("[#%d](%s/issues/%[1]d)", number, c.WebURL())
}

func (c *client) AddComment(ctx context.Context, thread int, body string) (forge.Comment, error) {
	comment, err := c.Repo.AddComment(ctx, thread, body)
	if err != nil {
		return comment, err
	}
	if _, isTable := mark.ReadTable(body); isTable {
		c.run.report.note("Posted a table of decisions on " + c.thread(thread) + ".")
	} else {
		c.run.report.note("Replied on " + c.thread(thread) + ".")
	}
	return comment, nil
}

func (c *client) EditComment(ctx context.Context, id int64, body string) error {
	if err := c.Repo.EditComment(ctx, id, body); err != nil {
		return err
	}
	c.run.journal.Ticks.clear(id)
	c.run.saveJournal()
	c.run.report.note("Brought a table up to date.")
	return nil
}

func (c *client) MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error {
	c.changedPull = true // a move that fails may still have happened
	if err := c.Repo.MoveBranch(ctx, branch, commit, move); err != nil {
		return err
	}
	c.run.report.note("Pushed to `" + branch + "`.")
	return nil
}

func (c *client) OpenPull(ctx context.Context, branch, title, body string) (forge.Pull, error) {
	pull, err := c.Repo.OpenPull(ctx, branch, title, body)
	if forge.BarsWorkflowPulls(err) {
		c.run.report.warn("The records on `" + branch + "` have no pull request. Open one by hand, or turn on " + chat.PullsSetting + ".")
		return pull, err
	}
	c.changedPull = true
	if err == nil {
		c.run.report.note("Opened the record pull request, " + c.thread(pull.Number) + ".")
	}
	return pull, err
}

func (c *client) PutCheck(ctx context.Context, check forge.CheckRun) error {
	if c.previewed != nil {
		*c.previewed = check
		return nil
	}
	err := c.Repo.PutCheck(ctx, check)
	refused, isRefused := errors.AsType[*forge.Refused](err)
	switch {
	case err == nil:
		c.run.report.note(fmt.Sprintf("Checked commit %.7s: %s.", check.Commit, check.Conclusion))
	case isRefused && refused.Status == http.StatusForbidden:
		c.run.report.warn("The check could not be posted. Give the job `checks: write` under `permissions`, or set `guard: off`.")
	}
	return err
}

// tally counts one run's writes, which keeps them within GitHub's limits.
type tally struct{ newestFirst []time.Time }

func (t *tally) Writes(_ context.Context, _ int64, since time.Time) ([]time.Time, error) {
	return slices.DeleteFunc(slices.Clone(t.newestFirst), since.After), nil
}

func (t *tally) AddWrite(_ context.Context, _ int64, at time.Time) error {
	t.newestFirst = slices.Insert(t.newestFirst, 0, at)
	return nil
}
