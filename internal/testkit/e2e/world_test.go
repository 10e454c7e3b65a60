package e2e

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/llm"
	"adrbot/internal/server"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

const (
	branch = "adrbot/records"
	ledger = "docs/decisions/0000-not-logged.md"
	index  = "docs/decisions/INDEX.md"
)

type files = map[string]string

// world is a repository on the stand-in, and a server that watches it. Ada and
// Bo can write to the repository; nobody else can.
type world struct {
	testing.TB
	gh       *githubtest.Server
	repo     *githubtest.Repo
	app      *server.Server
	runner   *githubtest.Runner // set if a workflow watches in place of the server
	ada, bo  githubtest.Person
	log      journal
	dataDir  string
	jobsSeen int // how many of the runner's jobs the test has looked at
	model    llm.Settings
}

// journal keeps the server's warnings.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

func newWorld(tb testing.TB, tree files) *world {
	tb.Helper()
	w := newUnwatchedWorld(tb, tree)
	w.start()
	return w
}

// newUnwatchedWorld has no server yet.
func newUnwatchedWorld(tb testing.TB, tree files) *world {
	tb.Helper()
	if t, ok := tb.(*testing.T); ok {
		t.Parallel()
	}
	w := &world{TB: tb, gh: openapi.Start(tb)}
	all := files{"README.md": "# Shop\n"}
	maps.Copy(all, tree)
	w.repo = w.addRepo("acme/shop", githubtest.RepoSpec{Files: all})
	w.ada, w.bo = w.repo.As("ada"), w.repo.As("bo")
	return w
}

func (w *world) addRepo(name string, spec githubtest.RepoSpec) *githubtest.Repo {
	spec.Collaborators = map[string]githubtest.Permission{"ada": githubtest.Admin, "bo": githubtest.Write, "reader": githubtest.Read}
	return must(w.gh.CreateRepo(name, spec))
}

// start runs a server with an empty database.
func (w *world) start() {
	w.dataDir = w.TempDir()
	w.launch()
	w.waitIdle()
}

// launch runs a server on the world's data, and does not wait for its work.
func (w *world) launch() {
	app := must(server.Start(w.Context(), server.Config{
		DataDir: w.dataDir, GitHubURL: w.gh.URL, AppID: githubtest.AppID, PrivateKey: w.gh.PrivateKey,
		WebhookSecret: githubtest.WebhookSecret, Unpaced: true, Attempts: 4, Model: w.model,
		Log: slog.New(slog.NewTextHandler(io.MultiWriter(w.Output(), &w.log), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}))
	w.Cleanup(func() { w.ok(app.Close()) })
	w.app = app
	w.gh.Webhooks.SetURL(app.URL + "/webhook")
}

func (w *world) loseDatabase() {
	w.ok(w.app.Close())
	w.start()
}

// must is for steps that only set the scene.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// quiet waits until neither side has anything left to do.
func (w *world) quiet() {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), 2*time.Minute)
	defer cancel()
	for sent := -1; sent != len(w.gh.Webhooks.Deliveries()); {
		sent = len(w.gh.Webhooks.Deliveries())
		w.ok(w.gh.Webhooks.Wait(ctx))
		if w.runner != nil {
			w.ok(w.runner.WaitIdle(ctx))
		} else {
			w.ok(w.app.WaitIdle(ctx))
		}
	}
}

// waitIdle also expects that the server gave nothing up.
func (w *world) waitIdle() {
	w.Helper()
	w.quiet()
	if w.runner != nil {
		w.wantJobsPassed()
		return
	}
	if aside := must(w.app.SetAside(w.Context())); len(aside) > 0 {
		w.Fatalf("events were set aside: %+v", aside)
	}
}

// open opens a pull request by Ada, which changes some files or else some code.
func (w *world) open(title, body string, changed files) int {
	if changed == nil {
		changed = files{"src/a.go": "// " + title, "src/b.go": "// " + title, "src/c.go": "// " + title}
	}
	return must(w.ada.OpenPull(githubtest.PullSpec{Title: title, Body: body, Changes: []githubtest.Change{{Files: changed}}}))
}

func (w *world) merge(number int) {
	w.Helper()
	must(w.ada.Merge(number, githubtest.MergeSpec{Method: githubtest.Squash}))
	w.waitIdle()
}

// land opens a pull request and merges it.
func (w *world) land(title, body string, changed files) int {
	w.Helper()
	number := w.open(title, body, changed)
	w.merge(number)
	return number
}

func (w *world) push(to string, changed files) {
	w.Helper()
	must(w.ada.Commit(to, githubtest.Change{Message: "Edit by hand", Files: changed}))
	w.waitIdle()
}

// Two decisions, each with its reason.
func (w *world) landPgx() int {
	w.Helper()
	return w.land("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", nil)
}

func (w *world) landVite() int {
	w.Helper()
	return w.land("Switch from webpack to Vite", "We switch to Vite because webpack rebuilds took a minute.", nil)
}

// handoff holds a decision with a reason, two without, one with no alternative,
// and a chore.
const handoff = `# Handoff
Date: 2026-03-02

## Decisions Made
- Use PostgreSQL instead of MongoDB for orders because refunds need transactions.
- Use gRPC instead of REST between services.
- Use Terraform instead of Pulumi for infrastructure.
- Added a .gitignore for editor files.
`

// landHandoff returns the pull request, and each decision's row by a word of it.
func (w *world) landHandoff() (int, func(word string) int) {
	w.Helper()
	number := w.land("Add the handoff", "", files{"handoff/march.md": handoff})
	return number, func(word string) int { return w.row(number, word) }
}

