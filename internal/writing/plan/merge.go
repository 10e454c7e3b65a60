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
	if err != nil || clean {
		return merged, err
	}
	if path != c.log.LedgerPath {
		return "", &ConflictError{path}
	}
	return c.mergeRows(path, fork, ours, base)
}

// mergeRows takes the branch's new rows out, merges what is left, and adds
// them again at the end.
func (c *rebaser) mergeRows(path, fork, ours, base string) (string, error) {
	before, _ := ledger.Parse(path, fork) // a broken table fails below, if it matters
	after, _ := ledger.Parse(path, base)
	in := func(rows []adr.LedgerRow, r adr.LedgerRow) bool {
		return slices.ContainsFunc(rows, func(have adr.LedgerRow) bool { return sameRow(have, r) })
	}
	added := slices.DeleteFunc(slices.Clone(c.log.Ledger), func(r adr.LedgerRow) bool { return in(before, r) })
	var err error
	for i := 0; i < len(added) && err == nil; i++ {
		ours, err = ledger.Remove(path, ours, added[i])
	}
	if err != nil {
		return "", &ConflictError{path}
	}
	if fork == "" && len(added) > 0 { // both sides started a ledger; measure ours against a new one
		fork, err = ledger.Add(path, "", added[0])
		if err == nil {
			fork, err = ledger.Remove(path, fork, added[0])
		}
	}
	merged, clean, mergeErr := c.MergeText(fork, ours, base)
	for i := 0; i < len(added) && clean && err == nil; i++ {
		if !in(after, added[i]) {
			merged, err = ledger.Add(path, merged, added[i])
		}
	}
	if mergeErr == nil && (!clean || err != nil) {
		return "", &ConflictError{path}
	}
	return merged, mergeErr
}

// mergeEntries does the same for the entries of a single-file log.
func (c *rebaser) mergeEntries(path, ours string, v versions) (string, error) {
	entries, err := record.Entries(path, ours)
	var added []string
	rest := ours
	for _, e := range entries {
		if err != nil || !slices.ContainsFunc(c.added, func(r adr.Record) bool { return sameRecord(r, e.Record) }) {
			continue
		}
		text := e.Span.Of(ours) + "\n"
		if m := c.moveOf(e.Ref()); m != nil {
			text = record.Renumber(text, *m)
		}
		added = append(added, record.Relink(path, text, c.moves...))
		rest, err = record.RemoveEntry(path, rest, e.Ref())
	}
	if err != nil {
		return "", &ConflictError{path}
	}
	merged, err := c.merge(path, textOf(v.fork), c.relinkNew(path, textOf(v.fork), rest), v.base.Text)
	if err != nil {
		return "", err
	}
	for _, text := range added {
		merged, err = record.AppendEntry(path, merged, text)
		if err != nil {
			return "", &ConflictError{path}
		}
	}
	return merged, nil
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
