package ledger

import (
	_ "embed" // for the opening text
	"errors"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// opening is what a new ledger says above its table.
//
//go:embed opening.md
var opening string

const header = "| Date | Candidate (the claim) | Primary evidence | Class | Why not |\n|---|---|---|---|---|"

// ErrNoRow says that the row to change is no longer in the ledger.
var ErrNoRow = errors.New("the ledger has no such row")

// New returns the text of a ledger that has no rows yet.
func New(path string, site markup.Site) string {
	keep, table := site.KeepTable(path), header
	if keep == "" {
		table = markup.AlignTable(header)
	}
	return site.Page(strings.ReplaceAll(opening, "\r\n", "\n")) + "\n" + keep + table + "\n"
}

// realigned keeps a table aligned through an edit, if a formatter had made it so.
// Every edit in the new text must lie inside that table.
func (t table) realigned(old, edited string) string {
	was := old[t.start:t.end]
	if markup.AlignTable(was) != was {
		return edited
	}
	end := t.end + len(edited) - len(old)
	return edited[:t.start] + markup.AlignTable(edited[t.start:end]) + edited[end:]
}

// Add appends a row: to the last table that holds its class, or else to the
// last that has room for all of it. An empty text becomes a new ledger.
func Add(path, text string, r adr.LedgerRow) (string, error) {
	if err := check(path, r); err != nil {
		return "", err
	}
	if strings.TrimSpace(strings.TrimPrefix(text, prose.BOM)) == "" {
		text = New(path, markup.Site{})
	}
	tables, err := read(path, text)
	if err != nil {
		return "", err
	}
	eol := prose.LineEnd(text)
	t, found := tableFor(tables, r.Class)
	added := eol
	if !found {
		end := len(strings.TrimRight(text, "\r\n"))
		opened := strings.ReplaceAll("\n\n"+markup.AlignTable(header), "\n", eol)
		t = table{columns: []column{date, claim, evidence, class, whyNot}, start: end + 2*len(eol), end: end + len(opened)}
		text = text[:end] + opened + text[end:]
	}
	added += t.indent + "|"
	for _, c := range t.columns {
		added += padded(cellText(r, c)) + "|"
	}
	return readBack(path, t.realigned(text, text[:t.end]+added+text[t.end:]), countRows(tables)+1)
}

func check(path string, r adr.LedgerRow) error {
	if classIn(string(r.Class)) != r.Class || r.Class == "" || strings.Trim(prose.Flatten(r.Claim), "-—– ") == "" {
		return fmt.Errorf("%s: a row needs a claim and one of the ledger's classes, not %q and %q", path, r.Claim, r.Class)
	}
	return nil
}

func tableFor(tables []table, c adr.Class) (best table, found bool) {
	rank := 0
	for _, t := range tables {
		fit := 2
		switch {
		case !t.holds(c):
			continue
		case t.class == c:
			fit = 4
		case t.class != "":
			fit = 1
		case slices.ContainsFunc(t.rows, func(r row) bool { return r.Class == c }):
			fit = 3
		}
		if fit >= rank {
			best, rank = t, fit
		}
	}
	return best, rank > 0
}

// holds reports whether a row of a class can stand in the table and lose nothing.
func (t table) holds(c adr.Class) bool {
	has := func(c column) bool { return slices.Contains(t.columns, c) }
	showsClass := has(class) || t.class == c
	return has(date) && has(evidence) && has(whyNot) && showsClass
}

func cellText(r adr.LedgerRow, c column) string {
	return prose.TableCell([...]string{foreign: "", date: string(r.Date), claim: r.Claim, evidence: r.Evidence, class: string(r.Class), whyNot: r.WhyNot}[c])
}

func padded(cell string) string {
	if cell == "" {
		return " "
	}
	return " " + cell + " "
}

// Update rewrites the cells in which a row differs from an old one, which is
// found by its claim and evidence. Columns that people added stay.
func Update(path, text string, old, r adr.LedgerRow) (string, error) {
	if err := check(path, r); err != nil {
		return "", err
	}
	tables, err := read(path, text)
	if err != nil {
		return "", err
	}
	t, found, err := find(path, tables, old)
	if err != nil {
		return "", err
	}
	if !t.holds(r.Class) || len(found.cells) < len(t.columns) {
		text, err = Remove(path, text, old)
		if err != nil {
			return "", err
		}
		return Add(path, text, r)
	}
	before := text
	for i, cell := range slices.Backward(found.cells) {
		if c := t.columns[i]; cellText(r, c) != cellText(found.LedgerRow, c) {
			text = text[:cell.Start] + padded(cellText(r, c)) + text[cell.End:]
		}
	}
	return readBack(path, t.realigned(before, text), countRows(tables))
}

// Remove deletes the row that has r's claim and evidence.
func Remove(path, text string, r adr.LedgerRow) (string, error) {
	tables, err := read(path, text)
	if err != nil {
		return "", err
	}
	t, found, err := find(path, tables, r)
	if err != nil {
		return "", err
	}
	// It goes with the line end before it, so a file that has no final line end still has none.
	above := strings.TrimSuffix(strings.TrimSuffix(text[:found.line.Start], "\n"), "\r")
	return readBack(path, t.realigned(text, above+text[found.line.End:]), countRows(tables)-1)
}

func find(path string, tables []table, want adr.LedgerRow) (table, row, error) {
	for _, t := range tables {
		for _, r := range t.rows {
			if prose.Plain(r.Claim) == prose.Plain(want.Claim) && prose.Plain(r.Evidence) == prose.Plain(want.Evidence) {
				return t, r, nil
			}
		}
	}
	return table{}, row{}, fmt.Errorf("%s: %w: %s", path, ErrNoRow, prose.Plain(want.Claim))
}

func countRows(tables []table) int {
	n := 0
	for _, t := range tables {
		n += len(t.rows)
	}
	return n
}

// readBack reads an edited ledger back before anyone may write it.
func readBack(path, text string, rows int) (string, error) {
	tables, err := read(path, text)
	if err != nil {
		return "", err
	}
	if countRows(tables) != rows {
		return "", &BrokenError{path, 1, "the row would not read back; is a code block or a comment left open?"}
	}
	return text, nil
}
