package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/forge"
	"adrbot/internal/plan"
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
	u, err := l.prepare(ctx, site, &batch, taken)
	if u == nil || err != nil {
		return nil, err
	}
	wanted, err := u.files()
	if err != nil {
		return nil, err
	}
	u.Batch.Items = append(u.Batch.Items, held...)
	if err := l.commit(ctx, site, u, wanted); err != nil {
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

// commit moves the branch to the update's state, unless it is there already.
func (l *Lane) commit(ctx context.Context, site *Site, u *update, wanted []forge.NewFile) error {
	news, err := u.Files.Changes(u.tipTree)
	if err != nil {
		return err
	}
	merges := len(u.parents) > 1 && (l.Pull != 0 || len(wanted) > 0)
	// Of its own accord adrbot commits only to take in the default branch.
	if !merges && (len(news) == 0 || !l.Batch.Due() && !u.behind) {
		if len(news) == 0 {
			l.Batch = u.Batch
		}
		return nil
	}
	tree, err := site.Clone.TreeID(ctx, u.base)
	if err != nil {
		return err
	}
	message := commitMessage(l.Batch, u.Batch, site.Project.Config.PR.Trailer)
	commit, err := site.Commits.CreateCommit(ctx, forge.NewCommit{Message: message, Parents: u.parents, BaseTree: tree, Files: wanted})
	if err != nil {
		return err
	}
	for _, it := range changedItems(l.Batch, u.Batch) {
		it.Commit = commit
	}
	if l.Pull != 0 && !slices.Contains(l.Heads, l.tip) {
		l.Heads = append(l.Heads, l.tip)
	}
	l.Attempt = &Attempt{commit, u.Batch}
	if err := site.Save(ctx); err != nil {
		return err
	}
	if err := l.move(ctx, site, commit, u.move); err != nil {
		return err
	}
	l.Batch, l.Attempt, l.Heads, l.tip, l.Spent = u.Batch, nil, append(l.Heads, commit), commit, ""
	return site.Save(ctx)
}

// move points the branch at a commit. GitHub guards only an unforced move
// against a push that came meanwhile, so a forced one looks again first.
func (l *Lane) move(ctx context.Context, site *Site, commit string, how forge.BranchMove) error {
	if how == forge.ResetBranch {
		now, err := fetchTip(ctx, site, l.Branch)
		if err != nil {
			return err
		}
		if now != l.tip {
			return forge.ErrRaced
		}
	}
	return site.Commits.MoveBranch(ctx, l.Branch, commit, how)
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
