package prose_test

import (
	"testing"

	"pgregory.net/rapid"

	"adrbot/internal/text/prose"
)

func TestPlain(t *testing.T) {
	checkEach(t, prose.Plain, map[string]string{
		"**Use** `pgx`,\n  _not_ __pq__":           "Use pgx, not pq",
		"_one_ _two_":                              "one two",
		"snake_case_name and _private":             "snake_case_name and _private",
		"[the [v2] docs](a_(b).md) ![logo](l.png)": "the [v2] docs logo",
		"[the report][r] and grid[i][j]":           "the report and grid[i][j]",
		`\#1 &lt;b&gt; \[x\]`:                      "#1 <b> [x]",
		"@\u200bmaya":                              "@maya",
	})
}

func TestEscapingKeepsThePlainForm(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		text := hostile().Draw(t, "text")
		for _, escaped := range []string{prose.Inline(text), prose.Line(text), prose.TableCell(prose.Inline(text))} {
			if got, want := prose.Plain(escaped), prose.Plain(text); got != want {
				t.Fatalf("%q gives %q, want %q", escaped, got, want)
			}
		}
	})
}
