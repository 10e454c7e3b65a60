package gather

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// Bounds on the API calls that one pull request can cost.
const (
	maxIssues     = 3
	maxCommenters = 10
	maxCommits    = 250 // all that GitHub lists
)

// Threads reads what was said around a pull request.
type Threads interface {
	PullCommits(ctx context.Context, number int) ([]forge.PullCommit, error)
	Comments(ctx context.Context, thread int) ([]forge.Comment, error)
	Reviews(ctx context.Context, number int) ([]forge.Review, error)
	ReviewComments(ctx context.Context, number int) ([]forge.Comment, error)
	Issue(ctx context.Context, number int) (forge.Issue, error)
	CanWrite(ctx context.Context, login string) (bool, error)
}

// Landing is how a merged pull request reached the default branch.
type Landing struct {
	// Commits are those that it put on the branch itself, newest first.
	Commits []string
	Deltas  []vcs.Delta

	own []forge.PullCommit // if they had to be fetched
}

// Landing works out what a merged pull request changed. Its merge commit must
// be in the history.
func (r Reader) Landing(ctx context.Context, gh Threads, pull forge.Pull) (Landing, error) {
	var line []vcs.Commit
	query := vcs.Query{To: pull.MergeCommit, FirstParent: true, Limit: min(max(pull.Commits, 1), maxCommits)}
	if err := r.History.Log(ctx, query, func(c vcs.Commit) { line = append(line, c) }); err != nil {
		return Landing{}, fmt.Errorf("reading the commits of #%d: %w", pull.Number, err)
	}
	if len(line) == 0 {
		return Landing{}, nil
	}
	l := Landing{Commits: []string{line[0].Hash}, Deltas: line[0].Files}
	if len(line) == 1 || len(line[0].Parents) != 1 {
		return l, nil
	}
	// A squash and a rebase both end in a plain commit. A rebase keeps each
	// commit's subject and author's date.
	own, err := gh.PullCommits(ctx, pull.Number)
	if err != nil {
		return Landing{}, err
	}
	l.own = own
	rebased := 0
	for rebased < len(line) && isRebased(line[rebased], l.own) {
		rebased++
	}
	if rebased < 2 {
		return l, nil
	}
	for _, c := range line[1:rebased] {
		l.Commits = append(l.Commits, c.Hash)
	}
	l.Deltas, err = r.History.Diff(ctx, line[rebased-1].Parents[0], pull.MergeCommit)
	return l, err
}

// isRebased reports whether a commit is a copy of one of a pull request's own.
func isRebased(commit vcs.Commit, own []forge.PullCommit) bool {
	return len(commit.Parents) == 1 && slices.ContainsFunc(own, func(c forge.PullCommit) bool {
		subject, _ := vcs.SplitMessage(c.Message)
		return c.Authored.Equal(commit.Authored) && subject == commit.Subject
	})
}

// PullChange describes a pull request by its own words and the paths it changed.
func PullChange(pull forge.Pull, deltas []vcs.Delta) miner.Change {
	return miner.Change{
		Number: pull.Number, Commit: pull.MergeCommit, Title: pull.Title, Body: pull.Body, Date: pull.Merged,
		Author: pull.Author.Login, Bot: pull.Author.Bot, Labels: pull.Labels, Files: outline(deltas), ChangedFiles: len(deltas),
	}
}

// Described mines a pull request from its description and its manifests, which
// costs no call to GitHub or to a model.
func (r Reader) Described(ctx context.Context, pull forge.Pull, deltas []vcs.Delta) (miner.Change, adr.Findings, error) {
	change, result, err := r.BuiltIn().described(ctx, pull, deltas)
	return change, result.Findings(), err
}

func (r Reader) described(ctx context.Context, pull forge.Pull, deltas []vcs.Delta) (miner.Change, reading.Result, error) {
	change := PullChange(pull, deltas)
	change.Marked = r.Marked
	if len(r.manifests(deltas)) > 0 && r.screen(change) {
		if err := r.readManifests(ctx, screened{change, deltas}); err != nil {
			return change, reading.Result{}, err
		}
	}
	return change, r.readForModel(change), nil
}

