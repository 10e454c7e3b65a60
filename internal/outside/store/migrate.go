package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations
var migrations embed.FS

func (s *Store) migrate(ctx context.Context) error {
	dialect, folder := goose.DialectSQLite3, "migrations/sqlite"
	if s.isPostgres() {
		dialect, folder = goose.DialectPostgres, "migrations/postgres"
		unlock, err := s.lockMigrations(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return err
	}
	ours, err := goose.NewProvider(dialect, s.db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := ours.Up(ctx); err != nil {
		return err
	}
	if have, want, err := ours.GetVersions(ctx); err != nil {
		return err
	} else if have > want {
		return fmt.Errorf("a newer adrbot has taken it to version %d, and this one knows only %d", have, want)
	}
	rivers, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// lockMigrations keeps replicas that start together from migrating at once.
func (s *Store) lockMigrations(ctx context.Context) (unlock func(), err error) {
	pooled, err := s.listener.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn := pooled.Hijack()
	unlock = func() { _ = conn.Close(context.WithoutCancel(ctx)) } // the lock ends with the session
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtext('adrbot:' || current_schema()))`); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}
