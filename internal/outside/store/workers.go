package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"adrbot/internal/outside/forge"
)

// Handler handles events. Each repository's come one at a time, across all replicas.
type Handler interface {
	// Handle is called until it succeeds, returns a *forge.Refused or
	// [ErrPaused], or has failed too often. A *forge.Throttled is no failure,
	// and nor is the error with which [Questions.Ask] has an event wait.
	Handle(ctx context.Context, event forge.Event) error
	// GiveUp is called just before an event is set aside.
	GiveUp(ctx context.Context, event forge.Event, cause error) error
}

// Options tune the workers. A zero field has its default.
type Options struct {
	// Log defaults to slog's.
	Log *slog.Logger
	// Observe, if set, is told how each attempt ended.
	Observe func(kind forge.EventKind, outcome Outcome, took time.Duration)
	// Attempts is how often an event is tried. The default, 16, takes an hour.
	Attempts int
	// Lease is how long a dead worker keeps its repository. The default is 15 s.
	Lease time.Duration
	// SlowAfter is how long one repository may keep a worker. Its work then goes
	// on without one. The default is 3 s.
	SlowAfter time.Duration
}

const (
	foregroundWorkers = 8
	backgroundWorkers = 2
	// eventTimeout allows for the first fetch of a very large repository.
	eventTimeout = 20 * time.Minute
	// stopTimeout is how long interrupted work may take to return.
	stopTimeout = 5 * time.Second
)

// Workers hand the inbox's events to a [Handler].
type Workers struct {
	store   *Store
	handler Handler
	options Options
	river   *river.Client[*sql.Tx]
	turns   *turns

	stopping     chan struct{}
	stopDispatch func()
}

// Work starts workers, which run until they are stopped. An SQLite database
// must have those of only one process.
func (s *Store) Work(ctx context.Context, handler Handler, options Options) (*Workers, error) {
	ctx = context.WithoutCancel(ctx)
	options.Log = cmp.Or(options.Log, slog.Default())
	options.Attempts = cmp.Or(options.Attempts, 16)
	options.Lease = cmp.Or(options.Lease, 15*time.Second)
	options.SlowAfter = cmp.Or(options.SlowAfter, 3*time.Second)
	w := &Workers{store: s, handler: handler, options: options, turns: newTurns(ctx), stopping: make(chan struct{})}
	if !s.isPostgres() { // only one process uses SQLite, so any lease was left by one that has ended
		if _, err := s.db.ExecContext(ctx, `DELETE FROM leases WHERE state <> 'resting'`); err != nil {
			return nil, fmt.Errorf("starting the workers: %w", err)
		}
	}
	var err error
	if w.river, err = river.NewClient(s.driver, w.riverConfig()); err == nil {
		err = w.river.Start(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("starting the workers: %w", err)
	}
	w.stopDispatch = inBackground(ctx, w.dispatch)
	return w, nil
}

func (w *Workers) riverConfig() *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, job *river.Job[lease]) error {
		w.work(job.Args)
		return nil // what is left stays in the inbox, and gets another job
	}))
	return &river.Config{
		Workers: workers,
		Queues: map[string]river.QueueConfig{
			foreground.queue(): {MaxWorkers: foregroundWorkers},
			background.queue(): {MaxWorkers: backgroundWorkers},
		},
		Logger:                      slog.New(warnings{w.options.Log.Handler()}),
		FetchCooldown:               river.FetchCooldownMin,
		MaxAttempts:                 1,
		JobTimeout:                  eventTimeout + time.Minute,
		RescueStuckJobsAfter:        eventTimeout + 2*time.Minute,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: time.Hour,
	}
}

// Stop lets the running events finish, and interrupts them when ctx ends. An interrupted
// event stays in the inbox.
func (w *Workers) Stop(ctx context.Context) error {
	close(w.stopping)
	w.stopDispatch()
	defer w.turns.interrupt()
	stopped := make(chan error, 1)
	go func() {
		// Once River has stopped, no further turn can start.
		err := w.river.Stop(context.WithoutCancel(ctx))
		w.turns.running.Wait()
		stopped <- err
	}()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		w.turns.interrupt()
	}
	select {
	case err := <-stopped:
		return err
	case <-time.After(stopTimeout):
		return fmt.Errorf("work was still going on %s after it was interrupted", stopTimeout)
	}
}

// warnings drops River's account of its routine.
type warnings struct{ slog.Handler }

func (h warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
