package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/outside/forge"
)

// guessedCommands reads a comment that holds no command. It returns nothing
// unless a writer seems to be answering adrbot. It asks GitHub nothing about a
// thread that has no conversation.
func (j *job) guessedCommands(ctx context.Context) ([]command.Command, error) {
	comment := j.event.Comment
	t, err := j.thread(ctx, j.event.Number)
	if err != nil {
		return nil, j.passOver(ctx, err)
	}
	if t.Table == 0 {
		return nil, nil
	}
	self, err := j.gh.Login(ctx)
	if err != nil {
		return nil, fmt.Errorf("asking for the App's login: %w", err)
	}
	commands := dialog.Answerable(t.Conversation, command.Guesses(comment.Body, self))
	if len(commands) == 0 || comment.ID < t.Table {
		return nil, nil
	}
	writer, err := j.canWrite(ctx, comment.Author.Login)
	if err != nil || !writer {
		return nil, err
	}
	if commands[0].Guess.Cue != command.Because {
		return commands, nil
	}
	// A bare "because…" answers whoever spoke last.
	thread, err := j.comments(ctx, j.event.Number)
	if err != nil {
		return nil, fmt.Errorf("listing the comments of #%d: %w", j.event.Number, err)
	}
	i := slices.IndexFunc(thread, func(c forge.Comment) bool { return c.ID == comment.ID })
	if i < 1 || thread[i-1].Author.Login != self {
		return nil, nil
	}
	return commands, nil
}

// runOffers runs the offers whose boxes a writer ticked, each as a comment by
// the person whose words it holds.
func (j *job) runOffers(ctx context.Context, t *thread, ids []string) error {
	for _, id := range ids {
		offer := t.Conversation.Offer(id)
		if offer == nil {
			j.owe(t, reply{To: "offer-" + id, Lead: chat.OfferLost})
			continue
		}
		if offer.Used {
			continue
		}
		offer.Used = true
		u := utterance{
			id: "offer-" + id, commands: command.Parse(offer.Command), turn: offer.Turn(),
			reply: reply{Lead: chat.OfferTaken(j.event.Sender, offer.By)},
		}
		if err := j.run(ctx, t, u); err != nil {
			return err
		}
	}
	return nil
}
