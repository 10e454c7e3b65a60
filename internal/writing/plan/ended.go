package plan

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// This file writes decisions that had stopped holding before they were logged. Such
// a record is rendered as any other, and then gets the two edits that a record
// may: a status, and a follow-up. It and its successor may be logged in either
// order, and whichever comes second makes the link.

// replacedBy opens the follow-up of a record whose successor had no record yet.
const replacedBy = "Replaced by a later decision: "

// endingFollowUp words how a decision ended, for its record.
func endingFollowUp(d adr.Draft, own adr.Ref, repo string) record.FollowUp {
	e := d.Candidate.Ended
	date := cmp.Or(e.Date, d.By.Date)
	evidence := ""
	if e.Evidence.Origin.Place != "" {
		evidence = adr.Links{Repo: repo, From: path.Dir(own.Path)}.Cite(e.Evidence)
	}
	switch {
	case e.Record != nil:
		return record.Supersession(own, *e.Record, date, "", evidence)
	case e.How == adr.EndReverted:
		return record.FollowUp{Date: date, Text: "The change that made this decision was reverted.", Evidence: evidence}
	case e.How == adr.EndRemoved:
		return record.FollowUp{Date: date, Text: "No longer in use. " + strings.Replace(prose.Inline(e.Fact.Text()), "This change", "A later change", 1), Evidence: evidence}
	}
	return record.FollowUp{Date: date, Text: replacedBy + prose.Inline(e.Successor), Evidence: evidence}
}

// withEnding gives the text of a new record the status and the follow-up that its ending calls for.
func withEnding(text string, templates *Templates, log *logdir.Log, d adr.Draft, own adr.Ref, repo string) (string, error) {
	merged, err := record.OpenNew(own.Path, text, log.SingleFile)
	if err != nil {
		return "", err
	}
	var successor adr.Ref
	if d.Candidate.Ended.Record != nil {
		successor = *d.Candidate.Ended.Record
	}
	merged, err = merged.SetStatus(d.Candidate.Ended.Status(), successor)
	if err != nil {
		return "", fmt.Errorf("marking a decision that no longer holds: %w", err)
	}
	followUp := endingFollowUp(d, own, repo)
	followUp.Text, followUp.Evidence = templates.Finish(own.Path, followUp.Text), templates.Finish(own.Path, followUp.Evidence)
	merged, err = merged.AppendFollowUp(followUp)
	return merged.Text(), err
}

// awaiting returns, for a draft whose successor has no record, as much of its own
// record as [awaitsSuccessor] reads.
func awaiting(d adr.Draft, own adr.Ref, repo string) []adr.Record {
	if e := d.Candidate.Ended; e == nil || e.How != adr.EndReplaced || e.Record != nil {
		return nil
	}
	followUp := endingFollowUp(d, own, repo)
	return []adr.Record{{
		Path: own.Path, Number: own.Number, Label: own.Label, Title: own.Title,
		Status: adr.Superseded, FollowUps: []string{followUp.Text + " Evidence: " + followUp.Evidence},
	}}
}

// linked returns a draft that names the records on either side of it in its
// subject's history, and those of them that are its predecessors.
func (w *writer) linked(entry adr.Entry) (adr.Draft, []adr.Ref) {
	d := *entry.Draft
	if d.Candidate.Ended != nil {
		ending := *d.Candidate.Ended
		ending.Record = w.successorRecord(ending)
		d.Candidate.Ended = &ending
	}
	var predecessors []adr.Ref
	for _, list := range [][]adr.Record{w.log.Records, w.added} {
		for _, r := range list {
			if d.Status != adr.Proposed && awaitsSuccessor(r, entry) && !slices.Contains(w.replaced, r.Ref()) {
				predecessors = append(predecessors, r.Ref())
			}
		}
	}
	if all := slices.Concat(d.Supersedes(), predecessors); len(predecessors) > 0 {
		d.Candidate.Record, d.AlsoSupersedes = &all[0], all[1:]
	}
	return d, predecessors
}

// successorRecord finds the record of the decision that an ending names, or returns nil.
func (w *writer) successorRecord(e adr.Ending) *adr.Ref {
	if e.How != adr.EndReplaced {
		return nil
	}
	if e.Record != nil {
		if r, found := w.find(*e.Record); found {
			return new(r.Ref())
		}
	}
	if ref, found := w.recordByKey[e.SuccessorKey]; found {
		return &ref
	}
	// One change can hold several decisions, so the title has to agree as well.
	i := slices.IndexFunc(w.log.Records, func(r adr.Record) bool {
		return cites(r, adr.Candidate{Primary: e.Evidence}) && strings.HasPrefix(prose.Plain(e.Successor), prose.Plain(r.Title))
	})
	if i < 0 {
		return nil
	}
	return new(w.log.Records[i].Ref())
}

// awaitsSuccessor reports whether a record was written as replaced by the decision
// that an entry now logs.
func awaitsSuccessor(r adr.Record, entry adr.Entry) bool {
	if r.Status != adr.Superseded || len(r.SupersededBy) > 0 {
		return false
	}
	c := entry.Draft.Candidate
	return slices.ContainsFunc(r.FollowUps, func(followUp string) bool {
		text, evidence, _ := strings.Cut(followUp, " Evidence: ")
		_, successor, isReplaced := strings.Cut(prose.Plain(text), replacedBy)
		anchor := adr.ReadAnchor(evidence, path.Dir(r.Path))
		isNamed := func(statement string) bool {
			return strings.TrimSuffix(successor, ".") == strings.TrimSuffix(prose.Plain(statement), ".")
		}
		isCited := func(cited adr.Citation) bool { return cited.Anchor().SameSource(anchor) }
		return isReplaced && slices.ContainsFunc(entry.Listed, isNamed) && (isCited(c.Primary) || slices.ContainsFunc(c.Corroborating, isCited))
	})
}

// linkPredecessors points the status of each predecessor at its successor's new record.
// Their follow-ups tell of the replacement already.
func (w *writer) linkPredecessors(it *Item, changes []files.Change, predecessors []adr.Ref, successor adr.Ref) ([]files.Change, error) {
	for _, old := range predecessors {
		edited, err := w.edit(it, changes, recordEdit{record: old, status: adr.Superseded, successor: successor})
		if err != nil {
			return nil, fmt.Errorf("linking record %s to its successor: %w", old.Label, err)
		}
		changes = edited
	}
	return changes, nil
}

// ByDate puts the drafts among some entries in the order in which they were
// decided, so that records written together are numbered so. Other entries keep their places.
func ByDate(entries []adr.Entry) []adr.Entry {
	drafts := slices.DeleteFunc(slices.Clone(entries), func(e adr.Entry) bool { return e.Draft == nil })
	slices.SortStableFunc(drafts, func(a, b adr.Entry) int {
		x, y := a.Draft, b.Draft
		return cmp.Or(cmp.Compare(cmp.Or(x.Candidate.Date, x.By.Date), cmp.Or(y.Candidate.Date, y.By.Date)), cmp.Compare(x.Candidate.Position, y.Candidate.Position))
	})
	sorted := slices.Clone(entries)
	for i, e := range sorted {
		if e.Draft != nil {
			sorted[i], drafts = drafts[0], drafts[1:]
		}
	}
	return sorted
}
