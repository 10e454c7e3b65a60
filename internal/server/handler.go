package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"adrbot/app"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/asker"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/store"
)

// handler stands between the inbox and the bot. It gives the bot each event with its
// repository as that now is, and holds back those that the bot cannot handle.
type handler struct {
	app    *github.App
	store  *store.Store
	clones *gitrepo.Cache
	asker  *asker.Asker // nil unless a model is named
	now    func() time.Time
	log    *slog.Logger
}

// The bot deletes idle conversations only if its store can list them.
var _ app.DocumentLister = (*store.Store)(nil)

// Handle implements store.Handler.
func (h *handler) Handle(ctx context.Context, event forge.Event) error {
	if event.Repo.ID == store.NoRepo {
		return h.reviewInstallation(ctx, event)
	}
	if event.Background() {
		ctx = github.InBackground(ctx)
		if err := h.app.Admit(ctx, event.Repo.Installation); err != nil {
			return err
		}
	}
	repo, err := h.current(ctx, event)
	switch {
	case err != nil:
		return err
	case repo.ID == 0 || repo.Archived: // it is no longer the App's, or is read-only
		return nil
	case event.Kind == forge.Changed: // reading the repository was all that it called for
		return nil
	case repo.Suspended && event.Kind == forge.CatchUp: // the next catch-up comes by timer
		return nil
	case repo.Suspended:
		return store.ErrPaused
	}
	event.Repo = repo.Repo
	err = h.withBot(ctx, func(bot *app.Bot) error {
		if h.asker != nil { // GiveUp gets no model, since it must not wait for one
			bot.Model = h.asker.For
		}
		return bot.Handle(ctx, event)
	})
	if !forge.IsRefused(err) && !gitrepo.FetchFailed(err) {
		return err
	}
	// The repository may have been renamed, moved or removed, and that event may be late or lost.
	if now, refreshErr := h.refresh(ctx, repo, repo.Repo); refreshErr == nil && now != repo {
		return fmt.Errorf("the repository changed meanwhile: %s", err.Error()) // not wrapped, so that it is tried again
	}
	return err
}

// GiveUp implements store.Handler.
func (h *handler) GiveUp(ctx context.Context, event forge.Event, cause error) error {
	repo, err := h.store.Repo(ctx, event.Repo.ID)
	if err != nil {
		return err
	}
	if repo.ID == 0 || event.Kind == forge.Changed {
		return nil
	}
	event.Repo = repo.Repo
	return h.withBot(ctx, func(bot *app.Bot) error { return bot.GiveUp(ctx, event, cause) })
}

// withBot gives work a bot whose clone stays in the cache until it returns.
func (h *handler) withBot(ctx context.Context, work func(*app.Bot) error) (err error) {
	var opened []int64
	defer func() {
		failure := err
		if forge.IsRefused(err) || forge.IsThrottled(err) || errors.Is(err, reading.ErrAsking) {
			failure = nil
		}
		for _, id := range opened {
			if err := h.clones.Done(ctx, id, failure); err != nil {
				h.log.Warn("cannot tidy the clones", "error", err)
			}
		}
	}()
	return work(&app.Bot{
		GitHub: func(repo forge.Repo) app.GitHub { return h.app.Repo(repo) },
		Clone: func(ctx context.Context, repo forge.Repo) (app.Clone, error) {
			opened = append(opened, repo.ID)
			return h.clones.Open(ctx, repo.ID, h.app.Repo(repo).Remote())
		},
		Store: h.store, Now: h.now, Log: h.log,
	})
}
