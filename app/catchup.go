package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"adrbot/internal/outside/forge"
)

// clockSlack allows for GitHub's clock and ours disagreeing.
const clockSlack = time.Minute

// catchUpCase runs on a timer. It sends adrbot the events for merges and pushes that
// it never heard of, and deletes idle conversations.
type catchUpCase struct {
	*attempt
	github interface {
		RecentPulls(ctx context.Context, page int) ([]forge.Pull, bool, error)
	}
}

func (c catchUpCase) run(ctx context.Context) error {
	started := c.bot.Now()
	w, err := c.open(ctx)
	if err != nil {
		return err
	}
	main := w.repo.Main
	if main != c.state.Checked {
		if err := c.resendMerges(ctx); err != nil {
			return fmt.Errorf("looking for missed merges: %w", err)
		}
	}
	if main != c.state.Pushed {
		push := forge.Event{Kind: forge.Pushed, Repo: c.event.Repo, Branch: w.repo.Branch, Before: c.state.Pushed, After: main}
		push.Delivery = fmt.Sprintf("push-%d-%s-%s", push.Repo.ID, push.Before, push.After)
		if err := c.bot.Store.Enqueue(ctx, push); err != nil {
			return fmt.Errorf("queueing a missed push: %w", err)
		}
	}
	c.state.MarkChecked(main, started)
	if err := c.state.Sweep(ctx); err != nil {
		return err
	}
	return w.finishIfNeeded(ctx, len(c.state.Items()) > 0)
}

func (c catchUpCase) resendMerges(ctx context.Context) error {
	since := c.state.CheckedAt.Add(-clockSlack)
	for page := 1; ; page++ {
		pulls, more, err := c.github.RecentPulls(ctx, page)
		if forge.IsMissing(err) { // pull requests are turned off
			return nil
		}
		if err != nil {
			return err
		}
		for _, pull := range pulls {
			if !pull.Merged.After(since) || slices.Contains(c.state.Landed, pull.MergeCommit) {
				continue
			}
			merge := forge.Event{Kind: forge.PullClosed, Repo: c.event.Repo, Number: pull.Number, Merged: true}
			merge.Delivery = fmt.Sprintf("merge-%d-%d", merge.Repo.ID, merge.Number)
			if err := c.bot.Store.Enqueue(ctx, merge); err != nil {
				return err
			}
		}
		reachedOlder := slices.ContainsFunc(pulls, func(pull forge.Pull) bool { return !pull.Updated.After(since) })
		if reachedOlder || !more {
			return nil
		}
	}
}
