package records

import (
	"errors"
	"strings"

	"adrbot/internal/adr"
	markups "adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/content"
	"adrbot/render/internal/layout"
)

// Template writes records in one layout, for one log.
type Template struct {
	layout *layout.Layout
	from   *Templates
}

// Position is where a record will stand.
type Position struct {
	// Ref gives the record's own path, number and label.
	Ref adr.Ref
	// Numbered is false in a log whose records are named by date.
	Numbered bool
	// Repo is the repository's web address, or empty if it has none.
	Repo string
}

// Sections names what a person can fill, as keys of a draft's Sections. Those
// that every template has keep their names, whatever their headings are.
func (t *Template) Sections() []string {
	var keys []string
	for slot := range t.layout.Slots() {
		if key := slot.Key(); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// Unfilled names the sections that would be written as not stated. A missing
// reason is not among them: it has a question of its own.
func (t *Template) Unfilled(d adr.Draft) []string {
	words := content.New(d, t.layout, content.Setting{})
	var keys []string
	for slot := range t.layout.Slots() {
		if key := slot.Key(); key != "" && !slot.Optional && words.Value(slot) == "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// SlugLimit is the most characters that a record's slug may have.
func (t *Template) SlugLimit() int { return t.layout.SlugLimit }

// Record writes a draft in the log's markup and line ends. If the result does
// not read back as that draft, the error names the template's file and line.
func (t *Template) Record(d adr.Draft, at Position) (string, error) {
	if prose.Inline(d.Candidate.Title) == "" {
		return "", errors.New("a record needs a title")
	}
	words := content.New(d, t.layout, t.from.setting(at))
	form := t.layout.Holding(words.Keys())
	if len(d.Candidate.Paths) > 0 {
		form = form.WithPaths()
	}
	text, err := form.Fill(func(slot layout.Slot) string {
		if slot.Field == layout.Replaced {
			return words.Value(slot) // front matter is not Markdown
		}
		return t.from.protect(at.Ref.Path, words.Value(slot))
	})
	if err != nil {
		return "", err
	}
	text = t.from.formatted(text)
	if err := t.readBack(text, words, at); err != nil {
		return "", err
	}
	return text, nil
}

func (t *Templates) setting(at Position) content.Setting {
	return content.Setting{Ref: at.Ref, Numbered: at.Numbered, Repo: at.Repo, Records: t.folder.Records, Source: t.source, Exists: t.exists}
}

// Inline writes a quote for one line of a file in the log, with its links still working.
func (t *Templates) Inline(q adr.Quote, at Position) string {
	return prose.Inline(content.Relink(q, t.setting(at)))
}

func (t *Templates) exists(path string) bool {
	_, found := files.Lookup(t.tree, path)
	return found
}

// Finish fits one line of safe Markdown to the site and the formatter that will
// read it in a file of the log.
func (t *Templates) Finish(file, markdown string) string {
	if t.folder.Prettier {
		markdown = markups.Emphasis(markdown)
	}
	return t.protect(file, markdown)
}

func (t *Templates) protect(file, markdown string) string {
	if adr.MarkupOf(file) != adr.Markdown {
		return markdown
	}
	return t.folder.Site.Protect(file, markdown)
}

// formatted gives a whole record the log's formatting and line ends.
func (t *Templates) formatted(text string) string {
	if t.folder.Prettier && t.folder.Markup == adr.Markdown {
		text = markups.Prettify(text)
	}
	if t.folder.LineEnd == "\r\n" {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// source reads a quoted file for its link definitions. A record can do without.
func (t *Templates) source(path string) string {
	text, _, err := files.Text(t.tree, path)
	if err != nil {
		return ""
	}
	return text
}
