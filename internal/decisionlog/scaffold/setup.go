// Package scaffold writes the files that stand around a log: its README, the
// template that people copy, and the block that tells coding agents how the log
// is kept.
package scaffold

import (
	"cmp"
	_ "embed" // for the README
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

//go:embed readme.md
var readme string

// generatedIndex is the page that holds the index where there is no README.
const generatedIndex = "INDEX.md"

// Log is what setting up needs to know about a log, which need not exist yet.
type Log struct {
	// Dir is the log's folder, or its file.
	Dir        string
	SingleFile bool
	// Published says that the log is inside a site, whose generator would hide
	// a file that starts with an underscore, and so break the link to it.
	Published bool
	Site      markup.Site
	// TemplatePath is the template that the log has already, if any.
	TemplatePath string
	// Markup is that of the records. Empty is Markdown.
	Markup adr.Markup
	// LineEnd is "\r\n", or else "\n".
	LineEnd string
}

// Setup returns the README and the template that a log lacks, and never a
// change to a file that exists. The README has no index yet.
//
// Blank is the template's text. It should have the layout of the log's
// records, since later ones will follow it.
func Setup(tree files.Tree, log Log, blank string) []files.Change {
	var changes []files.Change
	template, missing := log.template(tree)
	if log.lacksReadme(tree) {
		name := "README.md"
		if log.Site.Generator == markup.Hugo {
			name = markup.SectionPage
		}
		link := adr.Links{From: log.Dir}.Record(adr.Ref{Path: template, Label: "the template"})
		text := strings.Replace(log.Site.Page(readme), "{{template}}", link, 1)
		changes = append(changes, files.Change{Path: path.Join(log.Dir, name), Text: withLineEnds(text, log.LineEnd)})
	}
	if missing {
		changes = append(changes, files.Change{Path: template, Text: blank})
	}
	return changes
}

// SetupApplies reports whether Setup would add anything. It reads no file.
func SetupApplies(tree files.Tree, log Log) bool {
	_, missing := log.template(tree)
	return missing || log.lacksReadme(tree)
}

func (l Log) lacksReadme(tree files.Tree) bool {
	return !l.SingleFile && l.find(tree, func(file string) bool {
		return record.IsFrontPage(file) && path.Base(file) != generatedIndex || strings.EqualFold(path.Base(file), "README")
	}) == ""
}

// template gives the path of the log's template, and whether it is yet to be written.
func (l Log) template(tree files.Tree) (file string, missing bool) {
	existing := cmp.Or(l.TemplatePath, l.find(tree, func(file string) bool {
		return strings.EqualFold(strings.TrimPrefix(strings.TrimSuffix(path.Base(file), path.Ext(file)), "_"), "template")
	}))
	if existing != "" || l.SingleFile {
		return existing, false
	}
	name := "_TEMPLATE"
	if l.Published {
		name = "TEMPLATE"
	}
	return path.Join(l.Dir, name+l.Markup.Extension()), true
}

// find returns the first file in the log's own folder that matches, or "".
func (l Log) find(tree files.Tree, match func(file string) bool) string {
	entries := files.Under(tree, l.Dir)
	if i := slices.IndexFunc(entries, func(e files.Entry) bool { return path.Dir(e.Path) == l.Dir && match(e.Path) }); i >= 0 {
		return entries[i].Path
	}
	return ""
}

func withLineEnds(text, lineEnd string) string {
	return strings.ReplaceAll(text, "\n", cmp.Or(lineEnd, "\n"))
}
