package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
)

// These calls find what happened in a repository while nobody listened.

// ThreadComment is a comment, and where it stands.
type ThreadComment struct {
	forge.Comment
	Thread  int
	OnPull  bool
	Updated time.Time
	// Node is its id for [Repo.Editor].
	Node string
}

type threadComment struct {
	comment
	Node    string    `json:"node_id"`
	Updated time.Time `json:"updated_at"`
	Issue   string    `json:"issue_url"`
	Page    string    `json:"html_url"`
}

func (c threadComment) value() ThreadComment {
	thread, _ := strconv.Atoi(path.Base(c.Issue)) // 0 is no thread
	onPull := strings.Contains(c.Page, fmt.Sprintf("/pull/%d#", thread))
	return ThreadComment{Comment: c.comment.value(), Thread: thread, OnPull: onPull, Updated: c.Updated, Node: c.Node}
}

// CommentsSince lists up to some pages of the comments, on all threads, that were
// made or edited since a time. The latest to change come first.
func (r *Repo) CommentsSince(ctx context.Context, since time.Time, pages int) ([]ThreadComment, error) {
	query := url.Values{"since": {since.UTC().Format(time.RFC3339)}, "sort": {"updated"}, "direction": {"desc"}}
	return list[threadComment](ctx, r, listing{"listing the latest comments", "issues/comments", query}, pages)
}

// OpenPullsSince lists the open pull requests that have changed since a time, latest first.
func (r *Repo) OpenPullsSince(ctx context.Context, since time.Time) ([]forge.Pull, error) {
	open := listing{listingPulls, "pulls", url.Values{"state": {"open"}, "sort": {"updated"}, "direction": {"desc"}}}
	var changed []forge.Pull
	for number := 1; ; number++ {
		pulls, more, err := page[pull](ctx, r, open, number)
		if err != nil {
			return nil, err
		}
		older := slices.IndexFunc(pulls, func(p forge.Pull) bool { return p.Updated.Before(since) })
		if older >= 0 {
			return append(changed, pulls[:older]...), nil
		}
		changed = append(changed, pulls...)
		if !more {
			return changed, nil
		}
	}
}

// graphQLPath stands for the address of the GraphQL API, which [Host.resolve] gives.
const graphQLPath = "graphql"

// resolve gives a request's path from the REST API's root. On an Enterprise
// Server, GraphQL is beside that root and not under it.
func (h Host) resolve(path string) string {
	if path == graphQLPath && h.isServer() {
		return "../" + graphQLPath
	}
	return path
}

const editorQuery = `query($id: ID!) { node(id: $id) { ... on IssueComment { body editor { login __typename } } } }`

// Editor returns who last edited a comment, and its text now. Only the GraphQL API
// tells that. The user is zero if the comment is gone, or has never been edited.
func (r *Repo) Editor(ctx context.Context, node string) (_ forge.User, body string, _ error) {
	const doing = "asking who edited a comment"
	var answer struct {
		Data struct {
			Node struct {
				Body   string
				Editor struct {
					Login string
					Type  string `json:"__typename"`
				}
			}
		}
		Errors []struct{ Type, Message string }
	}
	question := map[string]any{"query": editorQuery, "variables": map[string]string{"id": node}}
	if _, err := r.send(ctx, request{doing, http.MethodPost, graphQLPath, question}, &answer); err != nil {
		return forge.User{}, "", err
	}
	if len(answer.Errors) > 0 && answer.Errors[0].Type != "NOT_FOUND" {
		return forge.User{}, "", fmt.Errorf("%s: %s", doing, answer.Errors[0].Message)
	}
	found := answer.Data.Node
	return forge.User{Login: found.Editor.Login, Bot: found.Editor.Type == "Bot"}, found.Body, nil
}
