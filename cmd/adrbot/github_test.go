package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
	"adrbot/internal/testkit/gittest"
)

const (
	pgxTitle  = "Replace lib/pq with pgx"
	pgxReason = "We switched to pgx because lib/pq is in maintenance mode."
)

// shop is a repository on the stand-in, and a person's checkout of it.
type shop struct {
	t        *testing.T
	gh       *githubtest.Server
	repo     *githubtest.Repo
	checkout *gittest.Repo
	cache    string
}

// newShop leaves git as the only program, so that the machine's gh is never asked for a token.
func newShop(t *testing.T) *shop {
	if runtime.GOOS == "windows" {
		t.Skip("it links to git, and checks file modes")
	}
	s := &shop{t: t, gh: openapi.Start(t), checkout: gittest.New(t), cache: t.TempDir()}
	var err error
	s.repo, err = s.gh.CreateRepo("acme/shop", githubtest.RepoSpec{
		Files: map[string]string{"README.md": "# Shop\n"}, Collaborators: map[string]githubtest.Permission{"bo": githubtest.Write},
	})
	s.must(err)
	s.checkout.Git("remote", "add", "origin", s.gh.URL+"/acme/shop.git")
	s.checkout.Git("pull", "--quiet", s.repo.GitDir(), "main")
	bin := t.TempDir()
	s.must(os.Symlink(filepath.Join(s.checkout.Git("--exec-path"), "git"), filepath.Join(bin, "git")))
	for name, value := range map[string]string{
		"PATH": bin, "XDG_CACHE_HOME": s.cache, "HOME": s.cache, "GITHUB_SERVER_URL": s.gh.URL, "GITHUB_TOKEN": s.repo.ReadToken(),
		"GITHUB_API_URL": "", "GH_HOST": "", "GH_TOKEN": "", "GH_ENTERPRISE_TOKEN": "", "GITHUB_ENTERPRISE_TOKEN": "",
		"ADRBOT_MODEL_URL": "", "ADRBOT_MODEL": "", "ADRBOT_MODEL_KEY": "",
	} {
		t.Setenv(name, value)
	}
	return s
}

func (s *shop) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// merge lands a pull request of Ada's, whose first commit changes some code in a folder.
func (s *shop) merge(title, body, folder string, how githubtest.MergeSpec, more ...githubtest.Change) int {
	s.t.Helper()
	code := githubtest.Change{Files: map[string]string{folder + "/a.go": title, folder + "/b.go": title, folder + "/c.go": title}}
	number, err := s.repo.As("ada").OpenPull(githubtest.PullSpec{Title: title, Body: body, Changes: append([]githubtest.Change{code}, more...)})
	s.must(err)
	how.Message = strings.ReplaceAll(how.Message, "#N", fmt.Sprint("#", number))
	_, err = s.repo.As("bo").Merge(number, how)
	s.must(err)
	return number
}

// squash keeps only the title in the history.
func (s *shop) squash(title, body string) int {
	return s.merge(title, body, "src", githubtest.MergeSpec{Method: githubtest.Squash, Message: title + " (#N)"})
}

func (s *shop) pull() { s.checkout.Git("pull", "--quiet", s.repo.GitDir(), "main") }

func (s *shop) inject(fault githubtest.Fault) *githubtest.Injection {
	injection, err := s.gh.Inject(fault)
	s.must(err)
	return injection
}

// run runs adrbot in the checkout, and fails if that asks GitHub for anything but to read.
func (s *shop) run(input string, args ...string) (stdout, stderr string, err error) {
	s.t.Helper()
	s.t.Chdir(s.checkout.Dir)
	s.gh.ResetCalls()
	var out, notes strings.Builder
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(input))
	root.SetOut(&out)
	root.SetErr(&notes)
	err = root.ExecuteContext(s.t.Context())
	for _, call := range s.gh.Calls() {
		if call.Method != http.MethodGet {
			s.t.Errorf("%q sent %s %s", args, call.Method, call.Path)
		}
	}
	return out.String(), notes.String(), err
}

