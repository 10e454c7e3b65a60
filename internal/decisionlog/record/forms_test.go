package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// ticks lets a raw string hold backticks, written as ´.
func ticks(s string) string { return strings.ReplaceAll(s, "´", "`") }

const argument = "\n\n## Context\n\nQueues back up.\n\n## Decision\n\nShard them.\n"

// statusForms give each way of writing a status, and what it becomes when
// record 9 supersedes it. LINK stands for the link in Markdown.
var statusForms = []struct {
	header string
	status adr.Status
	edited string
}{
	{"## Status\n\nAccepted", adr.Accepted, "## Status\n\nSuperseded by LINK"},
	{"Status\n------\nProposed.", adr.Proposed, "Status\n------\nSuperseded by LINK."},
	{"## Status: Approved", adr.Accepted, "## Status: Superseded by LINK"},
	{"## 1. Status\n\n- ✅ **Accepted** (2021-03-04)", adr.Accepted, "## 1. Status\n\n- Superseded by LINK; previously ✅ **Accepted** (2021-03-04)"},
	{"## Status\n\nReverted by [the board](https://example.com).", adr.OtherStatus, "## Status\n\nSuperseded by LINK; previously Reverted by [the board](https://example.com)."},
	{"## Status\n\n<!-- pick one -->\n´draft´", adr.Proposed, "## Status\n\n<!-- pick one -->\nsuperseded by LINK"},
	{"## Status\n\n- [ ] Proposed\n- [x] Accepted", adr.Accepted, "## Status\n\n- [ ] Proposed\n- [x] Superseded by LINK"},
	{"## Status\n\n- 2020-01-02 Proposed\n- 2020-02-03 Accepted", adr.Accepted, "## Status\n\n- 2020-01-02 Proposed\n- Superseded by LINK; previously 2020-02-03 Accepted"},
	{"## Status\n\nAccepted\n\nAmends [2. Old](0002-old.md)", adr.Accepted, "## Status\n\nSuperseded by LINK\n\nAmends [2. Old](0002-old.md)"},
	{"## Status\n\n~~Proposed~~ Rejected", adr.Rejected, "## Status\n\n~~Proposed~~ Superseded by LINK"},
	{"## ステータス\n\n承認済み", adr.Accepted, "## ステータス\n\nSuperseded by LINK"},
	{"* Status: accepted <!-- optional -->", adr.Accepted, "* Status: superseded by LINK <!-- optional -->"},
	{"- **Status:** IMPLEMENTED", adr.Accepted, "- **Status:** SUPERSEDED by LINK"},
	{"- Status: ![Active](a.svg)", adr.Accepted, "- Status: Superseded by LINK; previously ![Active](a.svg)"},
	{"• Owner: Ida\n• **Status:** Accepted", adr.Accepted, "• Owner: Ida\n• **Status:** Superseded by LINK"},
	{"▪\tOwner: Ida\n▪\tStatus: Rejected", adr.Rejected, "▪\tOwner: Ida\n▪\tStatus: Superseded by LINK"},
	{"## Status\n\n•Accepted", adr.Accepted, "## Status\n\n•Superseded by LINK"},
	{"- Status: {Active}", adr.Accepted, "- Status: Superseded by LINK"},
	{"**Status**: _Declined_", adr.Rejected, "**Status**: Superseded by LINK"},
	{"**Status** Deprecated", adr.Deprecated, "**Status** Superseded by LINK"},
	{"**Status: Accepted**", adr.Accepted, "**Status: Superseded by LINK**"},
	{"**Status**\n\nPending", adr.Proposed, "**Status**\n\nSuperseded by LINK"},
	{"**Statut** : Accepté", adr.Accepted, "**Statut** : Superseded by LINK"},
	{"**Owner:** Ida · **Estado:** aceptada · **Fecha:** 2021-03-04", adr.Accepted, "**Owner:** Ida · **Estado:** superseded by LINK · **Fecha:** 2021-03-04"},
	{"- ステータス：提案中", adr.Proposed, "- ステータス：Superseded by LINK"},
	{"Status: Angenommen, mit Auflagen", adr.Accepted, "Status: Superseded by LINK, mit Auflagen"},
	{"Status: on ice", adr.OtherStatus, "Status: superseded by LINK"},
	{"Status: Partly superseded", adr.OtherStatus, "Status: Superseded by LINK"},
	{"Status: superseded-in-part", adr.OtherStatus, "Status: superseded by LINK"},
	{"Status: Accepted (supersedes ADR-2)", adr.Accepted, "Status: Superseded by LINK (supersedes ADR-2)"},
	{"Status: Superceded by [5. Old, tired](0005-old.md)", adr.Superseded, "Status: Superseded by LINK"},
	{"Status: **Superseded** by ADR-5", adr.Superseded, "Status: Superseded by LINK"},
	{"| | |\n|---|---|\n| **Status** | Review |", adr.Proposed, "| | |\n|---|---|\n| **Status** | Superseded by LINK |"},
	{"| Status | Aceito |\n|---|---|\n| Owner | Ida |", adr.Accepted, "| Status | Superseded by LINK |\n|---|---|\n| Owner | Ida |"},
	{"| Owner | Status |\n|---|---|\n| Ida | RFC |", adr.Proposed, "| Owner | Status |\n|---|---|\n| Ida | Superseded by LINK |"},
	{"Key | Value\n--- | ---\nOwner | Ida\nStatus | Accepted", adr.Accepted, "Key | Value\n--- | ---\nOwner | Ida\nStatus | Superseded by LINK"},
	{"> | Key | Value |\n> |--|--|\n> | Status | Accepted |", adr.Accepted, "> | Key | Value |\n> |--|--|\n> | Status | Superseded by LINK |"},
	{"> Status: rejected\n\nStatus: Accepted", adr.Accepted, "> Status: rejected\n\nStatus: Superseded by LINK"},
	{"´´´\nStatus: rejected\n´´´\n\nStatus: Accepted", adr.Accepted, "´´´\nStatus: rejected\n´´´\n\nStatus: Superseded by LINK"},
}

