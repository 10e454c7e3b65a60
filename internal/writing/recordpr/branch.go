// Package recordpr keeps a record branch and its pull request in step with a
// batch of answers.
//
// The types follow the order of the work:
//
//	[RecordBranch]  what is stored between events
//	[Observed]      that, and what has happened on GitHub since; from [RecordBranch.Observe]
//	[Write]         the commit that is missing; from [Observed.StartWrite]
//
// A branch that holds only adrbot's commits stays linear: to take in the default
// branch, it is written again on top of that. One that a person has pushed to
// only gains commits.
package recordpr

import (
	"context"

	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/plan"
)

// GitHub is the calls that a record branch needs. Their answers must not be cached.
type GitHub interface {
	Login(ctx context.Context) (string, error)
	CanWrite(ctx context.Context, login string) (bool, error)

	CreateCommit(ctx context.Context, commit forge.NewCommit) (string, error)
	MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error

	Pull(ctx context.Context, number int) (forge.Pull, error)
	LastPull(ctx context.Context, branch string) (forge.Pull, error)
	OpenPull(ctx context.Context, branch, title, body string) (forge.Pull, error)
	EditPull(ctx context.Context, number int, title, body string) error
	ClosePull(ctx context.Context, number int) error
	AddLabels(ctx context.Context, number int, labels []string) error

	Reviews(ctx context.Context, number int) ([]forge.Review, error)
	RequestReview(ctx context.Context, number int, login string) error
}

// RecordBranch is the branch and pull request that hold one log's unmerged records.
// It is stored as JSON.
type RecordBranch struct {
	Batch *plan.Batch `json:"batch"`
	// Name is the branch's. It is empty if Host comes from a fork.
	Name string `json:"branch"`
	// Host is set if the branch is a person's: it is their open pull request, to
	// which the records are added. It is 0 for adrbot's own branch.
	Host int `json:"host,omitempty"`
	// Pull is the open pull request, if any.
	Pull int `json:"pull,omitempty"`

	// Heads are the commits that the branch has been at, oldest first. They tell
	// which writes came too late for a merge.
	Heads []string `json:"heads,omitempty"`
	// Obsolete is adrbot's last commit for a pull request that has ended. While
	// the branch is still there, it may be reset.
	Obsolete string `json:"spent,omitempty"`
	// Attempt is saved before the branch is moved, so that a crash cannot leave
	// a write that the batch does not know of.
	Attempt *Attempt `json:"attempt,omitempty"`
	// Forced gives, for each commit that the branch was forced to, the one that
	// it was meant to replace.
	Forced map[string]string `json:"forced,omitempty"`
	// Generation is the number in the name of the last replacement branch, or 0.
	Generation int `json:"generation,omitempty"`
	// Unclosable says that GitHub would not close the pull request, so that no
	// other can replace it.
	Unclosable bool `json:"unclosable,omitempty"`

	Title     string   `json:"title,omitempty"` // as adrbot last set it
	Reviewers []string `json:"reviewers,omitempty"`
	Labelled  bool     `json:"labelled,omitempty"`
	// Problem is why GitHub refused the last write.
	Problem string `json:"problem,omitempty"`
	// Unopened says that the repository did not let a workflow open the pull request.
	Unopened bool `json:"unopened,omitempty"`
}

// Attempt is a commit that is about to be pushed, and the batch as it will be then.
type Attempt struct {
	Commit string      `json:"commit"`
	Batch  *plan.Batch `json:"batch"`
	// Branch, if set, is a new one that is to replace the present one. From is
	// the tip of the present one, and Why the refusal that it met.
	Branch string `json:"branch,omitempty"`
	From   string `json:"from,omitempty"`
	Why    string `json:"why,omitempty"`
}

// Hosted reports whether the branch is that of a person's pull request.
func (b *RecordBranch) Hosted() bool { return b.Host != 0 }

// Idle reports whether the branch has nothing to remember, and need not be stored.
func (b *RecordBranch) Idle() bool {
	if len(b.Batch.Items) > 0 {
		return false
	}
	existsOnGitHub := b.Pull != 0 || b.Obsolete != "" || b.Generation != 0
	return b.Hosted() || !existsOnGitHub
}

// Wrote reports whether a commit is the latest that adrbot pushed to the branch.
func (b *RecordBranch) Wrote(commit string) bool {
	return commit != "" && commit == b.Obsolete || b.isLatest(commit)
}

// Overwrote reports whether a push from one commit to another was adrbot's own
// force push, and replaced something other than what it meant to.
func (b *RecordBranch) Overwrote(before, after string) bool {
	meant, forced := b.Forced[after]
	return forced && before != "" && before != meant
}

func (b *RecordBranch) isLatest(commit string) bool {
	return len(b.Heads) > 0 && b.Heads[len(b.Heads)-1] == commit
}