// Pull mines a pull request. Its comments, reviews and issues are fetched if it
// ranks high, since a decision or a follow-up may be stated only there.
func (r Reader) Pull(ctx context.Context, gh Threads, pull forge.Pull, l Landing) (adr.Findings, error) {
	result, _, err := r.pull(ctx, gh, pull, l)
	if err != nil {
		return adr.Findings{}, err
	}
	return r.findings(ctx, result)
}

// pull also reports whether it called GitHub.
func (r Reader) pull(ctx context.Context, gh Threads, pull forge.Pull, l Landing) (_ reading.Result, fetched bool, err error) {
	change, result, err := r.described(ctx, pull, l.Deltas)
	if err != nil {
		return reading.Result{}, false, err
	}
	isPromising := result.RanksHigh || len(result.Units)+len(result.Extras.Candidates) > 0
	if !isPromising {
		return result, false, nil
	}
	change.Remarks, err = trustedRemarks(ctx, gh, pull)
	if err != nil {
		return reading.Result{}, true, err
	}
	if len(change.Remarks) > 0 {
		result = r.readForModel(change)
	}
	if len(result.Units) == 0 { // its issues and commits can only explain a decision
		return result, true, nil
	}
	change.Issues, err = closedIssues(ctx, gh, pull)
	if err != nil {
		return reading.Result{}, true, err
	}
	change.Commits, err = ownCommits(ctx, gh, pull, l)
	if err != nil {
		return reading.Result{}, true, err
	}
	return r.readForModel(change), true, nil
}

// ownCommits returns the messages of a pull request's commits, other than merges.
func ownCommits(ctx context.Context, gh Threads, pull forge.Pull, l Landing) (changes []miner.Change, err error) {
	if l.own == nil {
		l.own, err = gh.PullCommits(ctx, pull.Number)
		if err != nil {
			return nil, err
		}
	}
	for _, c := range l.own {
		if subject, body := vcs.SplitMessage(c.Message); !c.IsMerge {
			changes = append(changes, commitChange(vcs.Commit{Hash: c.Hash, Subject: subject, Body: body, Author: c.Author, Authored: c.Authored}))
		}
	}
	return changes, nil
}

// remarksAt lists a pull request's comments, its reviews or its comments on lines.
func remarksAt(ctx context.Context, gh Threads, number int, place adr.Place) ([]forge.Comment, error) {
	switch place {
	case adr.InReviewComment:
		return gh.ReviewComments(ctx, number)
	case adr.InReview:
		reviews, err := gh.Reviews(ctx, number)
		summaries := make([]forge.Comment, len(reviews))
		for i, review := range reviews {
			summaries[i] = review.Comment
		}
		return summaries, err
	default:
		return gh.Comments(ctx, number)
	}
}

// trustedRemarks returns what the author and writers said, other than to adrbot.
func trustedRemarks(ctx context.Context, gh Threads, pull forge.Pull) (_ []miner.Remark, err error) {
	var said []miner.Remark
	for _, place := range []adr.Place{adr.InComment, adr.InReview, adr.InReviewComment} {
		list, err := remarksAt(ctx, gh, pull.Number, place)
		if err != nil {
			return nil, err
		}
		for _, c := range list {
			if !c.Author.Bot && strings.TrimSpace(c.Body) != "" && !command.Mentioned(c.Body) {
				said = append(said, miner.Remark{Place: place, ID: c.ID, Author: c.Author.Login, Date: c.Created, Body: c.Body})
			}
		}
	}
	trusted := map[string]bool{pull.Author.Login: true}
	for _, remark := range said {
		if _, known := trusted[remark.Author]; !known && len(trusted) <= maxCommenters {
			trusted[remark.Author], err = gh.CanWrite(ctx, remark.Author)
			if err != nil {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(said, func(r miner.Remark) bool { return !trusted[r.Author] }), nil
}

func closedIssues(ctx context.Context, gh Threads, pull forge.Pull) ([]miner.Issue, error) {
	var issues []miner.Issue
	numbers := miner.Closes(pull.Body)
	for _, number := range numbers[:min(len(numbers), maxIssues)] {
		issue, err := gh.Issue(ctx, number)
		if err != nil && !forge.IsMissing(err) {
			return nil, err
		}
		if err == nil && !issue.IsPull && !issue.Author.Bot {
			issues = append(issues, miner.Issue{Number: number, Title: issue.Title, Body: issue.Body, Author: issue.Author.Login, Date: issue.Created})
		}
	}
	return issues, nil
}
