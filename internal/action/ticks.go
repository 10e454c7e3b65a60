package action

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

// tickLife is how long a tick is remembered: as long as an idle conversation is.
const tickLife = 90 * 24 * time.Hour

// ticks are the boxes whose ticks have been queued. A tick has no id on GitHub,
// and can be heard twice: from its own event, and from the comment's text.
type ticks []tick

type tick struct {
	Comment int64  `json:"comment"`
	Box     string `json:"box"` // its command, or its offer's id
	// At is the time of the edit in which the box was found ticked.
	At time.Time `json:"at"`
	// Cleared says that adrbot has rewritten the comment since, with the box empty.
	Cleared bool `json:"cleared,omitempty"`
}

func (t ticks) find(comment int64, box string) (tick, bool) {
	i := slices.IndexFunc(t, func(old tick) bool { return old.Comment == comment && old.Box == box })
	if i < 0 {
		return tick{}, false
	}
	return t[i], true
}

func (t *ticks) add(added tick) {
	*t = slices.DeleteFunc(*t, func(old tick) bool {
		isSameBox := old.Comment == added.Comment && old.Box == added.Box
		return isSameBox || added.At.Sub(old.At) > tickLife
	})
	*t = append(*t, added)
}

func (t ticks) clear(comment int64) {
	for i := range t {
		t[i].Cleared = t[i].Cleared || t[i].Comment == comment
	}
}

// boxesTicked names the boxes of either kind that only the later text has ticked.
func boxesTicked(before, after string) []string {
	return append(mark.Ticked(before, after), mark.TickedOffers(before, after)...)
}

// linesOf returns the lines of a comment that hold ticked boxes of a kind.
func linesOf(body string, wanted func(box string) bool) string {
	var lines []string
	for line := range strings.SplitSeq(body, "\n") {
		if slices.ContainsFunc(boxesTicked("", line), wanted) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// queueTick queues an edit that was made at a time, less the boxes that a run has
// found ticked then or later.
func (r *run) queueTick(event forge.Event, at time.Time) {
	id := event.Comment.ID
	fresh := slices.DeleteFunc(boxesTicked(event.Previous, event.Comment.Body), func(box string) bool {
		old, known := r.journal.Ticks.find(id, box)
		return known && !old.At.Before(at)
	})
	if len(fresh) == 0 {
		return
	}
	for _, box := range fresh {
		r.journal.Ticks.add(tick{Comment: id, Box: box, At: at})
	}
	// The bot runs the boxes that the earlier text does not have ticked.
	event.Previous = linesOf(event.Comment.Body, func(box string) bool { return !slices.Contains(fresh, box) })
	event.Delivery = fmt.Sprintf("tick-%d-%d-%s", id, at.Unix(), adr.Digest(fresh...))
	r.journal.Inbox.add(event)
}

// queueListedTicks queues the ticks in one of adrbot's comments whose runs have not come.
func (r *run) queueListedTicks(ctx context.Context, event forge.Event, c github.ThreadComment) error {
	if _, isMarked := mark.Revision(c.Body); !isMarked { // it is another workflow's
		return nil
	}
	event.Previous = linesOf(c.Body, func(box string) bool {
		old, known := r.journal.Ticks.find(c.ID, box)
		return known && !old.Cleared
	})
	if len(boxesTicked(event.Previous, c.Body)) == 0 || c.Updated.Before(r.journal.Started) {
		return nil
	}
	editor, err := r.editorOf(ctx, c)
	if err != nil {
		return err
	}
	if editor.Login != "" && !editor.Bot {
		event.Kind, event.Sender = forge.Ticked, editor
		r.queueTick(event, c.Updated)
	}
	return nil
}
