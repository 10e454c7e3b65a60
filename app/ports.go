package app

import (
	"context"

	"adrbot/app/internal/state"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// GitHub is the App's access to one repository. A call that GitHub turns down
// returns a *forge.Refused, and one that must wait a *forge.Throttled. After
// any other error, a write may or may not have happened.
//
// No use case takes all of this: each declares the few methods that it calls.
// Two further methods are used if they exist, BranchTip and OpenPulls.
type GitHub interface {
	identity
	commenter
	issueKeeper
	pullReader
	pullFinder
	pullWriter
	committer
}

type identity interface {
	// Login is the App's own, such as "adrbot[bot]".
	Login(ctx context.Context) (string, error)
	// WebURL is the repository's address, for links.
	WebURL() string
	Settings(ctx context.Context) (forge.Settings, error)
	CanWrite(ctx context.Context, login string) (bool, error)
	// OwnerConfig is the settings file in the owner's .github repository, or "".
	OwnerConfig(ctx context.Context) (string, error)
}

type commenter interface {
	// Comments lists all of a thread's comments, oldest first.
	Comments(ctx context.Context, thread int) ([]forge.Comment, error)
	AddComment(ctx context.Context, thread int, body string) (forge.Comment, error)
	EditComment(ctx context.Context, id int64, body string) error
	React(ctx context.Context, comment int64, reaction forge.Reaction) error
}

type issueKeeper interface {
	Issue(ctx context.Context, number int) (forge.Issue, error)
	// OwnIssues lists the issues that the App opened, open or not, newest first.
	OwnIssues(ctx context.Context) ([]forge.Issue, error)
	OpenIssue(ctx context.Context, title, body string) (forge.Issue, error)
	ReopenIssue(ctx context.Context, number int) error
}

type pullReader interface {
	Pull(ctx context.Context, number int) (forge.Pull, error)
	// PullCommits lists up to 250, oldest first.
	PullCommits(ctx context.Context, number int) ([]forge.PullCommit, error)
	// Reviews lists them all, oldest first.
	Reviews(ctx context.Context, number int) ([]forge.Review, error)
	ReviewComments(ctx context.Context, number int) ([]forge.Comment, error)
}

type pullFinder interface {
	// PullsOf lists the pull requests that GitHub associates with a commit.
	PullsOf(ctx context.Context, commit string) ([]forge.Pull, error)
	// LastPull is the newest pull request from one of the repository's own
	// branches, open or not. Its number is 0 if there is none.
	LastPull(ctx context.Context, branch string) (forge.Pull, error)
	// RecentPulls is a page, from 1, of the closed pull requests into the default
	// branch, most recently updated first. A page holds 100.
	RecentPulls(ctx context.Context, page int) (pulls []forge.Pull, more bool, err error)
	// OldestPulls is the same list in the order of opening, oldest first, which
	// holds still while it is paged through.
	OldestPulls(ctx context.Context, page int) (pulls []forge.Pull, more bool, err error)
}

type pullWriter interface {
	// OpenPull proposes a branch for the default one. It returns forge.ErrRaced
	// if that is already done.
	OpenPull(ctx context.Context, branch, title, body string) (forge.Pull, error)
	EditPull(ctx context.Context, number int, title, body string) error
	ClosePull(ctx context.Context, number int) error
	RequestReview(ctx context.Context, number int, login string) error
	AddLabels(ctx context.Context, number int, labels []string) error
}

type committer interface {
	// CreateCommit makes a commit that no branch holds yet.
	CreateCommit(ctx context.Context, commit forge.NewCommit) (hash string, err error)
	// MoveBranch returns forge.ErrRaced if the branch is not as the move expects.
	MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error
	// PutCheck creates the App's check run on a commit, or updates the one it has.
	PutCheck(ctx context.Context, run forge.CheckRun) error
}

// Clone is the server's copy of one repository.
type Clone interface {
	vcs.History
	// Fetch updates the refs that start with the prefixes, and returns the
	// commit of each by its full name.
	Fetch(ctx context.Context, prefixes ...string) (map[string]string, error)
	Has(ctx context.Context, commit string) (bool, error)
	TreeID(ctx context.Context, commit string) (string, error)
	MergeBase(ctx context.Context, a, b string) (string, error)
	MergeText(ctx context.Context, base, ours, theirs string) (merged string, clean bool, err error)
}

// Store keeps each repository's state between events, as named documents.
type Store interface {
	// Load returns nil for a document that does not exist.
	Load(ctx context.Context, repo int64, name string) ([]byte, error)
	// Save writes all of the documents or none. A nil one is deleted.
	Save(ctx context.Context, repo int64, documents map[string][]byte) error
	// Enqueue adds an event behind those that already wait.
	Enqueue(ctx context.Context, event forge.Event) error
}

// DocumentLister is a [Store] that can list its documents. With one that cannot,
// idle conversations are never deleted.
type DocumentLister = state.Lister
