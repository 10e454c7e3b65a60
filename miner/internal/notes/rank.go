package notes

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
)

// places lower a candidate's rank by where its file lies. They never keep one out.
var places = []struct {
	name   string
	weight int
	holds  func(path string) bool
}{
	// The further down a file lies, the smaller the part of the project that it speaks for.
	{"deep-in-the-tree", -3, func(path string) bool { return strings.Count(path, "/") >= 3 }},
	{"before-the-work", -3, func(path string) bool { return preparatory().MatchString(path) }},
}

// preparatory matches the files that are written to prepare a piece of work.
var preparatory = lazy.Regexp(`(?i)(?:^|/)research/|(?:^|[/-])(?:plan|research|context)\.md$`)

func discount(c *adr.Candidate, path string) {
	for _, place := range places {
		if place.holds(path) {
			c.Signals = append(c.Signals, adr.Signal{Rule: place.name, Evidence: path, Weight: place.weight})
			c.Score += place.weight
		}
	}
}