func TestStatusForms(t *testing.T) {
	for _, form := range statusForms {
		t.Run(form.header, func(t *testing.T) {
			text := ticks("# Shard queues\n\n" + form.header + argument)
			if got := Parse(oldPath, text).Status; got != form.status {
				t.Errorf("status = %s, want %s", got, form.status)
			}
			want := ticks("# Shard queues\n\n" + strings.Replace(form.edited, "LINK", "[0009](./0009-new.md)", 1) + argument)
			edited, err := open(t, oldPath, text).SetStatus(adr.Superseded, nine)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, edited.Text()); diff != "" {
				t.Error(diff)
			}
			if got := Parse(oldPath, edited.Text()).SupersededBy; len(got) == 0 || got[0].Path != nine.Path {
				t.Errorf("superseded by %v", got)
			}
		})
	}
}

func TestWhatIsNotAStatus(t *testing.T) {
	for name, text := range map[string]string{
		"code":             "# T\n\n~~~\nStatus: accepted\n~~~\n",
		"indented code":    "# T\n\n    Status: accepted\n",
		"comment":          "# T\n\n<!--\nStatus: accepted\n-->\n",
		"open comment":     "# T\n\nSee <!-- the old header:\nStatus: accepted\n-->\n",
		"empty section":    "# T\n\n## Status\n" + argument,
		"empty label":      "# T\n\n- Status:\n- Owner: Ida" + argument,
		"unfilled":         "# T\n\n- Status: {proposed | rejected | accepted}" + argument,
		"an option's":      "# T" + argument + "\n## Options\n\n### Kafka\n\n**Status:** rejected\n\n#### Status\n\nRejected\n",
		"something else's": "# T" + argument + "\n### Status\n\nThe endpoint answers 200.\n",
		"quoted":           "# T" + argument + "\n> Status: rejected\n",
		"nested key":       "---\nreview:\n  status: accepted\n---\n# T\n",
		"a table of tasks": "# T\n\n| Task | Status |\n|--|--|\n| a | Done |\n| b | Draft |" + argument,
		"a follow-up's":    "# T\n\n## Follow-up\n\n- **2024-01-02** — Checked. **Status:** rejected\n",
	} {
		if got := Parse(oldPath, text).Status; got != adr.NoStatus {
			t.Errorf("%s: status = %s", name, got)
		}
	}
}

