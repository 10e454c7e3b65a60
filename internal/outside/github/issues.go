package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	gogithub "github.com/google/go-github/v62/github"

	"adrbot/internal/outside/forge"
)

// Comments lists all of a thread's comments, oldest first.
func (r *Repo) Comments(ctx context.Context, thread int) ([]forge.Comment, error) {
	return list[comment](ctx, r, listing{doing: "listing comments", path: fmt.Sprintf("issues/%d/comments", thread)}, allPages)
}

// AddComment comments on an issue or a pull request.
func (r *Repo) AddComment(ctx context.Context, thread int, body string) (forge.Comment, error) {
	var made comment
	path := fmt.Sprintf("issues/%d/comments", thread)
	err := r.write(ctx, request{"creating a comment", http.MethodPost, path, gogithub.IssueComment{Body: &body}}, &made)
	return made.value(), err
}

// EditComment replaces a comment's text.
func (r *Repo) EditComment(ctx context.Context, id int64, body string) error {
	path := fmt.Sprint("issues/comments/", id)
	return r.write(ctx, request{"editing a comment", http.MethodPatch, path, gogithub.IssueComment{Body: &body}}, nil)
}

// React puts an emoji on a comment. Doing so twice leaves one.
func (r *Repo) React(ctx context.Context, comment int64, reaction forge.Reaction) error {
	path := fmt.Sprintf("issues/comments/%d/reactions", comment)
	return r.write(ctx, request{"reacting to a comment", http.MethodPost, path, gogithub.Reaction{Content: new(string(reaction))}}, nil)
}

// Issue reads an issue, or a pull request as one.
func (r *Repo) Issue(ctx context.Context, number int) (forge.Issue, error) {
	var found issue
	err := r.read(ctx, "reading an issue", fmt.Sprint("issues/", number), &found)
	return found.value(), err
}

// OwnIssues lists the issues that the App opened, newest first, without its
// pull requests.
func (r *Repo) OwnIssues(ctx context.Context) ([]forge.Issue, error) {
	login, err := r.Login(ctx)
	if err != nil {
		return nil, err
	}
	query := url.Values{"creator": {login}, "state": {"all"}, "sort": {"created"}, "direction": {"desc"}}
	issues, err := list[issue](ctx, r, listing{"listing issues", "issues", query}, allPages)
	return slices.DeleteFunc(issues, func(i forge.Issue) bool { return i.IsPull || i.Author.Login != login }), err
}

// OpenIssue opens an issue.
func (r *Repo) OpenIssue(ctx context.Context, title, body string) (forge.Issue, error) {
	var made issue
	err := r.write(ctx, request{"opening an issue", http.MethodPost, "issues", gogithub.IssueRequest{Title: &title, Body: &body}}, &made)
	return made.value(), err
}

// ReopenIssue opens a closed issue again.
func (r *Repo) ReopenIssue(ctx context.Context, number int) error {
	path := fmt.Sprint("issues/", number)
	return r.write(ctx, request{"reopening an issue", http.MethodPatch, path, gogithub.IssueRequest{State: new("open")}}, nil)
}

// AddLabels adds to the labels of an issue or a pull request.
func (r *Repo) AddLabels(ctx context.Context, number int, labels []string) error {
	if len(labels) == 0 {
		return nil
	}
	path := fmt.Sprintf("issues/%d/labels", number)
	return r.write(ctx, request{"adding labels", http.MethodPost, path, gogithub.IssueRequest{Labels: &labels}}, nil)
}
