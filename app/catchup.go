package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// clockSlack allows for GitHub's clock and ours disagreeing.
const clockSlack = time.Minute

// catchUpCase runs on the server's timer, and at the start of each run of a workflow.
// It sends adrbot the events for merges and pushes that it never heard of, and
// deletes idle conversations.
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
	if c.event.After != "" {
		if _, err := w.repo.Await(ctx, w.repo.Branch, c.event.After); err != nil {
			return err
		}
	}
	if !c.event.Since.IsZero() {
		c.state.StartAfresh(cmp.Or(c.event.Before, main), c.event.Since)
	}
	if main != c.state.Checked {
		if err := c.resendMerges(ctx, w.repo.Clone); err != nil {
			return fmt.Errorf("looking for missed merges: %w", err)
		}
		if err := c.forgetRechecked(ctx, w.repo.Clone); err != nil {
			return fmt.Errorf("forgetting earlier merges: %w", err)
		}
	}
	if main != c.state.Pushed {
		if err := c.bot.Store.Enqueue(ctx, c.missedPush(w.repo.Branch, main)); err != nil {
			return fmt.Errorf("queueing a missed push: %w", err)
		}
	}
	c.state.MarkChecked(main, started)
	if err := c.state.Sweep(ctx); err != nil {
		return err
	}
	return w.finishIfNeeded(ctx, len(c.state.Items()) > 0)
}

// missedPush stands for all that has been pushed since the last known push.
func (c catchUpCase) missedPush(branch, tip string) forge.Event {
	push := forge.Event{Kind: forge.Pushed, Repo: c.event.Repo, Branch: branch, Before: c.state.Pushed, After: tip}
	push.Delivery = fmt.Sprintf("push-%d-%s-%s", push.Repo.ID, push.Before, push.After)
	if push.Before == c.event.Before && push.After == c.event.After {
		push.Sender = c.event.Sender
	}
	return push
}

func (c catchUpCase) resendMerges(ctx context.Context, history vcs.Graph) error {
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
			if err := c.resendMerge(ctx, history, pull); err != nil {
				return err
			}
		}
		reachedOlder := slices.ContainsFunc(pulls, func(pull forge.Pull) bool { return !pull.Updated.After(since) })
		if reachedOlder || !more {
			return nil
		}
	}
}

func (c catchUpCase) resendMerge(ctx context.Context, history vcs.Graph, pull forge.Pull) error {
	isRechecked, err := vcs.Contains(ctx, history, c.state.Rechecked, pull.MergeCommit)
	if err != nil {
		return err
	}
	if isRechecked {
		return nil
	}
	merge := forge.Event{Kind: forge.PullClosed, Repo: c.event.Repo, Number: pull.Number, Merged: true}
	merge.Delivery = forge.MergeDelivery(merge.Repo, merge.Number)
	return c.bot.Store.Enqueue(ctx, merge)
}

// forgetRechecked drops the merged commits that two looks have now covered, so
// that the state does not grow with each merge.
func (c catchUpCase) forgetRechecked(ctx context.Context, history vcs.Graph) error {
	var newer []string
	for _, commit := range c.state.Landed {
		isCovered, err := vcs.Contains(ctx, history, c.state.Checked, commit)
		if err != nil {
			return err
		}
		if !isCovered {
			newer = append(newer, commit)
		}
	}
	c.state.Rechecked, c.state.Landed = c.state.Checked, newer
	return nil
}
