package recordpr

import (
	"context"
	"fmt"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/forge"
)

// A ruleset may forbid the force push or the merge commit that would put a
// branch on top of the default one. The records then move to a new branch, and
// a new pull request replaces the old. The old branch is left as it is.

// shouldReplace reports whether a refused push calls for a new branch. An open
// pull request is given up only for a rule, which will refuse the next push too.
func (b *Observed) shouldReplace(u *update, err error) bool {
	if !u.takesInMain() || !forge.IsRefused(err) {
		return false
	}
	return b.Pull == 0 || forge.BreaksRule(err) && !b.Unclosable
}

// prepareReplacement turns a refused Attempt into one on a new branch.
func (b *Observed) prepareReplacement(ctx context.Context, u *update, refusal error) error {
	commit := b.Attempt.Commit
	if len(u.parents) > 1 {
		u.parents = []string{b.repo.Main}
		var err error
		commit, err = b.createCommit(ctx, u)
		if err != nil {
			return err
		}
	}
	u.oldGeneration = b.Generation
	b.Attempt = &Attempt{Commit: commit, Batch: u.Batch, Branch: b.nextName(), From: b.tip, Why: refusal.Error()}
	return nil
}

// pushReplacement creates the new branch. It then returns forge.ErrRaced, and
// [RecordBranch.Observe] does the rest, as it would after a crash.
func (b *Observed) pushReplacement(ctx context.Context, u *update) error {
	err := b.github.MoveBranch(ctx, b.Attempt.Branch, b.Attempt.Commit, forge.CreateBranch)
	if forge.IsRefused(err) {
		b.Generation = u.oldGeneration // the name is still free
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("moving the records to %s: %w", b.Attempt.Branch, forge.ErrRaced)
}

// finishReplacing moves to the branch that the Attempt created, if it did. The
// old branch stays in use if people have done anything there meanwhile. It is
// safe to repeat until its result is stored.
func (b *Observed) finishReplacing(ctx context.Context) error {
	attempt := b.Attempt
	if attempt == nil || attempt.Branch == "" {
		return nil
	}
	ready, err := b.canReplace(ctx)
	if err != nil {
		return err
	}
	if ready && b.Pull != 0 {
		ready, err = b.closeReplaced(ctx)
		if err != nil {
			return fmt.Errorf("closing the pull request that %s replaces: %w", attempt.Branch, err)
		}
	}
	b.Attempt = nil
	if ready {
		*b.RecordBranch = RecordBranch{Batch: attempt.Batch, Name: attempt.Branch, Generation: b.Generation, Heads: []string{attempt.Commit}}
	}
	return nil
}

// canReplace reports whether the new branch exists, and holds all that the old one does.
func (b *Observed) canReplace(ctx context.Context) (bool, error) {
	newTip, err := b.repo.CurrentTip(ctx, b.Attempt.Branch)
	if err != nil {
		return false, err
	}
	oldTip, err := b.repo.CurrentTip(ctx, b.Name)
	if err != nil {
		return false, err
	}
	return newTip == b.Attempt.Commit && (oldTip == b.Attempt.From || oldTip == ""), nil
}

// closeReplaced closes the old pull request, and says why in its description.
// It reports false if the pull request was merged first, or cannot be closed.
func (b *Observed) closeReplaced(ctx context.Context) (closed bool, _ error) {
	closeErr := b.github.ClosePull(ctx, b.Pull)
	if closeErr != nil && !forge.IsRefused(closeErr) {
		return false, closeErr
	}
	pull, err := b.readPull(ctx, b.Pull)
	if err != nil {
		return false, err
	}
	if pull.Open && closeErr == nil {
		return false, fmt.Errorf("it still shows as open: %w", forge.ErrRaced)
	}
	b.Unclosable = pull.Open
	if pull.Open || !pull.Merged.IsZero() {
		return false, nil
	}
	note := chat.Replaced(b.repo.Project.Repo, b.Attempt.Branch, b.Attempt.Why)
	err = b.github.EditPull(ctx, b.Pull, pull.Title, note)
	if err != nil && !forge.IsRefused(err) {
		return false, err
	}
	return true, nil
}
