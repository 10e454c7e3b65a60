package github

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
)

// ErrUnauthorised is GitHub rejecting a key or a token. It is not a
// *forge.Refused, because it can pass by itself: a new token may be rejected
// for its first seconds.
var ErrUnauthorised = errors.New("GitHub rejected adrbot's credentials")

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
	case isRateLimit(resp, message):
		return t.quota.block(resp.Header, time.Now())
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%w: %s", ErrUnauthorised, message)
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout || isTooNew(resp, message):
		return fmt.Errorf("GitHub failed: %s (%d)", message, status)
	}
	return &forge.Refused{Status: status, Message: message}
}

func isRateLimit(resp *http.Response, message string) bool {
	switch resp.StatusCode {
	case http.StatusTooManyRequests:
		return true
	case http.StatusForbidden:
		hasHeaders := resp.Header.Get(retryAfter) != "" || resp.Header.Get(rateRemaining) == "0"
		return hasHeaders || says(message, "rate limit", "submitted too quickly")
	case http.StatusUnprocessableEntity:
		return says(message, "submitted too quickly")
	}
	return false
}

// isTooNew reports a write that failed because part of GitHub has not heard of
// the issue or pull request yet.
func isTooNew(resp *http.Response, message string) bool {
	return resp.Request.Method != http.MethodGet && says(message, "could not resolve to", "issue not found")
}

// says reports whether a message holds any of these words, which are in lower case.
func says(message string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(strings.ToLower(message), w) })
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
	return ok && says(refused.Message, words...)
}

// IsSuspended reports whether err says that the installation is suspended.
func IsSuspended(err error) bool { return refusedWith(err, "installation has been suspended") }
