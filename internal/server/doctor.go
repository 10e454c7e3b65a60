package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/store"
)

// Verdict is how a check came out.
type Verdict string

// The verdicts. A server works in spite of a Note.
const (
	OK     Verdict = "ok"
	Note   Verdict = "note"
	Broken Verdict = "FAIL"
)

// Finding is the result of one check. Where it is not OK, Text says what to do.
type Finding struct {
	Check   string
	Verdict Verdict
	Text    string
}

// Diagnose checks everything that a server with these settings depends on. It
// may run beside that server. Its error is for settings that are not valid.
func Diagnose(ctx context.Context, config Config) ([]Finding, error) {
	s, err := config.check()
	if err != nil {
		return nil, err
	}
	findings := []Finding{checkGit(ctx), checkDataDir(s.DataDir)}
	findings = append(findings, s.checkDatabase(ctx)...)
	return append(findings, s.checkApp(ctx)...), nil
}

func checkGit(ctx context.Context) Finding {
	version, err := gitrepo.Version(ctx)
	if err != nil {
		return Finding{"git", Broken, err.Error()}
	}
	return Finding{"git", OK, version}
}

func checkDataDir(dir string) Finding {
	const check = "data folder"
	probe, err := os.CreateTemp(dir, "doctor-")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Finding{check, Note, dir + " does not exist yet; `adrbot serve` will create it"}
	case err != nil:
		return Finding{check, Broken, fmt.Sprintf("%s cannot be written to: %v", dir, errors.Unwrap(err))}
	}
	return Finding{check, OK, dir}
}

// ErrNoDatabase says that no server has run with these settings.
var ErrNoDatabase = errors.New("there is no database")

// OpenStore opens a server's database from another process. It does not create
// an SQLite one.
func OpenStore(ctx context.Context, config Config) (*store.Store, error) {
	if _, err := config.check(); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(config.DataDir, store.FileName)); config.DatabaseURL == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w in %s", ErrNoDatabase, config.DataDir)
	}
	return store.Open(ctx, config.DatabaseURL, config.DataDir)
}

func (s settings) checkDatabase(ctx context.Context) []Finding {
	const check = "database"
	db, err := OpenStore(ctx, s.Config)
	if errors.Is(err, ErrNoDatabase) {
		return []Finding{{check, Note, "there is none yet; `adrbot serve` will create it"}}
	}
	var counts store.Counts
	if err == nil {
		defer func() { _ = db.Close() }() // all that matters has been read
		counts, err = db.Counts(ctx)
		err = errors.Join(err, db.Check(ctx))
	}
	if err != nil {
		return []Finding{{check, Broken, err.Error()}}
	}
	kind := "PostgreSQL"
	if s.DatabaseURL == "" {
		kind = "SQLite"
	}
	inbox := Finding{"inbox", OK, fmt.Sprintf("%d pending, %d set aside", counts.Pending, counts.Aside)}
	switch age := time.Since(counts.Oldest); {
	case counts.Aside > 0:
		inbox.Verdict, inbox.Text = Note, inbox.Text+"; see `adrbot inbox`"
	case !counts.Oldest.IsZero() && age > 10*time.Minute:
		inbox.Verdict, inbox.Text = Note, fmt.Sprintf("%s; one has waited %s, so see the server's log", inbox.Text, age.Round(time.Minute))
	}
	return []Finding{{check, OK, kind + " takes writes"}, inbox}
}
