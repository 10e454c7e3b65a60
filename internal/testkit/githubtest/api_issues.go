package githubtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// issue finds an issue or pull request, if the token may act on that kind.
func (q *request) issue(number int) (*issue, error) {
	is, err := q.repo.issue(number)
	switch {
	case err != nil:
		return nil, err
	case is.pull != nil:
		return is, q.needs("pull_requests")
	case q.repo.issuesOff:
		return nil, errIssuesOff
	}
	return is, q.needs("issues")
}

func (q *request) number() int { return int(q.id("number")) }

func (q *request) comment() (*Comment, error) {
	c, err := q.repo.comment(q.id("id"))
	if err != nil {
		return nil, err
	}
	_, err = q.issue(c.Issue)
	return c, err
}

// arrange applies the state, sort and direction of a list to its items, which
// come oldest first.
func (q *request) arrange(items []*issue, defaultDirection string) []*issue {
	state := cmp.Or(q.query("state"), "open")
	items = filter(items, func(is *issue) bool { return state == "all" || state == is.state() })
	if q.query("sort") == "updated" {
		slices.SortStableFunc(items, func(a, b *issue) int { return a.updated.Compare(b.updated) })
	}
	if cmp.Or(q.query("direction"), defaultDirection) == "desc" {
		slices.Reverse(items)
	}
	return items
}

// listIssues lists pull requests too, as GitHub does.
func listIssues(q *request) (any, error) {
	creator := q.query("creator")
	items := filter(q.repo.issues, func(is *issue) bool {
		return (creator == "" || strings.EqualFold(creator, is.author)) && (is.pull != nil || !q.repo.issuesOff)
	})
	return page(q, q.arrange(items, "desc"), q.repo.issueJSON), nil
}

func createIssue(q *request) (any, error) {
	var in struct {
		Title, Body string
		Labels      []string
	}
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	is, err := q.repo.openIssue(q.actor(), in.Title, in.Body, in.Labels)
	if err != nil {
		return nil, err
	}
	return q.repo.issueJSON(is), nil
}

func getIssue(q *request) (any, error) {
	is, err := q.issue(q.number())
	if err != nil {
		return nil, err
	}
	return q.repo.issueJSON(is), nil
}

func updateIssue(q *request) (any, error) {
	is, err := q.issue(q.number())
	if err == nil {
		err = q.update(is)
	}
	if err != nil {
		return nil, err
	}
	return q.repo.issueJSON(is), nil
}

// update applies the title, body and state in a request, or none of them.
func (q *request) update(is *issue) error {
	in := struct{ Title, Body, State string }{is.title, is.body, is.state()}
	if err := q.decode(&in); err != nil {
		return err
	}
	if err := checkIssueText(in.Title, in.Body); err != nil {
		return err
	}
	switch in.State {
	case "closed":
		q.repo.close(q.actor(), is)
	case "open":
		if err := q.repo.reopen(q.actor(), is); err != nil {
			return err
		}
	default:
		return invalid("Issue", "state must be open or closed")
	}
	return q.repo.edit(q.actor(), is, in.Title, in.Body)
}

func addLabels(q *request) (any, error) {
	is, err := q.issue(q.number())
	if err != nil {
		return nil, err
	}
	var in struct{ Labels []string }
	if json.Unmarshal(q.body, &in.Labels) != nil { // the older form is a bare list
		if err := q.decode(&in); err != nil {
			return nil, err
		}
	}
	for _, name := range in.Labels {
		if err := checkLength("Label", "name", name, 50); err != nil {
			return nil, err
		}
	}
	is.labels = union(is.labels, in.Labels)
	return each(is.labels, q.repo.labelJSON), nil
}

func listComments(q *request) (any, error) {
	is, err := q.issue(q.number())
	if err != nil {
		return nil, err
	}
	return page(q, q.repo.commentsOn(is.number), q.repo.commentJSON), nil
}

func createComment(q *request) (any, error) {
	is, err := q.issue(q.number())
	if err != nil {
		return nil, err
	}
	var in struct{ Body string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	c, err := q.repo.addComment(q.actor(), is, in.Body)
	if err != nil {
		return nil, err
	}
	return q.repo.commentJSON(c), nil
}

func getComment(q *request) (any, error) {
	c, err := q.comment()
	if err != nil {
		return nil, err
	}
	return q.repo.commentJSON(c), nil
}

func updateComment(q *request) (any, error) {
	c, err := q.comment()
	if err != nil {
		return nil, err
	}
	var in struct{ Body string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	if err := q.repo.editComment(q.actor(), c, in.Body); err != nil {
		return nil, err
	}
	return q.repo.commentJSON(c), nil
}

var reactionContents = []string{"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}

func createReaction(q *request) (any, error) {
	c, err := q.comment()
	if err != nil {
		return nil, err
	}
	var in struct{ Content string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	switch {
	case !slices.Contains(reactionContents, in.Content):
		return nil, invalid("Reaction", "content is not included in the list")
	case q.repo.issues[c.Issue-1].locked:
		return nil, refuse(http.StatusForbidden, "Unable to create reaction because issue is locked.")
	}
	for _, old := range c.Reactions {
		if old.Content == in.Content {
			q.status = ok
			return q.server.reactionJSON(old), nil
		}
	}
	reaction := Reaction{Author: q.actor(), Content: in.Content, id: q.server.nextID(), created: time.Now()}
	c.Reactions = append(c.Reactions, reaction)
	return q.server.reactionJSON(reaction), nil
}
