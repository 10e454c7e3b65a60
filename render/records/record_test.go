package records

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

var updateRecords = flag.Bool("update-records", false, "rewrite the records in testdata/records")

func eachRecordCase(t *testing.T, test func(t *testing.T, name string, c *recordCase)) {
	t.Helper()
	paths, err := filepath.Glob("testdata/records/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range paths {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		t.Run(name, func(t *testing.T) { test(t, name, loadRecordCase(t, name)) })
	}
}

func TestRecords(t *testing.T) {
	eachRecordCase(t, func(t *testing.T, name string, c *recordCase) {
		got := mustRecord(t, c.template(t), c.draft(t), c.position())
		if *updateRecords {
			c.want.Data = []byte(got)
			if err := os.WriteFile("testdata/records/"+name+".txtar", txtar.Format(c.archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(string(c.want.Data), got); diff != "" {
			t.Errorf("record (-want +got):\n%s", diff)
		}
	})
}

func checkReadsAsDraft(t *testing.T, got adr.Record, d adr.Draft) {
	t.Helper()
	c := d.Candidate
	if got.Title != c.Title || got.Status != d.Status || got.Date != c.Date || got.Approximate != c.Approximate {
		t.Errorf("read back as %q, %s, %s (approximate: %t)", got.Title, got.Status, got.Date, got.Approximate)
	}
	chosen := words.Parts(c.Claim.Chosen)
	namesChoice := words.Shared(chosen, words.Parts(got.Decision)) == len(chosen) && got.Decision != ""
	if !namesChoice || got.ReasonMissing != (len(c.Reasons) == 0) {
		t.Errorf("the decision reads back as %q (reason missing: %t)", got.Decision, got.ReasonMissing)
	}
	for _, option := range c.Claim.Rejected {
		if !strings.Contains(words.Lower(got.Alternatives), words.Lower(option)) {
			t.Errorf("the alternatives read back as %q, without %q", got.Alternatives, option)
		}
	}
	if c.Record != nil && (len(got.Supersedes) != 1 || got.Supersedes[0].Number != c.Record.Number) {
		t.Errorf("supersedes %+v, want %+v", got.Supersedes, c.Record)
	}
	cited := append([]adr.Citation{c.Primary}, c.Corroborating...)
	if len(got.Evidence) != len(cited) {
		t.Fatalf("the evidence reads back as %+v", got.Evidence)
	}
	for i, want := range cited {
		e := got.Evidence[i]
		if !e.Anchor.SameSource(want.Anchor()) || want.Origin.Place != adr.InAnswer && prose.Plain(e.Excerpt) != prose.Plain(want.Excerpt) {
			t.Errorf("citation %d reads back as %+v, want %+v", i, e, want)
		}
	}
}

func TestRecordsReadBackAndCanBeSuperseded(t *testing.T) {
	eachRecordCase(t, func(t *testing.T, _ string, c *recordCase) {
		log, at, d := c.log(t), c.position(), c.draft(t)
		tree := withRecord(t, c.tree, log, at, mustRecord(t, c.template(t), d, at))
		written := readWritten(t, tree, log.Dir, at)
		checkReadsAsDraft(t, written, d)

		log = findRecordLog(t, tree, log.Dir)
		successor := log.NewRef(log.Next(), "Try something else", "2026-09-01", 0)
		merged, err := log.Open(tree, written.Ref())
		if err == nil {
			merged, err = merged.SetStatus(adr.Superseded, successor)
		}
		if err == nil {
			merged, err = merged.AppendFollowUp(record.Supersession(written.Ref(), successor, "2026-09-01", "We outgrew it", ""))
		}
		if err != nil {
			t.Fatal(err)
		}
		tree[at.Ref.Path] = merged.Text()
		after := readWritten(t, tree, log.Dir, at)
		if after.Status != adr.Superseded || len(after.FollowUps) != 1 || after.Date != written.Date || after.Decision != written.Decision ||
			len(after.Supersedes) != len(written.Supersedes) {
			t.Errorf("after superseding, read %+v from:\n%s", after, merged.Text())
		}
	})
}

// Each record becomes part of the sample for the next, until it holds no other.
func TestALogKeepsItsLayout(t *testing.T) {
	d := loadRecordCase(t, "adr").draft(t)
	eachRecordCase(t, func(t *testing.T, _ string, c *recordCase) {
		dir, tree, framework := c.log(t).Dir, c.tree, c.Framework
		if framework != "" {
			maps.DeleteFunc(tree, func(path, _ string) bool { return strings.HasPrefix(path, dir) })
		}
		first := pickTemplate(t, maps.Clone(tree), recordFolder(c.log(t)), framework)
		for i := range sampleSize + 1 {
			log := findRecordLog(t, tree, dir)
			d.Candidate.Title, d.Candidate.Date = fmt.Sprintf("Choice %c", 'a'+i), adr.Date(fmt.Sprintf("2026-04-%d", 13+i))
			at := nextPosition(log, d)
			got := mustRecord(t, pickTemplate(t, tree, recordFolder(log), framework), d, at)
			if diff := cmp.Diff(mustRecord(t, first, d, at), got); diff != "" {
				t.Fatalf("record %d (-first layout +got):\n%s", i+1, diff)
			}
			tree, framework = withRecord(t, tree, log, at, got), ""
		}
	})
}

func TestBlankGivesBackItsLayout(t *testing.T) {
	d := loadRecordCase(t, "adr").draft(t)
	for _, name := range []string{"adr", "nygard", "madr", "pre-mortem", "red-team", "rfc", "shape-translated", "shape-table", "rst", "asciidoc"} {
		t.Run(name, func(t *testing.T) {
			c := loadRecordCase(t, name)
			template, folder := c.template(t), recordFolder(c.log(t))
			blank, err := template.Blank()
			if err != nil {
				t.Fatal(err)
			}
			folder.TemplatePath = folder.Dir + "/_TEMPLATE" + folder.Markup.Extension()
			c.tree[folder.TemplatePath] = blank
			adopted := pickTemplate(t, c.tree, folder, "")
			if diff := cmp.Diff(mustRecord(t, template, d, c.position()), mustRecord(t, adopted, d, c.position())); diff != "" {
				t.Errorf("record (-own layout +adopted):\n%s\nfrom:\n%s", diff, blank)
			}
		})
	}
}

func TestRecordKeepsTheLogsLineEnds(t *testing.T) {
	c := loadRecordCase(t, "shape-translated")
	for path, text := range c.tree {
		c.tree[path] = prose.BOM + strings.ReplaceAll(text, "\n", "\r\n")
	}
	got := mustRecord(t, c.template(t), c.draft(t), c.position())
	if diff := cmp.Diff(strings.ReplaceAll(string(c.want.Data), "\n", "\r\n"), got); diff != "" {
		t.Errorf("record (-want +got):\n%s", diff)
	}
}

func TestSectionsAndUnfilled(t *testing.T) {
	for name, want := range map[string][2]string{
		"adr":             {"context decision alternatives consequences", ""},
		"forgotten":       {"context decision alternatives consequences", "context consequences"},
		"risks":           {"context decision alternatives consequences risk likelihood impact mitigation owner review-date", "mitigation"},
		"folder-template": {"deciders ticket context decision alternatives rollout monitoring open-questions consequences positive negative", "rollout consequences"},
	} {
		c := loadRecordCase(t, name)
		template := c.template(t)
		if got := [2]string{strings.Join(template.Sections(), " "), strings.Join(template.Unfilled(c.draft(t)), " ")}; got != want {
			t.Errorf("%s: sections and unfilled = %q, want %q", name, got, want)
		}
	}
}

func TestASectionCanBeNamedByItsHeading(t *testing.T) {
	c := loadRecordCase(t, "shape-translated")
	c.Sections = map[string]string{"konsequenzen": "Mehr Tests."}
	if got := mustRecord(t, c.template(t), c.draft(t), c.position()); !strings.Contains(got, "## Konsequenzen\n\nMehr Tests.\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestDirectEntryOutsideARepository(t *testing.T) {
	by := adr.Person{Login: "maya", Date: "2026-03-05"}
	d := adr.Draft{By: by, Status: adr.Proposed, Candidate: adr.Candidate{
		Title: "Use tabs", Claim: adr.Claim{Rejected: []string{"spaces"}}, Primary: adr.Citation{Origin: by.Origin()},
	}}
	template := pickTemplate(t, nil, Folder{}, "")
	got := mustRecord(t, template, d, Position{})
	for _, want := range []string{
		"# Use tabs\n", "- **Date:** 2026-03-05\n", "We chose tabs over spaces.\n\n" + adr.ReasonGap,
		"- **Primary:** logged by maya on 2026-03-05\n- **Rationale:** maya gave none on 2026-03-05\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	d.Candidate.Title = " \n"
	if _, err := template.Record(d, Position{}); err == nil {
		t.Error("wrote a record with no title")
	}
}
