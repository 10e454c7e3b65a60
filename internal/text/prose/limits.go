package prose

import (
	"fmt"
	"strings"
)

// The parser cannot be cancelled, and a few kilobytes of ragged table or
// nested lists cost it seconds and hundreds of megabytes, so these are checked
// before it starts.
const (
	MaxBytes = 1 << 20
	MaxDepth = 32
	MaxCells = 50_000
)

// LimitError reports a document that is too large or too intricate to read.
type LimitError struct {
	Name  string
	Line  int // 0 when the whole document is at fault
	Limit string
}

func (e *LimitError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: over the limit of %s", e.Name, e.Limit)
	}
	return fmt.Sprintf("%s:%d: over the limit of %s", e.Name, e.Line, e.Limit)
}

// CheckSize returns a *LimitError if a document of this many bytes is too large.
func CheckSize(name string, size int64) error {
	if size > MaxBytes {
		return &LimitError{Name: name, Limit: "1 MiB for a document"}
	}
	return nil
}

func checkLimits(name, text string) error {
	if err := CheckSize(name, int64(len(text))); err != nil {
		return err
	}
	var (
		nest           nesting
		number         int
		columns, cells int
	)
	for line := range strings.Lines(text) {
		number++
		depth, rest := nest.read(line)
		if depth > MaxDepth {
			return &LimitError{name, number, fmt.Sprintf("%d levels of nesting", MaxDepth)}
		}
		// Short rows are padded, so each costs as much as the header.
		if strings.TrimSpace(line) == "" {
			columns = 0
		}
		columns = max(columns, delimiterColumns(rest))
		cells += columns
		if cells > MaxCells {
			return &LimitError{name, number, "50,000 table cells"}
		}
	}
	return nil
}

// nesting estimates how deep in lists and block quotes each line stands. It
// holds the column of every marker that is still open.
type nesting []int

// read returns the depth of a line, and its text after the markers.
func (n *nesting) read(line string) (depth int, rest string) {
	if strings.Trim(line, "-*_ \t\r\n") == "" && strings.Count(line, " ") <= MaxDepth {
		return len(*n), line // a blank line, a rule or an underline
	}
	column := 0
	for len(*n) <= MaxDepth {
		for ; line != "" && (line[0] == ' ' || line[0] == '\t'); line = line[1:] {
			column++
			if line[0] == '\t' {
				column += 3
			}
		}
		width := markerWidth(line)
		if width == 0 {
			break
		}
		for len(*n) > 0 && (*n)[len(*n)-1] >= column {
			*n = (*n)[:len(*n)-1]
		}
		*n = append(*n, column)
		line, column = line[width:], column+width
	}
	return len(*n), line
}

// markerWidth measures the list or quote marker that starts line, if any.
func markerWidth(line string) int {
	if strings.HasPrefix(line, ">") {
		return 1
	}
	digits := len(line) - len(strings.TrimLeft(line, "0123456789"))
	signs := "-+*"
	if digits > 0 {
		signs = ".)"
	}
	if len(line) > digits+1 && strings.IndexByte(signs, line[digits]) >= 0 && strings.IndexByte(" \t\r\n", line[digits+1]) >= 0 {
		return digits + 1
	}
	return 0
}

// delimiterColumns counts the columns of a table's delimiter row, or returns 0.
func delimiterColumns(line string) int {
	if !strings.Contains(line, "|") || !strings.Contains(line, "-") || strings.Trim(line, "|-: \t\r\n") != "" {
		return 0
	}
	return strings.Count(strings.Trim(line, "| \t\r\n"), "|") + 1
}
