// Package lookup answers questions from a repository's decision logs: what a
// record decided and why, which records govern a file, which one answers a
// question, and whether a change takes up an option that one rejected.
//
// It reads records in whatever form people wrote them. Every reason and passage
// that it gives is the record's own words.
package lookup

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
)

// Catalog holds the records of all of a repository's logs. It is not safe for
// concurrent use.
type Catalog struct {
	Records []*Record

	tree files.Tree
	logs []*logdir.Log
	// names finds the tree's paths by their last part. It is made when first needed.
	names map[string][]string
	// titled counts the titles that have each key. It too is made when first needed.
	titled map[string]int
	// recent holds the files of each of the newest changes, once history is read.
	recent [][]string
}

// Record is a record with its whole text.
type Record struct {
	*adr.Record
	// Text is empty if the record is unreadable.
	Text string
	// Line is the one on which the record starts in its file.
	Line int

	// appliesTo is the value of that field, as written.
	appliesTo func() string
	// changed holds the paths that its evidence changed, once history is read.
	changed []string
}

// New reads the texts of some logs' records.
func New(tree files.Tree, logs []*logdir.Log) (*Catalog, error) {
	c := &Catalog{tree: tree, logs: logs}
	for _, log := range logs {
		records := make([]*Record, len(log.Records))
		paths := make([]string, len(log.Records))
		for i := range log.Records {
			records[i], paths[i] = &Record{Record: &log.Records[i], Line: log.Line(i)}, log.Records[i].Path
		}
		found, err := tree.Read(slices.Compact(paths)...)
		if err != nil {
			return nil, fmt.Errorf("reading the records of %s: %w", log.Dir, err)
		}
		if log.SingleFile {
			splitEntries(found[log.Dir].Text, slices.Clone(records))
		}
		for _, r := range records {
			if !log.SingleFile && r.Unreadable == "" {
				r.Text = found[r.Path].Text
			}
			r.appliesTo = sync.OnceValue(func() string { return declaration(r.Text, r.Markup) })
		}
		c.Records = append(c.Records, records...)
	}
	return c, nil
}

// splitEntries gives each entry of a single-file log the text from its heading to the next.
func splitEntries(text string, entries []*Record) {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	slices.SortFunc(entries, func(a, b *Record) int { return b.Line - a.Line })
	for _, r := range entries {
		start := starts[r.Line-1]
		text, r.Text = text[:start], text[start:]
	}
}

// Named returns the records that go by a name: a number, a label, a file's name
// or a path. Several may share one.
func (c *Catalog) Named(name string) []*Record {
	hasName := adr.NameMatcher(name)
	return slices.DeleteFunc(slices.Clone(c.Records), func(r *Record) bool { return !hasName(r.Record) })
}

// Warnings says what is wrong with the logs, such as a record that cannot be read.
func (c *Catalog) Warnings() []logdir.Warning {
	var warnings []logdir.Warning
	for _, log := range c.logs {
		warnings = append(warnings, log.Warnings...)
	}
	return warnings
}

// inLog reports whether a file is part of a log.
func (c *Catalog) inLog(file string) bool {
	return slices.ContainsFunc(c.logs, func(l *logdir.Log) bool { return l.Owns(file) })
}
