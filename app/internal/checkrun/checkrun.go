// Package checkrun works out the check run for a commit: it reads the documents as
// the merge would leave them, and has package guard compare those with the log. It
// reads only the clone, and makes no call to GitHub's API.
package checkrun

import (
	"context"
	"fmt"
	"slices"
	"time"

	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/guard"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/project/snapshot"
)

// Wanted reports whether a commit gets a check run. One that may fail is likely
// to be required, so it always reports. One that only warns waits for the
// repository's first record, which the commit itself may bring.
func Wanted(ctx context.Context, repo *snapshot.Snapshot, commit string) (bool, error) {
	if mode := repo.Project.Config.Guard; mode == config.GuardOff || mode == config.GuardFail {
		return mode == config.GuardFail, nil
	}
	guarded, err := hasRecords(repo.Project)
	if err != nil {
		return false, err
	}
	if guarded || commit == "" {
		return guarded, nil
	}
	deltas, err := changesSince(ctx, repo.Clone, repo.Main, commit)
	if err != nil {
		return false, err
	}
	after, err := afterMerge(ctx, repo.Clone, repo.Project, deltas)
	if err != nil {
		return false, err
	}
	return hasRecords(after)
}

func hasRecords(p *project.Project) (bool, error) {
	logs, err := p.Logs()
	return slices.ContainsFunc(logs, func(l *logdir.Log) bool { return len(l.Records) > 0 }), err
}

// Verdict checks a commit of a pull request, as if that were merged now.
func Verdict(ctx context.Context, repo *snapshot.Snapshot, pull forge.Pull, commit string, now time.Time) (forge.CheckRun, error) {
	before, base, err := readBase(ctx, repo, pull)
	if err != nil {
		return forge.CheckRun{}, err
	}
	deltas, err := changesSince(ctx, repo.Clone, base, commit)
	if err != nil {
		return forge.CheckRun{}, err
	}
	after, err := afterMerge(ctx, repo.Clone, before, deltas)
	if err != nil {
		return forge.CheckRun{}, err
	}
	reader, err := repo.Project.Reader(repo.Clone, repo.Main, nil)
	if err != nil {
		return forge.CheckRun{}, err
	}
	pull.Merged = now
	_, found, err := reader.Described(ctx, pull, deltas)
	if err != nil {
		return forge.CheckRun{}, err
	}
	var findings []audit.Finding
	if after == before {
		findings, err = guard.Reversals(after, found)
	} else {
		findings, err = guard.Check(after, before.Tree, found)
	}
	if err != nil {
		return forge.CheckRun{}, err
	}
	review, err := guard.Consult(ctx, guard.Change{Pull: pull, Paths: vcs.Paths(deltas), Before: before, After: after, Base: base, History: repo.Clone})
	if err != nil {
		return forge.CheckRun{}, err
	}
	return review.Run(commit, findings, repo.Project.Config.Guard), nil
}

// readBase reads the branch that a pull request leads to, and gives its commit.
// The settings stay the default branch's.
func readBase(ctx context.Context, repo *snapshot.Snapshot, pull forge.Pull) (*project.Project, string, error) {
	if pull.Base == repo.Branch {
		return repo.Project, repo.Main, nil
	}
	tip, err := repo.FetchBranch(ctx, pull.Base)
	if err != nil {
		return nil, "", err
	}
	if tip == "" {
		return nil, "", fmt.Errorf("the base of #%d was not fetched: %w", pull.Number, forge.ErrRaced)
	}
	options := repo.Project.Options
	options.Tree, err = repo.Clone.Tree(ctx, tip)
	if err != nil {
		return nil, "", err
	}
	return project.New(options), tip, nil
}

// changesSince lists what a commit has changed since it left a base. If they
// share no history, it cannot be merged, and so changes nothing.
func changesSince(ctx context.Context, clone snapshot.Clone, base, commit string) ([]vcs.Delta, error) {
	fork, err := clone.MergeBase(ctx, base, commit)
	if err != nil {
		return nil, err
	}
	if fork == "" {
		return nil, nil
	}
	return clone.Diff(ctx, fork, commit)
}
