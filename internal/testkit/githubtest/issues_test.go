package githubtest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func TestIssues(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	f.openPull("topic")
	must(f.ada.OpenIssue("Question", ""))
	request := &github.IssueRequest{Title: github.String("Log"), Body: github.String("Table"), Labels: &[]string{"adr"}}
	n := got(f.Issues.Create(ctx, owner, name, request)).GetNumber()
	got(f.Issues.Edit(ctx, owner, name, n, &github.IssueRequest{State: github.String("closed")}))
	labels := map[string][]string{"labels": {"docs", "adr"}}
	must(f.Do(ctx, must(f.NewRequest(http.MethodPost, "repos/acme/shop/issues/3/labels", labels)), nil))
	equal(t, f.repo.Issues()[1], githubtest.Issue{Number: 3, Author: githubtest.BotLogin, Title: "Log", Body: "Table", Labels: []string{"adr", "docs"}})

	list := func(opts github.IssueListByRepoOptions) (numbers []int) {
		for _, is := range got(f.Issues.ListByRepo(ctx, owner, name, &opts)) {
			numbers = append(numbers, is.GetNumber())
		}
		return numbers
	}
	equal(t, list(github.IssueListByRepoOptions{}), []int{2, 1})
	equal(t, list(github.IssueListByRepoOptions{State: "all", Creator: githubtest.BotLogin}), []int{3})
	equal(t, got(f.Issues.Get(ctx, owner, name, 1)).IsPullRequest(), true)
	refused(t, errOf(f.Issues.Get(ctx, owner, name, 4)), 404, "Not Found")

	tooLong := &github.IssueRequest{State: github.String("open"), Body: github.String(strings.Repeat("x", 65537))}
	refused(t, errOf(f.Issues.Edit(ctx, owner, name, n, tooLong)), 422, "is too long")
	equal(t, must(f.repo.Issue(n)).Open, false)

	f.repo.SetIssuesEnabled(false)
	refused(t, errOf(f.Issues.Create(ctx, owner, name, request)), 410, "Issues are disabled")
	got(f.comment(1, "Pull requests still work"))
}

func TestComments(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	n := must(f.ada.OpenIssue("Question", ""))
	id := got(f.comment(n, "First")).GetID()
	got(f.Issues.EditComment(ctx, owner, name, id, &github.IssueComment{Body: github.String("Second")}))
	for _, status := range []int{201, 200} {
		_, resp, err := f.Reactions.CreateIssueCommentReaction(ctx, owner, name, id, "eyes")
		check(err)
		equal(t, resp.StatusCode, status)
	}
	c := got(f.Issues.GetComment(ctx, owner, name, id))
	equal(t, []any{c.GetBody(), c.GetUser().GetType(), c.GetReactions().GetEyes()}, []any{"Second", "Bot", 1})
	equal(t, len(f.repo.Comments(n)[0].Reactions), 1)

	equal(t, got(f.comment(n, strings.Repeat("é", 65536))).GetID() > id, true)
	refused(t, errOf(f.comment(n, strings.Repeat("x", 65537))), 422, "is too long")
	refused(t, errOf(f.comment(n, " ")), 422, "blank")
	check(f.ada.DeleteComment(id))
	refused(t, errOf(f.Issues.GetComment(ctx, owner, name, id)), 404, "Not Found")

	check(f.ada.SetLocked(n, true))
	must(f.ada.Comment(n, "Writers still can"))
	refused(t, errOf(f.comment(n, "Hello")), 403, "Unable to create comment because issue is locked.")
}

func TestPaging(t *testing.T) {
	f := setUp(t)
	n := must(f.ada.OpenIssue("Question", ""))
	for i := range 105 {
		must(f.ada.Comment(n, fmt.Sprint(i)))
	}
	equal(t, len(got(f.Issues.ListComments(t.Context(), owner, name, n, nil))), 30)
	opts := &github.IssueListCommentsOptions{ListOptions: github.ListOptions{PerPage: 500}}
	first, resp, err := f.Issues.ListComments(t.Context(), owner, name, n, opts)
	check(err)
	equal(t, []int{len(first), resp.NextPage, resp.LastPage}, []int{100, 2, 2})

	next, _, _ := strings.Cut(resp.Header.Get("Link")[1:], ">")
	equal(t, next, fmt.Sprintf("%s/api/v3/repositories/%d/issues/1/comments?page=2&per_page=500", f.gh.URL, f.repo.ID()))
	var rest []*github.IssueComment
	resp = must(f.Do(t.Context(), must(f.NewRequest(http.MethodGet, next, nil)), &rest))
	equal(t, []any{len(rest), rest[0].GetBody(), resp.NextPage, resp.PrevPage}, []any{5, "100", 0, 1})
}

func TestMentions(t *testing.T) {
	f := setUp(t)
	n := must(f.ada.OpenIssue("Question", "People may mention @anyone"))
	quiet := "`@span` @\u200bdefused ada@example.org <!-- @hidden --> <code>@html</code>\n\n```\n@fenced\n```\n\n    @indented\n"
	id := got(f.comment(n, quiet)).GetID()
	equal(t, f.gh.Mentions(), nil)

	loud := quiet + "\n@plain \\@escaped &#64;entity _@stressed_\n\n| a | b |\n|-|-|\n| `x | @cell` |\n"
	for _, body := range []string{loud, loud + "\n> @later"} {
		got(f.Issues.EditComment(t.Context(), owner, name, id, &github.IssueComment{Body: &body}))
	}
	var logins []string
	for _, m := range f.gh.Mentions() {
		logins = append(logins, m.Login)
	}
	equal(t, logins, []string{"plain", "escaped", "entity", "stressed", "cell", "later"})
}

func TestClosingKeywords(t *testing.T) {
	f := setUp(t)
	for range 6 {
		must(f.ada.OpenIssue("Question", ""))
	}
	other := f.openPull("other")
	n := must(f.ada.OpenPull(githubtest.PullSpec{
		Title:   "Answer",
		Body:    "Fixes: #1, `closes #2`, resolved ACME/shop#3, fixes other/shop#4, fixes #\u200b5",
		Changes: []githubtest.Change{{Message: "Answer\n\n`closed #6` and fix #7", Files: files{"a": "a"}}},
	}))
	equal(t, must(f.repo.Issue(6)).Open, true)
	must(f.ada.Merge(n, githubtest.MergeSpec{}))
	var open []int
	for _, is := range f.repo.Issues() {
		if is.Open {
			open = append(open, is.Number)
		}
	}
	equal(t, open, []int{2, 4, 5})
	equal(t, must(f.repo.Pull(other)).Open, false)
}
