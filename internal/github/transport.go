package github

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"adrbot/internal/forge"
)

// ErrUnauthorised is GitHub rejecting a key or a token. It is not a
// *forge.Refused, because it can pass by itself: a new token may be rejected
// for its first seconds.
var ErrUnauthorised = errors.New("GitHub rejected the App's credentials")

func newNetwork() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     30 * time.Second,
		MaxIdleConnsPerHost: 8,
	}
}

// transport turns GitHub's failures into errors before go-github sees them,
// since that takes a 429 for a plain error.
type transport struct {
	network http.RoundTripper
	quota   *quota
	observe func(status int) // may be nil
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := t.quota.admit(isBackground(req.Context()), time.Now()); err != nil {
		return nil, err
	}
	resp, err := t.network.RoundTrip(req)
	if err != nil {
		t.report(0)
		return nil, err
	}
	t.report(resp.StatusCode)
	t.quota.note(resp, time.Now())
	if resp.StatusCode < http.StatusBadRequest {
		return resp, nil
	}
	defer resp.Body.Close()
	return nil, t.classify(resp)
}

func (t *transport) report(status int) {
	if t.observe != nil {
		t.observe(status)
	}
}

func (t *transport) classify(resp *http.Response) error {
	status, message := resp.StatusCode, readMessage(resp)
	switch {
	case status == http.StatusTooManyRequests || status == http.StatusForbidden && isRateLimit(resp.Header, message):
		return t.quota.block(resp.Header, time.Now())
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%w: %s", ErrUnauthorised, message)
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout:
		return fmt.Errorf("GitHub failed: %s (%d)", message, status)
	}
	return &forge.Refused{Status: status, Message: message}
}

func isRateLimit(header http.Header, message string) bool {
	return header.Get(retryAfter) != "" || header.Get(rateRemaining) == "0" || strings.Contains(strings.ToLower(message), "rate limit")
}

// readMessage gives GitHub's words for a failure, on one line.
func readMessage(resp *http.Response) string {
	var body struct {
		Message string
		Errors  []json.RawMessage
	}
	_ = json.NewDecoder(io.LimitReader(resp.Body, 16<<10)).Decode(&body) // a proxy's page has no message
	message := cmp.Or(body.Message, http.StatusText(resp.StatusCode))
	for _, raw := range body.Errors {
		if detail := readDetail(raw); detail != "" {
			message += ": " + detail
		}
	}
	return strings.Join(strings.Fields(message), " ")
}

// readDetail reads one of a failure's "errors", which is a string or an object.
func readDetail(raw json.RawMessage) string {
	var detail struct{ Message, Field, Code string }
	if json.Unmarshal(raw, &detail.Message) != nil && json.Unmarshal(raw, &detail) != nil {
		return ""
	}
	return cmp.Or(detail.Message, strings.TrimSpace(detail.Field+" "+detail.Code))
}

// refusedWith reports whether GitHub refused with any of these words.
func refusedWith(err error, words ...string) bool {
	refused, ok := errors.AsType[*forge.Refused](err)
	for _, w := range words {
		if ok && strings.Contains(strings.ToLower(refused.Message), w) {
			return true
		}
	}
	return false
}

// IsSuspended reports whether err says that the installation is suspended.
func IsSuspended(err error) bool { return refusedWith(err, "installation has been suspended") }

// IsGone reports whether an error of [Repo.Confirm] says that the App no
// longer has the repository.
func IsGone(err error) bool {
	refused, ok := errors.AsType[*forge.Refused](err)
	return forge.IsMissing(err) || ok && refused.Status == http.StatusUnprocessableEntity
}
