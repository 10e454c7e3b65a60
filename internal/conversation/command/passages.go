package command

import (
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/lazy"
)

// passageRange matches "p2", "(p2)", "p2-p5" and "p2-5".
const passageRange = `\(?p(\d{1,3})\)?(?:[-–]\(?p?(\d{1,3})\)?)?`

var (
	onePassageRange = lazy.Regexp(passageRange)
	passageList     = lazy.Regexp(`^` + passageRange + `(?:(?:,\s*|\s+)(?:and\s+)?` + passageRange + `)*$`)
)

// Passages returns the numbers that a list such as "p1, p3-p5" names, or nil for any other text.
func Passages(text string) []int {
	text = strings.ToLower(strings.Trim(text, " \t\r\n.!`"))
	if !passageList().MatchString(text) {
		return nil
	}
	var numbers []int
	for _, m := range onePassageRange().FindAllStringSubmatch(text, -1) {
		first, _ := strconv.Atoi(m[1]) // the pattern admits only digits
		last, err := strconv.Atoi(m[2])
		if err != nil { // it is no range
			last = first
		}
		for n := min(first, last); n <= max(first, last); n++ {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
