package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/recordpr"
)

// branches answers the lanes' questions about the repository's branches.
type branches struct{ *job }

// Tip asks the API, since a fetch can be seconds behind it.
func (b branches) Tip(ctx context.Context, branch string) (string, error) {
	if api, ok := b.gh.(tipReader); ok {
		return api.BranchTip(ctx, branch)
	}
	refs, err := b.clone.Fetch(ctx, b.wantedRefs(head(branch))...)
	return refs[head(branch)], err
}

// githubCommitters are the names under which GitHub commits for an App.
var githubCommitters = []string{"GitHub", "GitHub Enterprise"}

// AllOwn goes by the commits themselves, so it holds after the database is lost.
// A person who amends or rebases one of the App's commits becomes its committer.
func (b branches) AllOwn(ctx context.Context, fork, tip string) (bool, error) {
	clone, ok := b.clone.(makerReader)
	if !ok {
		return false, nil
	}
	self, err := b.gh.Login(ctx)
	if err != nil {
		return false, err
	}
	authors, committers, err := clone.Makers(ctx, fork, tip)
	if err != nil {
		return false, fmt.Errorf("reading who made a branch's commits: %w", err)
	}
	for i, author := range authors {
		committedAsApp := committers[i] == self || slices.Contains(githubCommitters, committers[i])
		if author != self || !committedAsApp {
			return false, nil
		}
	}
	return true, nil
}

// keptPrefix starts the name of a branch that holds a commit which adrbot pushed over.
const keptPrefix = "adrbot/kept-"

// keepOverwritten saves a commit that a person pushed in the instant between
// adrbot's last look at a branch and its force push. GitHub cannot make such a
// push conditional, but the push's event tells what it replaced.
func (j *job) keepOverwritten(ctx context.Context, lane *recordpr.Lane) error {
	commit := j.event.Before
	branch := keptPrefix + commit[:12]
	err := j.gh.MoveBranch(ctx, branch, commit, forge.CreateBranch)
	switch {
	case forge.IsRefused(err):
		branch = "" // the commit's hash must do
	case err != nil && !errors.Is(err, forge.ErrRaced): // a race is an earlier attempt at this event
		return fmt.Errorf("keeping a commit that was pushed over: %w", err)
	}
	id, text := "kept-"+adr.Digest(commit), chat.Overwritten(commit, branch)
	if lane.Pull == 0 {
		return j.announce(ctx, id, text)
	}
	return j.tolerate(ctx, j.post(ctx, lane.Pull, mark.Reply{To: id}, text))
}
