package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"

	"adrbot/internal/githubtest"
	"adrbot/internal/server"
)

// writer is the login of the person at the keyboard.
const writer = "maintainer"

// world is the stand-in for GitHub, its one repository, and the App.
type world struct {
	github *githubtest.Server
	repo   *githubtest.Repo
	app    *server.Server
}

func startWorld(ctx context.Context, dir string, r replay, log io.Writer) (*world, error) {
	github, err := githubtest.Start(githubtest.Options{Dir: dir})
	if err != nil {
		return nil, err
	}
	w := &world{github: github}
	r.repo.Collaborators = map[string]githubtest.Permission{writer: githubtest.Write}
	if w.repo, err = github.CreateRepo("sandbox/"+r.name, r.repo); err != nil {
		github.Close()
		return nil, fmt.Errorf("copying %s: %w", r.origin, err)
	}
	w.app, err = server.Start(ctx, server.Config{
		DataDir: filepath.Join(dir, "adrbot"), GitHubURL: github.URL,
		AppID: githubtest.AppID, PrivateKey: github.PrivateKey, WebhookSecret: githubtest.WebhookSecret,
		Unpaced:  true,
		Attempts: 1, // nothing here fails by chance, and a person is waiting
		Log:      slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		github.Close()
		return nil, err
	}
	github.Webhooks.SetURL(w.app.URL + "/webhook")
	return w, nil
}

// settle returns when the App has done all that it will. Its own writes come
// back to it as deliveries, so that takes a round in which none was added.
func (w *world) settle(ctx context.Context) error {
	for {
		before := len(w.github.Webhooks.Deliveries())
		if err := w.github.Webhooks.Wait(ctx); err != nil {
			return err
		}
		if err := w.app.WaitIdle(ctx); err != nil {
			return err
		}
		if len(w.github.Webhooks.Deliveries()) == before {
			return nil
		}
	}
}

// failure returns the first error on which the App gave up, if there is one.
func (w *world) failure(ctx context.Context) error {
	failed, err := w.app.SetAside(ctx)
	if err != nil || len(failed) == 0 {
		return err
	}
	return fmt.Errorf("%w: %s", errGaveUp, failed[0].Failure)
}

func (w *world) openRecordPulls() []githubtest.Pull {
	var open []githubtest.Pull
	for _, pull := range w.repo.Pulls() {
		if pull.Open && pull.Author == githubtest.BotLogin {
			open = append(open, pull)
		}
	}
	return open
}

func (w *world) close() error {
	defer w.github.Close()
	return w.app.Close()
}
