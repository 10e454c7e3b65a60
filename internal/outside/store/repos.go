package store

import (
	"context"
	"database/sql"

	"adrbot/internal/outside/forge"
)

// Known is a repository as the server last saw it.
type Known struct {
	forge.Repo
	Archived, Suspended bool
}

const selectKnown = `SELECT id, installation, owner, name, default_branch, archived, suspended FROM repos `

func (k *Known) fields() []any {
	return []any{&k.ID, &k.Installation, &k.Owner, &k.Name, &k.DefaultBranch, &k.Archived, &k.Suspended}
}

// Repo finds a repository. Its id is 0 if it is not known.
func (s *Store) Repo(ctx context.Context, id int64) (Known, error) {
	found, err := collect(ctx, s.reads, (*Known).fields, selectKnown+`WHERE id = $1`, id)
	if len(found) == 0 {
		return Known{}, err
	}
	return found[0], err
}

// Repos lists the known repositories.
func (s *Store) Repos(ctx context.Context) ([]Known, error) {
	return collect(ctx, s.reads, (*Known).fields, selectKnown+`ORDER BY id`)
}

// ReposWithout lists those that have no event of a kind waiting.
func (s *Store) ReposWithout(ctx context.Context, kind forge.EventKind) ([]Known, error) {
	return collect(ctx, s.reads, (*Known).fields, selectKnown+`WHERE NOT EXISTS
		(SELECT 1 FROM inbox WHERE repo = repos.id AND state = 'pending' AND kind = $1) ORDER BY id`, string(kind))
}

// Installations lists those under which a repository has events waiting.
func (s *Store) Installations(ctx context.Context, repo int64) ([]int64, error) {
	return collect(ctx, s.reads, column[int64], `SELECT DISTINCT installation FROM inbox WHERE repo = $1 AND state = 'pending'`, repo)
}

// Remember records a repository. Unless it is suspended, its paused events go on.
func (s *Store) Remember(ctx context.Context, k Known) error {
	defer s.wake()
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO repos (id, installation, owner, name, default_branch, archived, suspended)
			VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (id) DO UPDATE SET installation = $2, owner = $3, name = $4, default_branch = $5, archived = $6, suspended = $7`,
			k.ID, k.Installation, k.Owner, k.Name, k.DefaultBranch, k.Archived, k.Suspended)
		if err == nil && !k.Suspended {
			_, err = tx.ExecContext(ctx, `UPDATE inbox SET state = 'pending' WHERE state = 'paused' AND repo = $1`, k.ID)
		}
		return err
	})
}

// Forget deletes a repository, its documents, what a model was asked and said
// of it, and its events under that installation. Those under another stay: it
// may have moved there.
func (s *Store) Forget(ctx context.Context, repo forge.Repo) error {
	return s.transactModel(ctx, func(tx *sql.Tx) error {
		for _, query := range []string{
			`DELETE FROM repos WHERE id = $1`, `DELETE FROM documents WHERE repo = $1`,
			`DELETE FROM model_questions WHERE repo = $1`, `DELETE FROM model_waits WHERE repo = $1`, `DELETE FROM model_replies WHERE repo = $1`,
		} {
			if _, err := tx.ExecContext(ctx, query, repo.ID); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM inbox WHERE repo = $1 AND (installation = $2 OR state <> 'pending')`, repo.ID, repo.Installation)
		return err
	})
}
