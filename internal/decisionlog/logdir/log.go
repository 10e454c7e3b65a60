// Package logdir finds a repository's decision logs and reads them: the records
// with their edges, the ledger, and the scheme by which new records are named.
//
// Finding works from the list of paths alone wherever it can, because it runs
// on every merged pull request and each file read may be a network fetch.
package logdir

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

// Default is where a log is made when a repository has none.
const Default = "docs/decisions"

// Log is one decision log, as read from a tree.
type Log struct {
	// Dir is its folder, "." for the root, or the file of a single-file log.
	Dir        string
	Exists     bool
	SingleFile bool
	// Published says that it stands inside a documentation site.
	Published bool
	Site      markup.Site
	// Markup and LineEnd are those that a new record should have.
	Markup  adr.Markup
	LineEnd string

	// Records are sorted by number, or by date in a dated scheme. An edge that
	// names a record of this log is on both records, with that record's Ref.
	Records []adr.Record
	Ledger  []adr.LedgerRow
	// LedgerPath is where the ledger is, or would be made.
	LedgerPath string
	// TemplatePath is the folder's own template, or "".
	TemplatePath string
	Warnings     []Warning

	// Others are the repository's further logs. Unclear says that nothing
	// picked this one above them, so a person should.
	Others  []string
	Unclear bool

	scheme scheme
	naming naming
	// taken holds, in lower case, every path that the folder has or had.
	taken map[string]bool
	// owned holds the log's files, when it shares its folder with other things.
	owned map[string]bool
	lines []int // of each record's heading in a single-file log
}

// Fault is the kind of thing that a warning reports.
type Fault string

// The faults.
const (
	Unreadable      Fault = "unreadable"
	DuplicateNumber Fault = "duplicate-number"
	BrokenLink      Fault = "broken-link"
	BrokenLedger    Fault = "broken-ledger"
	BadLocation     Fault = "bad-location"
)

// Warning is something wrong with a log that does not stop it being read.
type Warning struct {
	Path    string
	Line    int // 0 when the whole file is meant
	Fault   Fault
	Message string
}

func (w Warning) String() string {
	if w.Line == 0 {
		return w.Path + ": " + w.Message
	}
	return fmt.Sprintf("%s:%d: %s", w.Path, w.Line, w.Message)
}

// Folder is where the log's files stand: Dir, or the folder of a single file.
func (l *Log) Folder() string {
	if l.SingleFile {
		return path.Dir(l.Dir)
	}
	return l.Dir
}

// Owns reports whether a file is part of the log. Of a folder that holds other
// things too, such as the root, the log owns only its records and its ledger.
func (l *Log) Owns(file string) bool {
	switch {
	case file == l.LedgerPath:
		return true
	case l.SingleFile:
		return file == l.Dir
	case l.owned != nil:
		return l.owned[file] || path.Dir(file) == l.Dir && adr.MarkupOf(file) != "" && l.scheme.fits(l.naming.read(file))
	}
	return len(file) > len(l.Dir) && file[len(l.Dir)] == '/' && strings.HasPrefix(file, l.Dir)
}

// Lookup returns the records that have a number. Several may share one.
func (l *Log) Lookup(number int) []adr.Record {
	var found []adr.Record
	for _, r := range l.Records {
		if r.Numbered && r.Number == number {
			found = append(found, r)
		}
	}
	return found
}

// Line returns the line on which Records[i] starts in its file.
func (l *Log) Line(i int) int {
	if l.SingleFile && i < len(l.lines) {
		return l.lines[i]
	}
	return 1
}

// Open reads one of the log's records afresh from a tree, for editing.
func (l *Log) Open(tree files.Tree, ref adr.Ref) (record.Merged, error) {
	text, found, err := files.Text(tree, ref.Path)
	switch {
	case err != nil:
		return record.Merged{}, err
	case !found:
		return record.Merged{}, fmt.Errorf("%s is gone, or is not a regular file", ref.Path)
	case l.SingleFile:
		return record.OpenEntry(ref.Path, text, ref)
	}
	return record.Open(ref.Path, text)
}

// styleSample is how many superseded records show how the log marks them.
const styleSample = 5

// SupersessionStyle reads how the log's newest superseded records say so in their front matter.
func (l *Log) SupersessionStyle(tree files.Tree) (record.SupersessionStyle, error) {
	var paths []string
	for _, r := range slices.Backward(l.Records) {
		if r.Status == adr.Superseded && !l.SingleFile && len(paths) < styleSample {
			paths = append(paths, r.Path)
		}
	}
	found, err := tree.Read(paths...)
	if err != nil {
		return record.SupersessionStyle{}, fmt.Errorf("reading the superseded records of %s: %w", l.Dir, err)
	}
	texts := make([]string, len(paths))
	for i, file := range paths {
		texts[i] = found[file].Text
	}
	return record.SupersessionStyleOf(l.Markup, texts), nil
}
