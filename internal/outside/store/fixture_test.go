package store

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/store/storetest"
)

// database is one empty database, which can be opened more than once.
type database struct {
	*testing.T
	*Store
	url, dir string
	ctx      context.Context // ends when the test has plainly hung
}

// onBoth runs a test of the conformance suite.
func onBoth(t *testing.T, test func(database)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(newDatabase(t, "")) })
	t.Run("postgres", func(t *testing.T) { test(newDatabase(t, storetest.Postgres(t))) })
}

func newDatabase(t *testing.T, url string) database {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return database{T: t, url: url, dir: t.TempDir(), ctx: ctx}.again()
}

// again opens the database as another process would.
func (d database) again() database {
	d.Helper()
	var err error
	d.Store, err = Open(d.ctx, d.url, d.dir)
	d.must(err)
	d.Cleanup(func() { d.must(d.Close()) })
	return d
}

func (d database) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d database) add(events ...forge.Event) {
	d.Helper()
	d.must(d.Add(d.ctx, events...))
}

func (d database) sql(statement string) {
	d.Helper()
	_, err := d.db.ExecContext(d.ctx, statement)
	d.must(err)
}

func (d database) wantCounts(pending, aside int) {
	d.Helper()
	counts, err := d.Counts(d.ctx)
	d.must(err)
	if counts.Pending != pending || counts.Aside != aside {
		d.Errorf("counts = %+v, want %d pending and %d aside", counts, pending, aside)
	}
}

func (d database) await(signal <-chan struct{}) {
	d.Helper()
	select {
	case <-signal:
	case <-d.ctx.Done():
		d.Fatal("waited in vain")
	}
}

// work starts workers. stop interrupts them.
func (d database) work(h Handler, options Options) (stop func()) {
	d.Helper()
	options.Log = slog.New(slog.DiscardHandler)
	workers, err := d.Work(d.ctx, h, options)
	d.must(err)
	stop = sync.OnceFunc(func() {
		ended, cancel := context.WithCancel(d.ctx)
		cancel()
		d.must(workers.Stop(ended))
	})
	d.Cleanup(stop)
	return stop
}

// wantWorked waits for the inbox, and compares the calls so far.
func (d database) wantWorked(r *recorder, want ...string) {
	d.Helper()
	d.must(d.WaitIdle(d.ctx))
	if got := r.calls(); !slices.Equal(got, want) {
		d.Errorf("calls = %q, want %q", got, want)
	}
}

func command(repo int64, delivery string) forge.Event {
	return forge.Event{Delivery: delivery, Kind: forge.Commented, Repo: forge.Repo{ID: repo, Installation: 7}}
}

func chore(repo int64, delivery string) forge.Event {
	event := command(repo, delivery)
	event.Kind = forge.Backfill
	return event
}

// recorder is a Handler that notes each call. do is told the attempt, from 1.
type recorder struct {
	do func(ctx context.Context, event forge.Event, attempt int) error

	mu  sync.Mutex
	log []string
}

func (r *recorder) note(call string) (times int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.log = append(r.log, call)
	for _, earlier := range r.log {
		if earlier == call {
			times++
		}
	}
	return times
}

func (r *recorder) calls() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.log)
}

func (r *recorder) Handle(ctx context.Context, event forge.Event) error {
	if attempt := r.note(event.Delivery); r.do != nil {
		return r.do(ctx, event, attempt)
	}
	return nil
}

func (r *recorder) GiveUp(_ context.Context, event forge.Event, _ error) error {
	r.note("give up " + event.Delivery)
	return nil
}
