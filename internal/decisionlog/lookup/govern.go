package lookup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"adrbot/internal/text/files"
)

// Basis says how a record comes to govern a path.
type Basis string

// The bases, the surest first.
const (
	Declared Basis = "applies-to"
	Cited    Basis = "cited"
	Changed  Basis = "evidence"
)

var bases = []Basis{Declared, Cited, Changed}

// Scope is a file, a folder or a glob that a record governs. A folder ends in a slash.
type Scope struct {
	Path  string `json:"path"`
	Basis Basis  `json:"basis"`
}

// Governing is a record that governs some of the paths that were asked about.
type Governing struct {
	*Record
	// Scope is the narrowest of its scopes that has any of them, and Files are all that it has.
	Scope Scope
	Files []string

	breadth int // the number of files in Scope
}

// Scopes returns what a record governs: the paths that it declares, or else those
// that it cites and, if history was read, those that its evidence changed.
func (c *Catalog) Scopes(r *Record) []Scope { return c.scopes(r, nil) }

func (c *Catalog) scopes(r *Record, asked []string) []Scope {
	var scopes []Scope
	add := func(basis Basis, paths []string) {
		for _, p := range paths {
			if !slices.ContainsFunc(scopes, func(s Scope) bool { return s.Path == p }) {
				scopes = append(scopes, Scope{p, basis})
			}
		}
	}
	add(Declared, c.declared(r))
	if len(scopes) == 0 {
		add(Cited, c.cited(r, asked))
		add(Changed, r.changed)
	}
	return scopes
}

// For returns the standing records that govern any of some files or folders,
// the best first. The paths are from the repository's root, and need not exist.
func (c *Catalog) For(paths []string) []Governing {
	return c.governing(paths, func(_ *Record, scopes []Scope) []Scope { return scopes })
}

// governing goes by those of each record's scopes that narrow returns.
func (c *Catalog) governing(paths []string, narrow func(*Record, []Scope) []Scope) []Governing {
	var found []Governing
	breadths := map[string]int{}
	for _, r := range slices.Backward(c.Records) { // the newer record wins a tie
		if !r.Stands() {
			continue
		}
		scopes := c.scopes(r, paths)
		isMet := func(s Scope) bool { return slices.ContainsFunc(paths, func(p string) bool { return c.meets(s, p) }) }
		if !slices.ContainsFunc(scopes, isMet) {
			continue
		}
		g := Governing{Record: r}
		for _, scope := range narrow(r, scopes) {
			held := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !c.meets(scope, p) })
			if len(held) == 0 {
				continue
			}
			if _, known := breadths[scope.Path]; !known {
				breadths[scope.Path] = c.breadth(scope)
			}
			if g.Files == nil || breadths[scope.Path] < g.breadth {
				g.Scope, g.breadth = scope, breadths[scope.Path]
			}
			g.Files = append(g.Files, held...)
		}
		if g.Files != nil {
			g.Files = slices.Compact(slices.Sorted(slices.Values(g.Files)))
			found = append(found, g)
		}
	}
	slices.SortStableFunc(found, func(a, b Governing) int {
		return cmp.Or(slices.Index(bases, a.Scope.Basis)-slices.Index(bases, b.Scope.Basis), a.breadth-b.breadth, len(b.Files)-len(a.Files))
	})
	return found
}

// holds reports whether a file is in the scope. A glob with no slash matches at any depth.
func (s Scope) holds(file string) bool {
	name := strings.TrimSuffix(s.Path, "/")
	if name == "." || within(file, name) {
		return true
	}
	if !strings.ContainsAny(name, "*?[{") {
		return false
	}
	if !strings.Contains(name, "/") {
		name = "**/" + name
	}
	// A glob that is not well formed matches nothing.
	return doublestar.MatchUnvalidated(name, file) || doublestar.MatchUnvalidated(name+"/**", file)
}

// within reports whether a path is a folder's, or below it.
func within(name, folder string) bool {
	rest, found := strings.CutPrefix(name, folder)
	return found && (rest == "" || rest[0] == '/')
}

// meets reports whether a scope has a file, or any part of a folder.
func (c *Catalog) meets(s Scope, name string) bool {
	if name == "." || s.holds(name) || within(s.Path, name) {
		return true
	}
	isGlob := strings.ContainsAny(s.Path, "*?[{")
	return isGlob && slices.ContainsFunc(files.Under(c.tree, name), func(e files.Entry) bool { return s.holds(e.Path) })
}

// breadth counts the repository's files that are in a scope.
func (c *Catalog) breadth(s Scope) int {
	if !strings.ContainsAny(s.Path, "*?[{") {
		return max(len(files.Under(c.tree, strings.TrimSuffix(s.Path, "/"))), 1)
	}
	count := 0
	for _, entry := range c.tree.List() {
		if s.holds(entry.Path) {
			count++
		}
	}
	return count
}
