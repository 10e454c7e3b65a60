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
	// base is the commit that the plan's files lie over, with its tree.
	base     string
	baseTree files.Tree
	tipTree  files.Tree
	// theirs is what the branch had changed before this update.
	theirs []vcs.Delta
	// behind says that the branch is being brought up to date with the default one.
	behind bool
	// renumbers says that it cannot be, and that records give up numbers which
	// the default branch has taken.
	renumbers bool
	// workflows says that either branch has changed a workflow file since they forked.
	workflows bool
	parents   []string
	move      forge.BranchMove
}

// takesInMain reports a commit that is a merge, or that starts the branch again.
func (u *update) takesInMain() bool { return len(u.parents) > 1 || u.move == forge.ResetBranch }

// prepare plans the branch's next state. It returns nil if there is none. An
// obstacle, if given, is why the default branch cannot be taken in.
func (l *Lane) prepare(ctx context.Context, site *Site, batch *plan.Batch, taken []int, obstacle error) (*update, error) {
	log, err := site.Project.Log(batch.Log)
	if err != nil {
		return nil, err
	}
	settings := plan.Settings{Repo: site.Project.Repo, Framework: site.Project.Config.Framework, Taken: taken, NoIndex: l.Host != 0}
	if settings.Floor, err = site.Project.Floor(log); err != nil {
		return nil, err
	}
	u := &update{base: site.Main, baseTree: site.Project.Tree, parents: []string{l.tip}, move: forge.FastForward}
	switch {
	case l.Host != 0:
		u.base = l.tip
		u.baseTree, err = site.Clone.Tree(ctx, l.tip)
	case l.tip == "":
		u.parents, u.move = []string{site.Main}, forge.CreateBranch
	case l.Pull == 0 && (l.tip == l.Spent || l.tip == l.last.HeadCommit):
		// Its commits stay with the pull request that was closed.
		u.parents, u.move = []string{site.Main}, forge.ResetBranch
	default:
		return l.extend(ctx, site, u, extension{batch: batch, log: log, settings: settings, obstacle: obstacle})
	}
	if err != nil {
		return nil, err
	}
	u.tipTree = u.baseTree
	u.Plan, err = plan.Build(batch, plan.Target{Tip: u.tipTree}, settings)
	return u, err
}

// extension is what extend works from.
type extension struct {
	batch    *plan.Batch
	log      *logdir.Log // on the default branch
	settings plan.Settings
	obstacle error

	// Set by compare.
	fork     string
	leftover bool
	since    []vcs.Delta // what the default branch has changed after the fork
	target   plan.Target
}

// extend plans the next commit of a branch that may hold other people's work,
// taking the default branch in if the log has changed there.
func (l *Lane) extend(ctx context.Context, site *Site, u *update, e extension) (*update, error) {
	err := l.compare(ctx, site, u, &e)
	if err != nil {
		return nil, err
	}
	behind := e.leftover
	if !behind {
		if behind, err = l.isBehind(ctx, site, e.log, e.target, e.since, u.theirs); err != nil {
			return nil, err
		}
	}
	if behind && e.obstacle == nil {
		err = l.catchUp(ctx, site, u, e)
		if _, conflict := errors.AsType[*plan.ConflictError](err); !conflict {
			return u, err
		}
		e.obstacle = err
	}
	if e.obstacle != nil {
		e.batch, u.renumbers = yieldNumbers(e.batch, e.log)
	}
	if l.approved && !u.renumbers {
		return nil, nil
	}
	u.base, u.baseTree = e.fork, e.target.Fork
	if u.Plan, err = plan.Build(e.batch, e.target, e.settings); err != nil {
		return nil, err
	}
	if e.obstacle != nil {
		u.Warnings = append(u.Warnings, fmt.Sprintf("I could not bring this up to date: %s. Please update the branch by hand, and check the numbers.", e.obstacle))
	}
	return u, nil
}

// compare reads what each branch has changed since they forked.
func (l *Lane) compare(ctx context.Context, site *Site, u *update, e *extension) (err error) {
	if e.fork, e.leftover, err = l.fork(ctx, site); err != nil {
		return err
	}
	if e.since, err = site.Clone.Diff(ctx, e.fork, site.Main); err != nil {
		return err
	}
	if u.theirs, err = site.Clone.Diff(ctx, e.fork, l.tip); err != nil {
		return err
	}
	if u.tipTree, err = site.Clone.Tree(ctx, l.tip); err != nil {
		return err
	}
	u.workflows = changesWorkflow(e.since) || changesWorkflow(u.theirs)
	e.target = plan.Target{Tip: u.tipTree, Fork: site.Project.Tree, Changed: vcs.Paths(u.theirs)}
	e.target.MergeText = func(fork, ours, theirs string) (string, bool, error) {
		return site.Clone.MergeText(ctx, fork, ours, theirs)
	}
	if e.fork != site.Main {
		e.target.Fork, err = site.Clone.Tree(ctx, e.fork)
	}
	return err
}

// catchUp plans the branch's work over the default branch. A merge commit would
// rule out "Rebase and merge", so one is made only to keep a person's commits.
func (l *Lane) catchUp(ctx context.Context, site *Site, u *update, e extension) (err error) {
	e.target.Base, e.target.BaseChanged = site.Project.Tree, vcs.Paths(e.since)
	if u.Plan, err = plan.Build(e.batch, e.target, e.settings); err != nil {
		return err
	}
	u.behind = true
	if e.fork == site.Main { // a person has merged it in already
		return nil
	}
	own, err := site.Branches.AllOwn(ctx, e.fork, l.tip)
	if err != nil {
		return err
	}
	if own {
		u.parents, u.move = []string{site.Main}, forge.ResetBranch
	} else {
		u.parents = append(u.parents, site.Main)
	}
	return nil
}

// fork finds where the branch's own work starts. Commits pushed after its last
// pull request ended are leftovers, which start at that one's head.
func (l *Lane) fork(ctx context.Context, site *Site) (commit string, leftover bool, err error) {
	if commit, err = site.Clone.MergeBase(ctx, site.Main, l.tip); err != nil {
		return "", false, err
	}
	if commit == "" {
		return "", false, &forge.Refused{Doing: "to use the branch " + l.Branch, Message: "it shares no history with the default branch; delete it", Status: 422}
	}
	if l.Pull == 0 && len(l.Heads) == 0 {
		if leftover, err = vcs.Contains(ctx, site.Clone, l.tip, l.last.HeadCommit); leftover {
			commit = l.last.HeadCommit
		}
	}
	return commit, leftover, err
}
