package markup

import (
	"strings"

	"golang.org/x/text/width"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var delimiterRow = lazy.Regexp(`^\|(?: *:?-+:? *\|)+$`)

// AlignTable pads a table's cells as Prettier does. Anything but a table whose
// rows all open and close with a pipe is returned as it is.
func AlignTable(table string) string {
	eol := prose.LineEnd(table)
	lines := strings.Split(table, eol)
	if len(lines) < 2 || !delimiterRow().MatchString(lines[1]) {
		return table
	}
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = cellsOf(line)
		if rows[i] == nil || len(rows[i]) != len(rows[0]) {
			return table
		}
	}
	for column, delimiter := range rows[1] {
		left, right := strings.HasPrefix(delimiter, ":"), strings.HasSuffix(delimiter, ":")
		rows[1][column] = "---"
		widest := 0
		for _, row := range rows {
			widest = max(widest, displayWidth(row[column]))
		}
		for _, row := range rows {
			row[column] = pad(row[column], widest, left, right)
		}
		rows[1][column] = delimiter[:1] + strings.Repeat("-", widest-2) + delimiter[len(delimiter)-1:]
	}
	for i, row := range rows {
		lines[i] = "| " + strings.Join(row, " | ") + " |"
	}
	return strings.Join(lines, eol)
}

// cellsOf returns nil for a line that is not a whole row.
func cellsOf(line string) []string {
	if !strings.HasPrefix(line, "|") {
		return nil
	}
	var cells []string
	start := 1
	for at := 1; at < len(line); at++ {
		if line[at] == '|' && line[at-1] != '\\' {
			cells, start = append(cells, strings.TrimSpace(line[start:at])), at+1
		}
	}
	if start != len(line) {
		return nil
	}
	return cells
}

// pad widens a cell. Left and right say on which sides its column's delimiter has a colon.
func pad(cell string, to int, left, right bool) string {
	spare, before := to-displayWidth(cell), 0
	if left && right {
		before = spare / 2
	} else if right {
		before = spare
	}
	return strings.Repeat(" ", before) + cell + strings.Repeat(" ", spare-before)
}

func displayWidth(text string) int {
	total := 0
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		switch {
		case 0x300 <= r && r <= 0x36f: // an accent on the letter before
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}
