package server

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"time"

	"adrbot/internal/githubtest"
	"adrbot/internal/githubtest/openapi"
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
	w.gh.Webhooks.SetURL(server.URL + "/webhook")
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

// settle waits until GitHub and the server have nothing left for each other.
func (w *world) settle() {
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
