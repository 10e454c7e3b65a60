package githubtest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func (f *fixture) createPull(head string) (*github.PullRequest, *github.Response, error) {
	return f.PullRequests.Create(f.t.Context(), owner, name, &github.NewPullRequest{Title: github.String("Records"), Head: &head, Base: github.String("main")})
}

func (f *fixture) setState(number int, state string) error {
	return errOf(f.PullRequests.Edit(f.t.Context(), owner, name, number, &github.PullRequest{State: &state}))
}

func numbers(pulls []*github.PullRequest) (out []int) {
	for _, pr := range pulls {
		out = append(out, pr.GetNumber())
	}
	return out
}

func TestCreatePull(t *testing.T) {
	f := setUp(t)
	refused(t, errOf(f.createPull("records")), 422, "head is invalid")
	check(f.ada.Push("records", "main"))
	refused(t, errOf(f.createPull("records")), 422, "No commits between main and records")
	sha := must(f.ada.Commit("records", adding("a")...))
	pr := got(f.createPull("acme:records"))
	equal(t, []any{pr.GetNumber(), pr.GetHead().GetSHA(), pr.GetMerged(), pr.GetAdditions()}, []any{1, sha, false, 1})
	equal(t, must(f.repo.Commits(pr.GetMergeCommitSHA() + "^!"))[0].Parents, []string{f.repo.Branches()["main"], sha})
	refused(t, errOf(f.createPull("records")), 422, "A pull request already exists for acme:records.")
}

func TestListPulls(t *testing.T) {
	f := setUp(t)
	for _, branch := range []string{"a", "b", "c"} {
		f.openPull(branch)
	}
	must(f.ada.OpenPull(githubtest.PullSpec{Title: "Stacked", Base: "c", Changes: adding("d"), Labels: []string{"wip"}}))
	must(f.ada.Merge(1, githubtest.MergeSpec{}))
	list := func(opts github.PullRequestListOptions) []*github.PullRequest {
		return got(f.PullRequests.List(t.Context(), owner, name, &opts))
	}
	equal(t, numbers(list(github.PullRequestListOptions{})), []int{4, 3, 2})
	equal(t, numbers(list(github.PullRequestListOptions{Head: "acme:b"})), []int{2})
	equal(t, numbers(list(github.PullRequestListOptions{Base: "c"})), []int{4})
	equal(t, numbers(list(github.PullRequestListOptions{State: "all", Sort: "updated", Direction: "desc"})), []int{1, 4, 3, 2})
	merged := list(github.PullRequestListOptions{State: "closed"})[0]
	equal(t, merged.Merged == nil && merged.MergedAt != nil, true)
}

func TestFilesAndCommitsOfAPull(t *testing.T) {
	f := setUp(t)
	must(f.ada.Commit("main", adding("link", "old")...))
	n := must(f.ada.OpenPull(githubtest.PullSpec{Title: "Mixed", Changes: []githubtest.Change{
		{Files: files{"README.md": "# Store\n++ more\n", "logo": "\x00\x01"}, Symlinks: files{"link": "logo"}},
		{Message: "Move", Author: "bob", Delete: []string{"docs/a.md", "old"}, Files: files{"docs/b c.md": "a\n"}},
	}}))
	must(f.ada.Merge(n, githubtest.MergeSpec{DeleteBranch: true}))
	listed := got(f.PullRequests.ListFiles(t.Context(), owner, name, n, nil))
	var summary []string
	for _, file := range listed {
		summary = append(summary, fmt.Sprintf("%s %s +%d -%d", file.GetStatus(), file.GetFilename(), file.GetAdditions(), file.GetDeletions()))
	}
	equal(t, summary, []string{"modified README.md +2 -1", "renamed docs/b c.md +0 -0", "changed link +1 -1", "added logo +0 -0", "removed old +0 -1"})
	equal(t, listed[0].GetPatch(), "@@ -1 +1,2 @@\n-# Shop\n+# Store\n+++ more")
	equal(t, []any{listed[1].GetPreviousFilename(), listed[3].Patch == nil}, []any{"docs/a.md", true})
	equal(t, strings.Contains(must(f.repo.Diff(n)), "+++ b/README.md\n"+listed[0].GetPatch()), true)

	commits := got(f.PullRequests.ListCommits(t.Context(), owner, name, n, nil))
	equal(t, []any{len(commits), commits[0].GetCommit().GetMessage(), commits[1].GetAuthor().GetLogin()}, []any{2, "Mixed", "bob"})
}

