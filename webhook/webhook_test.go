package webhook

import (
	"context"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
)

const secret = "open sesame"

type inbox struct {
	events []Event
	err    error
}

func (i *inbox) Check(context.Context) error { return i.err }

func (i *inbox) Add(_ context.Context, events ...Event) error {
	if i.err == nil {
		i.events = append(i.events, events...)
	}
	return i.err
}

func routes(into *inbox, secret string) http.Handler {
	return New(Config{Secret: func() string { return secret }, Inbox: into, Log: slog.New(slog.DiscardHandler)})
}

func sign(with func() hash.Hash, secret, body string) string {
	mac := hmac.New(with, []byte(secret))
	mac.Write([]byte(body))
	return fmt.Sprintf("%x", mac.Sum(nil))
}

func request(method, target, body string) *http.Request {
	return httptest.NewRequestWithContext(context.Background(), method, target, strings.NewReader(body))
}

func delivery(event, body string) *http.Request {
	r := request(http.MethodPost, "/webhook", body)
	r.Header.Set("X-GitHub-Event", event)
	r.Header.Set("X-GitHub-Delivery", "d1")
	r.Header.Set("X-Hub-Signature-256", "sha256="+sign(sha256.New, secret, body))
	return r
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestAnswers(t *testing.T) {
	good := payloadOf(`"action": "closed", "pull_request": {"number": 4}`)
	set := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	form, chunked := set("Content-Type", "application/x-www-form-urlencoded"), func(r *http.Request) { r.ContentLength = -1 }
	padded := func(size int) string { return good + strings.Repeat(" ", size-len(good)) }
	for name, c := range map[string]struct {
		body   string
		change func(*http.Request)
		want   int
	}{
		"JSON":               {good, nil, 202},
		"a form":             {"payload=" + url.QueryEscape(good), form, 202},
		"JSON called a form": {good, form, 202},
		"an empty form":      {"other=1", form, 400},
		"no signature":       {good, set("X-Hub-Signature-256", ""), 401},
		"another secret":     {good, set("X-Hub-Signature-256", "sha256="+sign(sha256.New, "other", good)), 401},
		"SHA-1":              {good, set("X-Hub-Signature-256", "sha1="+sign(sha1.New, secret, good)), 401},
		"no event":           {good, set("X-GitHub-Event", ""), 400},
		"no delivery id":     {good, set("X-GitHub-Delivery", ""), 400},
		"an id like our own": {good, set("X-GitHub-Delivery", "catch-up/1/2"), 400},
		"another event":      {good, set("X-GitHub-Event", "star"), 200},
		"cut JSON":           {good[:20], nil, 400},
		"null":               {"null", nil, 400},
		"no body":            {"", nil, 400},
		"a body cut short":   {good, func(r *http.Request) { r.ContentLength++ }, 400},
		"25 MB":              {padded(maxBody), nil, 202},
		"25 MB, chunked":     {padded(maxBody), chunked, 202},
		"64 KB, chunked":     {padded(smallBody), chunked, 202},
		"too large":          {padded(maxBody + 1), nil, 413},
		"too large, chunked": {padded(maxBody + 1), chunked, 413},
	} {
		into, r := &inbox{}, delivery("pull_request", c.body)
		if c.change != nil {
			c.change(r)
		}
		if w := serve(routes(into, secret), r); w.Code != c.want || (len(into.events) == 1) != (c.want == 202) {
			t.Errorf("%s: %d %s, with %d events; want %d", name, w.Code, w.Body, len(into.events), c.want)
		}
	}
}

func TestAnEmptySecretAcceptsNothing(t *testing.T) {
	r := delivery("ping", "{}")
	r.Header.Set("X-Hub-Signature-256", "sha256="+sign(sha256.New, "", "{}"))
	if w := serve(routes(&inbox{}, ""), r); w.Code != http.StatusServiceUnavailable {
		t.Errorf("status %d", w.Code)
	}
}

func TestAFailingInbox(t *testing.T) {
	h := routes(&inbox{err: errors.New("disk full at /private/path")}, secret)
	for r, want := range map[*http.Request]int{
		delivery("repository", payloadOf(`"action": "renamed"`)): 503,
		request(http.MethodGet, "/readyz", ""):                   503,
		request(http.MethodGet, "/healthz", ""):                  200,
	} {
		if w := serve(h, r); w.Code != want || strings.Contains(w.Body.String(), "private") {
			t.Errorf("%s: %d %s", r.URL, w.Code, w.Body)
		}
	}
	if w := serve(h, request(http.MethodGet, "/metrics", "")); !strings.Contains(w.Body.String(), `adrbot_deliveries_total{code="503"} 1`) {
		t.Errorf("metrics:\n%s", w.Body)
	}
}

// stalled is a body that says when it is read, and then waits.
type stalled struct{ read, end chan struct{} }

func (s stalled) Read([]byte) (int, error) {
	s.read <- struct{}{}
	<-s.end
	return 0, io.ErrUnexpectedEOF
}

func TestLargeBodiesWaitTheirTurnAndOthersDoNot(t *testing.T) {
	h, body := routes(&inbox{}, secret), stalled{make(chan struct{}, 20), make(chan struct{})}
	var flood sync.WaitGroup
	for range cap(body.read) {
		r := delivery("ping", "{}")
		r.Body, r.ContentLength = io.NopCloser(body), maxBody
		flood.Go(func() { serve(h, r) })
	}
	<-body.read
	for _, size := range []int{2, mediumBody} {
		if w := serve(h, delivery("ping", "{}"+strings.Repeat(" ", size-2))); w.Code != http.StatusOK {
			t.Errorf("%d bytes: status %d", size, w.Code)
		}
	}
	if more := len(body.read); more > 0 {
		t.Errorf("%d more large bodies were read at once", more)
	}
	close(body.end)
	flood.Wait()
	if w := serve(h, delivery("ping", "{}"+strings.Repeat(" ", maxBody-2))); w.Code != http.StatusOK {
		t.Errorf("afterwards: status %d", w.Code)
	}
}
