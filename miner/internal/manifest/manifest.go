// Package manifest works out which dependencies and tools a change took out and
// which it brought in. To add a kind of manifest, see formats.go.
package manifest

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// The values of File.Status that matter here. GitHub names them so.
const (
	Added   = "added"
	Removed = "removed"
)

// File is one changed file. It mirrors miner.File.
type File struct {
	Path, Status         string
	Additions, Deletions int
	Patch                string
	Before, After        string
	Whole                bool
}

// Dependency is a package that a manifest lists, or a tool that has a file.
type Dependency struct {
	Name string
	File string
	Tool bool // the file is the tool's own, and came or went whole
	// Inherited says that the manifest only refers to a workspace's list, so the
	// repository may have had the package before, or may have it still.
	Inherited bool
	// Partial says that the manifest keeps another package of the same technology,
	// as it may keep "eslint" and lose "@eslint/js".
	Partial bool
}

// Delta is what a change did to dependencies and tools.
type Delta struct {
	Out, In  []Dependency
	Warnings []string
}

// Is reports whether a path is a manifest whose contents can be read.
func Is(file string) bool {
	_, ok := formatOf(file)
	return ok
}

// List returns the dependencies in a whole manifest, sorted.
func List(file, text string) ([]string, error) {
	f, ok := formatOf(file)
	if !ok {
		return nil, nil
	}
	found, err := f.read(file, text)
	return slices.Sorted(maps.Keys(found)), err
}

func (f format) read(file, text string) (names, error) {
	if err := prose.CheckSize(file, int64(len(text))); err != nil {
		return nil, err
	}
	found, err := f.whole(strings.TrimPrefix(text, prose.BOM))
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s: its dependencies could not be read: %s", file, cause)
	}
	return found, nil
}

func (f format) sides(file File) (before, after names, err error) {
	if !file.Whole {
		old, current := patchSides(file.Patch)
		return f.lines(old), f.lines(current), nil
	}
	if onlyBumped(file.Before, file.After) {
		return nil, nil, nil
	}
	if before, err = f.read(file.Path, file.Before); err != nil {
		return nil, nil, err
	}
	after, err = f.read(file.Path, file.After)
	return before, after, err
}

// hunkBreak stands between lines that are not neighbours in the file.
const hunkBreak = "@@"

// patchSides returns the lines that a patch shows of the old and the new file.
func patchSides(patch string) (before, after []string) {
	for line := range strings.Lines(patch) {
		text := strings.TrimSpace(line[1:])
		switch {
		case strings.HasPrefix(line, hunkBreak):
			before, after = append(before, hunkBreak), append(after, hunkBreak)
		case strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "+++ "):
		case line[0] == '-':
			before = append(before, text)
		case line[0] == '+':
			after = append(after, text)
		case line[0] == ' ':
			before, after = append(before, text), append(after, text)
		}
	}
	return before, after
}

// Diff reads the changed files. A dependency that only moved from one manifest
// to another, or changed its version, is in neither list; nor is a sample's.
func Diff(files []File) Delta {
	var d Delta
	for _, file := range files {
		if isSample(file.Path) {
			continue
		}
		d.addTool(file)
		f, ok := formatOf(file.Path)
		// A manifest that comes or goes whole is a package that came or went.
		if !ok || file.Status == Added || file.Status == Removed {
			continue
		}
		before, after, err := f.sides(file)
		if err != nil {
			d.Warnings = append(d.Warnings, err.Error())
			continue
		}
		d.Out = append(d.Out, missing(file.Path, before, after)...)
		d.In = append(d.In, missing(file.Path, after, before)...)
	}
	d.Out, d.In = net(d.Out, d.In), net(d.In, d.Out)
	return d
}

// sampleFolders hold projects that are only tested against, or shown as examples.
var sampleFolders = words.NewSet(`test tests __tests__ testdata test-data fixture fixtures __fixtures__ __mocks__ mocks example examples sample samples
	bench benches benchmarks demo demos playground playgrounds template templates node_modules vendor third_party`)

// isSample reports whether a file is a sample project's. What that uses is not the team's choice.
func isSample(file string) bool {
	for folder := range strings.SplitSeq(words.Lower(path.Dir(file)), "/") {
		if sampleFolders[folder] || strings.HasPrefix(folder, "template-") || strings.HasSuffix(folder, "-fixtures") {
			return true
		}
	}
	return false
}

func missing(file string, these, from names) []Dependency {
	var list []Dependency
	for _, name := range slices.Sorted(maps.Keys(these)) {
		if _, kept := from[name]; !kept && !strings.HasPrefix(name, "@types/") && !strings.HasPrefix(name, "types-") {
			list = append(list, Dependency{Name: name, File: file, Inherited: these[name], Partial: from.holdsMainPackageOf(name)})
		}
	}
	return list
}

// holdsMainPackageOf reports whether a list has the package that a scoped one is named after.
func (n names) holdsMainPackageOf(name string) bool {
	scope, _, isScoped := strings.Cut(name, "/")
	_, holds := n[strings.TrimPrefix(scope, "@")]
	return isScoped && holds
}

// net returns each of these once, unless the other side has it too.
func net(these, others []Dependency) []Dependency {
	const cancelled = -1
	at := map[string]int{}
	for _, other := range others {
		at[other.Name] = cancelled
	}
	var list []Dependency
	for _, dep := range these {
		switch i, seen := at[dep.Name]; {
		case !seen:
			at[dep.Name] = len(list)
			list = append(list, dep)
		case i != cancelled && list[i].Inherited && !dep.Inherited:
			list[i] = dep
		}
	}
	return list
}
