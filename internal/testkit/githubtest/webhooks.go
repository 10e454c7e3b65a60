package githubtest

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Delivery is one event for the App.
type Delivery struct {
	GUID          string
	Event, Action string // a push has no action
	Payload       []byte
	// Statuses holds the response to each attempt, zero where none came. As on
	// GitHub, a failed delivery is not tried again by itself.
	Statuses []int
}

// Webhooks sends signed deliveries to the App, one at a time and in order,
// from a goroutine of its own.
type Webhooks struct {
	cancel  context.CancelFunc
	stopped chan struct{}

	mu      sync.Mutex
	changed chan struct{} // closed and replaced when the queue changes
	url     string
	secret  string
	log     []attempt // oldest first
	holding bool
	all     []*Delivery
	held    []*Delivery
	queue   []*Delivery // the first is in flight
}

func startWebhooks() *Webhooks {
	ctx, cancel := context.WithCancel(context.Background())
	w := &Webhooks{cancel: cancel, stopped: make(chan struct{}), changed: make(chan struct{}), secret: WebhookSecret}
	go w.run(ctx)
	return w
}

func (w *Webhooks) stop() {
	w.cancel()
	<-w.stopped
}

// SetURL says where deliveries go. Events that happen while it is empty, as it
// is at first, are never delivered, so a test can set the scene unheard.
func (w *Webhooks) SetURL(url string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.url = url
}

// Send delivers any payload as the named event, and returns its GUID, or
// nothing while no URL is set.
func (w *Webhooks) Send(event string, payload []byte) string {
	var fields struct{ Action string }
	_ = json.Unmarshal(payload, &fields) // a malformed payload is delivered too
	id := make([]byte, 16)
	rand.Read(id)
	d := &Delivery{
		GUID:  fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]),
		Event: event, Action: fields.Action, Payload: payload,
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.url == "" {
		return ""
	}
	w.all = append(w.all, d)
	if w.holding {
		w.held = append(w.held, d)
	} else {
		w.setQueue(append(w.queue, d))
	}
	return d.GUID
}

// Hold keeps new deliveries back until they are released, dropped or resumed.
func (w *Webhooks) Hold() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.holding = true
}

// Resume ends a hold, and sends what is still held in its original order.
func (w *Webhooks) Resume() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setQueue(append(w.queue, w.held...))
	w.holding, w.held = false, nil
}

// Release sends one held delivery. The hold goes on.
func (w *Webhooks) Release(guid string) error {
	if err := w.unhold(guid, false); err != nil {
		return err
	}
	return w.Redeliver(guid)
}

// Drop loses one held delivery, which can still be redelivered. The API lists
// it as having timed out.
func (w *Webhooks) Drop(guid string) error { return w.unhold(guid, true) }

func (w *Webhooks) unhold(guid string, lost bool) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := indexOf(w.held, guid)
	if i < 0 {
		return fmt.Errorf("delivery %q is not held", guid)
	}
	if lost {
		w.record(w.held[i], 0)
	}
	w.held = slices.Delete(w.held, i, i+1)
	return nil
}

// Redeliver sends a delivery again with the same GUID, even during a hold.
func (w *Webhooks) Redeliver(guid string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := indexOf(w.all, guid)
	if i < 0 {
		return fmt.Errorf("there is no delivery %q", guid)
	}
	w.setQueue(append(w.queue, w.all[i]))
	return nil
}

// Held lists the deliveries kept back, oldest first.
func (w *Webhooks) Held() []Delivery {
	w.mu.Lock()
	defer w.mu.Unlock()
	return each(w.held, (*Delivery).clone)
}

// Deliveries lists every delivery, sent or not, oldest first.
func (w *Webhooks) Deliveries() []Delivery {
	w.mu.Lock()
	defer w.mu.Unlock()
	return each(w.all, (*Delivery).clone)
}

// Wait returns when no delivery is queued or in flight. Held ones do not count.
func (w *Webhooks) Wait(ctx context.Context) error {
	for {
		next, _, changed := w.peek()
		if next == nil {
			return nil
		}
		select {
		case <-changed:
		case <-w.stopped:
			return errors.New("the stand-in closed with deliveries unsent")
		case <-ctx.Done():
			return fmt.Errorf("waiting for a %s delivery: %w", next.Event, ctx.Err())
		}
	}
}

func (d *Delivery) clone() Delivery {
	c := *d
	c.Statuses = slices.Clone(d.Statuses)
	return c
}

func indexOf(deliveries []*Delivery, guid string) int {
	return slices.IndexFunc(deliveries, func(d *Delivery) bool { return d.GUID == guid })
}

func (w *Webhooks) setQueue(queue []*Delivery) {
	w.queue = queue
	close(w.changed)
	w.changed = make(chan struct{})
}

type endpoint struct{ url, secret string }

func (w *Webhooks) peek() (next *Delivery, to endpoint, changed <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.queue) > 0 {
		next = w.queue[0]
	}
	return next, endpoint{w.url, w.secret}, w.changed
}

func (w *Webhooks) run(ctx context.Context) {
	defer close(w.stopped)
	transport := &http.Transport{} // no proxy and, like GitHub, no redirects
	defer transport.CloseIdleConnections()
	for ctx.Err() == nil {
		next, to, changed := w.peek()
		if next == nil {
			select {
			case <-changed:
			case <-ctx.Done():
			}
			continue
		}
		status := deliver(ctx, transport, to, next)
		w.mu.Lock()
		w.record(next, status)
		next.Statuses = append(next.Statuses, status)
		w.setQueue(w.queue[1:])
		w.mu.Unlock()
	}
}

// deliver returns the status of the response, or zero if none came in time.
func deliver(ctx context.Context, transport http.RoundTripper, to endpoint, d *Delivery) int {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, post, to.url, bytes.NewReader(d.Payload))
	if err != nil {
		return 0
	}
	mac := hmac.New(sha256.New, []byte(to.secret))
	mac.Write(d.Payload)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "GitHub-Hookshot/stand-in")
	req.Header.Set("X-GitHub-Event", d.Event)
	req.Header.Set("X-GitHub-Delivery", d.GUID)
	req.Header.Set("X-GitHub-Hook-Installation-Target-ID", strconv.FormatInt(AppID, 10))
	req.Header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return 0
	}
	defer resp.Body.Close()
	_, _ = io.Copy(io.Discard, resp.Body) // read only so that the connection can be reused
	return resp.StatusCode
}
