package audit

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/internal/logdir"
	"adrbot/internal/prose"
	"adrbot/internal/record"
)

// version is a repository before or after a change.
type version struct {
	tree files.Tree
	logs []*logdir.Log
}

// isFrozen spares what is still being argued over, and what needs repair.
func isFrozen(r adr.Record) bool { return r.Status != adr.Proposed && r.Unreadable == "" }

func frozenEdits(head, base version) ([]Finding, error) {
	var findings []Finding
	for _, log := range base.logs {
		check := editsToFiles
		if log.SingleFile {
			check = editsToEntries
		}
		found, err := check(head, base.tree, log)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
	}
	return findings, nil
}

func editsToFiles(head version, base files.Tree, log *logdir.Log) ([]Finding, error) {
	var findings []Finding
	var was, is []string
	present, arrived := map[string]bool{}, arrivals(head, base)
	for _, e := range head.tree.List() {
		if record.MarkupOf(e.Path) != "" {
			present[e.Path] = true
		}
	}
	for _, r := range log.Records {
		now := r.Path
		if !present[now] {
			now = movedTo(r, arrived)
		}
		switch {
		case !isFrozen(r):
		case now == "":
			findings = append(findings, deleted(r))
		default:
			was, is = append(was, r.Path), append(is, now)
		}
	}
	before, err := base.Read(was...)
	if err != nil {
		return nil, err
	}
	after, err := head.tree.Read(is...)
	if err != nil {
		return nil, err
	}
	for i := range was {
		if old, edited := before[was[i]].Text, after[is[i]].Text; old != edited {
			findings = appendFrozen(findings, record.CheckFrozen(is[i], asSaved(old), asSaved(edited)))
		}
	}
	return findings, nil
}

// arrivals are the records at paths that the base does not have.
func arrivals(head version, base files.Tree) []adr.Record {
	list := base.List()
	var arrived []adr.Record
	for _, log := range head.logs {
		for _, r := range log.Records {
			if _, old := slices.BinarySearchFunc(list, r.Path, func(e files.Entry, p string) int { return strings.Compare(e.Path, p) }); !old {
				arrived = append(arrived, r)
			}
		}
	}
	return arrived
}

// movedTo follows a record that was archived or renamed, and kept its number.
func movedTo(old adr.Record, arrived []adr.Record) string {
	for _, r := range arrived {
		if r.Label == old.Label && (r.Title == old.Title || r.Slug == old.Slug && path.Base(r.Path) == path.Base(old.Path)) {
			return r.Path
		}
	}
	return ""
}

func editsToEntries(head version, base files.Tree, log *logdir.Log) ([]Finding, error) {
	now := log.Dir
	if _, stays := files.Lookup(head.tree, now); !stays {
		if i := slices.IndexFunc(head.logs, func(l *logdir.Log) bool { return l.SingleFile && path.Base(l.Dir) == path.Base(now) }); i >= 0 {
			now = head.logs[i].Dir
		}
	}
	before, readable, err := entriesIn(base, log.Dir)
	if err != nil || !readable {
		return nil, err
	}
	after, readable, err := entriesIn(head.tree, now)
	if err != nil || !readable {
		return nil, err // it is reported as unreadable
	}
	var findings []Finding
	for _, old := range before {
		i := slices.IndexFunc(after, func(e record.Entry) bool { return e.Label == old.Label && e.Title == old.Title })
		if i < 0 && old.Numbered {
			i = slices.IndexFunc(after, func(e record.Entry) bool { return e.Label == old.Label })
		}
		switch {
		case !isFrozen(old.Record):
		case i < 0:
			findings = append(findings, deleted(old.Record))
		default:
			findings = appendFrozen(findings, record.CheckFrozenEntry(old, after[i]))
			after = slices.Delete(after, i, i+1)
		}
	}
	return findings, nil
}

func entriesIn(tree files.Tree, file string) (entries []record.Entry, readable bool, err error) {
	texts, err := tree.Read(file)
	if err != nil {
		return nil, false, err
	}
	entries, unreadable := record.Entries(file, asSaved(texts[file].Text))
	return entries, unreadable == nil && texts[file].Size <= prose.MaxBytes, nil
}

// asSaved takes out what an editor changes by itself on saving a file.
func asSaved(text string) string {
	return strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(text, prose.BOM), "\r\n", "\n"), " \t\n") + "\n"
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
