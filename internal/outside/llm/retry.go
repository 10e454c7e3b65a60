package llm

import (
	"net/http"
	"strconv"
	"time"
)

const (
	maxRetries = 2
	firstWait  = time.Second
	// maxWait is the longest that a server may ask a call to wait. Limits by the minute pass within it.
	maxWait = time.Minute
)

// withAdvice applies what a reply's headers say about trying again.
func withAdvice(fault outcome, header http.Header, now time.Time) outcome {
	if !fault.temporary {
		return fault
	}
	fault.wait = retryAfter(header, now)
	if fault.wait > maxWait {
		return fatal(fault.Kind, fault.Failure+", and it asks for a wait of over a minute")
	}
	fault.temporary = header.Get("X-Should-Retry") != "false"
	return fault
}

// retryAfter returns the wait that the headers ask for, or 0.
func retryAfter(header http.Header, now time.Time) time.Duration {
	for _, h := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if n, err := strconv.ParseFloat(header.Get(h.name), 64); err == nil && n >= 0 {
			return time.Duration(min(n*float64(h.unit), float64(24*time.Hour))) // no overflow
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(date.Sub(now), 0)
	}
	return 0
}
