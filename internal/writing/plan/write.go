package plan

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/render/records"
)

// writer writes entries into a tree.
type writer struct {
	work      *files.Overlay
	tree      *errorKeepingTree
	log       *logdir.Log
	settings  Settings
	numbers   numbering
	templates *Templates
	// replaced holds the records that this run has superseded, and retiring those that the
	// current entry would.
	replaced, replacing []adr.Ref
	// added holds the records that this run has written as replaced by a decision with no
	// record, and adding the one that the current entry would.
	added, adding []adr.Record
	// recordByKey gives the batch's records by the keys of their candidates.
	recordByKey map[string]adr.Ref
}

// errorKeepingTree remembers a failure to read, which is no fault of the current entry.
type errorKeepingTree struct {
	files.Tree
	err error
}

func (w *errorKeepingTree) Read(paths ...string) (map[string]files.File, error) {
	found, err := w.Tree.Read(paths...)
	w.err = cmp.Or(w.err, err)
	return found, err
}

func newWriter(work *files.Overlay, dir string, settings Settings) (*writer, error) {
	log, err := logdir.Find(work, logdir.Options{Dir: dir})
	if err != nil {
		return nil, err
	}
	templates, err := LoadTemplates(work, log, settings.Framework)
	return &writer{
		work: work, tree: &errorKeepingTree{Tree: work}, log: log, settings: settings,
		numbers: newNumbering(settings, log.Records), templates: templates, recordByKey: map[string]adr.Ref{},
	}, err
}

// Render writes a draft as the record of a log that has the given number.
func Render(templates *Templates, log *logdir.Log, d adr.Draft, number int, repo string) (adr.Ref, string, error) {
	template, err := templates.Pick(d.Framework)
	if err != nil {
		return adr.Ref{}, "", err
	}
	ref := log.NewRef(number, d.Candidate.Title, cmp.Or(d.Candidate.Date, d.By.Date), template.SlugLimit())
	text, err := template.Record(d, records.Position{Ref: ref, Numbered: !log.Dated(), Repo: repo})
	if err == nil && d.Candidate.Ended != nil {
		text, err = withEnding(text, templates, log, d, ref, repo)
	}
	return ref, text, err
}

func (w *writer) writeAll(items []*Item) error {
	// Records that have had a number go first, so that a new one cannot take it.
	numbered := func(it *Item) int { return min(it.Progress.File.Number, 1) }
	for _, it := range slices.SortedStableFunc(slices.Values(items), func(a, b *Item) int { return numbered(b) - numbered(a) }) {
		if it.Entry.Draft != nil && !it.Written() && it.Progress.File.Number > 0 {
			it.Progress.File.Number = w.numbers.keep(it.Progress.File.Number)
		}
		if it.Entry.Draft != nil && it.Written() && !it.Removed {
			w.recordByKey[it.Entry.Draft.Candidate.Key()] = it.Progress.File
		}
	}
	for _, it := range items {
		if it.Written() {
			continue
		}
		before := *it
		it.Progress, w.replacing, w.adding = adr.Progress{Stage: adr.Written}, nil, nil
		changes, err := w.changes(it, before.Progress.File.Number)
		if err == nil {
			it.Splices, err = write(w.work, changes)
		}
		if w.tree.err != nil {
			return w.tree.err
		}
		if err != nil {
			*it = Item{Entry: it.Entry, Displaced: before.Displaced, Progress: adr.Progress{Problem: err.Error()}}
			continue
		}
		it.Version = version(it.Entry)
		w.noteWritten(it)
	}
	return nil
}

func (w *writer) changes(it *Item, number int) ([]files.Change, error) {
	switch e := it.Entry; {
	case e.Draft != nil:
		return w.record(it, number)
	case e.LedgerItem != nil:
		return w.addToLedger(it)
	case e.Note != nil:
		return w.note(it)
	}
	return w.chore(it)
}

func (w *writer) noteWritten(it *Item) {
	if d := it.Entry.Draft; d != nil {
		w.numbers.take(it.Progress.File.Number)
		w.log.ReserveFiles([]string{it.Progress.File.Path})
		w.recordByKey[d.Candidate.Key()] = it.Progress.File
	}
	w.added = append(w.added, w.adding...)
	w.replaced = append(w.replaced, w.replacing...)
}

// recordOf reports whether r was written from this very candidate. Unlike a
// comparison of claims, it leaves alone what a person has called distinct.
func recordOf(r adr.Record, c adr.Candidate) bool {
	return cites(r, c) && prose.Plain(r.Title) == prose.Plain(c.Title)
}

// cites reports whether r has a candidate's Primary as its own.
func cites(r adr.Record, c adr.Candidate) bool {
	if len(r.Evidence) == 0 || !r.Evidence[0].Anchor.SameSource(c.Primary.Anchor()) {
		return false
	}
	excerpt := prose.Plain(c.Primary.Excerpt)
	return excerpt == "" || prose.Plain(r.Evidence[0].Excerpt) == excerpt
}

func (w *writer) record(it *Item, number int) ([]files.Change, error) {
	d := *it.Entry.Draft
	if i := slices.IndexFunc(w.log.Records, func(r adr.Record) bool { return recordOf(r, d.Candidate) }); i >= 0 {
		it.Progress.File, it.Progress.Fixed = w.log.Records[i].Ref(), "its record was already there"
		return nil, nil
	}
	if number == 0 {
		number = w.numbers.next()
	}
	linked, predecessors := w.linked(it.Entry)
	ref, text, err := Render(w.templates, w.log, linked, number, w.settings.Repo)
	if err != nil {
		return nil, err
	}
	it.Progress.File = ref
	changes, err := w.supersede(it, d, ref)
	if err != nil {
		return nil, err
	}
	changes, err = w.linkPredecessors(it, changes, predecessors, ref)
	if err != nil {
		return nil, err
	}
	changes, err = w.add(changes, ref, text)
	if err != nil {
		return nil, err
	}
	w.adding = awaiting(linked, ref, w.settings.Repo)
	return append(changes, w.removeFromLedger(it)...), nil
}

// add puts a record in a file of its own, or at the end of a single-file log,
// which the earlier changes may already have edited.
func (w *writer) add(earlier []files.Change, ref adr.Ref, text string) ([]files.Change, error) {
	current, exists, err := files.Text(w.tree, ref.Path)
	switch {
	case err != nil:
		return nil, err
	case !w.log.SingleFile && exists:
		return nil, &files.Refusal{Path: ref.Path, Why: "already exists"}
	case !w.log.SingleFile:
		return append(earlier, files.Change{Path: ref.Path, Text: text}), nil
	case len(earlier) > 0:
		current = earlier[0].Text
	}
	text, err = record.AppendEntry(ref.Path, current, text)
	return []files.Change{{Path: ref.Path, Text: text}}, err
}
