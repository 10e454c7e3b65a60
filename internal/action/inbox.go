package action

import (
	"cmp"
	"slices"

	"adrbot/internal/outside/forge"
)

// inbox is the events that wait to be handled, in the order of their coming.
type inbox []*waiting

type waiting struct {
	forge.Event
	// FailedRuns counts the runs that have tried the event in vain.
	FailedRuns int `json:"failed_runs,omitempty"`
	// postponed says that this run has left the event to the next.
	postponed bool
}

// add passes over an event that already waits. A catch-up replaces any earlier
// one, except one that is to start afresh.
func (in *inbox) add(event forge.Event) {
	if event.Kind == forge.CatchUp {
		*in = slices.DeleteFunc(*in, func(w *waiting) bool { return w.Kind == forge.CatchUp && w.Since.IsZero() })
	}
	if !slices.ContainsFunc(*in, func(w *waiting) bool { return w.Delivery == event.Delivery }) {
		event.Repo = forge.Repo{} // each run knows it, under its present name
		*in = append(*in, &waiting{Event: event})
	}
}

func (in *inbox) remove(done *waiting) {
	*in = slices.DeleteFunc(*in, func(w *waiting) bool { return w == done })
}

// rank orders the kinds of event, lowest first. A merge comes before the commands
// that answer its table, and a scan after everything that someone waits for.
func rank(event forge.Event) int {
	switch {
	case event.Kind == forge.CatchUp:
		return 1
	case event.Kind == forge.PullClosed || event.Kind == forge.Pushed:
		return 2
	case event.Kind == forge.Commented || event.Kind == forge.Ticked:
		return 3
	case !isScan(event):
		return 4
	}
	return 5
}

// next returns the event to handle now, or nil. One that is postponed holds back the
// later ones of its thread, since a person's commands must run in order.
func (in *inbox) next() *waiting {
	ordered := slices.SortedStableFunc(slices.Values(*in), func(a, b *waiting) int {
		return cmp.Compare(rank(a.Event), rank(b.Event))
	})
	heldBack := map[int]bool{}
	for _, w := range ordered {
		if w.postponed {
			heldBack[w.Number] = w.Number != 0
		} else if !heldBack[w.Number] {
			return w
		}
	}
	return nil
}

func isScan(event forge.Event) bool {
	return event.Kind == forge.Installed || event.Kind == forge.Backfill
}
