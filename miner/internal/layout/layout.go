// Package layout tells, from its path, what a file is to the miner.
package layout

import (
	"path"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/manifest"
)

// Kind is a kind of file.
type Kind int

// The kinds, in the order of miner.Role.
const (
	None Kind = iota
	Manifest
	Handoff
	Design
	Agent
	Rules
	PRD
	Changelog
)

// Layout is where one repository keeps things.
type Layout struct {
	cfg      config.Config
	handoffs config.Patterns // declared in a marker block
	logs     config.Patterns
}

var (
	// foreign folders hold other people's files, or samples of them.
	foreign  = words.NewSet("node_modules vendor third_party third-party thirdparty testdata fixtures __fixtures__ examples example samples templates _templates template site-packages")
	logNames = words.NewSet(`adr adrs decisions decision-log decision_log decisionlog decision-records decision_records architecture-decisions
		architecture_decisions architectural-decisions architecture-decision-records design-decisions`)
	docsFolders = words.NewSet("docs doc documentation")
	agentFiles  = words.NewSet("claude.md agents.md")
	notices     = words.NewSet("security code_of_conduct code-of-conduct support funding")
	changelogs  = words.NewSet("changelog changes history news releases release-notes release_notes releasenotes")
)

// Kind says what a path is. Where it fits two kinds, "no source" wins, then a
// handoff or a file named in the settings, then the lower tier.
func (l *Layout) Kind(file string) Kind {
	ext := strings.ToLower(path.Ext(file))
	if ext != ".md" && ext != ".markdown" && ext != ".mdx" {
		if manifest.Is(file) && !l.Ignored(file) {
			return Manifest
		}
		return None
	}
	lower := words.Lower(file)
	name := strings.TrimSuffix(path.Base(lower), ext)
	switch {
	case l.cfg.Ignore.Paths.Match(file) || isTemplate(lower, name):
		return None
	// Such a file is a source unless it holds records, which its name cannot tell.
	case name == "decisions" && !l.logs.Match(file) && !under(lower, logNames) && !under(lower, foreign):
		return Handoff
	case l.InLog(file):
		return None
	case l.cfg.Handoffs.Match(file):
		return Handoff
	case l.cfg.Primary.Match(file):
		return Design
	case l.cfg.PRDs.Match(file):
		return PRD
	case under(lower, foreign):
		return None
	case l.isHandoff(file, lower):
		return Handoff
	}
	return byName(lower, name)
}

func (l *Layout) isHandoff(file, lower string) bool {
	// A skill or a command about handoffs describes one; it is not one.
	if name := path.Base(lower); name == "skill.md" || strings.Contains(lower, ".claude/commands/") {
		return false
	}
	return words.HasAny(lower, handoffNames) || strings.Contains("/"+lower, "/.planning/") || l.handoffs.Match(file)
}

var (
	handoffNames = []string{"handoff", "handover", "hand-off"}
	prdFolders   = words.NewSet("prd prds")
	// changelogFolders hold a file for each entry, or for each release.
	changelogFolders = words.NewSet("changelog changelogs changelog.d .changelog .changeset .changes newsfragments release-notes release_notes releasenotes")
)

func byName(lower, name string) Kind {
	dir := path.Dir(lower)
	switch {
	case notices[name]:
		return None
	case name == "contributing" || strings.HasPrefix(lower, ".github/") || name == "readme" && dir == ".":
		return Rules
	case name == "readme" && under(lower, changelogFolders):
		return Design
	case changelogs[name] || under(lower, changelogFolders):
		return Changelog
	case under(lower, prdFolders) || strings.HasPrefix(name, "prd"):
		return PRD
	case agentFiles[path.Base(lower)]:
		return Agent
	case lower == "docs/model-strategy.md" || name == "readme" && under(lower, docsFolders):
		return Design
	}
	return None
}

func isTemplate(lower, name string) bool {
	name = strings.Trim(name, "_.")
	lastWord := name[strings.LastIndexAny(name, "-_.")+1:]
	return lastWord == "template" || strings.Contains(lower, "_template/") || strings.HasPrefix(lower, ".github/adrbot/")
}

// under reports whether any folder of a lower-case path has one of the names.
func under(lower string, names words.Set) bool {
	for folder := range strings.SplitSeq(path.Dir(lower), "/") {
		if names[folder] {
			return true
		}
	}
	return false
}

// Foreign reports whether a file is someone else's, or a sample.
func Foreign(file string) bool { return under(words.Lower(file), foreign) }

// Ignored reports whether a file says nothing about this repository's choices.
func (l *Layout) Ignored(file string) bool { return l.cfg.Ignore.Paths.Match(file) || Foreign(file) }

// InLog reports whether a file belongs to a decision log.
func (l *Layout) InLog(file string) bool {
	if l.logs.Match(file) {
		return true
	}
	ext := strings.ToLower(path.Ext(file))
	if adr.MarkupOf(file) == "" {
		return false
	}
	lower := words.Lower(file)
	name := strings.TrimSuffix(path.Base(lower), ext)
	return under(lower, logNames) || logNames[name] || strings.HasSuffix(name, "-not-logged")
}
