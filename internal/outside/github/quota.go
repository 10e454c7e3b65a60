package github

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"

	"adrbot/internal/outside/forge"
)

const (
	retryAfter    = "Retry-After"
	rateLimit     = "X-Ratelimit-Limit"
	rateRemaining = "X-Ratelimit-Remaining"
	rateReset     = "X-Ratelimit-Reset"
)

type backgroundKey struct{}

// InBackground marks work that nobody is waiting for. Its calls leave a share
// of each rate limit for people's commands.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

func isBackground(ctx context.Context) bool { return ctx.Value(backgroundKey{}) != nil }

// quota is what GitHub has said about one installation's rate limits.
type quota struct {
	pacing sync.Mutex // held while a write is checked against the tally and added to it

	mu      sync.Mutex
	blocked time.Time // nothing may be sent before this
	scarce  time.Time // nor, before this, anything in the background
	strikes int       // limits met since the last success, with no word on how long to wait
}

func (q *quota) admit(background bool, now time.Time) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	until := q.blocked
	if background {
		until = later(until, q.scarce)
	}
	if now.Before(until) {
		return &forge.Throttled{Until: until}
	}
	return nil
}

// note keeps the last quarter of the hourly limit from background work.
func (q *quota) note(resp *http.Response, now time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if resp.StatusCode < http.StatusBadRequest {
		q.strikes = 0
	}
	limit, _ := number(resp.Header, rateLimit)
	if remaining, known := number(resp.Header, rateRemaining); known && remaining < limit/4 {
		q.scarce, _ = resetTime(resp.Header, now)
	}
}

// block stops all calls for as long as a rate-limited response asks.
func (q *quota) block(header http.Header, now time.Time) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	until, resets := resetTime(header, now)
	if seconds, given := number(header, retryAfter); given {
		until = now.Add(time.Duration(seconds) * time.Second)
	} else if !resets || header.Get(rateRemaining) != "0" {
		until = now.Add(time.Minute << min(q.strikes, 5))
		q.strikes++
	}
	// Clocks differ, so a time already past must not start a tight loop.
	q.blocked = later(q.blocked, later(until, now.Add(time.Second)))
	return &forge.Throttled{Until: q.blocked}
}

// resetTime is when the hourly limit starts again, which is within the hour.
func resetTime(header http.Header, now time.Time) (time.Time, bool) {
	seconds, given := number(header, rateReset)
	return time.Unix(min(seconds, now.Add(time.Hour+time.Minute).Unix()), 0), given
}

func number(header http.Header, name string) (int64, bool) {
	n, err := strconv.ParseInt(header.Get(name), 10, 64)
	return n, err == nil
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
