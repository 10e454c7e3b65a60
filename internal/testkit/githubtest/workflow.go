package githubtest

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
)

// WorkflowLogin is the author of whatever a workflow's token writes.
const WorkflowLogin = "github-actions[bot]"

// workflowRateLimit is how many requests a repository's workflows may make in an hour.
const workflowRateLimit = 1000

var errWorkflowPulls = refuse(http.StatusForbidden, "GitHub Actions is not permitted to create or approve pull requests.")

// WorkflowGrants are the permissions of the workflow that `adrbot init --action` writes.
func WorkflowGrants() Grants {
	return Grants{"contents": Write, "issues": Write, "pull_requests": Write, "checks": Write}
}

// WorkflowToken returns a token such as a runner gives a job, and a function that
// ends its life. It reaches only this repository, whether or not the App does, and
// it cannot act as an App.
func (r *Repo) WorkflowToken(grants Grants) (secret string, revoke func()) {
	t := &token{
		workflowOf: r, installation: &r.workflowUse, expires: time.Now().Add(6 * time.Hour),
		grants: Grants{"metadata": Read},
	}
	maps.Copy(t.grants, grants)
	s, secret := r.server, "ghs_"+rand.Text()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens[secret] = t
	return secret, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.tokens, secret)
	}
}

// SetWorkflowPulls says whether workflows may open pull requests. As on GitHub,
// they may not at first.
func (r *Repo) SetWorkflowPulls(allowed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.workflowPulls = allowed
}

// actor is the login in whose name a request writes.
func (q *request) actor() string {
	if q.token.workflowOf != nil {
		return WorkflowLogin
	}
	return BotLogin
}

// IsBot reports whether a login is that of adrbot, as an App or as a workflow.
func IsBot(login string) bool { return login == BotLogin || login == WorkflowLogin }

// listRepoComments lists the comments of every thread. Like GitHub, it compares
// times in whole seconds.
func listRepoComments(q *request) (any, error) {
	since, err := time.Parse(time.RFC3339, cmp.Or(q.query("since"), "2000-01-01T00:00:00Z"))
	if err != nil {
		return nil, unprocessable("The since parameter needs to be in ISO 8601 format")
	}
	comments := filter(q.repo.comments, func(c *Comment) bool { return c.updated.Unix() >= since.Unix() })
	if q.query("sort") == "updated" {
		slices.SortStableFunc(comments, func(a, b *Comment) int { return a.updated.Compare(b.updated) })
	}
	if q.query("sort") != "" && q.query("direction") == "desc" {
		slices.Reverse(comments)
	}
	return page(q, comments, q.repo.commentJSON), nil
}

var graphQLRoute = route{op: "graphql", method: post, status: ok}

// answerGraphQL answers one query, whatever is asked: a comment's text and last
// editor. It takes only a workflow's token.
func answerGraphQL(q *request) (_ any, err error) {
	q.token, err = q.server.checkToken(credential(q.Request, "bearer"))
	if err != nil {
		return nil, err
	}
	var in struct{ Variables struct{ ID string } }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	r := q.token.workflowOf
	if r == nil {
		return nil, errNotAccessible
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.comments {
		if fmt.Sprint("IssueComment_", c.ID) != in.Variables.ID {
			continue
		}
		var editor object
		if c.editor != "" {
			editor = object{"login": c.editor, "__typename": q.server.userJSON(c.editor)["type"]}
		}
		return object{"data": object{"node": object{"body": c.Body, "editor": editor}}}, nil
	}
	return object{"data": object{"node": nil}, "errors": []object{{"type": "NOT_FOUND", "message": "Could not resolve to a node"}}}, nil
}
