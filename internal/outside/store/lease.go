package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	"adrbot/internal/outside/forge"
)

var errLeaseLost = errors.New("the repository's lease was lost")

// priority separates the work that people wait for from the rest.
type priority int64

const (
	foreground priority = iota
	background
)

func priorityOf(event forge.Event) priority {
	if event.Background() {
		return background
	}
	return foreground
}

func (p priority) queue() string { return [...]string{"foreground", "background"}[p] }

// lease is the sole right to handle a repository's events. Its row is offered while its
// job waits for a worker, held while that works, and resting while a rate limit lasts.
// It is also the job's arguments.
type lease struct {
	Repo     int64    `json:"repo"`
	Priority priority `json:"lane"`
	Token    string   `json:"token"`
}

// Kind names the job for River.
func (lease) Kind() string { return "repository" }

// blocksLease is the SQL condition for a lease that blocks a new one of priority $1 at
// time $2. A background lease blocks a foreground one only while it is held.
const blocksLease = `leases.expires > $2 AND (leases.state = 'held' OR leases.background <= $1)`

func offer(ctx context.Context, tx *sql.Tx, repo int64, in priority, life time.Duration) (lease, bool, error) {
	l, now := lease{repo, in, rand.Text()}, time.Now()
	offered, err := exec(ctx, tx, `INSERT INTO leases (repo, token, state, background, expires) VALUES ($3, $4, 'offered', $1, $5)
		ON CONFLICT (repo) DO UPDATE SET token = $4, state = 'offered', background = $1, expires = $5 WHERE NOT (`+blocksLease+`)`,
		in, now.UnixMilli(), repo, l.Token, now.Add(life).UnixMilli())
	return l, offered, err
}

// move changes the lease's state and end, if it is still ours and in state from.
func (l lease) move(ctx context.Context, in session, from, to string, until time.Time) error {
	ours, err := exec(ctx, in, `UPDATE leases SET state = $1, expires = $2 WHERE repo = $3 AND token = $4 AND state = $5`,
		to, until.UnixMilli(), l.Repo, l.Token, from)
	if err == nil && !ours {
		return errLeaseLost
	}
	return err
}

// release gives the lease up, unless it is resting.
func (l lease) release(ctx context.Context, in session) error {
	_, err := in.ExecContext(ctx, `DELETE FROM leases WHERE repo = $1 AND token = $2 AND state <> 'resting'`, l.Repo, l.Token)
	return err
}

// keep renews the lease until ctx ends. It calls lost when another has taken
// it, and when renewals have failed for so long that another soon could.
func (l lease) keep(ctx context.Context, db *sql.DB, life time.Duration, lost func()) {
	deadline := time.AfterFunc(life*2/3, lost)
	defer deadline.Stop()
	beat := time.NewTicker(life / 5)
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
		}
		asked := time.Now()
		switch err := l.move(ctx, db, "held", "held", asked.Add(life)); {
		case err == nil:
			deadline.Reset(life*2/3 - time.Since(asked))
		case errors.Is(err, errLeaseLost):
			lost()
		}
	}
}

type leaseKey struct{}

// checkLease fails if ctx is that of a handler whose lease is gone. Otherwise nobody
// can take the lease before tx ends.
func checkLease(ctx context.Context, tx *sql.Tx) error {
	l, working := ctx.Value(leaseKey{}).(lease)
	if !working {
		return nil
	}
	ours, err := exec(ctx, tx, `UPDATE leases SET state = 'held' WHERE repo = $1 AND token = $2 AND state = 'held'`, l.Repo, l.Token)
	if err == nil && !ours {
		return errLeaseLost
	}
	return err
}
