package adopt

import (
	"slices"
	"testing"

	"adrbot/internal/adr"
)

// A new record must take the headings that the log's reader sees, and no others.
func TestHeadingsAreThoseThatTheReaderSees(t *testing.T) {
	for name, c := range map[string]struct {
		language adr.Markup
		text     string
	}{
		"two-line AsciiDoc headings":   {adr.AsciiDoc, "Title\n=====\n\nContext\n-------\n\nText.\n"},
		"hashes in AsciiDoc":           {adr.AsciiDoc, "# Title\n\n## Context\n"},
		"a heading in AsciiDoc code":   {adr.AsciiDoc, "= Title\n\n== Context\n\n```\n== Example\n```\n"},
		"dots under an rST heading":    {adr.ReStructuredText, "Title\n=====\n\nContext\n.......\n"},
		"an indented example in rST":   {adr.ReStructuredText, "Title\n=====\n\nContext\n-------\n\n::\n\n  Example\n~~~~~~~\n"},
		"a rule that opens a Markdown": {adr.Markdown, "---\n# Title\n\n## Context\n\n---\n"},
	} {
		s, err := scan("record", c.text, c.language)
		if err != nil {
			t.Fatal(err)
		}
		headings := slices.DeleteFunc(s.lines, func(l textLine) bool { return l.level == 0 })
		if want := []textLine{{"Title", 1}, {"Context", 2}}; !slices.Equal(headings, want) {
			t.Errorf("%s: got %v", name, headings)
		}
	}
}
