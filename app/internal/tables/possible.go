package tables

import (
	"context"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/dialog"
)

// What is only possibly a decision never causes a comment. It is listed on the
// "Decision log" issue, by editing the table there. Until the issue has a table,
// it goes on the waiting list.

// enoughToOpen is how many must wait before the issue is opened for them.
const enoughToOpen = 5

// listPossible adds to the issue's list of what may be decisions, and notifies nobody.
func (ts Tables) listPossible(ctx context.Context, possible []adr.Candidate) error {
	if len(possible) == 0 {
		return nil
	}
	found := adr.Findings{Possible: possible}
	t, err := ts.threadForPossible(ctx, found)
	if err != nil {
		return ts.State.SkipDamaged(ctx, err)
	}
	if t == nil {
		return nil
	}
	found, err = ts.withWaiting(ctx, found)
	if err != nil {
		return err
	}
	d, err := ts.Dialog(ctx, t)
	if err != nil {
		return err
	}
	ts.State.DeleteWaitingList()
	ts.State.MarkStale(t)
	return d.List(found)
}

// threadForPossible returns the issue's thread if it has a table. If not, it puts
// the findings on the waiting list, and returns nil until that is long enough.
func (ts Tables) threadForPossible(ctx context.Context, found adr.Findings) (*state.Thread, error) {
	if ts.State.Issue != 0 {
		t, err := ts.State.Thread(ctx, ts.State.Issue)
		if err != nil {
			return nil, err
		}
		if t.Table != 0 || t.TableDeleted {
			return t, nil
		}
	}
	list, err := ts.State.WaitingList(ctx)
	if err != nil {
		return nil, err
	}
	waiting := dialog.Dialog{Conversation: list, Project: ts.Project, Today: ts.State.Today()}
	if err := waiting.List(found); err != nil {
		return nil, err
	}
	if len(list.Possibles()) < enoughToOpen {
		return nil, nil
	}
	t, _, err := ts.openIssue(ctx)
	return t, err
}

// withWaiting adds the waiting list to findings that are bound for the issue.
func (ts Tables) withWaiting(ctx context.Context, found adr.Findings) (adr.Findings, error) {
	list, err := ts.State.WaitingList(ctx)
	if err != nil {
		return found, ts.State.SkipDamaged(ctx, err)
	}
	list.Lapse(ts.State.Today())
	found.Possible = slices.Clip(found.Possible)
	for _, row := range list.Possibles() {
		found.Possible = append(found.Possible, row.Found)
	}
	return found, nil
}
