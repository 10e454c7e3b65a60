package tables

import (
	"context"

	"adrbot/app/internal/publish"
	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
)

// ShowOnIssue adds findings to the issue's table. If any rows are new, it opens
// the issue and says so there, in a reply that starts with lead.
func (ts Tables) ShowOnIssue(ctx context.Context, found adr.Findings, lead string) error {
	if isEmpty(found) {
		return nil
	}
	all, err := ts.withWaiting(ctx, found)
	if err != nil {
		return err
	}
	expected := ts.State.Issue
	c, err := ts.compare(ctx, expected, all, command.Scan)
	if err != nil {
		return err
	}
	if !c.hasQuestions() {
		return ts.listPossible(ctx, found.Possible)
	}
	t, issue, err := ts.openIssue(ctx)
	if err != nil {
		return err
	}
	if t == nil {
		return ts.listPossible(ctx, found.Possible)
	}
	// If a new issue took a locked one's place, the answers given there now count.
	if expected != 0 && expected != t.Number() {
		c, err = ts.compare(ctx, t.Number(), all, command.Scan)
		if err != nil {
			return err
		}
	}
	ts.State.DeleteWaitingList()
	outcome, err := ts.show(ctx, t, c)
	if err != nil {
		return err
	}
	if len(outcome.Rows) == 0 {
		return nil
	}
	for _, number := range outcome.Rows {
		t.Pushed = append(t.Pushed, t.Conversation.Row(number).Key)
	}
	t.TableDeleted = false
	ts.State.QueueReply(t, state.Reply{To: "news-" + adr.Digest(ts.Delivery, lead), Lead: lead, Outcomes: []interview.Outcome{outcome}})
	return publish.SkipRefusal(ctx, ts.Comments.Log, ts.Issue.Reopen(ctx, issue))
}

// openIssue returns the issue and its thread, and creates the issue if there is
// none. The thread is nil if GitHub refuses, as it does where issues are turned off.
func (ts Tables) openIssue(ctx context.Context) (*state.Thread, forge.Issue, error) {
	issue, err := ts.Issue.FindOrCreate(ctx)
	if err != nil {
		return nil, forge.Issue{}, publish.SkipRefusal(ctx, ts.Comments.Log, err)
	}
	t, err := ts.Open(ctx, issue.Number, false)
	return t, issue, err
}
