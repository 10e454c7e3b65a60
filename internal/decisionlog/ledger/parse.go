// Package ledger reads and edits the table of items that were not logged.
//
// The ledger belongs to people: they reorder its columns, split it into several
// tables and write between them. An edit changes one row and no other byte,
// except the padding of a table that a formatter keeps aligned.
package ledger

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// BrokenError reports a table that can no longer be read with confidence.
type BrokenError struct {
	Path string
	Line int
	Why  string
}

func (e *BrokenError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Why) }

// Parse reads the rows of every table in a ledger. With a *BrokenError it still
// returns the rows that are whole; the other error is a *prose.LimitError.
func Parse(path, text string) ([]adr.LedgerRow, error) {
	tables, err := read(path, text)
	var rows []adr.LedgerRow
	for _, t := range tables {
		for _, r := range t.rows {
			rows = append(rows, r.LedgerRow)
		}
	}
	return rows, err
}

type column int

const (
	foreign column = iota // one that people added
	date
	claim
	evidence
	class
	whyNot
)

var columnsByWord = map[string]column{
	"date": date, "when": date, "candidate": claim, "claim": claim, "decision": claim,
	"primary": evidence, "evidence": evidence, "source": evidence, "class": class, "why": whyNot, "reason": whyNot,
}

type table struct {
	columns []column
	class   adr.Class // that its heading names, if any
	rows    []row
	start   int
	end     int // of its last line's text
	indent  string
}

type row struct {
	adr.LedgerRow
	line  prose.Span // without its line end
	cells []prose.Span
}

type reader struct {
	doc    *prose.Document
	tables []table
	class  adr.Class
	broken error
}

func read(path, text string) ([]table, error) {
	if strings.Count(text, "\n") <= 1 && strings.Count(text, "\r") > 1 {
		return nil, &BrokenError{path, 1, "its lines end with a carriage return alone; save it with LF or CRLF"}
	}
	doc, err := prose.Parse(path, text)
	if err != nil {
		return nil, err
	}
	r := reader{doc: doc}
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		r.breaks(0, "it "+files.NotText)
	}
	r.conflict()
	for b := range doc.All() {
		switch {
		case doc.Hides(prose.Span{Start: b.Span.Start, End: b.Span.Start + 1}) && b.Kind != prose.Table:
		case b.Kind == prose.Heading:
			r.class = classIn(b.Span.Of(text))
		case b.Kind == prose.Table:
			r.table(b)
		case b.Kind == prose.Paragraph:
			r.strayRows(b)
		}
	}
	return r.tables, r.broken
}

func (r *reader) breaks(offset int, why string) {
	if r.broken == nil {
		r.broken = &BrokenError{r.doc.Name, r.doc.Line(offset), why}
	}
}

var conflictMarker = lazy.Regexp(`(?m)^(?:<{7}|>{7}|\|{7})(?: .*|\r)?$|^={7}\r?\n\|`)

// conflict reports what git leaves in a file that it could not merge, even when
// someone has deleted a part of it.
func (r *reader) conflict() {
	var code []prose.Span
	for b := range r.doc.All() {
		if b.Kind == prose.Code {
			code = append(code, b.Lines)
		}
	}
	for _, m := range conflictMarker().FindAllStringIndex(r.doc.Text, -1) {
		marker := prose.Span{Start: m[0], End: m[0] + len("<<<<<<<")}
		if !slices.ContainsFunc(code, marker.Overlaps) {
			r.breaks(marker.Start, fmt.Sprintf("%s marks an unresolved merge conflict; keep the rows of both sides, and delete the marker lines", marker.Of(r.doc.Text)))
			return
		}
	}
}

func (r *reader) strayRows(b *prose.Block) {
	for _, line := range linesOf(r.doc.Text, b.Span) {
		if s := strings.TrimSpace(line.Of(r.doc.Text)); strings.HasPrefix(s, "|") && strings.Count(s, "|") > 2 {
			r.breaks(line.Start, "this row is in no table; it needs a header and a matching |---| line above it, with no blank line between")
		}
	}
}

