package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"adrbot/internal/outside/forge"
)

// turnLength is how long a busy repository may go on starting events before it
// joins the queue again.
const turnLength = 2 * time.Second

// claim is an event being tried.
type claim struct {
	seq     int64
	attempt int // from 1
	event   forge.Event
	// unreadable says why the event could not be decoded, if it could not.
	unreadable error
}

// takeTurn handles a repository's events under a lease that was offered.
func (w *Workers) takeTurn(ctx context.Context, l lease) {
	defer w.store.wake()
	// A turn that starts during a shutdown must still take its lease, to give it up.
	taking, cancel := detached(ctx)
	defer cancel()
	err := l.move(taking, w.store.db, "offered", "held", time.Now().Add(w.options.Lease))
	if err == nil {
		err = w.hold(ctx, l)
	}
	if err != nil && !errors.Is(err, errLeaseLost) && ctx.Err() == nil {
		w.options.Log.Error("cannot work the inbox", "repo_id", l.Repo, "error", err)
	}
}

func (w *Workers) hold(ctx context.Context, l lease) (err error) {
	ctx, cancel := context.WithCancel(context.WithValue(ctx, leaseKey{}, l))
	defer cancel()
	stopKeeping := inBackground(ctx, func(ctx context.Context) { l.keep(ctx, w.store.db, w.options.Lease, cancel) })
	defer func() {
		stopKeeping()
		ctx, cancel := detached(ctx)
		defer cancel()
		err = errors.Join(err, l.release(ctx, w.store.db))
	}()
	for end := time.Now().Add(turnLength); time.Now().Before(end) && !w.isStopping(); {
		c, err := w.store.claim(ctx, l)
		if err != nil {
			return fmt.Errorf("claiming an event: %w", err)
		}
		if c == nil {
			return nil
		}
		result := w.attempt(ctx, *c)
		if err := w.store.recordResult(ctx, l, *c, result); err != nil {
			return fmt.Errorf("recording how an event ended: %w", err)
		}
		if result.outcome == Throttled {
			return nil
		}
	}
	return nil
}

func (w *Workers) isStopping() bool {
	select {
	case <-w.stopping:
		return true
	default:
		return false
	}
}

// detached is for recording what happened, even after ctx has ended.
func detached(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
}

// claim takes the next event that is due, or nil. A background worker takes
// foreground events first. The attempt is counted beforehand, so that an event
// that kills the process is set aside in the end too.
func (s *Store) claim(ctx context.Context, l lease) (*claim, error) {
	var c claim
	var stored storedEvent
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if err := checkLease(ctx, tx); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `UPDATE inbox SET attempts = attempts + 1 WHERE seq = (
			SELECT seq FROM inbox WHERE repo = $1 AND state = 'pending' AND background <= $2 AND due <= $3 AND NOT `+waitsForModel("$3")+`
			ORDER BY background, seq LIMIT 1) RETURNING seq, attempts, `+eventColumns,
			l.Repo, l.Priority, time.Now().UnixMilli()).Scan(append([]any{&c.seq, &c.attempt}, stored.fields()...)...)
	})
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil, nil
	case err != nil:
		return nil, err
	}
	c.event, c.unreadable = stored.decode()
	return &c, nil
}

// recordResult records how an attempt ended.
func (s *Store) recordResult(ctx context.Context, l lease, c claim, r result) error {
	defer s.progress.fire()
	ctx, cancel := detached(ctx)
	defer cancel()
	change, args := `state = 'done', event = '', failure = ''`, []any{c.seq}
	switch r.outcome {
	case Done:
	case Failed:
		change, args = `due = $2, failure = $3`, append(args, r.due.UnixMilli(), r.failure())
	case SetAside:
		change, args = `state = 'aside', failure = $2`, append(args, r.failure())
	case Paused:
		change = `state = 'paused', attempts = attempts - 1`
	case Throttled, Waiting, Interrupted:
		change, args = `due = $2, attempts = attempts - 1`, append(args, r.due.UnixMilli())
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := checkLease(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE inbox SET `+change+` WHERE seq = $1`, args...); err != nil {
			return err
		}
		if r.outcome != Throttled {
			return nil
		}
		// Later events would meet the same limit, and must not overtake this one.
		_, err := tx.ExecContext(ctx, `UPDATE leases SET state = 'resting', background = $1, expires = $2 WHERE repo = $3`,
			priorityOf(c.event), r.due.UnixMilli(), l.Repo)
		return err
	})
}
