package githubtest

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Rules limit what the App may do to any branch. People bypass them.
type Rules struct {
	BlockForcePushes bool
	BlockDeletions   bool
	// LinearHistory bars merge commits that the default branch does not have.
	LinearHistory bool
	// GuardWorkflows refuses any move of a branch that changes its workflow
	// files, even to what the default branch has. Reports differ on whether
	// GitHub does. Writing such a file into a tree is always refused.
	GuardWorkflows bool
}

// SetRules replaces the rules.
func (r *Repo) SetRules(rules Rules) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rules = rules
}

// SetRuleset bars the App from the branches that match any of the patterns,
// which are those of [path.Match]. It replaces the last such list.
func (r *Repo) SetRuleset(patterns ...string) error {
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q: %w", pattern, err)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.protected = patterns
	return nil
}

func violation(format string, args ...any) error {
	return unprocessable("Repository rule violations found\n\n%s\n\n", fmt.Sprintf(format, args...))
}

// checkRules says whether the App may make a push.
func (r *Repo) checkRules(p push) error {
	for _, pattern := range r.protected {
		if matched, _ := path.Match(pattern, p.branch); matched { // SetRuleset checked the pattern
			return violation("Cannot change the protected ref %s.", p.branch)
		}
	}
	switch {
	case p.after == "" && r.rules.BlockDeletions:
		return violation("Cannot delete this branch")
	case p.after == "":
		return nil
	case p.forced && r.rules.BlockForcePushes:
		return violation("Cannot force-push to this branch")
	}
	if err := r.checkLinear(p); err != nil {
		return err
	}
	return r.checkWorkflows(p)
}

func (r *Repo) checkLinear(p push) error {
	if !r.rules.LinearHistory {
		return nil
	}
	merges, err := r.git.Log("--merges", r.branches[r.defaultBranch]+".."+p.after)
	if err != nil {
		return err
	}
	if len(merges) > 0 {
		return violation("This branch must not contain merge commits.")
	}
	return nil
}

const workflowsDir = ".github/workflows"

func isWorkflow(file string) bool { return strings.HasPrefix(file, workflowsDir+"/") }

// checkWorkflows compares a new branch with the default one.
func (r *Repo) checkWorkflows(p push) error {
	if !r.rules.GuardWorkflows {
		return nil
	}
	from := p.before
	if from == "" {
		from = r.branches[r.defaultBranch]
	}
	before, err := r.git.List("-r", from, workflowsDir)
	if err != nil {
		return err
	}
	after, err := r.git.List("-r", p.after, workflowsDir)
	if err != nil {
		return err
	}
	for _, file := range after {
		if !slices.Contains(before, file) {
			return unprocessable("refusing to allow a GitHub App to create or update workflow `%s` without `workflows` permission", file.Path)
		}
	}
	return nil
}
