// Package plan turns answers into changes to files.
//
// A [Batch] holds the entries on their way to one log, and remembers exactly
// what each wrote. [Build] takes those writes back out of the branch, which
// leaves only other people's work; carries that onto the newest base; and
// writes the entries again. Adding, correcting, undoing and renumbering are
// therefore one operation, and running it twice changes nothing.
package plan

import (
	"encoding/json"
	"slices"

	"adrbot/internal/adr"
)

// Batch is the entries for one log that have not reached the default branch.
type Batch struct {
	Log   string   `json:"log"`
	Items []*Item  `json:"items,omitempty"` // in the order that they are written
	Index []splice `json:"index,omitempty"`
}

// Item is an entry and what it wrote.
type Item struct {
	Entry    adr.Entry    `json:"entry"`
	Progress adr.Progress `json:"progress"`
	// Commit is for the caller: the commit that last changed what the item wrote.
	Commit string `json:"commit,omitempty"`
	// Withdrawn says that the answer was taken back, and its files are still there.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Removed says that a person deleted what it wrote. It is not written again.
	Removed bool `json:"removed,omitempty"`

	// Version is the digest of the entry as it was written; "" if it is not.
	Version   string          `json:"version,omitempty"`
	Splices   []splice        `json:"splices,omitempty"`
	Row       *adr.LedgerRow  `json:"row,omitempty"`       // the ledger row that it wrote
	Displaced []adr.LedgerRow `json:"displaced,omitempty"` // those that it replaced
}

func version(e adr.Entry) string {
	data, err := json.Marshal(e)
	if err != nil {
		panic(err) // an entry holds only strings, numbers and quotes
	}
	return adr.Digest(string(data))
}

// Written reports whether the item's files are on the branch.
func (it *Item) Written() bool { return it.Version != "" }

// Due reports whether the branch does not yet hold the item as it is wanted.
func (it *Item) Due() bool {
	return !it.Removed && it.Progress.Fixed == "" && (it.Withdrawn || it.Version != version(it.Entry))
}

// Gated reports a ledger row that a gate listed, with no question to anyone.
func (it *Item) Gated() bool { return it.Entry.LedgerItem != nil && it.Entry.LedgerItem.By == "" }

// isOtherAnswer reports whether an entry differs from the one that the item wrote.
// A gate's row never does, though its date follows the answers that it goes with.
func (it *Item) isOtherAnswer(e adr.Entry) bool { return !it.Gated() && it.Version != version(e) }

// Standing is the item's progress, as its conversation should know it.
func (it *Item) Standing() adr.Progress {
	if it.Removed {
		return adr.Progress{Stage: adr.Abandoned}
	}
	return it.Progress
}

// Unwrite forgets what the item wrote, as when it missed a merge.
func (it *Item) Unwrite() { *it = Item{Entry: it.Entry, Withdrawn: it.Withdrawn} }

// Want makes the batch hold, from one conversation, exactly those of the
// entries that are for its log.
func (b *Batch) Want(thread int, entries []adr.Entry) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e adr.Entry) bool { return e.Log != b.Log })
	wanted := map[string]adr.Entry{}
	for _, e := range entries {
		wanted[e.ID] = e
	}
	var items []*Item
	for _, it := range b.Items {
		if it.Entry.Thread != thread {
			items = append(items, it)
			continue
		}
		entry, isWanted := wanted[it.Entry.ID]
		// After a person has deleted what an answer wrote, a new answer gets a new item.
		if it.Removed && (!isWanted || it.isOtherAnswer(entry)) {
			continue
		}
		delete(wanted, it.Entry.ID)
		it.Withdrawn = !isWanted
		if isWanted && it.Progress.Fixed == "" {
			it.Entry = entry
		}
		hasFilesToTakeBack := it.Written() && it.Progress.Fixed == ""
		if isWanted || hasFilesToTakeBack {
			items = append(items, it)
		}
	}
	b.Items = items
	for _, e := range ByDate(entries) {
		if _, isNew := wanted[e.ID]; isNew {
			b.Items = append(b.Items, &Item{Entry: e})
		}
	}
}

// Move sends the batch to another log. What it wrote to the old one is then due.
func (b *Batch) Move(log string) {
	b.Log = log
	for _, it := range b.Items {
		it.Entry.Log = log
	}
}

// Due reports whether any item is.
func (b *Batch) Due() bool { return slices.ContainsFunc(b.Items, (*Item).Due) }

// Paths lists the files that the batch has written to.
func (b *Batch) Paths() []string {
	var paths []string
	for _, it := range append(slices.Clip(b.Items), &Item{Splices: b.Index}) {
		for _, s := range it.Splices {
			paths = append(paths, s.Path)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// Numbers lists the record numbers that the batch holds.
func (b *Batch) Numbers() []int {
	var numbers []int
	for _, it := range b.Items {
		if it.Entry.Draft != nil && it.Written() && !it.Removed {
			numbers = append(numbers, it.Progress.File.Number)
		}
	}
	return numbers
}

func (b *Batch) clone() *Batch {
	c := &Batch{Log: b.Log, Index: b.Index}
	for _, it := range b.Items {
		c.Items = append(c.Items, new(*it))
	}
	return c
}
