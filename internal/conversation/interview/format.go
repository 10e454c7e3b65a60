package interview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

// This file words rows and commands, for refusals here and for package chat.

// Numbers lists the numbers of some rows.
func Numbers(rows []*Row) []int {
	var numbers []int
	for _, r := range rows {
		numbers = append(numbers, r.Number)
	}
	return numbers
}

// Ranges writes row numbers as a command takes them: "1,3-5".
func Ranges(numbers []int) string {
	numbers = slices.Sorted(slices.Values(numbers))
	var parts []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		if run < 3 {
			parts, numbers = append(parts, strconv.Itoa(numbers[0])), numbers[1:]
		} else {
			parts, numbers = append(parts, fmt.Sprintf("%d-%d", numbers[0], numbers[run-1])), numbers[run:]
		}
	}
	return strings.Join(parts, ",")
}

// Example writes the command that would run a verb on some rows.
func Example(verb command.Verb, rows ...int) string {
	tail := map[command.Verb]string{
		command.Why: " <the reason>", command.Pick: " <letters>", command.Set: " <field> <text>", command.Supersede: " <record> <why it changed now>",
	}[verb]
	return fmt.Sprintf("`/adr %s %s%s`", verb, Ranges(rows), tail)
}

// RowList names rows in a sentence: "row 2", or "rows 1, 3-5".
func RowList(numbers []int) string {
	if len(numbers) == 1 {
		return "row " + Ranges(numbers)
	}
	return "rows " + strings.ReplaceAll(Ranges(numbers), ",", ", ")
}

// Codes lists names as code spans.
func Codes(names []string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = prose.Inline("`" + name + "`")
	}
	return strings.Join(spans, ", ")
}
