package adopt

import (
	"regexp"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/render/internal/layout"
)

// field is a labelled line, cut so that another label or value can take the
// place of its own: before, label, after, value, end.
type field struct {
	before, label, after, value, end string

	role     layout.Field
	cell     bool     // a row of a table
	column   bool     // of a table with one row
	opening  []string // the lines with which its table opens
	closing  []string
	apart    bool // a blank line stands above it
	trailing bool
}

const (
	lineLead  = `(?:#{2,6} |> ?)?(?:[-*+] +)?`
	labelText = `(\pL[\pL\pM -]{0,28}?)`
	lineEnd   = `(.*?)(  +|\\| \+|<br ?/?>)?$`
)

var (
	fieldForms = []func() *lazy.Pattern{
		lazy.Regexp(`^(` + lineLead + `[*_]{1,2})` + labelText + `([:：.]?[*_]{1,2} ?[:：]?(?: +|$)|[:：][*_]{1,2})` + lineEnd),
		lazy.Regexp(`^(` + lineLead + `:?)` + labelText + `( ?::?(?: +|$)|： *)` + lineEnd),
	}
	fieldRow     = lazy.Regexp(`^((?:> ?)?\| *[*_]{0,2})` + labelText + `([:：]?[*_]{0,2}:? *\| ?) *([^|]*?) *(\|)? *$`)
	delimiterRow = regexp.MustCompile(`^(?:> ?)?\|? *:?-+:? *\| *:?-+:? *\|? *$`)
	// columnName matches the header of a table that has its labels down the side.
	columnName = regexp.MustCompile(`(?i)^(?:value|details?|description|content|wert|valor|valeur|内容|値)?$`)
)

// asciiDocTable opens and closes a table.
const asciiDocTable = "|==="

func readFields(lines []string) []field {
	var fields []field
	var opening, closing []string
	for i, line := range lines {
		header := i+1 < len(lines) && delimiterRow.MatchString(lines[i+1])
		f, ok := readField(line)
		switch {
		case line == asciiDocTable:
			opening, closing = []string{`[cols="1,3"]`, line}, []string{line}
		case header && (!ok || f.role == "" && columnName.MatchString(strings.Trim(f.value, "*"))):
			opening, ok = []string{line, lines[i+1]}, false
		case header:
			quote := line[:max(strings.Index(line, "|"), 0)]
			opening = []string{quote + "| | |", lines[i+1]}
		}
		if !ok || f.cell && opening == nil {
			continue
		}
		if f.cell {
			f.opening, f.closing = opening, closing
		}
		f.apart = i > 0 && strings.TrimSpace(lines[i-1]) == ""
		fields = append(fields, f)
	}
	return fields
}

func readField(line string) (f field, ok bool) {
	m := fieldRow().FindStringSubmatch(line)
	f.cell = m != nil
	if f.cell && m[5] != "" {
		m[5] = " |"
	}
	for _, form := range fieldForms {
		if m == nil {
			m = form().FindStringSubmatch(line)
		}
	}
	if m == nil || len(strings.Fields(m[2])) > 3 {
		return f, false
	}
	f.before, f.label, f.after, f.value, f.end = m[1], m[2], m[3], aside().ReplaceAllString(m[4], ""), m[5]
	if !strings.HasSuffix(f.after, " ") && !strings.Contains(f.after, "：") {
		f.after += " "
	}
	f.role = layout.FieldOfLabel(f.label)
	return f, true
}

// with writes the field's line with another value.
func (f field) with(value string) string { return f.before + f.label + f.after + value + f.end }

// as is a field of the same form with another label.
func (f field) as(label string, role layout.Field) field {
	if f.label == strings.ToLower(f.label) {
		label = strings.ToLower(label)
	}
	f.label, f.role, f.value, f.trailing = label, role, "", false
	f.after = padding.ReplaceAllString(f.after, " ")
	return f
}

var padding = regexp.MustCompile(`  +`)

// listed reports whether lines of this form stay apart with no blank between.
func (f field) listed() bool {
	isListItem := strings.Contains(f.before, " ") && f.before[0] != '#'
	return f.cell || f.end != "" || strings.HasSuffix(f.before, ":") || isListItem
}

// readColumns reads a table that has its labels across the top, the status among them.
func readColumns(lines []string) []field {
	for i := 1; i < len(lines); i++ {
		if strings.Trim(lines[i], "|-: ") != "" || !strings.Contains(lines[i], "-") || !strings.HasPrefix(lines[i-1], "|") || i+1 == len(lines) {
			continue
		}
		labels, values := strings.Split(lines[i-1], "|"), strings.Split(lines[i+1], "|")
		var columns []field
		for n, label := range labels[:min(len(labels), len(values))] {
			if role := layout.FieldOfLabel(label); role == layout.Status || role == layout.Date {
				columns = append(columns, field{label: strings.TrimSpace(label), value: strings.TrimSpace(values[n]), role: role, column: true})
			}
		}
		// With only a status, it may be the first row of labels down the side.
		if len(columns) == 2 && columns[0].role != columns[1].role {
			return columns
		}
	}
	return nil
}
