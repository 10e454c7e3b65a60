package githubtest

import (
	"maps"
	"slices"
	"strings"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

const headsPrefix = "refs/heads/"

// Commit is a commit as a test sees it.
type Commit struct {
	SHA, Message string
	Author       string
	Date         time.Time
	Parents      []string
	Verified     bool // signed by GitHub
}

// Branches maps each branch to its commit.
func (r *Repo) Branches() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.branches)
}

// Files reads every file at a revision, by path. A symlink reads as its target.
func (r *Repo) Files(rev string) (map[string]string, error) {
	entries, err := r.git.List("-r", "--end-of-options", rev)
	if err != nil {
		return nil, err
	}
	return r.git.Contents(entries)
}

// Commits lists the commits of a revision or of a range such as "main..topic",
// oldest first.
func (r *Repo) Commits(revs string) ([]Commit, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	commits, err := r.git.Log("--end-of-options", revs)
	return each(commits, func(c bare.Commit) Commit {
		return Commit{
			SHA: c.SHA, Message: c.Message, Author: c.Author.Name, Date: c.Author.Date,
			Parents: c.Parents, Verified: r.verified[c.SHA],
		}
	}), err
}

// push is one move of a branch. An empty before creates it, and an empty after
// deletes it.
type push struct {
	by, branch    string
	before, after string
	forced        bool
}

// planPush describes moving branch to after, without doing it.
func (r *Repo) planPush(by, branch, after string) (push, error) {
	p := push{by: by, branch: branch, before: r.branches[branch], after: after}
	if p.before == "" || after == "" {
		return p, nil
	}
	forward, err := r.git.IsAncestor(p.before, after)
	p.forced = !forward
	return p, err
}

func (r *Repo) moveBranch(by, branch, after string) error {
	p, err := r.planPush(by, branch, after)
	if err != nil {
		return err
	}
	return r.applyPush(p)
}

// applyPush moves a branch, with all that follows from it on GitHub.
func (r *Repo) applyPush(p push) error {
	switch {
	case p.before == "" && p.after == "":
		return errNoRef
	case p.before == p.after:
		return nil
	case p.after == "" && p.branch == r.defaultBranch:
		return unprocessable("Cannot delete the default branch")
	}
	commits, err := r.pushedCommits(p)
	if err != nil {
		return err
	}
	if err := r.moveRef(headsPrefix+p.branch, p.before, p.after); err != nil {
		return unprocessable("Reference update failed: %v", err)
	}
	r.branches[p.branch] = p.after
	if p.after == "" {
		delete(r.branches, p.branch)
	}
	if err := r.emitPush(p, commits); err != nil {
		return err
	}
	for _, pr := range r.pulls() {
		if err := r.follow(pr, p); err != nil {
			return err
		}
	}
	if p.branch == r.defaultBranch {
		for _, c := range commits {
			r.closeReferenced(p.by, c.Message)
		}
	}
	return nil
}

// pushedCommits lists what a push adds to its branch; for a new branch, the
// commits that no other branch has.
func (r *Repo) pushedCommits(p push) ([]bare.Commit, error) {
	const most = "--max-count=2048"
	switch {
	case p.after == "":
		return nil, nil
	case p.before == "":
		return r.git.Log(most, p.after, "--not", "--branches")
	}
	return r.git.Log(most, p.before+".."+p.after)
}

// follow brings a pull request into line with a push to its head or its base.
func (r *Repo) follow(pr *issue, p push) error {
	onHead := !pr.pull.fork && pr.pull.head == p.branch
	switch {
	case !onHead && pr.pull.base != p.branch:
		return nil
	case !pr.open():
		recreated := p.before == "" && p.after != pr.pull.headSHA
		pr.pull.rewritten = pr.pull.rewritten || onHead && (p.forced || recreated)
		return nil
	case p.after == "":
		r.close(p.by, pr)
		return nil
	case onHead:
		return r.synchronise(pr, p)
	}
	return r.followBase(pr, p)
}

// synchronise moves an open pull request's head.
func (r *Repo) synchronise(pr *issue, p push) error {
	if err := r.setHead(pr, p.after); err != nil {
		return err
	}
	for i, review := range pr.pull.reviews {
		if review.State == Approved {
			pr.pull.reviews[i].State = Dismissed
		}
	}
	pr.updated = time.Now()
	r.emitPull(p.by, "synchronize", pr, object{"before": p.before, "after": p.after})
	if len(pr.pull.commits) == 0 {
		pr.pull.rewritten = true
		r.close(p.by, pr)
	}
	return nil
}

// followBase counts a pull request as merged once its base holds its head.
func (r *Repo) followBase(pr *issue, p push) error {
	contained, err := r.git.IsAncestor(pr.pull.headSHA, p.after)
	if contained {
		pr.markMerged(p.by, []string{pr.pull.headSHA})
		r.announceMerge(pr)
	}
	return err
}

func hasCommit(commits []bare.Commit, sha string) bool {
	return slices.ContainsFunc(commits, func(c bare.Commit) bool { return c.SHA == sha })
}

const emailDomain = "@users.noreply.github.test"

func signatureOf(login string) bare.Signature {
	return bare.Signature{Name: login, Email: login + emailDomain, Date: time.Now()}
}

func githubSignature() bare.Signature {
	return bare.Signature{Name: "GitHub", Email: "noreply@github.test", Date: time.Now()}
}

// loginOf finds the account behind a signature, if it has one.
func loginOf(s bare.Signature) (string, bool) { return strings.CutSuffix(s.Email, emailDomain) }

// writeSigned makes a commit that GitHub vouches for.
func (r *Repo) writeSigned(c bare.Commit) (string, error) {
	c.Committer = githubSignature()
	sha, err := r.git.WriteCommit(c)
	r.verified[sha] = err == nil
	return sha, err
}
