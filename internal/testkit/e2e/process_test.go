package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"adrbot/internal/server"
	"adrbot/internal/testkit/githubtest"
)

// childVariable holds the settings with which the test binary becomes a server.
const childVariable = "ADRBOT_TEST_CHILD"

type childSettings struct{ DataDir, DatabaseURL, GitHubURL, Key, Secret string }

func TestMain(m *testing.M) {
	if settings := os.Getenv(childVariable); settings != "" {
		serveAsChild(settings)
		return
	}
	if lease := os.Getenv(jobVariable); lease != "" {
		os.Exit(runAsJob(lease))
	}
	m.Run()
}

func serveAsChild(encoded string) {
	var s childSettings
	if err := json.Unmarshal([]byte(encoded), &s); err != nil {
		panic(err)
	}
	app := must(server.Start(context.Background(), server.Config{
		DataDir: s.DataDir, DatabaseURL: s.DatabaseURL, GitHubURL: s.GitHubURL,
		AppID: githubtest.AppID, PrivateKey: []byte(s.Key), WebhookSecret: s.Secret,
		Unpaced: true, RecoverEvery: 2 * time.Second,
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	}))
	fmt.Println(app.URL)
	_, _ = io.Copy(io.Discard, os.Stdin) // it ends with the test, however that ends
}

// replica is a server in a process of its own.
type replica struct {
	tb       testing.TB
	settings childSettings

	mu  sync.Mutex
	cmd *exec.Cmd
	url string
}

func startReplica(tb testing.TB, gh *githubtest.Server, databaseURL string) *replica {
	r := &replica{tb: tb, settings: childSettings{tb.TempDir(), databaseURL, gh.URL, string(gh.PrivateKey), githubtest.WebhookSecret}}
	r.start()
	tb.Cleanup(r.kill)
	return r
}

func (r *replica) start() {
	cmd := exec.CommandContext(context.WithoutCancel(r.tb.Context()), must(os.Executable()))
	cmd.Env = append(os.Environ(), childVariable+"="+string(must(json.Marshal(r.settings))))
	cmd.Stderr = os.Stderr
	must(cmd.StdinPipe())
	stdout := bufio.NewScanner(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil || !stdout.Scan() {
		r.tb.Errorf("the server did not start: %v", err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cmd, r.url = cmd, stdout.Text()
}

// kill gives the process no warning, as kill -9 does.
func (r *replica) kill() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.cmd.Process.Kill()
	_ = r.cmd.Wait() // it reports the kill
}

func (r *replica) address() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.url
}

// dice is a seeded source of chance that goroutines can share.
type dice struct {
	mu   sync.Mutex
	rand *rand.Rand
}

func (d *dice) below(n int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rand.IntN(n)
}

func (d *dice) percent(chance int) bool { return d.below(100) < chance }

// network carries deliveries to the replicas, badly: it drops some, repeats
// some, and lets others overtake some.
type network struct {
	ctx      context.Context
	dice     *dice
	replicas []*replica
	late     sync.WaitGroup

	dropped, repeated, delayed atomic.Int64
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	switch luck := n.dice.below(100); {
	case luck < 5:
		n.dropped.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	case luck < 15:
		n.delayed.Add(1)
		header := r.Header.Clone()
		n.late.Go(func() {
			for pause(n.ctx, time.Duration(n.dice.below(800))*time.Millisecond) && n.forward(header, body) >= http.StatusMultipleChoices {
				continue // GitHub has been told that it arrived
			}
		})
	case luck < 25:
		n.repeated.Add(1)
		n.forward(r.Header, body)
		fallthrough
	default:
		w.WriteHeader(n.forward(r.Header, body))
	}
}

func (n *network) forward(header http.Header, body []byte) int {
	to := n.replicas[n.dice.below(len(n.replicas))]
	request := must(http.NewRequestWithContext(n.ctx, http.MethodPost, to.address()+"/webhook", bytes.NewReader(body)))
	request.Header = header.Clone()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return http.StatusBadGateway
	}
	response.Body.Close()
	return response.StatusCode
}

// pause waits, and reports whether there is still time to go on.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
