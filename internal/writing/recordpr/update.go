package recordpr

import (
	"context"
	"errors"
	"fmt"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

// update is the next state of a branch, and how to get there.
type update struct {
	*plan.Plan
	// base is the commit that the plan's files lie over, and baseTree its files.
	base     string
	baseTree files.Tree
	tipTree  files.Tree
	// onBranch is what the branch had changed before this update, and wanted is
	// all that it changes afterwards.
	onBranch []vcs.Delta
	wanted   []forge.NewFile

	parents []string
	move    forge.BranchMove

	// catchesUp says that the branch is being brought up to date with the default one.
	catchesUp bool
	// renumbers says that it cannot be, and that records give up numbers which
	// the default branch has taken.
	renumbers bool
	// touchesWorkflows says that either branch has changed a workflow file since they forked.
	touchesWorkflows bool
	// oldGeneration is the branch's Generation before a replacement was named.
	oldGeneration int
}

// takesInMain reports a commit that is a merge, or that starts the branch again.
func (u *update) takesInMain() bool { return len(u.parents) > 1 || u.move == forge.ResetBranch }

// planInput is what every way of planning an update works from.
type planInput struct {
	batch    *plan.Batch
	mainLog  *logdir.Log // as it is on the default branch
	settings plan.Settings
}

// planUpdate plans the branch's next state. It returns nil if the branch must be
// left alone. An obstacle, if given, is why the default branch cannot be taken in.
func (b *Observed) planUpdate(ctx context.Context, batch *plan.Batch, taken []int, obstacle error) (*update, error) {
	project := b.repo.Project
	log, err := project.Log(batch.Log)
	if err != nil {
		return nil, err
	}
	firstFree, err := project.FirstFree(log)
	if err != nil {
		return nil, err
	}
	settings := plan.Settings{Repo: project.Repo, Framework: project.Config.Framework, FirstFree: firstFree, Taken: taken, NoIndex: b.Hosted()}
	in := planInput{batch, log, settings}
	// A closed pull request keeps its commits, so its branch may start again.
	endedAtTip := b.Pull == 0 && (b.tip == b.Obsolete || b.tip == b.lastPull.HeadCommit)
	switch {
	case b.Hosted():
		tree, err := b.repo.Clone.Tree(ctx, b.tip)
		if err != nil {
			return nil, err
		}
		return planOnTop(in, b.tip, tree, forge.FastForward)
	case b.tip == "":
		return planOnTop(in, b.repo.Main, project.Tree, forge.CreateBranch)
	case endedAtTip:
		return planOnTop(in, b.repo.Main, project.Tree, forge.ResetBranch)
	}
	return b.planNext(ctx, in, obstacle)
}

// planOnTop plans a commit that writes the batch over one parent.
func planOnTop(in planInput, parent string, tree files.Tree, move forge.BranchMove) (*update, error) {
	built, err := plan.Build(in.batch, plan.Target{Tip: tree}, in.settings)
	if err != nil {
		return nil, err
	}
	return &update{Plan: built, base: parent, baseTree: tree, tipTree: tree, parents: []string{parent}, move: move}, nil
}

// planNext plans the next commit of a branch that may hold other people's work.
// It takes the default branch in if the log has changed there.
func (b *Observed) planNext(ctx context.Context, in planInput, obstacle error) (*update, error) {
	diverged, err := b.compareWithMain(ctx)
	if err != nil {
		return nil, err
	}
	behind, err := b.isBehind(ctx, in.mainLog, diverged)
	if err != nil {
		return nil, err
	}
	if behind && obstacle == nil {
		u, err := b.planCatchUp(ctx, in, diverged)
		if _, isConflict := errors.AsType[*plan.ConflictError](err); !isConflict {
			return u, err
		}
		obstacle = err
	}
	u := b.newUpdate(diverged)
	if obstacle != nil {
		in.batch, u.renumbers = yieldNumbers(in.batch, in.mainLog)
	}
	if b.approved && !u.renumbers {
		return nil, nil
	}
	u.Plan, err = plan.Build(in.batch, diverged.target, in.settings)
	if err != nil {
		return nil, err
	}
	if obstacle != nil {
		u.Warnings = append(u.Warnings, fmt.Sprintf("I could not bring this up to date: %s. Please update the branch by hand, and check the numbers.", obstacle))
	}
	return u, nil
}

// newUpdate returns a plain commit on the branch's tip, which still lacks its plan.
func (b *Observed) newUpdate(d divergence) *update {
	return &update{
		base: d.fork, baseTree: d.target.Fork, tipTree: d.target.Tip, onBranch: d.onBranch,
		parents: []string{b.tip}, move: forge.FastForward,
		touchesWorkflows: changesWorkflow(d.onMain) || changesWorkflow(d.onBranch),
	}
}

// planCatchUp plans the branch's work over the default branch. A merge commit would
// rule out "Rebase and merge", so one is made only to keep a person's commits.
func (b *Observed) planCatchUp(ctx context.Context, in planInput, d divergence) (*update, error) {
	main, mainTree := b.repo.Main, b.repo.Project.Tree
	target := d.target
	target.Base, target.BaseChanged = mainTree, vcs.Paths(d.onMain)
	built, err := plan.Build(in.batch, target, in.settings)
	if err != nil {
		return nil, err
	}
	u := b.newUpdate(d)
	u.Plan, u.base, u.baseTree, u.catchesUp = built, main, mainTree, true
	if d.fork == main { // a person has merged it in already
		return u, nil
	}
	mayRewrite, err := b.hasOnlyOwnCommits(ctx, d.fork)
	if err != nil {
		return nil, err
	}
	if mayRewrite {
		u.parents, u.move = []string{main}, forge.ResetBranch
	} else {
		u.parents = []string{b.tip, main}
	}
	return u, nil
}
