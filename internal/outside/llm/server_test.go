package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"adrbot/internal/mining/reading"
)

const testKey = "sk-hunter2"

var question = reading.Question{Instructions: "Point at the reason.", Text: "1. Private words.", Schema: json.RawMessage(`{"type":"object"}`)}

// call is a request as a server saw it. The first has the number 1.
type call struct {
	*http.Request
	number int
	body   object
}

func (c call) text() string {
	all := c.body["messages"].([]any)
	return all[len(all)-1].(object)["content"].(string)
}

type handler func(http.ResponseWriter, call)

// standIn is a model's server on loopback.
type standIn struct {
	*httptest.Server
	mu    sync.Mutex
	calls []call
	waits []time.Duration
}

// start answers with each handler in turn, and then keeps to the last.
func start(t *testing.T, handlers ...handler) *standIn {
	s := &standIn{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := call{Request: r}
		if err := json.NewDecoder(r.Body).Decode(&c.body); err != nil {
			t.Errorf("the request is not JSON: %v", err)
		}
		s.mu.Lock()
		c.number = len(s.calls) + 1
		s.calls = append(s.calls, c)
		s.mu.Unlock()
		handlers[min(c.number, len(handlers))-1](w, c)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *standIn) seen() []call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

func (s *standIn) settings(api string) Settings {
	return Settings{URL: s.URL + "/v1", Model: "m", Key: testKey, API: api, Budget: DefaultBudget}
}

// client notes its waits, and does not sleep through them.
func (s *standIn) client(t *testing.T, api string) *Client {
	t.Helper()
	c, err := New(s.settings(api))
	if err != nil {
		t.Fatal(err)
	}
	c.sleep = func(_ context.Context, d time.Duration) error {
		s.waits = append(s.waits, d)
		return nil
	}
	return c
}

// sends answers with a status, a body, and headers as names and values.
func sends(status int, body string, header ...string) handler {
	return func(w http.ResponseWriter, _ call) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// complains sends an error that echoes the key and the prompt, as real ones may.
func complains(status int, words string, header ...string) handler {
	return sends(status, fmt.Sprintf(`{"error":{"message":"%s; you sent %s and %s"}}`, words, testKey, question.Text), header...)
}

func chats(message, finish string, tokensIn int) handler {
	return sends(http.StatusOK, fmt.Sprintf(
		`{"choices":[{"message":%s,"finish_reason":%q}],"usage":{"prompt_tokens":%d,"completion_tokens":7}}`, message, finish, tokensIn))
}

func says(content string) handler { return chats(fmt.Sprintf(`{"content":%q}`, content), "stop", 20) }
