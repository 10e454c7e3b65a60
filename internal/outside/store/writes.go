package store

import (
	"context"
	"time"
)

// AddWrite counts a write to GitHub against an installation's budget.
func (s *Store) AddWrite(ctx context.Context, installation int64, at time.Time) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO writes (installation, made) VALUES ($1, $2)`, installation, at.UnixMilli())
	return err
}

// Writes lists the times of an installation's writes since a moment, newest first.
func (s *Store) Writes(ctx context.Context, installation int64, since time.Time) ([]time.Time, error) {
	stamps, err := collect(ctx, s.reads, column[int64],
		`SELECT made FROM writes WHERE installation = $1 AND made >= $2 ORDER BY made DESC`, installation, since.UnixMilli())
	times := make([]time.Time, len(stamps))
	for i, stamp := range stamps {
		times[i] = time.UnixMilli(stamp)
	}
	return times, err
}
