package app

import (
	"context"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
	"adrbot/miner"
)

// maxPushed is how many of a push's commits are read, newest first.
const maxPushed = 2048

func (j *job) pushed(ctx context.Context) error {
	e := j.event
	if e.Branch != j.branch() {
		return j.pushedToRecords(ctx)
	}
	if err := j.open(ctx); err != nil {
		return err
	}
	if err := j.awaitCommit(ctx, e.Branch, e.After); err != nil {
		return err
	}
	commits, err := j.pushedCommits(ctx)
	if err != nil {
		return err
	}
	if !j.project.Config.OnCommand {
		if err := j.minePush(ctx, commits); err != nil {
			return err
		}
	}
	logChanged, err := j.followLog(ctx, vcs.Paths(deltasOf(commits)))
	if err != nil {
		return err
	}
	if j.state.Pushed == e.Before {
		j.state.Pushed = e.After
	}
	// Any push may mend what kept an answer from being written.
	stuck := slices.ContainsFunc(j.items(), func(it *plan.Item) bool { return it.Progress.Problem != "" })
	return j.finishIf(ctx, logChanged || stuck)
}

// pushedToRecords follows a push to a record branch. Our own writes come back as
// events too.
func (j *job) pushedToRecords(ctx context.Context) error {
	e := j.event
	for _, lane := range j.state.Lanes {
		if lane.Overwrote(e.Before, e.After) {
			if err := j.keepOverwritten(ctx, lane); err != nil {
				return err
			}
		}
	}
	if slices.ContainsFunc(j.state.Lanes, func(l *recordpr.Lane) bool { return l.Wrote(e.After) }) {
		return nil
	}
	if err := j.open(ctx); err != nil {
		return err
	}
	if err := j.awaitCommit(ctx, e.Branch, e.After); err != nil {
		return err
	}
	return j.finish(ctx)
}

// pushedCommits lists what a push put on the default branch, newest first.
func (j *job) pushedCommits(ctx context.Context) (commits []vcs.Commit, err error) {
	if has, err := j.clone.Has(ctx, j.event.After); !has {
		return nil, err // forced off the branch since
	}
	q := vcs.Query{From: j.event.Before, To: j.event.After, FirstParent: true, Limit: maxPushed}
	if has, err := j.clone.Has(ctx, q.From); err != nil {
		return nil, err
	} else if !has && q.From != "" {
		q.From, q.Limit = "", 1 // a forced push, from a commit that we never saw
	}
	err = j.clone.Log(ctx, q, func(c vcs.Commit) { commits = append(commits, c) })
	return commits, err
}

func deltasOf(commits []vcs.Commit) (deltas []vcs.Delta) {
	for _, c := range commits {
		deltas = append(deltas, c.Files...)
	}
	return deltas
}

// minePush raises what commits outside any pull request have brought.
func (j *job) minePush(ctx context.Context, commits []vcs.Commit) error {
	if err := j.mineHandoffs(ctx, commits); err != nil {
		return err
	}
	parked, err := j.parked(deltasOf(commits))
	if err != nil || len(parked) == 0 {
		return err
	}
	direct, err := j.outsidePulls(ctx, commits, func(c vcs.Commit) bool { return c.Hash == j.event.After })
	if err != nil || len(direct) == 0 {
		return err
	}
	return j.unpark(ctx, parked, nil)
}

// mineHandoffs raises what commits outside any pull request added to handoffs.
func (j *job) mineHandoffs(ctx context.Context, commits []vcs.Commit) error {
	reader, err := j.reader()
	if err != nil || j.project.Config.Ignore.Change(j.event.Sender.Login, nil) {
		return err
	}
	isHandoff := func(d vcs.Delta) bool { return reader.Miner.Role(d.Path) == miner.Handoff }
	direct, err := j.outsidePulls(ctx, commits, func(c vcs.Commit) bool {
		return slices.ContainsFunc(c.Files, isHandoff) && !j.project.Config.Ignore.Change(c.Author, nil)
	})
	if err != nil || len(direct) == 0 {
		return err
	}
	var edits []gather.Edit
	for _, c := range direct {
		for _, d := range slices.DeleteFunc(slices.Clone(c.Files), func(d vcs.Delta) bool { return !isHandoff(d) }) {
			// One edit for each file: from its oldest text to its newest.
			if i := slices.IndexFunc(edits, func(e gather.Edit) bool { return e.Path == d.Path }); i >= 0 {
				edits[i].Old = d.Old
			} else {
				edits = append(edits, gather.Edit{Delta: d, Commit: c.Hash, Date: c.Authored})
			}
		}
	}
	found, err := reader.Edits(ctx, edits)
	if err != nil {
		return err
	}
	if unread := unreadFiles(found); len(found.Candidates) == 0 && len(unread) > 0 {
		return j.announce(ctx, "unread-"+adr.Digest(unread...), chat.Unread(j.event.Sender, unread))
	}
	return j.raise(ctx, found, chat.Pushed(j.event.Sender))
}

// unreadFiles are the warnings other than a model's failures. After one of those
// the text was still read, and the failure is in the log.
func unreadFiles(found adr.Findings) []string {
	return slices.DeleteFunc(slices.Clone(found.Warnings), gather.IsModelFailure)
}

// maxAsked is how many commits of one push GitHub is asked about.
const maxAsked = 30

// outsidePulls returns those wanted commits that no pull request brought.
func (j *job) outsidePulls(ctx context.Context, commits []vcs.Commit, wanted func(vcs.Commit) bool) ([]vcs.Commit, error) {
	direct := slices.DeleteFunc(slices.Clone(commits), func(c vcs.Commit) bool { return !wanted(c) || slices.Contains(j.state.Landed, c.Hash) })
	if len(direct) == 0 {
		return nil, nil
	}
	// For some seconds after a merge, GitHub links its commits to no pull
	// request. The list of pull requests knows at once.
	recent, _, err := j.gh.RecentPulls(ctx, 1)
	if forge.IsMissing(err) { // pull requests are turned off
		return direct, nil
	}
	if err != nil {
		return nil, err
	}
	for _, listed := range recent {
		if slices.ContainsFunc(commits, func(c vcs.Commit) bool { return c.Hash == listed.MergeCommit }) {
			landed, err := j.landed(ctx, listed.Number)
			if err != nil {
				return nil, err
			}
			direct = slices.DeleteFunc(direct, func(c vcs.Commit) bool { return slices.Contains(landed, c.Hash) })
		}
	}
	var kept []vcs.Commit
	for i, c := range direct {
		var pulls []forge.Pull
		if i < maxAsked {
			if pulls, err = j.gh.PullsOf(ctx, c.Hash); err != nil {
				return nil, err
			}
		}
		if !slices.ContainsFunc(pulls, j.isLanded) {
			kept = append(kept, c)
		}
	}
	return kept, nil
}

func (j *job) landed(ctx context.Context, number int) ([]string, error) {
	pull, err := j.pull(ctx, number)
	if err != nil {
		return nil, err
	}
	reader, err := j.reader()
	if err != nil {
		return nil, err
	}
	landing, err := reader.Landing(ctx, lenient{j.gh, new([]string)}, pull) // its merge gives any warning
	return landing.Commits, err
}
