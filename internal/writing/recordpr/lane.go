// Package recordpr keeps a branch and its pull request in step with a batch of
// answers.
//
// A branch that holds only adrbot's commits stays linear: to take in the default
// branch, it is written again on top of that. One that a person has pushed to
// only gains commits. [Lane.Observe] reads what has happened on GitHub;
// [Lane.Write] then writes what is missing.
package recordpr

import (
	"cmp"
	"context"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/writing/plan"
)

// Lane is the way from answers to the default branch, for one log.
type Lane struct {
	Batch  *plan.Batch `json:"batch"`
	Branch string      `json:"branch"`
	// Host is a person's open pull request that the records ride in. It is 0
	// for adrbot's own.
	Host int `json:"host,omitempty"`
	// Pull is the open pull request, if any.
	Pull int `json:"pull,omitempty"`

	// Heads are the commits that the branch has been at, oldest first. They tell
	// which writes came too late for a merge.
	Heads []string `json:"heads,omitempty"`
	// Spent is a commit of ours at which the branch holds nothing of value.
	Spent string `json:"spent,omitempty"`
	// Attempt is saved before the branch is moved, so that a crash cannot leave
	// a write that the batch does not know of.
	Attempt *Attempt `json:"attempt,omitempty"`
	// Forced gives, for each commit that the branch was forced to, the one that
	// it was meant to replace.
	Forced map[string]string `json:"forced,omitempty"`
	// Generation is the number in the last branch name that the lane made up, or 0.
	Generation int `json:"generation,omitempty"`
	// Unclosable says that GitHub would not close the pull request, so that no
	// other can replace it.
	Unclosable bool `json:"unclosable,omitempty"`

	Title     string   `json:"title,omitempty"` // as adrbot last set it
	Reviewers []string `json:"reviewers,omitempty"`
	Labelled  bool     `json:"labelled,omitempty"`
	// Problem is why GitHub refused the last write.
	Problem string `json:"problem,omitempty"`

	// What Observe saw.
	last     forge.Pull
	tip      string
	approved bool
	// aloof says that the open pull request is not one to write to: it comes
	// from a fork, or it leads to a branch other than the default one.
	aloof bool
}

// Attempt is a commit, and the batch as it is if the branch reaches it.
type Attempt struct {
	Commit string      `json:"commit"`
	Batch  *plan.Batch `json:"batch"`
	// Branch, if set, is a new one that is to take over from the lane's. From is
	// the tip of the old one, and Why the refusal that it met.
	Branch string `json:"branch,omitempty"`
	From   string `json:"from,omitempty"`
	Why    string `json:"why,omitempty"`
}

// Site is where lanes work.
type Site struct {
	Pulls    Pulls
	Reviews  Reviews
	Commits  Commits
	Branches Branches
	Clone    Clone
	// Refs gives the commit of each ref that was fetched, by its full name.
	Refs map[string]string
	// Project is the default branch, and Main its commit.
	Project *project.Project
	Main    string
	// Save stores every lane as it is now.
	Save func(context.Context) error
	// Conversation returns a thread's, for the report.
	Conversation func(ctx context.Context, thread int) (*interview.Conversation, error)
}

// Pulls reads and writes pull requests.
type Pulls interface {
	Pull(ctx context.Context, number int) (forge.Pull, error)
	LastPull(ctx context.Context, branch string) (forge.Pull, error)
	OpenPull(ctx context.Context, branch, title, body string) (forge.Pull, error)
	EditPull(ctx context.Context, number int, title, body string) error
	ClosePull(ctx context.Context, number int) error
	AddLabels(ctx context.Context, number int, labels []string) error
}

// Reviews reads and asks for reviews.
type Reviews interface {
	Reviews(ctx context.Context, number int) ([]forge.Review, error)
	RequestReview(ctx context.Context, number int, login string) error
	CanWrite(ctx context.Context, login string) (bool, error)
}

// Commits writes to branches.
type Commits interface {
	CreateCommit(ctx context.Context, commit forge.NewCommit) (string, error)
	MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error
}

// Branches tells what a fetch cannot.
type Branches interface {
	// Tip is where a branch is now, or "" if there is none.
	Tip(ctx context.Context, branch string) (string, error)
	// AllOwn reports whether adrbot made every commit after fork, up to tip.
	AllOwn(ctx context.Context, fork, tip string) (bool, error)
}

// Clone reads the repository.
type Clone interface {
	vcs.History
	vcs.Graph
	TreeID(ctx context.Context, commit string) (string, error)
	MergeText(ctx context.Context, base, ours, theirs string) (string, bool, error)
}

// Fate is the news of an entry, for its conversation.
type Fate struct {
	Entry    adr.Entry
	Progress adr.Progress
}

// Fates says how each of the lane's entries stands.
func (l *Lane) Fates() []Fate {
	var fates []Fate
	for _, it := range l.Batch.Items {
		p := it.Standing()
		switch {
		case it.Withdrawn:
			continue
		case it.Removed:
		case l.Problem != "" && (it.Due() || l.Pull == 0):
			p = adr.Progress{Problem: l.Problem}
		case !it.Written() && l.Waits():
			p = adr.Progress{Stage: adr.Held, Pull: l.Pull}
		case p.Stage == adr.Written:
			p.Pull, p.Branch = l.Pull, l.Branch
			p.Fixed = cmp.Or(p.Fixed, l.whyFixed())
		}
		fates = append(fates, Fate{Entry: it.Entry, Progress: p})
	}
	return fates
}

func (l *Lane) whyFixed() string {
	switch {
	case l.approved:
		return "its pull request is approved, and a new commit would dismiss that. Dismiss the approval, or change the file there"
	case l.aloof:
		return "its pull request no longer leads to the default branch, so change the file there"
	}
	return ""
}

// Waits reports that new answers must wait until the open pull request ends.
func (l *Lane) Waits() bool { return l.approved || l.aloof }

// Tip is the commit of the branch while its pull request is open, else "".
func (l *Lane) Tip() string {
	if l.Pull == 0 || l.aloof {
		return ""
	}
	return l.tip
}

// Idle reports a lane that has nothing to remember.
func (l *Lane) Idle() bool {
	remembersBranch := l.Pull != 0 || l.Spent != "" || l.Generation != 0
	return len(l.Batch.Items) == 0 && (l.Host != 0 || !remembersBranch)
}

// Wrote reports whether a commit is the latest that the lane made.
func (l *Lane) Wrote(commit string) bool {
	return commit != "" && commit == l.Spent || l.isLatest(commit)
}

// Overwrote reports whether a push from one commit to another was the lane's
// own force push, and replaced something other than what it meant to.
func (l *Lane) Overwrote(before, after string) bool {
	meant, forced := l.Forced[after]
	return forced && before != "" && before != meant
}

func (l *Lane) isLatest(commit string) bool {
	return len(l.Heads) > 0 && l.Heads[len(l.Heads)-1] == commit
}
