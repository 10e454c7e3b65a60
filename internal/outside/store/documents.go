package store

import (
	"context"
	"database/sql"
)

// NoRepo is the repository id of what belongs to the server as a whole.
const NoRepo int64 = 0

// Load returns nil for a document that does not exist.
func (s *Store) Load(ctx context.Context, repo int64, name string) ([]byte, error) {
	bodies, err := collect(ctx, s.reads, column[[]byte], `SELECT body FROM documents WHERE repo = $1 AND name = $2`, repo, name)
	if len(bodies) == 0 {
		return nil, err
	}
	return append([]byte{}, bodies[0]...), err
}

// Names implements app.DocumentLister.
func (s *Store) Names(ctx context.Context, repo int64, prefix, after string, limit int) ([]string, error) {
	return collect(ctx, s.reads, column[string], `SELECT name FROM documents
		WHERE repo = $1 AND substr(name, 1, length($2)) = $2 AND name > $3 ORDER BY name LIMIT $4`, repo, prefix, after, limit)
}

// Save writes all of the documents or none. A nil one is deleted. A handler
// that has lost its lease cannot save, even if it has yet to notice.
func (s *Store) Save(ctx context.Context, repo int64, documents map[string][]byte) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		err := checkLease(ctx, tx)
		for name, body := range documents {
			switch {
			case err != nil:
				return err
			case body == nil:
				_, err = tx.ExecContext(ctx, `DELETE FROM documents WHERE repo = $1 AND name = $2`, repo, name)
			default:
				_, err = tx.ExecContext(ctx, `INSERT INTO documents (repo, name, body) VALUES ($1, $2, $3)
					ON CONFLICT (repo, name) DO UPDATE SET body = excluded.body`, repo, name, body)
			}
		}
		return err
	})
}
