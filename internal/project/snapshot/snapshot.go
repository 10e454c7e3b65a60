// Package snapshot is a repository as one fetch into the server's clone found it.
//
// A fetch can be seconds behind GitHub's API and its events. The Confirm and Await
// methods return [forge.ErrRaced] in that case, so that the event is handled again with
// a new snapshot.
package snapshot

import (
	"context"
	"fmt"
	"slices"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
)

// Clone is the server's copy of one repository.
type Clone interface {
	vcs.History
	vcs.Graph
	// Fetch updates the refs that start with the prefixes, drops all others, and
	// returns the commit of each by its full name.
	Fetch(ctx context.Context, prefixes ...string) (map[string]string, error)
	TreeID(ctx context.Context, commit string) (string, error)
	MergeText(ctx context.Context, base, ours, theirs string) (merged string, clean bool, err error)
}

// TipReader asks GitHub's API where a branch is.
type TipReader interface {
	// BranchTip returns "" for a branch that does not exist.
	BranchTip(ctx context.Context, branch string) (string, error)
}

// Fetched is a clone just after a fetch.
type Fetched struct {
	Clone Clone
	// Branch is the default branch. Main is its commit, or "" if it does not exist.
	Branch, Main string
	// Refs gives the commit of each ref that was fetched, by its full name.
	Refs map[string]string

	prefixes []string
	tips     TipReader
}

// Snapshot is a fetched repository, with the files and settings of its default branch.
type Snapshot struct {
	*Fetched
	Project *project.Project
}

// BranchRef returns the full name of a branch's ref.
func BranchRef(branch string) string { return "refs/heads/" + branch }

// PullRef returns the ref that holds a pull request's newest commit.
func PullRef(number int) string { return fmt.Sprintf("refs/pull/%d/head", number) }

// Fetch fetches the default branch, the record branches and any further refs.
// If tips is nil, a second fetch takes the place of each question to the API.
func Fetch(ctx context.Context, clone Clone, tips TipReader, defaultBranch string, refs ...string) (*Fetched, error) {
	f := &Fetched{Clone: clone, Branch: defaultBranch, tips: tips}
	f.prefixes = append([]string{BranchRef(forge.BranchPrefix)}, refs...)
	var err error
	f.Refs, err = f.fetchWith(ctx, defaultBranch)
	if err != nil {
		return nil, err
	}
	f.prefixes = append(f.prefixes, BranchRef(defaultBranch))
	f.Main = f.Tip(defaultBranch)
	return f, nil
}

func (f *Fetched) fetchWith(ctx context.Context, branch string) (map[string]string, error) {
	prefixes := append(slices.Clone(f.prefixes), BranchRef(branch))
	slices.Sort(prefixes)
	refs, err := f.Clone.Fetch(ctx, slices.Compact(prefixes)...)
	if err != nil {
		return nil, fmt.Errorf("fetching %s: %w", branch, err)
	}
	return refs, nil
}

// Snapshot adds the default branch's project. The options need its tree, its
// settings and the repository's address.
func (f *Fetched) Snapshot(ctx context.Context, o project.Options) *Snapshot {
	o.Branch = f.Branch
	o.PastPaths = func(dir string) ([]string, error) { return vcs.EverUnder(ctx, f.Clone, f.Main, dir) }
	return &Snapshot{Fetched: f, Project: project.New(o)}
}

// Tip returns where the fetch found a branch, or "" if it found none.
func (f *Fetched) Tip(branch string) string { return f.Refs[BranchRef(branch)] }

// FetchBranch fetches one more branch and returns its commit. Refs is not changed.
func (f *Fetched) FetchBranch(ctx context.Context, branch string) (string, error) {
	refs, err := f.fetchWith(ctx, branch)
	return refs[BranchRef(branch)], err
}

// CurrentTip returns where a branch is on GitHub now, or "" if it does not exist.
func (f *Fetched) CurrentTip(ctx context.Context, branch string) (string, error) {
	if f.tips == nil {
		return f.FetchBranch(ctx, branch)
	}
	return f.tips.BranchTip(ctx, branch)
}

// ConfirmAt returns forge.ErrRaced unless a branch is at a commit now.
func (f *Fetched) ConfirmAt(ctx context.Context, branch, commit string) error {
	tip, err := f.CurrentTip(ctx, branch)
	if err != nil {
		return err
	}
	if tip != commit {
		return fmt.Errorf("%s is not where it was fetched: %w", branch, forge.ErrRaced)
	}
	return nil
}

// Confirm returns forge.ErrRaced unless a branch is still where it was fetched.
func (f *Fetched) Confirm(ctx context.Context, branch string) error {
	return f.ConfirmAt(ctx, branch, f.Tip(branch))
}

// Await reports whether a branch holds a commit that it is expected to hold. If
// it does not, either the commit was forced off the branch, or the fetch was
// behind and the error is forge.ErrRaced. Only then does it call GitHub.
func (f *Fetched) Await(ctx context.Context, branch, commit string) (holds bool, _ error) {
	holds, err := vcs.Contains(ctx, f.Clone, f.Tip(branch), commit)
	if err != nil {
		return false, fmt.Errorf("looking for a commit on %s: %w", branch, err)
	}
	if holds {
		return true, nil
	}
	return false, f.Confirm(ctx, branch)
}

// IsMerged reports whether a pull request was merged into the default branch.
func (f *Fetched) IsMerged(pull forge.Pull) bool {
	return !pull.Merged.IsZero() && pull.Base == f.Branch
}
