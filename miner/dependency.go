package miner

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/follow"
	"adrbot/miner/internal/manifest"
)

// Dependency is a package that a manifest lists, or a tool that has a file of its own.
type Dependency = manifest.Dependency

// IsToolFile reports whether a file shows, by its name alone, that a tool is in use.
func IsToolFile(path string) bool { return manifest.Tool(path) != "" }

// dependencyChanges reads a change's files. A manifest that came or went whole counts too.
func dependencyChanges(changed []File) manifest.Delta {
	var list []manifest.File
	for _, f := range changed {
		list = append(list, follow.WithWholeManifest(manifest.File(f))...)
	}
	return manifest.Diff(list)
}

// Adopted returns the packages and tools that a change brought in, and that a
// candidate made from that change chose.
func Adopted(c adr.Candidate, changed []File) []Dependency {
	if claim.Of(c.Claim).Negative() {
		return nil
	}
	return slices.DeleteFunc(dependencyChanges(changed).In, func(d Dependency) bool { return !d.NamedIn(c.Claim.Chosen) })
}

// Requires reports whether a text of the dependency's manifest lists it. One that
// cannot be read is taken to, since it proves no removal.
func Requires(d Dependency, text string) bool {
	names, err := manifest.List(d.File, text)
	return err != nil || slices.Contains(names, d.Name)
}

// Moved returns what a dependency became, if the change that took it from its file
// put it in another, or put it back under a new name.
func Moved(d Dependency, changed []File) (Dependency, bool) {
	for _, f := range changed {
		for _, in := range dependencyChanges([]File{f}).In {
			if in.Name == d.Name && in.Tool == d.Tool || follow.IsRenamed(d, in) {
				return in, true
			}
		}
	}
	return Dependency{}, false
}

// maxUsers bounds the files that [Miner.Unused] reads, from the root down.
const maxUsers = 400

// Unused returns those of the dependencies that the repository no longer names
// anywhere that would install or run them.
func (m *Miner) Unused(deps []Dependency) ([]Dependency, error) {
	tree := m.tree
	if tree == nil || len(deps) == 0 {
		return nil, nil
	}
	unused := slices.Clone(deps)
	var users []string
	for _, entry := range tree.List() {
		if tool := manifest.Tool(entry.Path); tool != "" && !follow.IsTrial(entry.Path) {
			unused = slices.DeleteFunc(unused, func(d Dependency) bool { return strings.EqualFold(d.Label(), tool) })
		}
		if installsOrRuns(entry.Path) {
			users = append(users, entry.Path)
		}
	}
	slices.SortStableFunc(users, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	texts, err := tree.Read(users[:min(len(users), maxUsers)]...)
	if err != nil {
		return nil, fmt.Errorf("looking for what past decisions chose: %w", err)
	}
	for file, text := range texts {
		lower := words.Lower(text.Text)
		unused = slices.DeleteFunc(unused, func(d Dependency) bool {
			// An example or a fixture keeps alive only what another one chose.
			counts := !follow.IsTrial(file) || follow.IsTrial(d.File)
			return counts && namesPackage(lower, words.Lower(strings.Trim(d.Name, "`")))
		})
	}
	return unused, nil
}

// scripts name packages and tools in forms that no manifest reader knows.
var scripts = words.NewSet("setup.py setup.cfg tox.ini noxfile.py .pre-commit-config.yaml environment.yml makefile justfile dockerfile")

func installsOrRuns(file string) bool {
	return manifest.Is(file) || scripts[strings.ToLower(path.Base(file))] || strings.HasPrefix(file, ".github/workflows/")
}

// namesPackage reports whether a text has a name whole, and not as part of a longer one.
func namesPackage(text, name string) bool {
	inName := func(b byte) bool { return strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789-_", b) >= 0 }
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(name)
		if (start == 0 || !inName(text[start-1])) && (end == len(text) || !inName(text[end])) {
			return true
		}
		from = end
	}
	return false
}
