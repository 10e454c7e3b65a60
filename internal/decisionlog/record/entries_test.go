package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
)

const singleFile = `# Decisions

## D-001 — Poll the feed

- Status: superseded by D-002
- Decision: Poll.

---

## D-002 — Stream the feed

**Status:** Accepted (2022-03-04)

**Context.** Polling lags.

---

## Open questions

None.
`

func summary(t *testing.T, text string) string {
	t.Helper()
	entries, err := Entries("DECISIONS.md", text)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, e := range entries {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s|%s|%s|%s", e.Label, e.Title, e.Status, e.Date)))
	}
	return strings.Join(lines, "; ")
}

func TestEntries(t *testing.T) {
	for text, want := range map[string]string{
		singleFile: "D-001|Poll the feed|superseded|; D-002|Stream the feed|accepted|2022-03-04",
		"# Log\n\n## 1. Data\n\n### D-7 Poll\n\n#### 1. Context\n\n```\n### D-8 Sample\n```\n":    "D-7|Poll|none|",
		"# Log\n\n## Template\n\nDecision: what\n\n## Poll\n\nDecision: yes\n\n## 0001. Stream\n": "|Poll|none|; 0001|Stream|none|",
		"# Log\n\n## 2022-03-04: Poll\n\ntext\n":                                                  "2022-03-04|Poll|none|2022-03-04",
		"# Log\n\n## 1. Poll\n\n**Decision:** yes\n\n## 2. Stream\n\ntext\n":                      "1|Poll|none|; 2|Stream|none|",
		"# Log\n\n## About\n\ntext\n\n## Poll\n\n**Why:** cheap\n":                                "|Poll|none|",
		"# Decisions\n\n## 1. How we decide\n\nBy vote.\n\n## 2. Who decides\n\nAll.\n":           "",
	} {
		if got := summary(t, text); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSupersedeEntry(t *testing.T) {
	m, err := OpenEntry("DECISIONS.md", singleFile, adr.Ref{Label: "D-002", Title: "Stream the feed"})
	if err != nil {
		t.Fatal(err)
	}
	got, err := supersede(m, adr.Ref{Path: "DECISIONS.md", Number: 3, Label: "D-003"}, "it drops events")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer("Accepted", "Superseded by D-003; previously Accepted",
		"lags.\n", "lags.\n\n### Follow-up\n\n- **2026-05-06** — Superseded by D-003: it drops events.\n").Replace(singleFile)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := OpenEntry("DECISIONS.md", singleFile+"\n## D-001 — Poll the feed\n", adr.Ref{Label: "D-001", Title: "Poll the feed"}); err == nil {
		t.Error("one of two entries with the same heading was opened")
	}
}

func TestAppendAndRemoveEntry(t *testing.T) {
	const entry = "# D-003 — Batch it\n\n## Decision\n\n```sh\n# batch\n```\n"
	const added = "## D-003 — Batch it\n\n### Decision\n\n```sh\n# batch\n```"
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for text, want := range map[string]string{
		singleFile:                            strings.Replace(singleFile, "lags.\n", "lags.\n\n---\n\n"+added+"\n", 1),
		"# Log\n":                             "# Log\n\n" + added + "\n",
		crlf("# Log\n\n## D-001 A\n\na"):      crlf("# Log\n\n## D-001 A\n\na\n\n" + added),
		"# Log\n\n## D-002 B\n\n## D-001 A\n": "# Log\n\n" + added + "\n\n## D-002 B\n\n## D-001 A\n",
	} {
		got, err := AppendEntry("DECISIONS.md", text, entry)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		back, err := RemoveEntry("DECISIONS.md", got, adr.Ref{Label: "D-003", Title: "Batch it"})
		if diff := cmp.Diff(text, back); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
	if got, err := AppendEntry("DECISIONS.md", "## D-001 A\n\n```\nopen\n", entry); err == nil {
		t.Errorf("appended inside a code block: %q", got)
	}
	got, err := AppendEntry("DECISIONS.md", "", "---\nstatus: accepted\n---\n\n# D-001 A\n\n## Decision\n\nd\n")
	if want := "D-001|A|accepted|"; err != nil || summary(t, got) != want {
		t.Errorf("an entry with front matter: %q, %v", got, err)
	}
}

func TestRenumber(t *testing.T) {
	for _, c := range []struct{ ext, old, want string }{
		{".md", "# 0009. Keep 9 shards\n\n0009 stays\n", "# 0010. Keep 9 shards\n\n0009 stays\n"},
		{".md", "---\ntitle: \"ADR-009: A\"\n---\n# ADR-009: A\n", "---\ntitle: \"ADR-010: A\"\n---\n# ADR-010: A\n"},
		{".md", "# 9 shards are enough\n", "# 9 shards are enough\n"},
		{".rst", "====\n9. A\n====\n", "=====\n10. A\n=====\n"},
	} {
		m := Move{adr.Ref{Path: "0009-a" + c.ext, Number: 9, Label: "0009"}, adr.Ref{Path: "0010-a" + c.ext, Number: 10, Label: "0010"}}
		if got := Renumber(c.old, m); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestRelink(t *testing.T) {
	ref := func(n int, slug string) adr.Ref {
		return adr.Ref{Path: fmt.Sprintf("adr/%04d-%s.md", n, slug), Number: n, Label: fmt.Sprintf("%04d", n), Title: "Title " + slug}
	}
	moves := []Move{{ref(6, "a"), ref(7, "a")}, {ref(7, "b"), ref(8, "b")}}
	for old, want := range map[string]string{
		"[0006](./0006-a.md), [ADR-0007](0007-b.md#top)": "[0007](./0007-a.md), [ADR-0008](0008-b.md#top)",
		"[0006](./0006-theirs.md) and 0006 more":         "[0006](./0006-theirs.md) and 0006 more",
		"- ADR-0006 Title a\n- ADR-0006 Theirs":          "- ADR-0007 Title a\n- ADR-0006 Theirs",
		"> [0006](./0006-a.md)":                          "> [0006](./0006-a.md)",
		"`0006 <./0006-a.md>`__ link:./0007-b.md[0007]":  "`0007 <./0007-a.md>`__ link:./0008-b.md[0008]",
	} {
		if got := Relink("adr/0001-x.md", old, moves...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	entry := Move{adr.Ref{Path: "D.md", Number: 6, Label: "D-006"}, adr.Ref{Path: "D.md", Number: 7, Label: "D-007"}}
	if got := Relink("D.md", "Superseded by D-006, not D-0061.", entry); got != "Superseded by D-007, not D-0061." {
		t.Error(got)
	}
}

func TestEntriesAtSeveralLevels(t *testing.T) {
	entry := func(marks, label string) string {
		return marks + " " + label + " Topic\n\nStatus: Accepted\n\n" + marks + "# Decision\n\nSo.\n\n" + marks + "# Options\n\n" +
			marks + "## 9. Kafka\n\nStatus: rejected\n\n"
	}
	for want, text := range map[string]string{
		"1 2 3":             entry("##", "1.") + entry("###", "2.") + entry("###", "3."),
		"3 2 1":             entry("###", "3.") + entry("##", "2.") + entry("##", "1."),
		"D-001 D-002 D-003": entry("##", "D-001") + entry("###", "D-002") + entry("##", "D-003"),
		"D-7-01 D-7-02":     entry("##", "D-7-01:") + entry("##", "D-7-02:"),
	} {
		text = "# Log\n\n" + strings.ReplaceAll(text, "Options\n\n", "Options\n\nSome.\n\n")
		entries, err := Entries("LOG.md", text)
		var labels []string
		for _, e := range entries {
			labels = append(labels, e.Label)
			if e.Title != "Topic" || e.Status != adr.Accepted || e.Decision != "So." {
				t.Errorf("%s: %+v", want, e.Record)
			}
		}
		if got := strings.Join(labels, " "); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		if _, err := AppendEntry("LOG.md", text, entry("#", strings.Replace(labels[0], labels[0][len(labels[0])-1:], "8", 1)+":")); err != nil {
			t.Errorf("%s: %v", want, err)
		}
	}
}
