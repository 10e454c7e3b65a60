package recordpr

import (
	"context"
	"slices"
	"strings"

	"adrbot/internal/logdir"
	"adrbot/internal/plan"
	"adrbot/internal/vcs"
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
