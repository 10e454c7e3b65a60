package miner

import (
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/pull"
)

// Change is a merged pull request, or a commit.
type Change struct {
	// IsCommit makes its words tier B. A squash commit is one, when there is no
	// GitHub to ask.
	IsCommit                    bool
	Number                      int
	Commit, Title, Body, Author string
	Bot                         bool // a bot wrote it, so its words are tier C
	Labels                      []string
	Date                        time.Time
	Files                       []File
	ChangedFiles                int // may be more than Files holds
	// Remarks are by the author or by writers; the caller leaves out the rest.
	Remarks []Remark
	Issues  []Issue  // those that it closes
	Commits []Change // a pull request's own
}

// File is a changed file. Only a [Manifest] needs its patch or its contents.
type File struct {
	Path, Status         string // added, modified, removed or renamed
	Additions, Deletions int
	Patch                string
	Before, After        string
	Whole                bool // Before and After hold the whole file
}

// Remark is a comment, a review, or a comment on a line of the diff.
type Remark struct {
	Place  adr.Place
	ID     int64
	Author string
	Date   time.Time
	Body   string
}

// Issue is an issue that a pull request closes.
type Issue struct {
	Number              int
	Title, Body, Author string
	Date                time.Time
}

// Screen reports whether a change could be a decision, and so is worth fetching
// contents and comments for. It looks only at the title, the description, the
// author, the labels and, when they are given, the paths.
func (m *Miner) Screen(c Change) bool {
	if m.ignores(c) {
		return false
	}
	mined := m.minedFiles(c)
	if len(c.Files) > 0 && len(mined) == 0 {
		return false
	}
	return pull.Screen(outline(c, mined), maySwap(mined))
}

func (m *Miner) ignores(c Change) bool {
	among := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			return strings.EqualFold(strings.TrimSuffix(entry, "[bot]"), strings.TrimSuffix(name, "[bot]"))
		})
	}
	return among(m.ignore.Authors, c.Author) || slices.ContainsFunc(c.Labels, func(label string) bool { return among(m.ignore.Labels, label) })
}

// minedFiles returns the changed files that are neither ignored nor the log's.
func (m *Miner) minedFiles(c Change) []manifest.File {
	mined := make([]manifest.File, 0, len(c.Files))
	for _, f := range c.Files {
		if !m.layout.InLog(f.Path) && !m.ignore.Paths.Match(f.Path) {
			mined = append(mined, manifest.File(f))
		}
	}
	return mined
}

// outline is the part of a change that needs no parsing.
func outline(c Change, mined []manifest.File) *pull.Change {
	o := &pull.Change{Heading: fork.ReadHeading(c.Title), Body: c.Body, Breadth: max(c.ChangedFiles, len(c.Files)) - (len(c.Files) - len(mined))}
	for _, f := range mined {
		o.Paths = append(o.Paths, f.Path)
		switch f.Status {
		case "added":
			o.Came = append(o.Came, f.Path)
		case "removed":
			o.Went = append(o.Went, f.Path)
		}
	}
	return o
}

// maySwap reports whether a dependency or a tool could have left.
func maySwap(mined []manifest.File) bool {
	return slices.ContainsFunc(mined, func(f manifest.File) bool {
		if f.Status == "removed" {
			return manifest.Tool(f.Path) != "" && !layout.Foreign(f.Path)
		}
		return f.Status != "added" && (f.Deletions > 0 || f.Additions == 0) && manifest.Is(f.Path) && !layout.Foreign(f.Path)
	})
}

// Change mines one merged change. An ordinary one gives nothing at all.
func (m *Miner) Change(c Change) adr.Findings {
	mined := m.minedFiles(c)
	if m.ignores(c) || len(c.Files) > 0 && len(mined) == 0 {
		return adr.Findings{}
	}
	change := outline(c, mined)
	var found adr.Findings
	if _, reverts := pull.Undone(change.Heading); reverts {
		found.Traces = []adr.Trace{revertTrace(c, change.Heading)}
	}
	change.Delta = manifest.Diff(slices.DeleteFunc(mined, func(f manifest.File) bool { return layout.Foreign(f.Path) }))
	if found.Warnings = change.Delta.Warnings; !pull.Promising(change) {
		return found
	}
	r := m.read(c, change)
	found.Candidates = slices.DeleteFunc(r.candidates(), func(candidate adr.Candidate) bool { return m.bringsRecord(c, candidate) })
	found.Warnings = append(found.Warnings, r.warnings...)
	return found
}

func (c Change) origin() adr.Origin {
	o := adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: c.Number, Commit: c.Commit, Author: c.Author, Date: adr.DateOf(c.Date)}
	if c.IsCommit {
		o.Place, o.Tier = adr.InCommit, adr.TierB
	}
	if c.Bot {
		o.Tier = adr.TierC
	}
	return o
}

// revertTrace says what a revert took back. A revert of a revert restores.
func revertTrace(c Change, h fork.Heading) adr.Trace {
	trace := adr.Trace{Kind: adr.Restored, At: adr.Citation{Origin: c.origin()}}
	for undone, ok := pull.Undone(h); ok; undone, ok = pull.Undone(undone) {
		trace.Text = undone.Text
		if trace.Kind == adr.Reverted {
			trace.Kind = adr.Restored
		} else {
			trace.Kind = adr.Reverted
		}
	}
	if trace.Kind == adr.Reverted {
		trace.Of = pull.RevertTarget(c.Body)
	}
	return trace
}
