package action

import (
	"context"
	"errors"
	"fmt"

	"adrbot/internal/outside/forge"
)

// preview is all that a run on a pull request can do with a read-only token: it
// shows the check's verdict in the job, and fails if the check would.
func (r *run) preview(ctx context.Context) error {
	r.report.note("The token is read-only, as it is for a fork's pull request, so the next run that may write posts the check. " +
		"If this one is not from a fork, give the job `contents: write` under `permissions`.")
	if r.event.Kind != forge.PullChanged {
		return nil
	}
	var check forge.CheckRun
	r.github.previewed = &check
	event := named(r.event)
	event.Repo = r.repo
	event.Sender.Bot = true // for a person, the bot would also write to the record branch
	if err := retry(ctx, func() error { return r.bot.Handle(ctx, event) }); err != nil {
		return fmt.Errorf("checking #%d: %w", event.Number, err)
	}
	if check.Commit == "" {
		return nil
	}
	r.report.showCheck(check)
	if check.Conclusion == "failure" {
		return errors.New("the check failed: " + check.Title)
	}
	return nil
}

// checkOutOfTurn posts a merge queue's check at once if another run holds the lease,
// since a long scan would stall the queue. A check changes no state. Any failure is
// left to the run's own turn, which handles the event again.
func (r *run) checkOutOfTurn(ctx context.Context) {
	if r.store.load(ctx) != nil || r.store.isFree() {
		return
	}
	var err error
	r.journal, err = readJournal(r.store)
	if err != nil || r.journal.App != "" {
		return
	}
	event := named(r.event)
	event.Repo = r.repo
	r.outOfTurn = true
	_ = retry(ctx, func() error { return r.handle(ctx, event) })
	r.outOfTurn = false
}
