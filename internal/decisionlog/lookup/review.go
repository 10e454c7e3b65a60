package lookup

import (
	"path"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

const (
	// A path is never busy with fewer than minBusy changes, nor a declared one in
	// a history of fewer than minRecent.
	minBusy, minRecent = 5, 20
	// A scope is busy if this share of recent changes touched it. People meant a
	// declared one, so it is given most room. One that the record's title bears out is next.
	busyDeclared, busyBorneOut, busyMentioned = 0.4, 0.1, 0.025
	// minBroad is the fewest files of a folder that is too broad to be meant.
	minBroad = 40
	// maxFocused is the most paths that a record may mention and still be about each.
	maxFocused = 3
)

// ForReview is [Catalog.For] for a change, whose reviewers did not ask. It leaves
// out what would be said of change after change, and a path that a record only
// mentions in passing.
func (c *Catalog) ForReview(title string, changed []string) []Governing {
	return c.governing(changed, func(r *Record, scopes []Scope) []Scope {
		subject := c.subjectOf(r)
		isAbout := func(text string) bool {
			return words.Shared(subject, keys(splitCamelCase(text))) >= min(len(subject)/3+1, 2)
		}
		isFocused, isOnSubject := len(scopes) <= maxFocused, isAbout(title)
		return slices.DeleteFunc(scopes, func(s Scope) bool {
			switch {
			case s.Basis == Declared:
				return len(c.recent) >= minRecent && c.isBusy(s, busyDeclared)
			case adr.IsRoutine(s.Path) || c.isBroad(s):
				return true
			case isOnSubject || isAbout(path.Base(s.Path)):
				return c.isBusy(s, busyBorneOut)
			}
			isFurtherReading := adr.MarkupOf(s.Path) != ""
			return !isFocused || isFurtherReading || c.isBusy(s, busyMentioned)
		})
	})
}

// subjectOf returns the keys of a record's title, less those that run through the log's titles.
func (c *Catalog) subjectOf(r *Record) []string {
	if c.titled == nil {
		c.titled = map[string]int{}
		for _, other := range c.Records {
			for _, key := range keys(splitCamelCase(other.Title)) {
				c.titled[key]++
			}
		}
	}
	return slices.DeleteFunc(keys(splitCamelCase(r.Title)), func(key string) bool { return c.titled[key] > max(len(c.Records)/8, 2) })
}

var hump = lazy.Regexp(`([a-z])([A-Z])`)

// splitCamelCase separates the words of names in camel case.
func splitCamelCase(text string) string { return hump().ReplaceAllString(text, "$1 $2") }

// isBroad reports whether a scope has a tenth of a large repository's files.
func (c *Catalog) isBroad(s Scope) bool {
	size := c.breadth(s)
	return size >= minBroad && 10*size > len(c.tree.List())
}

func (c *Catalog) isBusy(s Scope, limit float64) bool {
	touched := 0
	for _, change := range c.recent {
		if slices.ContainsFunc(change, s.holds) {
			touched++
		}
	}
	return touched >= minBusy && float64(touched) > limit*float64(len(c.recent))
}
