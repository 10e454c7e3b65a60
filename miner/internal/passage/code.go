package passage

import (
	"strings"

	"adrbot/internal/text/lazy"
)

// This file tells code and a tool's output from prose, where no markup does.

// statement matches what a line of code has, and a line of prose seldom does.
var statement = lazy.Regexp(`\w\(|\S = |::|=>|[{};]$|^\w+\.\w+`)

// isIndentedCode reports whether a paragraph is code that was indented by less than
// Markdown asks for, as is usual in a commit's message.
func isIndentedCode(paragraph string) bool {
	lines, statements := 0, 0
	for line := range strings.Lines(paragraph) {
		text := strings.TrimSpace(line)
		if !strings.HasPrefix(line, "  ") || strings.HasSuffix(text, ".") || strings.Contains(text, "`") {
			return false
		}
		lines++
		if statement().MatchString(text) {
			statements++
		}
	}
	return 2*statements >= lines
}

// shellPrompt opens a line that shows a command.
const shellPrompt = "$ "

// columnGap matches white space that lines up a column. Two spaces after a sentence do not.
var columnGap = lazy.Regexp(`[^\s.!?:](?: {2,}|\t)`)

// isRowOfColumns reports whether a line is a row of a table that is laid out with
// spaces, as a benchmark's output is, or a command with its comment lined up beside it.
func isRowOfColumns(line string) bool {
	if !strings.Contains(line, "  ") && !strings.Contains(line, "\t") {
		return false
	}
	return len(columnGap().FindAllStringIndex(line, 2)) == 2 || strings.Contains(line, "  # ")
}
