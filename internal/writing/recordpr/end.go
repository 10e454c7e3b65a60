package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/plan"
)

// observeEnd takes out the entries of a pull request that is no longer open.
func (b *Observed) observeEnd(ctx context.Context) ([]EntryProgress, error) {
	pull := b.lastPull
	if b.Pull != 0 && b.Pull != pull.Number {
		var err error
		pull, err = b.readPull(ctx, b.Pull)
		if err != nil {
			return nil, err
		}
	}
	mergeIsOnMain, err := b.isOnMain(ctx, pull)
	if err != nil {
		return nil, err
	}
	// The head commit identifies adrbot's pull request, even if a crash came before its
	// number was saved.
	isOurs := b.Pull != 0 || b.Hosted() || slices.Contains(b.Heads, pull.HeadCommit)
	if pull.Open || !isOurs {
		return nil, nil
	}
	switch {
	case mergeIsOnMain && !b.isLatest(pull.HeadCommit):
		err = b.findHandEdits(ctx, pull.MergeCommit)
	case !mergeIsOnMain && b.repo.IsMerged(pull): // the merge was force-pushed away, so the default branch's files decide what merged
		err = b.findHandEdits(ctx, b.repo.Main)
	}
	if err != nil {
		return nil, err
	}
	left := b.removeEnded(pull, mergeIsOnMain || b.repo.IsMerged(pull))
	b.forgetPull()
	return left, nil
}

// isOnMain reports whether a pull request's merge is in the default branch's
// history. It fails if the branch was fetched just before the merge, when the
// numbers of the merged records would look free.
func (b *Observed) isOnMain(ctx context.Context, pull forge.Pull) (bool, error) {
	if b.repo.IsMerged(pull) {
		return b.repo.Await(ctx, b.repo.Branch, pull.MergeCommit)
	}
	// One that was merged into another branch may have arrived by way of that.
	return vcs.Contains(ctx, b.repo.Clone, b.repo.Main, pull.MergeCommit)
}

// removeEnded takes out the entries that ended with a pull request, and returns
// them. Those that it never held stay for the next pull request, unless it was a
// person's own and they closed it.
func (b *Observed) removeEnded(pull forge.Pull, merged bool) []EntryProgress {
	hostWasClosed := b.Hosted() && pull.Merged.IsZero()
	var left []EntryProgress
	var staying []*plan.Item
	for _, it := range b.Batch.Items {
		late := b.cameTooLate(it, pull, merged)
		// If an earlier version of its record was merged, a second must not follow.
		hasMergedRecord := merged && wroteRecord(it)
		switch {
		case it.Withdrawn:
		case late && !hasMergedRecord && !hostWasClosed:
			it.Unwrite()
			staying = append(staying, it)
		default:
			left = append(left, EntryProgress{it.Entry, finalProgress(it, pull.Number, merged, late)})
		}
	}
	b.Batch.Items = staying
	return left
}

// cameTooLate reports whether a pull request ended without an item's present version.
func (b *Observed) cameTooLate(it *plan.Item, pull forge.Pull, merged bool) bool {
	if !it.Written() || merged && it.Due() {
		return true
	}
	finalHead := slices.Index(b.Heads, pull.HeadCommit)
	return finalHead >= 0 && slices.Index(b.Heads, it.Commit) > finalHead
}

// wroteRecord reports whether what the branch holds of an item is a record.
func wroteRecord(it *plan.Item) bool {
	return it.Entry.Draft != nil && it.Written() && it.Row == nil && !it.Removed
}

func finalProgress(it *plan.Item, pull int, merged, late bool) adr.Progress {
	// A ledger row that a gate listed and a person deleted counts as merged, so
	// that it does not come back.
	deletedByHand := it.Removed && !it.Gated()
	if !merged || deletedByHand {
		return adr.Progress{Stage: adr.Abandoned}
	}
	progress := adr.Progress{Stage: adr.Merged, Pull: pull, File: it.Progress.File, Remark: it.Progress.Remark}
	if late {
		progress.Remark = "the last change to it came after the merge, and is not in it"
	}
	return progress
}

// forgetPull readies the branch for its next pull request.
func (b *Observed) forgetPull() {
	next := RecordBranch{Batch: &plan.Batch{Log: b.Batch.Log, Items: b.Batch.Items}, Name: b.Name, Host: b.Host, Generation: b.Generation}
	if b.Wrote(b.tip) || slices.Contains(b.Heads, b.tip) {
		next.Obsolete = b.tip
	}
	*b.RecordBranch, b.approved = next, false
}
