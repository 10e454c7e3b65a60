package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/forge"
	"adrbot/internal/plan"
)

// Observe catches up with what people have done: merged or closed the pull
// request, approved it, or edited its files. Tip is the branch's commit, or "".
// It returns the fates of the entries that have left the lane.
func (l *Lane) Observe(ctx context.Context, site *Site, tip string) ([]Fate, error) {
	var err error
	if l.tip = tip; l.Host != 0 {
		l.last, err = site.Pulls.Pull(ctx, l.Host)
	} else {
		l.last, err = site.Pulls.LastPull(ctx, l.Branch)
	}
	if err != nil {
		return nil, err
	}
	if l.last.Open && !l.last.Fork && tip == "" {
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
	if l.Pull = l.last.Number; l.last.Fork {
		return fates, nil
	}
	if l.approved, err = l.isApproved(ctx, site); err != nil {
		return nil, err
	}
	if slices.Index(l.Heads, tip) == len(l.Heads)-1 {
		return fates, nil // nobody else has pushed
	}
	tree, err := site.Clone.Tree(ctx, tip)
	if err != nil {
		return nil, err
	}
	return fates, l.Batch.Inspect(tree)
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

// observeEnd settles the entries of a pull request that is no longer open.
func (l *Lane) observeEnd(ctx context.Context, site *Site) (_ []Fate, err error) {
	ended := l.last
	if l.Pull != 0 && l.Pull != ended.Number {
		if ended, err = site.Pulls.Pull(ctx, l.Pull); err != nil {
			return nil, err
		}
	}
	if !ended.Merged.IsZero() && ended.Base == site.Project.Branch && (l.Pull != 0 || l.tip == ended.HeadCommit || l.tip == "") {
		if err := checkFetched(ctx, site, ended); err != nil {
			return nil, err
		}
	}
	// Ours, even if a crash came before its number was saved.
	ours := l.Pull != 0 || l.Host != 0 || slices.Contains(l.Heads, ended.HeadCommit)
	if ended.Open || !ours {
		return nil, nil
	}
	fates := l.settle(ended)
	spent := ""
	if slices.Contains(l.Heads, l.tip) {
		spent = l.tip
	}
	*l = Lane{Batch: &plan.Batch{Log: l.Batch.Log, Items: l.Batch.Items}, Branch: l.Branch, Host: l.Host, Spent: spent, last: l.last, tip: l.tip}
	return fates, nil
}

// settle takes out the entries that ended with a pull request. Those that it
// never held stay for the next.
func (l *Lane) settle(ended forge.Pull) (fates []Fate) {
	merged, final := !ended.Merged.IsZero(), slices.Index(l.Heads, ended.HeadCommit)
	l.Batch.Items = slices.DeleteFunc(l.Batch.Items, func(it *plan.Item) bool {
		tooLate := final >= 0 && slices.Index(l.Heads, it.Commit) > final
		if stays := !it.Written() || tooLate; stays && (merged || l.Host == 0) {
			it.Unwrite()
			return it.Withdrawn
		}
		done := adr.Progress{Stage: adr.Merged, Pull: ended.Number, File: it.Progress.File, Remark: it.Progress.Remark}
		// What a gate listed and a person struck out must not come back.
		if gated := it.Entry.Parked != nil && it.Entry.Parked.By == ""; !merged || it.Removed && !gated {
			done = adr.Progress{Stage: adr.Abandoned}
		}
		if !it.Withdrawn {
			fates = append(fates, Fate{it.Entry, done})
		}
		return true
	})
	return fates
}

// checkFetched makes sure that the default branch was not read just before the
// merge, when its records' numbers would look free.
func checkFetched(ctx context.Context, site *Site, merged forge.Pull) error {
	if has, err := contains(ctx, site.Clone, site.Main, merged.MergeCommit); has || err != nil {
		return err
	}
	// It may also have been forced off the branch; then a fetch will not help.
	refs, err := site.Clone.Fetch(ctx, "refs/heads/"+site.Project.Branch)
	if err == nil && refs["refs/heads/"+site.Project.Branch] != site.Main {
		return forge.ErrRaced
	}
	return err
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
