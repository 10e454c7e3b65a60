package main

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/gittest"
)

const swapMessage = "Use chi instead of gorilla/mux\n\nWe chose chi over gorilla/mux because it lets each module mount its own routes.\n"

var (
	withMux = map[string]string{"go.mod": "module shop\n\nrequire github.com/gorilla/mux v1.8.1\n"}
	withChi = map[string]string{"go.mod": "module shop\n\nrequire github.com/go-chi/chi/v5 v5.1.0\n"}
)

// play runs the sandbox, which must succeed and log nothing.
func play(ctx context.Context, t *testing.T, in io.Reader, args ...string) string {
	t.Helper()
	var out, log strings.Builder
	if code := run(ctx, args, in, &out, &log); code != 0 || log.Len() > 0 {
		t.Fatalf("exit status %d\n%s\n%s", code, &out, &log)
	}
	return out.String()
}

// wantCleanUp fails the test if it leaves anything in the temporary folder.
func wantCleanUp(t *testing.T) {
	t.Helper()
	tmp := t.TempDir()
	t.Setenv("TMPDIR", tmp)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(tmp); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func script(t *testing.T, input string, args ...string) string {
	t.Helper()
	return play(t.Context(), t, strings.NewReader(input), args...)
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("no %q in its place in:\n%s", part, text)
		}
	}
}

// contents reads every file under dir, by its path from there.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		all[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// logIn joins the files of the log in a checkout.
func logIn(t *testing.T, checkout string) (log string) {
	t.Helper()
	for _, text := range contents(t, filepath.Join(checkout, "docs", "decisions")) {
		log += text
	}
	return log
}

func TestSampleGoesFromTableToMergedRecords(t *testing.T) {
	t.Run("as a server", func(t *testing.T) { holdSampleConversation(t) })
	t.Run("as an Action", func(t *testing.T) { holdSampleConversation(t, "--action") })
}

func holdSampleConversation(t *testing.T, flags ...string) {
	t.Helper()
	wantCleanUp(t)
	const reason = "Rounding lost a penny on large baskets."
	keep := filepath.Join(t.TempDir(), "new", "kept")
	out := script(t, "merge\n\nNice work\n/adr accept\n/adr why 2 "+reason+"\nmerge", append(flags, "--keep", keep)...)
	wantInOrder(t, out,
		"stand-in", "You merged #1: Use pgx instead of lib/pq",
		"| # | Decision |", "STATED", "lib/pq is in maintenance mode", "NOT STATED", "/adr dont-remember 2", "Below the bar: 1", "the imports in the store package",
		"> merge", "There is no record PR",
		"> Nice work", "answers only lines that start with `/adr`",
		"> /adr accept", "adrbot opened the record PR, #2", "+++ b/docs/decisions/0001-", "adrbot edited its comment", "adrbot commented on #1",
		"> /adr why 2", "adrbot updated the record PR, #2", "+++ b/docs/decisions/0002-", reason,
		"> merge", "You merged the record PR, #2", "checked out in "+keep)
	for _, noise := range []string{"<!-- adrbot:", "<details>", "Preview 1", "\x1b", "was not merged"} {
		if strings.Contains(out, noise) {
			t.Errorf("the output holds %q:\n%s", noise, out)
		}
	}
	for _, want := range []string{"lib/pq is in maintenance mode", reason, "below-bar"} {
		wantInOrder(t, logIn(t, keep), want)
	}
}

func TestReplaysTheNewestCommit(t *testing.T) {
	t.Parallel()
	twoCommits := func(t *testing.T) *gittest.Repo {
		r := gittest.New(t)
		r.Commit("Start", withMux)
		r.Commit(swapMessage, withChi)
		return r
	}
	clone := func(t *testing.T, flag string) string {
		r, dir := twoCommits(t), filepath.Join(t.TempDir(), "my clone")
		r.Git("clone", flag, "file://"+filepath.ToSlash(r.Dir), dir)
		return dir
	}
	for name, c := range map[string]struct {
		repo   func(*testing.T) string
		caveat string
	}{
		"detached, with uncommitted work": {repo: func(t *testing.T) string {
			r := gittest.New(t)
			r.Commit("Start", withMux)
			r.Git("switch", "--detach")
			r.Commit(swapMessage, withChi)
			r.Write(withMux)
			return r.Dir
		}},
		"the only commit": {caveat: "also the first", repo: func(t *testing.T) string {
			r := gittest.New(t)
			r.Commit(swapMessage, withChi)
			return r.Dir
		}},
		"a merge": {repo: func(t *testing.T) string {
			r := gittest.New(t)
			r.Commit("Start", withMux)
			r.Git("switch", "--create", "chi")
			r.Commit("Change the router", withChi)
			r.Git("switch", "main")
			r.Commit("Add a README", map[string]string{"README.md": "# Shop\n"})
			r.Git("merge", "--no-ff", "-m", "Merge pull request #7 from ada/chi\n\n"+swapMessage, "chi")
			return r.Dir
		}},
		"shallow, with its parent":    {caveat: "last two commits", repo: func(t *testing.T) string { return clone(t, "--depth=2") }},
		"shallow, without its parent": {caveat: "git fetch --deepen=1", repo: func(t *testing.T) string { return clone(t, "--depth=1") }},
		"bare":                        {repo: func(t *testing.T) string { return clone(t, "--bare") }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo, keep := c.repo(t), t.TempDir()
			before := contents(t, repo)
			requireWholeHistory(t, repo)
			out := script(t, "/adr accept\nmerge\n", repo, "--keep", keep)
			wantInOrder(t, out, c.caveat, "You merged #1: Use chi instead of gorilla/mux", "| 1 |", "You merged the record PR")
			wantInOrder(t, logIn(t, keep), "it lets each module mount its own routes")
			if got := contents(t, keep)["go.mod"]; got != withChi["go.mod"] {
				t.Errorf("the checkout's go.mod is %q", got)
			}
			if !maps.Equal(before, contents(t, repo)) {
				t.Error("the repository was changed")
			}
		})
	}
}

