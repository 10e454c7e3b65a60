// Package action runs the bot for one event of a GitHub Actions workflow. It gives
// the use cases of package app a store on a git ref, and the workflow's token.
//
// Runs overlap, repeat, get dropped and get killed, so each takes the same steps:
//
//	wait     until no other run holds the lease on the state         lease.go
//	queue    its own event in the inbox, and take the lease          queue.go
//	poll     GitHub for comments and pull requests that no run heard poll.go
//	handle   the inbox's events with the bot, one at a time          handle.go
//	release  save the state, without the lease                       store.go
//
// The state is pushed before each write to GitHub, and only if nobody else has
// pushed since. A run that loses that race starts again.
package action

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"adrbot/app"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/llm"
)

const (
	// scanTime is how long after its start a run still goes on with a scan.
	scanTime = 20 * time.Minute
	// waitTime is how long a run waits for its turn. The workflow's timeout is longer.
	waitTime = 25 * time.Minute
	// releaseTime fits in the 7.5 s that a runner gives a step that is cancelled.
	releaseTime = 6 * time.Second
)

// run is one run of the workflow.
type run struct {
	Settings
	started time.Time
	report  *report
	store   *store
	// journal is read from the store at the start of each turn.
	journal *journal
	github  *client
	bot     *app.Bot
	// outOfTurn says that the run is checking a merge queue's entry without the lease.
	outOfTurn bool
}

// Run handles a workflow's event, and whatever earlier runs missed or left. It prints
// to out, and writes the job's summary. Neither that text nor its error can act as
// a workflow command.
func Run(ctx context.Context, settings Settings, out io.Writer) error {
	r := &run{Settings: settings, started: time.Now(), report: &report{out: out}}
	return r.report.finish(withRemedy(r.openAndRun(ctx)), settings.summaryFile)
}

// Refuse reports why a run cannot start, as [Run] reports a failure. Outside a
// runner it only returns the error.
func Refuse(cause error, getenv func(string) string, out io.Writer) error {
	if getenv("GITHUB_ACTIONS") == "" {
		return cause
	}
	return (&report{out: out}).finish(cause, getenv("GITHUB_STEP_SUMMARY"))
}

func (r *run) openAndRun(ctx context.Context) (err error) {
	if _, err := gitrepo.Version(ctx); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(r.tempDir, "adrbot-")
	if err != nil {
		return fmt.Errorf("RUNNER_TEMP cannot be used: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	access := github.WithToken(github.TokenConfig{
		Host: r.host, Token: r.token, Login: r.login, Tally: &tally{},
		BeforeWrite: r.beforeWrite,
	})
	defer access.Close()
	r.github = &client{Repo: access.Repo(r.repo), run: r}
	ref, err := gitrepo.OpenFileRef(ctx, filepath.Join(scratch, "state"), r.github.Remote(), StateRef)
	if err != nil {
		return fmt.Errorf("making a folder for the state: %w", err)
	}
	r.store = &store{ref: ref, holder: rand.Text(), leaseTime: r.Lease}
	if err := r.makeBot(filepath.Join(scratch, "clone")); err != nil {
		return err
	}
	if r.event.Kind == forge.Queued {
		r.checkOutOfTurn(ctx)
	}
	for {
		err := r.takeTurn(ctx)
		if !errors.Is(err, gitrepo.ErrMoved) {
			return err
		}
		r.report.print("Another run saved the state first, so this one starts again.")
	}
}

// beforeWrite saves the state, so that GitHub never shows what a crash could lose.
func (r *run) beforeWrite(ctx context.Context) error {
	if r.outOfTurn {
		return nil
	}
	return r.store.flush(ctx)
}

func (r *run) makeBot(cloneDir string) error {
	r.bot = &app.Bot{
		GitHub: func(forge.Repo) app.GitHub { return r.github },
		Clone: func(ctx context.Context, _ forge.Repo) (app.Clone, error) {
			return gitrepo.OpenClone(ctx, cloneDir, r.github.Remote())
		},
		Store: botStore{r.store, r},
		Now:   time.Now,
		Log:   slog.New(slog.NewTextHandler(r.report, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	if !r.Model.Enabled() {
		return nil
	}
	model, err := llm.NewRun(r.Model, "")
	if err != nil {
		return err
	}
	r.bot.Model = func(forge.Event) gather.Model { return model }
	return nil
}

// takeTurn takes each of the package's steps once. It returns gitrepo.ErrMoved if
// another run has saved the state meanwhile.
func (r *run) takeTurn(ctx context.Context) error {
	if err := r.store.awaitTurn(ctx, r.started.Add(waitTime)); err != nil {
		return err
	}
	var err error
	r.journal, err = readJournal(r.store)
	if err != nil {
		return err
	}
	if r.journal.App != "" && !r.isByHand() {
		r.standDown()
		return nil
	}
	r.queueEvent()
	err = r.store.flush(ctx)
	if errors.Is(err, gitrepo.ErrReadOnly) && r.isOnPull() {
		return r.preview(ctx)
	}
	if err != nil {
		return err
	}

	stopRenewing := r.store.keepRenewing(ctx)
	err = r.handleInbox(ctx)
	stopRenewing()
	releaseErr := r.store.release(ctx)
	if errors.Is(err, releaseErr) {
		return err
	}
	return errors.Join(err, releaseErr)
}
