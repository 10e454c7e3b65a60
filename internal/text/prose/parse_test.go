package prose_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"adrbot/internal/text/prose"
)

func parsed(t rapid.TB, text string) *prose.Document {
	t.Helper()
	doc, err := prose.Parse("a.md", text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestParseFindsEachBlockAndItsLines(t *testing.T) {
	type block struct {
		Kind        prose.Kind
		Text, Lines string
	}
	want := []block{
		{prose.FrontMatter, "# note\nkey: value\n", "---\n# note\nkey: value\n---\n"},
		{prose.Heading, "One", "# One #\n"},
		{prose.Paragraph, "Some\ntext", "Some\ntext\n"},
		{prose.Heading, "Two", "Two\n---\n"},
		{prose.List, "a\n  b\n- c", "- a\n  b\n- c\n"},
		{prose.Code, "# code\n", "```sh\n# code\n```\n"},
		{prose.BlockQuote, "said", "> said\n"},
		{prose.HTML, "<!-- a\nb -->", "<!-- a\nb -->\n"},
		{prose.Rule, "", "***\n"},
		{prose.Table, "a | b |\n|---|---|\n| c | d", "| a | b |\n|---|---|\n| c | d |\n"},
	}
	for _, start := range []string{"", prose.BOM} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := start
			for _, b := range want {
				text += strings.ReplaceAll(b.Lines+"\n", "\n", lineEnd)
			}
			var got []block
			for _, b := range parsed(t, text).Blocks {
				got = append(got, block{b.Kind, strings.ReplaceAll(b.Span.Of(text), lineEnd, "\n"), strings.ReplaceAll(b.Lines.Of(text), lineEnd, "\n")})
			}
			if diff := cmp.Diff(want, got); diff != "" || prose.LineEnd(text) != lineEnd {
				t.Errorf("after %q, with %q (-want +got):\n%s", start, lineEnd, diff)
			}
		}
	}
}

func TestLineNumbers(t *testing.T) {
	doc := parsed(t, "a\r\n\nbc")
	for offset, want := range []int{1, 1, 1, 2, 3, 3} {
		if got := doc.Line(offset); got != want {
			t.Errorf("offset %d is on line %d, want %d", offset, got, want)
		}
	}
}

func TestSpansStayInsideTheText(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		text := hostile().Draw(t, "first") + hostile().Draw(t, "second")
		doc, whole := parsed(t, text), prose.Span{End: len(text)}
		for b := range doc.All() {
			if b.Span.Start > b.Span.End || !whole.Contains(b.Lines) || !b.Lines.Contains(b.Span) {
				t.Fatalf("block %+v of %q", b, text)
			}
		}
		end := 0
		for _, s := range doc.Hidden {
			if s.Empty() || s.Start < end || !whole.Contains(s) {
				t.Fatalf("hidden spans %v of %q", doc.Hidden, text)
			}
			end = s.End
		}
	})
}
