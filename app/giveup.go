package app

import (
	"context"
	"errors"
	"fmt"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

// GiveUp tells whoever is waiting for an event that it has been set aside, and
// why if GitHub said.
func (b *Bot) GiveUp(ctx context.Context, event forge.Event, cause error) error {
	j, err := b.start(ctx, event)
	if err != nil && !isDamaged(err) {
		return err
	}
	switch event.Kind {
	case forge.Commented, forge.Ticked:
		return j.giveUpCommand(ctx, cause)
	case forge.Installed, forge.Backfill:
		return j.giveUpScan(ctx, cause)
	case forge.PullChanged, forge.Queued, forge.Rerun:
		return j.giveUpCheck(ctx)
	default:
		return nil
	}
}

// failureID names the comment that says that the job's event was set aside.
func (j *job) failureID() string { return "failure-" + adr.Digest(j.event.Delivery) }

func (j *job) giveUpCommand(ctx context.Context, cause error) error {
	if j.event.Kind == forge.Commented && len(command.Parse(j.event.Comment.Body)) == 0 {
		return nil // nobody waits for an answer to plain talk
	}
	writer, err := j.canWrite(ctx, j.event.Sender.Login)
	if err != nil {
		return err
	}
	if !writer {
		return nil
	}
	replies, err := j.replies(ctx, j.event.Number)
	if err != nil {
		return err
	}
	// What kept failing may have come after the reply, in another thread.
	if _, answered := replies[utteranceID(j.event)]; answered {
		return nil
	}
	text := chat.Failure(cause)
	if damaged, ok := errors.AsType[*damagedError](cause); ok {
		text = chat.Damaged(damaged.name)
	}
	return j.post(ctx, j.event.Number, mark.Reply{To: j.failureID()}, text)
}

// giveUpScan says that a scan of the whole repository has stopped. The scan
// stays stored, so retrying its event resumes it.
func (j *job) giveUpScan(ctx context.Context, cause error) error {
	if j.event.Crowd { // it is not known yet whether this repository wants an issue
		return nil
	}
	number := j.event.Number
	var err error
	if number == 0 {
		err = j.announce(ctx, j.failureID(), chat.ScanFailure(cause))
		number = j.state.Issue
	} else {
		err = j.post(ctx, number, mark.Reply{To: j.failureID()}, chat.ScanFailure(cause))
	}
	if err != nil {
		return fmt.Errorf("saying that a scan has stopped: %w", err)
	}
	t, err := j.thread(ctx, number)
	if err != nil {
		return err
	}
	if t.Progress != "" {
		t.Progress = ""
		j.touch(t)
	}
	return j.save(ctx)
}

// reportRefusedReads says what a scan was not allowed to read, when it has no
// table to say so in.
func (j *job) reportRefusedReads(ctx context.Context, b *backfill) error {
	refused := refusedReads(b.Found.Warnings)
	if !b.Done || len(refused) == 0 {
		return nil
	}
	return j.announce(ctx, "backfill-"+b.Run, chat.PartlyScanned(refused))
}
