package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/riverqueue/river"
)

const (
	// sweepEvery is how soon work is found that nothing announced: that of a
	// dead replica, or an event retried from the command line.
	sweepEvery = time.Second
	// mostOffers bounds the jobs that wait at each priority, however long the inbox.
	mostOffers = 16
)

// dispatch gives a job to each repository that has work due.
func (w *Workers) dispatch(ctx context.Context) {
	for failing := false; ctx.Err() == nil; {
		wait, err := w.sweep(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			w.options.Log.Error("cannot hand out work", "error", err)
		}
		failing = err != nil
		w.store.progress.fire()
		arrived := w.store.arrived
		if w.store.flooded.Swap(false) || failing {
			// In a burst, storing deliveries comes first, since GitHub waits only ten seconds for a response.
			arrived, wait = nil, sweepEvery
		}
		select {
		case <-arrived:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// sweep makes offers, and says how long it is until more can be made.
func (w *Workers) sweep(ctx context.Context) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	now, wait := time.Now(), sweepEvery
	for _, in := range []priority{foreground, background} {
		repos, err := w.store.ready(ctx, in, now)
		if err == nil && len(repos) > 0 {
			wait, err = 0, w.offerJobs(ctx, in, repos)
		}
		if err != nil {
			return sweepEvery, err
		}
	}
	var next int64
	err := w.store.reads.QueryRowContext(ctx, `SELECT COALESCE(MIN(due), $2) FROM inbox
		WHERE state = 'pending' AND background IN (0, 1) AND due > $1 AND due < $2`,
		now.UnixMilli(), now.Add(sweepEvery).UnixMilli()).Scan(&next)
	if err != nil {
		return sweepEvery, err
	}
	return min(wait, time.Until(time.UnixMilli(next))), nil
}

// ready lists repositories that have an event due at a priority and nothing in the
// way. New events come before those that have failed.
func (s *Store) ready(ctx context.Context, in priority, now time.Time) ([]int64, error) {
	var offers int
	err := s.reads.QueryRowContext(ctx, `SELECT COUNT(*) FROM leases WHERE state = 'offered' AND background = $1 AND expires > $2`,
		in, now.UnixMilli()).Scan(&offers)
	if err != nil {
		return nil, err
	}
	if offers >= mostOffers {
		return nil, nil
	}
	repos, err := collect(ctx, s.reads, column[int64], `SELECT repo FROM inbox
		WHERE state = 'pending' AND background = $1 AND due <= $2 AND NOT `+waitsForModel("$2")+`
		AND NOT EXISTS (SELECT 1 FROM leases WHERE leases.repo = inbox.repo AND `+blocksLease+`)
		ORDER BY due, seq LIMIT $3`, in, now.UnixMilli(), mostOffers-offers)
	slices.Sort(repos) // replicas that lock rows in one order cannot deadlock
	return slices.Compact(repos), err
}

func (w *Workers) offerJobs(ctx context.Context, in priority, repos []int64) error {
	var jobs []river.InsertManyParams
	err := w.store.transact(ctx, func(tx *sql.Tx) error {
		for _, repo := range repos {
			l, offered, err := offer(ctx, tx, repo, in, w.options.Lease)
			if err != nil {
				return err
			}
			if offered {
				jobs = append(jobs, river.InsertManyParams{Args: l, InsertOpts: &river.InsertOpts{Queue: in.queue()}})
			}
		}
		return nil
	})
	if err == nil && len(jobs) > 0 { // apart, since only then does River wake a worker at once
		_, err = w.river.InsertMany(ctx, jobs)
	}
	return err
}
