package githubtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Enqueue adds a pull request to the merge queue, which pushes a branch that
// merges it, and returns that branch's commit. Behind is the commit of the entry
// ahead of it, or "" for the first.
func (p Person) Enqueue(number int, behind string) (sha string, err error) {
	r := p.repo
	err = r.withPull(number, func(pr *issue) error {
		onto := cmp.Or(behind, r.branches[pr.pull.base])
		sha, err = r.mergeCommit(p.login, fmt.Sprintf("Merge pull request #%d", number), onto, pr.pull.headSHA)
		if err != nil {
			return err
		}
		return r.moveBranch("github-merge-queue[bot]", fmt.Sprintf("gh-readonly-queue/%s/pr-%d-%s", pr.pull.base, number, onto), sha)
	})
	return sha, err
}

// Retarget gives an open pull request another base, as GitHub does when the one
// below it in a stack is merged.
func (p Person) Retarget(number int, base string) error {
	r := p.repo
	return r.withPull(number, func(pr *issue) error {
		if !pr.open() || r.branches[base] == "" {
			return errors.New("the pull request is closed, or the base does not exist")
		}
		was := object{"ref": object{"from": pr.pull.base}, "sha": object{"from": pr.pull.baseSHA}}
		pr.pull.base, pr.updated = base, time.Now()
		if err := r.setHead(pr, pr.pull.headSHA); err != nil {
			return err
		}
		r.emitPull(p.login, "edited", pr, object{"changes": object{"base": was}})
		return nil
	})
}

// RerunButton is one of the two ways to ask for a check again. Each is named
// after the event that it sends.
type RerunButton string

// The buttons.
const (
	RerunOne RerunButton = "check_run"
	RerunAll RerunButton = "check_suite"
)

// Rerun asks for the App's check on a commit again. The old run stays as it is,
// and GitHub waits for a new one.
func (p Person) Rerun(commit string, button RerunButton) error {
	r := p.repo
	r.mu.Lock()
	defer r.mu.Unlock()
	runs := filter(r.checkRuns, func(run *CheckRun) bool { return run.HeadSHA == commit })
	if len(runs) == 0 {
		return fmt.Errorf("%s has no check run", commit)
	}
	suite := r.checkSuiteJSON(commit)
	subject := suite
	if button == RerunOne {
		subject = r.checkRunJSON(runs[len(runs)-1]).with(object{"check_suite": suite, "pull_requests": suite["pull_requests"]})
	}
	// These events need no subscription.
	r.server.send(string(button), r.installation, p.login, object{"action": "rerequested", string(button): subject, "repository": r.repoJSON(r.owner)})
	return nil
}

// checkSuiteJSON names no branch and no pull request for a commit in a fork.
func (r *Repo) checkSuiteJSON(commit string) object {
	var branches []string
	for branch, sha := range r.branches {
		if sha == commit {
			branches = append(branches, branch)
		}
	}
	branch := ""
	if len(branches) > 0 {
		branch = slices.Min(branches)
	}
	pulls := []object{}
	for _, pr := range r.pulls() {
		if pr.open() && !pr.pull.fork && pr.pull.headSHA == commit {
			pulls = append(pulls, object{"number": pr.number})
		}
	}
	return object{"id": hashID(commit), "head_sha": commit, "head_branch": orNull(branch), "pull_requests": pulls}
}
