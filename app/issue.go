package app

import (
	"context"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

const issueTitle = "Decision log"

// findIssue returns the "Decision log" issue. Its number is 0 if there is none.
// A locked one counts as none, since adrbot can say nothing there.
func (j *job) findIssue(ctx context.Context) (forge.Issue, error) {
	if j.state.Issue != 0 {
		issue, err := j.gh.Issue(ctx, j.state.Issue)
		if err != nil && !forge.IsMissing(err) {
			return forge.Issue{}, err
		}
		// One that was transferred answers from its new repository, under its number there.
		stillHere := err == nil && issue.Number == j.state.Issue
		if stillHere && !issue.Locked {
			return issue, nil
		}
	}
	own, err := j.gh.OwnIssues(ctx)
	if err != nil {
		return forge.Issue{}, err
	}
	j.state.Issue = 0
	for _, issue := range own {
		if strings.HasPrefix(issue.Body, mark.Issue) && !issue.IsPull && !issue.Locked {
			j.state.Issue = issue.Number
			return issue, nil
		}
	}
	return forge.Issue{}, nil
}

// openIssue opens the issue that findIssue gave, again or for the first time.
func (j *job) openIssue(ctx context.Context, issue forge.Issue) (err error) {
	switch {
	case issue.Number == 0:
		issue, err = j.gh.OpenIssue(ctx, issueTitle, mark.Issue+"\n"+chat.IssueBody)
		j.state.Issue = issue.Number
	case !issue.Open:
		err = j.gh.ReopenIssue(ctx, issue.Number)
	}
	return err
}

// announce says something on the issue, once, if the repository has issues.
func (j *job) announce(ctx context.Context, id, text string) error {
	issue, err := j.findIssue(ctx)
	if err == nil && issue.Number != 0 {
		replies, err := j.replies(ctx, issue.Number)
		if _, said := replies[id]; said || err != nil {
			return j.tolerate(ctx, err)
		}
	}
	if err == nil {
		err = j.openIssue(ctx, issue)
	}
	if err == nil {
		err = j.post(ctx, j.state.Issue, mark.Reply{To: id}, text)
	}
	return j.tolerate(ctx, err)
}

// issueThread returns the issue's conversation, if findings hold anything for
// it to ask about. It opens the issue only if there is none.
func (j *job) issueThread(ctx context.Context, found adr.Findings) (*thread, forge.Issue, error) {
	if news, err := j.isNews(ctx, found, ""); !news {
		return nil, forge.Issue{}, err
	}
	return j.openIssueThread(ctx)
}

// openIssueThread returns the issue's conversation, and opens the issue if there is none.
func (j *job) openIssueThread(ctx context.Context) (*thread, forge.Issue, error) {
	issue, err := j.findIssue(ctx)
	if err == nil && issue.Number == 0 {
		err = j.openIssue(ctx, issue)
		issue = forge.Issue{Number: j.state.Issue, Open: true}
	}
	if err != nil {
		return nil, issue, j.tolerate(ctx, err)
	}
	t, err := j.resume(ctx, issue.Number, false)
	return t, issue, err
}

// raise adds findings to the issue's table and, if any are new, says so.
func (j *job) raise(ctx context.Context, found adr.Findings, lead string) error {
	t, issue, err := j.issueThread(ctx, found)
	if err != nil {
		return err
	}
	if t == nil {
		return j.listPossible(ctx, found.Possible)
	}
	if err := j.takeWaiting(ctx, &found); err != nil {
		return err
	}
	d, err := j.dialog(ctx, t)
	if err != nil {
		return err
	}
	out, err := d.Scanned(found, command.Scan)
	if err != nil || len(out.Rows) == 0 {
		return err
	}
	for _, number := range out.Rows {
		t.Pushed = append(t.Pushed, d.Row(number).Key)
	}
	t.TableDeleted = false
	j.owe(t, reply{To: "news-" + adr.Digest(j.event.Delivery, lead), Lead: lead, Outcomes: []interview.Outcome{out}})
	if err := j.want(t); err != nil {
		return err
	}
	return j.tolerate(ctx, j.openIssue(ctx, issue))
}

// raiseRefusedTable puts a merged pull request's rows on the issue, because
// GitHub will not take their table. Some bots lock every pull request that merges.
func (j *job) raiseRefusedTable(ctx context.Context, page chat.Page, refused *forge.Refused) error {
	pull, err := j.pull(ctx, page.Thread)
	if err != nil {
		return j.tolerate(ctx, err)
	}
	if !j.isLanded(pull) {
		return nil
	}
	found, _, err := j.minePull(ctx, pull)
	if err != nil {
		return err
	}
	return j.raise(ctx, found, page.TableRefused(pull.Author, refused.Message))
}
