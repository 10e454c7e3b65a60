package asker

import (
	"sync"
	"time"

	"adrbot/internal/mining/reading"
)

// pause is how long the model is left alone after a failure that every call would meet.
const pause = time.Minute

// breaker holds such a failure while calls are paused. Its zero value is ready.
type breaker struct {
	mu    sync.Mutex
	reply reading.Reply
	until time.Time
}

// trip starts a pause, and reports false if one is under way already.
func (b *breaker) trip(now time.Time, failure reading.Reply) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now.Before(b.until) {
		return false
	}
	b.reply, b.until = failure, now.Add(pause)
	return true
}

// failure is the zero reply unless calls are paused.
func (b *breaker) failure(now time.Time) reading.Reply {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now.Before(b.until) {
		return b.reply
	}
	return reading.Reply{}
}
