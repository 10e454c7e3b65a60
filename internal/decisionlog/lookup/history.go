package lookup

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"adrbot/internal/adr"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/lazy"
)

const (
	// evidenceDepth is how many changes back a record's evidence is looked for.
	evidenceDepth = 1000
	// recentDepth is how many changes show which paths are busy.
	recentDepth = 200
	// maxAdded is the most records that a change may add and still be their evidence.
	maxAdded = 2
)

// mergedPull finds the number of a pull request in the subject of the commit that merged it.
var mergedPull = lazy.Regexp(`^Merge pull request #(\d+)|\(#(\d+)\)$`)

// ReadHistory learns which paths each record's evidence changed, and which paths
// are busy. The evidence is the commits and pull requests that the record cites
// as such, and the change that it came with.
func (c *Catalog) ReadHistory(ctx context.Context, history vcs.History, head string) error {
	byFile, byAnchor := map[string][]*Record{}, map[adr.Anchor][]*Record{}
	depth := recentDepth
	for _, r := range c.Records {
		byFile[r.Path] = append(byFile[r.Path], r)
		if !r.Stands() || r.appliesTo() != "" {
			continue
		}
		depth = evidenceDepth
		for _, e := range r.Evidence {
			// The commit beside a file says only which version was quoted.
			if a := e.Anchor; a.Path == "" && a.Commit != "" {
				byAnchor[adr.Anchor{Commit: a.Commit}] = append(byAnchor[adr.Anchor{Commit: a.Commit}], r)
			}
			if a := e.Anchor; a.Path == "" && a.Number != 0 {
				byAnchor[adr.Anchor{Number: a.Number}] = append(byAnchor[adr.Anchor{Number: a.Number}], r)
			}
		}
	}
	err := history.Log(ctx, vcs.Query{To: head, FirstParent: true, Limit: depth, BareRoots: true}, func(commit vcs.Commit) {
		if len(commit.Parents) == 0 { // it has every file, as has the oldest commit of a shallow clone
			return
		}
		if len(c.recent) < recentDepth {
			c.recent = append(c.recent, vcs.Paths(commit.Files))
		}
		records := slices.Concat(addedBy(commit, byFile), byAnchor[adr.Anchor{Commit: adr.ShortHash(commit.Hash)}], byAnchor[adr.Anchor{Number: pullOf(commit)}])
		if len(records) == 0 {
			return
		}
		isDocument := func(file string) bool { return adr.MarkupOf(file) != "" }
		folders := adr.Folders(slices.DeleteFunc(c.Outside(vcs.Paths(commit.Files)), isDocument))
		for _, r := range records {
			r.changed = append(r.changed, folders...)
		}
	})
	if err != nil {
		return fmt.Errorf("reading the changes behind the records: %w", err)
	}
	return nil
}

// addedBy returns the records that came with a commit. One that only moves records adds none.
func addedBy(commit vcs.Commit, byFile map[string][]*Record) []*Record {
	var added []*Record
	for _, d := range commit.Files {
		isMoved := func(other vcs.Delta) bool { return other.Old == d.New }
		if d.Old == "" && len(added) <= maxAdded && byFile[d.Path] != nil && !slices.ContainsFunc(commit.Files, isMoved) {
			added = append(added, byFile[d.Path]...)
		}
	}
	if len(added) > maxAdded {
		return nil
	}
	return added
}

// pullOf returns the number of the pull request that a commit merged, or 0.
func pullOf(commit vcs.Commit) int {
	m := mergedPull().FindStringSubmatch(commit.Subject)
	if m == nil {
		return 0
	}
	number, _ := strconv.Atoi(m[1] + m[2]) // one that is too large matches no record
	return number
}
