package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
)

// Folders returns those that a proposal governs, if the change plainly shows them.
func (c *Change) Folders(p Proposal) []string {
	isListedInFull := len(c.Paths) >= c.FileCount
	if c.IsAside(p) || p.isProjectWide() || !isListedInFull {
		return nil
	}
	folders := adr.ClaimedFolders(p.Title, c.Paths, c.Removed)
	isElsewhere := func(d manifest.Dependency) bool { return !touchesAny(d.File, folders) }
	if slices.ContainsFunc(slices.Concat(p.Out, p.In), isElsewhere) {
		return nil
	}
	return folders
}

// touchesAny reports whether a manifest stands in or above one of some folders. A swap
// in any other manifest governs more than those folders.
func touchesAny(file string, folders []string) bool {
	home, _ := path.Split(file)
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(folder, home) || strings.HasPrefix(home, folder) })
}

// IsAside reports whether the change as a whole is about something else than a
// proposal, or about more.
func (c *Change) IsAside(p Proposal) bool {
	titleIsSilent := p.from == inDiff && !p.Topic().Names(c.Title.Text)
	return p.Shared || titleIsSilent
}

var (
	// projectJob matches the jobs of tools that serve a whole project, as package tech names them.
	projectJob = lazy.Regexp(`package manager|build backend|build system|task runner|linter|type checker|monorepo tool|version manager|hook manager|test runner|bundler|dependency updater`)
	// projectMatter matches what a title may settle for a whole project.
	projectMatter = lazy.Regexp(`(?i)\b(?:(?:python|py|node(?:\.js)?|go|ruby|java|php|rust) ?v?\d|msrv|minimum \S+ version|pyproject|build (?:system|backend)|workspaces?\b|monorepo|` +
		`copyright|licen[sc]e\b|[\w-]*lint(?:ers?|ing)?\b|(?:code|source) formatt|test runner|package manager|build tool|(?:umd|esm|commonjs|cjs)\b)`)
)

// isProjectWide reports whether a choice reaches further than the files that had to change.
func (p *Proposal) isProjectWide() bool {
	servesProject := func(name tech.Name) bool { return projectJob().MatchString(name.Family) }
	return p.Choice.Form == choice.FormLicence || projectMatter().MatchString(p.Title) ||
		slices.ContainsFunc(tech.In(p.Choice.Chosen+", "+p.Choice.Losers()), servesProject)
}
