package tables

import (
	"cmp"
	"context"

	"adrbot/app/internal/sources"
	"adrbot/app/internal/state"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// A backfill reports to the thread in which a person asked for it. The one that
// follows an installation has the thread 0. It reports to the "Decision log" issue,
// and opens that only if it has something to ask.

// ShowProgress shows how far a backfill has come.
func (ts Tables) ShowProgress(ctx context.Context, thread int, b *state.Backfill) error {
	number := cmp.Or(thread, ts.State.Issue)
	if number == 0 {
		c, err := ts.compare(ctx, 0, b.Found, command.Scan)
		if err != nil {
			return err
		}
		if !c.hasQuestions() {
			return nil
		}
	}
	t, err := ts.openOrCreate(ctx, number)
	if err != nil {
		return err
	}
	if t != nil {
		b.ShowOn(t)
		ts.State.MarkStale(t)
	}
	return nil
}

// ShowBackfill shows what a backfill that is done has found.
func (ts Tables) ShowBackfill(ctx context.Context, thread int, b *state.Backfill) error {
	number := cmp.Or(thread, ts.State.Issue)
	c, err := ts.compare(ctx, number, b.Found, b.Verb)
	if err != nil {
		return err
	}
	if number == 0 && !c.hasQuestions() {
		return ts.endWithoutTable(ctx, b)
	}
	t, err := ts.openOrCreate(ctx, number)
	if err != nil {
		return err
	}
	if t == nil {
		return ts.endWithoutTable(ctx, b)
	}
	b.ShowOn(t)
	outcome, err := ts.show(ctx, t, c)
	if err != nil {
		return err
	}
	// GitHub sends no notification when a table is edited.
	isWorthTelling := thread != 0 || len(outcome.Rows) > 0
	if t.Table != 0 && isWorthTelling || b.Verb == command.Check {
		ts.State.QueueReply(t, state.Reply{To: "backfill-" + b.Run, Outcomes: []interview.Outcome{outcome}})
	}
	return nil
}

// openOrCreate opens an issue's thread or, for 0, that of the "Decision log"
// issue. It returns nil if GitHub will not create that.
func (ts Tables) openOrCreate(ctx context.Context, issue int) (*state.Thread, error) {
	if issue != 0 {
		return ts.Open(ctx, issue, false)
	}
	t, _, err := ts.openIssue(ctx)
	return t, err
}

// endWithoutTable keeps a backfill's possible decisions, and says what it was not
// allowed to read.
func (ts Tables) endWithoutTable(ctx context.Context, b *state.Backfill) error {
	if err := ts.listPossible(ctx, b.Found.Possible); err != nil {
		return err
	}
	refused := sources.RefusedReads(b.Found.Warnings)
	if len(refused) == 0 {
		return nil
	}
	return ts.Issue.Announce(ctx, "backfill-"+b.Run, chat.PartlyScanned(refused))
}
