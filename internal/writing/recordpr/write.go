package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
)

// Write brings the branch and its pull request up to date. Taken are the
// numbers that other lanes hold. It returns the fates of the entries that
// turned out to need no writing. A refusal by GitHub becomes the lane's Problem.
func (l *Lane) Write(ctx context.Context, site *Site, taken []int) ([]Fate, error) {
	// A host is written to only for its entries. Our own pull request is kept up
	// to date even with none, since it may hold other work.
	work := len(l.Batch.Items) > 0 || l.Pull != 0
	if l.Host != 0 {
		work = len(l.Batch.Items) > 0 && l.Pull != 0
	}
	if !work || l.aloof {
		return nil, nil
	}
	l.Problem = ""
	fates, err := l.write(ctx, site, taken)
	if forge.IsRefused(err) {
		l.Problem, l.Attempt = err.Error(), nil
		return fates, nil
	}
	return fates, err
}

func (l *Lane) write(ctx context.Context, site *Site, taken []int) ([]Fate, error) {
	batch, held := *l.Batch, []*plan.Item(nil)
	if l.approved {
		held = slices.DeleteFunc(slices.Clone(batch.Items), (*plan.Item).Written)
		batch.Items = slices.DeleteFunc(slices.Clone(batch.Items), func(it *plan.Item) bool { return !it.Written() })
	}
	u, wanted, err := l.advance(ctx, site, &batch, held, taken, nil)
	// New answers need not wait for a branch that cannot be brought up to date.
	if forge.IsRefused(err) && u != nil && u.behind {
		l.Attempt = nil
		u, wanted, err = l.advance(ctx, site, &batch, held, taken, u.obstacle(err))
	}
	if u == nil || err != nil {
		return nil, err
	}
	empty := len(wanted) == 0 && l.Host == 0
	fates := l.finish(empty)
	switch {
	case l.Host != 0:
		return fates, nil
	case empty:
		return fates, l.close(ctx, site)
	}
	return fates, l.propose(ctx, site, u, wanted)
}

// advance plans the branch's next state and commits it. It returns the plan, if
// there is one, with all that the branch then changes.
func (l *Lane) advance(ctx context.Context, site *Site, batch *plan.Batch, held []*plan.Item, taken []int, obstacle error) (*update, []forge.NewFile, error) {
	u, err := l.prepare(ctx, site, batch, taken, obstacle)
	if u == nil || err != nil {
		return nil, nil, err
	}
	wanted, err := u.files()
	if err != nil {
		return nil, nil, err
	}
	u.Batch.Items = append(u.Batch.Items, held...)
	return u, wanted, l.commit(ctx, site, u, wanted)
}

// changedItems returns those of the new batch that it writes, or writes otherwise.
func changedItems(before, after *plan.Batch) []*plan.Item {
	return slices.DeleteFunc(slices.Clone(after.Items), func(it *plan.Item) bool {
		return !it.Written() || slices.ContainsFunc(before.Items, func(old *plan.Item) bool {
			return old.Entry.Thread == it.Entry.Thread && old.Entry.ID == it.Entry.ID && old.Version == it.Version && old.Progress.File == it.Progress.File
		})
	})
}

// finish takes out the entries that the default branch already satisfies. When
// the branch would change nothing, that is all of them.
func (l *Lane) finish(empty bool) []Fate {
	var fates []Fate
	l.Batch.Items = slices.DeleteFunc(l.Batch.Items, func(it *plan.Item) bool {
		done := it.Progress.Stage == adr.Merged || empty && it.Written()
		if done {
			it.Progress = adr.Progress{Stage: adr.Merged, File: it.Progress.File}
			fates = append(fates, Fate{it.Entry, it.Standing()})
		}
		return done
	})
	return fates
}

// close ends a pull request that has nothing left in it.
func (l *Lane) close(ctx context.Context, site *Site) error {
	if l.Pull != 0 {
		if err := site.Pulls.ClosePull(ctx, l.Pull); err != nil {
			return err
		}
	}
	l.restart()
	return nil
}
