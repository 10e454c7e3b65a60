package prose_test

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/text/prose"
)

// In these cases a bar marks where the text is cut.
var sentenceCases = []string{
	"One. |Two! |Three? |four",
	"We run Node.js 20.1 here. |It works.",
	"Call `a. B()` first. |Then ``x ` y. Z`` too.",
	"Some tools, e.g. Vite, i.e. the fast ones, vs. the rest. |Done.",
	"Lint, format, etc. are run. |Lint, format, etc. |Then test.",
	"See [the guide. Really](https://example.com/a.b?c=d). |Or https://example.com/x. |Done.",
	"It is slow (very. Truly). |**So we left.** |\"Good.\" |Yes.",
	"A bracket ( left open. |Still cut.",
	"This line is wrapped at the usual width, and so it goes on in\nPostgres terms on the next. |Done.",
	"This line is wrapped at the usual width, and so it goes on in\r\nPostgres terms on the next.\r\n|Done.",
	"A short line\n|Another thought",
	"A short line that ends with\nPostgres",
	"**Decision:** use the one that we had, which is long enough to be wrapped\n|**Why:** habit",
	"速いです。|小さいです。",
}

func cutAt(marked string, split func(string, prose.Span) []prose.Span) (got, want []string) {
	const margin = "Before. "
	text := margin + strings.ReplaceAll(marked, "|", "")
	for _, span := range split(text+" After.", prose.Span{Start: len(margin), End: len(text)}) {
		got = append(got, span.Of(text))
	}
	for part := range strings.SplitSeq(marked, "|") {
		want = append(want, strings.TrimSpace(part))
	}
	return got, want
}

func TestSentences(t *testing.T) {
	for _, marked := range sentenceCases {
		if got, want := cutAt(marked, prose.Sentences); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestClauses(t *testing.T) {
	for text, want := range map[string][]string{
		"one — two—three; four: five - six -- seven":         {"one", "two", "three", "four", "five", "six", "seven"},
		"a well-known `x; y` (p — q) \"r: s\" at 10:30; end": {"a well-known `x; y` (p — q) \"r: s\" at 10:30", "end"},
		"**Label:** text;\r\nmore":                           {"**Label", "text", "more"},
	} {
		if got, _ := cutAt(text, prose.Clauses); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func FuzzSentences(f *testing.F) {
	for _, marked := range sentenceCases {
		f.Add(marked)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if masked := prose.MaskQuoted(prose.MaskAsides(prose.Mask(text))); len(masked) != len(text) {
			t.Fatalf("masking changed the length from %d to %d", len(text), len(masked))
		}
		end := 0
		for _, sentence := range prose.Sentences(text, prose.Span{End: len(text)}) {
			if sentence.Empty() || strings.TrimSpace(text[end:sentence.Start]) != "" {
				t.Fatalf("%q was lost before %q", text[end:sentence.Start], sentence.Of(text))
			}
			for _, clause := range prose.Clauses(text, sentence) {
				if !sentence.Contains(clause) {
					t.Fatalf("the clause %v is outside its sentence %v", clause, sentence)
				}
			}
			end = sentence.End
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Fatalf("%q was lost at the end", text[end:])
		}
	})
}
