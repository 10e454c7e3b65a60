package github

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/testkit/githubtest"
)

func TestSettingsAndWritesFollowARename(t *testing.T) {
	w := newWorld(t)
	w.must(w.shop.Rename("store"))
	got(w.OpenIssue(w.ctx, "Decision log", ""))(w)
	w.shop.SetArchived(true)
	want := forge.Settings{Repo: named(w.shop), Archived: true, HasIssues: true}
	if settings := got(w.Settings(w.ctx))(w); settings != want || len(w.shop.Issues()) != 1 {
		t.Errorf("settings = %+v, issues = %v", settings, w.shop.Issues())
	}
}

func TestMultiSelectPropertiesAreNoObstacle(t *testing.T) {
	w := newWorld(t)
	const repo = `{"id": 1, "name": "shop", "custom_properties": {"teams": ["a", "b"]}}`
	r := w.scripted(func(rw http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(rw, `{"number": 3, "base": {"repo": %s}, "head": {"repo": %[1]s}, %s`, repo, repo[1:])
	})
	if settings, pull := got(r.Settings(w.ctx))(w), got(r.Pull(w.ctx, 3))(w); settings.Repo.Name != "shop" || pull.Number != 3 || pull.Fork {
		t.Errorf("settings = %+v, pull = %+v", settings, pull)
	}
}

func TestCanWrite(t *testing.T) {
	w := newWorld(t)
	for login, want := range map[string]bool{"ada": true, "root": true, "reader": false, "stranger": false, "other[bot]": false} {
		if got(w.CanWrite(w.ctx, login))(w) != want {
			t.Errorf("CanWrite(%q) is not %v", login, want)
		}
	}
}

func TestIssuesAndComments(t *testing.T) {
	w := newWorld(t)
	got(w.ada.OpenIssue("Not the App's", ""))(w)
	issue := got(w.OpenIssue(w.ctx, "Decision log", "body"))(w)
	for i := range pageSize {
		got(w.ada.Comment(issue.Number, fmt.Sprint(i)))(w)
	}
	made := got(w.AddComment(w.ctx, issue.Number, "first"))(w)
	w.must(w.EditComment(w.ctx, made.ID, "second"))
	w.must(w.React(w.ctx, made.ID, forge.Done))
	w.must(w.React(w.ctx, made.ID, forge.Done))

	comments := got(w.Comments(w.ctx, issue.Number))(w)
	bot := forge.User{Login: got(w.Login(w.ctx))(w), Bot: true}
	if last := comments[len(comments)-1]; len(comments) != pageSize+1 || last.Body != "second" || last.Author != bot {
		t.Errorf("%d comments, ending %+v", len(comments), last)
	}
	if reactions := w.shop.Comments(issue.Number)[pageSize].Reactions; len(reactions) != 1 {
		t.Errorf("reactions = %v", reactions)
	}
	w.must(w.ada.Close(issue.Number))
	if own := got(w.OwnIssues(w.ctx))(w); len(own) != 1 || own[0].Number != issue.Number || own[0].Open {
		t.Errorf("own issues = %+v", own)
	}
	w.must(w.ReopenIssue(w.ctx, issue.Number))
	if now := got(w.Issue(w.ctx, issue.Number))(w); now != issue || len(w.calls("apps/get-authenticated")) != 1 {
		t.Errorf("issue = %+v, after %v", now, w.calls("apps/get-authenticated"))
	}
}

func TestReadingAPullFromADeletedFork(t *testing.T) {
	w := newWorld(t)
	n := w.openPull(githubtest.PullSpec{Fork: true, Labels: []string{"db"}})
	w.must(w.shop.As("root").Review(n, githubtest.Approved, "Fine."))
	w.must(w.ada.ReviewComment(n, "new.txt", "Because."))
	if open := got(w.Pull(w.ctx, n))(w); !open.Open || open.MergeCommit != "" {
		t.Errorf("a test merge was taken for a merge: %+v", open)
	}
	merge := got(w.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash}))(w)
	w.must(w.shop.DeleteFork(n))

	if p := got(w.Pull(w.ctx, n))(w); !p.Fork || p.MergeCommit != merge || p.Merged.IsZero() || p.Commits != 1 || !slices.Equal(p.Labels, []string{"db"}) {
		t.Errorf("pull = %+v", p)
	}
	if c := got(w.PullCommits(w.ctx, n))(w); len(c) != 1 || c[0].Message != "Add a file" || c[0].Authored.IsZero() || c[0].IsMerge {
		t.Errorf("commits = %+v", c)
	}
	if r := got(w.Reviews(w.ctx, n))(w); len(r) == 0 || r[0].State != "APPROVED" || r[0].Body != "Fine." || r[0].Created.IsZero() {
		t.Errorf("reviews = %+v", r)
	}
	if c := got(w.ReviewComments(w.ctx, n))(w); len(c) != 1 || c[0].Body != "Because." {
		t.Errorf("review comments = %+v", c)
	}
	if of := got(w.PullsOf(w.ctx, merge))(w); len(of) != 1 || of[0].MergeCommit != merge {
		t.Errorf("pulls of the merge = %+v", of)
	}
}