func (r *reader) table(b *prose.Block) {
	text := r.doc.Text
	lines := linesOf(text, b.Lines)
	if len(lines) < 2 || strings.HasPrefix(strings.TrimSpace(lines[1].Of(text)), ">") {
		return
	}
	delimiter := lines[1].Of(text)
	t := table{class: r.class, start: lines[0].Start, end: lines[len(lines)-1].End, indent: delimiter[:len(delimiter)-len(strings.TrimLeft(delimiter, " \t"))]}
	for _, cell := range b.Children[0].Children {
		t.columns = append(t.columns, t.columnOf(cell.Span.Of(text)))
	}
	if !slices.Contains(t.columns, claim) {
		if slices.Contains(t.columns, evidence) && slices.Contains(t.columns, class) {
			r.breaks(lines[0].Start, "this table has no Candidate column")
		}
		return
	}
	for _, line := range lines[2:] {
		if found, ok := r.row(t, line); ok {
			t.rows = append(t.rows, found)
		}
	}
	r.tables = append(r.tables, t)
}

var letters = lazy.Regexp(`\pL+`)

func (t table) columnOf(header string) column {
	for _, word := range letters().FindAllString(strings.ToLower(header), -1) {
		if c := columnsByWord[word]; c != foreign && !slices.Contains(t.columns, c) {
			return c
		}
	}
	return foreign
}

var isoDate = lazy.Regexp(`\d{4}-\d\d-\d\d`)

func (r *reader) row(t table, line prose.Span) (row, bool) {
	found := row{line: line, cells: cellsOf(r.doc.Text, line)}
	cell := func(c column) string {
		if i := slices.Index(t.columns, c); i >= 0 && i < len(found.cells) {
			return strings.ReplaceAll(found.cells[i].Trim(r.doc.Text).Of(r.doc.Text), `\|`, "|")
		}
		return ""
	}
	named := classIn(cell(class))
	// A row may leave out its last cells, as long as its class shows that none has slipped.
	if len(found.cells) > len(t.columns) || len(found.cells) < len(t.columns) && named == "" {
		r.breaks(line.Start, fmt.Sprintf("this row has %d cells and its table has %d columns; write a pipe inside a cell as \\|", len(found.cells), len(t.columns)))
		return found, false
	}
	found.LedgerRow = adr.LedgerRow{
		Date: adr.Date(isoDate().FindString(cell(date))), Claim: cell(claim), Evidence: cell(evidence),
		// A class of people's own keeps the item out, which is why they wrote the row.
		Class: cmp.Or(named, t.class, adr.Declined), WhyNot: cell(whyNot),
	}
	found.Anchor = adr.ReadAnchor(found.Evidence, path.Dir(r.doc.Name))
	return found, strings.Trim(found.Claim, "-—– ") != ""
}

func classIn(text string) adr.Class {
	words := "-" + strings.Join(letters().FindAllString(strings.ToLower(text), -1), "-") + "-"
	words = strings.Replace(words, "-the-", "-", 1)
	for _, c := range [...]adr.Class{adr.BelowBar, adr.Declined, adr.Deferred, adr.Unshipped} {
		if strings.Contains(words, "-"+string(c)+"-") {
			return c
		}
	}
	return ""
}

func linesOf(text string, s prose.Span) []prose.Span {
	var lines []prose.Span
	at := s.Start
	for line := range strings.Lines(s.Of(text)) {
		lines = append(lines, prose.Span{Start: at, End: at + len(strings.TrimRight(line, "\r\n"))})
		at += len(line)
	}
	return lines
}

// cellsOf cuts a row at its pipes. Each cell keeps its padding.
func cellsOf(text string, line prose.Span) []prose.Span {
	line = line.Trim(text)
	start := line.Start
	if strings.HasPrefix(line.Of(text), "|") {
		start++
	}
	var cells []prose.Span
	for at := start; at <= line.End; at++ {
		isPipe := at < line.End && text[at] == '|' && text[at-1] != '\\'
		endsLastCell := at == line.End && start < at
		if isPipe || endsLastCell {
			cells = append(cells, prose.Span{Start: start, End: at})
			start = at + 1
		}
	}
	return cells
}
