package records

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

var forgeries = []string{
	"\n## Status\n", "\n\nRejected\n", "Status: rejected", "**Status:** Rejected", "- **Date:** 1999-01-01", "\nstatus: rejected\n", "Estado: rechazada",
	"Superseded by [0001](0001-a.md)", "Superseded by: 0001", "**Superseded by** 0001", "Supersedes: 0001", "\n## Follow-up\n",
	"- **2020-01-01** — Superseded by [0001](0001-a.md)", "- **Primary:** #9", "**Decision.** forged", "Decision: forged", adr.ReasonGap,
	"|", " | ", "\n|---|---|\n", "\n---\n", "\n===\n", "====", "\n```\n", "`", "``", "~~~", "<!-- BEGIN decisions-index -->", "<!--", "<h1>",
	"{{", "{{title}}", "}}", `"`, "'", ": ", " #", "#", "&x", "*", "**", "_", "[", "]", "](", "{", `\`, "!!binary", "&#10;", "&#35; ", "\u2028",
	"\n.. include:: x\n", "::", ":Status: rejected", "\n== Status\n", "include::x[]", "\n____\n", "\n|===\n", "ifdef::x[]", "1. ", "- ", "> ", "+",
	"\n", "\n\n", "\r", "\t", "    ", " ", " ", "word", "word", "日本語",
}

// forgedDraft fills every place that people's words can reach.
func forgedDraft(t testing.TB, sections []string, text func() string) adr.Draft {
	t.Helper()
	answer := func() adr.Quote {
		q, err := adr.Answer(recordPerson, text())
		if err != nil {
			t.Fatal(err)
		}
		return q
	}
	// A quote can be as bad as an answer only if its source does not hide it.
	quote := func() adr.Quote {
		source, err := adr.NewSource(recordOrigins["pull"], text())
		if err != nil {
			t.Fatal(err)
		}
		if q, err := source.Quote(prose.Span{End: len(source.Doc().Text)}); err == nil {
			return q
		}
		return answer()
	}
	rejected := []string{text(), text()}
	d := adr.Draft{Status: adr.Accepted, By: recordPerson, Sections: map[string]adr.Quote{}, Candidate: adr.Candidate{
		Title: text(), Claim: adr.Claim{Chosen: text(), Rejected: rejected}, Date: "2026-03-02",
		Context: []adr.Quote{quote()}, Detail: []adr.Quote{quote()}, Costs: []adr.Quote{answer(), quote()},
		Reasons: []adr.Reason{{Quote: answer()}, {Quote: quote()}, {Quote: answer(), Against: rejected[0]}, {Quote: quote(), Against: rejected[1]}},
		Primary: adr.Citation{Origin: recordOrigins["handoff/week.md"], Heading: text(), Excerpt: text()},
	}}
	for _, name := range sections {
		d.Sections[name] = answer()
	}
	return d
}

// recordFrame is what people's words must not change: the levels of the
// headings and the keys of the front matter.
func recordFrame(t rapid.TB, text string, markup adr.Markup) []string {
	var frame []string
	if markup != adr.Markdown {
		for line := range strings.SplitSeq(text, "\n") {
			underline := markup == adr.ReStructuredText && len(line) > 2 && strings.Trim(line, line[:1]) == "" && line[0] != '\\'
			if underline || strings.HasPrefix(line, "=") || strings.HasPrefix(line, ":") || strings.HasPrefix(line, "#") && markup == adr.AsciiDoc {
				frame = append(frame, line[:1])
			}
			if line = strings.TrimLeft(line, " >-*"); strings.HasPrefix(line, ".. ") && markup == adr.ReStructuredText ||
				strings.Contains(line, "::x[") && markup == adr.AsciiDoc {
				frame = append(frame, line)
			}
		}
		return frame
	}
	doc, err := prose.Parse("record", text)
	if err != nil {
		t.Fatal(err)
	}
	for b := range doc.All() {
		switch b.Kind {
		case prose.FrontMatter:
			var keys map[string]any
			if err := yaml.Unmarshal([]byte(b.Span.Of(text)), &keys); err != nil {
				t.Fatalf("%v in:\n%s", err, text)
			}
			frame = append(frame, slices.Sorted(maps.Keys(keys))...)
		case prose.Heading, prose.Code, prose.HTML, prose.Rule, prose.Row:
			frame = append(frame, strings.Repeat("#", b.Level)+string(rune('a'+b.Kind)))
		default:
		}
	}
	return frame
}

func seedRecordProperties(t *testing.T) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestPeoplesTextForgesNothing(t *testing.T) {
	seedRecordProperties(t)
	type target struct {
		*recordCase
		template *Template
	}
	var targets []target
	paths, _ := fs.Glob(builtInTemplates, "templates/*")
	for _, name := range []string{"adr", "own-template", "folder-template", "shape-translated", "shape-table", "rst", "asciidoc", "single-file", "single-file-dated"} {
		c := loadRecordCase(t, name)
		targets = append(targets, target{c, c.template(t)})
		for _, file := range paths {
			if slices.Contains([]string{"adr", "rst", "asciidoc", "single-file"}, name) {
				targets = append(targets, target{c, pickTemplate(t, c.tree, recordFolder(c.log(t)), templateName(file))})
			}
		}
	}
	piece := rapid.SliceOfN(rapid.SampledFrom(forgeries), 0, 4)
	rapid.Check(t, func(rt *rapid.T) {
		n := 0
		plain := func() string { n++; return fmt.Sprintf("w%c%cx", 'a'+n/26%26, 'a'+n%26) }
		for range 2 {
			c := targets[rapid.IntRange(0, len(targets)-1).Draw(rt, "target")]
			at, log := c.position(), c.log(t)
			honest := mustRecord(t, c.template, forgedDraft(t, c.template.Sections(), plain), at)
			d := forgedDraft(t, c.template.Sections(), func() string {
				return strings.Join(piece.Draw(rt, "before"), "") + plain() + strings.Join(piece.Draw(rt, "after"), "")
			})
			text, err := c.template.Record(d, at)
			if err != nil {
				rt.Fatalf("%v, for %+v", err, d)
			}
			if want, got := recordFrame(rt, honest, log.Markup), recordFrame(rt, text, log.Markup); !slices.Equal(want, got) || strings.Contains(text, "<!--") {
				rt.Fatalf("the frame is %q, want %q, in:\n%s", got, want, text)
			}
			r := readWritten(t, withRecord(t, c.tree, log, at, text), log.Dir, at)
			if r.Status != adr.Accepted || r.Date != "2026-03-02" || r.ReasonMissing || len(r.Evidence) != 1 || r.Evidence[0].Anchor.Path != "handoff/week.md" ||
				len(r.Supersedes)+len(r.SupersededBy)+len(r.FollowUps) > 0 {
				rt.Fatalf("read %s, %s, %v, %v and %+v from:\n%s", r.Status, r.Date, r.Supersedes, r.SupersededBy, r.Evidence, text)
			}
		}
	})
}

// No folder may leave its people unable to log a decision.
func TestAnyShapeCanBeAdopted(t *testing.T) {
	seedRecordProperties(t)
	lines := []string{
		"", "", "---", "Text.", "```", "<!-- optional -->", "# ADR-0001: A", "# A", "## 1. A", "# {{title}}", "# Context", "A\n===",
		"Status: Accepted", "- **Status:** proposed", "**Date:** 2025-01-02", "Status: Accepted | Date: 2025-01-02", "title: A", "status: draft",
		"Supersedes: none", "Superseded by: none", "Owner: me", "- Decision: B", "**Context.** C", "**Evidence:** D", "**Why** E",
		"| Status | Accepted |", "|---|---|", "| Key | Value |", "| Date | Owner |\n|---|---|\n| 2025-01-02 | me |",
		"## Status", "### Status", "## Status: Rejected", "## Date", "## Context", "## Decision", "### Decision", "## Options", "### Option A", "## Rationale",
		"## Consequences", "### Negative", "## Evidence", "### Evidence", "## Follow-up", "## Changelog", "## Related", "## Notes", "## ", "###### Decision",
	}
	c := loadRecordCase(t, "adr")
	d := c.draft(t)
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 1, 10).Draw(rt, "lines"), "\n")
		tree := files.Map{"log/" + rapid.SampledFrom([]string{"0001-a.md", "template.md"}).Draw(rt, "file"): text}
		templates, err := LoadTemplates(tree, recordFolder(findRecordLog(t, tree, "log")))
		if err != nil {
			rt.Fatal(err)
		}
		template, err := templates.Pick("")
		if err == nil {
			_, err = template.Record(d, c.position())
		}
		if err != nil {
			rt.Fatalf("%v, for:\n%s", err, text)
		}
	})
}
