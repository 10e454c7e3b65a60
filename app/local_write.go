package app

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

// write makes the folder hold what the conversation wants. The caller holds the lock.
func (s *localSession) write(ctx context.Context, now *project.Project) error {
	entries := s.conversation.Entries()
	for _, e := range entries {
		if s.batches[e.Log] == nil {
			s.batches[e.Log] = &plan.Batch{Log: e.Log}
		}
	}
	tree := now.Tree
	for _, dir := range slices.Sorted(maps.Keys(s.batches)) {
		s.batches[dir].Want(0, entries)
		if !s.batches[dir].Due() {
			continue
		}
		var err error
		if tree == nil {
			if tree, err = s.Folder.Snapshot(ctx); err != nil {
				return fmt.Errorf("reading the folder again: %w", err)
			}
		}
		if err := s.writeLog(tree, dir); err != nil {
			return err
		}
		tree = nil
	}
	return nil
}

func (s *localSession) writeLog(tree files.Tree, dir string) error {
	builder, err := s.startPlan(tree, dir)
	if err != nil {
		return err
	}
	return s.apply(tree, dir, builder)
}

func (s *localSession) startPlan(tree files.Tree, dir string) (*plan.Builder, error) {
	log, err := s.start.Log(dir)
	if err != nil {
		return nil, err
	}
	settings := plan.Settings{Framework: s.start.Config.Framework, Repo: s.start.Repo}
	settings.FirstFree, err = s.start.FirstFree(log)
	if err != nil {
		return nil, fmt.Errorf("finding the next number in %s: %w", dir, err)
	}
	return plan.Start(s.batches[dir], plan.Target{Tip: tree}, settings)
}

// apply finishes the plan for a log, and writes it to the folder.
func (s *localSession) apply(tree files.Tree, dir string, builder *plan.Builder) error {
	p, err := builder.Finish()
	if err != nil {
		return err
	}
	changes, err := p.Files.Changes(tree)
	if err != nil {
		return err
	}
	if err := s.remember(tree, dir, changes); err != nil {
		return err
	}
	if err := s.Folder.Apply(tree, changes); err != nil {
		return err
	}
	s.track(p.Batch)
	p.Batch.Items = slices.DeleteFunc(p.Batch.Items, func(it *plan.Item) bool { return it.Progress.Stage == adr.Merged })
	s.batches[dir], s.plans[dir] = p.Batch, p
	return nil
}

// remember keeps the list of the files that differ from how the session found them.
func (s *localSession) remember(tree files.Tree, dir string, changes []files.Change) error {
	for _, c := range changes {
		if _, known := s.original[c.Path]; !known {
			text, existed, err := files.Text(tree, c.Path)
			if err != nil {
				return fmt.Errorf("reading %s before changing it: %w", c.Path, err)
			}
			s.original[c.Path] = nil
			if existed {
				s.original[c.Path] = &text
			}
		}
		s.changed[dir] = slices.DeleteFunc(s.changed[dir], func(path string) bool { return path == c.Path })
		original := s.original[c.Path]
		isAddedOrRemoved := (original == nil) != c.Remove
		isEdited := original != nil && *original != files.Decode(c.Text).Text
		if isAddedOrRemoved || isEdited {
			s.changed[dir] = append(s.changed[dir], c.Path)
		}
	}
	return nil
}
