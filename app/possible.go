package app

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
)

// What is only possibly a decision never causes a comment. It is listed on the
// "Decision log" issue, by editing the table there. Until the issue has a table,
// it waits in a document of its own.
const (
	waitingName = "possible"
	// enoughToOpen is how many must wait before the issue is opened for them.
	enoughToOpen = 5
)

// waitingList is a conversation that nobody is shown. It numbers, compares and
// lapses its rows as any other does.
func (j *job) waitingList(ctx context.Context) (*interview.Conversation, error) {
	if list, loaded := j.values[waitingName].(*interview.Conversation); loaded {
		return list, nil
	}
	list := &interview.Conversation{Thread: -1}
	_, err := j.load(ctx, waitingName, list)
	return list, err
}

// ownPossible leaves out the plans that were mined beside a pull request.
func ownPossible(found adr.Findings, pull forge.Pull) []adr.Candidate {
	return slices.DeleteFunc(slices.Clone(found.Possible), func(c adr.Candidate) bool {
		return c.Primary.Origin.Place == adr.InFile && c.Primary.Origin.Commit != pull.MergeCommit
	})
}

// listPossible adds to the issue's list of what may be decisions, and notifies nobody.
func (j *job) listPossible(ctx context.Context, possible []adr.Candidate) error {
	if len(possible) == 0 {
		return nil
	}
	found := adr.Findings{Possible: possible}
	t, err := j.issueWithTable(ctx)
	if err != nil {
		return j.passOver(ctx, err)
	}
	if t == nil {
		enough, err := j.wait(ctx, found)
		if err != nil || !enough {
			return j.passOver(ctx, err)
		}
		if t, _, err = j.openIssueThread(ctx); t == nil || err != nil {
			return err
		}
	}
	if err := j.takeWaiting(ctx, &found); err != nil {
		return err
	}
	d, err := j.dialog(ctx, t)
	if err != nil {
		return err
	}
	j.touch(t)
	return d.List(found)
}

// issueWithTable returns the issue's conversation if its table can be edited, or else nil.
func (j *job) issueWithTable(ctx context.Context) (*thread, error) {
	if j.state.Issue == 0 {
		return nil, nil
	}
	t, err := j.thread(ctx, j.state.Issue)
	if err != nil || t.Table == 0 && !t.TableDeleted {
		return nil, err
	}
	return t, nil
}

// wait adds to the waiting list, and reports whether it is long enough to open the issue.
func (j *job) wait(ctx context.Context, found adr.Findings) (bool, error) {
	list, err := j.waitingList(ctx)
	if err != nil {
		return false, err
	}
	d := dialog.Dialog{Conversation: list, Project: j.project, Today: j.today()}
	err = d.List(found)
	return len(list.Possibles()) >= enoughToOpen, err
}

// takeWaiting moves the waiting list into findings that are bound for the issue.
func (j *job) takeWaiting(ctx context.Context, found *adr.Findings) error {
	list, err := j.waitingList(ctx)
	if err != nil {
		return j.passOver(ctx, err)
	}
	list.Lapse(j.today())
	for _, r := range list.Possibles() {
		found.Possible = append(slices.Clip(found.Possible), r.Found)
	}
	if len(list.Rows) > 0 {
		j.drop(waitingName)
	}
	return nil
}
