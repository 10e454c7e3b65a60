package app

import (
	"context"
	"fmt"

	"adrbot/app/internal/sources"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/recordpr"
)

// mergeCase handles a pull request that has closed. A merged one is mined. If it held
// records, merged or not, their conversations are told.
type mergeCase struct {
	*attempt
	github interface {
		Pull(ctx context.Context, number int) (forge.Pull, error)
	}
}

func (m mergeCase) pullClosed(ctx context.Context) error {
	heldRecords := m.holdsRecords()
	if !heldRecords && !m.event.Merged {
		return nil
	}
	w, err := m.open(ctx)
	if err != nil {
		return err
	}
	if m.event.Merged && !w.repo.Project.Config.OnCommand {
		if err := m.mine(ctx, w); err != nil {
			return err
		}
	}
	return w.finishIfNeeded(ctx, heldRecords)
}

// holdsRecords reports whether the event's pull request is that of a record branch.
func (a *attempt) holdsRecords() bool {
	return recordpr.IsOwnName(a.event.Branch) || a.state.HoldsRecords(a.event.Number)
}

func (m mergeCase) mine(ctx context.Context, w *workspace) error {
	pull, err := m.github.Pull(ctx, m.event.Number)
	if err != nil {
		return fmt.Errorf("reading #%d: %w", m.event.Number, err)
	}
	// The event can arrive before the API or a fetch shows the merge.
	if pull.Merged.IsZero() {
		return fmt.Errorf("GitHub does not show #%d as merged yet: %w", pull.Number, forge.ErrRaced)
	}
	if !w.repo.IsMerged(pull) { // it went into another branch
		return nil
	}
	if _, err := w.repo.Await(ctx, w.repo.Branch, pull.MergeCommit); err != nil {
		return err
	}

	merge, err := w.sources.Merge(ctx, pull)
	if err != nil {
		return err
	}
	m.state.AddLanded(merge.Commits)
	// These warnings quote the repository, so only `/adr scan` shows their text.
	if unread := sources.UnreadFiles(merge.Found); len(unread) > 0 {
		m.log.WarnContext(ctx, "part of a pull request was not read", "pull", pull.Number, "files", len(unread))
	}
	if err := w.tables.ShowOnPull(ctx, merge); err != nil {
		return err
	}

	plans, err := w.sources.UnshippedPlans(merge.Deltas)
	if err != nil {
		return err
	}
	return showShipped(ctx, w, plans, merge.Found.Candidates)
}

// showShipped puts on the issue those of the ledger's unshipped plans that have
// shipped by now, other than those that the event has raised itself.
func showShipped(ctx context.Context, w *workspace, plans []adr.LedgerRow, raised []adr.Candidate) error {
	found, err := w.sources.Plans(ctx, plans, raised)
	if err != nil {
		return err
	}
	return w.tables.ShowOnIssue(ctx, found, chat.Shipped)
}
