package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
)

// ErrPaused is how a [Handler] keeps an event until its repository is
// remembered as not suspended.
var ErrPaused = errors.New("the installation is suspended")

// Outcome is how an attempt at an event ended.
type Outcome string

// The outcomes.
const (
	Done        Outcome = "done"
	Failed      Outcome = "failed" // and it will be tried again
	SetAside    Outcome = "set-aside"
	Throttled   Outcome = "throttled"
	Paused      Outcome = "paused"
	Waiting     Outcome = "waiting"     // for a language model's replies
	Interrupted Outcome = "interrupted" // by a shutdown or a lost lease
)

type result struct {
	outcome Outcome
	due     time.Time // of the next attempt
	err     error
}

func (r result) failure() string { return storable(r.err.Error()) }

// storable is the start of a message, as text that any database takes.
func storable(text string) string {
	text = strings.ReplaceAll(text, "\x00", "")
	return strings.ToValidUTF8(text[:min(len(text), 1000)], "")
}

// backoff is the wait after a failed attempt: a quarter of a second, doubling
// up to a quarter of an hour.
func backoff(attempt int) time.Duration {
	return min(250*time.Millisecond<<min(attempt-1, 20), 15*time.Minute)
}

func (w *Workers) attempt(ctx context.Context, c claim) result {
	started := time.Now()
	log := w.options.Log.With("delivery", c.event.Delivery, "kind", c.event.Kind, "repo_id", c.event.Repo.ID, "attempt", c.attempt)
	r := w.handle(ctx, log, c)
	w.report(ctx, log, c.event.Kind, r, time.Since(started))
	return r
}

// handle gives an event to the handler, and tells the handler if that attempt
// was the last.
func (w *Workers) handle(ctx context.Context, log *slog.Logger, c claim) result {
	if c.unreadable != nil {
		// An event that cannot be decoded is set aside at once: a retry would fail too, and
		// nobody can be told.
		return result{outcome: SetAside, err: c.unreadable}
	}
	err := errors.New("the server died during the last attempt")
	if c.attempt <= w.options.Attempts {
		err = guarded(ctx, log, func(ctx context.Context) error { return w.handler.Handle(ctx, c.event) })
	}
	r := w.judge(ctx, c, err)
	if r.outcome != SetAside {
		return r
	}
	err = guarded(ctx, log, func(ctx context.Context) error { return w.handler.GiveUp(ctx, c.event, r.err) })
	told := w.judge(ctx, c, err)
	if told.outcome == Throttled || told.outcome == Interrupted {
		return told
	}
	if err != nil {
		log.Warn("cannot say that an event was set aside", "error", err)
	}
	return r
}

func (w *Workers) judge(ctx context.Context, c claim, err error) result {
	throttled, isThrottled := errors.AsType[*forge.Throttled](err)
	switch {
	case err == nil:
		return result{outcome: Done}
	case ctx.Err() != nil:
		return result{outcome: Interrupted, due: time.UnixMilli(0)}
	case isThrottled:
		return result{Throttled, throttled.Until, err}
	case errors.Is(err, reading.ErrAsking): // its unanswered questions keep it from being taken
		return result{outcome: Waiting, due: time.UnixMilli(0)}
	case errors.Is(err, ErrPaused):
		return result{outcome: Paused}
	case forge.IsRefused(err) || c.attempt >= w.options.Attempts:
		return result{outcome: SetAside, err: err}
	}
	return result{Failed, time.Now().Add(backoff(c.attempt)), err}
}

func (w *Workers) report(ctx context.Context, log *slog.Logger, kind forge.EventKind, r result, took time.Duration) {
	level := map[Outcome]slog.Level{Failed: slog.LevelWarn, SetAside: slog.LevelError}[r.outcome]
	if r.err != nil {
		log = log.With("error", r.failure())
	}
	log.Log(ctx, level, "event "+string(r.outcome), "took", took.Round(time.Millisecond))
	if w.options.Observe != nil {
		w.options.Observe(kind, r.outcome, took)
	}
}

// guarded runs a handler with a time limit, and turns its panic into an error.
func guarded(ctx context.Context, log *slog.Logger, run func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, eventTimeout)
	defer cancel()
	defer func() {
		switch value := recover().(type) {
		case nil:
			return
		case runtime.Error:
			err = fmt.Errorf("panic: %w", value)
		default: // the value could hold a repository's text
			err = fmt.Errorf("panic with a value of type %T", value)
		}
		log.Error("the handler panicked", "stack", string(debug.Stack()))
	}()
	return run(ctx)
}
