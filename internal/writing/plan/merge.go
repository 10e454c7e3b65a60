package plan

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/ledger"
	"adrbot/internal/decisionlog/record"
)

// merge joins two edits of a file. The index is generated and a ledger's rows
// are a set, so neither can conflict.
func (c *rebaser) merge(path, fork, ours, base string) (string, error) {
	for _, text := range []*string{&fork, &ours, &base} {
		if blank, err := index.Blank(path, *text); err == nil {
			*text = blank
		}
	}
	if ours == base {
		return base, nil
	}
	merged, clean, err := c.MergeText(fork, ours, base)
	switch {
	case err != nil:
		return "", err
	case clean:
		return merged, nil
	case path == c.log.LedgerPath:
		return c.mergeRows(path, fork, ours, base)
	}
	return "", &ConflictError{path}
}

// mergeRows takes the branch's new rows out, merges what is left, and adds
// them again at the end. A ledger that cannot be edited counts as a conflict.
func (c *rebaser) mergeRows(path, fork, ours, base string) (string, error) {
	conflict := &ConflictError{path}
	added := rowsMissingFrom(path, fork, c.log.Ledger)
	ours, err := editRows(ledger.Remove, path, ours, added)
	if err != nil {
		return "", conflict
	}
	if fork == "" && len(added) > 0 { // both sides started a ledger, so they fork at an empty one
		fork, err = emptyLedger(path, added[0])
		if err != nil {
			return "", conflict
		}
	}
	merged, clean, err := c.MergeText(fork, ours, base)
	if err != nil {
		return "", err
	}
	if !clean {
		return "", conflict
	}
	merged, err = editRows(ledger.Add, path, merged, rowsMissingFrom(path, base, added))
	if err != nil {
		return "", conflict
	}
	return merged, nil
}

// rowsMissingFrom returns those of some rows that a ledger's text does not list.
func rowsMissingFrom(path, text string, rows []adr.LedgerRow) []adr.LedgerRow {
	listed, _ := ledger.Parse(path, text) // a broken table fails when it is edited
	return slices.DeleteFunc(slices.Clone(rows), func(row adr.LedgerRow) bool {
		return slices.ContainsFunc(listed, func(other adr.LedgerRow) bool { return sameRow(other, row) })
	})
}

// emptyLedger returns what is left of a new ledger when its one row is taken out.
func emptyLedger(path string, row adr.LedgerRow) (string, error) {
	text, err := ledger.Add(path, "", row)
	if err != nil {
		return "", err
	}
	return ledger.Remove(path, text, row)
}

// mergeEntries does for the entries of a single-file log what mergeRows does for rows.
func (c *rebaser) mergeEntries(path, ours string, v versions) (string, error) {
	rest, added, err := c.takeOutAdded(path, ours)
	if err != nil {
		return "", &ConflictError{path}
	}
	merged, err := c.merge(path, textOf(v.fork), c.relinkNew(path, textOf(v.fork), rest), v.base.Text)
	if err != nil {
		return "", err
	}
	for _, text := range added {
		if merged, err = record.AppendEntry(path, merged, text); err != nil {
			return "", &ConflictError{path}
		}
	}
	return merged, nil
}

// takeOutAdded separates the entries that the branch added, under their new numbers,
// from the rest of a single-file log.
func (c *rebaser) takeOutAdded(path, ours string) (rest string, added []string, _ error) {
	entries, err := record.Entries(path, ours)
	if err != nil {
		return "", nil, err
	}
	rest = ours
	for _, e := range entries {
		if !slices.ContainsFunc(c.added, func(r adr.Record) bool { return sameRecord(r, e.Record) }) {
			continue
		}
		text := e.Span.Of(ours) + "\n"
		if m := c.moveOf(e.Ref()); m != nil {
			text = record.Renumber(text, *m)
		}
		added = append(added, record.Relink(path, text, c.moves...))
		if rest, err = record.RemoveEntry(path, rest, e.Ref()); err != nil {
			return "", nil, err
		}
	}
	return rest, added, nil
}

// relinkNew follows the moves in those lines of a text that the branch added.
// The others are frozen, even where they mention a number that has moved.
func (c *rebaser) relinkNew(path, fork, ours string) string {
	frozen := map[string]bool{}
	for line := range strings.Lines(fork) {
		frozen[line] = true
	}
	var text strings.Builder
	for line := range strings.Lines(ours) {
		if !frozen[line] {
			line = record.Relink(path, line, c.moves...)
		}
		text.WriteString(line)
	}
	return text.String()
}
