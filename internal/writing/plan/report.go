package plan

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/prose"
)

// Report compares the plan's log with an earlier state of it. It reads the
// files, not the batch, so it also covers what people or a lost database left
// on the branch. Changed are the paths that differ between the two.
func (p *Plan) Report(before *logdir.Log, changed []string) adr.Report {
	report := adr.Report{Warnings: p.Warnings}
	explained := map[string]bool{}
	isChanged, items := setOf(changed), p.itemsByRecord()
	old := map[recordKey]adr.Record{}
	for _, r := range before.Records {
		old[keyOf(r.Ref())] = r
	}
	for _, r := range p.Log.Records {
		if !isChanged[r.Path] {
			continue
		}
		was, existed := old[keyOf(r.Ref())]
		it := itemFor(items, r)
		switch {
		case !existed:
			report.Records = append(report.Records, adr.NewRecord{Record: r, Thread: it.Entry.Thread, Remark: it.Progress.Remark})
		case was.Status != r.Status || len(r.FollowUps) > len(was.FollowUps) || !p.Log.SingleFile:
			added := r.FollowUps[min(len(was.FollowUps), len(r.FollowUps)):]
			report.Edits = append(report.Edits, adr.Edit{Record: r, Was: was.Status, FollowUps: added, Thread: it.Entry.Thread})
		}
		explained[r.Path] = true
	}
	oldRows, byClaim := setOf(before.Ledger), p.itemsByClaim()
	for _, row := range p.Log.Ledger {
		if !oldRows[row] {
			report.Ledger = append(report.Ledger, adr.LedgerChange{Row: row, Thread: threadOf(byClaim, row)})
			explained[p.Log.LedgerPath] = true
		}
	}
	report.Other = slices.DeleteFunc(slices.Clone(changed), func(path string) bool { return explained[path] })
	for _, it := range p.Batch.Items {
		if it.Progress.Problem != "" {
			report.Unwritten = append(report.Unwritten, adr.Unwritten{What: it.Entry.Title(), Why: it.Progress.Problem, Thread: it.Entry.Thread})
		}
	}
	return report
}

// recordKey tells records apart, in a folder or in a single file.
type recordKey struct{ path, label string }

func keyOf(ref adr.Ref) recordKey { return recordKey{ref.Path, ref.Label} }

func setOf[T comparable](values []T) map[T]bool {
	set := make(map[T]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}

// itemsByRecord gives the first item that wrote or edited each record.
func (p *Plan) itemsByRecord() map[recordKey]*Item {
	items := map[recordKey]*Item{}
	for _, it := range slices.Backward(p.Batch.Items) {
		items[keyOf(it.Progress.File)] = it
		if d := it.Entry.Draft; d != nil && d.Candidate.Record != nil {
			items[keyOf(*d.Candidate.Record)] = it
		}
	}
	return items
}

// itemFor finds the item that wrote or edited a record. Failing that, the
// record's own evidence may still name its conversation.
func itemFor(items map[recordKey]*Item, r adr.Record) Item {
	if it := items[keyOf(r.Ref())]; it != nil {
		return *it
	}
	var it Item
	if len(r.Evidence) > 0 {
		it.Entry.Thread = r.Evidence[0].Anchor.Number
	}
	return it
}

// itemsByClaim gives the items that wrote ledger rows, by each row's plain claim.
func (p *Plan) itemsByClaim() map[string][]*Item {
	items := map[string][]*Item{}
	for _, it := range p.Batch.Items {
		if it.Row != nil {
			claim := prose.Plain(it.Row.Claim)
			items[claim] = append(items[claim], it)
		}
	}
	return items
}

func threadOf(byClaim map[string][]*Item, row adr.LedgerRow) int {
	for _, it := range byClaim[prose.Plain(row.Claim)] {
		if sameRow(*it.Row, row) {
			return it.Entry.Thread
		}
	}
	return row.Anchor.Number
}
