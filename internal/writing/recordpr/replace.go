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

// shouldReplace reports whether a refused move calls for a new branch. An open
// pull request is given up only for a rule, which will refuse the next move too.
func (l *Lane) shouldReplace(u *update, err error) bool {
	if !u.takesInMain() || !forge.IsRefused(err) {
		return false
	}
	return l.Pull == 0 || forge.BreaksRule(err) && !l.Unclosable
}

// startReplacing makes the new branch at a commit. It then returns
// forge.ErrRaced, and [Lane.Observe] does the rest, as it would after a crash.
func (l *Lane) startReplacing(ctx context.Context, site *Site, u *update, commit string, refusal error) error {
	generation := l.Generation
	l.Attempt = &Attempt{Commit: commit, Batch: u.Batch, Branch: l.nextBranch(), From: l.tip, Why: refusal.Error()}
	if err := site.Save(ctx); err != nil {
		return err
	}
	err := site.Commits.MoveBranch(ctx, l.Attempt.Branch, commit, forge.CreateBranch)
	if forge.IsRefused(err) {
		l.Generation = generation // the name is still free
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("moving the records to %s: %w", l.Attempt.Branch, forge.ErrRaced)
}

// finishReplacing moves the lane to the branch that its attempt made, if it did.
// The lane stays where it is if people have done anything there meanwhile.
func (l *Lane) finishReplacing(ctx context.Context, site *Site) error {
	attempt := l.Attempt
	if attempt == nil || attempt.Branch == "" {
		return nil
	}
	ready, err := l.canReplace(ctx, site)
	if err != nil {
		return err
	}
	if ready && l.Pull != 0 {
		ready, err = l.closeReplaced(ctx, site)
		if err != nil {
			return fmt.Errorf("closing the pull request that %s replaces: %w", attempt.Branch, err)
		}
	}
	l.Attempt = nil
	if ready {
		*l = Lane{Batch: attempt.Batch, Branch: attempt.Branch, Generation: l.Generation, Heads: []string{attempt.Commit}}
	}
	return site.Save(ctx)
}

// canReplace reports whether the new branch exists, and holds all that the old one does.
func (l *Lane) canReplace(ctx context.Context, site *Site) (bool, error) {
	newTip, err := site.Branches.Tip(ctx, l.Attempt.Branch)
	if err != nil {
		return false, err
	}
	oldTip, err := site.Branches.Tip(ctx, l.Branch)
	if err != nil {
		return false, err
	}
	return newTip == l.Attempt.Commit && (oldTip == l.Attempt.From || oldTip == ""), nil
}

// closeReplaced closes the lane's pull request, and says why in its description.
// It reports false if the pull request was merged first, or cannot be closed.
func (l *Lane) closeReplaced(ctx context.Context, site *Site) (closed bool, _ error) {
	closeErr := site.Pulls.ClosePull(ctx, l.Pull)
	if closeErr != nil && !forge.IsRefused(closeErr) {
		return false, closeErr
	}
	pull, err := pullOrClosed(ctx, site, l.Pull)
	if err != nil {
		return false, err
	}
	if pull.Open && closeErr == nil {
		return false, fmt.Errorf("it still shows as open: %w", forge.ErrRaced)
	}
	l.Unclosable = pull.Open
	if pull.Open || !pull.Merged.IsZero() {
		return false, nil
	}
	note := chat.Replaced(site.Project.Repo, l.Attempt.Branch, l.Attempt.Why)
	if err := site.Pulls.EditPull(ctx, l.Pull, pull.Title, note); err != nil && !forge.IsRefused(err) {
		return false, err
	}
	return true, nil
}
