package githubtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

// Pull is a pull request.
type Pull struct {
	Issue
	Head, Base string // branch names
	HeadSHA    string
	Merged     bool
	// MergeSHA is the merge, squash or last rebased commit; before a merge, a
	// test merge, or empty if that conflicts.
	MergeSHA  string
	Reviewers []string // asked, and yet to review
	Reviews   []Review
}

// ReviewState is the verdict of a review.
type ReviewState string

// The verdicts. A push to a pull request turns its approvals into Dismissed.
const (
	Approved         ReviewState = "APPROVED"
	ChangesRequested ReviewState = "CHANGES_REQUESTED"
	Commented        ReviewState = "COMMENTED"
	Dismissed        ReviewState = "DISMISSED"
)

// Review is a submitted review.
type Review struct {
	ID           int64
	Author, Body string
	State        ReviewState
	CommitSHA    string

	submitted time.Time
}

// reviewComment is a comment on a file, with the review that holds it.
type reviewComment struct {
	id         int64
	review     Review
	path, body string
	hunk       string
}

type pull struct {
	id                int64 // not that of its issue
	head, base        string
	fork, forkDeleted bool
	rewritten         bool // the branch was force-pushed, so that it cannot reopen

	headSHA, baseSHA, mergeSHA string
	commits                    []bare.Commit
	files                      []bare.FileDiff

	mergedBy string
	landed   []string // the commits that merging made
	lag      int      // look-ups by commit that will still miss it

	reviewers      []string
	reviews        []Review
	reviewComments []reviewComment
}

func (p *pull) merged() bool { return p.mergedBy != "" }

func (is *issue) pullView() Pull {
	p := is.pull
	return Pull{
		Issue: is.view(), Head: p.head, Base: p.base, HeadSHA: p.headSHA, Merged: p.merged(), MergeSHA: p.mergeSHA,
		Reviewers: slices.Clone(p.reviewers), Reviews: slices.Clone(p.reviews),
	}
}

// Pulls lists every pull request, oldest first.
func (r *Repo) Pulls() []Pull {
	r.mu.Lock()
	defer r.mu.Unlock()
	return each(r.pulls(), (*issue).pullView)
}

// Pull returns one pull request.
func (r *Repo) Pull(number int) (view Pull, err error) {
	err = r.withPull(number, func(pr *issue) error {
		view = pr.pullView()
		return nil
	})
	return view, err
}

// Diff returns a pull request's changes as a unified diff, after a merge too.
func (r *Repo) Diff(number int) (string, error) {
	var diff strings.Builder
	err := r.withPull(number, func(pr *issue) error {
		for _, f := range pr.pull.files {
			diff.WriteString(f.Text)
		}
		return nil
	})
	return diff.String(), err
}

// DeleteFork deletes the fork that a pull request came from, so that its
// head.repo, head.user and head.label are null. It does not close it.
func (r *Repo) DeleteFork(number int) error {
	return r.withPull(number, func(pr *issue) error {
		if !pr.pull.fork {
			return errors.New("not from a fork")
		}
		pr.pull.forkDeleted = true
		return nil
	})
}

// withPull takes the lock and runs do on a pull request.
func (r *Repo) withPull(number int, do func(*issue) error) error {
	return r.withIssue(number, func(is *issue) error {
		if is.pull == nil {
			return errors.New("not a pull request")
		}
		return do(is)
	})
}

func (r *Repo) pulls() []*issue {
	return filter(r.issues, func(is *issue) bool { return is.pull != nil })
}

func (r *Repo) headOwner(pr *issue) string {
	if pr.pull.fork {
		return pr.author
	}
	return r.owner
}

func (r *Repo) headLabel(pr *issue) string { return r.headOwner(pr) + ":" + pr.pull.head }

// openPull publishes the draft pr as the pull request p, with its head at sha.
func (r *Repo) openPull(pr *issue, p *pull, sha string) error {
	pr.pull, p.id = p, r.server.nextID()
	switch {
	case r.branches[p.base] == "":
		return invalid("PullRequest", "base is invalid: there is no branch %s", p.base)
	case sha == "":
		return invalid("PullRequest", "head is invalid: there is no branch %s", p.head)
	}
	if err := r.checkOpenable(pr, sha); err != nil {
		return err
	}
	if err := r.setHead(pr, sha); err != nil {
		return err
	}
	r.publish(pr)
	r.emitPull(pr.author, "opened", pr, nil)
	return nil
}

func (r *Repo) checkOpenable(pr *issue, sha string) error {
	for _, other := range r.pulls() {
		if other.open() && other.pull.base == pr.pull.base && r.headLabel(other) == r.headLabel(pr) {
			return invalid("PullRequest", "A pull request already exists for %s.", r.headLabel(pr))
		}
	}
	contained, err := r.git.IsAncestor(sha, r.branches[pr.pull.base])
	if contained {
		return invalid("PullRequest", "No commits between %s and %s", pr.pull.base, pr.pull.head)
	}
	return err
}

// setHead points a pull request at sha and compares that with its base.
func (r *Repo) setHead(pr *issue, sha string) error {
	p, base := pr.pull, r.branches[pr.pull.base]
	files, err := r.git.Diff(base, sha)
	if err != nil {
		return invalid("PullRequest", "The %s branch has no history in common with %s: %v", p.head, p.base, err)
	}
	commits, err := r.git.Log(base + ".." + sha)
	if err != nil {
		return err
	}
	before := p.headSHA
	p.headSHA, p.baseSHA, p.commits, p.files = sha, base, commits, files
	p.mergeSHA, err = r.mergeCommit(pr.author, fmt.Sprintf("Merge %s into %s", sha, base), base, sha)
	if err != nil && !errors.Is(err, bare.ErrConflict) {
		return err
	}
	return r.moveRef(fmt.Sprintf("refs/pull/%d/head", pr.number), before, sha)
}

// revive readies a closed pull request for reopening, if GitHub would allow it.
func (r *Repo) revive(pr *issue) error {
	p, sha := pr.pull, pr.pull.headSHA
	if !p.fork {
		sha = r.branches[p.head]
	}
	const refused = "state cannot be changed. "
	switch {
	case p.merged():
		return invalid("PullRequest", refused+"The pull request has been merged.")
	case sha == "" || p.forkDeleted:
		return invalid("PullRequest", refused+"The %s branch has been deleted.", p.head)
	case r.branches[p.base] == "":
		return invalid("PullRequest", refused+"The %s branch has been deleted.", p.base)
	case p.rewritten:
		return invalid("PullRequest", refused+"The %s branch was force-pushed or recreated.", p.head)
	}
	if err := r.checkOpenable(pr, sha); err != nil {
		return err
	}
	return r.setHead(pr, sha)
}
