package recordpr

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/forge"
	"adrbot/internal/interview"
	"adrbot/internal/logdir"
	"adrbot/internal/plan"
	"adrbot/render"
)

const titlePrefix = "docs(adr): "

// Write brings the branch and its pull request up to date. Taken are the
// numbers that other lanes hold. It returns the fates of the entries that
// turned out to need no writing. A refusal by GitHub becomes the lane's Problem.
func (l *Lane) Write(ctx context.Context, site *Site, taken []int) ([]Fate, error) {
	if len(l.Batch.Items) == 0 && (l.Pull == 0 || l.Host != 0) || l.Host != 0 && (l.Pull == 0 || l.last.Fork) {
		return nil, nil
	}
	l.Problem = ""
	fates, err := l.write(ctx, site, taken)
	if forge.IsRefused(err) {
		l.Problem, l.Attempt = err.Error(), nil
		return fates, nil
	}
	return fates, err
}

func (l *Lane) write(ctx context.Context, site *Site, taken []int) ([]Fate, error) {
	batch, held := *l.Batch, []*plan.Item(nil)
	if l.approved {
		held = slices.DeleteFunc(slices.Clone(batch.Items), (*plan.Item).Written)
		batch.Items = slices.DeleteFunc(slices.Clone(batch.Items), func(it *plan.Item) bool { return !it.Written() })
	}
	u, err := l.prepare(ctx, site, &batch, taken)
	if u == nil || err != nil {
		return nil, err
	}
	wanted, err := u.files()
	if err != nil {
		return nil, err
	}
	u.Batch.Items = append(u.Batch.Items, held...)
	if err := l.commit(ctx, site, u, wanted); err != nil {
		return nil, err
	}
	empty := len(wanted) == 0 && l.Host == 0
	fates := l.finish(empty)
	switch {
	case l.Host != 0:
		return fates, nil
	case empty:
		return fates, l.close(ctx, site)
	}
	return fates, l.propose(ctx, site, u, wanted)
}

// commit moves the branch to the update's state, unless it is there already.
func (l *Lane) commit(ctx context.Context, site *Site, u *update, wanted []forge.NewFile) error {
	news, err := u.Files.Changes(u.tipTree)
	if err != nil {
		return err
	}
	merges := len(u.parents) > 1 && (l.Pull != 0 || len(wanted) > 0)
	// Of its own accord adrbot commits only to take in the default branch.
	if !merges && (len(news) == 0 || !l.Batch.Due()) {
		if len(news) == 0 {
			l.Batch = u.Batch
		}
		return nil
	}
	tree, err := site.Clone.TreeID(ctx, u.base)
	if err != nil {
		return err
	}
	message := commitMessage(l.Batch, u.Batch, site.Project.Config.PR.Trailer)
	commit, err := site.Commits.CreateCommit(ctx, forge.NewCommit{Message: message, Parents: u.parents, BaseTree: tree, Files: wanted})
	if err != nil {
		return err
	}
	for _, it := range changedItems(l.Batch, u.Batch) {
		it.Commit = commit
	}
	if l.Pull != 0 && !slices.Contains(l.Heads, l.tip) {
		l.Heads = append(l.Heads, l.tip)
	}
	l.Attempt = &Attempt{commit, u.Batch}
	if err := site.Save(ctx); err != nil {
		return err
	}
	if err := site.Commits.MoveBranch(ctx, l.Branch, commit, u.move); err != nil {
		return err
	}
	l.Batch, l.Attempt, l.Heads, l.tip, l.Spent = u.Batch, nil, append(l.Heads, commit), commit, ""
	return site.Save(ctx)
}

// changedItems returns those of the new batch that it writes, or writes otherwise.
func changedItems(before, after *plan.Batch) []*plan.Item {
	return slices.DeleteFunc(slices.Clone(after.Items), func(it *plan.Item) bool {
		return !it.Written() || slices.ContainsFunc(before.Items, func(old *plan.Item) bool {
			return old.Entry.Thread == it.Entry.Thread && old.Entry.ID == it.Entry.ID && old.Version == it.Version && old.Progress.File == it.Progress.File
		})
	})
}

