package adr

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// AppliesTo is the label under which a record lists the paths that it governs.
const AppliesTo = "Applies to"

// maxFolders is how many paths sum up a change.
const maxFolders = 3

// Folders sums up a change's files as a few folders, each ending in a slash. A
// file at the root stands for itself. A change that is spread over the whole
// repository gives none, and so does one that touches only routine files.
func Folders(changed []string) []string {
	files := slices.DeleteFunc(slices.Clone(changed), IsRoutine)
	if code := slices.DeleteFunc(slices.Clone(files), accompaniesCode); len(code) > 0 {
		files = code
	}
	return sumUp(files)
}

// sumUp is [Folders] for files that all count.
func sumUp(files []string) []string {
	counts := map[string]int{}
	deepest := 0
	for _, file := range files {
		folder, _ := path.Split(file)
		counts[cmp.Or(folder, file)]++
		deepest = max(deepest, strings.Count(folder, "/"))
	}
	joinNested(counts)
	for depth := deepest - 1; depth >= 2 && len(counts) > maxFolders; depth-- {
		joinSiblings(counts, depth)
	}
	// A folder at the top, such as src/, says little, so it is the last resort.
	if folders := busiest(counts, len(files)); folders != nil {
		return folders
	}
	joinSiblings(counts, 1)
	return busiest(counts, len(files))
}

// joinNested counts each folder as part of any other that holds it.
func joinNested(counts map[string]int) {
	outer := ""
	for _, folder := range slices.Sorted(maps.Keys(counts)) {
		if strings.HasSuffix(outer, "/") && strings.HasPrefix(folder, outer) {
			counts[outer] += counts[folder]
			delete(counts, folder)
		} else {
			outer = folder
		}
	}
}

// joinSiblings puts the ancestor at some depth in place of the folders that share it.
func joinSiblings(counts map[string]int, depth int) {
	below := map[string]int{}
	for folder := range counts {
		if parts := strings.SplitAfter(folder, "/"); len(parts) > depth {
			below[strings.Join(parts[:depth], "")]++
		}
	}
	for ancestor, folders := range below {
		if folders > 1 {
			counts[ancestor] = 0
		}
	}
	joinNested(counts)
}

// busiest returns the few folders with most files, if they hold most of the change.
func busiest(counts map[string]int, total int) []string {
	folders := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(folders, func(a, b string) int { return counts[b] - counts[a] })
	folders = folders[:min(len(folders), maxFolders)]
	held := 0
	for _, folder := range folders {
		held += counts[folder]
	}
	if 2*held <= total {
		return nil
	}
	slices.Sort(folders)
	return folders
}

// routineFiles are matched against a file's name in lower case. They must cover the
// manifests that the miner reads; a test there checks that.
var routineFiles = []string{
	"go.mod", "go.sum", "go.work", "package.json", "cargo.toml", "pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "pipfile",
	"gemfile", "pom.xml", "build.gradle*", "settings.gradle*", "libs.versions.toml", "composer.json", "mix.exs", "*.csproj", "*.gemspec",
	"directory.packages.props", "*.lock", "*.lockb", "*-lock.*",
	"readme", "readme.*", "changelog*", "changes", "changes.*", "license*", "notice*", "version", ".gitignore", "agents.md", "claude.md",
	"authors", "authors.md", "authors.rst", "authors.txt", "contributors", "contributors.md", "contributors.rst", "citation.cff",
}

// changelogFolders hold a note for each change.
var changelogFolders = []string{".changeset", ".changelog", "changelog", "changelog.d", "changes", "news", "newsfragments"}

// IsRoutine reports whether all kinds of work touch a file, as they do a list of
// dependencies or a changelog. To change one says nothing of what a change is about.
func IsRoutine(file string) bool {
	name := strings.ToLower(path.Base(file))
	top, _, isNested := strings.Cut(file, "/")
	return isNested && slices.Contains(changelogFolders, top) || matchesAny(routineFiles, name)
}

var (
	companionFiles   = []string{"*_test.*", "*.test.*", "*.spec.*", "test_*", "*.snap"}
	companionFolders = []string{"test", "tests", "__tests__", "testdata", "spec", "e2e", "fixtures", "doc", "docs", "examples", "vendor"}
)

// accompaniesCode reports whether a file is a test, a document or a vendored copy.
func accompaniesCode(file string) bool {
	folder, name := path.Split(strings.ToLower(file))
	isCompanion := func(part string) bool { return slices.Contains(companionFolders, part) }
	return MarkupOf(name) != "" || matchesAny(companionFiles, name) || slices.ContainsFunc(strings.Split(folder, "/"), isCompanion)
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the patterns are ours, and well formed
		return matches
	})
}
