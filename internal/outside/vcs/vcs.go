// Package vcs describes a repository's history as plain values, and says what
// adrbot asks of it. Package gitrepo answers with git.
package vcs

import (
	"context"
	"strings"
	"time"

	"adrbot/internal/text/files"
)

// History reads commits and their files.
type History interface {
	// Tree returns the files of a commit. Reading them uses ctx.
	Tree(ctx context.Context, commit string) (files.Tree, error)
	// Log calls each for the commits of a query, newest first.
	Log(ctx context.Context, q Query, each func(Commit)) error
	// Diff lists the files that differ. An empty from is the empty tree.
	Diff(ctx context.Context, from, to string) ([]Delta, error)
	// Blobs reads file contents by id, in one batch.
	Blobs(ctx context.Context, ids ...string) (map[string]files.File, error)
}

// Query selects commits.
type Query struct {
	From        string   // leave out what this commit reaches
	To          string   // start here
	Paths       []string // only commits, and only files, at or below these
	FirstParent bool     // follow the branch itself; a merge then shows all that it brought
	Skip, Limit int      // a Limit of 0 is none
	// BareRoots leaves out the files of a commit without parents, which are all that it has.
	BareRoots bool
}

// Commit is a commit and the files that it changed.
type Commit struct {
	Hash          string
	Parents       []string
	Author        string
	Authored      time.Time
	Committed     time.Time
	Subject, Body string
	Files         []Delta
}

// SplitMessage parts a commit's message into its subject and its body. A
// subject that was wrapped is made whole, since half a sentence can mislead.
func SplitMessage(message string) (subject, body string) {
	subject, body, _ = strings.Cut(message, "\n")
	for body != "" && 'a' <= body[0] && body[0] <= 'z' && len(subject) >= wrapWidth {
		var more string
		more, body, _ = strings.Cut(body, "\n")
		subject = strings.TrimSpace(subject) + " " + more
	}
	return strings.TrimSpace(subject), strings.TrimSpace(body)
}

// wrapWidth is the shortest line that may have been wrapped.
const wrapWidth = 40

// Delta is one file's change. A renamed file is one removed and one added.
type Delta struct {
	Path     string
	Old, New string // blob ids; empty where the file is absent
	Mode     string // git's mode for the new file, or else the old one
}

// Regular reports whether the file is neither a symbolic link nor a submodule.
func (d Delta) Regular() bool { return d.Mode == "100644" || d.Mode == "100755" }

// Paths lists the paths of some deltas.
func Paths(deltas []Delta) []string {
	paths := make([]string, len(deltas))
	for i, d := range deltas {
		paths[i] = d.Path
	}
	return paths
}

// EverUnder lists every path that history has had at or below dir, so that the
// numbers of deleted records are not given out again.
func EverUnder(ctx context.Context, h History, commit, dir string) ([]string, error) {
	var paths []string
	err := h.Log(ctx, Query{To: commit, Paths: []string{dir}, FirstParent: true}, func(c Commit) {
		for _, d := range c.Files {
			if d.Old == "" {
				paths = append(paths, d.Path)
			}
		}
	})
	return paths, err
}
