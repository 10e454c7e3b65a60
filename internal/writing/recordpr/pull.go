package recordpr

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/forge"
)

// updatePull opens the pull request, or rewrites its title and description.
func (b *Observed) updatePull(ctx context.Context, u *update, conversations map[int]*interview.Conversation) error {
	report, err := u.report()
	if err != nil {
		return err
	}
	var from []*interview.Conversation
	for _, thread := range b.Threads() {
		from = append(from, cmp.Or(conversations[thread], &interview.Conversation{Thread: thread}))
	}
	project := b.repo.Project
	title := cmp.Or(project.Config.PR.Title, pullTitle(report))
	body := chat.Page{Repo: project.Repo, Branch: project.Branch}.Report(report, b.Name, from)
	if b.Pull == 0 {
		b.lastPull, err = b.github.OpenPull(ctx, b.Name, title, body)
		if err != nil {
			return err
		}
		b.Pull, b.Title = b.lastPull.Number, title
	}
	if b.hasOwnTitle() {
		b.Title = title
	} else {
		title = b.lastPull.Title
	}
	if title == b.lastPull.Title && strings.TrimSpace(body) == strings.TrimSpace(b.lastPull.Body) {
		return nil
	}
	if err := b.github.EditPull(ctx, b.Pull, title, body); err != nil {
		return err
	}
	b.lastPull.Title, b.lastPull.Body = title, body
	return nil
}

// hasOwnTitle reports whether adrbot, and no person, chose the pull request's title.
func (b *Observed) hasOwnTitle() bool {
	if b.Title == "" { // the database was lost
		return strings.HasPrefix(b.lastPull.Title, titlePrefix)
	}
	return b.lastPull.Title == b.Title
}

// report says what the branch changes in the log.
func (u *update) report() (adr.Report, error) {
	before, err := logdir.Find(u.baseTree, logdir.Options{Dir: u.Batch.Log})
	if err != nil {
		return adr.Report{}, err
	}
	changed := make([]string, len(u.wanted))
	for i, file := range u.wanted {
		changed[i] = file.Path
	}
	return u.Report(before, changed), nil
}

// Threads lists the pull requests and issues that the batch's entries came from.
func (b *RecordBranch) Threads() []int {
	var threads []int
	for _, it := range b.Batch.Items {
		if it.Entry.Thread != 0 && !slices.Contains(threads, it.Entry.Thread) {
			threads = append(threads, it.Entry.Thread)
		}
	}
	return threads
}

// closePull ends a pull request that has nothing left in it.
func (b *Observed) closePull(ctx context.Context) error {
	if b.Pull != 0 {
		if err := b.github.ClosePull(ctx, b.Pull); err != nil {
			return err
		}
	}
	b.forgetPull()
	return nil
}

// RequestReviews labels adrbot's own pull request, and asks whoever accepted a
// record to review it. If GitHub refuses either, it is not asked again.
func (b *Observed) RequestReviews(ctx context.Context) error {
	if b.Hosted() || b.Tip() == "" {
		return nil
	}
	if labels := b.repo.Project.Config.PR.Labels; !b.Labelled && len(labels) > 0 {
		err := b.github.AddLabels(ctx, b.Pull, labels)
		if err != nil && !forge.IsRefused(err) {
			return err
		}
		b.Labelled = true
	}
	for _, it := range b.Batch.Items {
		draft := it.Entry.Draft
		if draft == nil || !it.Written() || slices.Contains(b.Reviewers, draft.By.Login) {
			continue
		}
		err := b.github.RequestReview(ctx, b.Pull, draft.By.Login)
		if err != nil && !forge.IsRefused(err) {
			return err
		}
		b.Reviewers = append(b.Reviewers, draft.By.Login)
	}
	return nil
}
