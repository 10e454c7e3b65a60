package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/store"
)

// current is an event's repository as it now is, with id 0 if the App no longer has it.
// Deliveries come late and out of order, so where one disagrees with what is known,
// GitHub is asked which is right.
func (h *handler) current(ctx context.Context, event forge.Event) (store.Known, error) {
	known, err := h.store.Repo(ctx, event.Repo.ID)
	if err != nil {
		return known, err
	}
	named := store.Known{Repo: event.Repo}
	switch {
	case event.Kind == forge.Changed || event.Kind == forge.CatchUp || event.Repo.DefaultBranch == "":
	case known == named:
		return known, nil
	case known.ID == 0:
		return named, h.store.Remember(ctx, named)
	}
	now, err := h.refresh(ctx, known, event.Repo)
	isResumed := known.Suspended && now.ID != 0 && !now.Suspended
	if err == nil && isResumed && event.Kind != forge.Changed {
		return now, &forge.Throttled{Until: time.Now()} // the events that were paused go first
	}
	return now, err
}

// refresh asks GitHub about a repository, and remembers the answer. It forgets one
// only if no installation has it, of those that it is known under or that its
// waiting events name: a transfer's event may be further back in the inbox.
func (h *handler) refresh(ctx context.Context, known store.Known, named forge.Repo) (store.Known, error) {
	installations, err := h.store.Installations(ctx, named.ID)
	if err != nil {
		return known, err
	}
	installations = append(installations, named.Installation, cmp.Or(known.Installation, named.Installation))
	slices.Sort(installations)
	for _, installation := range slices.Backward(slices.Compact(installations)) {
		repo := named
		repo.Installation = installation
		settings, err := h.app.Repo(repo).Confirm(ctx)
		now := store.Known{Repo: settings.Repo, Archived: settings.Archived}
		switch {
		case github.IsGone(err):
			continue
		case github.IsSuspended(err):
			now = store.Known{Repo: repo, Suspended: true}
		case err != nil:
			return known, err
		}
		if now == known {
			return now, nil
		}
		return now, h.store.Remember(ctx, now)
	}
	return store.Known{}, h.forget(ctx, named)
}

func (h *handler) forget(ctx context.Context, repo forge.Repo) error {
	if err := h.clones.Drop(func(id int64) bool { return id == repo.ID }); err != nil {
		return err
	}
	h.log.Info("forgetting a repository that the App no longer has", "repo_id", repo.ID)
	return h.store.Forget(ctx, repo)
}

// reviewInstallation has each of an installation's repositories refreshed, each by an
// event of its own.
func (h *handler) reviewInstallation(ctx context.Context, event forge.Event) error {
	repos, err := h.store.Repos(ctx)
	if err != nil {
		return err
	}
	var events []forge.Event
	for _, repo := range repos {
		if repo.Installation == event.Repo.Installation {
			events = append(events, forge.Event{Delivery: fmt.Sprint(event.Delivery, "/", repo.ID), Kind: forge.Changed, Repo: repo.Repo})
		}
	}
	return h.store.Add(ctx, events...)
}
