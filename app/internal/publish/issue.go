package publish

import (
	"context"
	"fmt"
	"strings"

	"adrbot/app/internal/state"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

const issueTitle = "Decision log"

// IssueAPI is the calls that [LogIssue] needs.
type IssueAPI interface {
	Issue(ctx context.Context, number int) (forge.Issue, error)
	OwnIssues(ctx context.Context) ([]forge.Issue, error)
	OpenIssue(ctx context.Context, title, body string) (forge.Issue, error)
	ReopenIssue(ctx context.Context, number int) error
}

// LogIssue is the "Decision log" issue, where adrbot says whatever belongs to no
// pull request. It keeps the issue's number in the stored Repository.
type LogIssue struct {
	GitHub     IssueAPI
	Comments   Comments
	Repository *state.Repository
}

// find returns the issue. Its number is 0 if there is none. A locked one counts
// as none, since adrbot can say nothing there.
func (l LogIssue) find(ctx context.Context) (forge.Issue, error) {
	if known := l.Repository.Issue; known != 0 {
		issue, err := l.GitHub.Issue(ctx, known)
		if err != nil && !forge.IsMissing(err) {
			return forge.Issue{}, fmt.Errorf("reading the %q issue: %w", issueTitle, err)
		}
		// One that was transferred answers from its new repository, under its number there.
		stillHere := err == nil && issue.Number == known
		if stillHere && !issue.Locked {
			return issue, nil
		}
	}
	own, err := l.GitHub.OwnIssues(ctx)
	if err != nil {
		return forge.Issue{}, fmt.Errorf("looking for the %q issue: %w", issueTitle, err)
	}
	l.Repository.Issue = 0
	for _, issue := range own {
		if strings.HasPrefix(issue.Body, mark.Issue) && !issue.IsPull && !issue.Locked {
			l.Repository.Issue = issue.Number
			return issue, nil
		}
	}
	return forge.Issue{}, nil
}

// FindOrCreate returns the issue, which may be closed. It opens one if there is none.
func (l LogIssue) FindOrCreate(ctx context.Context) (forge.Issue, error) {
	issue, err := l.find(ctx)
	if err != nil {
		return forge.Issue{}, err
	}
	if issue.Number != 0 {
		return issue, nil
	}
	return l.create(ctx)
}

func (l LogIssue) create(ctx context.Context) (forge.Issue, error) {
	issue, err := l.GitHub.OpenIssue(ctx, issueTitle, mark.Issue+"\n"+chat.IssueBody)
	if err != nil {
		return forge.Issue{}, fmt.Errorf("opening the %q issue: %w", issueTitle, err)
	}
	l.Repository.Issue = issue.Number
	return forge.Issue{Number: issue.Number, Open: true}, nil
}

// Reopen opens the issue again, if it is closed.
func (l LogIssue) Reopen(ctx context.Context, issue forge.Issue) error {
	if issue.Open {
		return nil
	}
	return l.GitHub.ReopenIssue(ctx, issue.Number)
}

// Announce says something on the issue, once for each id. It says nothing if
// GitHub refuses, as it does where issues are turned off.
func (l LogIssue) Announce(ctx context.Context, id, text string) error {
	return SkipRefusal(ctx, l.Comments.Log, l.announce(ctx, id, text))
}

func (l LogIssue) announce(ctx context.Context, id, text string) error {
	issue, err := l.FindOrCreate(ctx)
	if err != nil {
		return err
	}
	said, err := l.Comments.HasReply(ctx, issue.Number, id)
	if err != nil {
		return err
	}
	if said {
		return nil
	}
	if err := l.Reopen(ctx, issue); err != nil {
		return err
	}
	return l.Comments.Post(ctx, issue.Number, mark.Reply{To: id}, text)
}
