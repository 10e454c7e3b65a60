package document

import (
	"slices"
	"strings"
)

// table writes rows of reStructuredText. A cell's blocks become one line.
func (r *rst) table(rows [][]string, hasHeader bool) string {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = r.inline(cell)
		}
	}
	if !hasHeader {
		rows = slices.Insert(rows, 0, nil)
	}
	return table(rows)
}

func (r *rst) listTable(d directive) string {
	var rows [][]string
	for _, line := range d.body {
		switch {
		case strings.HasPrefix(line, "* -"):
			rows = append(rows, []string{line[3:]})
		case len(rows) == 0:
		case strings.HasPrefix(line, "  -"):
			rows[len(rows)-1] = append(rows[len(rows)-1], line[3:])
		default:
			row := rows[len(rows)-1]
			row[len(row)-1] += " " + line
		}
	}
	if len(rows) == 0 {
		return codeBlock("", d.written)
	}
	return r.table(rows, d.options["header-rows"] != "" && d.options["header-rows"] != "0")
}

// gridTable shows a table whose cells span others as it is drawn.
func (r *rst) gridTable(lines []string) string {
	columns := strings.Count(lines[0], "+") - 1
	var rows [][]string
	hasHeader, inRow := false, false
	for _, line := range lines {
		if line[0] == '+' && !strings.Contains(line, "|") {
			hasHeader, inRow = hasHeader || strings.HasPrefix(line, "+="), false
			continue
		}
		cells := strings.Split(line, "|")
		if len(cells) != columns+2 {
			return codeBlock("", lines)
		}
		if !inRow {
			rows, inRow = append(rows, make([]string, columns)), true
		}
		for i, cell := range cells[1 : columns+1] {
			rows[len(rows)-1][i] += " " + cell
		}
	}
	return r.table(rows, hasHeader)
}

func (r *rst) simpleTable(lines []string) (markdown string, used int) {
	border := lines[0]
	var starts []int
	for i := range border {
		if border[i] == '=' && (i == 0 || border[i-1] == ' ') {
			starts = append(starts, i)
		}
	}
	const mostColumns = 50
	if len(starts) > mostColumns {
		return codeBlock("", lines[:1]), 1
	}
	var rows [][]string
	hasHeader := false
	for used = 1; used < len(lines); used++ {
		line := lines[used]
		if line == border && (used+1 == len(lines) || lines[used+1] == "") {
			return r.table(rows, hasHeader), used + 1
		}
		hasHeader = hasHeader || line == border
		if strings.Trim(line, "=- ") == "" {
			continue
		}
		cells := cutColumns([]rune(line), starts)
		if continues := strings.TrimSpace(cells[0]) == "" && len(rows) > 0; !continues {
			rows = append(rows, make([]string, len(starts)))
		}
		for i, cell := range cells {
			rows[len(rows)-1][i] += " " + cell
		}
	}
	return codeBlock("", lines), used
}

func cutColumns(line []rune, starts []int) []string {
	cells := make([]string, len(starts))
	for i, start := range slices.Backward(starts) {
		start = min(start, len(line))
		cells[i], line = string(line[start:]), line[:start]
	}
	return cells
}
