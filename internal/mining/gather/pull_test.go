package gather_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/testkit/gittest"
)

type files = map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRepo(t *testing.T) *gittest.Repo {
	t.Parallel()
	repo := gittest.New(t)
	repo.Commit("Start", files{"README.md": "# Shop\n"})
	return repo
}

func readerOf(ctx context.Context, repo *gittest.Repo) gather.Reader {
	git, head := must(gitrepo.OpenCheckout(ctx, repo.Dir)), repo.Git("rev-parse", "HEAD")
	return must(project.New(project.Options{Tree: must(git.Tree(ctx, head))}).Reader(git, head, nil))
}

// github is what was said around every pull request. Only Bo can write.
type github struct {
	pulls    []forge.Pull
	commits  []forge.PullCommit
	comments []forge.Comment
	issue    forge.Issue
	calls    int
	err      error
}

func (g *github) called() error {
	g.calls++
	return g.err
}

func (g *github) PullCommits(context.Context, int) ([]forge.PullCommit, error) {
	return g.commits, g.called()
}
func (g *github) Comments(context.Context, int) ([]forge.Comment, error) {
	return g.comments, g.called()
}
func (g *github) Reviews(context.Context, int) ([]forge.Review, error) { return nil, g.called() }
func (g *github) ReviewComments(context.Context, int) ([]forge.Comment, error) {
	return nil, g.called()
}
func (g *github) Issue(context.Context, int) (forge.Issue, error) { return g.issue, g.called() }
func (g *github) CanWrite(_ context.Context, login string) (bool, error) {
	return login == "bo", g.called()
}
func (g *github) Pull(_ context.Context, number int) (forge.Pull, error) {
	return g.pulls[number-1], g.called()
}
func (g *github) OldestPulls(context.Context, int) ([]forge.Pull, bool, error) {
	return g.pulls, false, g.called()
}
func (g *github) RecentPulls(ctx context.Context, page int) ([]forge.Pull, bool, error) {
	return g.OldestPulls(ctx, page)
}

var merged = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

// squash commits some code as the merge of a pull request by Ada.
func squash(repo *gittest.Repo, title, body string) forge.Pull {
	commit := repo.Commit(title, files{"src/a.go": title, "src/b.go": title, "src/c.go": title})
	return forge.Pull{Number: 1, Title: title, Body: body, Author: forge.User{Login: "ada"}, Merged: merged, Updated: merged, MergeCommit: commit, Commits: 1}
}

func mine(ctx context.Context, r gather.Reader, gh *github, pull forge.Pull) adr.Findings {
	return must(r.Pull(ctx, gh, pull, must(r.Landing(ctx, gh, pull))))
}

func TestLandingTellsARebaseFromASquash(t *testing.T) {
	repo := newRepo(t)
	gh := &github{commits: []forge.PullCommit{{Message: "Add one", Authored: merged}, {Message: "Add two\n\nA body.", Authored: merged}}}
	repo.Commit("Another change", files{"other.txt": "other"})
	repo.Commit("Add one", files{"one.txt": "1"})
	rebased := repo.Commit("Add two", files{"two.txt": "2"})
	squashed := repo.Commit("Add both (#2)", files{"both.txt": "12"})
	r := readerOf(t.Context(), repo)
	for commit, want := range map[string][]string{rebased: {"one.txt", "two.txt"}, squashed: {"both.txt"}} {
		landing := must(r.Landing(t.Context(), gh, forge.Pull{MergeCommit: commit, Commits: 3}))
		if got := vcs.Paths(landing.Deltas); !slices.Equal(got, want) || len(landing.Commits) != len(want) {
			t.Errorf("%d commits changed %q, want %q", len(landing.Commits), got, want)
		}
	}
}

func TestAnOrdinaryPullRequestCostsNoCall(t *testing.T) {
	repo, gh := newRepo(t), &github{}
	pull := squash(repo, "Fix a typo", "")
	if found := mine(t.Context(), readerOf(t.Context(), repo), gh, pull); len(found.Candidates) > 0 || gh.calls > 0 {
		t.Errorf("%d candidates, for %d calls", len(found.Candidates), gh.calls)
	}
}

const why = "We are moving to pgx because lib/pq is in maintenance mode."

func TestOnlyTheAuthorsAndWritersCommentsAreQuoted(t *testing.T) {
	repo := newRepo(t)
	pull := squash(repo, "Replace lib/pq with pgx", "")
	r := readerOf(t.Context(), repo)
	for name, c := range map[string]struct {
		comment forge.Comment
		quoted  bool
	}{
		"the author": {forge.Comment{Author: forge.User{Login: "ada"}, Body: why}, true},
		"a writer":   {forge.Comment{Author: forge.User{Login: "bo"}, Body: why}, true},
		"a stranger": {forge.Comment{Author: forge.User{Login: "eve"}, Body: why}, false},
		"a bot":      {forge.Comment{Author: forge.User{Login: "bo", Bot: true}, Body: why}, false},
		"a command":  {forge.Comment{Author: forge.User{Login: "bo"}, Body: "/adr why " + why}, false},
	} {
		c.comment.ID, c.comment.Created = 5, merged
		found := mine(t.Context(), r, &github{comments: []forge.Comment{c.comment}}, pull)
		if quoted := len(found.Candidates[0].Reasons) > 0; quoted != c.quoted {
			t.Errorf("%s was quoted: %v", name, quoted)
		}
	}
}

