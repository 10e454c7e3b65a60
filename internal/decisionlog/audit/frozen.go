package audit

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

// version is a repository before or after a change.
type version struct {
	tree files.Tree
	logs []*logdir.Log
}

// isFrozen reports whether a record may no longer be edited. A proposal may be, and so may one that needs repair.
func isFrozen(r adr.Record) bool { return r.Status != adr.Proposed && r.Unreadable == "" }

// change compares two versions of a repository.
type change struct {
	head, base version
	// moved holds the new name of each record whose file has one, by its old path.
	moved map[string]adr.Record
	// err is the first failure to read a file that a link leads to.
	err error
}

func frozenEdits(head, base version) ([]Finding, error) {
	c := &change{head: head, base: base, moved: map[string]adr.Record{}}
	arrived := arrivals(head, base.tree)
	for _, log := range base.logs {
		if !log.SingleFile {
			c.follow(log, arrived)
		}
	}
	var findings []Finding
	for _, log := range base.logs {
		check := c.editsToFiles
		if log.SingleFile {
			check = c.editsToEntries
		}
		found, err := check(log)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
	}
	return findings, c.err
}

// follow finds the records that were archived or renamed, and those that gave
// up a number which they shared.
func (c *change) follow(log *logdir.Log, arrived []adr.Record) {
	var gone []adr.Record
	for _, old := range log.Records {
		if exists(c.head.tree, old.Path) {
			continue
		}
		i := slices.IndexFunc(arrived, func(r adr.Record) bool {
			return r.Label == old.Label && (r.Title == old.Title || path.Base(r.Path) == path.Base(old.Path) && r.Slug == old.Slug)
		})
		if i < 0 {
			gone = append(gone, old)
			continue
		}
		c.moved[old.Path] = arrived[i]
	}
	for _, old := range gone {
		i := slices.IndexFunc(arrived, func(r adr.Record) bool { return r.Title == old.Title || r.Slug == old.Slug && r.Slug != "" })
		twinStays := slices.ContainsFunc(log.SharingNumber(old), func(twin adr.Record) bool {
			return exists(c.head.tree, twin.Path) || c.moved[twin.Path].Label == twin.Label
		})
		if i >= 0 && twinStays {
			c.moved[old.Path] = arrived[i]
		}
	}
}

func exists(tree files.Tree, file string) bool {
	_, found := files.Lookup(tree, file)
	return found
}

func (c *change) editsToFiles(log *logdir.Log) ([]Finding, error) {
	var findings []Finding
	var moves []record.Move
	var was, is []string
	for _, r := range log.Records {
		now, moved := c.moved[r.Path]
		if !moved {
			now = r
		}
		switch {
		case !isFrozen(r):
		case !exists(c.head.tree, now.Path):
			findings = append(findings, deleted(r))
		default:
			moves, was, is = append(moves, record.Move{From: r.Ref(), To: now.Ref()}), append(was, r.Path), append(is, now.Path)
		}
	}
	before, err := c.base.tree.Read(was...)
	if err != nil {
		return nil, fmt.Errorf("reading the records to compare: %w", err)
	}
	after, err := c.head.tree.Read(is...)
	if err != nil {
		return nil, fmt.Errorf("reading the records to compare: %w", err)
	}
	for _, m := range moves {
		old, edited := before[m.From.Path].Text, after[m.To.Path].Text
		if old == edited {
			continue
		}
		if m.From.Label != m.To.Label {
			old, edited = record.Renumber(old, m), record.Renumber(edited, m) // whether or not the title has followed
		}
		findings = appendFrozen(findings, record.CheckWords(m.To.Path, old, edited, c.repointed(m.From.Path, m.To.Path)))
	}
	return findings, nil
}

// arrivals are the records at paths that the base does not have.
func arrivals(head version, base files.Tree) []adr.Record {
	var arrived []adr.Record
	for _, log := range head.logs {
		for _, r := range log.Records {
			if !exists(base, r.Path) {
				arrived = append(arrived, r)
			}
		}
	}
	return arrived
}

func deleted(r adr.Record) Finding {
	return Finding{r.Path, 1, DeletedRecord, fmt.Sprintf("record %s was deleted or renumbered; a merged record stays, and is superseded or deprecated instead", nameOf(r.Ref()))}
}

func appendFrozen(findings []Finding, err error) []Finding {
	if e, ok := errors.AsType[*record.FrozenError](err); ok {
		return append(findings, Finding{e.Path, e.Line, FrozenText, e.Why})
	}
	return findings
}
