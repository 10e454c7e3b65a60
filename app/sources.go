package app

import (
	"cmp"
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// maxNear is how many of a pull request's files are kept, to choose a log by.
const maxNear = 50

// resume loads a thread. If the database has no trace of it and GitHub has its
// table, the rows are mined again under the numbers that they had.
func (j *job) resume(ctx context.Context, number int, onPull bool) (*thread, error) {
	t, err := j.thread(ctx, number)
	if err != nil || t.stored {
		return t, err
	}
	t.OnPull, t.stored = onPull, true
	id, table, err := j.findTable(ctx, number)
	if id == 0 || err != nil {
		return t, err
	}
	t.Conversation, t.Table, t.FirstRevision = interview.Restore(number, table.Revision, table.Keys), id, table.Revision
	d, err := j.dialog(ctx, t)
	if err != nil {
		return nil, err
	}
	var found adr.Findings
	if !onPull {
		found, err = j.backfillNow(ctx, number, command.Scan, adr.Bounds{}, allSteps)
	} else if j.isLanded(j.pulls[number]) { // else its rows were all told, and cannot be mined
		found, err = d.Sources.Scan(ctx, command.Scan, adr.Bounds{})
	}
	if err == nil {
		_, err = d.Scanned(found, command.Scan)
	}
	j.showAgainIfOld(t)
	j.touch(t)
	return t, err
}

func (j *job) isLanded(pull forge.Pull) bool { return !pull.Merged.IsZero() && pull.Base == j.branch() }

func (j *job) dialog(ctx context.Context, t *thread) (*dialog.Dialog, error) {
	unmerged, err := j.unmerged(ctx)
	if err != nil {
		return nil, err
	}
	d := &dialog.Dialog{Conversation: t.Conversation, Project: j.project, Unmerged: unmerged, Near: t.Near, OnPull: t.OnPull, Today: j.today()}
	d.Sources = sources{j, t, d}
	if t.OnPull {
		pull, err := j.pull(ctx, t.Conversation.Thread)
		d.Merge = pull.MergeCommit
		d.Gone = func(c adr.Candidate) bool {
			if c.Kind == adr.FollowUp || !isFromPull(c) {
				return c.Kind == adr.FollowUp
			}
			holds, err := gather.PullHolds(ctx, j.gh, pull, c)
			return err == nil && !holds // after a failure, the row is looked at again when it is answered
		}
		return d, err
	}
	return d, nil
}

// sources are those of a thread: its pull request, or the whole repository.
type sources struct {
	*job
	t *thread
	d *dialog.Dialog
}

func (s sources) Scan(ctx context.Context, verb command.Verb, bounds adr.Bounds) (adr.Findings, error) {
	if !s.t.OnPull {
		if verb == command.Check && s.t.Progress != "" { // it would take the scan's place
			return adr.Findings{}, interview.Refuse("I am still reading the repository for the table here. Send `/adr check` again when that is done.")
		}
		return s.backfillNow(ctx, s.d.Thread, verb, bounds, inlineSteps)
	}
	pull, err := s.pull(ctx, s.d.Thread)
	if err != nil {
		return adr.Findings{}, err
	}
	if verb == command.New {
		defer s.hurry()()
	}
	asDecision := verb == command.This || verb == command.New
	if !s.isLanded(pull) && (asDecision || s.d.Marked) {
		return s.mineUnmerged(ctx, pull)
	}
	if !s.isLanded(pull) && verb != command.Check {
		return adr.Findings{}, interview.Refuse("I mine a pull request once it is merged into the default branch. To log it now, send `/adr this`, or `/adr new <the decision>`.")
	}
	found, landing, err := s.mineMerged(ctx, pull, asDecision || s.d.Marked)
	s.t.Near = near(landing)
	s.d.Near = s.t.Near
	return found, err
}

func near(l gather.Landing) []string { return vcs.Paths(l.Deltas[:min(len(l.Deltas), maxNear)]) }

func (s sources) Reread(ctx context.Context, c adr.Candidate) (adr.Findings, bool, error) {
	defer s.hurry()()
	reader, err := s.reader()
	if err != nil {
		return adr.Findings{}, false, err
	}
	if s.t.OnPull && c.Primary.Origin.Place == adr.InFile { // it cites the merge, which cannot change
		return adr.Findings{}, false, nil
	}
	if !isFromPull(c) {
		return reader.Reread(ctx, c)
	}
	pull, err := s.pull(ctx, c.Primary.Origin.Number)
	if err != nil {
		return adr.Findings{}, false, err
	}
	holds, err := gather.PullHolds(ctx, s.gh, pull, c)
	// The built-in reader must not undo a model's reading that still holds and lacks no reason.
	settled := c.Reading.ByModel && c.Why() == adr.Stated
	if err != nil || holds && (settled || !gather.Edited(pull, c)) {
		return adr.Findings{}, false, err
	}
	if s.t.OnPull {
		found, err := s.Scan(ctx, command.Scan, adr.Bounds{})
		return found, true, err
	}
	found, _, err := s.minePull(ctx, pull)
	if holds { // if the edit made it no decision to the reader, the row still stands as it was shown
		found.Possible = append(found.Possible, c)
	}
	return found, true, err
}

// isFromPull reports whether a candidate's Primary is a pull request, or something said on one.
func isFromPull(c adr.Candidate) bool {
	return slices.Contains([]adr.Place{adr.InPull, adr.InComment, adr.InReview, adr.InReviewComment}, c.Primary.Origin.Place)
}

// mineUnmerged reads, from its words alone, a pull request that a person has
// called a decision before its merge.
func (j *job) mineUnmerged(ctx context.Context, pull forge.Pull) (adr.Findings, error) {
	reader, err := j.reader()
	if err != nil {
		return adr.Findings{}, err
	}
	reader.Marked = true
	pull.Merged, pull.MergeCommit = j.Now(), ""
	var refused []string
	found, err := reader.Pull(ctx, lenient{j.gh, &refused}, pull, gather.Landing{})
	found.Candidates = slices.DeleteFunc(found.Candidates, func(c adr.Candidate) bool { return c.Reading.Unit == "" }) // follow-ups wait for the merge
	return adr.Findings{Candidates: found.Candidates, Warnings: append(found.Warnings, refused...)}, err
}

// minePull mines a merged pull request, as a decision if a person has called it one.
func (j *job) minePull(ctx context.Context, pull forge.Pull) (adr.Findings, gather.Landing, error) {
	t, err := j.thread(ctx, pull.Number)
	if err != nil {
		return adr.Findings{}, gather.Landing{}, err
	}
	return j.mineMerged(ctx, pull, t.Conversation.Marked)
}

// mineMerged mines all that a merged pull request brought: its own words, and
// what it added to documents.
func (j *job) mineMerged(ctx context.Context, pull forge.Pull, marked bool) (found adr.Findings, landing gather.Landing, err error) {
	if skip, err := j.isNoSource(ctx)(pull); skip {
		return found, landing, err
	}
	reader, err := j.reader()
	if err != nil {
		return found, landing, err
	}
	var refused []string
	gh := lenient{j.gh, &refused}
	reader.Marked = marked
	ignored := !marked && j.project.Config.Ignore.Change(pull.Author.Login, pull.Labels)
	if landing, err = reader.Landing(ctx, gh, pull); err != nil || ignored {
		return found, landing, err
	}
	if found, err = reader.Pull(ctx, gh, pull, landing); err != nil {
		return found, landing, err
	}
	found.Warnings = append(found.Warnings, refused...)
	edits := make([]gather.Edit, len(landing.Deltas))
	for i, d := range landing.Deltas {
		edits[i] = gather.Edit{Delta: d, Commit: pull.MergeCommit, Date: pull.Merged}
	}
	documents, err := reader.Edits(ctx, edits)
	if found.Add(documents); err != nil || len(found.Candidates) == 0 {
		return found, landing, err
	}
	plans, err := reader.Plans(ctx)
	found.Add(plans)
	return found, landing, cmp.Or(err, j.skipRaised(ctx, &found))
}

// skipRaised leaves out what a push has already put on the issue, as happens
// when GitHub is slow to say that the push was a merge.
func (j *job) skipRaised(ctx context.Context, found *adr.Findings) error {
	if j.state.Issue == 0 {
		return nil
	}
	issue, err := j.thread(ctx, j.state.Issue)
	found.Candidates = slices.DeleteFunc(found.Candidates, func(c adr.Candidate) bool {
		return err == nil && c.Primary.Origin.Place == adr.InFile && (slices.Contains(issue.Pushed, c.Key()) || slices.Contains(issue.Pushed, c.TitleKey()))
	})
	return err
}
