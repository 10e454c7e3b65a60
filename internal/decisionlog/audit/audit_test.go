package audit

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
)

const queues = "# 1. Use queues\n\nStatus: Accepted\n\n## Decision\n\nUse queues, because polling lags.\n"

func places(findings []Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Rule))
	}
	return strings.Join(lines, "; ")
}

func TestLint(t *testing.T) {
	const entries = "# Log\n\n## D-001 A\n\nStatus: Accepted\n\nWhy: a\n\n## D-002 B\n\nWhy: b\n"
	base := files.Map{
		"adr/0001-a.md": queues, "adr/0002-draft.md": "# B\n\nStatus: Proposed\n\nb\n", "web/DECISIONS.md": entries,
		"adr/0003-c.md": "# C\n\nStatus: superseded by ADR-40\n", "adr/0003-d.md": "# D\n", "adr/0004-e.md": "",
	}
	findings, err := Lint(base, nil, logdir.Options{})
	if want := "adr/0003-c.md:1 duplicate-number; adr/0003-c.md:3 broken-link; adr/0003-d.md:1 duplicate-number; adr/0004-e.md:1 unreadable"; err != nil || places(findings) != want {
		t.Errorf("with no base: %s, %v", places(findings), err)
	}
	const gone = "\x00"
	for name, c := range map[string]struct {
		change files.Map
		want   string
	}{
		"old faults":      {files.Map{"main.go": "x"}, ""},
		"the two edits":   {files.Map{"adr/0001-a.md": strings.Replace(queues, "Accepted", "Deprecated", 1) + "\n## Follow-up\n\n- gone\n"}, ""},
		"saved anew":      {files.Map{"adr/0001-a.md": strings.TrimSpace(strings.ReplaceAll(queues, "\n", "\r\n"))}, ""},
		"still proposed":  {files.Map{"adr/0002-draft.md": "# Better\n\nStatus: Accepted\n"}, ""},
		"repaired":        {files.Map{"adr/0004-e.md": "# E\n"}, ""},
		"archived":        {files.Map{"adr/0001-a.md": gone, "adr/archive/0001-a.md": queues}, ""},
		"a new entry":     {files.Map{"web/DECISIONS.md": entries + "\n## D-003 C\n"}, ""},
		"reasoning":       {files.Map{"adr/0001-a.md": strings.Replace(queues, "lags", "costs", 1)}, "adr/0001-a.md:7 frozen-text"},
		"moved, edited":   {files.Map{"adr/0001-a.md": gone, "adr/0001-b.md": queues + "More.\n"}, "adr/0001-b.md:8 frozen-text"},
		"renumbered":      {files.Map{"adr/0001-a.md": gone, "adr/0007-a.md": queues}, "adr/0001-a.md:1 deleted-record"},
		"an entry":        {files.Map{"web/DECISIONS.md": strings.Replace(entries, "Why: b", "Why: c", 1)}, "web/DECISIONS.md:11 frozen-text"},
		"a whole log":     {files.Map{"web/DECISIONS.md": gone}, "web/DECISIONS.md:1 deleted-record; web/DECISIONS.md:1 deleted-record"},
		"a third twin":    {files.Map{"adr/0003-b.md": "# F\n"}, "adr/0003-b.md:1 duplicate-number"},
		"one edit of two": {files.Map{"adr/0005-f.md": "# F\n\nStatus: Accepted\nSupersedes: 0001\n"}, "adr/0001-a.md:1 half-supersession"},
		"markers":         {files.Map{"adr/README.md": "\n<!-- END decisions-index -->\n"}, "adr/README.md:2 broken-markers"},
		"the ledger":      {files.Map{"adr/0000-not-logged.md": "| a | b |\n"}, "adr/0000-not-logged.md:1 broken-ledger"},
	} {
		head := maps.Clone(base)
		maps.Copy(head, c.change)
		maps.DeleteFunc(head, func(_, text string) bool { return text == gone })
		if findings, err := Lint(head, base, logdir.Options{}); err != nil || places(findings) != c.want {
			t.Errorf("%s: %q, %v; want %q", name, places(findings), err, c.want)
		}
	}
}

