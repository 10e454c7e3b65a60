package recordpr

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
)

// Write brings one branch and its pull request up to date. It stops before each
// push, so that the caller can store the branch with its [Attempt]:
//
//	write, err := branch.StartWrite(ctx, taken)
//	for write.HasPush() {
//		// Store the branch.
//		err = write.Push(ctx)
//	}
//	left, err := write.Finish(ctx, conversations)
//
// There is a second push only when GitHub refuses the first. A refusal that
// leaves no other way is no error: it becomes the branch's Problem.
type Write struct {
	branch *Observed
	taken  []int
	// batch is what may be written now. The held items wait for the next pull request.
	batch *plan.Batch
	held  []*plan.Item
	// update is nil when the branch and its pull request are to be left alone.
	update *update
}

// StartWrite plans the branch's next state and creates the commit for it, if one
// is needed. Taken are the record numbers that other branches hold.
func (b *Observed) StartWrite(ctx context.Context, taken []int) (*Write, error) {
	w := &Write{branch: b, taken: taken, batch: new(*b.Batch)}
	if !b.needsWrite() {
		return w, nil
	}
	b.Problem = ""
	if b.approved {
		w.held = slices.DeleteFunc(slices.Clone(b.Batch.Items), (*plan.Item).Written)
		w.batch.Items = slices.DeleteFunc(slices.Clone(b.Batch.Items), func(it *plan.Item) bool { return !it.Written() })
	}
	return w, w.handleRefusal(ctx, w.prepare(ctx, nil))
}

func (b *Observed) needsWrite() bool {
	hasItems, hasPull := len(b.Batch.Items) > 0, b.Pull != 0
	switch {
	case b.readOnly:
		return false
	case b.Hosted():
		return hasItems && hasPull
	}
	// adrbot's own pull request is kept up to date even with no items, since it
	// may hold other people's work.
	return hasItems || hasPull
}

// prepare plans the update and creates its commit. An obstacle, if given, is why
// the default branch cannot be taken in.
func (w *Write) prepare(ctx context.Context, obstacle error) error {
	b := w.branch
	w.update = nil
	u, err := b.planUpdate(ctx, w.batch, w.taken, obstacle)
	if err != nil {
		return err
	}
	if u == nil {
		return nil
	}
	u.wanted, err = u.listFiles()
	if err != nil {
		return err
	}
	u.Batch.Items = append(u.Batch.Items, w.held...)
	w.update = u
	return b.prepareCommit(ctx, u)
}

// HasPush reports whether a commit waits for [Write.Push].
func (w *Write) HasPush() bool { return w.branch.Attempt != nil }

// Push moves the branch to the commit that waits. If GitHub refuses, it may
// prepare another push.
func (w *Write) Push(ctx context.Context) error {
	b := w.branch
	if b.Attempt.Branch != "" {
		return w.handleRefusal(ctx, b.pushReplacement(ctx, w.update))
	}
	err := b.push(ctx, w.update)
	if b.shouldReplace(w.update, err) {
		err = b.prepareReplacement(ctx, w.update, err)
	}
	return w.handleRefusal(ctx, err)
}

// handleRefusal deals with a refusal by GitHub, and returns any other error.
func (w *Write) handleRefusal(ctx context.Context, err error) error {
	if !forge.IsRefused(err) {
		return err
	}
	w.branch.Attempt = nil
	// New answers need not wait for a branch that cannot be brought up to date.
	if w.update != nil && w.update.catchesUp {
		return w.handleRefusal(ctx, w.prepare(ctx, w.update.explain(err)))
	}
	w.branch.Problem, w.update = err.Error(), nil
	return nil
}

// Finish opens, describes or closes the pull request. The conversations, by their
// threads, are those that the batch's entries came from. It returns the entries
// that turned out to need no writing, and so have left the batch.
func (w *Write) Finish(ctx context.Context, conversations map[int]*interview.Conversation) ([]EntryProgress, error) {
	b, u := w.branch, w.update
	if u == nil {
		return nil, nil
	}
	if b.Hosted() {
		return b.removeSatisfied(false), nil
	}
	changesNothing := len(u.wanted) == 0
	left := b.removeSatisfied(changesNothing)
	var err error
	if changesNothing {
		err = b.closePull(ctx)
	} else {
		err = b.updatePull(ctx, u, conversations)
	}
	b.Unopened = forge.BarsWorkflowPulls(err)
	if b.Unopened {
		return left, nil
	}
	if forge.IsRefused(err) {
		b.Problem = err.Error()
		return left, nil
	}
	return left, err
}

// removeSatisfied takes out the entries that the default branch already holds,
// and returns them. When the branch would change nothing, that is all that were written.
func (b *Observed) removeSatisfied(changesNothing bool) []EntryProgress {
	var left []EntryProgress
	var staying []*plan.Item
	for _, it := range b.Batch.Items {
		isSatisfied := it.Progress.Stage == adr.Merged || changesNothing && it.Written()
		if !isSatisfied {
			staying = append(staying, it)
			continue
		}
		it.Progress = adr.Progress{Stage: adr.Merged, File: it.Progress.File}
		left = append(left, EntryProgress{it.Entry, it.Standing()})
	}
	b.Batch.Items = staying
	return left
}
