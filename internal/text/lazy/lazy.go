// Package lazy spares the work of regular expressions. A pattern is compiled when
// it is first used, so that a command does not pay at its start for those of every
// other. It is run only on a text that holds one of the strings that it needs.
package lazy

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pattern gives the same results as its [regexp.Regexp], and sooner where there is no match.
type Pattern struct {
	*regexp.Regexp
	// needs holds strings of which every match contains one, if such are known.
	needs []string
}

// Regexp returns a function that compiles the pattern once, and panics if it cannot.
func Regexp(pattern string) func() *Pattern {
	return sync.OnceValue(func() *Pattern { return &Pattern{regexp.MustCompile(pattern), needs(pattern)} })
}

// ifPossible runs a search, unless the text cannot match.
func ifPossible[T any](p *Pattern, text string, search func(string) T) (none T) {
	if p.needs != nil && !slices.ContainsFunc(p.needs, func(need string) bool { return strings.Contains(text, need) }) {
		return none
	}
	return search(text)
}

// MatchString is as in [regexp.Regexp].
func (p *Pattern) MatchString(text string) bool { return ifPossible(p, text, p.Regexp.MatchString) }

// FindString is as in [regexp.Regexp].
func (p *Pattern) FindString(text string) string { return ifPossible(p, text, p.Regexp.FindString) }

// FindStringIndex is as in [regexp.Regexp].
func (p *Pattern) FindStringIndex(text string) []int {
	return ifPossible(p, text, p.Regexp.FindStringIndex)
}

// FindStringSubmatchIndex is as in [regexp.Regexp].
func (p *Pattern) FindStringSubmatchIndex(text string) []int {
	return ifPossible(p, text, p.Regexp.FindStringSubmatchIndex)
}

// FindAllStringIndex is as in [regexp.Regexp].
func (p *Pattern) FindAllStringIndex(text string, n int) [][]int {
	return ifPossible(p, text, func(text string) [][]int { return p.Regexp.FindAllStringIndex(text, n) })
}

// FindAllStringSubmatchIndex is as in [regexp.Regexp].
func (p *Pattern) FindAllStringSubmatchIndex(text string, n int) [][]int {
	return ifPossible(p, text, func(text string) [][]int { return p.Regexp.FindAllStringSubmatchIndex(text, n) })
}
