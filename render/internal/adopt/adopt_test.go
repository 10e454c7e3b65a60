package adopt

import (
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/render/internal/layout"
)

// outlineOf fills a layout with the names of its fields.
func outlineOf(t *testing.T, l *layout.Layout, err error) string {
	t.Helper()
	if err != nil || l == nil {
		t.Fatalf("layout %v, error %v", l, err)
	}
	text, err := l.Fill(func(slot layout.Slot) string {
		switch {
		case slot.Optional && slot.Field != layout.Date:
			return ""
		case slot.Field == layout.Status:
			return l.Conventions.Status(adr.Proposed, slot.Case)
		}
		return strings.ToUpper(string(slot.Field))
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(text, "\n\n", "\n")
}

func TestFromRecords(t *testing.T) {
	const body = "\n\n## Decision\n\nText.\n"
	for text, want := range map[string]string{
		"# ADR-0007: A" + body: "# ADR-NUMBER: TITLE\n- **Status:** Proposed\n- **Date:** DATE\n",
		"# 7 - A\n\n**Status**: *accepted*  \n**Owner**: me" + body:   "# ORDINAL - TITLE\n**Status**: *proposed*  \n**Date**: DATE  \n",
		"# A\n\n## Status: Accepted" + body:                           "# TITLE\n## Status: Proposed\n## Date: DATE\n## Decision\n",
		"# 3 tiers are enough\n\nStatus: Implemented" + body:          "# TITLE\nStatus: Proposed\nDate: DATE\n",
		"# ADR: A\n\n> **Status:** Accepted" + body:                   "# ADR: TITLE\n> **Status:** Proposed\n> **Date:** DATE\n",
		"# A\n\nStatut : Accepté\n\n## Décision\n":                    "# TITLE\nStatut : Proposé\nDate : DATE\n## Décision\nDECISION\n## Alternatives envisagées\n",
		"---\nid: adr-0007\ntitle: 'ADR 7: A'\ntags: [a]\n---" + body: "---\nid: adr-NUMBER\ntitle: \"ADR ORDINAL: TITLE\"\nstatus: proposed\n",
		"+++\ntitle = \"A\"\nstatus = \"accepted\"\n+++\n# A" + body:  "+++\ntitle = \"TITLE\"\nstatus = \"proposed\"\n",
		"A\n=\n\n```\nStatus: no\n```\n\nStatus\n------\nAccepted\n":  "# TITLE\nDate: DATE\n## Status\nProposed\n## Decision\n",
	} {
		const path = "log/0007-a.md"
		log := Study([]adr.Record{record.Parse(path, text)}, map[string]files.File{path: {Text: text}}, adr.Markdown, false)
		l, err := log.FromRecords()
		if got := outlineOf(t, l, err); !strings.HasPrefix(got, want) {
			t.Errorf("from:\n%s\ngot:\n%s\nwant it to start:\n%s", text, got, want)
		}
	}
}

func TestFromTemplate(t *testing.T) {
	for _, tt := range []struct{ file, text, want string }{
		{"t.md", "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n", "# ORDINAL. TITLE\nDate: DATE\n## Status\nProposed\n"},
		{"t.md", "# ADR-{{ number }}: {{ title }}\n## Decision\n{{ what }}\n## {{ more }}\n", "# ADR-NUMBER: TITLE\n"},
		{"t.md", "# ADR000: [Title]\n## Title\n## Decision\n", "# ADRNUMBER: TITLE\n- **Status:** Proposed\n- **Date:** DATE\n## Decision\n"},
		{"t.md", "# Title\n\n| Status | Date | Owner |\n|---|---|---|\n| draft | today | you |\n## Decision\n", "# TITLE\n| Status | Date |\n| --- | --- |\n| proposed | DATE |\n"},
		{"t.rst", "XXXX Title\n**********\n\nStatus\n======\n\nDraft\n\nContext\n=======\n", "NUMBER TITLE\n************\nDate: DATE\nStatus\n======\nProposed\n"},
		{"t.adoc", "= ADR-NNN: Title\n:status: proposed\n:toc:\n\n== Decision\n", "= ADR-NUMBER: TITLE\n:status: proposed\n:date: DATE\n== Decision\n"},
		{"t.adoc", "= Title\n\n|===\n|Status |Accepted\n|===\n\n== Decision\n", "= TITLE\n[cols=\"1,3\"]\n|===\n|Status | Proposed\n|Date | DATE\n|===\n"},
	} {
		l, err := Study(nil, nil, adr.MarkupOf(tt.file), false).FromTemplate(tt.file, tt.text)
		if got := outlineOf(t, l, err); !strings.HasPrefix(got, tt.want) {
			t.Errorf("from:\n%s\ngot:\n%s\nwant it to start:\n%s", tt.text, got, tt.want)
		}
	}
}

func TestADateAtTheEndStaysThere(t *testing.T) {
	l, err := Study(nil, nil, adr.Markdown, false).FromTemplate("t.md", "# Title\n\n## Status\n\n## Decision\n\n---\n\n_Date_: today\n")
	if got := outlineOf(t, l, err); strings.Count(got, "DATE") != 1 || !strings.HasSuffix(got, "EVIDENCE\n---\n_Date_: DATE\n") {
		t.Errorf("got:\n%s", got)
	}
}
