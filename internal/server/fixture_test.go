package server

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

// world is a stand-in for GitHub, and a server that can be stopped and started.
type world struct {
	testing.TB
	gh     *githubtest.Server
	config Config
	server *Server
	log    logBuffer
}

func newWorld(tb testing.TB) *world {
	if t, isTest := tb.(*testing.T); isTest {
		t.Parallel()
	}
	w := &world{TB: tb, gh: openapi.Start(tb)}
	w.config = Config{
		DataDir: tb.TempDir(), GitHubURL: w.gh.URL, Unpaced: true,
		AppID: githubtest.AppID, PrivateKey: w.gh.PrivateKey, WebhookSecret: githubtest.WebhookSecret,
		Log: slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	return w
}

// start starts the server, on the same address as before if it ran before.
func (w *world) start() *world {
	w.Helper()
	server, err := Start(w.Context(), w.config)
	w.must(err)
	w.Cleanup(func() { w.must(server.Close()) })
	w.server, w.config.Listen = server, server.URL[len("http://"):]
	if server.SetupURL == "" {
		w.gh.Webhooks.SetURL(server.URL + "/webhook")
	}
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatalf("%v\n%s", err, w.log.String())
	}
}

func (w *world) repo(name string) *githubtest.Repo {
	w.Helper()
	repo, err := w.gh.CreateRepo(name, githubtest.RepoSpec{
		Files:         map[string]string{"README.md": "# Shop\n"},
		Collaborators: map[string]githubtest.Permission{"ada": githubtest.Write},
	})
	w.must(err)
	return repo
}

// waitIdle waits until GitHub and the server have nothing left for each other.
func (w *world) waitIdle() {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), 30*time.Second)
	defer cancel()
	for sent := -1; sent != len(w.gh.Webhooks.Deliveries()); {
		sent = len(w.gh.Webhooks.Deliveries())
		w.must(w.server.WaitIdle(ctx))
		w.must(w.gh.Webhooks.Wait(ctx))
		w.must(w.server.WaitIdle(ctx))
	}
}

// got gives a call's value, or fails the test.
func got[T any](value T, err error) func(*world) T {
	return func(w *world) T {
		w.Helper()
		w.must(err)
		return value
	}
}

// decide merges a pull request that holds a decision.
func (w *world) decide(repo *githubtest.Repo) int {
	w.Helper()
	n := got(repo.As("ada").OpenPull(githubtest.PullSpec{
		Title: "Use pgx instead of lib/pq", Body: "We chose pgx over lib/pq because " + reason + ".",
		Changes: []githubtest.Change{{Files: map[string]string{"db.go": "package db\n", "pool.go": "package db\n"}}},
	}))(w)
	got(repo.As("ada").Merge(n, githubtest.MergeSpec{Method: githubtest.Squash}))(w)
	return n
}

const reason = "lib/pq is in maintenance mode"

// wantTable waits until all is idle, and checks that a decision was raised once and that
// nothing was set aside.
func (w *world) wantTable(repo *githubtest.Repo, number int) {
	w.Helper()
	w.waitIdle()
	comments, aside := repo.Comments(number), got(w.server.SetAside(w.Context()))(w)
	if len(comments) != 1 || !strings.Contains(comments[0].Body, reason) || len(aside) > 0 {
		w.Fatalf("comments = %v, set aside = %v\n%s", comments, aside, w.log.String())
	}
}

// eventually is for what a timer sets off.
func (w *world) eventually(what string, done func() bool) {
	w.Helper()
	for end := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			w.Fatalf("waited in vain for %s\n%s", what, w.log.String())
		}
	}
}

func (w *world) wantMetric(line string) {
	w.Helper()
	if _, metrics := w.get(w.server.URL + "/metrics"); !strings.Contains(metrics, "\n"+line+"\n") {
		w.Errorf("the metrics lack %q", line)
	}
}

// cloneOf is where a repository's clone is kept.
func (w *world) cloneOf(repo *githubtest.Repo) string {
	return filepath.Join(w.config.DataDir, "clones", fmt.Sprint(repo.ID(), ".git"))
}

func (w *world) get(url string) (int, string) {
	w.Helper()
	req, err := http.NewRequestWithContext(w.Context(), http.MethodGet, url, nil)
	w.must(err)
	resp, err := http.DefaultClient.Do(req)
	w.must(err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	w.must(err)
	return resp.StatusCode, string(body)
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
