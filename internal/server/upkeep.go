package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/store"
)

const (
	catchUpEvery = 6 * time.Hour
	tidyEvery    = time.Hour
)

// upkeep is the server's periodic work. Replicas may all do it at once.
type upkeep struct {
	app      *github.App
	store    *store.Store
	clones   *gitrepo.Cache
	settings settings

	caughtUp, tidied time.Time // zero until the first time
}

// run does the periodic work until ctx ends, and calls begun after each round.
func (u *upkeep) run(ctx context.Context, begun func()) {
	for retry := time.Second; ; {
		err := errors.Join(u.recover(ctx), u.tidy(ctx))
		begun()
		wait := u.settings.RecoverEvery
		if err == nil {
			retry = time.Second
		} else if ctx.Err() == nil {
			wait, retry = min(retry, wait), min(2*retry, wait)
			u.settings.Log.Warn("upkeep failed", "error", err, "retry_in", wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// recover asks for missed deliveries, and then sends the catch-up events. It sends none
// while GitHub is unreachable, since they would fail.
func (u *upkeep) recover(ctx context.Context) error {
	err := u.redeliver(ctx)
	if err != nil && !forge.IsRefused(err) {
		return err
	}
	return errors.Join(err, u.catchUp(ctx, time.Now()))
}

// catchUp sends a CatchUp for every repository the first time, and then for
// those whose turn has come since the last.
func (u *upkeep) catchUp(ctx context.Context, now time.Time) error {
	repos, err := u.store.ReposWithout(ctx, forge.CatchUp)
	if err != nil {
		return err
	}
	var events []forge.Event
	for _, repo := range repos {
		round := fmt.Sprint(catchUpRound(repo.ID, now)) // the same on every replica, so only one is kept
		if u.caughtUp.IsZero() {
			round = "start-" + rand.Text()[:8]
		} else if catchUpRound(repo.ID, now) == catchUpRound(repo.ID, u.caughtUp) {
			continue
		}
		events = append(events, forge.Event{Delivery: fmt.Sprintf("catch-up/%d/%s", repo.ID, round), Kind: forge.CatchUp, Repo: repo.Repo})
	}
	if err := u.store.Add(ctx, events...); err != nil {
		return err
	}
	u.caughtUp = now
	return nil
}

// catchUpRound goes up by one every six hours, at a different moment for each
// repository.
func catchUpRound(repo int64, at time.Time) int64 {
	offset := int64(crc32.ChecksumIEEE(fmt.Append(nil, repo)))
	return (at.Unix() + offset) / int64(catchUpEvery/time.Second)
}

// tidy prunes the inbox, and deletes the clones of repositories that another
// replica has forgotten.
func (u *upkeep) tidy(ctx context.Context) error {
	if time.Since(u.tidied) < tidyEvery {
		return nil
	}
	if err := u.store.Prune(ctx, time.Now()); err != nil {
		return err
	}
	repos, err := u.store.Repos(ctx)
	if err != nil {
		return err
	}
	known := map[int64]bool{}
	for _, repo := range repos {
		known[repo.ID] = true
	}
	u.tidied = time.Now()
	return u.clones.Drop(func(id int64) bool { return !known[id] })
}
