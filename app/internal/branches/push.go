package branches

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/writing/plan"
)

// FollowPush is for a push to the default branch, which changed some paths. It
// asks for any index that the push left out of date to be refreshed, and reports
// whether the branches may need a [Set.Write].
func (s *Set) FollowPush(ctx context.Context, paths []string) (needsWrite bool, _ error) {
	documents := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return adr.MarkupOf(path) == "" })
	batchIsAffected, err := s.affectsBatch(documents)
	if err != nil {
		return false, err
	}
	logs, err := s.logsOwning(documents)
	if err != nil {
		return false, err
	}
	for _, log := range logs {
		if err := s.refreshIndex(ctx, log); err != nil {
			return false, fmt.Errorf("checking the index of %s: %w", log.Dir, err)
		}
	}
	// Any push may fix the problem that kept an answer from being written.
	hasProblem := slices.ContainsFunc(s.state.Items(), func(it *plan.Item) bool { return it.Progress.Problem != "" })
	return batchIsAffected || len(logs) > 0 || hasProblem, nil
}

// affectsBatch reports whether a batch's log has moved, or a batch has written to
// one of some documents.
func (s *Set) affectsBatch(documents []string) (bool, error) {
	for _, branch := range s.state.Branches {
		dir, err := s.currentDir(branch.Batch.Log)
		if err != nil {
			return false, err
		}
		sharesFile := slices.ContainsFunc(branch.Batch.Paths(), func(path string) bool { return slices.Contains(documents, path) })
		if sharesFile || dir != branch.Batch.Log {
			return true, nil
		}
	}
	return false, nil
}

func (s *Set) logsOwning(documents []string) ([]*logdir.Log, error) {
	if len(documents) == 0 { // most pushes, which need not wait for the logs to be read
		return nil, nil
	}
	logs, err := s.repo.Project.Logs()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(logs), func(log *logdir.Log) bool { return !slices.ContainsFunc(documents, log.Owns) }), nil
}

func (s *Set) refreshIndex(ctx context.Context, log *logdir.Log) error {
	changes, err := index.Refresh(s.repo.Project.Tree, log, index.Options{OnlyExisting: true})
	if _, markersAreBroken := errors.AsType[*index.MarkerError](err); markersAreBroken {
		return nil
	}
	if err != nil {
		return err
	}
	if len(changes) == 0 {
		return nil
	}
	if err := s.observe(ctx); err != nil {
		return err
	}
	branch, err := s.branchFor(log.Dir, nil)
	if err != nil {
		return err
	}
	branch.Batch.Want(0, []adr.Entry{{ID: "refresh", Log: log.Dir, Chore: adr.RefreshIndex}})
	return nil
}
