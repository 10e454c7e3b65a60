package gather

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

// timeline is a history cut down to what shows whether its decisions lasted.
// Most packages leave in commits that are no decision, and so are never mined.
type timeline struct {
	// commits are those that changed a manifest or a tool's file, with those files only, newest first.
	commits []vcs.Commit
	// depth gives each commit's distance from the head, by its hash.
	depth map[string]int
	// added gives the depth at which each file that could be a record was first added.
	added map[string]int
	drops drops
}

func (r Reader) noteInTimeline(t *timeline, c vcs.Commit) {
	if t.depth == nil {
		t.depth, t.added = map[string]int{}, map[string]int{}
	}
	hash := strings.Clone(c.Hash)
	t.depth[hash] = len(t.depth)
	for _, d := range c.Files {
		if d.Old == "" && adr.MarkupOf(d.Path) != "" {
			t.added[d.Path] = t.depth[hash]
		}
	}
	if r.Bounds.TooOld(adr.DateOf(c.Committed)) {
		return
	}
	t.drops.note(c)
	kept := vcs.Commit{Hash: hash, Author: strings.Clone(c.Author), Authored: c.Authored}
	for _, d := range c.Files {
		if d.Regular() && (miner.IsToolFile(d.Path) || r.Miner.Role(d.Path) == miner.Manifest) {
			kept.Files = append(kept.Files, d)
		}
	}
	if len(kept.Files) > 0 {
		kept.Subject = strings.Clone(c.Subject)
		t.commits = append(t.commits, kept)
	}
}

// adoption is a package or tool that a candidate's commit brought in.
type adoption struct {
	miner.Dependency
	commit int // its place in the timeline
}

// followChoices gives each candidate from a change its place in the history, and
// adds a trace that says whether what it chose is still in use.
func (r Reader) followChoices(ctx context.Context, t *timeline, found *adr.Findings) error {
	var changes []*adr.Candidate
	for _, list := range [][]adr.Candidate{found.Candidates, found.Possible} {
		for i := range list {
			c := &list[i]
			if depth, known := t.depth[c.Primary.Origin.Commit]; known && c.Kind == adr.Decision && c.Primary.Origin.Place != adr.InFile {
				c.Position = len(t.depth) - depth
				changes = append(changes, c)
			}
		}
	}
	found.Traces = append(found.Traces, t.loggedLater(found.Candidates)...)
	for _, c := range changes {
		trace, err := r.droppedWith(ctx, t, *c)
		if err != nil {
			return fmt.Errorf("looking for parts that were removed: %w", err)
		}
		found.Traces = append(found.Traces, traceOf(*c, trace)...)
	}
	if len(t.commits) == 0 {
		return nil
	}
	adopted, err := r.adoptions(ctx, t, changes)
	if err != nil {
		return fmt.Errorf("reading what past decisions brought in: %w", err)
	}
	var all []miner.Dependency
	for _, a := range slices.Concat(adopted...) {
		all = append(all, a.Dependency)
	}
	unused, err := r.Miner.Unused(all)
	if err != nil {
		return err
	}
	for i, c := range changes {
		if len(adopted[i]) == 0 {
			continue
		}
		trace := adr.Trace{Kind: adr.InUse}
		if !slices.ContainsFunc(adopted[i], func(a adoption) bool { return !slices.Contains(unused, a.Dependency) }) {
			trace, err = r.removal(ctx, t, adopted[i][0])
			if err != nil {
				return fmt.Errorf("looking for the commit that removed %s: %w", adopted[i][0].Name, err)
			}
		}
		found.Traces = append(found.Traces, traceOf(*c, trace)...)
	}
	return nil
}

// traceOf ties a trace to a candidate. An empty trace gives none.
func traceOf(c adr.Candidate, trace adr.Trace) []adr.Trace {
	if trace.Kind == "" {
		return nil
	}
	trace.Text, trace.Of = c.Claim.Chosen, c.Primary.Anchor()
	return []adr.Trace{trace}
}

// loggedLater returns a trace for each follow-up that is older than its record's file.
func (t *timeline) loggedLater(candidates []adr.Candidate) []adr.Trace {
	var traces []adr.Trace
	for _, c := range candidates {
		depth, known := t.depth[c.Primary.Origin.Commit]
		if c.Record == nil || !known {
			continue
		}
		if added, committed := t.added[c.Record.Path]; !committed || added < depth {
			traces = append(traces, adr.Trace{Kind: adr.LoggedLater, Text: c.Record.Path, Of: c.Primary.Anchor()})
		}
	}
	return traces
}