func TestHeadingsGoByAllTheirWords(t *testing.T) {
	for want, headings := range map[Topic][]string{
		OnContext: {
			"Decision Drivers <!-- optional -->", "Decision drivers [optional]", "Decision Drivers and Constraints", "3. **Decision criteria**",
			`<a id="decision"></a>Decision Drivers`, ":compass: Context", "[[outcome]]Background",
		},
		OnDecision:     {"Decision <!-- drivers -->", "Decision: drivers stay in the kernel", "Decision - options become flags", "Decision 2", "Decision summary"},
		OnAlternatives: {"Considered Options <!-- " + strings.Repeat("list them all, ", 9) + "-->", "Other options {/* if any */}", "Decision options"},
		OnConsequences: {"Negative Consequences <!-- optional -->", "Positive consequences <br/>", "Consequences for decision makers"},
		OnStatus:       {"Status <!-- required -->", "Decision status {#state}"},
		OnFollowUp:     {"Follow-up <!-- newest last -->"},
		unknown:        {"Decision-makers", "Decision history", "Decision date and owner", "Links <!-- decision -->", "<!-- context --> Links"},
	} {
		for _, heading := range headings {
			if got := HeadingTopic(heading); got != want {
				t.Errorf("%q has topic %d, want %d", heading, got, want)
			}
		}
	}
	r := Parse("1-a.md", "# T\n\n## Status <!-- note: pick one -->\n\nAccepted\n\n## Decision Drivers <!-- optional -->\n\nc\n\n## Decision Outcome\n\nd\n")
	if r.Status != adr.Accepted || r.Context != "c" || r.Decision != "d" {
		t.Errorf("%+v", r)
	}
}

func TestTitles(t *testing.T) {
	for opening, want := range map[string]string{
		"# 4. Shard queues <!-- omit in toc -->":                          "Shard queues",
		"# Shard queues {#shard} {/* draft */}":                           "Shard queues",
		"# Shard queues":                                                  "Shard queues",
		"# ADR-0004: Shard queues":                                        "Shard queues",
		"# ADR 004 — Shard queues ##":                                     "Shard queues",
		"# [ADR-4] Shard queues {#shard}":                                 "Shard queues",
		"# 0004 - Shard queues":                                           "Shard queues",
		"# 4.\u00a0Shard queues":                                          "Shard queues",
		"# 17. Shard queues":                                              "Shard queues",
		"4. Shard queues\n===":                                            "Shard queues",
		"## **API-004: Shard queues**":                                    "Shard queues",
		"# 🧭 ADR-004: Shard queues":                                       "Shard queues",
		"# Architecture Decision Record: Shard queues":                    "Shard queues",
		"<!--\n# Licence\n-->\n\n# Shard queues":                          "Shard queues",
		"Copyright Acme\n\n# Shard queues":                                "Shard queues",
		"---\n# a note\ntitle: Other\n---\n# Shard queues":                "Shard queues",
		"---\ntitle: 'ADR004: Shard queues'\n---":                         "Shard queues",
		"> | Item | |\n> |--|--|\n> | **Title** | ADR-004 Shard queues |": "Shard queues",
		"| Title | Shard queues |\n|--|--|":                               "Shard queues",
		"# ADR 4\n\n## Title\n\nShard queues":                             "Shard queues",
		"---\ntitle: Shard queues\n---\n## Summary":                       "Shard queues",
		"<h1>Shard queues</h1>":                                           "Shard queues",
		"No heading here.":                                                "old way",
		"# 3 tiers are enough":                                            "3 tiers are enough",
		"# 2FA for all":                                                   "2FA for all",
		"# S3: one bucket":                                                "S3: one bucket",
		"# UTF-8 everywhere":                                              "UTF-8 everywhere",
		"# 1.5 replicas make no sense":                                    "1.5 replicas make no sense",
		"# 4. Use C# & ´a|b´ / \"c\"":                                     "Use C# & ´a|b´ / \"c\"",
		"# 4. キューを分割する":                                                   "キューを分割する",
	} {
		if got := Parse(oldPath, ticks(opening)+argument).Title; got != ticks(want) {
			t.Errorf("%q: title = %q", opening, got)
		}
	}
}

