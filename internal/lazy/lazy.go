// Package lazy puts off compiling a pattern until it is used, so that a command
// does not pay at its start for those of every other. Counted repeats and
// Unicode classes are the costly ones.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles the pattern once, and panics if it cannot.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