// requireWholeHistory stops a test before the App can fetch from a shallow
// stand-in, which starts git processes without end.
func requireWholeHistory(t *testing.T, repo string) {
	t.Helper()
	r, err := newestCommit(t.Context(), repo, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	github, err := githubtest.Start(githubtest.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer github.Close()
	copied, err := github.CreateRepo("sandbox/copy", r.repo)
	if err != nil {
		t.Fatal(err)
	}
	if shallow, err := git(t.Context(), copied.GitDir(), "rev-parse", "--is-shallow-repository"); shallow != "false" {
		t.Fatalf("is the stand-in's copy shallow? %q, %v", shallow, err)
	}
}

func TestSaysSoWhenAdrbotStaysSilent(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Commit("Start", map[string]string{"README.md": "# Shpo\n"})
	r.Commit("Fix a typo\x1b[2J", map[string]string{"README.md": "# Shop\n"})
	out := script(t, "/adr help\n/adr new Redis over Memcached because we need sorted sets\n/adr accept\n", "--keep="+t.TempDir(), r.Dir)
	wantInOrder(t, out, "adrbot stayed silent", "`/adr scan`", "> /adr help", "| Command | Effect |", "opened the record PR", "we need sorted sets", "was not merged")
	if strings.Contains(out, "\x1b") {
		t.Error("a commit's escape sequence reached the terminal")
	}
}

func TestCancelShowsThePreviewsThatTheTableLeavesOut(t *testing.T) {
	t.Parallel()
	wantInOrder(t, script(t, "/adr cancel\n"), previewsNote, "> /adr cancel", "Preview 1: Use pgx", "## Alternatives considered")
}

func TestGoesOnAfterACommentThatIsTooLong(t *testing.T) {
	t.Parallel()
	wantInOrder(t, script(t, strings.Repeat("long ", 20_000)+"\nmerge\n"), "refused that comment", "There is no record PR")
}

// interrupter is a person who presses Ctrl-C at the first prompt.
type interrupter struct {
	press func()
	done  <-chan struct{}
}

func (i interrupter) Read([]byte) (int, error) {
	i.press()
	<-i.done
	return 0, io.EOF
}

func TestInterruptCleansUpAndStillKeeps(t *testing.T) {
	wantCleanUp(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	keep := t.TempDir()
	play(ctx, t, interrupter{cancel, t.Context().Done()}, "--keep", keep)
	wantInOrder(t, contents(t, keep)["go.mod"], "jackc/pgx")
}

func TestRefusesBadInputBeforeStarting(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Start", map[string]string{"sub/a.txt": "a\n"})
	file := filepath.Join(r.Dir, "sub", "a.txt")
	sha256 := t.TempDir()
	r.Git("init", "--object-format=sha256", sha256)
	r.Git("-C", sha256, "-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "--allow-empty", "--message=Start")
	partial := t.TempDir()
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git("clone", "--filter=blob:none", "--no-checkout", "file://"+filepath.ToSlash(r.Dir), partial)
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{file}, "is not a folder"},
		{[]string{t.TempDir()}, "is not a git repository"},
		{[]string{filepath.Dir(file)}, "is a folder inside a repository"},
		{[]string{gittest.New(t).Dir}, "has no commit"},
		{[]string{sha256}, "SHA-256"},
		{[]string{partial}, "is a partial clone"},
		{[]string{"--keep", r.Dir}, "is not empty"},
		{[]string{"--keep", file}, "new or empty folder"},
		{[]string{r.Dir, "--keep", filepath.Join(r.Dir, "out")}, "never changes"},
		{[]string{r.Dir, r.Dir}, "at most 1"},
		{[]string{"--kep"}, "unknown flag"},
	} {
		var out, log strings.Builder
		code := run(t.Context(), c.args, strings.NewReader(""), &out, &log)
		if code != 2 || out.Len() > 0 || !strings.Contains(log.String(), c.want) {
			t.Errorf("%q: exit status %d, output %q, error %q; want 2, nothing and %q", c.args, code, &out, &log, c.want)
		}
	}
}

func TestTickTicksABox(t *testing.T) {
	t.Parallel()
	out := script(t, "tick nothing like this\nbecause rounding lost a penny\ntick\n")
	wantInOrder(t, out, "No empty box", "- [ ] Log row 2", "> tick", "+++ b/docs/decisions/0001-", "rounding lost a penny", "confirmed their answer")
	if strings.Contains(out, "<!-- adrbot:") {
		t.Errorf("a hidden mark is shown:\n%s", out)
	}
}
