package sources

import (
	"context"
	"fmt"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// Description returns the description of the pull request that a candidate came
// from, or its commit's message, or else the description of the thread's own pull
// request. It is empty if there is none.
func (f ForThread) Description(ctx context.Context, c adr.Candidate) (interview.Description, error) {
	if c.Primary.Origin.Place == adr.InCommit {
		return CommitMessage(ctx, f.sources.Repo.Clone, c)
	}
	number := f.thread.Number()
	if IsFromPull(c) {
		number = c.Primary.Origin.Number
	} else if !f.thread.OnPull {
		return interview.Description{}, nil
	}
	pull, err := f.sources.GitHub.Pull(ctx, number)
	if err != nil {
		return interview.Description{}, err
	}
	return PullDescription(pull, c, f.sources.State.Today()), nil
}

// PullDescription returns a pull request's description as a source for a candidate,
// or nothing if a bot wrote it. Today dates one that is not merged.
func PullDescription(pull forge.Pull, c adr.Candidate, today adr.Date) interview.Description {
	if pull.Author.Bot {
		return interview.Description{}
	}
	origin := c.Primary.Origin
	if origin.Place != adr.InPull {
		origin = adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: pull.Number, Author: pull.Author.Login, Date: today}
		if !pull.Merged.IsZero() {
			origin.Commit, origin.Date = pull.MergeCommit, adr.DateOf(pull.Merged)
		}
	}
	return interview.NewDescription(origin, pull.Title, pull.Body)
}

// CommitMessage returns the message of the commit that a candidate came from, or
// nothing if it came from elsewhere.
func CommitMessage(ctx context.Context, history vcs.History, c adr.Candidate) (interview.Description, error) {
	origin := c.Primary.Origin
	if origin.Place != adr.InCommit {
		return interview.Description{}, nil
	}
	var source interview.Description
	err := history.Log(ctx, vcs.Query{To: origin.Commit, Limit: 1}, func(commit vcs.Commit) {
		source = interview.NewDescription(origin, commit.Subject, commit.Body)
	})
	if err != nil {
		return interview.Description{}, fmt.Errorf("reading commit %s: %w", origin.Commit, err)
	}
	return source, nil
}
