package sources

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// HandoffCommits returns the commits that changed a handoff, each with only its
// handoffs as its files. It leaves out those whose authors the settings ignore.
func (s Sources) HandoffCommits(commits []vcs.Commit) ([]vcs.Commit, error) {
	m, err := s.Repo.Project.Miner()
	if err != nil {
		return nil, err
	}
	var found []vcs.Commit
	for _, c := range commits {
		c.Files = slices.DeleteFunc(slices.Clone(c.Files), func(d vcs.Delta) bool { return m.Role(d.Path) != miner.Handoff })
		if len(c.Files) > 0 && !s.Repo.Project.Config.Ignore.Change(c.Author, nil) {
			found = append(found, c)
		}
	}
	return found, nil
}

// Edits mines what some commits, newest first, added to documents.
func (s Sources) Edits(ctx context.Context, commits []vcs.Commit) (adr.Findings, error) {
	var edits []gather.Edit // one for each file, from its oldest text to its newest
	for _, c := range commits {
		for _, d := range c.Files {
			if i := slices.IndexFunc(edits, func(e gather.Edit) bool { return e.Path == d.Path }); i >= 0 {
				edits[i].Old = d.Old
			} else {
				edits = append(edits, gather.Edit{Delta: d, Commit: c.Hash, Date: c.Authored})
			}
		}
	}
	reader, err := s.reader()
	if err != nil {
		return adr.Findings{}, err
	}
	found, err := reader.Edits(ctx, edits)
	if err != nil {
		return adr.Findings{}, fmt.Errorf("mining the pushed documents: %w", err)
	}
	return found, nil
}

// UnshippedPlans returns the ledger rows of the plans that wait for proof of
// shipping, if some changed files could be that proof. An edit to existing code cannot.
func (s Sources) UnshippedPlans(changed []vcs.Delta) ([]adr.LedgerRow, error) {
	m, err := s.Repo.Project.Miner()
	if err != nil {
		return nil, err
	}
	couldProve := func(d vcs.Delta) bool { return d.Old == "" || m.Role(d.Path) != miner.None }
	if !slices.ContainsFunc(changed, couldProve) {
		return nil, nil
	}
	logs, err := s.Repo.Project.Logs()
	if err != nil {
		return nil, err
	}
	var rows []adr.LedgerRow
	for _, log := range logs {
		for _, row := range log.Ledger {
			if row.Class == adr.Unshipped && row.Anchor.Path != "" {
				rows = append(rows, row)
			}
		}
	}
	return rows, nil
}

// Plans mines again the plans that some ledger rows list, to see whether they have
// shipped. It leaves out those that are the same as a candidate already raised.
func (s Sources) Plans(ctx context.Context, rows []adr.LedgerRow, raised []adr.Candidate) (adr.Findings, error) {
	if len(rows) == 0 {
		return adr.Findings{}, nil
	}
	reader, err := s.reader()
	if err != nil {
		return adr.Findings{}, err
	}
	paths := make([]string, len(rows))
	for i, row := range rows {
		paths[i] = row.Anchor.Path
	}
	found, err := reader.UnshippedPlans(ctx, paths)
	if err != nil {
		return adr.Findings{}, fmt.Errorf("mining the unshipped plans: %w", err)
	}
	isUnwanted := func(c adr.Candidate) bool {
		isListed := slices.ContainsFunc(rows, func(row adr.LedgerRow) bool { return miner.Lists(row, c) })
		return !isListed || slices.ContainsFunc(raised, func(other adr.Candidate) bool { return miner.Same(other, c) })
	}
	found.Candidates = slices.DeleteFunc(found.Candidates, isUnwanted)
	found.Dropped = slices.DeleteFunc(found.Dropped, func(d adr.Dropped) bool { return isUnwanted(d.Candidate) })
	return found, nil
}
