package sources

import (
	"context"
	"fmt"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// Description returns the description of the pull request that a candidate came
// from, or its commit's message, or else the description of the thread's own pull
// request. It is nil if there is none.
func (f ForThread) Description(ctx context.Context, c adr.Candidate) (*adr.Source, error) {
	if c.Primary.Origin.Place == adr.InCommit {
		return CommitMessage(ctx, f.sources.Repo.Clone, c)
	}
	number := f.thread.Number()
	if IsFromPull(c) {
		number = c.Primary.Origin.Number
	} else if !f.thread.OnPull {
		return nil, nil
	}
	pull, err := f.sources.GitHub.Pull(ctx, number)
	if err != nil {
		return nil, err
	}
	return PullDescription(pull, c, f.sources.State.Today()), nil
}

// PullDescription returns a pull request's description as a source for a candidate,
// or nil if a bot wrote it. Today dates one that is not merged.
func PullDescription(pull forge.Pull, c adr.Candidate, today adr.Date) *adr.Source {
	if pull.Author.Bot {
		return nil
	}
	origin := c.Primary.Origin
	if origin.Place != adr.InPull {
		origin = adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: pull.Number, Author: pull.Author.Login, Date: today}
		if !pull.Merged.IsZero() {
			origin.Commit, origin.Date = pull.MergeCommit, adr.DateOf(pull.Merged)
		}
	}
	return sourceOrNil(origin, pull.Body)
}

// CommitMessage returns the message of the commit that a candidate came from, or
// nil if it came from elsewhere.
func CommitMessage(ctx context.Context, history vcs.History, c adr.Candidate) (*adr.Source, error) {
	origin := c.Primary.Origin
	if origin.Place != adr.InCommit {
		return nil, nil
	}
	var source *adr.Source
	err := history.Log(ctx, vcs.Query{To: origin.Commit, Limit: 1}, func(commit vcs.Commit) {
		source = sourceOrNil(origin, commit.Body)
	})
	if err != nil {
		return nil, fmt.Errorf("reading commit %s: %w", origin.Commit, err)
	}
	return source, nil
}

// sourceOrNil parses a text. One that is too large to read has nothing to quote.
func sourceOrNil(origin adr.Origin, text string) *adr.Source {
	source, _ := adr.NewSource(origin, text)
	return source
}
