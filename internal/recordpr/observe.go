package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/forge"
	"adrbot/internal/plan"
)

// Observe catches up with what people have done: merged or closed the pull
// request, approved it, or edited its files. Tip is the branch's commit, or "".
// It returns the fates of the entries that have left the lane.
func (l *Lane) Observe(ctx context.Context, site *Site, tip string) ([]Fate, error) {
	var err error
	if l.tip = tip; l.Host != 0 {
		l.last, err = pullOrClosed(ctx, site, l.Host)
	} else {
		l.last, err = site.Pulls.LastPull(ctx, l.Branch)
	}
	if err != nil {
		return nil, err
	}
	l.aloof = l.last.Open && (l.last.Fork || l.last.Base != site.Project.Branch)
	if l.last.Open && !l.aloof && tip == "" {
		return nil, forge.ErrRaced // opened, or deleted, since the fetch
	}
	if err := l.resolveAttempt(ctx, site); err != nil {
		return nil, err
	}
	fates, err := l.observeEnd(ctx, site)
	if err != nil {
		return nil, err
	}
	if !l.last.Open {
		l.forgetLostBranch()
		return fates, nil
	}
	if l.Pull = l.last.Number; l.aloof {
		return fates, nil
	}
	if l.approved, err = l.isApproved(ctx, site); err != nil {
		return nil, err
	}
	return fates, l.inspect(ctx, site, tip)
}

// pullOrClosed reads a pull request. One that GitHub has removed, as it does
// with an account that it bans, counts as closed.
func pullOrClosed(ctx context.Context, site *Site, number int) (forge.Pull, error) {
	pull, err := site.Pulls.Pull(ctx, number)
	if forge.IsMissing(err) {
		return forge.Pull{Number: number}, nil
	}
	return pull, err
}

// inspect finds out what people have done to the batch's files by a commit.
func (l *Lane) inspect(ctx context.Context, site *Site, commit string) error {
	if len(l.Heads) == 0 || l.isLatest(commit) {
		return nil
	}
	tree, err := site.Clone.Tree(ctx, commit)
	if err != nil {
		return err
	}
	return l.Batch.Inspect(tree)
}

// resolveAttempt finds out whether a write that was cut short took effect.
func (l *Lane) resolveAttempt(ctx context.Context, site *Site) error {
	attempt := l.Attempt
	if attempt == nil {
		return nil
	}
	landed, err := contains(ctx, site.Clone, l.tip, attempt.Commit)
	if err != nil {
		return err
	}
	if l.Attempt = nil; landed || l.last.HeadCommit == attempt.Commit {
		l.Batch, l.Heads = attempt.Batch, append(l.Heads, attempt.Commit)
	}
	return nil
}

// fetchTip asks GitHub where a branch is now.
func fetchTip(ctx context.Context, site *Site, branch string) (string, error) {
	const heads = "refs/heads/"
	refs, err := site.Clone.Fetch(ctx, heads+branch, heads+site.Project.Branch) // the clone keeps only what is asked for
	return refs[heads+branch], err
}

// contains reports whether a commit is in the history of another.
func contains(ctx context.Context, clone Clone, head, commit string) (bool, error) {
	if head == "" || commit == "" || head == commit {
		return head != "" && head == commit, nil
	}
	if has, err := clone.Has(ctx, commit); !has {
		return false, err
	}
	base, err := clone.MergeBase(ctx, head, commit)
	return base == commit, err
}

// forgetLostBranch makes entries due again if their branch was deleted before
// it had a pull request.
func (l *Lane) forgetLostBranch() {
	if l.tip == "" {
		l.Batch.Index, l.Heads = nil, nil
		l.Batch.Items = slices.DeleteFunc(l.Batch.Items, func(it *plan.Item) bool { it.Unwrite(); return it.Withdrawn })
	}
}

// isApproved reports whether any writer's latest verdict is an approval. A
// person's own pull request takes the record that they ask for regardless.
func (l *Lane) isApproved(ctx context.Context, site *Site) (bool, error) {
	if l.Host != 0 {
		return false, nil
	}
	reviews, err := site.Reviews.Reviews(ctx, l.Pull)
	if err != nil {
		return false, err
	}
	heard := map[string]bool{}
	for _, r := range slices.Backward(reviews) {
		if r.State == "COMMENTED" || heard[r.Author.Login] {
			continue
		}
		if heard[r.Author.Login] = true; r.State != "APPROVED" {
			continue
		}
		if r.Author.Bot {
			return true, nil // only an installed App can review
		}
		if writer, err := site.Reviews.CanWrite(ctx, r.Author.Login); writer || err != nil {
			return writer, err
		}
	}
	return false, nil
}
