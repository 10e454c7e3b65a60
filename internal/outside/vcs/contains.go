package vcs

import "context"

// Graph tells how commits are related.
type Graph interface {
	Has(ctx context.Context, commit string) (bool, error)
	MergeBase(ctx context.Context, a, b string) (string, error)
}

// Contains reports whether a commit is in the history of a tip. Either may be "".
func Contains(ctx context.Context, g Graph, tip, commit string) (bool, error) {
	if tip == "" || commit == "" {
		return false, nil
	}
	if tip == commit {
		return true, nil
	}
	has, err := g.Has(ctx, commit)
	if err != nil {
		return false, err
	}
	if !has {
		return false, nil
	}
	base, err := g.MergeBase(ctx, tip, commit)
	return base == commit, err
}
