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
	r.report.note("The token is read-only, as it is for a fork's pull request or Dependabot's, so the next run that may write posts the check. " +
		"If this pull request is neither, give the job `contents: write` under `permissions`.")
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
