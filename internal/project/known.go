package project

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/writing/plan"
	"adrbot/miner"
)

// Unmerged is what is on its way to the logs. An answer counts from the moment
// it is given.
type Unmerged struct {
	// Logs are the logs as they stand on branches.
	Logs  []*logdir.Log
	Items []*plan.Item
}

// recordKey and rowKey tell records and ledger rows apart, whichever branch they are on.
type (
	recordKey struct{ path, label string }
	rowKey    struct {
		claim, path string
		number      int
	}
)

func keyOfRow(row adr.LedgerRow) rowKey {
	return rowKey{prose.Plain(row.Claim), row.Anchor.Path, row.Anchor.Number}
}

// known returns the records and ledger rows that a thread's candidates are compared
// with: all that are merged or on their way, other than the thread's own answers.
func (p *Project) known(merged []*logdir.Log, thread int, unmerged Unmerged) (miner.Log, error) {
	var known miner.Log
	skipRecord, skipRow := map[recordKey]bool{}, map[rowKey]bool{}
	for _, it := range unmerged.Items {
		isLeftOut := it.Entry.Thread == thread || it.Withdrawn
		wroteRecord := it.Written() && it.Entry.Draft != nil && it.Progress.Fixed == ""
		switch {
		case isLeftOut && wroteRecord:
			skipRecord[recordKey{it.Progress.File.Path, it.Progress.File.Label}] = true
		case isLeftOut && it.Row != nil:
			skipRow[keyOfRow(*it.Row)] = true
		case !isLeftOut && !it.Written():
			if err := p.addUnwritten(&known, it.Entry); err != nil {
				return miner.Log{}, err
			}
		}
	}
	// A branch's version of a record or a row comes first, and so takes precedence.
	for _, log := range slices.Concat(unmerged.Logs, merged) {
		for _, r := range log.Records {
			if key := (recordKey{r.Path, r.Label}); !skipRecord[key] {
				known.Records = append(known.Records, r)
				skipRecord[key] = true
			}
		}
		for _, row := range log.Ledger {
			if key := keyOfRow(row); !skipRow[key] {
				known.Ledger = append(known.Ledger, row)
				skipRow[key] = true
			}
		}
	}
	return known, nil
}

// addUnwritten adds what an entry will be once it is written.
func (p *Project) addUnwritten(known *miner.Log, e adr.Entry) error {
	log, err := p.Log(e.Log)
	if err != nil {
		return err
	}
	templates, err := p.Templates(log)
	if err != nil {
		return err
	}
	switch {
	case e.LedgerItem != nil:
		known.Ledger = append(known.Ledger, plan.LedgerRow(*e.LedgerItem, log.LedgerPath, p.Repo))
	case e.Draft != nil:
		// One that cannot be rendered will not be written either.
		if ref, text, err := plan.Render(templates, log, *e.Draft, log.Next(), p.Repo); err == nil {
			r := record.Parse(ref.Path, text)
			r.Label, r.Numbered = "(not written yet)", false
			known.Records = append(known.Records, r)
		}
	}
	return nil
}
