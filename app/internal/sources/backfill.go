package sources

import (
	"context"
	"fmt"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/config"
)

// A backfill mines the whole repository in short steps. Each step sends the event
// for the next, which waits behind people's commands.

// InlineSteps is how much of a backfill a command waits for. A small repository
// needs no more, and so gets its whole answer in one reply.
const InlineSteps = 2

// StartBackfill starts a thread's backfill, in place of any that it has, and takes
// up to some steps of it.
func (s Sources) StartBackfill(ctx context.Context, thread int, verb command.Verb, bounds adr.Bounds, steps int) (*state.Backfill, error) {
	b, _, err := s.State.Backfill(ctx, thread)
	if err != nil {
		return nil, err
	}
	*b = state.Backfill{Run: adr.Digest(s.Event.Delivery, string(verb)), Verb: verb}
	b.Bounds = bounds
	for b.Steps < steps && !b.Done {
		if err := s.step(ctx, b); err != nil {
			return nil, err
		}
	}
	return b, s.scheduleNext(ctx, thread, b)
}

// ContinueBackfill takes one more step.
func (s Sources) ContinueBackfill(ctx context.Context, thread int, b *state.Backfill) error {
	if err := s.step(ctx, b); err != nil {
		return err
	}
	return s.scheduleNext(ctx, thread, b)
}

func (s Sources) step(ctx context.Context, b *state.Backfill) error {
	reader, err := s.reader()
	if err != nil {
		return err
	}
	hasHead, err := s.Repo.Clone.Has(ctx, b.Head)
	if err != nil {
		return err
	}
	if !hasHead { // history was rewritten meanwhile
		b.Head = s.Repo.Main
	}
	skip := func(pull forge.Pull) (bool, error) {
		minable, err := s.isMinable(ctx, pull)
		return !minable, err
	}
	github := &lenient{Pulls: s.GitHub}
	if err := b.Step(ctx, reader, github, skip); err != nil {
		return fmt.Errorf("scanning the repository: %w", err)
	}
	b.Found.Warnings = appendNew(b.Found.Warnings, github.warnings...)
	if b.Done {
		b.Found.Warnings = append(b.Found.Warnings, config.Warnings(s.Repo.Project.Tree)...)
	}
	return nil
}

// scheduleNext sends the event for a backfill's next step, or deletes a backfill that is
// done. The event cannot be handled before this one has saved, or failed.
func (s Sources) scheduleNext(ctx context.Context, thread int, b *state.Backfill) error {
	if b.Done {
		s.State.DeleteBackfill(thread)
		return nil
	}
	repo := s.Event.Repo
	delivery := fmt.Sprintf("backfill-%d-%s-%d-%d", repo.ID, b.Run, b.Steps, s.Now().UnixNano())
	if err := s.Queue.Enqueue(ctx, forge.Event{Delivery: delivery, Kind: forge.Backfill, Repo: repo, Number: thread}); err != nil {
		return fmt.Errorf("queueing the next step of a scan: %w", err)
	}
	return nil
}