func TestDates(t *testing.T) {
	for header, want := range map[string]adr.Date{
		"Date: 2019-04-25":                       "2019-04-25",
		"- **Datum:** 25.04.2019":                "2019-04-25",
		"* Data: 03/04/2019":                     "2019-04-03",
		"* Date: 04/25/2019":                     "2019-04-25",
		"| Decided | 25-April-2019 |":            "2019-04-25",
		"**Date**: Apr 25th, 2019":               "2019-04-25",
		"Date : 1er août 2019":                   "2019-08-01",
		"Fecha: 25 de abril de 2019":             "2019-04-25",
		"- 日付: 2019年4月25日":                       "2019-04-25",
		"## Date\n\n25 Apr 2019":                 "2019-04-25",
		"_Thursday, 25 April 2019_":              "2019-04-25",
		"Status: Accepted on 2019-04-25":         "2019-04-25",
		"Updated: 2020-01-01\nDate: 2019-04-25":  "2019-04-25",
		"Status: Accepted | Date: 2019-04-25":    "2019-04-25",
		"Date: 2019-25-04":                       "",
		"Date: April 2019":                       "",
		"Date: YYYY-MM-DD":                       "",
		"Review: 2019-04-25":                     "",
		"Status: Superseded on 2019-04-25":       "",
		"## Changelog\n\n- 2019-04-25: Drafted.": "",
		"No date at all.":                        "",
	} {
		if got := Parse(oldPath, "# T\n\n"+header+argument).Date; got != want {
			t.Errorf("%q: date = %q, want %q", header, got, want)
		}
	}
	for file, want := range map[string]adr.Date{"20190425-a.md": "2019-04-25", "2019-04-25.a.md": "2019-04-25", "2019-04-25-a/README.md": "2019-04-25"} {
		if r := Parse(file, "# T\n"); r.Date != want || r.Numbered {
			t.Errorf("%s: %+v", file, r)
		}
	}
	if got := Parse(oldPath, "# T"+argument+"\n---\n\n_Date_: 2019-04-25\n"); got.Date != "2019-04-25" || got.Decision != "Shard them." {
		t.Errorf("a date at the end: %+v", got)
	}
}

func TestEdges(t *testing.T) {
	numbers := func(refs []adr.Ref) (s string) {
		for _, ref := range refs {
			s += fmt.Sprint(" ", ref.Number)
		}
		return s
	}
	for header, want := range map[string]string{
		"Status: Superseded by [ADR 12](0012-a.md)":                       "superseded by 12, of",
		"Status: Superceded by [Three queues](./0012-three.md)":           "superseded by 12, of",
		"Status: superseded by D-012":                                     "superseded by 12, of",
		"Status: Superseded by [ADR-12], ADR 13 and [14](0014-c.md)":      "superseded by 12 13 14, of",
		"Status: Superseded by [the\nnew one](0012-a.md)":                 "superseded by 12, of",
		"Status: Superseded by [the new one][n]\n\n[n]: 0012-a.md":        "superseded by 12, of",
		"Status: Superseded on 2020-01-02 by ADR-12 (see ADR-13)":         "superseded by 12, of",
		"Status: Superseded by [#77](https://example.com/o/r/pull/77)":    "superseded by, of",
		"Status: Superseded\nSuperseded by: 12":                           "superseded by 12, of",
		"Status: Superseded\n\nThis was replaced by [that](0012-a.md).":   "superseded by 12, of",
		"## Status\n\nAccepted\n\nSuperseded by [12. A](0012-a.md)":       "superseded by 12, of",
		"## Status\n\nAccepted\n\nSupersedes [2. A](0002-a.md)":           "accepted by, of 2",
		"Status: accepted (supersedes ADR-2)":                             "accepted by, of 2",
		"Status: Accepted (only the port is superseded by ADR-12)":        "accepted by, of",
		"Status: Accepted; partially supersedes ADR-2":                    "accepted by, of",
		"Status: Rejected in favour of ADR 12":                            "rejected by, of",
		"Status: Accepted, extended by ADR 12":                            "accepted by, of",
		"| Status | Accepted |\n|--|--|\n| Superseded by | N/A |":         "accepted by, of",
		"Status: Accepted\n\n> Superseded by: [12](0012-a.md)":            "accepted by, of",
		"Status: Superseded\n\n> Superseded by [12](0012-a.md) last May.": "superseded by 12, of",
	} {
		r := Parse(oldPath, "# T\n\n"+header+argument)
		if got := fmt.Sprintf("%s by%s, of%s", r.Status, numbers(r.SupersededBy), numbers(r.Supersedes)); got != want {
			t.Errorf("%q: %s, want %s", header, got, want)
		}
	}
}

