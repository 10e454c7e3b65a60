// Package store is the server's database: SQLite, or PostgreSQL for replicas,
// with the same statements for both.
//
// An event's life: [Store.Add] commits it to the inbox. A dispatcher sees that its
// repository has work due, offers that repository's lease, and gives River a job that
// carries the offer. The worker that gets the job takes the lease, and handles the
// repository's events in order. That is a turn, and one that is slow goes on without its
// worker. The inbox is the only record of what is left to do, so a job lost in a crash
// costs no more than the wait for its lease to run out.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

// FileName is that of the SQLite database in the data folder.
const FileName = "adrbot.db"

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db       *sql.DB       // for SQLite, the one connection that writes
	reads    *sql.DB       // for PostgreSQL, the same as db
	listener *pgxpool.Pool // nil for SQLite
	driver   riverdriver.Driver[*sql.Tx]

	additions chan addition
	stopAdds  func()
	flooded   atomic.Bool   // whether many deliveries have shared a commit since the last sweep
	arrived   chan struct{} // holds a value when the dispatcher should look again
	progress  signal        // fires when the inbox may have become idle
}

// Open opens the PostgreSQL database at databaseURL or, if that is empty, the
// SQLite one in dir, and brings its tables up to date.
func Open(ctx context.Context, databaseURL, dir string) (*Store, error) {
	s := &Store{additions: make(chan addition), arrived: make(chan struct{}, 1)}
	var err error
	if databaseURL == "" {
		err = s.openSQLite(dir)
	} else {
		err = s.openPostgres(ctx, databaseURL)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the database: %w", err)
	}
	s.stopAdds = inBackground(context.WithoutCancel(ctx), s.commitAdditions)
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("preparing the database: %w", err), s.Close())
	}
	return s, nil
}

func (s *Store) openSQLite(dir string) error {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return err
	}
	// SQLite would let everyone read a file that it made, and copies this one's
	// mode to its others.
	if _, err := os.Stat(path); err != nil {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
	}
	name := "file:" + (&url.URL{Path: path}).EscapedPath() + "?_pragma=busy_timeout(5000)"
	const writing = "&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=journal_size_limit(16777216)&_pragma=secure_delete(ON)"
	if s.db, err = sql.Open("sqlite", name+writing); err != nil {
		return err
	}
	if s.reads, err = sql.Open("sqlite", name+"&_pragma=query_only(ON)"); err != nil {
		return err
	}
	s.db.SetMaxOpenConns(1)
	s.reads.SetMaxOpenConns(2)
	s.driver = inProcess{riversqlite.New(s.db)}
	return nil
}

// inProcess makes River wake its workers directly when a job is inserted. Its
// SQLite listener would poll twenty times a second instead.
type inProcess struct{ *riversqlite.Driver }

func (inProcess) SupportsListener() bool     { return false }
func (inProcess) SupportsListenNotify() bool { return false }

func (s *Store) openPostgres(ctx context.Context, databaseURL string) error {
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil { // the error's text can hold the password
		return errors.New("its URL is not of the form postgres://USER:PASSWORD@HOST:5432/NAME")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	if s.listener, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return err
	}
	s.db = stdlib.OpenDB(*config.ConnConfig)
	s.db.SetMaxOpenConns(10)
	s.db.SetMaxIdleConns(10)
	s.db.SetConnMaxIdleTime(time.Minute)
	s.reads, s.driver = s.db, riverdatabasesql.NewWithPgxListener(s.db, s.listener)
	return nil
}

func (s *Store) isPostgres() bool { return s.listener != nil }

// Close closes the database. Any [Workers] must be stopped first.
func (s *Store) Close() error {
	s.stopAdds()
	if s.isPostgres() {
		s.listener.Close()
	}
	return errors.Join(s.reads.Close(), s.db.Close())
}

// Check reports whether the database takes a write.
func (s *Store) Check(ctx context.Context) error {
	return s.Save(ctx, NoRepo, map[string][]byte{"checked": []byte(time.Now().UTC().Format(time.RFC3339Nano))})
}
