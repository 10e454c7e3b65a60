package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/outside/llm"
)

const modelKey = "key-that-must-stay-secret"

// belief is a decision that the model sees in any item that names its choice.
// It points at the sentence that holds Why.
type belief struct{ Title, Chosen, Rejected, Why string }

// modelServer speaks chat completions on loopback.
type modelServer struct {
	mu      sync.Mutex
	prompts []string
	fault   http.HandlerFunc
	gate    chan struct{} // replies wait while it is open
}

// modelWorld is a world whose server reads with a model.
type modelWorld struct {
	*world
	*modelServer
}

func newModelWorld(t *testing.T, tree files, budget int) modelWorld {
	t.Helper()
	w := modelWorld{newUnwatchedWorld(t, tree), &modelServer{}}
	listening := httptest.NewServer(w.modelServer)
	t.Cleanup(listening.Close)
	w.model = llm.Settings{URL: listening.URL + "/v1", Model: "loopback", Key: modelKey, Budget: budget}
	w.start()
	return w
}

func (m *modelServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Messages []struct{ Content string } }
	body, _ := io.ReadAll(r.Body) // a short one is no JSON
	if json.Unmarshal(body, &request) != nil || len(request.Messages) != 2 || r.Header.Get("Authorization") != "Bearer "+modelKey {
		http.Error(w, "not a call", http.StatusBadRequest)
		return
	}
	prompt := request.Messages[1].Content
	m.mu.Lock()
	m.prompts = append(m.prompts, prompt)
	fault, gate := m.fault, m.gate
	m.mu.Unlock()
	if gate != nil {
		select {
		case <-gate:
		case <-r.Context().Done():
			return
		}
	}
	if fault == nil {
		fault = saying(findingsIn(prompt))
	}
	fault(w, r)
}

// saying replies with a completion.
func saying(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}`,
			must(json.Marshal(content)))
	}
}

// failing replies with an error that echoes the key, and asks not to be tried again.
func failing(status int, code string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Should-Retry", "false")
		http.Error(w, fmt.Sprintf(`{"error": {"code": %q, "message": "for %s"}}`, code, modelKey), status)
	}
}

func findingsIn(prompt string) string {
	findings := []map[string]any{}
	for i, item := range strings.Split("\n"+prompt, "\nITEM ")[1:] {
		for _, b := range beliefs {
			if !strings.Contains(item, b.Chosen) {
				continue
			}
			var reasons []int
			for line := range strings.Lines(item) {
				var number int
				if _, err := fmt.Sscanf(line, "[%d]", &number); err == nil && strings.Contains(line, b.Why) {
					reasons = append(reasons, number)
				}
			}
			findings = append(findings, map[string]any{
				"item": i + 1, "verdict": "decision", "title": b.Title, "chosen": b.Chosen, "rejected": []string{b.Rejected}, "reasons": reasons,
			})
		}
	}
	return string(must(json.Marshal(map[string]any{"findings": findings})))
}

// failWith answers every later call with a fault, or properly if that is nil.
func (m *modelServer) failWith(fault http.HandlerFunc) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.fault = fault
}

// hang keeps every later reply back until release is called.
func (m *modelServer) hang() (release func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	gate := make(chan struct{})
	m.gate = gate
	return func() { close(gate) }
}

func (m *modelServer) asked() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts)
}

func (w modelWorld) wantCalls(want int) {
	w.Helper()
	if asked := w.asked(); len(asked) != want {
		w.Fatalf("%d calls, want %d:\n%s", len(asked), want, strings.Join(asked, "---\n"))
	}
}

// until waits for something that happens while the server is not idle.
func (w *world) until(what string, holds func() bool) {
	w.Helper()
	for hung := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(hung) {
			w.Fatalf("waited in vain until %s", what)
		}
	}
}

func (w *world) metrics() string {
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(w.Context(), http.MethodGet, w.app.URL+"/metrics", nil)))
	w.ok(err)
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}
