package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const maxTitle, maxBody = 256, 65536

// Issue is an issue, or the part of a pull request that is one.
type Issue struct {
	Number       int
	Author       string
	Title, Body  string
	Open, Locked bool
	Labels       []string
}

// Comment is a comment on an issue or on a pull request's conversation.
type Comment struct {
	ID        int64
	Issue     int
	Author    string
	Body      string
	Reactions []Reaction

	created, updated time.Time
	editor           string // of the last edit
}

// Reaction is an emoji on a comment, by its API name such as "+1" or "eyes".
type Reaction struct {
	Author, Content string

	id      int64
	created time.Time
}

type issue struct {
	id                       int64
	number                   int
	author, title, body      string
	locked                   bool
	labels                   []string
	created, updated, closed time.Time
	pull                     *pull // nil on a plain issue
}

func (is *issue) open() bool { return is.closed.IsZero() }

func (is *issue) view() Issue {
	return Issue{
		Number: is.number, Author: is.author, Title: is.title, Body: is.body,
		Open: is.open(), Locked: is.locked, Labels: slices.Clone(is.labels),
	}
}

// Issues lists the issues that are not pull requests, oldest first.
func (r *Repo) Issues() []Issue {
	r.mu.Lock()
	defer r.mu.Unlock()
	return each(filter(r.issues, func(is *issue) bool { return is.pull == nil }), (*issue).view)
}

// Issue returns one issue or pull request.
func (r *Repo) Issue(number int) (view Issue, err error) {
	err = r.withIssue(number, func(is *issue) error {
		view = is.view()
		return nil
	})
	return view, err
}

// Comments lists the comments on an issue or pull request, oldest first.
func (r *Repo) Comments(number int) []Comment {
	r.mu.Lock()
	defer r.mu.Unlock()
	return each(r.commentsOn(number), func(c *Comment) Comment {
		view := *c
		view.Reactions = slices.Clone(c.Reactions)
		return view
	})
}

// withIssue takes the lock and runs do on an issue or pull request.
func (r *Repo) withIssue(number int, do func(*issue) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	is, err := r.issue(number)
	if err == nil {
		err = do(is)
	}
	if err != nil {
		return fmt.Errorf("%s#%d: %w", r.fullName(), number, err)
	}
	return nil
}

func (r *Repo) issue(number int) (*issue, error) {
	if number < 1 || number > len(r.issues) {
		return nil, errNotFound
	}
	return r.issues[number-1], nil
}

func (r *Repo) comment(id int64) (*Comment, error) {
	i := slices.IndexFunc(r.comments, func(c *Comment) bool { return c.ID == id })
	if i < 0 {
		return nil, errNotFound
	}
	return r.comments[i], nil
}

func (r *Repo) commentsOn(number int) []*Comment {
	return filter(r.comments, func(c *Comment) bool { return c.Issue == number })
}

// draft makes the next issue, which does not exist until it is published.
func (r *Repo) draft(by, title, body string, labels []string) (*issue, error) {
	now := time.Now()
	is := &issue{
		id: r.server.nextID(), number: len(r.issues) + 1, author: by, title: title, body: body,
		labels: union(nil, labels), created: now, updated: now,
	}
	return is, checkIssueText(title, body)
}

func (r *Repo) publish(is *issue) {
	r.issues = append(r.issues, is)
	r.notify(is.author, is.number, "", is.title+"\n\n"+is.body)
}

func checkIssueText(title, body string) error {
	if strings.TrimSpace(title) == "" {
		return invalid("Issue", "title can't be blank")
	}
	if err := checkLength("Issue", "title", title, maxTitle); err != nil {
		return err
	}
	return checkLength("Issue", "body", body, maxBody)
}

var errIssuesOff = refuse(http.StatusGone, "Issues are disabled for this repo")

func (r *Repo) openIssue(by, title, body string, labels []string) (*issue, error) {
	if r.issuesOff {
		return nil, errIssuesOff
	}
	is, err := r.draft(by, title, body, labels)
	if err != nil {
		return nil, err
	}
	r.publish(is)
	return is, nil
}

func (r *Repo) edit(by string, is *issue, title, body string) error {
	if err := checkIssueText(title, body); err != nil {
		return err
	}
	changes := object{}
	if title != is.title {
		changes["title"] = object{"from": is.title}
	}
	if body != is.body {
		changes["body"] = object{"from": is.body}
	}
	if len(changes) == 0 {
		return nil
	}
	r.notify(by, is.number, is.title+"\n\n"+is.body, title+"\n\n"+body)
	is.title, is.body, is.updated = title, body, time.Now()
	r.emitPull(by, "edited", is, object{"changes": changes})
	return nil
}

func (r *Repo) close(by string, is *issue) {
	if is.open() {
		is.closed, is.updated = time.Now(), time.Now()
		r.emitPull(by, "closed", is, nil)
	}
}

func (r *Repo) reopen(by string, is *issue) error {
	if is.open() {
		return nil
	}
	if is.pull != nil {
		if err := r.revive(is); err != nil {
			return err
		}
	}
	is.closed, is.updated = time.Time{}, time.Now()
	r.emitPull(by, "reopened", is, nil)
	return nil
}

func checkCommentText(body string) error {
	if strings.TrimSpace(body) == "" {
		return invalid("IssueComment", "Body cannot be blank")
	}
	return checkLength("IssueComment", "Body", body, maxBody)
}

func (r *Repo) addComment(by string, is *issue, body string) (*Comment, error) {
	if is.locked && !r.collaborators[strings.ToLower(by)].covers(Write) {
		return nil, refuse(http.StatusForbidden, "Unable to create comment because issue is locked.")
	}
	if err := checkCommentText(body); err != nil {
		return nil, err
	}
	is.updated = time.Now()
	c := &Comment{ID: r.server.nextID(), Issue: is.number, Author: by, Body: body, created: is.updated, updated: is.updated}
	r.comments = append(r.comments, c)
	r.notify(by, is.number, "", body)
	r.emitComment(by, "created", c, nil)
	return c, nil
}

func (r *Repo) editComment(by string, c *Comment, body string) error {
	if err := checkCommentText(body); err != nil || body == c.Body {
		return err
	}
	old := c.Body
	c.Body, c.updated, c.editor = body, time.Now(), by
	r.notify(by, c.Issue, old, body)
	r.emitComment(by, "edited", c, object{"changes": object{"body": object{"from": old}}})
	return nil
}
