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
	return nil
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
	return report, chat.Page{Repo: site.Project.Repo, Branch: site.Project.Branch}.Report(report, l.Branch, from), nil
}

// Invite adds the labels to the lane's own pull request, and asks whoever
// accepted a record to review it. Neither is worth failing for if GitHub says no.
func (l *Lane) Invite(ctx context.Context, site *Site) error {
	if l.Host != 0 || l.Tip() == "" {
		return nil
	}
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
