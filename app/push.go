package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/app/internal/sources"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

const (
	// maxPushed is how many of a push's commits are read, newest first.
	maxPushed = 2048
	// maxAsked is how many of them GitHub is asked about.
	maxAsked = 30
)

// pushCase handles a push to the default branch or to a record branch.
type pushCase struct {
	*attempt
	github interface {
		Pull(ctx context.Context, number int) (forge.Pull, error)
		RecentPulls(ctx context.Context, page int) ([]forge.Pull, bool, error)
		PullsOf(ctx context.Context, commit string) ([]forge.Pull, error)
		MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error
	}
}

func (p pushCase) pushed(ctx context.Context) error {
	e := p.event
	if e.Branch != e.Repo.DefaultBranch {
		return p.pushedToRecords(ctx)
	}
	w, err := p.open(ctx)
	if err != nil {
		return err
	}
	if _, err := w.repo.Await(ctx, e.Branch, e.After); err != nil {
		return err
	}
	commits, err := p.pushedCommits(ctx, w)
	if err != nil {
		return fmt.Errorf("listing the pushed commits: %w", err)
	}
	if !w.repo.Project.Config.OnCommand {
		if err := p.mineHandoffs(ctx, w, commits); err != nil {
			return err
		}
		if err := p.findShipped(ctx, w, commits); err != nil {
			return err
		}
	}
	branchesNeedWork, err := w.branches.FollowPush(ctx, vcs.Paths(deltasOf(commits)))
	if err != nil {
		return err
	}
	if p.state.Pushed == e.Before {
		p.state.Pushed = e.After
	}
	return w.finishIfNeeded(ctx, branchesNeedWork)
}

// pushedCommits lists what the push put on the default branch, newest first.
func (p pushCase) pushedCommits(ctx context.Context, w *workspace) ([]vcs.Commit, error) {
	clone := w.repo.Clone
	hasAfter, err := clone.Has(ctx, p.event.After)
	if err != nil {
		return nil, err
	}
	if !hasAfter { // it has been forced off the branch since
		return nil, nil
	}
	hasBefore, err := clone.Has(ctx, p.event.Before)
	if err != nil {
		return nil, err
	}
	query := vcs.Query{From: p.event.Before, To: p.event.After, FirstParent: true, Limit: maxPushed}
	if !hasBefore && query.From != "" { // a forced push, from a commit that was never fetched
		query.From, query.Limit = "", 1
	}
	var commits []vcs.Commit
	err = clone.Log(ctx, query, func(c vcs.Commit) { commits = append(commits, c) })
	return commits, err
}

func deltasOf(commits []vcs.Commit) []vcs.Delta {
	var deltas []vcs.Delta
	for _, c := range commits {
		deltas = append(deltas, c.Files...)
	}
	return deltas
}

// mineHandoffs puts on the issue what direct commits added to handoffs.
func (p pushCase) mineHandoffs(ctx context.Context, w *workspace, commits []vcs.Commit) error {
	sender := p.event.Sender
	if w.repo.Project.Config.Ignore.Change(sender.Login, nil) {
		return nil
	}
	withHandoffs, err := w.sources.HandoffCommits(commits)
	if err != nil {
		return err
	}
	direct, err := p.keepDirect(ctx, w, withHandoffs, commits)
	if err != nil {
		return err
	}
	if len(direct) == 0 {
		return nil
	}
	found, err := w.sources.Edits(ctx, direct)
	if err != nil {
		return err
	}
	if unread := sources.UnreadFiles(found); len(found.Candidates) == 0 && len(unread) > 0 {
		return p.issue.Announce(ctx, "unread-"+adr.Digest(unread...), chat.Unread(sender, unread))
	}
	return w.tables.ShowOnIssue(ctx, found, chat.Pushed(sender))
}

// findShipped looks for plans that a direct push has shipped. After a pull request,
// the merge's own event does that.
func (p pushCase) findShipped(ctx context.Context, w *workspace, commits []vcs.Commit) error {
	plans, err := w.sources.UnshippedPlans(deltasOf(commits))
	if err != nil {
		return err
	}
	if len(plans) == 0 {
		return nil
	}
	direct, err := p.keepDirect(ctx, w, commits[:1], commits)
	if err != nil {
		return err
	}
	if len(direct) == 0 {
		return nil
	}
	return showShipped(ctx, w, plans, nil)
}

// keepDirect returns those of some pushed commits that no pull request brought.
func (p pushCase) keepDirect(ctx context.Context, w *workspace, some, pushed []vcs.Commit) ([]vcs.Commit, error) {
	direct := without(some, p.state.Landed)
	if len(direct) == 0 {
		return nil, nil
	}
	// For some seconds after a merge, GitHub links its commits to no pull
	// request. The list of pull requests knows at once.
	recent, _, err := p.github.RecentPulls(ctx, 1)
	if forge.IsMissing(err) { // pull requests are turned off
		return direct, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing the latest pull requests: %w", err)
	}
	landed, err := p.landedBy(ctx, w, recent, pushed)
	if err != nil {
		return nil, err
	}
	direct = without(direct, landed)

	var linked []string
	for _, c := range direct[:min(len(direct), maxAsked)] {
		pulls, err := p.github.PullsOf(ctx, c.Hash)
		if err != nil {
			return nil, fmt.Errorf("looking for a commit's pull request: %w", err)
		}
		if slices.ContainsFunc(pulls, w.repo.IsMerged) {
			linked = append(linked, c.Hash)
		}
	}
	return without(direct, linked), nil
}

// landedBy lists the commits of each pull request whose merge is among the pushed ones.
func (p pushCase) landedBy(ctx context.Context, w *workspace, pulls []forge.Pull, pushed []vcs.Commit) ([]string, error) {
	var landed []string
	for _, listed := range pulls {
		if !slices.ContainsFunc(pushed, func(c vcs.Commit) bool { return c.Hash == listed.MergeCommit }) {
			continue
		}
		pull, err := p.github.Pull(ctx, listed.Number) // GitHub's list leaves out the number of commits
		if err != nil {
			return nil, fmt.Errorf("reading #%d: %w", listed.Number, err)
		}
		commits, err := w.sources.LandedCommits(ctx, pull)
		if err != nil {
			return nil, err
		}
		landed = append(landed, commits...)
	}
	return landed, nil
}

func without(commits []vcs.Commit, hashes []string) []vcs.Commit {
	return slices.DeleteFunc(slices.Clone(commits), func(c vcs.Commit) bool { return slices.Contains(hashes, c.Hash) })
}
