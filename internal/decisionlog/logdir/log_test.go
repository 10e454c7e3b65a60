package logdir

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
)

// inLog is treeOf below the folder adr.
func inLog(entries ...string) files.Map {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i] = "adr/" + entries[i]
	}
	return treeOf(entries...)
}

func TestNextPath(t *testing.T) {
	for want, names := range map[string][]string{
		"0001-use-queues.md":              {"README.md=x"},
		"0009-use-queues.md":              {"0008-a.md"},
		"0100-use-queues.md":              {"0099-a.md"},
		"10000-use-queues.md":             {"0001-a.md", "9999-b.md"},
		"0004-use-queues.md":              {"0002-x.md=# No number", "0003-y.md="},
		"001-use-queues.rst":              {"000-template.rst"},
		"0003-use-queues.md":              {"0002-a.md", "9999-template.md", "ISO-8601-dates.md"},
		"adr013-use-queues.adoc":          {"adr012-a.adoc"},
		"ADR-003_use_queues.md":           {"ADR-002_Some_Words.md"},
		"ADR-11.md":                       {"ADR-9.md", "ADR-10.md"},
		"0008-use-queues.md":              {"0001-a.md", "archive/0007-b.md"},
		"0006-use-queues.md":              {"001-a.md", "0004-b.md", "0005-c.md"},
		"ACME-0002-use-queues.md":         {"ACME-0001-a.md", "web/ACME-Web-0001-b.md", "web/ACME-Web-0005-c.md"},
		"ADR-006-use-queues.md":           {"api/API-001-a.md", "cli/CLI-001-b.md", "cli/CLI-005-c.md"},
		"0013-use-queues.md":              {"0001-a.md", "README.md=Name it like 0042-x.md.\n\n- [Gone](0012-gone.md)\n- 2024: a year\n\n```\n- 0050-x.md\n```"},
		"0015-use-queues.md":              {"0001-a.md", "index.md=| # | Title |\n|--|--|\n| 14 | Gone |"},
		"0017-use-queues.rst":             {"0001-a.rst", "index.rst=.. toctree::\n\n   0001-a\n   0016-gone\n"},
		"20260102-use-queues.md":          {"20200304-a.md"},
		"2026-01-02.use-queues-2.md":      {"2026-01-02.Use-Queues.md"},
		"2026-01-02-use-queues/README.md": {"2020-03-04-a/README.md"},
	} {
		log := find(t, inLog(names...), Options{})
		if got := log.NewRef(log.Next(), "Use queues", "2026-01-02", 0).Path; got != "adr/"+want {
			t.Errorf("%v: %s, want %s", names, got, want)
		}
	}
}

func TestNumbersAreNeverReused(t *testing.T) {
	log := find(t, inLog("0005-a.md"), Options{})
	ours := log.NewRef(log.Next(), "Keep every queue close", "", 12)
	log.ReserveFiles([]string{"adr/0006-theirs.md", "elsewhere/0030-a.md", "adr/0031-chart.png", "adr/9999-template.md"})
	if moved := log.Renumbered(ours, log.Next()); ours.Path != "adr/0006-keep-every.md" || moved.Path != "adr/0007-keep-every.md" || moved.Label != "0007" {
		t.Errorf("%+v became %+v", ours, moved)
	}
	single := find(t, treeOf("DECISIONS.md=## D-009 B\n\n## D-002 A\n"), Options{})
	if ref := single.NewRef(single.Next(), "C", "", 0); ref.Label != "D-010" || ref.Path != "DECISIONS.md" || single.Line(0) != 3 {
		t.Errorf("%+v", ref)
	}
}

