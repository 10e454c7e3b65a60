package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/guard"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
)

// wantsCheck reports whether a commit gets a check run. One that may fail is
// likely to be required, so it always reports. One that only warns waits for the
// repository's first record.
func (j *job) wantsCheck(ctx context.Context, commit string) (bool, error) {
	if mode := j.project.Config.Guard; mode == config.GuardOff || mode == config.GuardFail {
		return mode == config.GuardFail, nil
	}
	guarded, err := hasRecords(j.project)
	if err != nil || guarded || commit == "" {
		return guarded, err
	}
	deltas, err := j.changesSince(ctx, j.main, commit)
	if err != nil {
		return false, err
	}
	after, err := j.afterMerge(ctx, j.project, deltas)
	if err != nil {
		return false, err
	}
	return hasRecords(after)
}

// changesSince lists what a commit has changed since it left a base. If they
// share no history, it cannot be merged, and so changes nothing.
func (j *job) changesSince(ctx context.Context, base, commit string) ([]vcs.Delta, error) {
	fork, err := j.clone.MergeBase(ctx, base, commit)
	if err != nil || fork == "" {
		return nil, err
	}
	return j.clone.Diff(ctx, fork, commit)
}

// baseOf reads the branch that a pull request leads to, and gives its commit.
// The settings stay the default branch's.
func (j *job) baseOf(ctx context.Context, pull forge.Pull) (*project.Project, string, error) {
	if pull.Base == j.branch() {
		return j.project, j.main, nil
	}
	refs, err := j.clone.Fetch(ctx, j.wantedRefs(head(pull.Base), pullRef(pull.Number))...)
	if err != nil {
		return nil, "", err
	}
	tip := refs[head(pull.Base)]
	if tip == "" {
		return nil, "", fmt.Errorf("the base of #%d was not fetched: %w", pull.Number, forge.ErrRaced)
	}
	o := j.project.Options
	if o.Tree, err = j.clone.Tree(ctx, tip); err != nil {
		return nil, "", err
	}
	return project.New(o), tip, nil
}

// check puts the guard's verdict on a commit that a pull request would merge.
func (j *job) check(ctx context.Context, pull forge.Pull, commit string) error {
	before, base, err := j.baseOf(ctx, pull)
	if err != nil {
		return err
	}
	deltas, err := j.changesSince(ctx, base, commit)
	if err != nil {
		return err
	}
	after, err := j.afterMerge(ctx, before, deltas)
	if err != nil {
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
	if after == before {
		findings, err = guard.Reversals(after, found)
	} else {
		findings, err = guard.Check(after, before.Tree, found)
	}
	if err != nil {
		return err
	}
	change := guard.Change{Pull: pull, Paths: vcs.Paths(deltas), Before: before, After: after, Base: base, History: j.clone}
	review, err := guard.Consult(ctx, change)
	if err != nil {
		return err
	}
	return j.putCheck(ctx, review.Run(commit, findings, j.project.Config.Guard))
}

// putCheck passes over a lack of permission, since the App works without checks.
func (j *job) putCheck(ctx context.Context, run forge.CheckRun) error {
	if j.event.Kind == forge.Rerun {
		run.Put = forge.PutAnew
	}
	err := j.gh.PutCheck(ctx, run)
	if forge.IsInvalid(err) {
		return err
	}
	return j.tolerate(ctx, err)
}

func hasRecords(p *project.Project) (bool, error) {
	logs, err := p.Logs()
	return slices.ContainsFunc(logs, func(l *logdir.Log) bool { return len(l.Records) > 0 }), err
}

// afterMerge is a branch's documents as a pull request would leave them: the
// same project, if it changes none. The settings stay the default branch's, so
// that a pull request cannot switch off its own check.
func (j *job) afterMerge(ctx context.Context, before *project.Project, deltas []vcs.Delta) (*project.Project, error) {
	deltas = slices.DeleteFunc(slices.Clone(deltas), func(d vcs.Delta) bool { return !d.Regular() || record.MarkupOf(d.Path) == "" })
	if len(deltas) == 0 {
		return before, nil
	}
	var ids []string
	for _, d := range deltas {
		ids = append(ids, d.Old, d.New)
	}
	blobs, err := j.clone.Blobs(ctx, ids...)
	if err != nil {
		return nil, err
	}
	current, err := before.Tree.Read(vcs.Paths(deltas)...)
	if err != nil {
		return nil, err
	}
	o := before.Options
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
