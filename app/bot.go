// Package app holds adrbot's use cases: [Bot] works GitHub's events, and
// [Local] does the same on a checkout.
//
// Every event takes one path:
//
//	read     fetch the clone, and see what became of the record pull request
//	mine     turn the event's sources into candidates (gather, miner)
//	converse show them, or run a person's commands (dialog, interview)
//	save     store the conversation, before anything is written to GitHub
//	write    bring the branch and its pull request in step (recordpr, plan)
//	publish  bring the tables in step, and post the replies (chat)
//
// The last two compare what should exist with what does, so any event can be
// worked again after a failure or a crash.
package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
)

// maxRaces is how often an event is worked again at once, when someone changes
// a branch between a read and a write.
const maxRaces = 3

// Bot works GitHub's events. Each repository's events must be handed to it one
// at a time; different repositories may be worked at once.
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
		if err = b.handle(ctx, event); !errors.Is(err, forge.ErrRaced) {
			break
		}
	}
	if errors.Is(err, errEmpty) {
		return nil
	}
	return err
}

func (b *Bot) handle(ctx context.Context, event forge.Event) error {
	j, err := b.start(ctx, event)
	if err != nil {
		return err
	}
	switch event.Kind {
	case forge.PullClosed:
		return j.pullClosed(ctx)
	case forge.PullChanged:
		return j.pullChanged(ctx)
	case forge.Queued:
		return j.queued(ctx)
	case forge.Rerun:
		return j.rerun(ctx)
	case forge.Pushed:
		return j.pushed(ctx)
	case forge.Commented:
		return j.commented(ctx)
	case forge.Ticked:
		return j.ticked(ctx)
	case forge.Installed:
		return j.installed(ctx)
	case forge.Backfill:
		return j.resumeBackfill(ctx)
	case forge.CatchUp:
		return j.catchUp(ctx)
	default:
		return fmt.Errorf("unknown kind of event %q", event.Kind)
	}
}
