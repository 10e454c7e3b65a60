package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

// plainReply handles a comment that holds no command. If a writer seems to be answering
// adrbot, they are offered the commands that they could mean.
func (c commentCase) plainReply(ctx context.Context) error {
	guesses, err := c.guessCommands(ctx)
	if err != nil {
		return err
	}
	if len(guesses) == 0 {
		return nil
	}
	// It gets no reaction, which would suggest that the words were taken.
	return c.answer(ctx, request{commands: guesses, reply: state.Reply{To: c.requestID()}})
}

// guessCommands asks GitHub nothing about a thread that has no conversation.
func (c commentCase) guessCommands(ctx context.Context) ([]command.Command, error) {
	comment := c.event.Comment
	t, err := c.state.ThreadUnlessDamaged(ctx, c.event.Number)
	if err != nil {
		return nil, err
	}
	if t == nil || t.Table == 0 || comment.ID < t.Table {
		return nil, nil
	}
	self, err := c.github.Login(ctx)
	if err != nil {
		return nil, fmt.Errorf("asking for the App's login: %w", err)
	}
	guesses := dialog.Answerable(t.Conversation, command.Guesses(comment.Body, self))
	if len(guesses) == 0 {
		return nil, nil
	}
	isWriter, err := c.github.CanWrite(ctx, comment.Author.Login)
	if err != nil {
		return nil, fmt.Errorf("checking a commenter's access: %w", err)
	}
	if !isWriter {
		return nil, nil
	}
	if guesses[0].Guess.Cue != command.Because {
		return guesses, nil
	}
	// A bare "because…" is meant for adrbot only if adrbot wrote the previous comment.
	all, err := c.github.Comments(ctx, c.event.Number)
	if err != nil {
		return nil, fmt.Errorf("reading the comments on #%d: %w", c.event.Number, err)
	}
	i := slices.IndexFunc(all, func(other forge.Comment) bool { return other.ID == comment.ID })
	if i < 1 || all[i-1].Author.Login != self {
		return nil, nil
	}
	if _, isMarked := mark.Revision(all[i-1].Body); !isMarked { // every workflow has the same login
		return nil, nil
	}
	return guesses, nil
}
