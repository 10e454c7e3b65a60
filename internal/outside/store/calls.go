package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	"adrbot/internal/mining/reading"
)

// CallLife is how long a [Call] stays its taker's without being renewed.
const CallLife = 15 * time.Second

// Call is the sole right to put a question to the model. It has been counted
// against its installation's budget.
type Call struct {
	reading.Question
	// Repo and Delivery are those of an event that waits for it.
	Repo     int64
	Delivery string

	installation  int64
	digest, token string
}

// untaken joins the questions for a model ($1) that have no call under way at a
// time ($2) to the events that wait for them.
var untaken = ` FROM model_waits JOIN model_questions USING (repo, digest) WHERE model = $1 AND expires <= $2 AND ` + isWaiting("$2")

// Take returns the next call to make, or nil. Backfills come last. Within a
// priority the events take turns, so a large batch does not hold up a small one.
// Questions that are over their budget fail on the way.
func (q Questions) Take(ctx context.Context) (call *Call, err error) {
	// Most often there is none, and finding that out should lock nothing.
	found, err := collect(ctx, q.Store.reads, column[int], `SELECT 1`+untaken+` LIMIT 1`, q.Model, time.Now().UnixMilli())
	if len(found) == 0 {
		return nil, err
	}
	defer q.Store.wake()
	err = q.Store.transactModel(ctx, func(tx *sql.Tx) error {
		for now := time.Now(); ; {
			call, err = q.next(ctx, tx, now)
			if call == nil {
				return err
			}
			spent, err := q.isSpent(ctx, tx, call.installation, now)
			if err != nil {
				return err
			}
			if !spent {
				return call.start(ctx, tx, now)
			}
			if err := q.failUntaken(ctx, tx, now, q.OverBudget, call.installation); err != nil {
				return err
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return call, nil
}

func (q Questions) next(ctx context.Context, tx *sql.Tx, now time.Time) (*Call, error) {
	c := &Call{token: rand.Text()}
	err := tx.QueryRowContext(ctx, `SELECT repo, digest, delivery, installation`+untaken+` ORDER BY background, place, deadline LIMIT 1`,
		q.Model, now.UnixMilli()).Scan(&c.Repo, &c.digest, &c.Delivery, &c.installation)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return c, nil
}

// start counts the call, and marks its question as taken.
func (c *Call) start(ctx context.Context, tx *sql.Tx, now time.Time) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO model_calls (day, installation, calls) VALUES ($1, $2, 1)
		ON CONFLICT (day, installation) DO UPDATE SET calls = model_calls.calls + 1`, dayOf(now), c.installation)
	if err != nil {
		return err
	}
	return tx.QueryRowContext(ctx, `UPDATE model_questions SET token = $3, expires = $4 WHERE repo = $1 AND digest = $2
		RETURNING instructions, body, reply_schema`, c.Repo, c.digest, c.token, now.Add(CallLife).UnixMilli(),
	).Scan(&c.Instructions, &c.Text, (*[]byte)(&c.Schema))
}

// Renew keeps a call for another [CallLife], and reports whether it is still ours.
func (q Questions) Renew(ctx context.Context, c *Call) (bool, error) {
	return q.expire(ctx, c, time.Now().Add(CallLife))
}

// Release gives an unanswered call back, for another to take at once.
func (q Questions) Release(ctx context.Context, c *Call) error {
	ctx, cancel := detached(ctx)
	defer cancel()
	_, err := q.expire(ctx, c, time.UnixMilli(0))
	return err
}

func (q Questions) expire(ctx context.Context, c *Call, at time.Time) (ours bool, err error) {
	err = q.Store.transactModel(ctx, func(tx *sql.Tx) error {
		ours, err = exec(ctx, tx, `UPDATE model_questions SET expires = $4 WHERE repo = $1 AND digest = $2 AND token = $3`,
			c.Repo, c.digest, c.token, at.UnixMilli())
		return err
	})
	return ours, err
}

// Finish stores what came of a call, even after ctx has ended. It stores nothing
// if the call is no longer ours, as when its repository has been forgotten.
func (q Questions) Finish(ctx context.Context, c *Call, reply reading.Reply) error {
	defer q.Store.wake()
	ctx, cancel := detached(ctx)
	defer cancel()
	return q.Store.transactModel(ctx, func(tx *sql.Tx) error {
		ours, err := exec(ctx, tx, `DELETE FROM model_questions WHERE repo = $1 AND digest = $2 AND token = $3`, c.Repo, c.digest, c.token)
		if err != nil {
			return err
		}
		if !ours {
			return nil
		}
		if reply.Failure != "" {
			_, err = tx.ExecContext(ctx, `UPDATE model_waits SET failure = $3, stop = $4 WHERE repo = $1 AND digest = $2 AND failure = ''`,
				c.Repo, c.digest, storable(reply.Failure), reply.Stop)
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO model_replies (repo, digest, body, made) VALUES ($1, $2, $3, $4) ON CONFLICT (repo, digest) DO NOTHING`,
			c.Repo, c.digest, blob(reply.JSON), time.Now().UnixMilli())
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM model_waits WHERE repo = $1 AND digest = $2`, c.Repo, c.digest)
		}
		return err
	})
}

// FailAll gives a failure to every question that has no call under way.
func (q Questions) FailAll(ctx context.Context, failure reading.Reply) error {
	defer q.Store.wake()
	return q.Store.transactModel(ctx, func(tx *sql.Tx) error { return q.failUntaken(ctx, tx, time.Now(), failure, everyInstallation) })
}

const everyInstallation int64 = -1

func (q Questions) failUntaken(ctx context.Context, tx *sql.Tx, now time.Time, failure reading.Reply, installation int64) error {
	_, err := tx.ExecContext(ctx, `UPDATE model_waits SET failure = $3, stop = $4
		WHERE (installation = $5 OR $6) AND (delivery, digest) IN (SELECT delivery, digest`+untaken+`)`,
		q.Model, now.UnixMilli(), storable(failure.Failure), failure.Stop, installation, installation == everyInstallation)
	if err != nil {
		return err
	}
	return dropUnwanted(ctx, tx, now)
}

// dayOf is the start of a moment's day, in UTC.
func dayOf(at time.Time) int64 { return at.Truncate(24 * time.Hour).UnixMilli() }

func (q Questions) isSpent(ctx context.Context, tx *sql.Tx, installation int64, now time.Time) (bool, error) {
	var calls int
	err := tx.QueryRowContext(ctx, `SELECT COALESCE(MAX(calls), 0) FROM model_calls WHERE day = $1 AND installation = $2`,
		dayOf(now), installation).Scan(&calls)
	return calls >= q.Budget, err
}

// Usage says how many questions are yet to be answered, and the most calls that
// any installation has made today.
func (q Questions) Usage(ctx context.Context) (queued, mostCalls int, err error) {
	err = q.Store.reads.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM model_questions),
		(SELECT COALESCE(MAX(calls), 0) FROM model_calls WHERE day = $1)`, dayOf(time.Now())).Scan(&queued, &mostCalls)
	return queued, mostCalls, err
}
