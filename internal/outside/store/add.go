package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
)

const (
	largestBatch  = 128
	floodBatch    = 16
	commitTimeout = 8 * time.Second // GitHub waits ten for an answer
)

// addition is some events on their way to the disk.
type addition struct {
	rows [][]any
	done chan error
}

// Add puts events in the inbox, all or none, and returns once they are on disk.
// One whose Delivery is already there is dropped.
func (s *Store) Add(ctx context.Context, events ...forge.Event) error {
	if len(events) == 0 {
		return nil
	}
	a := addition{done: make(chan error, 1)}
	for _, event := range events {
		if event.Delivery == "" {
			return errors.New("an event needs a delivery id")
		}
		body, err := json.Marshal(event)
		if err != nil {
			return err
		}
		a.rows = append(a.rows, []any{
			event.Delivery, event.Repo.Installation, event.Repo.ID, string(event.Kind),
			priorityOf(event), string(body), time.Now().UnixMilli(),
		})
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	for additions := s.additions; ; additions = nil {
		select {
		case additions <- a:
		case err := <-a.done:
			return err
		case <-ctx.Done():
			return fmt.Errorf("storing an event: %w", ctx.Err())
		}
	}
}

// Enqueue adds an event behind those that already wait.
func (s *Store) Enqueue(ctx context.Context, event forge.Event) error { return s.Add(ctx, event) }

// commitAdditions lets all that arrive during one commit share the next.
func (s *Store) commitAdditions(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-s.additions:
			batch := s.gather(first)
			if len(batch) >= floodBatch {
				s.flooded.Store(true)
			}
			err := s.insert(ctx, batch)
			for _, a := range batch {
				a.done <- err
			}
			s.wake()
		}
	}
}

func (s *Store) gather(first addition) []addition {
	batch := []addition{first}
	for len(batch) < largestBatch {
		select {
		case a := <-s.additions:
			batch = append(batch, a)
		default:
			return batch
		}
	}
	return batch
}

func (s *Store) insert(ctx context.Context, batch []addition) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	var rows [][]any
	for _, a := range batch {
		rows = append(rows, a.rows...)
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		for chunk := range slices.Chunk(rows, 32) {
			if _, err := tx.ExecContext(ctx, insertion(len(chunk)), slices.Concat(chunk...)...); err != nil {
				return err
			}
		}
		return nil
	})
}

// insertion is the statement that inserts so many rows.
func insertion(rows int) string {
	values := make([]string, rows)
	for i := range values {
		n := 7 * i
		values[i] = fmt.Sprintf("($%d, $%d, $%d, $%d, $%d, $%d, $%d)", n+1, n+2, n+3, n+4, n+5, n+6, n+7)
	}
	return `INSERT INTO inbox (delivery, installation, repo, kind, background, event, received) VALUES ` +
		strings.Join(values, ", ") + ` ON CONFLICT (delivery) DO NOTHING`
}

// wake has the dispatcher look at the inbox.
func (s *Store) wake() {
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}