func TestSections(t *testing.T) {
	for file, text := range map[string]string{
		"de.md":     "# T\n\n## Kontext\n\nc\n\n## Entscheidung\n\nd\n\n## Konsequenzen\n\nq\n",
		"ja.md":     "# T\n\n## 背景と課題\n\nc\n\n## 決定\n\nd\n\n## 帰結\n\nq\n",
		"madr.md":   "# T\n\n## Context and Problem Statement\n\nc\n\n## Decision Outcome\n\nd\n\n## Consequences for users\n\nq\n",
		"run-in.md": "# T\n\n**Context.** c\n\n**Decision.**\nd\n\n**Consequences.** q\n",
		"list.md":   "# T\n\n- Problem: c\n- Decision: d\n- Consequences: q\n",
		"a.rst":     ".. _a:\n\n===\nT t\n===\n\nContext\n=======\n\nc\n\nDecision\n========\n\nd\n\nConsequences\n============\n\nq\n",
		"a.adoc":    "= T\n:toc:\n\n== Context\n\nc\n\n== Decision\n\nd\n\n== Consequences\n\nq\n",
	} {
		if r := Parse(file, text); r.Context != "c" || r.Decision != "d" || r.Consequences != "q" || !Resembles(file, text) {
			t.Errorf("%s: %+v", file, r)
		}
	}
}

func TestSavedAnyWayReadsTheSame(t *testing.T) {
	want := Parse(oldPath, own)
	for _, text := range []string{prose.BOM + own, strings.TrimSuffix(own, "\n"), strings.ReplaceAll(own, "\n", "\r\n"), strings.ReplaceAll(own, "\n", "  \n")} {
		got := Parse(oldPath, text)
		got.Context = strings.NewReplacer("\r", "", "  \n", "\n").Replace(got.Context)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestNoBreakSpacesAreSpaces(t *testing.T) {
	r := Parse(oldPath, "#\u00a0Use pgx\n\n-\u00a0Status:\u00a0Accepted\n\n##\u00a0Decision\n\nDone.\n")
	if r.Title != "Use pgx" || r.Status != adr.Accepted || r.Decision != "Done." {
		t.Errorf("title %q, status %q, decision %q", r.Title, r.Status, r.Decision)
	}
}

func TestUnreadable(t *testing.T) {
	for text, why := range map[string]string{
		" \n":                                 "empty",
		"# T\r\rStatus: Accepted\r":           "carriage return",
		"# Caf\xe9\n":                         "UTF-8",
		"#\x00 \x00T\x00":                     "UTF-8",
		strings.Repeat("a", prose.MaxBytes+1): "1 MiB",
		"# T\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n": "conflict",
	} {
		if r := Parse(oldPath, text); !strings.Contains(r.Unreadable, why) || r.Number != 4 {
			t.Errorf("unreadable = %q with number %d, want %q", r.Unreadable, r.Number, why)
		}
		if _, err := Open(oldPath, text); err == nil {
			t.Errorf("a record that is %s was opened for editing", why)
		}
	}
}

func TestReadName(t *testing.T) {
	for file, want := range map[string]string{
		"0007-a.md": "0007 7", "adr007-a.rst": "adr007 7", "ADR-7.md": "ADR-7 7", "ADR-007_A_B.md": "ADR-007 7", "0007b-a.md": "0007b 7",
		"ACME-ADR-Web-0007-a.md": "ACME-ADR-Web-0007 7", "0007 a+b.v2.adoc": "0007 7", "0007-a/index.md": "0007 7", "0007-キュー.md": "0007 7",
		"use-java-17.md": " 0", "s3-buckets.md": " 0", "2fa.md": " 0", "2024/README.md": " 0", "20240102030405-a.md": " 0",
	} {
		n := ReadName(file)
		if got := fmt.Sprint(n.Label(), " ", n.Number); got != want {
			t.Errorf("%s: %q, want %q", file, got, want)
		}
	}
}

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"Use `pgx`, not lib/pq": "use-pgx-not-lib-pq", "R&D | C++ isn't C#": "r-and-d-cpp-isnt-c-sharp", "Préférer l’été": "preferer-lete",
		"Выбрать новый кэш": "выбрать-новый-кэш", "データベースを選ぶ": "データベースを選ぶ", "⚠️ ?!": "decision",
		"Keep every queue in one region only": "keep-every-queue-in-one-region", strings.Repeat("語", 99): strings.Repeat("語", 32),
	} {
		if got := Slug(title, 32); got != want {
			t.Errorf("%q: %q, want %q", title, got, want)
		}
	}
}
