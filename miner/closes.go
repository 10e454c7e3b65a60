package miner

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/prose"
)

var closing = regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:#|gh-)(\d{1,9})\b`)

// Closes returns the issues of this repository that a description closes, in
// order. Keywords in code, comments and quotes do not count, nor do issues named
// with a repository or a URL, which may be someone else's.
func Closes(body string) []int {
	if !strings.ContainsAny(body, "#-") {
		return nil
	}
	doc, err := prose.Parse("description", body)
	if err != nil {
		return nil
	}
	var numbers []int
	for _, at := range closing.FindAllStringSubmatchIndex(prose.Mask(body), -1) {
		number, _ := strconv.Atoi(body[at[2]:at[3]]) // nine digits always fit
		if number > 0 && !doc.Hides(prose.Span{Start: at[0], End: at[1]}) && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
