package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
)

// ticked runs the boxes that a writer has ticked in one of adrbot's comments.
func (c commentCase) ticked(ctx context.Context) error {
	e := c.event
	seen, isMarked := mark.Revision(e.Comment.Body)
	boxes, offers := mark.Ticked(e.Previous, e.Comment.Body), mark.TickedOffers(e.Previous, e.Comment.Body)
	if !isMarked || len(boxes)+len(offers) == 0 {
		return nil
	}
	self, err := c.github.Login(ctx)
	if err != nil {
		return fmt.Errorf("asking for the App's login: %w", err)
	}
	if e.Comment.Author.Login != self {
		return nil
	}
	w, t, err := c.openThread(ctx)
	if err != nil {
		return err
	}
	t.TableDigest = "" // so that the boxes are cleared, whatever else happens
	c.state.MarkStale(t)
	isWriter, err := c.github.CanWrite(ctx, e.Sender.Login)
	if err != nil {
		return fmt.Errorf("checking the access of whoever ticked a box: %w", err)
	}
	if isWriter {
		if err := c.runOffers(ctx, w, t, offers); err != nil {
			return err
		}
		if err := c.runBoxes(ctx, w, t, boxes, seen); err != nil {
			return err
		}
	}
	return w.finish(ctx)
}

// runBoxes runs the commands that some boxes hold. Seen is the revision of the table
// that the ticked comment showed.
func (c commentCase) runBoxes(ctx context.Context, w *workspace, t *state.Thread, boxes []string, seen int) error {
	e, id := c.event, c.requestID()
	if len(boxes) == 0 || slices.Contains(t.Handled, id) {
		return nil
	}
	return c.run(ctx, w, t, request{
		commands: command.JoinPicks(command.Parse(strings.Join(boxes, "\n"))),
		turn:     interview.Turn{By: adr.Person{Login: e.Sender.Login, Date: c.state.Today(), Number: e.Number, Comment: e.Comment.ID}, Seen: seen},
		reply:    state.Reply{To: id, Lead: chat.TickedBy(e.Sender, boxes)},
	})
}

// runOffers runs the offers whose boxes were ticked, each as a comment by the
// person whose words it holds.
func (c commentCase) runOffers(ctx context.Context, w *workspace, t *state.Thread, ids []string) error {
	for _, id := range ids {
		offer := t.Conversation.Offer(id)
		if offer == nil {
			c.state.QueueReply(t, state.Reply{To: "offer-" + id, Lead: chat.OfferLost})
			continue
		}
		if offer.Used {
			continue
		}
		offer.Used = true
		reply := state.Reply{To: "offer-" + id, Lead: chat.OfferTaken(c.event.Sender, offer.By)}
		if err := c.run(ctx, w, t, request{command.Parse(offer.Command), offer.Turn(), reply}); err != nil {
			return err
		}
	}
	return nil
}
