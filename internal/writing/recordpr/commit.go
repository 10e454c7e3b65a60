package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
)

// commit moves the branch to the update's state, unless it is there already.
func (l *Lane) commit(ctx context.Context, site *Site, u *update, wanted []forge.NewFile) error {
	news, err := u.Files.Changes(u.tipTree)
	if err != nil {
		return err
	}
	catchesUp := u.behind && u.takesInMain()
	switch {
	case catchesUp && len(wanted) == 0, !catchesUp && len(news) == 0: // there is nothing to commit
		l.Batch = u.Batch
		return nil
	case !l.Batch.Due() && !u.behind && !u.renumbers: // of its own accord, adrbot only follows the default branch
		return nil
	}
	commit, err := l.createCommit(ctx, site, u, wanted)
	if err != nil {
		return err
	}
	err = l.move(ctx, site, u, commit)
	if !l.shouldReplace(u, err) {
		return err
	}
	refusal := err
	if len(u.parents) > 1 {
		u.parents = []string{site.Main}
		if commit, err = l.createCommit(ctx, site, u, wanted); err != nil {
			return err
		}
	}
	return l.startReplacing(ctx, site, u, commit, refusal)
}

// createCommit makes the update's commit, and notes it in the items that it changes.
func (l *Lane) createCommit(ctx context.Context, site *Site, u *update, wanted []forge.NewFile) (string, error) {
	base, before := u.base, l.Batch
	switch {
	case u.parents[0] != l.tip: // it starts the branch, so its message lists every answer
		before = &plan.Batch{}
	case len(u.parents) == 1:
		base, wanted = l.tip, u.overTip(wanted)
	}
	tree, err := site.Clone.TreeID(ctx, base)
	if err != nil {
		return "", err
	}
	message := commitMessage(before, u.Batch, site.Project.Config.PR.Trailer)
	commit, err := site.Commits.CreateCommit(ctx, forge.NewCommit{Message: message, Parents: u.parents, BaseTree: tree, Files: wanted})
	if err != nil {
		return "", err
	}
	for _, it := range changedItems(l.Batch, u.Batch) {
		it.Commit = commit
	}
	return commit, nil
}

// move points the branch at the update's commit.
func (l *Lane) move(ctx context.Context, site *Site, u *update, commit string) error {
	if l.Pull != 0 && !slices.Contains(l.Heads, l.tip) {
		l.Heads = append(l.Heads, l.tip)
	}
	l.Attempt = &Attempt{Commit: commit, Batch: u.Batch}
	forced := u.move == forge.ResetBranch
	if forced {
		if l.Forced == nil {
			l.Forced = map[string]string{}
		}
		l.Forced[commit] = l.tip
	}
	if err := site.Save(ctx); err != nil {
		return err
	}
	// GitHub guards only an unforced move against a push that came meanwhile.
	if forced {
		if err := site.confirm(ctx, l.Branch, l.tip); err != nil {
			return err
		}
	}
	err := site.Commits.MoveBranch(ctx, l.Branch, commit, u.move)
	if forge.IsRefused(err) {
		delete(l.Forced, commit)
	}
	if err != nil {
		return err
	}
	l.Batch, l.Attempt, l.Spent = u.Batch, nil, ""
	l.Heads, l.tip = append(l.Heads, commit), commit
	return site.Save(ctx)
}
