// Package gather fetches sources from git and GitHub and hands them to the miner,
// which does no I/O itself.
//
// A [Reader] mines one thing at a time: a pull request, some changed documents,
// or the whole of a checkout ([Reader.Survey]). A [Backfill] does the last of these
// in steps, for the server. Both ask the miner's cheap checks first, and fetch a
// file or a comment only when it could change the result.
package gather

import (
	"context"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/mining/consult"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

// maxManifests bounds what one change can make us read. A swap across a
// monorepo shows in the first few.
const maxManifests = 40

// Miner turns sources into findings.
type Miner interface {
	Role(path string) miner.Role
	Screen(miner.Change) bool
	ReadChange(c miner.Change, least reading.Level) reading.Result
	ReadDocument(miner.Document) reading.Result
	Unused([]miner.Dependency) ([]miner.Dependency, error)
	IsGone(miner.Part) (bool, error)
}

// Reader mines a repository.
type Reader struct {
	Miner Miner
	// Tree is its present files, and Head their commit. History is nil outside
	// git, and Head is empty before the first commit.
	Tree    files.Tree
	History vcs.History
	Head    string
	// Model, if set, judges again what the built-in reader ranks high.
	Model   Model
	Planner consult.Planner
	// Unusable, if set, is told why an answer of the model could not be used.
	Unusable func(why string)
	// Marked says that a person called the pull request a decision.
	Marked bool
	// Bounds narrow a backfill. Commits and pull requests from before Since are not
	// mined, and a model is shown no document that is older.
	Bounds adr.Bounds
	// Merged, if set, are pull requests for [Reader.Survey] to read beside the commits.
	Merged *Merged
	// Progress, if set, is told now and then how many commits have been read.
	Progress func(commits int)

	// noteLead, if set, is told of each commit that a model should read later.
	noteLead func(Lead)
}

// screen reports whether a change's manifests are worth reading. One that breaks
// the screen passes, so that reading it reports the fault.
func (r Reader) screen(c miner.Change) bool {
	passes := true
	reading.Guarded("", func() reading.Result {
		passes = r.Miner.Screen(c)
		return reading.Result{}
	})
	return passes
}

func (r Reader) readChange(c miner.Change, least reading.Level) reading.Result {
	return reading.Guarded(c.Name(), func() reading.Result { return r.Miner.ReadChange(c, least) })
}

// outline describes changed files without their contents.
func outline(deltas []vcs.Delta) []miner.File {
	list := make([]miner.File, len(deltas))
	for i, d := range deltas {
		list[i] = miner.File{Path: d.Path, Status: "modified"}
		if d.Old == "" {
			list[i].Status = "added"
		} else if d.New == "" {
			list[i].Status = "removed"
		}
	}
	return list
}

// manifests returns the indexes of the deltas whose contents are worth reading.
func (r Reader) manifests(deltas []vcs.Delta) []int {
	var wanted []int
	for i, d := range deltas {
		if len(wanted) < maxManifests && d.Regular() && r.Miner.Role(d.Path) == miner.Manifest {
			wanted = append(wanted, i)
		}
	}
	return wanted
}

// screened is a change that may be a decision, and the deltas behind its files.
type screened struct {
	miner.Change
	deltas []vcs.Delta
}

// readManifests reads the manifests of some changes, in one batch.
func (r Reader) readManifests(ctx context.Context, changes ...screened) error {
	var ids []string
	wanted := make([][]int, len(changes))
	for n, c := range changes {
		wanted[n] = r.manifests(c.deltas)
		for _, i := range wanted[n] {
			ids = append(ids, c.deltas[i].Old, c.deltas[i].New)
		}
	}
	blobs, err := r.History.Blobs(ctx, ids...)
	for n, c := range changes {
		for _, i := range wanted[n] {
			before, after := blobs[c.deltas[i].Old], blobs[c.deltas[i].New]
			c.Files[i].Before, c.Files[i].After, c.Files[i].Whole = before.Text, after.Text, max(before.Size, after.Size) <= files.MaxRead
		}
	}
	return err
}

func commitChange(c vcs.Commit) miner.Change {
	return miner.Change{
		IsCommit: true, Commit: c.Hash, Title: c.Subject, Body: c.Body, Date: c.Authored, Landed: c.Committed,
		Author: c.Author, Bot: strings.HasSuffix(c.Author, "[bot]"), Files: outline(c.Files), ChangedFiles: len(c.Files),
	}
}

// Edit is a change to a document, and the commit to cite for it.
type Edit struct {
	vcs.Delta
	Commit string
	Date   time.Time
}

// Edits mines what is new in some changed documents. Other files are passed over.
func (r Reader) Edits(ctx context.Context, edits []Edit) (adr.Findings, error) {
	var documents []Edit
	var ids []string
	moved := map[string]bool{}
	for _, e := range edits {
		moved[e.Old] = moved[e.Old] || e.New == ""
	}
	for _, e := range edits {
		// A file that only moved says nothing new.
		if e.New != "" && !moved[e.New] && e.Regular() && r.Miner.Role(e.Path).IsDocument() {
			documents, ids = append(documents, e), append(ids, e.Old, e.New)
		}
	}
	blobs, err := r.History.Blobs(ctx, ids...)
	if err != nil {
		return adr.Findings{}, err
	}
	var results []reading.Result
	for _, e := range documents {
		results = append(results, r.readDocument(miner.Document{Path: e.Path, Before: blobs[e.Old].Text, Commit: e.Commit, Date: e.Date}, blobs[e.New]))
	}
	found, err := r.findings(ctx, results...)
	if err != nil {
		return adr.Findings{}, err
	}
	policies, err := r.Policies(ctx, found)
	found.Add(policies)
	return found, err
}
