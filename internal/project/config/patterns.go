package config

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns are paths from the repository's root. Each is a file, a folder, or
// a glob in which ** crosses folders.
type Patterns []string

// Match reports whether a pattern names the file or a folder above it.
func (p Patterns) Match(file string) bool {
	for _, pattern := range p {
		pattern = strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
		if doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file) {
			return true
		}
	}
	return false
}