func TestMergeMethods(t *testing.T) {
	for method, messages := range map[githubtest.MergeMethod][]string{
		githubtest.MergeCommit: {"Two", "Two", "Merge pull request #1 from acme/topic-1\n\nTwo"},
		githubtest.Squash:      {"Two (#1)\n\nWhy"},
		githubtest.Rebase:      {"Two", "Two"},
	} {
		t.Run(string(method), func(t *testing.T) {
			f := setUp(t)
			n := must(f.ada.OpenPull(githubtest.PullSpec{Title: "Two", Body: "Why", Changes: adding("a", "b")}))
			before := must(f.ada.Commit("main", adding("c")...))
			sha := must(f.repo.As("root").Merge(n, githubtest.MergeSpec{Method: method, Lag: 1, DeleteBranch: true}))
			equal(t, f.repo.Branches(), map[string]string{"main": sha})
			equal(t, len(must(f.repo.Files("main"))), 5)
			pr := got(f.PullRequests.Get(t.Context(), owner, name, n))
			equal(t, []any{pr.GetState(), pr.GetMerged(), pr.GetMergeCommitSHA(), pr.GetMergedBy().GetLogin()}, []any{"closed", true, sha, "root"})

			pullsOf := func(sha string) []int {
				return numbers(got(f.PullRequests.ListPullRequestsWithCommit(t.Context(), owner, name, sha, nil)))
			}
			equal(t, pullsOf(sha), nil)
			var landed []string
			for _, c := range must(f.repo.Commits(before + "..main")) {
				landed = append(landed, c.Message)
				equal(t, pullsOf(c.SHA), []int{n})
			}
			equal(t, landed, messages)
			equal(t, pullsOf(before), nil)
			refused(t, f.setState(n, "open"), 422, "has been merged")
		})
	}
}

func TestConflictChangesNothing(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	head := must(f.ada.Commit("main", githubtest.Change{Files: files{"topic.txt": "different\n"}}))
	for _, method := range []githubtest.MergeMethod{githubtest.MergeCommit, githubtest.Squash, githubtest.Rebase} {
		err := failure(f.ada.Merge(n, githubtest.MergeSpec{Method: method}))
		equal(t, errors.Is(err, githubtest.ErrConflict), true)
		fails(t, err, "topic.txt")
	}
	equal(t, []any{f.repo.Branches()["main"], must(f.repo.Pull(n)).Open}, []any{head, true})
}

func TestDirectPushMergesAPull(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	check(f.ada.Push("main", "topic"))
	pr := must(f.repo.Pull(n))
	equal(t, []any{pr.Merged, pr.MergeSHA}, []any{true, pr.HeadSHA})
}

func TestFork(t *testing.T) {
	f, eve := setUp(t), "eve"
	n := must(f.repo.As(eve).OpenPull(githubtest.PullSpec{Title: "From afar", Head: "main", Fork: true, Changes: adding("a")}))
	sha := must(f.repo.As(eve).CommitToPull(n, adding("b")...))
	head := got(f.PullRequests.Get(t.Context(), owner, name, n)).GetHead()
	equal(t, []string{head.GetLabel(), head.GetRepo().GetFullName(), head.GetSHA()}, []string{"eve:main", "eve/shop", sha})
	equal(t, len(must(f.repo.Files("main"))), 2)

	check(f.repo.DeleteFork(n))
	must(f.ada.Merge(n, githubtest.MergeSpec{DeleteBranch: true}))
	head = got(f.PullRequests.Get(t.Context(), owner, name, n)).GetHead()
	equal(t, head.Repo == nil && head.User == nil && head.Label == nil, true)
	equal(t, len(must(f.repo.Files("main"))), 4)
}

func TestReviews(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	n, root := f.openPull("topic"), f.repo.As("root")
	ask := func(logins ...string) error {
		return errOf(f.PullRequests.RequestReviewers(ctx, owner, name, n, github.ReviewersRequest{Reviewers: logins}))
	}
	refused(t, ask("ada"), 422, "pull request author")
	refused(t, ask("root", "eve"), 422, "only be requested from collaborators")
	check(ask("root"))
	equal(t, must(f.repo.Pull(n)).Reviewers, []string{"root"})

	check(root.ReviewComment(n, "topic.txt", "Why?"))
	fails(t, root.ReviewComment(n, "README.md", "Why?"), "does not change")
	equal(t, got(f.PullRequests.ListComments(ctx, owner, name, n, nil))[0].GetBody(), "Why?")
	check(root.Review(n, githubtest.Approved, "Good"))
	equal(t, must(f.repo.Pull(n)).Reviewers, nil)
	equal(t, got(f.PullRequests.ListReviews(ctx, owner, name, n, nil))[1].GetState(), "APPROVED")
	must(f.ada.CommitToPull(n, adding("more")...))
	equal(t, got(f.PullRequests.ListReviews(ctx, owner, name, n, nil))[1].GetState(), "DISMISSED")
}

func TestClosingAndReopening(t *testing.T) {
	f := setUp(t)
	plain, reset, deleted, amended := f.openPull("plain"), f.openPull("reset"), f.openPull("deleted"), f.openPull("amended")
	check(f.setState(plain, "closed"))
	sha := must(f.ada.Commit("plain", adding("more")...))
	check(f.ada.Push("reset", "main"))
	check(f.ada.DeleteBranch("deleted"))
	check(f.ada.Close(amended))
	must(f.ada.Commit("amended", githubtest.Change{Amend: true, Message: "Reworded"}))
	for _, pr := range f.repo.Pulls() {
		equal(t, []any{pr.Head, pr.Open, pr.Merged}, []any{pr.Head, false, false})
	}
	check(f.setState(plain, "open"))
	equal(t, must(f.repo.Pull(plain)).HeadSHA, sha)
	refused(t, f.setState(reset, "open"), 422, "force-pushed")
	refused(t, f.setState(deleted, "open"), 422, "has been deleted")
	refused(t, f.setState(amended, "open"), 422, "force-pushed")
}
