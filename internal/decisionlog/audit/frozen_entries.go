package audit

import (
	"fmt"
	"path"
	"slices"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

func (c *change) editsToEntries(log *logdir.Log) ([]Finding, error) {
	now := log.Dir
	i := slices.IndexFunc(c.head.logs, func(l *logdir.Log) bool { return l.SingleFile && path.Base(l.Dir) == path.Base(now) })
	if i >= 0 && !exists(c.head.tree, now) {
		now = c.head.logs[i].Dir
	}
	before, readable, err := entriesIn(c.base.tree, log.Dir)
	if err != nil {
		return nil, err
	}
	if !readable {
		return nil, nil
	}
	after, readable, err := entriesIn(c.head.tree, now)
	if err != nil || !readable {
		return nil, err // it is reported as unreadable
	}
	var findings []Finding
	for _, pair := range pairEntries(log, before, after) {
		switch {
		case !isFrozen(pair.old.Record):
		case pair.now == nil:
			findings = append(findings, deleted(pair.old.Record))
		default:
			findings = appendFrozen(findings, record.CheckEntryWords(pair.old, *pair.now, c.repointed(log.Dir, now)))
		}
	}
	return findings, nil
}

// entryPair is an entry before a change and after it. Now is nil if it is gone.
type entryPair struct {
	old record.Entry
	now *record.Entry
}

func pairEntries(log *logdir.Log, before, after []record.Entry) []entryPair {
	pairs := make([]entryPair, len(before))
	left := slices.Clone(after)
	for _, same := range []func(old, now record.Entry) bool{
		func(old, now record.Entry) bool { return now.Label == old.Label && now.Title == old.Title },
		func(old, now record.Entry) bool {
			return now.Label == old.Label && (old.Numbered || now.Slug == old.Slug)
		},
		// One of two that shared a number may take another.
		func(old, now record.Entry) bool {
			keepsNumber := func(e record.Entry) bool { return e.Label == old.Label }
			return now.Slug == old.Slug && len(log.SharingNumber(old.Record)) > 0 && slices.ContainsFunc(after, keepsNumber)
		},
	} {
		for n, old := range before {
			if pairs[n].now != nil {
				continue
			}
			pairs[n].old = old
			if i := slices.IndexFunc(left, func(now record.Entry) bool { return same(old, now) }); i >= 0 {
				pairs[n].now = new(left[i])
				left = slices.Delete(left, i, i+1)
			}
		}
	}
	return pairs
}

func entriesIn(tree files.Tree, file string) (entries []record.Entry, readable bool, err error) {
	texts, err := tree.Read(file)
	if err != nil {
		return nil, false, fmt.Errorf("reading the log to compare: %w", err)
	}
	entries, unreadable := record.Entries(file, texts[file].Text)
	return entries, unreadable == nil && texts[file].Size <= prose.MaxBytes, nil
}
