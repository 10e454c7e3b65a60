package sources

import (
	"context"
	"math"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
)

// ForThread reads what the commands in one thread need. A pull request's source
// is that pull request, and an issue's is the whole repository.
type ForThread struct {
	sources Sources
	thread  *state.Thread
}

// For returns the sources of a thread.
func (s Sources) For(t *state.Thread) ForThread { return ForThread{s, t} }

// Scan mines the thread's source.
func (f ForThread) Scan(ctx context.Context, request dialog.ScanRequest) (dialog.Scan, error) {
	if f.thread.OnPull {
		return f.scanPull(ctx, request.Verb)
	}
	if request.Verb == command.Check && f.thread.Progress != "" {
		return dialog.Scan{Status: dialog.Busy}, nil
	}
	return f.scanRepository(ctx, request, InlineSteps)
}

// ScanToRestore mines all that a lost conversation's rows can have come from. It
// never goes on in the background.
func (f ForThread) ScanToRestore(ctx context.Context) (dialog.Scan, error) {
	if !f.thread.OnPull {
		f.sources = f.sources.withoutModel()
		return f.scanRepository(ctx, dialog.ScanRequest{Verb: command.Scan}, math.MaxInt)
	}
	pull, err := f.sources.GitHub.Pull(ctx, f.thread.Number())
	if err != nil {
		return dialog.Scan{}, err
	}
	if !f.sources.Repo.IsMerged(pull) { // its rows all came from `/adr new` or `/adr this`, so mining cannot restore them
		return dialog.Scan{}, nil
	}
	return f.scanPull(ctx, command.Scan)
}

func (f ForThread) scanRepository(ctx context.Context, request dialog.ScanRequest, steps int) (dialog.Scan, error) {
	b, err := f.sources.StartBackfill(ctx, f.thread.Number(), request.Verb, request.Bounds, steps)
	if err != nil {
		return dialog.Scan{}, err
	}
	b.ShowOn(f.thread)
	if !b.Done {
		return dialog.Scan{Status: dialog.UnderWay}, nil
	}
	return dialog.Scan{Found: b.Found}, nil
}

func (f ForThread) scanPull(ctx context.Context, verb command.Verb) (dialog.Scan, error) {
	s := f.sources
	if verb == command.New {
		s = s.withoutModel()
	}
	pull, err := s.GitHub.Pull(ctx, f.thread.Number())
	if err != nil {
		return dialog.Scan{}, err
	}
	asDecision := verb == command.This || verb == command.New || f.thread.Conversation.Marked
	switch merged := s.Repo.IsMerged(pull); {
	case !merged && asDecision:
		found, err := s.mineUnmerged(ctx, pull)
		if err != nil {
			return dialog.Scan{}, err
		}
		return dialog.Scan{Found: found, Gone: f.goneRows(ctx, pull)}, nil
	case !merged && verb != command.Check:
		return dialog.Scan{Status: dialog.NotMerged, Gone: f.goneRows(ctx, pull)}, nil
	}
	merge, err := s.mineMerged(ctx, pull, asDecision)
	if err != nil {
		return dialog.Scan{}, err
	}
	return f.ScanOf(ctx, merge), nil
}

// ScanOf returns the scan of the thread's pull request, which is already mined.
func (f ForThread) ScanOf(ctx context.Context, merge Merge) dialog.Scan {
	return dialog.Scan{Found: merge.Found, Near: merge.Near(), Gone: f.goneRows(ctx, merge.Pull)}
}

// goneRows returns the keys of the unanswered rows whose words a pull request no
// longer holds. A row that cannot be checked now is checked when it is answered.
func (f ForThread) goneRows(ctx context.Context, pull forge.Pull) map[string]bool {
	c, gone := f.thread.Conversation, map[string]bool{}
	for _, row := range c.Where(c.Pending) {
		if IsFromPull(row.Found) && row.Found.Kind != adr.FollowUp {
			holds, err := gather.PullHolds(ctx, f.sources.GitHub, pull, row.Found)
			gone[row.Found.Key()] = err == nil && !holds
		}
	}
	return gone
}

// Reread mines a candidate's source again, if that has changed since it was read.
func (f ForThread) Reread(ctx context.Context, c adr.Candidate) (dialog.Scan, error) {
	f.sources = f.sources.withoutModel()
	switch {
	case IsFromPull(c):
		return f.rereadPull(ctx, c)
	case f.thread.OnPull: // it cites the merge, which cannot change
		return dialog.Scan{Status: dialog.Unchanged}, nil
	}
	reader, err := f.sources.reader()
	if err != nil {
		return dialog.Scan{}, err
	}
	return RereadFile(ctx, reader, c)
}

// RereadFile is [ForThread.Reread] for a candidate that came from no pull request.
func RereadFile(ctx context.Context, reader gather.Reader, c adr.Candidate) (dialog.Scan, error) {
	found, changed, err := reader.Reread(ctx, c)
	if err != nil {
		return dialog.Scan{}, err
	}
	if !changed {
		return dialog.Scan{Status: dialog.Unchanged}, nil
	}
	return dialog.Scan{Found: found}, nil
}

func (f ForThread) rereadPull(ctx context.Context, c adr.Candidate) (dialog.Scan, error) {
	pull, err := f.sources.GitHub.Pull(ctx, c.Primary.Origin.Number)
	if err != nil {
		return dialog.Scan{}, err
	}
	holds, err := gather.PullHolds(ctx, f.sources.GitHub, pull, c)
	if err != nil {
		return dialog.Scan{}, err
	}
	// The built-in reader must not undo a model's reading that still holds and lacks no reason.
	isCompleteByModel := c.Reading.ByModel && c.Why() == adr.Stated
	if holds && (isCompleteByModel || !gather.Edited(pull, c)) {
		return dialog.Scan{Status: dialog.Unchanged}, nil
	}
	if f.thread.OnPull {
		return f.scanPull(ctx, command.Scan)
	}
	merge, err := f.sources.Merge(ctx, pull)
	if err != nil {
		return dialog.Scan{}, err
	}
	if holds { // if the edit made it no decision to the reader, the row still stands as it was shown
		merge.Found.Possible = append(merge.Found.Possible, c)
	}
	return dialog.Scan{Found: merge.Found}, nil
}

// IsFromPull reports whether a candidate's Primary is a pull request, or something said on one.
func IsFromPull(c adr.Candidate) bool {
	return slices.Contains([]adr.Place{adr.InPull, adr.InComment, adr.InReview, adr.InReviewComment}, c.Primary.Origin.Place)
}
