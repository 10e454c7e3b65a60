package recordpr

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/plan"
)

// Observe catches up with what people have done: merged or closed the pull
// request, approved it, or edited its files. It returns the fates of the
// entries that have left the lane.
func (l *Lane) Observe(ctx context.Context, site *Site) ([]Fate, error) {
	err := l.finishReplacing(ctx, site)
	if err != nil {
		return nil, err
	}
	l.tip = site.Refs[heads+l.Branch]
	if l.last, err = l.lastPull(ctx, site); err != nil {
		return nil, err
	}
	l.aloof = l.last.Open && (l.last.Fork || l.last.Base != site.Project.Branch)
	if err := l.confirmTip(ctx, site); err != nil {
		return nil, err
	}
	if err := l.resolveAttempt(ctx, site); err != nil {
		return nil, err
	}
	fates, err := l.observeEnd(ctx, site)
	if err != nil {
		return nil, err
	}
	if !l.last.Open {
		l.forgetLostBranch()
		return fates, nil
	}
	if l.Pull = l.last.Number; l.aloof {
		return fates, nil
	}
	if l.approved, err = l.isApproved(ctx, site); err != nil {
		return nil, err
	}
	return fates, l.inspect(ctx, site, l.tip)
}

// lastPull reads the newest pull request that the lane's branch has had.
func (l *Lane) lastPull(ctx context.Context, site *Site) (forge.Pull, error) {
	if l.Host != 0 {
		return pullOrClosed(ctx, site, l.Host)
	}
	last, err := site.Pulls.LastPull(ctx, l.Branch)
	if err == nil && last.Number < l.Pull { // the list is behind
		return pullOrClosed(ctx, site, l.Pull)
	}
	return last, err
}

// confirmTip makes sure that the fetch was not behind, whenever the branch is
// not as the lane left it. An old tip would read as a person deleting records.
func (l *Lane) confirmTip(ctx context.Context, site *Site) error {
	if l.last.Open && !l.aloof && l.tip == "" {
		return fmt.Errorf("the open pull request's branch %s was not fetched: %w", l.Branch, forge.ErrRaced)
	}
	asLeft := len(l.Heads) == 0 || l.isLatest(l.tip)
	endedAsLeft := !l.last.Open && l.isLatest(l.last.HeadCommit)
	if l.Branch == "" || l.Attempt == nil && (asLeft || endedAsLeft) {
		return nil
	}
	return site.ConfirmFetched(ctx, l.Branch)
}

// pullOrClosed reads a pull request. One that GitHub has removed, as it does
// with an account that it bans, counts as closed.
func pullOrClosed(ctx context.Context, site *Site, number int) (forge.Pull, error) {
	pull, err := site.Pulls.Pull(ctx, number)
	if forge.IsMissing(err) {
		return forge.Pull{Number: number}, nil
	}
	return pull, err
}

// inspect finds out what people have done to the batch's files by a commit.
func (l *Lane) inspect(ctx context.Context, site *Site, commit string) error {
	if len(l.Heads) == 0 || l.isLatest(commit) {
		return nil
	}
	tree, err := site.Clone.Tree(ctx, commit)
	if err != nil {
		return err
	}
	return l.Batch.Inspect(tree)
}

// resolveAttempt finds out whether a write that was cut short took effect.
func (l *Lane) resolveAttempt(ctx context.Context, site *Site) error {
	attempt := l.Attempt
	if attempt == nil {
		return nil
	}
	landed, err := vcs.Contains(ctx, site.Clone, l.tip, attempt.Commit)
	if err != nil {
		return err
	}
	if l.Attempt = nil; landed || l.last.HeadCommit == attempt.Commit {
		l.Batch, l.Heads = attempt.Batch, append(l.Heads, attempt.Commit)
	}
	return nil
}

const heads = "refs/heads/"

// ConfirmFetched returns forge.ErrRaced unless a branch is where it was fetched.
func (s *Site) ConfirmFetched(ctx context.Context, branch string) error {
	return s.confirm(ctx, branch, s.Refs[heads+branch])
}

// confirm returns forge.ErrRaced unless a branch is at a commit.
func (s *Site) confirm(ctx context.Context, branch, commit string) error {
	now, err := s.Branches.Tip(ctx, branch)
	if err != nil {
		return err
	}
	if now != commit {
		return fmt.Errorf("%s is not where it was fetched: %w", branch, forge.ErrRaced)
	}
	return nil
}

// forgetLostBranch makes entries due again if their branch was deleted before
// it had a pull request.
func (l *Lane) forgetLostBranch() {
	if l.tip == "" {
		l.Batch.Index, l.Heads = nil, nil
		l.Batch.Items = slices.DeleteFunc(l.Batch.Items, func(it *plan.Item) bool { it.Unwrite(); return it.Withdrawn })
	}
}

// isApproved reports whether any writer's latest verdict is an approval. A
// person's own pull request takes the record that they ask for regardless.
func (l *Lane) isApproved(ctx context.Context, site *Site) (bool, error) {
	if l.Host != 0 {
		return false, nil
	}
	reviews, err := site.Reviews.Reviews(ctx, l.Pull)
	if err != nil {
		return false, err
	}
	heard := map[string]bool{}
	for _, r := range slices.Backward(reviews) {
		if r.State == "COMMENTED" || heard[r.Author.Login] {
			continue
		}
		if heard[r.Author.Login] = true; r.State != "APPROVED" {
			continue
		}
		if r.Author.Bot {
			return true, nil // only an installed App can review
		}
		if writer, err := site.Reviews.CanWrite(ctx, r.Author.Login); writer || err != nil {
			return writer, err
		}
	}
	return false, nil
}