// finish takes out the entries that the default branch already satisfies. When
// the branch would change nothing, that is all of them.
func (l *Lane) finish(empty bool) []Fate {
	var fates []Fate
	l.Batch.Items = slices.DeleteFunc(l.Batch.Items, func(it *plan.Item) bool {
		done := it.Progress.Stage == adr.Merged || empty && it.Written()
		if done {
			it.Progress = adr.Progress{Stage: adr.Merged, File: it.Progress.File}
			fates = append(fates, Fate{it.Entry, it.Standing()})
		}
		return done
	})
	return fates
}

// close ends a pull request that has nothing left in it.
func (l *Lane) close(ctx context.Context, site *Site) error {
	if l.Pull != 0 {
		if err := site.Pulls.ClosePull(ctx, l.Pull); err != nil {
			return err
		}
	}
	if slices.Contains(l.Heads, l.tip) {
		l.Spent = l.tip
	}
	*l = Lane{Batch: &plan.Batch{Log: l.Batch.Log, Items: l.Batch.Items}, Branch: l.Branch, Spent: l.Spent, tip: l.tip}
	return nil
}

// propose opens the pull request, or rewrites its description.
func (l *Lane) propose(ctx context.Context, site *Site, u *update, wanted []forge.NewFile) error {
	report, body, err := l.describe(ctx, site, u, wanted)
	if err != nil {
		return err
	}
	title := cmp.Or(site.Project.Config.PR.Title, pullTitle(report))
	if l.Pull == 0 {
		if l.last, err = site.Pulls.OpenPull(ctx, l.Branch, title, body); err != nil {
			return err
		}
		l.Pull, l.Title = l.last.Number, title
	}
	if l.last.Title == l.Title || l.Title == "" && strings.HasPrefix(l.last.Title, titlePrefix) {
		l.Title = title
	} else {
		title = l.last.Title // a person chose it
	}
	if title != l.last.Title || strings.TrimSpace(body) != strings.TrimSpace(l.last.Body) {
		if err := site.Pulls.EditPull(ctx, l.Pull, title, body); err != nil {
			return err
		}
		l.last.Title, l.last.Body = title, body
	}
	return l.invite(ctx, site)
}

func (l *Lane) describe(ctx context.Context, site *Site, u *update, wanted []forge.NewFile) (adr.Report, string, error) {
	before, err := logdir.Find(u.baseTree, logdir.Options{Dir: l.Batch.Log})
	if err != nil {
		return adr.Report{}, "", err
	}
	changed := make([]string, len(wanted))
	for i, file := range wanted {
		changed[i] = file.Path
	}
	var from []*interview.Conversation
	for _, it := range l.Batch.Items {
		if it.Entry.Thread == 0 || slices.ContainsFunc(from, func(c *interview.Conversation) bool { return c.Thread == it.Entry.Thread }) {
			continue
		}
		c, err := site.Conversation(ctx, it.Entry.Thread)
		if err != nil {
			return adr.Report{}, "", err
		}
		from = append(from, c)
	}
	report := u.Report(before, changed)
	return report, render.Page{Repo: site.Project.Repo, Branch: site.Project.Branch}.Report(report, l.Branch, from), nil
}

// invite adds the labels, and asks whoever accepted a record to review it.
// Neither is worth failing for if GitHub says no.
func (l *Lane) invite(ctx context.Context, site *Site) error {
	if labels := site.Project.Config.PR.Labels; !l.Labelled && len(labels) > 0 {
		if err := site.Pulls.AddLabels(ctx, l.Pull, labels); err != nil && !forge.IsRefused(err) {
			return err
		}
		l.Labelled = true
	}
	for _, it := range l.Batch.Items {
		if d := it.Entry.Draft; d != nil && it.Written() && !slices.Contains(l.Reviewers, d.By.Login) {
			if err := site.Reviews.RequestReview(ctx, l.Pull, d.By.Login); err != nil && !forge.IsRefused(err) {
				return err
			}
			l.Reviewers = append(l.Reviewers, d.By.Login)
		}
	}
	return nil
}
