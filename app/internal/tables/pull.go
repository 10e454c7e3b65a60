package tables

import (
	"context"
	"slices"

	"adrbot/app/internal/publish"
	"adrbot/app/internal/sources"
	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// ShowOnPull puts a table on a merged pull request, if it has anything to ask.
func (ts Tables) ShowOnPull(ctx context.Context, merge sources.Merge) error {
	if isEmpty(merge.Found) {
		return nil
	}
	c, err := ts.compareMerge(ctx, merge)
	if err != nil {
		return err
	}
	if !c.hasQuestions() {
		return ts.listPossible(ctx, ownPossible(merge))
	}
	t, err := ts.Open(ctx, merge.Pull.Number, true)
	if err != nil {
		return err
	}
	t.Near = merge.Near()
	outcome, err := ts.show(ctx, t, c)
	if err != nil {
		return err
	}
	// GitHub sends no notification when a table is edited, so new rows get a reply.
	if t.Table != 0 && len(outcome.Rows) > 0 {
		ts.State.QueueReply(t, state.Reply{To: "merge-" + adr.Digest(ts.Delivery), Outcomes: []interview.Outcome{outcome}})
	}
	return nil
}

func (ts Tables) compareMerge(ctx context.Context, merge sources.Merge) (comparison, error) {
	t, err := ts.State.Thread(ctx, merge.Pull.Number)
	if err != nil {
		return comparison{}, err
	}
	d, err := ts.newDialog(ctx, t.Conversation)
	if err != nil {
		return comparison{}, err
	}
	d.OnPull, d.Merge = true, merge.Pull.MergeCommit
	mining, err := d.Compare(ts.Sources.For(t).ScanOf(ctx, merge), command.Scan)
	return comparison{d, mining, command.Scan}, err
}

// ownPossible returns a merge's possible decisions, without those of the plans
// that were mined beside it.
func ownPossible(merge sources.Merge) []adr.Candidate {
	return slices.DeleteFunc(slices.Clone(merge.Found.Possible), func(c adr.Candidate) bool {
		return c.Primary.Origin.Place == adr.InFile && c.Primary.Origin.Commit != merge.Pull.MergeCommit
	})
}

// MoveToIssue shows a merged pull request's rows on the issue, because GitHub will
// not take their table.
func (ts Tables) MoveToIssue(ctx context.Context, refused publish.RefusedTable) error {
	pull, err := ts.GitHub.Pull(ctx, refused.Page.Thread)
	if err != nil {
		return err
	}
	if !ts.Sources.Repo.IsMerged(pull) {
		return nil
	}
	merge, err := ts.Sources.Merge(ctx, pull)
	if err != nil {
		return err
	}
	return ts.ShowOnIssue(ctx, merge.Found, refused.Page.TableRefused(pull.Author, refused.Message))
}
