package recordpr

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project/snapshot"
	"adrbot/internal/writing/plan"
)

// Observed is a record branch that has been compared with GitHub. Only such a
// branch can be written to.
type Observed struct {
	*RecordBranch
	github GitHub
	repo   *snapshot.Snapshot

	// lastPull is the newest pull request that the branch has had, open or not.
	lastPull forge.Pull
	tip      string
	approved bool
	// readOnly says that the open pull request comes from a fork, or leads to a
	// branch other than the default one.
	readOnly bool
}

// Observe catches up with what people have done: merged or closed the pull
// request, approved it, or edited its files. It also completes a write that a
// crash cut short. It returns the entries that have left the batch.
func (b *RecordBranch) Observe(ctx context.Context, github GitHub, repo *snapshot.Snapshot) (*Observed, []EntryProgress, error) {
	observed := &Observed{RecordBranch: b, github: github, repo: repo}
	left, err := observed.observe(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the record branch of %s: %w", b.Batch.Log, err)
	}
	return observed, left, nil
}

func (b *Observed) observe(ctx context.Context) ([]EntryProgress, error) {
	if err := b.finishReplacing(ctx); err != nil {
		return nil, err
	}
	pull, err := b.readLastPull(ctx)
	if err != nil {
		return nil, err
	}
	b.lastPull, b.tip = pull, b.repo.Tip(b.Name)
	b.readOnly = pull.Open && (pull.Fork || pull.Base != b.repo.Branch)
	if err := b.confirmTip(ctx); err != nil {
		return nil, err
	}
	if err := b.resolveAttempt(ctx); err != nil {
		return nil, err
	}
	left, err := b.observeEnd(ctx)
	if err != nil {
		return nil, err
	}
	if !pull.Open {
		b.forgetDeletedBranch()
		return left, nil
	}
	b.Pull = pull.Number
	if b.readOnly {
		return left, nil
	}
	b.approved, err = b.isApproved(ctx)
	if err != nil {
		return nil, err
	}
	return left, b.findHandEdits(ctx, b.tip)
}

// Tip returns the branch's commit while it has an open pull request that adrbot
// may write to, and otherwise "".
func (b *Observed) Tip() string {
	if b.Pull == 0 || b.readOnly {
		return ""
	}
	return b.tip
}

func (b *Observed) readLastPull(ctx context.Context) (forge.Pull, error) {
	if b.Hosted() {
		return b.readPull(ctx, b.Host)
	}
	last, err := b.github.LastPull(ctx, b.Name)
	if err != nil {
		return forge.Pull{}, err
	}
	if last.Number < b.Pull { // GitHub's list is behind
		return b.readPull(ctx, b.Pull)
	}
	return last, nil
}

// readPull reads a pull request. One that GitHub has removed, as it does with an
// account that it bans, counts as closed.
func (b *Observed) readPull(ctx context.Context, number int) (forge.Pull, error) {
	pull, err := b.github.Pull(ctx, number)
	if forge.IsMissing(err) {
		return forge.Pull{Number: number}, nil
	}
	return pull, err
}

// confirmTip makes sure that the fetch was not behind, whenever the branch is
// not as adrbot left it. An old tip would read as a person deleting records.
func (b *Observed) confirmTip(ctx context.Context) error {
	if b.lastPull.Open && !b.readOnly && b.tip == "" {
		return fmt.Errorf("the open pull request's branch %s was not fetched: %w", b.Name, forge.ErrRaced)
	}
	isAsLeft := len(b.Heads) == 0 || b.isLatest(b.tip)
	endedAsLeft := !b.lastPull.Open && b.isLatest(b.lastPull.HeadCommit)
	isExpected := b.Attempt == nil && (isAsLeft || endedAsLeft)
	if isExpected || b.Name == "" {
		return nil
	}
	return b.repo.Confirm(ctx, b.Name)
}

// findHandEdits marks the entries whose files people had edited or deleted by a commit.
func (b *Observed) findHandEdits(ctx context.Context, commit string) error {
	if len(b.Heads) == 0 || b.isLatest(commit) {
		return nil
	}
	tree, err := b.repo.Clone.Tree(ctx, commit)
	if err != nil {
		return err
	}
	return b.Batch.Inspect(tree)
}

// resolveAttempt finds out whether a push that was cut short took effect.
func (b *Observed) resolveAttempt(ctx context.Context) error {
	attempt := b.Attempt
	if attempt == nil {
		return nil
	}
	onBranch, err := vcs.Contains(ctx, b.repo.Clone, b.tip, attempt.Commit)
	if err != nil {
		return err
	}
	b.Attempt = nil
	if onBranch || b.lastPull.HeadCommit == attempt.Commit {
		b.Batch = attempt.Batch
		b.Heads = append(b.Heads, attempt.Commit)
	}
	return nil
}

// forgetDeletedBranch makes entries due again if their branch was deleted before
// it had a pull request.
func (b *Observed) forgetDeletedBranch() {
	if b.tip != "" {
		return
	}
	b.Batch.Index, b.Heads = nil, nil
	b.Batch.Items = slices.DeleteFunc(b.Batch.Items, func(it *plan.Item) bool { return it.Withdrawn })
	for _, it := range b.Batch.Items {
		it.Unwrite()
	}
}

// isApproved reports whether any writer's latest verdict is an approval. A person's own
// pull request never counts as approved, since they asked for the record there.
func (b *Observed) isApproved(ctx context.Context) (bool, error) {
	if b.Hosted() {
		return false, nil
	}
	reviews, err := b.github.Reviews(ctx, b.Pull)
	if err != nil {
		return false, err
	}
	for _, reviewer := range approvers(reviews) {
		if reviewer.Bot {
			return true, nil // only an installed App can review
		}
		isWriter, err := b.github.CanWrite(ctx, reviewer.Login)
		if err != nil {
			return false, err
		}
		if isWriter {
			return true, nil
		}
	}
	return false, nil
}

// approvers returns those whose latest verdict is an approval, newest first.
func approvers(reviews []forge.Review) []forge.User {
	var users []forge.User
	seen := map[string]bool{}
	for _, review := range slices.Backward(reviews) {
		if review.State == "COMMENTED" || seen[review.Author.Login] {
			continue
		}
		seen[review.Author.Login] = true
		if review.State == "APPROVED" {
			users = append(users, review.Author)
		}
	}
	return users
}
