package recordpr

import (
	"cmp"

	"adrbot/internal/adr"
	"adrbot/internal/writing/plan"
)

// EntryProgress says how far an entry has come, for its conversation to show.
type EntryProgress struct {
	Entry    adr.Entry
	Progress adr.Progress
}

// Progress says how each entry that is still in the batch stands.
func (b *Observed) Progress() []EntryProgress {
	var all []EntryProgress
	for _, it := range b.Batch.Items {
		if !it.Withdrawn {
			all = append(all, EntryProgress{it.Entry, b.progressOf(it)})
		}
	}
	return all
}

func (b *Observed) progressOf(it *plan.Item) adr.Progress {
	progress := it.Standing()
	switch {
	case it.Removed:
		return progress
	case b.Problem != "" && (it.Due() || b.Pull == 0):
		return adr.Progress{Problem: b.Problem}
	case !it.Written() && b.Frozen():
		return adr.Progress{Stage: adr.Held, Pull: b.Pull}
	case progress.Stage == adr.Written:
		progress.Pull, progress.Branch = b.Pull, b.Name
		progress.Unopened = b.Unopened && b.Pull == 0
		progress.Fixed = cmp.Or(progress.Fixed, b.whyFrozen())
	}
	return progress
}

// Frozen reports whether new answers must wait until the open pull request ends.
func (b *Observed) Frozen() bool { return b.approved || b.readOnly }

func (b *Observed) whyFrozen() string {
	switch {
	case b.approved:
		return "its pull request is approved, and a new commit would dismiss that. Dismiss the approval, or change the file there"
	case b.readOnly:
		return "its pull request no longer leads to the default branch, so change the file there"
	}
	return ""
}