func TestListsOfClosedPulls(t *testing.T) {
	w := newWorld(t)
	first, second := w.openPull(githubtest.PullSpec{Head: "a"}), w.openPull(githubtest.PullSpec{Head: "b"})
	w.openPull(githubtest.PullSpec{Head: "still-open"})
	w.must(errors.Join(w.ada.Close(first), w.ada.Close(second)))
	oldest, more, err := w.OldestPulls(w.ctx, 1)
	if err != nil || more || len(oldest) != 2 || oldest[0].Number != first {
		t.Errorf("oldest = %+v, %v, %v", oldest, more, err)
	}
	if recent, _, err := w.RecentPulls(w.ctx, 1); err != nil || len(recent) != 2 || recent[0].Number != second {
		t.Errorf("recent = %+v, %v", recent, err)
	}
}

func TestWritingARecordPull(t *testing.T) {
	w := newWorld(t)
	clone := got(gitrepo.OpenClone(w.ctx, t.TempDir(), w.Remote()))(w)
	head := got(clone.Fetch(w.ctx, "refs/heads/"))(w)["refs/heads/main"]
	readme := got(clone.Diff(w.ctx, "", head))(w)[0].New
	commit := got(w.CreateCommit(w.ctx, forge.NewCommit{
		Message: "Record", Parents: []string{head}, BaseTree: got(clone.TreeID(w.ctx, head))(w),
		Files: []forge.NewFile{
			{Path: "docs/a.md", Text: "<a>\r\n"}, {Path: "empty"}, {Path: "latin1", Text: "caf\xe9"},
			{Path: "copy", Blob: readme}, {Path: "old.txt", Remove: true},
		},
	}))(w)
	want := map[string]string{"README.md": "# Shop\n", "copy": "# Shop\n", "docs/a.md": "<a>\r\n", "empty": "", "latin1": "caf\xe9"}
	if diff := cmp.Diff(want, got(w.shop.Files(commit))(w)); diff != "" || !got(w.shop.Commits(commit))(w)[1].Verified {
		t.Errorf("the commit is unsigned, or differs: %s", diff)
	}

	const branch = forge.BranchPrefix
	races := []error{w.MoveBranch(w.ctx, branch, commit, forge.FastForward)}
	if none := got(w.LastPull(w.ctx, branch))(w); none.Number != 0 {
		t.Errorf("last pull = %+v", none)
	}
	w.must(w.MoveBranch(w.ctx, branch, commit, forge.CreateBranch))
	n := got(w.OpenPull(w.ctx, branch, "Title", "Body"))(w).Number
	_, again := w.OpenPull(w.ctx, branch, "Title", "Body")
	for i, err := range append(races, again, w.MoveBranch(w.ctx, branch, commit, forge.CreateBranch), w.MoveBranch(w.ctx, branch, head, forge.FastForward)) {
		if !errors.Is(err, forge.ErrRaced) {
			t.Errorf("race %d: %v", i, err)
		}
	}
	w.must(errors.Join(w.EditPull(w.ctx, n, "New", ""), w.RequestReview(w.ctx, n, "ada"), w.AddLabels(w.ctx, n, []string{"adr"}), w.ClosePull(w.ctx, n)))
	if p := got(w.LastPull(w.ctx, branch))(w); p.Title != "New" || p.Body != "" || p.Open || len(p.Labels) != 1 || len(got(w.shop.Pull(n))(w).Reviewers) != 1 {
		t.Errorf("pull = %+v", p)
	}
	if body := w.calls("issues/add-labels")[0].Body; body != `{"labels":["adr"]}`+"\n" {
		t.Errorf("labels were sent as %s", body)
	}
	w.must(w.MoveBranch(w.ctx, branch, head, forge.ResetBranch))
	w.must(w.shop.SetRuleset("adrbot/*"))
	if err := w.MoveBranch(w.ctx, branch, commit, forge.FastForward); !refusedWith(err, "rule violations") {
		t.Errorf("under a ruleset: %v", err)
	}
}

func TestPutCheckNeverRepeatsAnAnnotation(t *testing.T) {
	w := newWorld(t)
	clean := forge.CheckRun{Commit: w.shop.Branches()["main"], Conclusion: "success", Title: "Fine", Summary: "."}
	marked := clean
	marked.Conclusion, marked.Annotations = "neutral", slices.Repeat([]forge.Annotation{{Path: "README.md", Message: "Frozen."}}, 60)
	for i, step := range []struct {
		run               forge.CheckRun
		runs, annotations int
	}{{clean, 1, 0}, {marked, 1, 50}, {marked, 1, 50}, {clean, 2, 0}} {
		w.must(w.PutCheck(w.ctx, step.run))
		runs := w.shop.CheckRuns()
		if last := runs[len(runs)-1]; len(runs) != step.runs || len(last.Annotations) != step.annotations || last.Conclusion != step.run.Conclusion {
			t.Errorf("step %d: %d runs, the last %s with %d annotations", i, len(runs), last.Conclusion, len(last.Annotations))
		}
	}
}
