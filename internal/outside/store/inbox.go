package store

import (
	"context"
	"fmt"
	"time"

	"adrbot/internal/outside/forge"
)

// How long finished rows are kept.
const (
	keepDone  = 8 * 24 * time.Hour // GitHub can redeliver for up to seven days
	keepAside = 30 * 24 * time.Hour
)

// Counts is the state of the inbox.
type Counts struct {
	// Pending events are yet to be done. The Paused among them wait for their
	// installation's suspension to end.
	Pending, Paused int
	// Aside events were given up on.
	Aside int
	// Oldest is when the oldest pending event that someone may be waiting for
	// came, or zero.
	Oldest time.Time
}

// Counts counts the events that are not done.
func (s *Store) Counts(ctx context.Context) (Counts, error) {
	var c Counts
	var oldest int64
	err := s.reads.QueryRowContext(ctx, `SELECT
		(SELECT COUNT(*) FROM inbox WHERE state IN ('pending', 'paused')),
		(SELECT COUNT(*) FROM inbox WHERE state = 'paused'),
		(SELECT COUNT(*) FROM inbox WHERE state = 'aside'),
		(SELECT COALESCE(MIN(received), 0) FROM inbox WHERE state = 'pending' AND background = 0)`,
	).Scan(&c.Pending, &c.Paused, &c.Aside, &oldest)
	if oldest != 0 {
		c.Oldest = time.UnixMilli(oldest)
	}
	return c, err
}

// Idle reports whether every event is done, paused or set aside.
func (s *Store) Idle(ctx context.Context) (bool, error) {
	found, err := collect(ctx, s.reads, column[int], `SELECT 1 FROM inbox WHERE state = 'pending' LIMIT 1`)
	return err == nil && len(found) == 0, err
}

// WaitIdle returns once the inbox is [Store.Idle]. It needs running [Workers].
func (s *Store) WaitIdle(ctx context.Context) error {
	for {
		progress := s.progress.next()
		idle, err := s.Idle(ctx)
		if err != nil {
			return err
		}
		if idle {
			return nil
		}
		select {
		case <-progress:
		case <-ctx.Done():
			return fmt.Errorf("waiting for the inbox: %w", ctx.Err())
		}
	}
}

// Has reports whether a delivery was stored.
func (s *Store) Has(ctx context.Context, delivery string) (bool, error) {
	found, err := collect(ctx, s.reads, column[int], `SELECT 1 FROM inbox WHERE delivery = $1`, delivery)
	return len(found) > 0, err
}

// Aside is an event that was given up on.
type Aside struct {
	// Event has only its delivery, its kind and its ids if it could not be read.
	Event    forge.Event
	Received time.Time
	Attempts int
	Failure  string
}

// SetAside lists the events that were given up on, oldest first.
func (s *Store) SetAside(ctx context.Context) ([]Aside, error) {
	type row struct {
		Aside
		stored   storedEvent
		received int64
	}
	fields := func(r *row) []any { return append(r.stored.fields(), &r.received, &r.Attempts, &r.Failure) }
	rows, err := collect(ctx, s.reads, fields,
		`SELECT `+eventColumns+`, received, attempts, failure FROM inbox WHERE state = 'aside' ORDER BY seq`)
	if err != nil {
		return nil, fmt.Errorf("listing the events that were set aside: %w", err)
	}
	all := make([]Aside, len(rows))
	for i, r := range rows {
		all[i] = r.Aside
		all[i].Received = time.UnixMilli(r.received)
		all[i].Event, _ = r.stored.decode() // one that cannot be read must be listed too
	}
	return all, nil
}

// Retry gives an event that was set aside a fresh start, and reports whether
// there was one.
func (s *Store) Retry(ctx context.Context, delivery string) (bool, error) {
	defer s.wake()
	return exec(ctx, s.db, `UPDATE inbox SET state = 'pending', attempts = 0, due = 0 WHERE state = 'aside' AND delivery = $1`, delivery)
}

// Prune deletes what is no longer needed at a given time.
func (s *Store) Prune(ctx context.Context, now time.Time) error {
	const some = `DELETE FROM inbox WHERE seq IN (SELECT seq FROM inbox WHERE received < $1 AND state IN `
	for query, age := range map[string]time.Duration{
		some + `('done') LIMIT 1000)`:            keepDone,
		some + `('aside', 'paused') LIMIT 1000)`: keepAside,
		`DELETE FROM writes WHERE made < $1`:     time.Hour,
		`DELETE FROM leases WHERE expires < $1`:  time.Hour,
		`DELETE FROM model_calls WHERE day < $1`: 48 * time.Hour,
		`DELETE FROM model_replies WHERE (repo, digest) IN
			(SELECT repo, digest FROM model_replies WHERE made < $1 LIMIT 1000)`: keepReplies,
	} {
		for more := true; more; { // a little at a time, so that deliveries do not wait
			var err error
			if more, err = exec(ctx, s.db, query, now.Add(-age).UnixMilli()); err != nil {
				return err
			}
		}
	}
	return s.pruneQuestions(ctx, now)
}
