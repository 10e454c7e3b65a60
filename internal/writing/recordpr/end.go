package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/plan"
)

// observeEnd settles the entries of a pull request that is no longer open.
func (l *Lane) observeEnd(ctx context.Context, site *Site) (_ []Fate, err error) {
	ended := l.last
	if l.Pull != 0 && l.Pull != ended.Number {
		if ended, err = pullOrClosed(ctx, site, l.Pull); err != nil {
			return nil, err
		}
	}
	onMain, err := isOnMain(ctx, site, ended)
	// Ours, even if a crash came before its number was saved.
	ours := l.Pull != 0 || l.Host != 0 || slices.Contains(l.Heads, ended.HeadCommit)
	if err != nil || ended.Open || !ours {
		return nil, err
	}
	// If the default branch lacks the merge's commit, its own files must tell.
	landed, result := !ended.Merged.IsZero() && ended.Base == site.Project.Branch, site.Main
	if onMain {
		landed, result = true, ended.MergeCommit
	}
	if asWritten := onMain && l.isLatest(ended.HeadCommit); landed && !asWritten {
		if err := l.inspect(ctx, site, result); err != nil {
			return nil, err
		}
	}
	fates := l.settle(ended, landed)
	l.restart()
	return fates, nil
}

// isOnMain reports whether a pull request's merge is in the default branch's
// history. It fails if the branch was read just before the merge, when the
// numbers of the merged records would look free.
func isOnMain(ctx context.Context, site *Site, pull forge.Pull) (bool, error) {
	has, err := vcs.Contains(ctx, site.Clone, site.Main, pull.MergeCommit)
	if has || err != nil || pull.Merged.IsZero() || pull.Base != site.Project.Branch {
		return has, err
	}
	// It may also have been forced off the branch; then a fetch will not help.
	return false, site.ConfirmFetched(ctx, site.Project.Branch)
}

// settle takes out the entries that ended with a pull request, which landed on
// the default branch or did not. Those that it never held stay for the next,
// unless they were to ride with a change that was given up.
func (l *Lane) settle(ended forge.Pull, landed bool) (fates []Fate) {
	givenUp, final := l.Host != 0 && ended.Merged.IsZero(), slices.Index(l.Heads, ended.HeadCommit)
	l.Batch.Items = slices.DeleteFunc(l.Batch.Items, func(it *plan.Item) bool {
		late := !it.Written() || landed && it.Due() || final >= 0 && slices.Index(l.Heads, it.Commit) > final
		// If an earlier version of its record was merged, a second must not follow.
		recorded := landed && it.Entry.Draft != nil && it.Written() && it.Row == nil && !it.Removed
		if late && !recorded && !givenUp {
			it.Unwrite()
			return it.Withdrawn
		}
		done := adr.Progress{Stage: adr.Merged, Pull: ended.Number, File: it.Progress.File, Remark: it.Progress.Remark}
		switch {
		case !landed || it.Removed && !it.Gated(): // what a gate listed and a person struck out must not come back
			done = adr.Progress{Stage: adr.Abandoned}
		case late:
			done.Remark = "the last change to it came after the merge, and is not in it"
		}
		if !it.Withdrawn {
			fates = append(fates, Fate{it.Entry, done})
		}
		return true
	})
	return fates
}

// restart forgets a pull request that has ended, and readies the lane for the next.
func (l *Lane) restart() {
	next := Lane{
		Batch: &plan.Batch{Log: l.Batch.Log, Items: l.Batch.Items}, Branch: l.Branch, Host: l.Host, Generation: l.Generation,
		last: l.last, tip: l.tip, aloof: l.aloof,
	}
	if l.Wrote(l.tip) || slices.Contains(l.Heads, l.tip) {
		next.Spent = l.tip
	}
	*l = next
}
