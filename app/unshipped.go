package app

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// parked returns the ledgers' plans that wait for proof of shipping, if some
// changed files could be that proof. An edit to existing code cannot.
func (j *job) parked(changed []vcs.Delta) ([]adr.LedgerRow, error) {
	m, err := j.project.Miner()
	if err != nil || !slices.ContainsFunc(changed, func(d vcs.Delta) bool { return d.Old == "" || m.Role(d.Path) != miner.None }) {
		return nil, err
	}
	logs, err := j.project.Logs()
	var rows []adr.LedgerRow
	for _, log := range logs {
		for _, row := range log.Ledger {
			if row.Class == adr.Unshipped && row.Anchor.Path != "" {
				rows = append(rows, row)
			}
		}
	}
	return rows, err
}

// unpark proposes the parked plans that have shipped by now, other than those
// that a change has raised itself.
func (j *job) unpark(ctx context.Context, parked []adr.LedgerRow, raised []adr.Candidate) error {
	if len(parked) == 0 {
		return nil
	}
	reader, err := j.reader()
	if err != nil {
		return err
	}
	paths := make([]string, len(parked))
	for i, row := range parked {
		paths[i] = row.Anchor.Path
	}
	found, err := reader.Parked(ctx, paths)
	if err != nil {
		return err
	}
	other := func(c adr.Candidate) bool {
		return !slices.ContainsFunc(parked, func(row adr.LedgerRow) bool { return miner.Lists(row, c) }) ||
			slices.ContainsFunc(raised, func(r adr.Candidate) bool { return miner.Same(r, c) })
	}
	found.Candidates = slices.DeleteFunc(found.Candidates, other)
	found.Dropped = slices.DeleteFunc(found.Dropped, func(d adr.Dropped) bool { return other(d.Candidate) })
	return j.raise(ctx, found, chat.Shipped)
}