func (w *world) row(number int, word string) (row int) {
	w.Helper()
	for line := range strings.Lines(w.table(number).Body) {
		if _, err := fmt.Sscanf(line, "| %d |", &row); err == nil && strings.Contains(line, word) {
			return row
		}
	}
	w.Fatalf("no row holds %q:\n%s", word, w.table(number).Body)
	return 0
}

func (w *world) botComments(number int) []githubtest.Comment {
	return slices.DeleteFunc(w.repo.Comments(number), func(c githubtest.Comment) bool { return !githubtest.IsBot(c.Author) })
}

func (w *world) table(number int) githubtest.Comment {
	w.Helper()
	tables := slices.DeleteFunc(w.botComments(number), func(c githubtest.Comment) bool { _, is := mark.ReadTable(c.Body); return !is })
	if len(tables) != 1 {
		w.Fatalf("#%d has %d tables among %+v", number, len(tables), w.repo.Comments(number))
	}
	return tables[0]
}

// say comments as Ada, and returns the reply.
func (w *world) say(number int, format string, args ...any) string {
	w.Helper()
	reply, _ := w.sayAs(w.ada, number, fmt.Sprintf(format, args...))
	if reply == "" {
		w.Fatalf("%q got no reply", format)
	}
	return reply
}

// sayAs checks that a command gets one reaction and at most one reply. A new
// table counts as the reply if there is no other.
func (w *world) sayAs(who githubtest.Person, number int, body string) (reply, reaction string) {
	w.Helper()
	id := must(who.Comment(number, body))
	w.waitIdle()
	newTable := ""
	for _, c := range w.repo.Comments(number) {
		if _, isTable := mark.ReadTable(c.Body); c.ID > id && isTable {
			newTable = c.Body
		} else if c.ID > id {
			if reply != "" {
				w.Fatalf("%q got a second reply:\n%s", body, c.Body)
			}
			reply = c.Body
		}
		if c.ID == id && len(c.Reactions) != 1 {
			w.Fatalf("%q got the reactions %+v", body, c.Reactions)
		} else if c.ID == id {
			reaction = c.Reactions[0].Content
		}
	}
	return cmp.Or(reply, newTable), reaction
}

func (w *world) recordPulls() []githubtest.Pull {
	return slices.DeleteFunc(w.repo.Pulls(), func(p githubtest.Pull) bool { return !githubtest.IsBot(p.Author) || !p.Open })
}

func (w *world) recordPull() githubtest.Pull {
	w.Helper()
	open := w.recordPulls()
	if len(open) != 1 {
		w.Fatalf("%d record pull requests are open", len(open))
	}
	return open[0]
}

func (w *world) noRecordPull() {
	w.Helper()
	if open := w.recordPulls(); len(open) > 0 {
		w.Fatalf("a record pull request is open:\n%s", open[0].Body)
	}
}

func (w *world) mergeRecords() {
	w.Helper()
	w.merge(w.recordPull().Number)
}

// file returns the one file at a revision whose path starts with prefix.
func (w *world) file(revision, prefix string) (path, text string) {
	w.Helper()
	all := must(w.repo.Files(revision))
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(p string) bool { return !strings.HasPrefix(p, prefix) })
	if len(paths) != 1 {
		w.Fatalf("%s has %d files at %s among %q", revision, len(paths), prefix, slices.Sorted(maps.Keys(all)))
	}
	return paths[0], all[paths[0]]
}

func (w *world) text(revision, prefix string) string {
	w.Helper()
	_, text := w.file(revision, prefix)
	return text
}

func (w *world) record(revision string, number int) string {
	w.Helper()
	return w.text(revision, fmt.Sprintf("docs/decisions/%04d-", number))
}

// wantRecords checks the numbers of the records at a revision.
func (w *world) wantRecords(revision string, numbers ...int) {
	w.Helper()
	var got []int
	for path := range must(w.repo.Files(revision)) {
		var n int
		if _, err := fmt.Sscanf(path, "docs/decisions/%4d-", &n); err == nil && path != ledger {
			got = append(got, n)
		}
	}
	if slices.Sort(got); !slices.Equal(got, numbers) {
		w.Fatalf("%s has the records %v, want %v", revision, got, numbers)
	}
}

func (w *world) wantIn(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func (w *world) wantNotIn(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			w.Fatalf("%q should not be in:\n%s", part, text)
		}
	}
}

func (w *world) wantSilence(number int) {
	w.Helper()
	if said := w.botComments(number); len(said) > 0 {
		w.Fatalf("adrbot spoke on #%d:\n%s", number, said[0].Body)
	}
}

// issue returns the "Decision log" issue.
func (w *world) issue() githubtest.Issue {
	w.Helper()
	own := slices.DeleteFunc(w.repo.Issues(), func(i githubtest.Issue) bool { return !githubtest.IsBot(i.Author) })
	if len(own) != 1 || own[0].Title != "Decision log" {
		w.Fatalf("adrbot's issues: %+v", own)
	}
	return own[0]
}

// handWritten is a record as a person would write it.
func handWritten(number int, title, decision string) string {
	return fmt.Sprintf("# %04d. %s\n\n- **Status:** Accepted\n- **Date:** 2024-05-01\n\n## Context\n\nWe had to pick.\n\n## Decision\n\n%s\n\n## Consequences\n\nNone known.\n",
		number, title, decision)
}
