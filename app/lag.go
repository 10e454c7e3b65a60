package app

import (
	"context"
	"fmt"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// An event can arrive before a fetch shows what it tells of. These checks return
// forge.ErrRaced until then, so that the event is worked again. They cost no
// call to GitHub when the fetch is current.

// awaitCommit checks that the fetched branch holds a commit, or has truly lost it.
func (j *job) awaitCommit(ctx context.Context, branch, commit string) error {
	holds, err := vcs.Contains(ctx, j.clone, j.refs[head(branch)], commit)
	if err != nil {
		return err
	}
	if holds {
		return nil
	}
	return j.site().ConfirmFetched(ctx, branch)
}

// awaitMerge checks that both the API and the fetch know of the event's merge.
func (j *job) awaitMerge(ctx context.Context) error {
	pull, err := j.pull(ctx, j.event.Number)
	switch {
	case err != nil:
		return err
	case pull.Merged.IsZero():
		return fmt.Errorf("GitHub does not show #%d as merged yet: %w", pull.Number, forge.ErrRaced)
	case !j.isLanded(pull):
		return nil
	}
	return j.awaitCommit(ctx, j.branch(), pull.MergeCommit)
}