// adoptions returns, for each candidate, what its commit brought in of what it chose.
func (r Reader) adoptions(ctx context.Context, t *timeline, candidates []*adr.Candidate) ([][]adoption, error) {
	place := map[string]int{}
	for i, c := range t.commits {
		place[c.Hash] = i
	}
	changes := make([]screened, len(candidates))
	for i, c := range candidates {
		if at, changedManifests := place[c.Primary.Origin.Commit]; changedManifests {
			changes[i] = screened{commitChange(t.commits[at]), t.commits[at].Files}
		}
	}
	adopted := make([][]adoption, len(candidates))
	for start := 0; start < len(changes); start += chunk {
		some := changes[start:min(start+chunk, len(changes))]
		if err := r.readManifests(ctx, some...); err != nil {
			return nil, err
		}
		for i, change := range some {
			for _, d := range miner.Adopted(*candidates[start+i], change.Files) {
				adopted[start+i] = append(adopted[start+i], adoption{d, place[change.Commit]})
			}
		}
		clear(some)
	}
	return adopted, nil
}

// removal finds the commit with which an unused dependency left, following it from
// file to file. The trace is empty if it lives on under a new name, or no commit shows it leaving.
func (r Reader) removal(ctx context.Context, t *timeline, a adoption) (adr.Trace, error) {
	for {
		at, err := r.departure(ctx, t, a)
		if err != nil {
			return adr.Trace{}, err
		}
		if at < 0 {
			return adr.Trace{}, nil
		}
		commit := t.commits[at]
		change := screened{commitChange(commit), commit.Files}
		if err := r.readManifests(ctx, change); err != nil {
			return adr.Trace{}, err
		}
		heir, moved := miner.Moved(a.Dependency, change.Files)
		switch {
		case !moved && a.Tool:
			return removedTrace(commit, a.File, ""), nil
		case !moved && replacesManifest(commit, a.File):
			return adr.Trace{}, nil
		case !moved:
			return removedTrace(commit, a.File, a.Name), nil
		case heir.Name != a.Name:
			return adr.Trace{}, nil
		}
		a = adoption{heir, at}
	}
}

// replacesManifest reports whether a commit deleted a manifest and added another. Its
// packages may have gone to a file that adrbot cannot read, so it proves no removal.
func replacesManifest(c vcs.Commit, manifest string) bool {
	deletes := slices.ContainsFunc(c.Files, func(d vcs.Delta) bool { return d.Path == manifest && isDeletion(d) })
	return deletes && slices.ContainsFunc(c.Files, func(d vcs.Delta) bool { return d.Old == "" })
}

// fileEdit is a change to one file, and the place of its commit in the timeline.
type fileEdit struct {
	vcs.Delta
	commit int
}

// editsAfter lists the changes to a dependency's file since it came, oldest first.
func (t *timeline) editsAfter(a adoption) []fileEdit {
	var edits []fileEdit
	for at := a.commit - 1; at >= 0; at-- {
		if i := slices.IndexFunc(t.commits[at].Files, func(d vcs.Delta) bool { return d.Path == a.File }); i >= 0 {
			edits = append(edits, fileEdit{t.commits[at].Files[i], at})
		}
	}
	return edits
}

// departure returns the place of the commit that took a dependency from its file,
// or -1. It bisects the file's versions, so it usually reads few of them.
func (r Reader) departure(ctx context.Context, t *timeline, a adoption) (int, error) {
	edits := t.editsAfter(a)
	holds := func(texts map[string]files.File, blob string) bool {
		return blob != "" && (a.Tool || miner.Requires(a.Dependency, texts[blob].Text))
	}
	low, high := 0, len(edits)
	for low < high {
		middle := (low + high) / 2
		texts, err := r.versionsOf(ctx, a, edits[middle:middle+1])
		if err != nil {
			return -1, err
		}
		switch e := edits[middle]; {
		case holds(texts, e.New):
			low = middle + 1
		case holds(texts, e.Old):
			return e.commit, nil
		default:
			high = middle
		}
	}
	// Branches that ran side by side can mislead the bisection.
	for some := range slices.Chunk(edits, chunk) {
		texts, err := r.versionsOf(ctx, a, some)
		if err != nil {
			return -1, err
		}
		if i := slices.IndexFunc(some, func(e fileEdit) bool { return !holds(texts, e.New) && holds(texts, e.Old) }); i >= 0 {
			return some[i].commit, nil
		}
	}
	return -1, nil
}

// versionsOf reads both sides of some edits. Of a tool's file, only its existence matters.
func (r Reader) versionsOf(ctx context.Context, a adoption, edits []fileEdit) (map[string]files.File, error) {
	if a.Tool {
		return map[string]files.File{}, nil
	}
	var ids []string
	for _, e := range edits {
		ids = append(ids, e.Old, e.New)
	}
	return r.History.Blobs(ctx, ids...)
}

// removedTrace says that a commit took a package from a file, or with no name, removed the file.
func removedTrace(c vcs.Commit, file, name string) adr.Trace {
	origin := adr.Origin{Place: adr.InCommit, Tier: adr.TierB, Commit: c.Hash, Author: c.Author, Date: adr.DateOf(c.Authored)}
	kind := adr.NotRequiredAfter
	if name == "" {
		kind = adr.FileRemoved
	}
	fact, err := adr.Fact(origin, kind, file, name)
	if err != nil { // its name cannot stand in a record
		return adr.Trace{}
	}
	return adr.Trace{Kind: adr.Removed, At: adr.Citation{Origin: origin}, Subject: c.Subject, Reason: fact}
}
