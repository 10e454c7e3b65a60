package index

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

func refresh(tree files.Tree, opts Options) ([]files.Change, error) {
	log, err := logdir.Find(tree, logdir.Options{})
	if err != nil {
		return nil, err
	}
	return Refresh(tree, log, opts)
}

// written refreshes the index, and checks that a second run has nothing to do.
func written(t *testing.T, tree files.Map) files.Change {
	t.Helper()
	changes, err := refresh(tree, Options{})
	if err != nil || len(changes) != 1 {
		t.Fatal(changes, err)
	}
	tree[changes[0].Path] = changes[0].Text
	if again, err := refresh(tree, Options{}); err != nil || len(again) > 0 {
		t.Fatal("not current after a refresh:", err)
	}
	return changes[0]
}

func TestRegion(t *testing.T) {
	got := written(t, files.Map{
		"my adrs/0001-a b.md":   "# 1. Use \"x\" | `y|z` #2 [a] <!-- END decisions-index -->!\n\nStatus: Superseded by [2](0002-b.md)\n\n## Follow-up\n\n- one\n- two\n",
		"my adrs/0002-b.md":     "# B\n\nStatus: Accepted\nDate: 2020-01-02 *(approx.)*\n\n## Decision\n\n*(reason not stated)*\n",
		"my adrs/0003-c.md":     "",
		"my adrs/web/0004-d.md": "# D\n\n## Evidence\n\n- **Primary:** [n.md](../../n.md)\n  > words\n",
	})
	want := files.Change{Path: "my adrs/INDEX.md", Text: begin + "\n\n" + opening + "<!-- prettier-ignore -->\n" + header + "\n" +
		"| [0001](./0001-a%20b.md) | Use \"x\" \\| `y\\|z` #2 [a] &lt;!-- END decisions-index -->! | — | Superseded by [0002](./0002-b.md) | — | 2 | — |\n" +
		"| [0002](./0002-b.md) | B *(reason not stated)* | 2020-01-02 *(approx.)* | Accepted | [0001](./0001-a%20b.md) | — | — |\n" +
		"| [0003](./0003-c.md) | c | — | *(unreadable)* | — | — | — |\n" +
		"| [0004](./web/0004-d.md) | D | — | — | — | — | [n.md](../n.md) |\n" +
		"\n```mermaid\nflowchart LR\n" +
		"  r1[\"0001 · Use #quot;x#quot; #124; y#124;z #35;2 #91;a#93; #60;!-- END decisions-index --#62;!\"]:::superseded\n" +
		"  r2[\"0002 · B\"]\n  r1 --> r2\n" + graphClosing + "```\n\n" +
		"Each arrow leads from a superseded record to its successor. 2 other records are in no supersession.\n\n" + end + "\n"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const emptyRegion = begin + "\n" + end

func TestNothingOutsideChanges(t *testing.T) {
	fenced := "```\n" + emptyRegion + "\n```\n\nSee `" + begin + "`.\n\n> " + end + "\n"
	for _, c := range []struct{ file, text, before, after string }{
		{"readme.md", "# Log", "# Log\n\n", "\n"},
		{"README.md", fenced, fenced + "\n", "\n"},
		{"README.md", prose.BOM + "a \r\n\r\n" + begin + "\r\nstale\r\n" + end + " \r\nb", prose.BOM + "a \r\n\r\n", " \r\nb"},
		{"index.md", "# Site page\n", "# Site page\n\n", "\n"},
	} {
		got := written(t, files.Map{"adr/0001-a.md": "# A", "adr/" + c.file: c.text})
		if got.Path != "adr/"+c.file || !strings.HasPrefix(got.Text, c.before+begin) || !strings.HasSuffix(got.Text, end+c.after) || strings.Contains(got.Text, "mermaid") {
			t.Errorf("%q became %q", c.text, got.Text)
		}
		eol := prose.LineEnd(c.text)
		if strings.Count(got.Text, "\n") != strings.Count(got.Text, eol) {
			t.Errorf("mixed line ends in %q", got.Text)
		}
		if blank, err := Blank(got.Path, got.Text); err != nil || blank != c.before+begin+eol+end+c.after {
			t.Errorf("blanked to %q, %v", blank, err)
		}
	}
}

func TestWhereItLives(t *testing.T) {
	for _, c := range []struct {
		tree files.Map
		opts Options
		want string
	}{
		{files.Map{"adr/1-a.md": "# A", "adr/README.md": "x", "adr/INDEX.md": emptyRegion}, Options{OnlyExisting: true}, "adr/INDEX.md"},
		{files.Map{"adr/1-a.md": "# A", "adr/README.md": "x"}, Options{OnlyExisting: true}, ""},
		{files.Map{"adr/1-a.rst": "A a\n===", "adr/README.rst": "x"}, Options{}, "adr/INDEX.md"},
		{files.Map{"DECISIONS.md": "## D-001 A\n"}, Options{}, ""},
		{files.Map{"DECISIONS.md": emptyRegion + "\n\n## D-001 A\n"}, Options{}, "DECISIONS.md"},
	} {
		changes, err := refresh(c.tree, c.opts)
		if err != nil || (len(changes) == 0) != (c.want == "") || len(changes) > 0 && changes[0].Path != c.want {
			t.Errorf("%v: %v, %v", c.tree, changes, err)
		}
	}
}

func TestBadMarkers(t *testing.T) {
	for readme, want := range map[string]string{
		"a\n\n" + begin + "\nb\n":             "adr/README.md:3",
		end + "\n" + begin:                    "adr/README.md:1",
		emptyRegion + "\n" + emptyRegion:      "adr/README.md:3",
		begin + "\n\n```\n" + end + "\n```\n": "adr/README.md:1",
		"a\n\n```\nopen\n":                    "adr/README.md:4",
		emptyRegion:                           "adr/INDEX.md:2",
	} {
		tree := files.Map{"adr/1-a.md": "# A", "adr/README.md": readme}
		if readme == emptyRegion {
			tree["adr/INDEX.md"] = "\n" + emptyRegion
		}
		changes, err := refresh(tree, Options{})
		if e, ok := errors.AsType[*MarkerError](err); !ok || fmt.Sprint(e.Path, ":", e.Line) != want || changes != nil {
			t.Errorf("%q: %v, want %s", readme, err, want)
		}
	}
}

// largeLog has records of about a kilobyte. Each that is a multiple of every is superseded.
func largeLog(records, every int) files.Map {
	const prose = "The nightly import loads two million rows, and takes 40 minutes with one statement for each of them."
	tree := files.Map{"docs/adr/README.md": "# Decisions\n"}
	for n := 1; n <= records; n++ {
		status := "Accepted"
		if n%every == 0 && n < records {
			status = fmt.Sprintf("Superseded by [%04d](./%04[1]d-choice.md)", n+1)
		}
		tree[fmt.Sprintf("docs/adr/%04d-choice.md", n)] = fmt.Sprintf("# %04d. Use queue %[1]d for the nightly import, not the shared one\n\n- **Status:** %s\n- **Date:** 2024-03-02\n\n"+
			"## Context\n\n> %s\n>\n> %[3]s\n\n## Decision\n\nWe chose a queue over a table.\n\n> %[3]s\n\n## Alternatives considered\n\n- a table\n\n## Consequences\n\n%[3]s\n\n"+
			"## Evidence\n\n- **Primary:** [#%[1]d](https://example.com/acme/shop/pull/%[1]d) description\n  > %[3]s\n- **Rationale:** stated in the primary source\n\n"+
			"## Follow-up\n\n*(none yet)*\n", n, status, prose)
	}
	return tree
}

func TestLargeLog(t *testing.T) {
	text := written(t, largeLog(10_000, 2)).Text
	_, graph, _ := strings.Cut(text, "```mermaid\n")
	graph, _, _ = strings.Cut(graph, "```")
	edges := strings.Count(graph, "-->")
	if len(text) <= prose.MaxBytes || len(graph) > maxCharacters || edges < 200 || edges > maxEdges || !strings.Contains(text, fmt.Sprintf("limits: %d.", 4999-edges)) {
		t.Errorf("%d bytes, with a graph of %d and %d edges", len(text), len(graph), edges)
	}
}

func BenchmarkFindAndIndex(b *testing.B) {
	for _, records := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(records), func(b *testing.B) {
			tree := files.NewOverlay(largeLog(records, 20))
			b.ReportAllocs()
			for b.Loop() {
				if changes, err := refresh(tree, Options{}); err != nil || len(changes) != 1 {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOnlyOtherWordsMakeAnIndexStale(t *testing.T) {
	tree := files.Map{"adr/0001-a.md": "# Use *one* queue\n\nStatus: On hold\n"}
	fresh := written(t, tree).Text
	for stale, edits := range map[bool][][2]string{
		false: {{"|---", "| :-- "}, {"*one*", "_one_"}, {"the records, ", "the records,\n"}, {"<!-- prettier-ignore -->\n", ""}, {"\n", "\r\n"}},
		true:  {{"On hold", "Accepted"}, {"0001-a.md", "0001-b.md"}, {"## Index", "## Records"}},
	} {
		for _, edit := range edits {
			tree["adr/INDEX.md"] = strings.ReplaceAll(fresh, edit[0], edit[1])
			changes, err := refresh(tree, Options{})
			if err != nil || tree["adr/INDEX.md"] == fresh || (len(changes) > 0) != stale {
				t.Errorf("%q: %d changes, %v", edit, len(changes), err)
			}
		}
	}
}
