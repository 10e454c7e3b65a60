package render

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/internal/record"
	"adrbot/render/internal/content"
	"adrbot/render/internal/layout"
)

var recordExtensions = map[adr.Markup]string{adr.Markdown: ".md", adr.ReStructuredText: ".rst", adr.AsciiDoc: ".adoc"}

// readBack reads a record as the log will, and blames the template for
// whatever does not come back.
func (t *Template) readBack(text string, d adr.Draft, words *content.Content, at Position) error {
	// The name has no slug, or a title that was lost would be taken from it.
	name := record.ReadName(at.Ref.Path)
	file := cmp.Or(at.Ref.Label, "0") + recordExtensions[t.from.folder.Markup]
	r := record.Parse(path.Join(path.Dir(at.Ref.Path), file), text)
	fault := func(field layout.Field, why string) error {
		return t.layout.Fault(field, "a record written from this template cannot be read back: %s", why)
	}
	switch {
	case r.Unreadable != "":
		return fault("", r.Unreadable)
	case !sameTitle(r.Title, words.Value(layout.Slot{Field: layout.Title})):
		return fault(layout.Title, "the title must be its first heading, with at most its number before it")
	case at.Numbered && name.Numbered() && !t.from.folder.SingleFile && name.Number != at.Ref.Number:
		return fault(layout.Title, "its file's name holds another number")
	case r.Status != words.Status() || len(r.SupersededBy) > 0:
		return fault(layout.Status, `the status must stand under a "Status" heading, or after that label near the top`)
	case len(r.Evidence) <= len(d.Candidate.Corroborating):
		return fault(layout.Evidence, `the evidence must stand under an "Evidence" heading`)
	}
	return nil
}

// sameTitle compares letters alone, since markups escape signs differently.
// The reader may take a title's own opening, as in "ADR: use pgx", for a label.
func sameTitle(read, written string) bool {
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, prose.Plain(text))
	}
	return strings.HasSuffix(letters(written), letters(read)) && (letters(read) != "" || letters(written) == "")
}
