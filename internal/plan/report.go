package plan

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/logdir"
)

// Report compares the plan's log with an earlier state of it. It reads the
// files, not the batch, so it also covers what people or a lost database left
// on the branch. Changed are the paths that differ between the two.
func (p *Plan) Report(before *logdir.Log, changed []string) adr.Report {
	report := adr.Report{Warnings: p.Warnings}
	explained := map[string]bool{}
	type key struct{ path, label string }
	old := map[key]adr.Record{}
	for _, r := range before.Records {
		old[key{r.Path, r.Label}] = r
	}
	for _, r := range p.Log.Records {
		was, existed := old[key{r.Path, r.Label}]
		it := p.itemFor(r)
		switch {
		case !slices.Contains(changed, r.Path):
			continue
		case !existed:
			report.Records = append(report.Records, adr.NewRecord{Record: r, Thread: it.Entry.Thread, Remark: it.Progress.Remark})
		case was.Status != r.Status || len(r.FollowUps) > len(was.FollowUps) || !p.Log.SingleFile:
			added := r.FollowUps[min(len(was.FollowUps), len(r.FollowUps)):]
			report.Edits = append(report.Edits, adr.Edit{Record: r, Was: was.Status, FollowUps: added, Thread: it.Entry.Thread})
		}
		explained[r.Path] = true
	}
	for _, row := range p.Log.Ledger {
		if !slices.Contains(before.Ledger, row) {
			report.Ledger = append(report.Ledger, adr.ParkedRow{Row: row, Thread: p.threadOf(row)})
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

// itemFor finds the item that wrote or edited a record. Failing that, the
// record's own evidence may still name its conversation.
func (p *Plan) itemFor(r adr.Record) Item {
	is := func(ref adr.Ref) bool { return ref.Path == r.Path && ref.Label == r.Label }
	for _, it := range p.Batch.Items {
		if d := it.Entry.Draft; is(it.Progress.File) || d != nil && d.Candidate.Record != nil && is(*d.Candidate.Record) {
			return *it
		}
	}
	var it Item
	if len(r.Evidence) > 0 {
		it.Entry.Thread = r.Evidence[0].Anchor.Number
	}
	return it
}

func (p *Plan) threadOf(row adr.LedgerRow) int {
	for _, it := range p.Batch.Items {
		if it.Row != nil && sameRow(*it.Row, row) {
			return it.Entry.Thread
		}
	}
	return row.Anchor.Number
}
