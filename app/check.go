package app

import (
	"cmp"
	"context"
	"fmt"

	"adrbot/app/internal/checkrun"
	"adrbot/app/internal/publish"
	"adrbot/internal/decisionlog/guard"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/config"
	"adrbot/internal/project/snapshot"
)

// checkCase puts the check run on a commit.
//
// The check may be required, and then a commit without one can never be merged. So each
// of its events ends in a run, or in an error that has it handled again, unless nobody
// can be waiting.
type checkCase struct {
	*attempt
	github interface {
		Pull(ctx context.Context, number int) (forge.Pull, error)
		OpenPullAt(ctx context.Context, commit string) (int, error)
		PutCheck(ctx context.Context, run forge.CheckRun) error
	}
}

func (c checkCase) pullChanged(ctx context.Context) error {
	w, err := c.open(ctx, snapshot.PullRef(c.event.Number))
	if err != nil {
		return err
	}
	checkErr := c.checkPull(ctx, w.repo, c.event.Number)
	// A record pull request that a person reopened holds its records again.
	if c.holdsRecords() && !c.event.Sender.Bot {
		return cmp.Or(w.finish(ctx), checkErr)
	}
	return checkErr
}

// checkPull checks a pull request's newest commit. Its ref must have been fetched.
func (c checkCase) checkPull(ctx context.Context, repo *snapshot.Snapshot, number int) error {
	ref := snapshot.PullRef(number)
	commit := repo.Refs[ref]
	fetchIsCurrent := commit != "" && commit == cmp.Or(c.event.After, commit)
	wanted, err := checkrun.Wanted(ctx, repo, commit)
	if err != nil {
		return err
	}
	if repo.Project.Config.Guard == config.GuardOff || fetchIsCurrent && !wanted {
		return nil
	}
	pull, err := c.github.Pull(ctx, number)
	switch {
	case forge.IsMissing(err):
		return nil
	case err != nil:
		return fmt.Errorf("reading #%d: %w", number, err)
	case !pull.Open:
		return nil
	case pull.HeadCommit != commit:
		return fmt.Errorf("%s is not at the pull request's head yet: %w", ref, forge.ErrRaced)
	case !wanted:
		return nil
	}
	return c.check(ctx, repo, pull, commit)
}

// queued checks the commit that a merge queue would land. It holds the pull
// requests ahead in the queue too, so two that take one number are caught here.
func (c checkCase) queued(ctx context.Context) error {
	branch, commit := c.event.Branch, c.event.After
	w, err := c.open(ctx, snapshot.BranchRef(branch))
	if err != nil {
		return err
	}
	if w.repo.Project.Config.Guard == config.GuardOff {
		return nil
	}
	if w.repo.Tip(branch) != commit { // the fetch is behind, or the entry has left the queue
		return w.repo.Confirm(ctx, branch)
	}
	wanted, err := checkrun.Wanted(ctx, w.repo, commit)
	if err != nil {
		return err
	}
	if !wanted {
		return nil
	}
	entry, _ := forge.ReadQueueBranch(branch)
	var pull forge.Pull
	if entry.Pull != 0 {
		pull, err = c.github.Pull(ctx, entry.Pull)
		if err != nil {
			return fmt.Errorf("reading #%d: %w", entry.Pull, err)
		}
	}
	pull.Base = entry.Base
	return c.check(ctx, w.repo, pull, commit)
}

// rerun answers the Re-run button. Its event names a commit, and never the pull
// request of a fork, so that is looked up.
func (c checkCase) rerun(ctx context.Context) error {
	if _, inQueue := forge.ReadQueueBranch(c.event.Branch); inQueue {
		return c.queued(ctx)
	}
	number, err := c.github.OpenPullAt(ctx, c.event.After)
	if err != nil {
		return fmt.Errorf("finding the pull request of a check to run again: %w", err)
	}
	if number == 0 {
		return nil
	}
	w, err := c.open(ctx, snapshot.PullRef(number))
	if err != nil {
		return err
	}
	return c.checkPull(ctx, w.repo, number)
}

func (c checkCase) check(ctx context.Context, repo *snapshot.Snapshot, pull forge.Pull, commit string) error {
	run, err := checkrun.Verdict(ctx, repo, pull, commit, c.bot.Now())
	if err != nil {
		return fmt.Errorf("checking commit %s: %w", commit, err)
	}
	return c.putRun(ctx, run)
}

// putRun posts the check run. It ignores a missing permission, since the App works without checks.
func (c checkCase) putRun(ctx context.Context, run forge.CheckRun) error {
	if c.event.Kind == forge.Rerun {
		run.Put = forge.PutAnew
	}
	err := c.github.PutCheck(ctx, run)
	if forge.IsInvalid(err) {
		return err
	}
	return publish.SkipRefusal(ctx, c.log, err)
}

// giveUp reports that a commit could not be checked, which gives it a Re-run
// button. It goes by the last settings that were read.
func (c checkCase) giveUp(ctx context.Context, _ error) error {
	settings, err := c.lastGoodConfig()
	if err != nil {
		return err
	}
	neverRead := c.state.CheckedAt.IsZero()
	if neverRead || settings.Guard == config.GuardOff || c.event.After == "" {
		return nil
	}
	run := guard.Unfinished(c.event.After, settings.Guard)
	run.Put = forge.PutIfNone // an earlier attempt may have posted the verdict before it failed
	return c.putRun(ctx, run)
}
