package action

import (
	"slices"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
)

// drain takes every event that is ready, and postpones those that are named.
func drain(in *inbox, postpone ...string) (order []string) {
	for w := in.next(); w != nil; w = in.next() {
		order = append(order, w.Delivery)
		w.postponed = slices.Contains(postpone, w.Delivery)
		if !w.postponed {
			in.remove(w)
		}
	}
	return order
}

func TestTheInboxPutsMergesBeforeCommandsAndScansLast(t *testing.T) {
	var in inbox
	for _, event := range []forge.Event{
		{Delivery: "scan", Kind: forge.Backfill},
		{Delivery: "start", Kind: forge.CatchUp, Since: time.Unix(1, 0)},
		{Delivery: "replaced", Kind: forge.CatchUp},
		{Delivery: "tick", Kind: forge.Ticked, Number: 1},
		{Delivery: "comment", Kind: forge.Commented, Number: 1},
		{Delivery: "tick", Kind: forge.Ticked, Number: 1},
		{Delivery: "merge", Kind: forge.PullClosed, Number: 1},
		{Delivery: "catch-up", Kind: forge.CatchUp},
	} {
		in.add(event)
	}
	if got, want := drain(&in), []string{"start", "catch-up", "merge", "tick", "comment", "scan"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPostponedEventHoldsBackOnlyItsOwnThread(t *testing.T) {
	var in inbox
	in.add(forge.Event{Delivery: "push", Kind: forge.Pushed})
	in.add(forge.Event{Delivery: "why", Kind: forge.Commented, Number: 1})
	in.add(forge.Event{Delivery: "undo", Kind: forge.Commented, Number: 1})
	in.add(forge.Event{Delivery: "elsewhere", Kind: forge.Commented, Number: 2})
	in.add(forge.Event{Delivery: "scan", Kind: forge.Backfill})
	if got, want := drain(&in, "push", "why"), []string{"push", "why", "elsewhere", "scan"}; !slices.Equal(got, want) || len(in) != 3 {
		t.Errorf("got %v, want %v; %d are left", got, want, len(in))
	}
}
