package branches

import (
	"context"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/writing/recordpr"
)

// observe finds out what has become of each branch that it has not looked at yet,
// and tells the conversations.
func (s *Set) observe(ctx context.Context) error {
	if err := s.discover(); err != nil {
		return err
	}
	for { // updating a conversation can add branches
		pending := slices.DeleteFunc(slices.Clone(s.state.Branches), func(b *recordpr.RecordBranch) bool { return s.observed[b] != nil })
		if len(pending) == 0 {
			return nil
		}
		if err := s.observeAll(ctx, pending); err != nil {
			return err
		}
	}
}

// observeAll tells the conversations only after every branch is observed, since
// a conversation may then change any batch.
func (s *Set) observeAll(ctx context.Context, branches []*recordpr.RecordBranch) error {
	left := make([][]recordpr.EntryProgress, len(branches))
	for i, branch := range branches {
		observed, ended, err := branch.Observe(ctx, s.github, s.repo)
		if err != nil {
			return err
		}
		s.observed[branch], left[i] = observed, ended
		if err := s.followMovedLog(observed); err != nil {
			return err
		}
	}
	for i, branch := range branches {
		var err error
		if branch.Hosted() && branch.Pull == 0 {
			err = s.endHosting(ctx, branch, left[i])
		} else {
			err = s.track(ctx, append(left[i], s.observed[branch].Progress()...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// discover adds each record branch that is on GitHub and not in the database.
func (s *Set) discover() error {
	logs, err := s.repo.Project.Logs()
	if err != nil {
		return err
	}
	for _, log := range logs {
		name, err := s.nameFor(log.Dir)
		if err != nil {
			return err
		}
		if s.repo.Tip(name) == "" {
			continue
		}
		if _, err := s.branchFor(log.Dir, nil); err != nil {
			return err
		}
	}
	return nil
}

// followMovedLog points a batch at its log's new folder, if its branch may be rewritten.
func (s *Set) followMovedLog(branch *recordpr.Observed) error {
	dir, err := s.currentDir(branch.Batch.Log)
	if err != nil {
		return err
	}
	if !branch.Hosted() && !branch.Frozen() && s.find(dir, 0) == nil {
		branch.Batch.Move(dir)
	}
	return nil
}

// endHosting drops the branch of a person's pull request that has ended. The
// answers that it did not hold go to adrbot's own branch. If it merged records,
// so does a new index.
func (s *Set) endHosting(ctx context.Context, branch *recordpr.RecordBranch, left []recordpr.EntryProgress) error {
	s.state.Branches = slices.DeleteFunc(s.state.Branches, func(b *recordpr.RecordBranch) bool { return b == branch })
	t, err := s.state.Thread(ctx, branch.Host)
	if err != nil {
		return s.state.SkipDamaged(ctx, err)
	}
	t.Hosts, t.Branch = false, ""
	if slices.ContainsFunc(left, func(e recordpr.EntryProgress) bool { return e.Progress.Stage == adr.Merged }) {
		t.Conversation.AskChore(adr.RebuildIndex, branch.Batch.Log)
	}
	if err := s.track(ctx, left); err != nil {
		return err
	}
	return s.assign(t)
}

// track tells the conversations how far their entries have come.
func (s *Set) track(ctx context.Context, entries []recordpr.EntryProgress) error {
	var changed []*state.Thread
	for _, e := range entries {
		if e.Entry.Thread == 0 {
			continue
		}
		t, err := s.state.ThreadUnlessDamaged(ctx, e.Entry.Thread)
		if err != nil {
			return err
		}
		if t == nil {
			continue
		}
		isNews := t.Conversation.Track(e.Entry.ID, e.Progress)
		if isNews && !slices.Contains(changed, t) {
			changed = append(changed, t)
		}
	}
	for _, t := range changed {
		s.state.MarkStale(t)
		if err := s.assign(t); err != nil {
			return err
		}
	}
	return nil
}
