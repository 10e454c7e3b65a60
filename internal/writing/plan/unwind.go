package plan

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/ledger"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
)

const editedByHand = "its file has been edited since I wrote it, so change it there"

// Inspect marks the items whose files a person has edited or deleted on the
// branch. From then on those files are the person's.
func (b *Batch) Inspect(tip files.Tree) error {
	trial := b.clone()
	if _, err := trial.unwind(tip, 0); err != nil {
		return err
	}
	for i, it := range trial.Items {
		if it.Removed || it.Progress.Fixed != "" {
			b.Items[i] = it
		}
	}
	return nil
}

// unwind takes the index and the items from the given one on out of a tree,
// newest first. Those that it takes out are no longer Written.
func (b *Batch) unwind(tip files.Tree, from int) (*files.Overlay, error) {
	work := files.NewOverlay(tip)
	if !slices.ContainsFunc(b.Items, (*Item).Written) && b.Index == nil {
		return work, nil
	}
	log, err := logdir.Find(tip, logdir.Options{Dir: b.Log})
	if err != nil {
		return nil, err
	}
	if _, err := takeBack(work, b.Index); err != nil {
		return nil, err
	}
	b.Index = nil
	for _, it := range slices.Backward(b.Items[from:]) {
		if it.Written() && !it.Removed && it.Progress.Fixed == "" {
			if err := it.unwind(work, log); err != nil {
				return nil, err
			}
		}
	}
	return work, nil
}

func takeBack(work *files.Overlay, splices []splice) (bool, error) {
	changes, clean, err := reverse(work, splices)
	if !clean {
		return false, err
	}
	return true, work.Apply(changes...)
}

func (it *Item) unwind(work *files.Overlay, log *logdir.Log) error {
	inLedger := func(s splice) bool { return s.Path == log.LedgerPath }
	clean, err := takeBack(work, slices.DeleteFunc(slices.Clone(it.Splices), inLedger))
	if err != nil {
		return err
	}
	if !clean {
		it.leaveToEditor(log)
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(it.Splices), func(s splice) bool { return !inLedger(s) })
	clean, err = takeBack(work, rows)
	if err != nil {
		return err
	}
	// An earlier unwinding by rows leaves an item with its rows, and no splices for them.
	lostSplices := len(rows) == 0 && (it.Row != nil || it.Displaced != nil)
	if !clean || lostSplices {
		return it.unwindRows(work, log)
	}
	it.Version, it.Splices, it.Row, it.Displaced = "", nil, nil, nil
	return nil
}

// leaveToEditor leaves an item's files to the person who changed them.
func (it *Item) leaveToEditor(log *logdir.Log) {
	it.Splices, it.Progress.Fixed = nil, editedByHand
	if it.Entry.Draft == nil {
		return
	}
	was, c := it.Progress.File, it.Entry.Draft.Candidate
	for _, is := range []func(adr.Record) bool{
		func(r adr.Record) bool { return r.Path == was.Path && r.Label == was.Label },
		func(r adr.Record) bool { return recordOf(r, c) },                      // renumbered
		func(r adr.Record) bool { return r.Label == was.Label && cites(r, c) }, // retitled
	} {
		if i := slices.IndexFunc(log.Records, is); i >= 0 {
			it.Progress.File = log.Records[i].Ref()
			return
		}
	}
	it.Removed = true
}

// unwindRows works row by row, in a ledger that a person has edited too. A row
// that is still wanted stays wherever they put it.
func (it *Item) unwindRows(work *files.Overlay, log *logdir.Log) error {
	it.Splices = nil
	if it.Row != nil {
		i := slices.IndexFunc(log.Ledger, func(r adr.LedgerRow) bool { return sameRow(r, *it.Row) })
		switch {
		case i < 0:
			it.Removed = true
			return nil
		case log.Ledger[i].Class != it.Row.Class:
			it.Progress.Fixed = editedByHand
			return nil
		case !it.Due():
			return nil
		}
	}
	if it.Row == nil && !it.Withdrawn {
		it.Version = "" // the record is written again at once, so the ledger rows that it replaced stay out
		return nil
	}
	text, _, err := files.Text(work, log.LedgerPath)
	if err != nil {
		return err
	}
	text, err = it.restoreRows(log.LedgerPath, text)
	if err != nil {
		it.Progress.Fixed = err.Error()
		return nil //nolint:nilerr // a broken ledger is this item's problem alone
	}
	it.Version, it.Row, it.Displaced = "", nil, nil
	return work.Apply(files.Change{Path: log.LedgerPath, Text: text})
}

func (it *Item) restoreRows(path, text string) (_ string, err error) {
	if it.Row != nil {
		if text, err = ledger.Remove(path, text, *it.Row); err != nil {
			return "", err
		}
	}
	return editRows(ledger.Add, path, text, it.Displaced)
}
