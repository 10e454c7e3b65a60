package prose_test

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"adrbot/internal/text/prose"
)

func checkEach(t *testing.T, f func(string) string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := f(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestInline(t *testing.T) {
	checkEach(t, prose.Inline, map[string]string{
		"keep *this*, `a<b` and [that](x.md)": "keep *this*, `a<b` and [that](x.md)",
		"two\r\n  lines\x00\x1b":              "two lines",
		"<b>bold</b> <https://example.com>":   "&lt;b>bold&lt;/b> <https://example.com>",
		"<!-- BEGIN x -->":                    "&lt;!-- BEGIN x -->",
		"`<!-- x -->`":                        "\\`&lt;!-- x -->\\`",
		"open ``tick`":                        "open \\`\\`tick\\`",
		`\<b> \* ends\`:                       `&lt;b> \* ends\\`,
	})
}

func TestLine(t *testing.T) {
	checkEach(t, prose.Line, map[string]string{
		"## Status": `\## Status`, "#41 did it": "#41 did it", "> quote": `\> quote`, "- item": `\- item`, "---": `\---`, "===": `\===`,
		"12. item": `12\. item`, "1.5 times": "1.5 times", "~~~go": `\~~~go`, "| a |": `\| a |`, "[x] done": `\[x] done`, "[a]: b": `\[a]: b`,
		"**bold**": "**bold**", "    code": "code",
	})
}

func TestParagraphs(t *testing.T) {
	checkEach(t, prose.Paragraphs, map[string]string{
		"one\ntwo\r\n\r\n\r\nthree\n":           "one two\n\nthree",
		"List:\n- a\n  b\n    * c\n2) d":        "List:\n- a b\n  * c\n2) d",
		"  1. a\n     - b\n\t\t\t\t- c\n  2. d": "1. a\n   - b\n   - c\n2. d",
		"- a\n\ntext\n  - b":                    "- a\n\ntext\n- b",
		"Title\n---\n\n# Two\n\n- # item":       "Title ---\n\n\\# Two\n\n- \\# item",
		" \n\n":                                 "",
	})
}

func TestLiteral(t *testing.T) {
	checkEach(t, prose.Literal, map[string]string{"a_b*[c]`d`\n<e>&~\\": "a\\_b\\*\\[c\\]\\`d\\` &lt;e>&amp;\\~\\\\"})
}

func TestTableCell(t *testing.T) {
	checkEach(t, prose.TableCell, map[string]string{"a | `b|c`\nd": "a \\| `b\\|c` d", `a \| b \\| c`: `a \| b \| c`})
}

func TestQuoted(t *testing.T) {
	checkEach(t, prose.Quoted, map[string]string{"one\n\n- two\n": "> one\n>\n> - two"})
}

// hostile makes text of everything that means something in Markdown.
func hostile() *rapid.Generator[string] {
	pieces := []string{
		"\n", "\n\n", "\r", "\t", " ", "    ", "# ", "#", "> ", "- ", "* ", "+ ", "1. ", "-", "---", "===", "***", "___", "|", "|-|", ":-", "`", "```", "~~~",
		"~~", "<", "<!--", "-->", "<div>", "<https://a.b/", ">", `\`, "[", "]", "[a]: b", "(", ")", "](", "*", "_", "&", "word", "é", "\u00a0", "\x00",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 10), func(parts []string) string { return strings.Join(parts, "") })
}

func checkSeeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func TestEscapedTextStaysText(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		text := hostile().Draw(t, "text")
		page := "Before\n" + prose.Line(text) + "\n\n" + prose.Paragraphs(text) + "\n\n" + prose.Quoted(prose.Paragraphs(text)) +
			"\n\n| a | b |\n|-|-|\n| " + prose.TableCell(prose.Inline(text)) + " | last |\n\n# End\n"
		doc, err := prose.Parse("page", page)
		if err != nil {
			t.Fatal(err)
		}
		count, last := map[prose.Kind]int{}, ""
		for b := range doc.All() {
			if count[b.Kind]++; b.Kind == prose.Cell {
				last = b.Span.Of(page)
			}
		}
		if count[prose.Heading] != 1 || count[prose.BlockQuote] != 1 || count[prose.Table] != 1 || last != "last" ||
			count[prose.Code]+count[prose.HTML]+count[prose.Rule] > 0 || strings.Contains(page, "<!--") {
			t.Fatalf("blocks %v in:\n%s", count, page)
		}
	})
}
