package sources

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/recordpr"
)

// maxNear is how many of a pull request's files are kept, to choose a log by.
const maxNear = 50

// Merge is what a merged pull request brought.
type Merge struct {
	gather.Landing
	Pull  forge.Pull
	Found adr.Findings
}

// Near returns some of the files that the pull request changed.
func (m Merge) Near() []string { return vcs.Paths(m.Deltas[:min(len(m.Deltas), maxNear)]) }

// Merge mines a merged pull request, as a decision if a person has called it one.
func (s Sources) Merge(ctx context.Context, pull forge.Pull) (Merge, error) {
	t, err := s.State.Thread(ctx, pull.Number)
	if err != nil {
		return Merge{}, err
	}
	return s.mineMerged(ctx, pull, t.Conversation.Marked)
}

// LandedCommits lists the commits that a merged pull request put on the default branch.
func (s Sources) LandedCommits(ctx context.Context, pull forge.Pull) ([]string, error) {
	reader, err := s.withoutModel().reader()
	if err != nil {
		return nil, err
	}
	landing, err := reader.Landing(ctx, &lenient{Pulls: s.GitHub}, pull) // any warning is reported when the merge is mined
	return landing.Commits, err
}

// IsRecordPull reports whether a pull request is one that adrbot opened for its records.
func IsRecordPull(pull forge.Pull) bool { return recordpr.IsOwnName(pull.Head) && !pull.Fork }

// isMinable reports whether a pull request is merged, is in the history, and is
// not adrbot's own.
func (s Sources) isMinable(ctx context.Context, pull forge.Pull) (bool, error) {
	if pull.Merged.IsZero() || IsRecordPull(pull) {
		return false, nil
	}
	return s.Repo.Clone.Has(ctx, pull.MergeCommit) // it may have been forced off the branch
}

func (s Sources) mineMerged(ctx context.Context, pull forge.Pull, asDecision bool) (Merge, error) {
	merge := Merge{Pull: pull}
	minable, err := s.isMinable(ctx, pull)
	if err != nil {
		return Merge{}, err
	}
	if !minable {
		return merge, nil
	}
	reader, err := s.reader()
	if err != nil {
		return Merge{}, err
	}
	reader.Marked = asDecision
	github := &lenient{Pulls: s.GitHub}
	merge.Landing, err = reader.Landing(ctx, github, pull)
	if err != nil {
		return Merge{}, fmt.Errorf("reading what #%d changed: %w", pull.Number, err)
	}
	if !asDecision && s.Repo.Project.Config.Ignore.Change(pull.Author.Login, pull.Labels) {
		return merge, nil
	}
	merge.Found, err = reader.Pull(ctx, github, pull, merge.Landing)
	if err != nil {
		return Merge{}, fmt.Errorf("mining #%d: %w", pull.Number, err)
	}
	merge.Found.Warnings = append(merge.Found.Warnings, github.warnings...)
	if err := s.addDocuments(ctx, reader, &merge); err != nil {
		return Merge{}, fmt.Errorf("mining the documents of #%d: %w", pull.Number, err)
	}
	return merge, nil
}

// addDocuments mines what a pull request added to documents. If it then has any
// candidate, the plans are mined too, since it may borrow their reasons.
func (s Sources) addDocuments(ctx context.Context, reader gather.Reader, merge *Merge) error {
	edits := make([]gather.Edit, len(merge.Deltas))
	for i, d := range merge.Deltas {
		edits[i] = gather.Edit{Delta: d, Commit: merge.Pull.MergeCommit, Date: merge.Pull.Merged}
	}
	documents, err := reader.Edits(ctx, edits)
	if err != nil {
		return err
	}
	merge.Found.Add(documents)
	if len(merge.Found.Candidates) == 0 {
		return nil
	}
	plans, err := reader.Plans(ctx)
	if err != nil {
		return err
	}
	merge.Found.Add(plans)
	return s.dropPushed(ctx, &merge.Found)
}

// dropPushed leaves out what a push has already put on the issue, as happens
// when GitHub is slow to say that the push was a merge.
func (s Sources) dropPushed(ctx context.Context, found *adr.Findings) error {
	if s.State.Issue == 0 {
		return nil
	}
	issue, err := s.State.Thread(ctx, s.State.Issue)
	if err != nil {
		return s.State.SkipDamaged(ctx, err)
	}
	found.Candidates = slices.DeleteFunc(found.Candidates, func(c adr.Candidate) bool {
		isOnIssue := slices.Contains(issue.Pushed, c.Key()) || slices.Contains(issue.Pushed, c.TitleKey())
		return isOnIssue && c.Primary.Origin.Place == adr.InFile
	})
	return nil
}

// mineUnmerged reads, from its words alone, a pull request that a person has
// called a decision before its merge.
func (s Sources) mineUnmerged(ctx context.Context, pull forge.Pull) (adr.Findings, error) {
	reader, err := s.reader()
	if err != nil {
		return adr.Findings{}, err
	}
	reader.Marked = true
	pull.Merged, pull.MergeCommit = s.Now(), ""
	github := &lenient{Pulls: s.GitHub}
	found, err := reader.Pull(ctx, github, pull, gather.Landing{})
	if err != nil {
		return adr.Findings{}, fmt.Errorf("mining #%d: %w", pull.Number, err)
	}
	// Follow-ups, which come from no unit of text, wait for the merge.
	decisions := slices.DeleteFunc(found.Candidates, func(c adr.Candidate) bool { return c.Reading.Unit == "" })
	return adr.Findings{Candidates: decisions, Warnings: append(found.Warnings, github.warnings...)}, nil
}
