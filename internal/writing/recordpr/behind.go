package recordpr

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/plan"
)

// divergence is how a record branch and the default branch have diverged.
type divergence struct {
	// fork is the commit after which the branch's own work starts.
	fork string
	// leftover says that this work was pushed after the last pull request ended.
	// The fork is then that one's head.
	leftover bool
	// onMain and onBranch are what each has changed since the fork.
	onMain, onBranch []vcs.Delta
	target           plan.Target
}

func (b *Observed) compareWithMain(ctx context.Context) (d divergence, err error) {
	clone := b.repo.Clone
	if d.fork, d.leftover, err = b.findFork(ctx); err != nil {
		return d, err
	}
	if d.onMain, err = clone.Diff(ctx, d.fork, b.repo.Main); err != nil {
		return d, err
	}
	if d.onBranch, err = clone.Diff(ctx, d.fork, b.tip); err != nil {
		return d, err
	}
	d.target = plan.Target{
		Fork: b.repo.Project.Tree, Changed: vcs.Paths(d.onBranch),
		MergeText: func(fork, ours, theirs string) (string, bool, error) { return clone.MergeText(ctx, fork, ours, theirs) },
	}
	if d.target.Tip, err = clone.Tree(ctx, b.tip); err != nil {
		return d, err
	}
	if d.fork != b.repo.Main {
		d.target.Fork, err = clone.Tree(ctx, d.fork)
	}
	return d, err
}

func (b *Observed) findFork(ctx context.Context) (commit string, leftover bool, err error) {
	commit, err = b.repo.Clone.MergeBase(ctx, b.repo.Main, b.tip)
	if err != nil {
		return "", false, err
	}
	if commit == "" {
		return "", false, forge.Invalid("to use the branch "+b.Name, "it shares no history with the default branch; delete it")
	}
	if b.Pull != 0 || len(b.Heads) > 0 {
		return commit, false, nil
	}
	leftover, err = vcs.Contains(ctx, b.repo.Clone, b.tip, b.lastPull.HeadCommit)
	if leftover {
		commit = b.lastPull.HeadCommit
	}
	return commit, leftover, err
}

// isBehind reports whether the default branch has changed in a way that this
// one must take in: its log, or a template that is about to be used. An
// approved one does so only if it could not otherwise be merged correctly.
func (b *Observed) isBehind(ctx context.Context, mainLog *logdir.Log, d divergence) (bool, error) {
	if d.leftover {
		return true, nil
	}
	written, willRender := b.Batch.Paths(), b.Batch.Due()
	for _, change := range d.onMain {
		inLog := mainLog.Owns(change.Path)
		isNeededTemplate := willRender && strings.HasPrefix(change.Path, ".github/adrbot/")
		matters := inLog || isNeededTemplate || slices.Contains(written, change.Path)
		if matters && !b.approved {
			return true, nil
		}
		i := slices.Index(d.target.Changed, change.Path)
		if !inLog || i < 0 {
			continue
		}
		conflict, err := b.conflicts(ctx, d.onBranch[i], change)
		if err != nil {
			return false, err
		}
		if conflict {
			return true, nil
		}
	}
	return plan.Contested(mainLog, d.target.Fork, d.target.Tip)
}

// conflicts reports whether git could not merge two changes to one file.
func (b *Observed) conflicts(ctx context.Context, ours, theirs vcs.Delta) (bool, error) {
	if ours.New == theirs.New {
		return false, nil
	}
	if ours.New == "" || theirs.New == "" {
		return true, nil
	}
	blobs, err := b.repo.Clone.Blobs(ctx, ours.Old, ours.New, theirs.New)
	if err != nil {
		return false, err
	}
	_, clean, err := b.repo.Clone.MergeText(ctx, blobs[ours.Old].Text, blobs[ours.New].Text, blobs[theirs.New].Text)
	return !clean, err
}

// makerReader is a clone that can say who made commits. With one that cannot,
// every commit counts as a person's, and no open pull request's branch is rewritten.
type makerReader interface {
	Makers(ctx context.Context, from, to string) (authors, committers []string, err error)
}

// githubCommitters are the names under which GitHub commits for an App.
var githubCommitters = []string{"GitHub", "GitHub Enterprise"}

// hasOnlyOwnCommits reports whether adrbot made every commit after the fork. It
// goes by the commits themselves, so it holds after the database is lost. A person
// who amends or rebases one of the App's commits becomes its committer.
func (b *Observed) hasOnlyOwnCommits(ctx context.Context, fork string) (bool, error) {
	clone, canTell := b.repo.Clone.(makerReader)
	if !canTell {
		return false, nil
	}
	self, err := b.github.Login(ctx)
	if err != nil {
		return false, err
	}
	authors, committers, err := clone.Makers(ctx, fork, b.tip)
	if err != nil {
		return false, fmt.Errorf("reading who made a branch's commits: %w", err)
	}
	for i, author := range authors {
		committedAsApp := committers[i] == self || slices.Contains(githubCommitters, committers[i])
		if author != self || !committedAsApp {
			return false, nil
		}
	}
	return true, nil
}

// outdated stands in for the version of an item that must be written again.
const outdated = "outdated"

// yieldNumbers is for a branch that cannot take the default one in. It returns a
// copy of a batch in which each record is due whose number the default branch's
// log has taken, and reports whether there are any.
func yieldNumbers(batch *plan.Batch, mainLog *logdir.Log) (yielded *plan.Batch, changed bool) {
	yielded = new(*batch)
	yielded.Items = slices.Clone(batch.Items)
	for i, it := range batch.Items {
		isOwnRecord := it.Entry.Draft != nil && it.Written() && !it.Removed && it.Progress.Fixed == ""
		file := it.Progress.File
		clashes := func(r adr.Record) bool {
			isAnother := r.Path != file.Path || mainLog.SingleFile
			return r.Numbered && r.Number == file.Number && isAnother
		}
		if isOwnRecord && slices.ContainsFunc(mainLog.Records, clashes) {
			yielded.Items[i] = new(*it)
			yielded.Items[i].Version = outdated
			changed = true
		}
	}
	return yielded, changed
}

func changesWorkflow(deltas []vcs.Delta) bool {
	return slices.ContainsFunc(deltas, func(d vcs.Delta) bool { return strings.HasPrefix(d.Path, ".github/workflows/") })
}

// explain gives the message for GitHub's refusal to bring the branch up to date with the
// default one. GitHub's own words do not always say that a workflow file is the cause.
func (u *update) explain(refusal error) error {
	if u.touchesWorkflows && !forge.BreaksRule(refusal) {
		return fmt.Errorf("that would touch workflow files, which I have no permission to write. %w", refusal)
	}
	return refusal
}
