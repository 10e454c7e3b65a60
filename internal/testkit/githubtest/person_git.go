package githubtest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

// Change is one commit that a person makes.
type Change struct {
	Message  string
	Files    map[string]string // to add or replace, by path
	Symlinks map[string]string // targets, by path
	Delete   []string
	// Author is a login, by default the person's own.
	Author string
	// Date is now unless set.
	Date time.Time
	// Amend replaces the last commit, keeping its author and, unless another is
	// given, its message. The push is then forced.
	Amend bool
}

// Commit commits the changes to a branch, in one push, and returns its new
// head. A new branch starts from the default one.
func (p Person) Commit(branch string, changes ...Change) (string, error) {
	r := p.repo
	r.mu.Lock()
	defer r.mu.Unlock()
	sha, err := p.write(cmp.Or(r.branches[branch], r.branches[r.defaultBranch]), changes...)
	if err != nil {
		return "", err
	}
	return sha, r.moveBranch(p.login, branch, sha)
}

// CommitToPull pushes the changes to an open pull request, in a fork too, and
// returns its new head.
func (p Person) CommitToPull(number int, changes ...Change) (sha string, err error) {
	r := p.repo
	err = r.withPull(number, func(pr *issue) error {
		if !pr.open() || pr.pull.forkDeleted {
			return errors.New("the pull request is closed or has lost its fork")
		}
		if sha, err = p.write(pr.pull.headSHA, changes...); err != nil {
			return err
		}
		if pr.pull.fork {
			return r.synchronise(pr, push{by: p.login, before: pr.pull.headSHA, after: sha})
		}
		return r.moveBranch(p.login, pr.pull.head, sha)
	})
	return sha, err
}

// Push points a branch at an existing revision, by force if need be.
func (p Person) Push(branch, rev string) error {
	p.repo.mu.Lock()
	defer p.repo.mu.Unlock()
	sha, err := p.repo.git.Resolve(rev)
	if err != nil {
		return err
	}
	return p.repo.moveBranch(p.login, branch, sha)
}

// DeleteBranch deletes a branch, which closes its pull requests.
func (p Person) DeleteBranch(branch string) error {
	p.repo.mu.Lock()
	defer p.repo.mu.Unlock()
	return p.repo.moveBranch(p.login, branch, "")
}

// PullSpec describes a new pull request.
type PullSpec struct {
	Title, Body string
	Labels      []string
	// Base is the default branch unless set.
	Base string
	// Head names the branch, which is made if need be. The default is "topic-N".
	Head string
	// From is a revision to put the branch at. The default is where the branch
	// already is, or else Base.
	From string
	// Changes are committed on top. Their default message is the title.
	Changes []Change
	// Fork puts the branch in the person's own fork, so that the repository has
	// its commits only under refs/pull/N/head.
	Fork bool
}

// OpenPull opens a pull request and returns its number.
func (p Person) OpenPull(spec PullSpec) (int, error) {
	r := p.repo
	r.mu.Lock()
	defer r.mu.Unlock()
	pr, err := r.draft(p.login, spec.Title, spec.Body, spec.Labels)
	if err != nil {
		return 0, err
	}
	spec.Base, spec.Head = cmp.Or(spec.Base, r.defaultBranch), cmp.Or(spec.Head, fmt.Sprint("topic-", pr.number))
	sha, err := p.prepareHead(spec)
	if err != nil {
		return 0, err
	}
	if err := r.openPull(pr, &pull{head: spec.Head, base: spec.Base, fork: spec.Fork}, sha); err != nil {
		return 0, err
	}
	return pr.number, nil
}

func (p Person) prepareHead(spec PullSpec) (string, error) {
	r, start := p.repo, spec.From
	if start == "" && !spec.Fork {
		start = r.branches[spec.Head]
	}
	sha, err := r.git.Resolve(cmp.Or(start, headsPrefix+spec.Base))
	if err != nil {
		return "", err
	}
	sha, err = p.write(sha, each(spec.Changes, func(c Change) Change {
		c.Message = cmp.Or(c.Message, spec.Title)
		return c
	})...)
	if err != nil || spec.Fork {
		return sha, err
	}
	return sha, r.moveBranch(p.login, spec.Head, sha)
}

// write makes a commit of each change on top of tip, and returns the last.
func (p Person) write(tip string, changes ...Change) (string, error) {
	for _, change := range changes {
		c, err := p.header(tip, change)
		if err != nil {
			return "", err
		}
		if c.Tree, err = p.repo.git.WriteTree(tip, change.edits()); err != nil {
			return "", err
		}
		if tip, err = p.repo.git.WriteCommit(c); err != nil {
			return "", err
		}
	}
	return tip, nil
}

// header gives all of a change's commit but the tree.
func (p Person) header(tip string, change Change) (c bare.Commit, err error) {
	c.Author = signatureOf(cmp.Or(change.Author, p.login))
	if change.Amend {
		if c, err = p.repo.git.Show(tip); err != nil {
			return c, fmt.Errorf("nothing to amend: %w", err)
		}
	} else if tip != "" {
		c.Parents = []string{tip}
	}
	c.Message, c.Committer = cmp.Or(change.Message, c.Message, "Update files"), signatureOf(p.login)
	if !change.Date.IsZero() {
		c.Author.Date, c.Committer.Date = change.Date, change.Date
	}
	return c, nil
}

func (c Change) edits() []bare.Edit {
	edits := each(c.Delete, func(path string) bare.Edit { return bare.Edit{Path: path, Delete: true} })
	for path, content := range c.Files {
		edits = append(edits, bare.Edit{Path: path, Mode: bare.ModeFile, Content: content})
	}
	for path, target := range c.Symlinks {
		edits = append(edits, bare.Edit{Path: path, Mode: bare.ModeSymlink, Content: target})
	}
	return edits
}
