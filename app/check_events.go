package app

import (
	"cmp"
	"context"
	"fmt"

	"adrbot/internal/decisionlog/guard"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/config"
)

// The check run may be required, and then a commit without one can never be
// merged. So each of these events ends in a run, or in an error that has it
// worked again, unless nobody can be waiting.

func pullRef(number int) string { return fmt.Sprintf("refs/pull/%d/head", number) }

func (j *job) pullChanged(ctx context.Context) error {
	if err := j.open(ctx, pullRef(j.event.Number)); err != nil {
		return err
	}
	unchecked := j.checkPull(ctx, j.event.Number)
	// A record pull request that a person reopened holds its records again.
	if j.carriesRecords() && !j.event.Sender.Bot {
		return cmp.Or(j.finish(ctx), unchecked)
	}
	return unchecked
}

// checkPull checks a pull request's newest commit. Its ref must have been fetched.
func (j *job) checkPull(ctx context.Context, number int) error {
	commit := j.refs[pullRef(number)]
	fetchIsCurrent := commit != "" && commit == cmp.Or(j.event.After, commit)
	wanted, err := j.wantsCheck(ctx, commit)
	if err != nil {
		return err
	}
	if j.project.Config.Guard == config.GuardOff || fetchIsCurrent && !wanted {
		return nil
	}
	pull, err := j.pull(ctx, number)
	switch {
	case forge.IsMissing(err):
		return nil
	case err != nil:
		return err
	case !pull.Open:
		return nil
	case pull.HeadCommit != commit:
		return fmt.Errorf("%s is not at the pull request's head yet: %w", pullRef(number), forge.ErrRaced)
	case !wanted:
		return nil
	}
	return j.check(ctx, pull, commit)
}

// queued checks the commit that a merge queue would land. It holds the pull
// requests ahead in the queue too, so two that take one number are caught here.
func (j *job) queued(ctx context.Context) error {
	branch, commit := j.event.Branch, j.event.After
	entry, _ := forge.ReadQueueBranch(branch)
	if err := j.open(ctx, head(branch)); err != nil {
		return err
	}
	if j.project.Config.Guard == config.GuardOff {
		return nil
	}
	if j.refs[head(branch)] != commit { // the fetch is behind, or the entry has left the queue
		return j.site().ConfirmFetched(ctx, branch)
	}
	wanted, err := j.wantsCheck(ctx, commit)
	if err != nil {
		return err
	}
	if !wanted {
		return nil
	}
	var pull forge.Pull
	if entry.Pull != 0 {
		if pull, err = j.pull(ctx, entry.Pull); err != nil {
			return err
		}
	}
	pull.Base = entry.Base
	return j.check(ctx, pull, commit)
}

// rerun answers the Re-run button. Its event names a commit, and never the pull
// request of a fork, so that is looked up.
func (j *job) rerun(ctx context.Context) error {
	if _, inQueue := forge.ReadQueueBranch(j.event.Branch); inQueue {
		return j.queued(ctx)
	}
	number, err := j.openPullAt(ctx, j.event.After)
	if err != nil {
		return fmt.Errorf("finding the pull request of a check to run again: %w", err)
	}
	if number == 0 {
		return nil
	}
	if err := j.open(ctx, pullRef(number)); err != nil {
		return err
	}
	return j.checkPull(ctx, number)
}

// openPullAt finds the open pull request whose head is a commit. It gives 0 for none.
func (j *job) openPullAt(ctx context.Context, commit string) (int, error) {
	var pulls []forge.Pull
	var err error
	if lister, ok := j.gh.(openPullLister); ok {
		pulls, err = lister.OpenPulls(ctx)
	} else {
		pulls, err = j.gh.PullsOf(ctx, commit)
	}
	for _, pull := range pulls {
		if pull.Open && pull.HeadCommit == commit {
			return pull.Number, nil
		}
	}
	return 0, err
}

// giveUpCheck reports that a commit could not be checked, which gives it a
// Re-run button. It goes by the last settings that were read.
func (j *job) giveUpCheck(ctx context.Context) error {
	settings, err := config.Parse(config.Path, j.state.GoodConfig)
	if err != nil {
		return fmt.Errorf("reading the stored settings: %w", err)
	}
	neverRead := j.state.CheckedAt.IsZero()
	if neverRead || settings.Guard == config.GuardOff || j.event.After == "" {
		return nil
	}
	run := guard.Unfinished(j.event.After, settings.Guard)
	run.Put = forge.PutIfNone // what kept failing may have come after the verdict
	return j.putCheck(ctx, run)
}