// history maps "commit:path" to a file, and a commit to its message.
type history map[string]string

func (h history) File(commit, path string) (string, error) {
	_, err := h.Message(commit)
	return h[commit+":"+path], err
}

func (h history) Message(commit string) (string, error) {
	if message, found := h[commit]; found {
		return message, nil
	}
	return "", ErrNoCommit
}

var mined = strings.ReplaceAll(`# 0001. Use pgx

- **Status:** Accepted

## Context

> The import is **slow**; see the [profile](../perf.md).

´go.mod´ required ´lib/pq´ before this change.

From issue [#37](https://example.com/o/r/issues/37):

> Stock goes stale.

## Decision

We chose pgx over lib/pq.

The reason, from a commit message (´git:bbbbbbb´), confirmed by ida:

> so that imports can use COPY

## Alternatives considered

- lib/pq
  > It is unsafe for n &lt; 2.

## Evidence

- **Primary:** [notes/a.md](../notes/a.md) under “Decisions” at ´git:aaaaaaa´
  > Use pgx_pool
- **Rationale:** supplied by ida on 2026-01-02 (not written down at the time)
`, "´", "`")

func logOf(t *testing.T, tree files.Map) *logdir.Log {
	t.Helper()
	log, err := logdir.Find(tree, logdir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestVerify(t *testing.T) {
	const notes = "## Decisions\n\n- Use `pgx_pool`. The import is\n  **slow**; see the [profile][p]. It is unsafe for n < 2.\n"
	git := history{"aaaaaaa": "Add notes", "aaaaaaa:notes/a.md": notes, "bbbbbbb": "Swap drivers\n\nDone so that imports\ncan use COPY."}
	for name, c := range map[string]struct {
		from, to, now    string
		history          History
		found, unchecked int
		findings         string
	}{
		"true":             {history: git, found: 4},
		"a newer credit":   {from: "not written down at the time", to: "when this record was drafted", history: git, found: 4},
		"reworded":         {from: "is **slow**", to: "is fast", history: git, found: 3, findings: "adr/0001-a.md:7 quote-not-found"},
		"half a word":      {from: "It is unsafe", to: "safe", history: git, found: 3, findings: "adr/0001-a.md:26 quote-not-found"},
		"another source's": {from: "so that imports can use COPY", to: "The import is slow", history: git, found: 3, findings: "adr/0001-a.md:21 quote-not-found"},
		"no such commit":   {from: "bbbbbbb", to: "ccccccc", history: git, found: 3, findings: "adr/0001-a.md:21 quote-not-found"},
		"outside git":      {now: notes, found: 3, unchecked: 1},
		"and changed":      {now: "gone", unchecked: 4},
	} {
		tree := files.Map{"adr/0001-a.md": strings.Replace(mined, c.from, c.to, 1), "adr/0002-b.md": queues + "\n> Not ours.\n", "notes/a.md": c.now}
		got, err := Verify(tree, logOf(t, tree), c.history)
		want := Verification{Records: 1, Found: c.found, Unchecked: c.unchecked, OnGitHub: 1, Answers: 1, Facts: 1, Findings: got.Findings}
		if diff := cmp.Diff(want, got); err != nil || diff != "" || places(got.Findings) != c.findings {
			t.Errorf("%s: %v %v\n%s", name, err, got.Findings, diff)
		}
	}
}

func TestVerifyEntries(t *testing.T) {
	entry := func(n int, source string) string {
		return fmt.Sprintf("## D-00%d A\n\n> cheap\n\n### Evidence\n\n- **Primary:** [%s](./%[2]s)\n\n", n, source)
	}
	tree := files.Map{"DECISIONS.md": entry(1, "a.md") + entry(2, "b.md"), "a.md": "It is cheap.", "b.md": "It is dear."}
	if got, err := Verify(tree, logOf(t, tree), nil); err != nil || got.Found != 1 || places(got.Findings) != "DECISIONS.md:11 quote-not-found" {
		t.Errorf("%+v, %v", got, err)
	}
}
