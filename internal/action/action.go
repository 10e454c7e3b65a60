// Package action runs the bot for one event of a GitHub Actions workflow. It gives
// the use cases of package app a store on a git ref, and the workflow's token.
//
// Runs overlap, repeat, get dropped and get killed, so each takes the same steps:
//
//	wait     until no other run holds the lease on the state       lease.go
//	hear     put its own event in the inbox, and take the lease    hear.go
//	look     add the comments and pull requests that no run heard  look.go
//	work     hand the inbox's events to the bot, one at a time     work.go
//	release  save the state, without the lease                     store.go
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
	// workTime is how long after its start a run still begins an event.
	workTime = 20 * time.Minute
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
}

// Run works a workflow's event, and whatever earlier runs missed or left. It prints
// to out, and writes the job's summary. Neither that text nor its error can act as
// a workflow command.
func Run(ctx context.Context, settings Settings, out io.Writer) error {
	r := &run{Settings: settings, started: time.Now(), report: &report{out: out}}
	err := withRemedy(r.openAndRun(ctx))
	if err != nil {
		r.report.fail(err)
	}
	err = errors.Join(err, r.report.writeSummary(settings.summaryFile))
	if err != nil {
		return errors.New(defuse(err.Error()))
	}
	return nil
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
		BeforeWrite: func(ctx context.Context) error { return r.store.flush(ctx) },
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
	for {
		err := r.takeTurn(ctx)
		if !errors.Is(err, gitrepo.ErrMoved) {
			return err
		}
		r.report.print("Another run saved the state first, so this one starts again.")
	}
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
	r.hear()
	err = r.store.flush(ctx)
	if errors.Is(err, gitrepo.ErrReadOnly) && r.isOnPull() {
		return r.preview(ctx)
	}
	if err != nil {
		return err
	}

	stopRenewing := r.store.keepRenewing(ctx)
	err = r.work(ctx)
	stopRenewing()
	releaseErr := r.store.release(ctx)
	if errors.Is(err, releaseErr) {
		return err
	}
	return errors.Join(err, releaseErr)
}
