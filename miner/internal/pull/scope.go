package pull

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/tech"
)

// Folders returns those that a proposal governs, if the change plainly shows them.
func (c *Change) Folders(p Proposal) []string {
	isListedInFull := len(c.Paths) >= c.FileCount
	if c.IsAside(p) || p.isProjectWide() || !isListedInFull {
		return nil
	}
	return adr.ClaimedFolders(p.Title, c.Paths, c.Removed)
}

// IsAside reports whether the change as a whole is about something else than a
// proposal, or about more.
func (c *Change) IsAside(p Proposal) bool {
	titleIsSilent := p.from == inDiff && !p.Topic().Names(c.Title.Text)
	return p.Shared || titleIsSilent
}

var (
	// projectJob matches the jobs of tools that serve a whole project, as package tech names them.
	projectJob = lazy.Regexp(`package manager|build backend|build system|task runner|linter|type checker|monorepo tool|version manager|hook manager`)
	// projectMatter matches what a title may settle for a whole project.
	projectMatter = lazy.Regexp(`(?i)\b(?:(?:python|py|node(?:\.js)?|go|ruby|java|php|rust) ?v?\d|msrv|pyproject|build (?:system|backend)|workspaces?\b|monorepo|copyright)`)
)

// isProjectWide reports whether a choice reaches further than the files that had to change.
func (p *Proposal) isProjectWide() bool {
	servesProject := func(name tech.Name) bool { return projectJob().MatchString(name.Family) }
	return p.Choice.Form == choice.FormLicence || projectMatter().MatchString(p.Title) ||
		slices.ContainsFunc(tech.In(p.Choice.Chosen+", "+p.Choice.Losers()), servesProject)
}
