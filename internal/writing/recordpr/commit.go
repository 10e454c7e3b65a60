package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
)

// prepareCommit creates the update's commit and makes it the branch's Attempt,
// unless the branch needs none.
func (b *Observed) prepareCommit(ctx context.Context, u *update) error {
	changes, err := u.Files.Changes(u.tipTree)
	if err != nil {
		return err
	}
	isEmpty := len(changes) == 0
	if u.catchesUp && u.takesInMain() {
		isEmpty = len(u.wanted) == 0
	}
	if isEmpty {
		b.Batch = u.Batch
		return nil
	}
	// Without a new answer, adrbot commits only to follow the default branch.
	if !b.Batch.Due() && !u.catchesUp && !u.renumbers {
		return nil
	}
	commit, err := b.createCommit(ctx, u)
	if err != nil {
		return err
	}
	if b.Pull != 0 && !slices.Contains(b.Heads, b.tip) {
		b.Heads = append(b.Heads, b.tip)
	}
	b.Attempt = &Attempt{Commit: commit, Batch: u.Batch}
	if u.move == forge.ResetBranch {
		if b.Forced == nil {
			b.Forced = map[string]string{}
		}
		b.Forced[commit] = b.tip
	}
	return nil
}

// createCommit makes the update's commit, and notes it in the items that it changes.
func (b *Observed) createCommit(ctx context.Context, u *update) (string, error) {
	base, files, before := u.base, u.wanted, b.Batch
	switch {
	case u.parents[0] != b.tip: // the commit starts the branch, so its message lists every answer
		before = &plan.Batch{}
	case len(u.parents) == 1:
		base, files = b.tip, u.filesOverTip()
	}
	tree, err := b.repo.Clone.TreeID(ctx, base)
	if err != nil {
		return "", err
	}
	message := commitMessage(before, u.Batch, b.repo.Project.Config.PR.Trailer)
	commit, err := b.github.CreateCommit(ctx, forge.NewCommit{Message: message, Parents: u.parents, BaseTree: tree, Files: files})
	if err != nil {
		return "", err
	}
	for _, it := range changedItems(b.Batch, u.Batch) {
		it.Commit = commit
	}
	return commit, nil
}

// push points the branch at its Attempt's commit.
func (b *Observed) push(ctx context.Context, u *update) error {
	commit := b.Attempt.Commit
	// GitHub refuses an unforced move if someone has pushed meanwhile. A forced move has no
	// such check.
	if u.move == forge.ResetBranch {
		if err := b.repo.ConfirmAt(ctx, b.Name, b.tip); err != nil {
			return err
		}
	}
	err := b.github.MoveBranch(ctx, b.Name, commit, u.move)
	if forge.IsRefused(err) {
		delete(b.Forced, commit)
	}
	if err != nil {
		return err
	}
	b.Batch, b.Attempt, b.Obsolete = u.Batch, nil, ""
	b.Heads, b.tip = append(b.Heads, commit), commit
	return nil
}

// changedItems returns the items that a new batch writes for the first time, or differently.
func changedItems(before, after *plan.Batch) []*plan.Item {
	var changed []*plan.Item
	for _, it := range after.Items {
		isUnchanged := func(old *plan.Item) bool {
			return isSameEntry(old, it) && old.Version == it.Version && old.Progress.File == it.Progress.File
		}
		if it.Written() && !slices.ContainsFunc(before.Items, isUnchanged) {
			changed = append(changed, it)
		}
	}
	return changed
}

func isSameEntry(a, b *plan.Item) bool {
	return a.Entry.Thread == b.Entry.Thread && a.Entry.ID == b.Entry.ID
}
