package plan_test

import (
	"maps"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

func logOf(tree files.Map) *logdir.Log { return must(logdir.Find(tree, logdir.Options{Dir: dir})) }

func setStatus(record adr.Ref, status adr.Status) adr.Entry {
	return adr.Entry{ID: "status", Thread: 7, Note: &adr.Note{Record: record, Status: status, Evidence: adr.Citation{Origin: ada.Origin()}, By: ada}}
}

func TestAProposalRetiresARecordOnlyOnceItIsAccepted(t *testing.T) {
	proposal := entry(1, "supersede")
	proposal.Draft.Status = adr.Proposed
	tree, _ := written(dir, start("\n"), proposal)
	if old := logOf(tree).Records[0]; old.Status != adr.Accepted {
		t.Fatalf("the proposal made the old record %s", old.Status)
	}
	tree, _ = written(dir, tree, setStatus(logOf(tree).Records[1].Ref(), adr.Accepted))
	if records := logOf(tree).Records; records[0].Status != adr.Superseded || records[1].Status != adr.Accepted {
		t.Errorf("the records are %s and %s", records[0].Status, records[1].Status)
	}
}

func TestWhatTheLogAlreadyHoldsIsNotWrittenAgain(t *testing.T) {
	for _, kind := range []string{"record", "note", "declined"} {
		once, _ := written(dir, start("\n"), entry(1, kind))
		twice, _ := written(dir, once, entry(1, kind))
		if !maps.Equal(once, twice) {
			t.Errorf("a second %s changed %q", kind, differing(once, twice))
		}
	}
}

func TestAChoreIsDoneOnce(t *testing.T) {
	for chore, path := range map[adr.Chore]string{adr.SetUp: dir + "/README.md", adr.Register: "AGENTS.md", adr.RebuildIndex: dir + "/INDEX.md"} {
		before := files.Map{"AGENTS.md": "# Agents\n"}
		if chore == adr.RebuildIndex {
			before = byHand(1, "Make")
		}
		after, _ := written(dir, before, adr.Entry{ID: "chore", Thread: 7, Chore: chore})
		again, batch := written(dir, after, adr.Entry{ID: "chore", Thread: 7, Chore: chore})
		if after[path] == before[path] || !maps.Equal(after, again) || batch.Items[0].Progress.Stage != adr.Merged {
			t.Errorf("%s changed %q, and then %q, with %+v", chore, differing(before, after), differing(after, again), batch.Items[0].Progress)
		}
	}
}

func TestAnEntryThatCannotBeWrittenHoldsUpNoOther(t *testing.T) {
	missing := entry(1, "note")
	missing.Note.Record = adr.Ref{Path: dir + "/0009-gone.md", Number: 9, Label: "0009"}
	unknownTemplate := entry(2, "record")
	unknownTemplate.Draft.Framework = "mard"
	tree, batch := written(dir, start("\n"), missing, unknownTemplate, entry(3, "record"))
	if batch.Items[0].Progress.Problem == "" || !strings.Contains(batch.Items[1].Progress.Problem, "mard") || titles(logOf(tree)) != "1 Use Make, 2 Use Tool3" {
		t.Errorf("%+v, %+v, %s", batch.Items[0].Progress, batch.Items[1].Progress, titles(logOf(tree)))
	}
}

func TestInspectFollowsWhatAPersonDidToARecord(t *testing.T) {
	const path = dir + "/0002-use-tool1.md"
	for name, c := range map[string]struct {
		to, old, replacement string
		removed              bool
	}{
		"edited":     {to: path, old: "Words", replacement: "Better words"},
		"renumbered": {to: dir + "/0007-use-tool1.md", old: "0002", replacement: "0007"},
		"retitled":   {to: dir + "/0002-adopt-tool1.md", old: "Use Tool1", replacement: "Adopt Tool1"},
		"deleted":    {removed: true},
	} {
		tree, batch := written(dir, start("\n"), entry(1, "record"))
		text := tree[path]
		delete(tree, path)
		if !c.removed {
			tree[c.to] = strings.ReplaceAll(text, c.old, c.replacement)
		}
		must(0, batch.Inspect(tree))
		it := batch.Items[0]
		if it.Due() || it.Removed != c.removed || !c.removed && it.Progress.File.Path != c.to {
			t.Errorf("%s: it is removed: %v, and stands as %+v", name, it.Removed, it.Progress)
		}
	}
}

func TestARowIsTakenBackFromALedgerThatAPersonHasEdited(t *testing.T) {
	tree, batch := written(dir, start("\n"), entry(0, "declined"), entry(1, "declined"))
	tree[ledgerPath] = strings.Replace(tree[ledgerPath], "taste", "a matter of taste", 1)
	batch.Want(7, nil)
	apply(batch, tree)
	ledger := tree[ledgerPath]
	if strings.Contains(ledger, "Tool1") || !strings.Contains(ledger, "a matter of taste") || !strings.Contains(ledger, "| deferred | no time |") {
		t.Errorf("the ledger reads:\n%s", ledger)
	}
}

func TestTheReportSaysWhatChangedAndWhoAsked(t *testing.T) {
	before, batch := start("\n"), &plan.Batch{Log: dir}
	failing := entry(3, "record")
	failing.Draft.Framework = "mard"
	batch.Want(7, []adr.Entry{entry(1, "supersede"), entry(2, "declined"), failing})
	p := must(plan.Build(batch, plan.Target{Tip: before}, plan.Settings{}))
	var changed []string
	for _, c := range must(p.Files.Changes(before)) {
		changed = append(changed, c.Path)
	}
	r := p.Report(logOf(before), changed)
	for part, n := range map[string]int{"records": len(r.Records), "edits": len(r.Edits), "rows": len(r.Ledger), "other files": len(r.Other), "problems": len(r.Unwritten)} {
		if n != 1 {
			t.Fatalf("%d %s in %+v", n, part, r)
		}
	}
	if r.Records[0].Thread != 7 || r.Ledger[0].Thread != 7 || r.Edits[0].Was != adr.Accepted {
		t.Errorf("%+v", r)
	}
}
