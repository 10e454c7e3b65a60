package recordpr

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/plan"
)

// isBehind reports whether the default branch has changed in a way that this
// one must take in: its log, or a template that is about to be used. An
// approved one does so only if it could not otherwise be merged correctly.
// Since and own are what each branch has changed after they forked.
func (l *Lane) isBehind(ctx context.Context, site *Site, log *logdir.Log, target plan.Target, since, own []vcs.Delta) (bool, error) {
	written, due := l.Batch.Paths(), l.Batch.Due()
	for _, d := range since {
		if !l.approved && (log.Owns(d.Path) || slices.Contains(written, d.Path) || due && strings.HasPrefix(d.Path, ".github/adrbot/")) {
			return true, nil
		}
		if i := slices.Index(target.Changed, d.Path); i >= 0 && log.Owns(d.Path) {
			if conflict, err := conflicts(ctx, site.Clone, own[i], d); conflict || err != nil {
				return conflict, err
			}
		}
	}
	return plan.Contested(log, target.Fork, target.Tip)
}

// conflicts reports whether git could not merge two changes to one file.
func conflicts(ctx context.Context, clone Clone, a, b vcs.Delta) (bool, error) {
	if a.New == b.New || a.New == "" || b.New == "" {
		return a.New != b.New, nil
	}
	blobs, err := clone.Blobs(ctx, a.Old, a.New, b.New)
	if err != nil {
		return false, err
	}
	_, clean, err := clone.MergeText(ctx, blobs[a.Old].Text, blobs[a.New].Text, blobs[b.New].Text)
	return !clean, err
}

// outdated stands in for the version of an item that must be written again.
const outdated = "outdated"

// yieldNumbers returns a copy of a batch in which the records are due whose
// numbers the default branch's log has taken, and whether there are any. It is
// for a branch that cannot take the default one in.
func yieldNumbers(batch *plan.Batch, log *logdir.Log) (yielded *plan.Batch, changed bool) {
	yielded = new(*batch)
	yielded.Items = slices.Clone(batch.Items)
	for i, it := range batch.Items {
		isOwnRecord := it.Entry.Draft != nil && it.Written() && !it.Removed && it.Progress.Fixed == ""
		file := it.Progress.File
		clashes := func(r adr.Record) bool {
			return r.Numbered && r.Number == file.Number && (r.Path != file.Path || log.SingleFile)
		}
		if isOwnRecord && slices.ContainsFunc(log.Records, clashes) {
			yielded.Items[i] = new(*it)
			yielded.Items[i].Version = outdated
			changed = true
		}
	}
	return yielded, changed
}

func changesWorkflow(deltas []vcs.Delta) bool {
	return slices.ContainsFunc(deltas, func(d vcs.Delta) bool { return strings.HasPrefix(d.Path, ".github/workflows/") })
}

// obstacle explains a refusal to take in the default branch. GitHub's own words
// do not always say that a workflow file is the cause.
func (u *update) obstacle(refusal error) error {
	if u.workflows && !forge.BreaksRule(refusal) {
		return fmt.Errorf("that would touch workflow files, which I have no permission to write. %w", refusal)
	}
	return refusal
}
