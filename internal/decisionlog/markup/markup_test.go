package markup_test

import (
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
)

var (
	rst      = markup.Style{Markup: adr.ReStructuredText, Adornments: []markup.Adornment{{Mark: '=', Overline: true}, {Mark: '='}}}
	asciiDoc = markup.Style{Markup: adr.AsciiDoc}
)

func TestBlocks(t *testing.T) {
	for _, tt := range []struct{ markdown, rst, asciiDoc string }{
		{"*a* **b** `c` [d](e.md)", "*a* **b** ``c`` `d <e.md>`__", "_a_ *b* `c` link:e.md[d]"},
		{"`a_*`s and snake_case_name", "``a_*``\\ s and snake_case_name", "``+a_*+``s and snake_case_name"},
		{`\*a\* b\_\_ |c| {d}`, `\*a\* b\_\_ \|c\| {d}`, "&#42;a&#42; b&#95;&#95; &#124;c&#124; &#123;d}"},
		{"[a\\]&lt;b](https://c.d/e`f)", "`a]\\<b <https://c.d/e%60f>`__", "https://c.d/e%60f[a&#93;&#60;b]"},
		{".. raw:: html&#10;x::", `\.. raw:: html x:\:`, "{empty}.. raw:&#58; html x:&#58;"},
		{"include::secret[]", "include::secret[]", "include:&#58;secret&#91;]"},
		{`\== Status`, `\== Status`, "{empty}== Status"},
		{"A. Smith said so", `\A. Smith said so`, "{empty}A. Smith said so"},
		{"1. a\n2. b\n\n> c", "#. a\n#. b\n\n..\n\n    c", ". a\n. b\n\n> c"},
		{"- a\n  > b\n- c", "- a\n\n      b\n\n- c", "* a\n+\n> b\n\n* c"},
	} {
		if got := rst.Blocks(tt.markdown); got != tt.rst {
			t.Errorf("%q in reStructuredText is %q, want %q", tt.markdown, got, tt.rst)
		}
		if got := asciiDoc.Blocks(tt.markdown); got != tt.asciiDoc {
			t.Errorf("%q in AsciiDoc is %q, want %q", tt.markdown, got, tt.asciiDoc)
		}
	}
}

func TestHeading(t *testing.T) {
	for want, got := range map[string]string{
		"=====\nTitle\n=====": rst.Heading(1, "Title"),
		"日本語 A\n========":     rst.Heading(2, "日本語 A"),
		"Deeper\n------":      rst.Heading(3, "Deeper"),
		"=== Deeper":          asciiDoc.Heading(3, "Deeper"),
		"## Use C#":           markup.Style{}.Heading(2, "Use C#"),
		`# Comment with \#`:   markup.Style{}.Heading(1, "Comment with #"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