// wantRows runs check, and compares its rows, sure and possible, as "SOURCE WHY". It
// returns what was printed to standard error.
func (s *shop) wantRows(flags string, want ...string) string {
	s.t.Helper()
	out, notes, err := s.run("", strings.Fields("check --json "+flags)...)
	s.must(err)
	var result struct {
		Candidates, Possible []struct {
			Why     string
			Primary struct{ Source string }
		}
	}
	s.must(json.Unmarshal([]byte(out), &result))
	var got []string
	for _, c := range slices.Concat(result.Candidates, result.Possible) {
		source, _, _ := strings.Cut(c.Primary.Source, ":")
		got = append(got, source+" "+c.Why)
	}
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		s.t.Errorf("check %s (-want +got):\n%s%s", flags, diff, out)
	}
	return notes
}

func (s *shop) wantCalls(want int) {
	s.t.Helper()
	if calls := s.gh.Calls(); len(calls) != want {
		s.t.Errorf("%d calls, want %d: %v", len(calls), want, calls)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func TestGitHubGivesTheReasonThatTheHistoryLacks(t *testing.T) {
	s := newShop(t)
	s.squash(pgxTitle, pgxReason)
	s.pull()
	s.squash("Switch the build from webpack to Vite", "") // the checkout does not have it

	if notes := s.wantRows("", "git not-stated"); strings.Count(notes, "--github") != 1 {
		t.Errorf("want one hint in %q", notes)
	}
	s.wantCalls(0)
	wantText(t, s.wantRows("--github", "#1 stated"), "acme/shop: 1.", "not in this folder's history: 1.")

	out, _, err := s.run("/adr accept\n", "interview", "--github")
	s.must(err)
	wantText(t, out, "\n     #1 description · ") // a terminal's row, with no Markdown
	record, err := os.ReadFile("docs/decisions/0001-replace-lib-pq-with-pgx.md")
	s.must(err)
	wantText(t, string(record), "lib/pq is in maintenance mode", "[#1]("+s.gh.URL+"/acme/shop/pull/1) description by ada")

	s.wantRows("--github")
	if notes := s.wantRows(""); notes != "" {
		t.Errorf("with nothing missing: %q", notes)
	}
}

func TestAPullRequestAndItsCommitsGiveOneRow(t *testing.T) {
	review := githubtest.Change{Message: "Address the review", Files: map[string]string{"README.md": "# The shop\n"}}
	for name, how := range map[string]githubtest.MergeSpec{
		"merge":             {Method: githubtest.MergeCommit},
		"rebase":            {Method: githubtest.Rebase},
		"squash":            {Method: githubtest.Squash},
		"a reworded squash": {Method: githubtest.Squash, Message: "Switch the driver from pq to jackc (#N)"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.merge(pgxTitle, pgxReason, "db", how, review)
			s.merge("Switch the build from webpack to Vite", "", "web", githubtest.MergeSpec{Method: how.Method})
			s.pull()
			s.wantRows("--github", "#1 stated", "#2 not-stated")
			s.wantRows("--github web", "#2 not-stated")
		})
	}
}

func TestADoubtfulPullRequestAddsNoRowToThatOfItsSquashCommit(t *testing.T) {
	s := newShop(t)
	s.merge("Switch database driver", "", "db", githubtest.MergeSpec{Method: githubtest.Squash, Message: pgxTitle + " (#N)"})
	s.squash("Switch to a job queue", "")
	s.pull()
	s.wantRows("--github", "#2 not-stated", "git not-stated")
}

func TestWhatWasAnsweredFromACommitIsNotAskedAgainFromItsPullRequest(t *testing.T) {
	for _, answer := range []string{"/adr decline 1", "/adr why 1 it is maintained"} {
		s := newShop(t)
		s.squash(pgxTitle, pgxReason)
		s.pull()
		_, _, err := s.run(answer, "interview")
		s.must(err)
		s.wantRows("--github")
	}
}

func TestTheCallsOfAFirstAndASecondRun(t *testing.T) {
	s := newShop(t)
	const lookUpAndList, perDecision = 2, 4
	swaps := []string{
		"lib/pq with pgx", "webpack with Vite", "Mocha with Vitest", "Redis with Valkey", "Moment with Luxon", "Yarn with pnpm",
		"Flask with FastAPI", "Travis with CircleCI", "logrus with zap", "ESLint with Biome", "Cypress with Playwright",
	}
	var want []string
	for i, swap := range swaps {
		s.squash(fmt.Sprintf("Fix a typo on page %d", i), "")
		number := s.squash("Replace "+swap, "")
		want = append(want, fmt.Sprintf("#%d not-stated", number))
	}
	slices.Sort(want)
	s.pull()

	_, _, err := s.run("", "check", "--github", "--limit=1")
	s.must(err)
	s.wantCalls(lookUpAndList + 10*perDecision)
	s.must(os.RemoveAll(s.cache))
	s.wantRows("--github --since=2999")
	s.wantCalls(lookUpAndList)
	s.wantRows("--github", want...)
	s.wantCalls(lookUpAndList + len(swaps)*perDecision)
	s.wantRows("--github", want...)
	s.wantCalls(lookUpAndList)

	s.must(filepath.WalkDir(s.cache, func(name string, entry fs.DirEntry, err error) error {
		s.must(err)
		info, err := entry.Info()
		s.must(err)
		stored, _ := os.ReadFile(name) // a folder holds no text
		if info.Mode().Perm()&0o077 != 0 || strings.Contains(string(stored), os.Getenv("GITHUB_TOKEN")) {
			t.Errorf("%s has the mode %s, or holds the token", name, info.Mode())
		}
		return nil
	}))
}

func TestOnlyAKnownWritersCommentGivesAReason(t *testing.T) {
	s := newShop(t)
	for _, title := range []string{pgxTitle, "Switch the build from webpack to Vite"} {
		_, err := s.repo.As("bo").Comment(s.squash(title, ""), pgxReason)
		s.must(err)
	}
	s.pull()
	refusal := s.inject(githubtest.Fault{
		Op: "repos/get-collaborator-permission-level", Times: githubtest.Always,
		Fail: &githubtest.Failure{Status: http.StatusForbidden, Message: "Must have push access to view collaborator permission."},
	})
	wantText(t, s.wantRows("--github", "#1 not-stated", "#2 not-stated"), "With a writer's token")
	if refusal.Fired() > 2 { // a refusal is believed the second time
		t.Errorf("asked %d times", refusal.Fired())
	}
	refusal.Remove()
	s.wantRows("--github", "#1 stated", "#2 not-stated")
}

func TestRateLimits(t *testing.T) {
	s := newShop(t)
	s.squash(pgxTitle, pgxReason)
	s.pull()
	s.inject(githubtest.Fault{Op: "pulls/list", Fail: githubtest.SecondaryRateLimited(http.StatusTooManyRequests, time.Second)})
	s.inject(githubtest.Fault{Op: "pulls/list-reviews", Fail: githubtest.RateLimited(http.StatusForbidden, time.Now().Add(time.Hour))})
	wantText(t, s.wantRows("--github", "#1 stated"), "Waiting 1s", "without their comments. Run this again after ")
	if notes := s.wantRows("--github", "#1 stated"); strings.Contains(notes, "rate limit") {
		t.Errorf("after the limit: %s", notes)
	}
	s.wantCalls(2 + 3) // the comments were kept
}

func TestARefusedDiscussionLeavesTheDescription(t *testing.T) {
	s := newShop(t)
	s.squash(pgxTitle, pgxReason+"\n\nFixes #2")
	_, err := s.repo.As("bo").OpenIssue("Slow queries", "")
	s.must(err)
	s.pull()
	s.gh.Grant("issues", githubtest.None)
	wantText(t, s.wantRows("--github", "#1 stated"), "Let the token read issues")
}

func TestAModelReadsAPullRequestInPlaceOfItsCommit(t *testing.T) {
	s := newShop(t)
	s.squash(pgxTitle, pgxReason)
	s.pull()
	calls := useModel(t, `{"findings":[]}`)
	_, _, err := s.run("", "check", "--github")
	if err != nil || calls.Load() != 1 {
		t.Errorf("%d calls to the model: %v", calls.Load(), err)
	}
}

func TestAForksUpstreamIsReadUnderItsPresentName(t *testing.T) {
	s := newShop(t)
	s.squash(pgxTitle, pgxReason)
	s.pull()
	s.checkout.Git("remote", "set-url", "origin", s.gh.URL+"/ada/shop.git")
	s.checkout.Git("remote", "add", "upstream", "git@127.0.0.1:acme/shop.git")
	s.must(s.repo.Rename("store"))
	wantText(t, s.wantRows("--github", "#1 stated"), "/acme/store: 1.")
	_, _, err := s.run("", "check", "--github", "--remote=origin")
	wantText(t, fmt.Sprint(err), "has no repository ada/shop")
}

func TestARemoteOnAnotherHostGetsNoConnectionAndNoHint(t *testing.T) {
	s := newShop(t)
	s.squash(pgxTitle, pgxReason)
	s.pull()
	var connections atomic.Int32
	other := httptest.NewUnstartedServer(http.NotFoundHandler())
	other.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	other.Start()
	defer other.Close()
	s.checkout.Git("remote", "set-url", "origin", other.URL+"/acme/shop.git")
	t.Setenv("GH_ENTERPRISE_TOKEN", "corporate")
	if notes := s.wantRows("", "git not-stated"); notes != "" {
		t.Errorf("a hint: %s", notes)
	}
	_, _, err := s.run("", "check", "--github")
	wantText(t, fmt.Sprint(err), "no token is meant for that host")
	if s.wantCalls(0); connections.Load() != 0 {
		t.Error("the other host was contacted")
	}
}

func TestEachFailureToReadGitHubNamesItsRemedy(t *testing.T) {
	fail := func(op string, failure *githubtest.Failure) func(*shop) {
		return func(s *shop) { s.inject(githubtest.Fault{Op: op, Times: githubtest.Always, Fail: failure}) }
	}
	for name, c := range map[string]struct {
		arrange func(*shop)
		want    string
	}{
		"no token":      {func(s *shop) { s.t.Setenv("GITHUB_TOKEN", "") }, "gh auth login --hostname 127.0.0.1:"},
		"no remote":     {func(s *shop) { s.checkout.Git("remote", "remove", "origin") }, "git remote add"},
		"no git":        {func(s *shop) { s.must(os.RemoveAll(filepath.Join(s.checkout.Dir, ".git"))) }, "run this in a clone"},
		"not found":     {func(s *shop) { s.repo.Remove() }, "check `git remote get-url origin`, and give the token access"},
		"bad token":     {func(s *shop) { s.gh.ExpireTokens() }, "set GITHUB_TOKEN to a valid one"},
		"no permission": {func(s *shop) { s.gh.Grant("pull_requests", githubtest.None) }, "let the token in GITHUB_TOKEN read the pull requests of acme/shop"},
		"no network":    {fail("", githubtest.Disconnect()), "can be reached"},
		"a late fault":  {fail("pulls/list-reviews", githubtest.ServerError(http.StatusBadGateway)), "what was read is kept"},
		"a spent limit": {fail("", githubtest.RateLimited(http.StatusForbidden, time.Now().Add(time.Hour))), "run this again after "},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.squash(pgxTitle, pgxReason)
			s.pull()
			token := os.Getenv("GITHUB_TOKEN")
			c.arrange(s)
			out, _, err := s.run("/adr accept", "interview", "--github")
			wantText(t, fmt.Sprint(err), c.want)
			if out != "" || strings.Contains(fmt.Sprint(err), token) {
				t.Errorf("it printed %q, and %v", out, err)
			}
		})
	}
}

func TestFlagsThatDoNotGoWithGitHub(t *testing.T) {
	s := newShop(t)
	for flags, want := range map[string]string{
		"--remote=origin": "add --github", "--github --remote=other": "`git remote` lists them", "--github --changes=-": "takes no --github",
	} {
		_, _, err := s.run("", strings.Fields("check "+flags)...)
		wantText(t, fmt.Sprint(err), want)
	}
}
