package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/audit"
	"adrbot/internal/config"
	"adrbot/internal/files"
	"adrbot/internal/guard"
	"adrbot/internal/logdir"
	"adrbot/internal/project"
	"adrbot/internal/record"
	"adrbot/internal/vcs"
)

func (j *job) pullChanged(ctx context.Context) error {
	ref := fmt.Sprintf("refs/pull/%d/head", j.event.Number)
	if err := j.open(ctx, ref); err != nil {
		return err
	}
	// A record pull request that a person reopened holds its records again.
	if j.carriesRecords() && !j.event.Sender.Bot {
		if err := j.finish(ctx); err != nil {
			return err
		}
	}
	if j.project.Config.Guard == config.GuardOff || j.refs[ref] == "" {
		return nil
	}
	return j.tolerate(ctx, j.check(ctx, j.refs[ref]))
}

// check puts the guard's verdict on a pull request's newest commit.
func (j *job) check(ctx context.Context, commit string) error {
	fork, err := j.clone.MergeBase(ctx, j.main, commit)
	if fork == "" {
		return err
	}
	deltas, err := j.clone.Diff(ctx, fork, commit)
	if err != nil {
		return err
	}
	after, err := j.afterMerge(ctx, deltas)
	if err != nil {
		return err
	}
	// A check that may fail is likely to be required, so it must always report.
	if guarded, err := hasRecords(j.project, after); err != nil || !guarded && j.project.Config.Guard != config.GuardFail {
		return err
	}
	pull, err := j.pull(ctx, j.event.Number)
	if err != nil || !pull.Open || pull.Base != j.branch() {
		return err
	}
	reader, err := j.reader()
	if err != nil {
		return err
	}
	pull.Merged = j.Now() // as if it were
	_, found, err := reader.Described(ctx, pull, deltas)
	if err != nil {
		return err
	}
	var findings []audit.Finding
	if after == j.project {
		findings, err = guard.Reversals(after, found)
	} else {
		findings, err = guard.Check(after, j.project.Tree, found)
	}
	if err != nil {
		return err
	}
	return j.gh.PutCheck(ctx, guard.Run(commit, findings, j.project.Config.Guard))
}

func hasRecords(projects ...*project.Project) (bool, error) {
	for _, p := range projects {
		logs, err := p.Logs()
		if err != nil || slices.ContainsFunc(logs, func(l *logdir.Log) bool { return len(l.Records) > 0 }) {
			return err == nil, err
		}
	}
	return false, nil
}

// afterMerge is the default branch's documents as a pull request would leave
// them: the job's own project, if it changes none. Its settings stay the default
// branch's, so that a pull request cannot switch off its own check.
func (j *job) afterMerge(ctx context.Context, deltas []vcs.Delta) (*project.Project, error) {
	deltas = slices.DeleteFunc(slices.Clone(deltas), func(d vcs.Delta) bool { return !d.Regular() || record.MarkupOf(d.Path) == "" })
	if len(deltas) == 0 {
		return j.project, nil
	}
	var ids []string
	for _, d := range deltas {
		ids = append(ids, d.Old, d.New)
	}
	blobs, err := j.clone.Blobs(ctx, ids...)
	if err != nil {
		return nil, err
	}
	current, err := j.project.Tree.Read(vcs.Paths(deltas)...)
	if err != nil {
		return nil, err
	}
	o := j.project.Options
	merged := files.NewOverlay(o.Tree)
	for _, d := range deltas {
		change := files.Change{Path: d.Path, Text: blobs[d.New].Text, Remove: d.New == ""}
		if now, exists := current[d.Path]; exists && !change.Remove && now != blobs[d.Old] {
			text, clean, err := j.clone.MergeText(ctx, blobs[d.Old].Text, change.Text, now.Text)
			if err != nil {
				return nil, err
			}
			if change.Text = text; !clean {
				continue // GitHub shows the conflict, and resolving it brings another check
			}
		}
		_ = merged.Apply(change) // a path that is refused clashes with the default branch in the same way
	}
	o.Tree = merged
	return project.New(o), nil
}
