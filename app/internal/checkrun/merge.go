package checkrun

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/project/snapshot"
	"adrbot/internal/text/files"
)

// afterMerge is a branch's documents as a pull request would leave them: the
// same project, if it changes none. The settings stay the default branch's, so
// that a pull request cannot switch off its own check.
func afterMerge(ctx context.Context, clone snapshot.Clone, before *project.Project, deltas []vcs.Delta) (*project.Project, error) {
	deltas = slices.DeleteFunc(slices.Clone(deltas), func(d vcs.Delta) bool { return !d.Regular() || adr.MarkupOf(d.Path) == "" })
	if len(deltas) == 0 {
		return before, nil
	}
	var ids []string
	for _, d := range deltas {
		ids = append(ids, d.Old, d.New)
	}
	blobs, err := clone.Blobs(ctx, ids...)
	if err != nil {
		return nil, err
	}
	onBase, err := before.Tree.Read(vcs.Paths(deltas)...)
	if err != nil {
		return nil, err
	}
	merged := files.NewOverlay(before.Tree)
	for _, d := range deltas {
		change := files.Change{Path: d.Path, Text: blobs[d.New].Text, Remove: d.New == ""}
		current, exists := onBase[d.Path]
		bothChanged := exists && !change.Remove && current != blobs[d.Old]
		if bothChanged {
			text, clean, err := clone.MergeText(ctx, blobs[d.Old].Text, change.Text, current.Text)
			if err != nil {
				return nil, err
			}
			if !clean {
				continue // GitHub shows the conflict, and resolving it brings another check
			}
			change.Text = text
		}
		_ = merged.Apply(change) // a path that is refused clashes with the default branch in the same way
	}
	options := before.Options
	options.Tree = merged
	return project.New(options), nil
}
