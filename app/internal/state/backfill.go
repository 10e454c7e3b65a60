package state

import (
	"context"
	"strconv"

	"adrbot/internal/conversation/command"
	"adrbot/internal/mining/gather"
)

// Backfill is a scan of the whole repository that is under way.
type Backfill struct {
	gather.Backfill
	// Run names this scan in its events and its reply.
	Run string `json:"run"`
	// Verb is the command that asked for it.
	Verb command.Verb `json:"verb"`
}

// ShowOn puts the scan's progress in a thread's table, or takes it out once the
// scan is done. `/adr check` changes no table.
func (b *Backfill) ShowOn(t *Thread) {
	switch {
	case b.Verb == command.Check:
	case b.Done:
		t.Progress = ""
	default:
		t.Progress = b.Progress()
	}
}

func backfillName(thread int) string { return "backfill/" + strconv.Itoa(thread) }

// Backfill returns the scan that reports to a thread, and whether there is one.
// To start one, fill in the result. Thread 0 stands for the "Decision log" issue,
// which may not exist yet.
func (s *State) Backfill(ctx context.Context, thread int) (_ *Backfill, exists bool, _ error) {
	b := &Backfill{}
	exists, err := s.documents.load(ctx, backfillName(thread), b)
	return b, exists, err
}

// DeleteBackfill deletes a scan that [State.Backfill] has returned.
func (s *State) DeleteBackfill(thread int) { s.documents.remove(backfillName(thread)) }
