package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"adrbot/internal/outside/forge"
)

// catchUp sends itself the events for merges and pushes that it never heard of.
func (j *job) catchUp(ctx context.Context) error {
	now := j.Now().UTC()
	if err := j.open(ctx); err != nil {
		return err
	}
	if j.main != j.state.Checked {
		if err := j.resendMerges(ctx); err != nil {
			return err
		}
	}
	if j.main != j.state.Pushed {
		push := forge.Event{Kind: forge.Pushed, Repo: j.event.Repo, Branch: j.branch(), Before: j.state.Pushed, After: j.main}
		push.Delivery = fmt.Sprintf("push-%d-%s-%s", push.Repo.ID, push.Before, push.After)
		if err := j.Store.Enqueue(ctx, push); err != nil {
			return err
		}
	}
	j.state.Pushed, j.state.Checked, j.state.CheckedAt = j.main, j.main, now
	if err := j.sweep(ctx); err != nil {
		return err
	}
	return j.finishIf(ctx, len(j.items()) > 0)
}

// clockSlack allows for GitHub's clock and ours disagreeing.
const clockSlack = time.Minute

func (j *job) resendMerges(ctx context.Context) error {
	since := j.state.CheckedAt.Add(-clockSlack)
	for page, more := 1, true; more; page++ {
		var pulls []forge.Pull
		var err error
		pulls, more, err = j.gh.RecentPulls(ctx, page)
		if forge.IsMissing(err) { // pull requests are turned off
			return nil
		}
		if err != nil {
			return err
		}
		for _, pull := range pulls {
			if more = more && pull.Updated.After(since); !pull.Merged.After(since) || slices.Contains(j.state.Landed, pull.MergeCommit) {
				continue
			}
			merge := forge.Event{Kind: forge.PullClosed, Repo: j.event.Repo, Number: pull.Number, Merged: true}
			merge.Delivery = fmt.Sprintf("merge-%d-%d", merge.Repo.ID, merge.Number)
			if err := j.Store.Enqueue(ctx, merge); err != nil {
				return err
			}
		}
	}
	return nil
}
