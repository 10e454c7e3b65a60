package logdir

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

func (l *Log) warnOfLinkedPlace(tree files.Tree) {
	for dir := l.Dir; dir != "."; dir = path.Dir(dir) {
		if entry, found := files.Lookup(tree, dir); found && entry.Special {
			l.Warnings = append(l.Warnings, Warning{dir, 0, BadLocation, "this is a symbolic link or a submodule, so the log cannot be read or written through it"})
		}
	}
}

// warnOfRecords reports the unreadable, and those that share a number within
// one sequence. Records are sorted, so those stand together.
func (l *Log) warnOfRecords() {
	for start := 0; start < len(l.Records); {
		end := start + 1
		for end < len(l.Records) && l.Records[end].Numbered && l.Records[end].Number == l.Records[start].Number {
			end++
		}
		for i := start; i < end; i++ {
			if r := l.Records[i]; r.Unreadable != "" {
				l.Warnings = append(l.Warnings, Warning{r.Path, 0, Unreadable, "cannot be read: " + r.Unreadable})
			}
		}
		if end-start > 1 {
			l.warnOfDuplicates(start, end)
		}
		start = end
	}
}

// maxNamedDuplicates is how many other records with the same number a warning names.
const maxNamedDuplicates = 3

func (l *Log) warnOfDuplicates(start, end int) {
	groups := map[string][]int{}
	for i := start; i < end; i++ {
		groups[l.sequenceKey(l.Records[i])] = append(groups[l.sequenceKey(l.Records[i])], i)
	}
	for i := start; i < end; i++ {
		var twins []string
		for _, j := range groups[l.sequenceKey(l.Records[i])] {
			if j != i && len(twins) < maxNamedDuplicates {
				twins = append(twins, l.describe(j))
			}
		}
		if r := l.Records[i]; len(twins) > 0 {
			l.Warnings = append(l.Warnings, Warning{r.Path, l.Line(i), DuplicateNumber, fmt.Sprintf("number %s is also on %s", r.Label, strings.Join(twins, ", "))})
		}
	}
}

// SharingNumber returns the other records that have a record's number, and should not.
func (l *Log) SharingNumber(r adr.Record) []adr.Record {
	return slices.DeleteFunc(l.Lookup(r.Number), func(other adr.Record) bool {
		itself := other.Path == r.Path && (!l.SingleFile || other.Title == r.Title)
		return itself || !r.Numbered || l.sequenceKey(other) != l.sequenceKey(r)
	})
}

// sequenceKey is the same for records that should not share a number. "7a"
// beside "7", and categories that each count from one, are meant so.
func (l *Log) sequenceKey(r adr.Record) string {
	if l.SingleFile {
		return series(r.Label) + "\x00" + record.TwoPartNumber(r.Label)
	}
	name := l.naming.read(r.Path)
	return l.sequenceFolder(r.Path, name) + "\x00" + series(name.Prefix) + "\x00" + name.Letter + name.Part
}

func (l *Log) describe(i int) string {
	if l.SingleFile {
		return fmt.Sprintf("“%s”", l.Records[i].Title)
	}
	return strings.TrimPrefix(l.Records[i].Path, l.Dir+"/")
}
