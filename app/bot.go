// Package app holds adrbot's use cases: [Bot] handles GitHub's events, and [Local] does
// the same on a checkout.
//
// The table in routes.go names the use case of each kind of event. Every use case
// takes one path, through the packages in app/internal:
//
//	load     the repository's stored state                             state
//	open     fetch the clone, and read the default branch              attempt.go
//	mine     turn the event's sources into findings                    sources
//	decide   put them in a table, or run a person's commands           tables
//	save     store the result, before anything shows it                state
//	write    bring the record branches and their pull requests in step branches
//	publish  bring the tables in step, and post the replies            publish
//
// The last two take a value that only saving returns. They compare what should exist
// with what does, so any event can be handled again after a failure or a crash.
package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"adrbot/app/internal/state"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
)

// maxRaces is how often an event is handled again at once, when someone changes a branch
// between a read and a write.
const maxRaces = 3

// Bot handles GitHub's events. Each repository's events must be handed to it one at a
// time; different repositories may be handled at once.
type Bot struct {
	// GitHub returns the App's access to a repository.
	GitHub func(forge.Repo) GitHub
	// Clone opens the server's copy of a repository.
	Clone func(context.Context, forge.Repo) (Clone, error)
	// Model, if set, returns the language model that reads for an event.
	Model func(forge.Event) gather.Model
	Store Store
	Now   func() time.Time
	Log   *slog.Logger
}

// Handle does whatever an event calls for. After an error or a crash it is
// safe to call again.
func (b *Bot) Handle(ctx context.Context, event forge.Event) (err error) {
	for range maxRaces {
		err = b.try(ctx, event)
		if !errors.Is(err, forge.ErrRaced) {
			break
		}
	}
	if errors.Is(err, errEmpty) {
		return nil
	}
	return err
}

func (b *Bot) try(ctx context.Context, event forge.Event) error {
	a, err := b.newAttempt(ctx, event)
	if err != nil {
		return err
	}
	route, known := routes(a)[event.Kind]
	if !known {
		return fmt.Errorf("unknown kind of event %q", event.Kind)
	}
	return route.run(ctx)
}

// GiveUp tells whoever is waiting for an event that it has been set aside, and
// why if GitHub said.
func (b *Bot) GiveUp(ctx context.Context, event forge.Event, cause error) error {
	a, err := b.newAttempt(ctx, event)
	if err != nil && !state.IsDamaged(err) { // damaged state may be why the event failed, and must still be reported
		return err
	}
	route := routes(a)[event.Kind]
	if route.giveUp == nil {
		return nil
	}
	return route.giveUp(ctx, cause)
}

// IsDamaged reports whether err says that a stored document cannot be read. Such a
// document is left as it is, so working the event again will not help.
func IsDamaged(err error) bool { return state.IsDamaged(err) }