func TestWhichFilesAreRecords(t *testing.T) {
	log := find(t, inLog("_TEMPLATE.md", "0000-template.md", "NNNN-title.md", "README.md", "0000-Not-Logged.md=x", "10000-b.md", "9999-a.md",
		"0000-use-madr.md", "0004-use-template-literals.md", "0005-adr-template.md=Date: 2020-01-02\n"+decision), Options{})
	var slugs []string
	for _, r := range log.Records {
		slugs = append(slugs, r.Slug)
	}
	if fmt.Sprint(slugs) != "[use-madr use-template-literals adr-template a b]" || log.TemplatePath != "adr/_TEMPLATE.md" || log.LedgerPath != "adr/0000-Not-Logged.md" {
		t.Errorf("records %v, template %s, ledger %s", slugs, log.TemplatePath, log.LedgerPath)
	}
}

func TestHabits(t *testing.T) {
	log := find(t, inLog("1-a.adoc== A\r\n", "2-b.adoc== B\r\n", "3-c.md"), Options{})
	if log.Markup != adr.AsciiDoc || log.LineEnd != "\r\n" {
		t.Errorf("%s, %q", log.Markup, log.LineEnd)
	}
}

type withLink struct{ files.Map }

func (w withLink) List() []files.Entry {
	return append(w.Map.List(), files.Entry{Path: "adr/z/031-link.md", Special: true})
}

func TestWarnings(t *testing.T) {
	log := find(t, withLink{inLog("002-use-s3.md", "003-a.md", "027-a.md", "027-b.md", "027-c.md", "027a-d.md", "028-empty.md=",
		"029-e.md=# E\n\nStatus: superseded by [40](040-gone.md)\n", "0000-not-logged.md=x\n\n| a | b |\n")}, Options{})
	var got []string
	for _, w := range log.Warnings {
		got = append(got, fmt.Sprint(strings.TrimPrefix(w.Path, "adr/"), ":", w.Line, " ", w.Fault))
	}
	want := []string{"027-a.md:1 duplicate-number", "027-b.md:1 duplicate-number", "027-c.md:1 duplicate-number", "028-empty.md:0 unreadable",
		"z/031-link.md:0 unreadable", "029-e.md:3 broken-link", "0000-not-logged.md:3 broken-ledger"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if three := log.Lookup(3); len(three) != 1 || three[0].Path != "adr/003-a.md" || len(log.Lookup(27)) != 4 || log.Next() != 32 {
		t.Errorf("3 is %v; next is %d", three, log.Next())
	}
}

func TestEdgesAndListing(t *testing.T) {
	logs, err := FindAll(inLog(
		"archive/0001-a.md=# 1. A \\_ &amp; B\n\nDate: 2020-01-02\nStatus: Superceded by [new](../0003-c)",
		"0002-b.md=# B\n\nStatus: superseded",
		"0003-c.md=---\nstatus: accepted\nsupersedes: [2]\n---\n# C",
		"0004-d.md=# D\n\n- **Status:** Proposed\n- **Supersedes:** ADR-3"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	records := logs[0].Records
	if want := []adr.Ref{records[1].Ref(), records[0].Ref()}; !slices.Equal(records[2].Supersedes, want) || len(logs[0].Warnings) > 0 {
		t.Errorf("supersedes %v; warnings %v", records[2].Supersedes, logs[0].Warnings)
	}
	got, err := json.Marshal(List(logs))
	want := `{"dir":"adr","next":"0005","records":[` +
		`{"path":"adr/archive/0001-a.md","number":1,"slug":"a","title":"A _ \u0026 B","status":"superseded","date":"2020-01-02","superseded_by":[3]},` +
		`{"path":"adr/0002-b.md","number":2,"slug":"b","title":"B","status":"superseded","date":null,"superseded_by":[3]},` +
		`{"path":"adr/0003-c.md","number":3,"slug":"c","title":"C","status":"accepted","date":null,"superseded_by":[]},` +
		`{"path":"adr/0004-d.md","number":4,"slug":"d","title":"D","status":"proposed","date":null,"superseded_by":[]}]}`
	if err != nil || string(got) != want {
		t.Errorf("%v\n got %s\nwant %s", err, got, want)
	}
	if dated := List([]*Log{find(t, inLog("20200102-a.md"), Options{})}); dated.Next != nil || dated.Records[0].Number != nil {
		t.Errorf("%+v", dated)
	}
}