func TestPullHoldsOnlyWhileEveryQuoteStands(t *testing.T) {
	repo := newRepo(t)
	pull := squash(repo, "Replace lib/pq with pgx", "")
	comment := forge.Comment{ID: 5, Author: pull.Author, Body: why, Created: merged}
	candidate := mine(t.Context(), readerOf(t.Context(), repo), &github{comments: []forge.Comment{comment}}, pull).Candidates[0]
	retitled, reworded := pull, comment
	retitled.Title, reworded.Body = "Tidy up", "We are moving to pgx because it is faster."
	for name, c := range map[string]struct {
		pull     forge.Pull
		comments []forge.Comment
		holds    bool
	}{
		"nothing changed":         {pull, []forge.Comment{comment}, true},
		"the title changed":       {retitled, []forge.Comment{comment}, false},
		"the comment was edited":  {pull, []forge.Comment{reworded}, false},
		"the comment was deleted": {pull, nil, false},
	} {
		if holds := must(gather.PullHolds(t.Context(), &github{comments: c.comments}, c.pull, candidate)); holds != c.holds {
			t.Errorf("%s, and it holds: %v", name, holds)
		}
	}
	if gather.Edited(pull, candidate) || !gather.Edited(retitled, candidate) {
		t.Error("Edited does not follow the title")
	}
	failing := &github{err: errors.New("GitHub is down")}
	if _, err := gather.PullHolds(t.Context(), failing, pull, candidate); !errors.Is(err, failing.err) {
		t.Errorf("a failed call gave %v", err)
	}
}

func TestABackfillPrefersAPullRequestToItsCommit(t *testing.T) {
	repo := newRepo(t)
	gh := &github{pulls: []forge.Pull{squash(repo, "Replace lib/pq with pgx", why), {Number: 2, Title: "Replace Redis with Valkey"}}}
	repo.Commit("Switch the build from webpack to Vite", files{"a.js": "a", "b.js": "b", "c.js": "c"})
	r := readerOf(t.Context(), repo)
	var b gather.Backfill
	for !b.Done {
		must(0, b.Step(t.Context(), r, gh, func(forge.Pull) (bool, error) { return false, nil }))
	}
	var got []string
	for _, c := range b.Found.Candidates {
		got = append(got, fmt.Sprint(c.Claim.Chosen, " ", c.Primary.Origin.Place == adr.InPull))
	}
	if !slices.Equal(got, []string{"Vite false", "pgx true"}) {
		t.Errorf("the choices, and whether each is from a pull request: %q", got)
	}
}

const (
	notes    = "handoff/notes.md"
	postgres = "# Handoff\n\n## Decisions Made\n- Use PostgreSQL instead of MongoDB for orders because refunds need transactions.\n"
	grpc     = "- Use gRPC instead of REST between services.\n"
)

func TestEditsGiveOnlyWhatIsNew(t *testing.T) {
	repo := newRepo(t)
	first := repo.Commit("Add notes", files{notes: postgres})
	second := repo.Commit("Add to them", files{notes: postgres + grpc})
	moved := repo.Commit("Move them", files{notes: "", "handoff/old.md": postgres + grpc})
	r := readerOf(t.Context(), repo)
	for _, c := range []struct{ from, to, want string }{{first, second, "gRPC"}, {second, moved, ""}} {
		var edits []gather.Edit
		for _, d := range must(r.History.Diff(t.Context(), c.from, c.to)) {
			edits = append(edits, gather.Edit{Delta: d, Commit: c.to, Date: merged})
		}
		var chosen []string
		for _, candidate := range must(r.Edits(t.Context(), edits)).Candidates {
			chosen = append(chosen, candidate.Claim.Chosen)
		}
		if got := strings.Join(chosen, ", "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAnUndatedItemIsAsOldAsItsFirstVersion(t *testing.T) {
	repo := newRepo(t)
	repo.Commit("Add notes", files{notes: postgres})
	repo.Date = "2026-06-01T10:00:00Z"
	repo.Commit("Add to them", files{notes: postgres + grpc})
	dates := map[string]adr.Date{}
	for _, c := range must(readerOf(t.Context(), repo).Documents(t.Context())).Candidates {
		dates[c.Claim.Chosen] = c.Date
	}
	if dates["PostgreSQL"] != "2026-03-02" || dates["gRPC"] != "2026-06-01" {
		t.Errorf("the dates are %v", dates)
	}
}

func TestRereadMinesAFileOnlyIfTheCandidatesWordsChanged(t *testing.T) {
	repo := newRepo(t)
	repo.Commit("Add notes", files{notes: postgres})
	candidate := must(readerOf(t.Context(), repo).Documents(t.Context())).Candidates[0]
	for _, c := range []struct {
		name, text string
		changed    bool
	}{
		{"another item is added", postgres + grpc, false},
		{"the reason is reworded", strings.Replace(postgres, "refunds", "returns", 1), true},
		{"the file is cleared away", "", false},
	} {
		repo.Commit("Edit", files{notes: c.text})
		found, changed, err := readerOf(t.Context(), repo).Reread(t.Context(), candidate)
		if err != nil || changed != c.changed || (len(found.Candidates) > 0) != c.changed {
			t.Errorf("%s: changed is %v, with %d candidates: %v", c.name, changed, len(found.Candidates), err)
		}
	}
}

func TestADocumentThatIsNoTextGivesAWarning(t *testing.T) {
	repo := newRepo(t)
	repo.Commit("Add notes", files{notes: "# \xd0\xe5\xf8\xe5\xed\xe8\xe5\n", "handoff/good.md": postgres})
	found := must(readerOf(t.Context(), repo).Documents(t.Context()))
	if len(found.Candidates) != 1 || len(found.Warnings) != 1 || !strings.HasPrefix(found.Warnings[0], notes) {
		t.Errorf("%d candidates, and the warnings %q", len(found.Candidates), found.Warnings)
	}
}
