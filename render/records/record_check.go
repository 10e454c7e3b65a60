package records

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/content"
	"adrbot/render/internal/layout"
)

// readBack reads a record as the log will, and blames the template for
// whatever does not come back.
func (t *Template) readBack(text string, words *content.Content, at Position) error {
	r := t.from.folder.read(text, at)
	fault := func(field layout.Field, why string) error {
		return t.layout.Fault(field, "a record written from this template cannot be read back: %s", why)
	}
	// A record in a file of its own takes its number from the file's name.
	misnumbered := t.from.folder.SingleFile && at.Numbered && (!r.Numbered || r.Number != at.Ref.Number)
	switch {
	case r.Unreadable != "":
		return fault("", r.Unreadable)
	case !sameTitle(r.Title, words.Value(layout.Slot{Field: layout.Title})):
		return fault(layout.Title, "the title must be its first heading, with at most its number before it")
	case misnumbered:
		return fault(layout.Title, fmt.Sprintf("it is not read as number %d", at.Ref.Number))
	case r.Status != words.Status() || len(r.SupersededBy) > 0:
		return fault(layout.Status, `the status must stand under a "Status" heading, or after that label near the top`)
	case len(r.Evidence) == 0:
		return fault(layout.Evidence, `the evidence must stand under an "Evidence" heading`)
	}
	return nil
}

func (f Folder) read(text string, at Position) adr.Record {
	if f.SingleFile {
		entries, err := record.Entries(at.Ref.Path, text)
		if err != nil || len(entries) != 1 {
			return adr.Record{Unreadable: "it is not read as one entry of the log"}
		}
		return entries[0].Record
	}
	// The name has no slug, or a title that was lost would be taken from it.
	name := cmp.Or(record.ReadName(at.Ref.Path).Label(), at.Ref.Label, "_")
	return record.Parse(path.Join(path.Dir(at.Ref.Path), name+f.Markup.Extension()), text)
}

// sameTitle compares letters alone, since markups escape signs differently.
// The reader may keep a log's label as part of the title, or take the title's
// own opening, as in "ADR: use pgx", for a label.
func sameTitle(read, written string) bool {
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, prose.Plain(text))
	}
	read, written = letters(read), letters(written)
	return strings.Contains(read, written) || read != "" && strings.HasSuffix(written, read)
}
