package githubtest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

// MergeMethod is one of GitHub's merge buttons.
type MergeMethod string

// The merge methods.
const (
	MergeCommit MergeMethod = "merge"
	Squash      MergeMethod = "squash"
	Rebase      MergeMethod = "rebase"
)

// ErrConflict is wrapped by the error of a merge that git cannot resolve.
var ErrConflict = bare.ErrConflict

// ErrCannotRebase is wrapped by the error of a rebase that would not give the
// files that a merge gives. A rebase drops merge commits, and what they changed.
var ErrCannotRebase = errors.New("this branch cannot be rebased")

// MergeSpec says how to merge a pull request.
type MergeSpec struct {
	// Method is MergeCommit unless set.
	Method MergeMethod
	// Message replaces GitHub's message for a merge or squash commit. That of a
	// squash holds the title, the number and the description.
	Message string
	// DeleteBranch deletes the head branch afterwards, unless it is in a fork.
	DeleteBranch bool
	// Lag is how many look-ups by commit will miss the pull request, as they do
	// on GitHub just after a merge.
	Lag int
}

// Merge merges a pull request and returns the new head of its base. It sends
// push, then pull_request.
func (p Person) Merge(number int, spec MergeSpec) (sha string, err error) {
	r := p.repo
	err = r.withPull(number, func(pr *issue) error {
		if !pr.open() {
			return errors.New("the pull request is closed")
		}
		landed, err := r.land(p.login, pr, spec)
		if err != nil {
			return err
		}
		pr.markMerged(p.login, landed)
		pr.pull.lag, pr.pull.baseSHA, sha = spec.Lag, r.branches[pr.pull.base], pr.pull.mergeSHA
		if err := r.moveBranch(p.login, pr.pull.base, sha); err != nil {
			return err
		}
		r.announceMerge(pr)
		if spec.DeleteBranch && !pr.pull.fork {
			return r.moveBranch(p.login, pr.pull.head, "")
		}
		return nil
	})
	return sha, err
}

// land makes the commits that put pr on its base, oldest first.
func (r *Repo) land(by string, pr *issue, spec MergeSpec) ([]string, error) {
	base, head := r.branches[pr.pull.base], pr.pull.headSHA
	switch cmp.Or(spec.Method, MergeCommit) {
	case MergeCommit:
		message := fmt.Sprintf("Merge pull request #%d from %s/%s\n\n%s", pr.number, r.headOwner(pr), pr.pull.head, pr.title)
		sha, err := r.mergeCommit(by, cmp.Or(spec.Message, message), base, head)
		return []string{sha}, err
	case Squash:
		tree, err := r.git.Merge(base, head)
		if err != nil {
			return nil, err
		}
		sha, err := r.writeSigned(bare.Commit{
			Tree: tree, Parents: []string{base}, Author: signatureOf(pr.author),
			Message: cmp.Or(spec.Message, fmt.Sprintf("%s (#%d)\n\n%s", pr.title, pr.number, pr.body)),
		})
		return []string{sha}, err
	case Rebase:
		return r.rebase(base, head)
	}
	return nil, fmt.Errorf("unknown merge method %q", spec.Method)
}

func (r *Repo) mergeCommit(by, message, base, head string) (string, error) {
	tree, err := r.git.Merge(base, head)
	if err != nil {
		return "", err
	}
	return r.writeSigned(bare.Commit{Tree: tree, Parents: []string{base, head}, Author: signatureOf(by), Message: message})
}

func (r *Repo) rebase(onto, head string) ([]string, error) {
	commits, err := r.git.Log("--no-merges", onto+".."+head)
	if err != nil {
		return nil, err
	}
	if len(commits) == 0 {
		return nil, errors.New("there is no commit to rebase")
	}
	merged, err := r.git.Merge(onto, head)
	if err != nil {
		return nil, err
	}
	var landed []string
	var rebased string
	for _, c := range commits {
		if rebased, err = r.git.Pick(c, onto); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrCannotRebase, err)
		}
		c.Tree = rebased
		c.Parents, c.Committer = []string{onto}, githubSignature()
		if onto, err = r.git.WriteCommit(c); err != nil {
			return nil, err
		}
		landed = append(landed, onto)
	}
	if rebased != merged {
		return nil, ErrCannotRebase
	}
	return landed, nil
}

func (is *issue) markMerged(by string, landed []string) {
	is.closed, is.updated = time.Now(), time.Now()
	is.pull.mergedBy, is.pull.landed, is.pull.mergeSHA = by, landed, landed[len(landed)-1]
}

func (r *Repo) announceMerge(pr *issue) {
	r.emitPull(pr.pull.mergedBy, "closed", pr, nil)
	if pr.pull.base == r.defaultBranch {
		r.closeReferenced(pr.pull.mergedBy, prose(pr.body, codeElements))
	}
}
