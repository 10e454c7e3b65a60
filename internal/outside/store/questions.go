package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
)

// keepReplies is how long a model's reply is kept.
const keepReplies = 90 * 24 * time.Hour

// isWaiting is true of a row of model_waits that has no outcome by a time.
func isWaiting(now string) string {
	return `model_waits.failure = '' AND model_waits.deadline > ` + now
}

// waitsForModel is true of a row of the inbox that must be passed over at a
// time. Nothing has to wake an event, so no wake-up can be lost.
func waitsForModel(now string) string {
	return `EXISTS (SELECT 1 FROM model_waits WHERE model_waits.delivery = inbox.delivery AND ` + isWaiting(now) + `)`
}

// Questions is the queue of what events want to ask one language model, shared
// by all replicas. A reply is kept for its repository. A failure is kept only
// for the events that waited for it, so that they end and a later one asks again.
type Questions struct {
	Store *Store
	Model string
	// Budget is the most calls that an installation may make in a day.
	Budget int
	// OverBudget is the reply to a question beyond that, and Late to one that
	// its event can wait for no longer.
	OverBudget, Late reading.Reply
}

// Asking is one batch of an event's questions.
type Asking struct {
	Event     forge.Event
	Questions []reading.Question
	// Deadline is when the event goes on without the replies.
	Deadline time.Time
	// Refusal, if it is a failure, stands for every reply that is not stored.
	Refusal reading.Reply
}

// Ask returns a reply for each question. If some are missing it queues them and
// returns [reading.ErrAsking], and no worker takes the event until they are in.
func (q Questions) Ask(ctx context.Context, a Asking) ([]reading.Reply, error) {
	replies, queued := make([]reading.Reply, len(a.Questions)), 0
	err := q.Store.transactModel(ctx, func(tx *sql.Tx) error {
		b, err := q.begin(ctx, tx, a)
		if err != nil {
			return err
		}
		for i, question := range a.Questions {
			digest := question.Key(q.Model)
			var known bool
			replies[i], known, err = b.reply(ctx, digest)
			if err == nil && !known {
				err = b.queue(ctx, digest, question, queued)
				queued++
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("looking for the model's replies: %w", err)
	case queued > 0:
		return nil, reading.ErrAsking
	}
	return replies, nil
}

// batch is an Asking within its transaction.
type batch struct {
	Asking
	of    Questions
	tx    *sql.Tx
	spent bool
	// earlier are the event's waits, by digest: a failure, or the zero reply.
	earlier map[string]reading.Reply
}

func (q Questions) begin(ctx context.Context, tx *sql.Tx, a Asking) (*batch, error) {
	type wait struct {
		digest   string
		deadline int64
		reading.Reply
	}
	waits, err := collect(ctx, tx, func(w *wait) []any { return []any{&w.digest, &w.deadline, &w.Failure, &w.Stop} },
		`SELECT digest, deadline, failure, stop FROM model_waits WHERE delivery = $1 ORDER BY deadline DESC, place DESC`, a.Event.Delivery)
	if err != nil {
		return nil, err
	}
	b, now := &batch{Asking: a, of: q, tx: tx, earlier: map[string]reading.Reply{}}, time.Now()
	for _, w := range waits {
		if w.Failure == "" && w.deadline <= now.UnixMilli() {
			w.Reply = q.Late
		}
		b.earlier[w.digest] = w.Reply
		if w.Stop { // an event that was stopped once asks no more, and so must end
			b.Refusal = w.Reply
		}
	}
	b.spent, err = q.isSpent(ctx, tx, a.Event.Repo.Installation, now)
	return b, err
}

// reply returns what can be said of a question without a call.
func (b *batch) reply(ctx context.Context, digest string) (_ reading.Reply, known bool, err error) {
	repo := b.Event.Repo.ID
	var body []byte
	err = b.tx.QueryRowContext(ctx, `SELECT body FROM model_replies WHERE repo = $1 AND digest = $2`, repo, digest).Scan(&body)
	if !errors.Is(err, sql.ErrNoRows) {
		return reading.Reply{JSON: string(body)}, true, err
	}
	if outcome, asked := b.earlier[digest]; asked {
		return outcome, outcome.Failure != "", nil
	}
	if b.Refusal.Failure != "" || !b.spent {
		return b.Refusal, b.Refusal.Failure != "", nil
	}
	// A call that is under way has been paid for.
	calls, err := collect(ctx, b.tx, column[int], `SELECT 1 FROM model_questions WHERE repo = $1 AND digest = $2 AND expires > $3`,
		repo, digest, time.Now().UnixMilli())
	return b.of.OverBudget, len(calls) == 0, err
}

func (b *batch) queue(ctx context.Context, digest string, question reading.Question, place int) error {
	repo := b.Event.Repo
	_, err := b.tx.ExecContext(ctx, `INSERT INTO model_questions (repo, digest, model, instructions, body, reply_schema)
		VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (repo, digest) DO NOTHING`,
		repo.ID, digest, b.of.Model, blob(question.Instructions), blob(question.Text), blob(string(question.Schema)))
	if err != nil {
		return err
	}
	_, err = b.tx.ExecContext(ctx, `INSERT INTO model_waits (delivery, digest, repo, installation, background, place, deadline)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (delivery, digest) DO NOTHING`,
		b.Event.Delivery, digest, repo.ID, repo.Installation, priorityOf(b.Event), place, b.Deadline.UnixMilli())
	return err
}

// blob is never nil, which would be stored as NULL.
func blob(text string) []byte { return append([]byte{}, text...) }

// KeepQuestionsFor withdraws the questions for every other model, so that their
// events go on. With no name, that is all of them.
func (s *Store) KeepQuestionsFor(ctx context.Context, model string) error {
	return s.transactModel(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM model_waits WHERE (repo, digest) IN (SELECT repo, digest FROM model_questions WHERE model <> $1)`, model)
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM model_questions WHERE model <> $1`, model)
		}
		return err
	})
}

// Withdraw drops a repository's questions, so that its events go on without the
// replies. A call that is under way is broken off when it is next renewed.
func (q Questions) Withdraw(ctx context.Context, repo int64) error {
	return q.Store.transactModel(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM model_waits WHERE repo = $1`, repo); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM model_questions WHERE repo = $1`, repo)
		return err
	})
}

// pruneQuestions deletes the waits of events that have ended, and the questions
// that nothing waits for.
func (s *Store) pruneQuestions(ctx context.Context, now time.Time) error {
	return s.transactModel(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM model_waits WHERE NOT EXISTS
			(SELECT 1 FROM inbox WHERE inbox.delivery = model_waits.delivery AND state IN ('pending', 'paused'))`)
		if err != nil {
			return err
		}
		return dropUnwanted(ctx, tx, now)
	})
}

// dropUnwanted deletes the questions that have neither an event waiting nor a
// call under way.
func dropUnwanted(ctx context.Context, tx *sql.Tx, now time.Time) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM model_questions WHERE expires <= $1 AND NOT EXISTS (SELECT 1 FROM model_waits
		WHERE model_waits.repo = model_questions.repo AND model_waits.digest = model_questions.digest AND `+isWaiting("$1")+`)`, now.UnixMilli())
	return err
}

// transactModel runs one transaction on the model's tables at a time, across
// replicas, as SQLite does by itself. They are few and short, and this is what
// makes the budget exact and keeps a question from being asked twice.
func (s *Store) transactModel(ctx context.Context, do func(*sql.Tx) error) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if s.isPostgres() {
			if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('adrbot-model:' || current_schema()))`); err != nil {
				return err
			}
		}
		return do(tx)
	})
}
