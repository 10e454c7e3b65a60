package document

import (
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/lazy"
)

var adocColumns = lazy.Regexp(`cols="?([^"]*)`)

// adocCellStart matches the pipe that opens a cell, with the cell's settings before it.
var adocCellStart = lazy.Regexp(`(?m)(?:(?:^|\s)[\d.+*<>^]*[adehlms]?|\\)?\|`)

func (a *asciiDoc) table(lines []string, style string) string {
	text := strings.TrimLeft(strings.Join(lines, "\n"), "\n")
	starts := slices.DeleteFunc(adocCellStart().FindAllStringIndex(text, -1), func(at []int) bool { return text[at[0]] == '\\' })
	if len(starts) == 0 {
		return codeBlock("", lines)
	}
	firstLine, rest, _ := strings.Cut(text, "\n")
	var cells []string
	inFirstLine := 0
	for i, at := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		cells = append(cells, a.inline(strings.ReplaceAll(text[at[1]:end], `\|`, "|")))
		if at[1] <= len(firstLine) {
			inFirstLine++
		}
	}
	columns := columnsOf(style)
	// Tables that people write often give a wrong count, which a full first line corrects.
	if columns < 1 || inFirstLine > columns {
		columns = max(inFirstLine, 1)
	}
	rows := slices.Collect(slices.Chunk(cells, columns))
	hasHeader := strings.Contains(style, "header") || inFirstLine == columns && (columns > 2 || strings.HasPrefix(rest, "\n"))
	if !hasHeader || strings.Contains(style, "noheader") {
		rows = slices.Insert(rows, 0, nil)
	}
	return table(rows)
}

// columnsOf reads cols="1,2,1", cols="3*" or cols=3. It is 0 when the style does not say.
func columnsOf(style string) int {
	m := adocColumns().FindStringSubmatch(style)
	if m == nil {
		return 0
	}
	if count, err := strconv.Atoi(m[1]); err == nil {
		return count
	}
	columns := 0
	for column := range strings.SplitSeq(m[1], ",") {
		times, _, repeats := strings.Cut(strings.TrimSpace(column), "*")
		count, err := strconv.Atoi(times)
		if !repeats || err != nil {
			count = 1
		}
		columns += count
	}
	return columns
}
