package ledger

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

const file = "adr/0000-not-logged.md"

var tabs = adr.LedgerRow{
	Date: "2026-01-02", Claim: "Tabs | `a|b`", Evidence: "[notes](../notes/a.md)", Anchor: adr.Anchor{Path: "notes/a.md"},
	Class: adr.Deferred, WhyNot: "later",
}

const kept = `# Ours

| CLASS | Owner | why not | Candidate | Date | Evidence |
|--|--|--|--|--|--|
| ` + "`Below Bar`" + ` | Ida | small | Sort imports | 2025-03-04 | #7 |
| wontfix | | | Dark mode | | |

Some prose.

| Term | Meaning |
|--|--|
| a | b |

~~~
| Candidate | Class |
|--|--|
| Sample | declined |
~~~

## Deferred

Date | Candidate (the claim) | Primary evidence | Why not
-|-|-|-
2025-05-06 | Move to Oslo | #9 | cold
`

var keptRows = []adr.LedgerRow{
	{Date: "2025-03-04", Claim: "Sort imports", Evidence: "#7", Anchor: adr.Anchor{Number: 7}, Class: adr.BelowBar, WhyNot: "small"},
	{Claim: "Dark mode", Class: adr.Declined},
	{Date: "2025-05-06", Claim: "Move to Oslo", Evidence: "#9", Anchor: adr.Anchor{Number: 9}, Class: adr.Deferred, WhyNot: "cold"},
}

func TestAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{kept, prose.BOM + kept, strings.TrimSuffix(kept, "\n"), strings.ReplaceAll(kept, "\n", "\r\n"), strings.ReplaceAll(kept, "\n", "  \n")} {
		rows, err := Parse(file, text)
		if diff := cmp.Diff(keptRows, rows); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		added, err := Add(file, text, tabs)
		if rows, _ := Parse(file, added); err != nil || !cmp.Equal(rows, append(keptRows[:3:3], tabs)) || prose.LineEnd(added) != prose.LineEnd(text) {
			t.Fatalf("%v: %q", err, added)
		}
		if back, err := Remove(file, added, tabs); err != nil || back != text {
			t.Errorf("%v: %q", err, back)
		}
	}
}

func TestNewLedger(t *testing.T) {
	text, err := Add(file, "", tabs)
	want := opening + "\n<!-- prettier-ignore -->\n" + header + "\n| 2026-01-02 | Tabs \\| `a\\|b` | [notes](../notes/a.md) | deferred | later |\n"
	if diff := cmp.Diff(want, text); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestEditsFollowTheTable(t *testing.T) {
	declined := adr.LedgerRow{Date: "2026-01-02", Claim: "X", Evidence: "#1", Class: adr.Declined}
	got, err := Add(file, kept, declined)
	if want := strings.Replace(kept, "mode | | |\n", "mode | | |\n| declined | | | X | 2026-01-02 | #1 |\n", 1); err != nil || got != want {
		t.Error(err, cmp.Diff(want, got))
	}
	changed := keptRows[0]
	changed.Class = adr.Unshipped
	got, err = Update(file, kept, keptRows[0], changed)
	if want := strings.Replace(kept, "`Below Bar`", "unshipped", 1); err != nil || got != want {
		t.Error(err, cmp.Diff(want, got))
	}
	// Its table has no Class column, so the row moves.
	changed = keptRows[2]
	changed.Class = adr.Declined
	got, err = Update(file, kept, keptRows[2], changed)
	if rows, _ := Parse(file, got); err != nil || !cmp.Equal(rows, append(keptRows[:2:2], changed)) {
		t.Error(err, got)
	}
	if _, err := Remove(file, kept, tabs); !errors.Is(err, ErrNoRow) {
		t.Errorf("removing a row that is not there: %v", err)
	}
	if _, err := Add(file, kept, adr.LedgerRow{Claim: "X", Class: adr.Duplicate}); err == nil {
		t.Error("a duplicate was written")
	}
}

func TestBrokenTableStopsTheWrite(t *testing.T) {
	const good = header + "\n| 2025-01-02 | A | #1 | declined | no |\n"
	for text, line := range map[string]int{
		good + "| 2025-01-02 | B | or C | #1 | declined | no |\n":   4,
		good + "| 2025-01-02 | B |\n":                               4,
		good + "\n| 2025-01-02 | B | #1 | declined | no |\n":        5,
		strings.ReplaceAll(good, "\n", "\r"):                        1,
		good + "<<<<<<< HEAD\n":                                     4,
		strings.Replace(good, "|---|---|---|---|---|", "|---|", 1):  1,
		strings.Replace(good, "Candidate (the claim)", "Thingy", 1): 1,
	} {
		got, err := Add(file, text, tabs)
		if e, ok := errors.AsType[*BrokenError](err); !ok || e.Line != line || e.Path != file || got != "" {
			t.Errorf("%q: %v, want line %d", text, err, line)
		}
	}
	if rows, err := Parse(file, good+"| B |\n"); len(rows) != 1 || err == nil {
		t.Errorf("the whole rows of a broken table: %v, %v", rows, err)
	}
	if got, err := Add(file, "```\nopen\n", tabs); err == nil {
		t.Errorf("added inside a code block: %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(kept)
	f.Add("- " + header + "\n> " + header)
	f.Fuzz(func(t *testing.T, text string) {
		before, _ := Parse(file, text)
		added, err := Add(file, text, tabs)
		if err != nil {
			return
		}
		after, err := Parse(file, added)
		if err != nil || len(after) != len(before)+1 {
			t.Fatalf("%q became %q: %v", text, added, err)
		}
		for _, r := range before {
			_, _ = Update(file, added, r, tabs)
		}
	})
}

func TestConflictMarkersAreNamed(t *testing.T) {
	const head = "| Date | Candidate | Primary evidence | Class | Why not |\n|---|---|---|---|---|\n"
	const row = "| 2026-01-05 | Use Bazel | #4 | declined | no |\n"
	for text, want := range map[string]string{
		head + "<<<<<<< HEAD\n" + row + "=======\n" + row + ">>>>>>> main\n": "l.md:3: <<<<<<< marks an unresolved merge conflict",
		head + row + "=======\n" + row:                                       "l.md:4: ======= marks an unresolved merge conflict",
		head + row + ">>>>>>> main\r\n":                                      "l.md:4: >>>>>>> marks an unresolved merge conflict",
	} {
		if _, err := Parse("l.md", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Parse("l.md", "Skipped\n=======\n\n```\n<<<<<<< HEAD\n```\n\n"+head+row); err != nil {
		t.Errorf("an underline or an example was taken for a conflict: %v", err)
	}
}

func TestAnAlignedTableStaysAligned(t *testing.T) {
	before := "Notes.\n\n" + markup.AlignTable(header+"\n| 2026-01-01 | Bazel | #4 | declined | no |") + "\n\nMore notes.\n"
	added, err := Add(file, before, tabs)
	table := strings.TrimSuffix(strings.TrimPrefix(added, "Notes.\n\n"), "\n\nMore notes.\n")
	if err != nil || strings.Count(table, "\n") != 3 || markup.AlignTable(table) != table {
		t.Fatalf("%v:\n%s", err, added)
	}
	if back, err := Remove(file, added, tabs); err != nil || back != before {
		t.Errorf("%v:\n%s", err, back)
	}
}
