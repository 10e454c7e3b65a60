// Package branches connects a repository's conversations with its record branches.
// It hands each answer to the branch of its log, and tells each conversation what
// became of its answers. Package recordpr does the work on one branch.
package branches

import (
	"cmp"
	"context"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project"
	"adrbot/internal/project/snapshot"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

// Set is a repository's record branches.
//
// A batch must not change before its branch is observed, since observing may put
// back the batch of a write that was cut short. Every exported method that needs
// it therefore observes first. That costs calls to GitHub once for each branch,
// and none for an event that never asks.
type Set struct {
	github   recordpr.GitHub
	repo     *snapshot.Snapshot
	state    *state.State
	observed map[*recordpr.RecordBranch]*recordpr.Observed
}

// New returns the branches of a stored state. It reads nothing yet.
func New(github recordpr.GitHub, repo *snapshot.Snapshot, s *state.State) *Set {
	return &Set{github: github, repo: repo, state: s, observed: map[*recordpr.RecordBranch]*recordpr.Observed{}}
}

// Unmerged reads what is on its way to the logs.
func (s *Set) Unmerged(ctx context.Context) (project.Unmerged, error) {
	if err := s.observe(ctx); err != nil {
		return project.Unmerged{}, err
	}
	unmerged := project.Unmerged{Items: s.state.Items()}
	for _, branch := range s.state.Branches {
		log, err := s.logOn(ctx, branch)
		if err != nil {
			return project.Unmerged{}, err
		}
		if log != nil {
			unmerged.Logs = append(unmerged.Logs, log)
		}
	}
	return unmerged, nil
}

// logOn reads the log as it is on an observed branch. It returns nil if the
// branch has no open pull request that adrbot may write to.
func (s *Set) logOn(ctx context.Context, branch *recordpr.RecordBranch) (*logdir.Log, error) {
	tip := s.observed[branch].Tip()
	if tip == "" {
		return nil, nil
	}
	tree, err := s.repo.Clone.Tree(ctx, tip)
	if err != nil {
		return nil, err
	}
	return logdir.Find(tree, logdir.Options{Dir: branch.Batch.Log})
}

// Assign makes the batches hold exactly what a conversation wants written.
func (s *Set) Assign(ctx context.Context, t *state.Thread) error {
	if err := s.observe(ctx); err != nil {
		return err
	}
	return s.assign(t)
}

func (s *Set) assign(t *state.Thread) error {
	byBranch := map[*recordpr.RecordBranch][]adr.Entry{}
	for _, entry := range t.Conversation.Entries() {
		var host *state.Thread
		if t.Hosts && entry.Draft != nil { // only records go into a person's own pull request
			host = t
		}
		branch, err := s.branchFor(entry.Log, host)
		if err != nil {
			return err
		}
		entry.Log = branch.Batch.Log
		byBranch[branch] = append(byBranch[branch], entry)
	}
	for _, branch := range s.state.Branches {
		branch.Batch.Want(t.Number(), byBranch[branch])
	}
	return nil
}

// branchFor returns the record branch of a log, and adds it if need be. With a
// host, it is the branch of that thread's pull request.
func (s *Set) branchFor(dir string, host *state.Thread) (*recordpr.RecordBranch, error) {
	current, err := s.currentDir(dir)
	if err != nil {
		return nil, err
	}
	branch := &recordpr.RecordBranch{Batch: &plan.Batch{Log: current}}
	if host != nil {
		branch.Host, branch.Name = host.Number(), host.Branch
	}
	if known := cmp.Or(s.find(dir, branch.Host), s.find(current, branch.Host)); known != nil {
		return known, nil
	}
	if host == nil {
		branch.Name, err = s.nameFor(current)
		if err != nil {
			return nil, err
		}
	}
	s.state.Branches = append(s.state.Branches, branch)
	return branch, nil
}

func (s *Set) find(dir string, host int) *recordpr.RecordBranch {
	for _, branch := range s.state.Branches {
		if branch.Host == host && branch.Batch.Log == dir {
			return branch
		}
	}
	return nil
}

// nameFor names adrbot's own branch for a log. The name follows from the
// repository's files, so the branch is found again if the database is lost.
func (s *Set) nameFor(dir string) (string, error) {
	mainLog, err := s.repo.Project.Log("")
	if err != nil {
		return "", err
	}
	plainNameIsTaken := slices.ContainsFunc(s.state.Branches, func(b *recordpr.RecordBranch) bool {
		return recordpr.PlainName(b.Name) == forge.BranchPrefix && b.Batch.Log != dir
	})
	name := forge.BranchPrefix
	if dir != mainLog.Dir || plainNameIsTaken {
		name += "-" + record.Slug(dir, 100)
	}
	return recordpr.Newest(name, s.repo.Refs), nil
}

// currentDir says where a log is now. It may have moved since a row was found, or
// the settings may name another.
func (s *Set) currentDir(dir string) (string, error) {
	logs, err := s.repo.Project.Logs()
	if err != nil {
		return "", err
	}
	if len(logs) == 1 {
		return logs[0].Dir, nil
	}
	return dir, nil
}
