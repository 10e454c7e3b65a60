package plan_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

const dir = "docs/decisions"

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.steps": "12"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var ada = adr.Person{Login: "ada", Date: "2026-03-02", Number: 7, Comment: 1}

func candidate(n int) adr.Candidate {
	return adr.Candidate{
		Kind: adr.Decision, Title: fmt.Sprint("Use Tool", n), Claim: adr.Claim{Chosen: fmt.Sprint("Tool", n), Rejected: []string{"Other"}},
		Primary: adr.Citation{Origin: adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: 100 + n}, Excerpt: "Use a tool"}, Date: "2026-03-01",
	}
}

var oldRecord = adr.Ref{Path: dir + "/0001-use-make.md", Number: 1, Label: "0001", Title: "Use Make"}

// entry is one of the things that row n can ask for.
func entry(n int, kind string) adr.Entry {
	e, c := adr.Entry{ID: fmt.Sprint("row-", n), Thread: 7, Log: dir}, candidate(n)
	said := must(adr.Answer(ada, fmt.Sprint("Words about ", kind, " ", n, ".")))
	switch kind {
	case "declined", "deferred":
		e.LedgerItem = &adr.LedgerItem{Candidate: c, Class: adr.Class(kind), Date: ada.Date, By: ada.Login}
	case "note":
		e.Note = &adr.Note{Record: oldRecord, Trigger: adr.Scope, Text: []adr.Quote{said}, Evidence: adr.Citation{Origin: ada.Origin()}, By: ada}
	case "supersede":
		c.Kind, c.Record = adr.Supersession, &oldRecord
		e.Draft = &adr.Draft{Candidate: c, Status: adr.Accepted, WhyNow: said, By: ada}
	default:
		c.Reasons = []adr.Reason{{Quote: said}}
		e.Draft, e.Listed = &adr.Draft{Candidate: c, Status: adr.Accepted, By: ada}, []string{c.Statement()}
	}
	return e
}

func start(lineEnd string) files.Map {
	tree := files.Map{
		oldRecord.Path:     "# 0001. Use Make\n\n- **Status:** Accepted\n- **Date:** 2024-01-01\n\n## Decision\n\nMake.",
		dir + "/README.md": "# Decisions\n\nOur own words.\n",
		dir + "/0000-not-logged.md": "| Date | Candidate (the claim) | Primary evidence | Class | Why not |\n|---|---|---|---|---|\n" +
			"| 2025-01-01 | Use Tool0 — over Other | #100 description | deferred | no time |\n| 2025-01-02 | Tabs | chat | declined | taste |\n",
	}
	for path, text := range tree {
		tree[path] = strings.ReplaceAll(text, "\n", lineEnd)
	}
	return tree
}

// apply builds a batch into a tree, and returns the batch as it is once stored and loaded.
func apply(batch *plan.Batch, tree files.Map) (*plan.Batch, []files.Change) {
	p := must(plan.Build(batch, plan.Target{Tip: tree}, plan.Settings{FirstFree: 2}))
	changes := must(p.Files.Changes(tree))
	for _, c := range changes {
		if tree[c.Path] = c.Text; c.Remove {
			delete(tree, c.Path)
		}
	}
	stored := &plan.Batch{}
	if err := json.Unmarshal(must(json.Marshal(p.Batch)), stored); err != nil {
		panic(err)
	}
	return stored, changes
}

// However answers are given, changed and taken back, the log holds exactly the
// standing ones, and taking them all back restores every byte.
func TestAnswersCanAlwaysBeTakenBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := start(rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		tree, batch, wanted := maps.Clone(original), &plan.Batch{Log: dir}, map[int]adr.Entry{}
		step := func() {
			var entries []adr.Entry
			for _, n := range slices.Sorted(maps.Keys(wanted)) {
				entries = append(entries, wanted[n])
			}
			batch.Want(7, entries)
			batch, _ = apply(batch, tree)
		}
		t.Repeat(map[string]func(*rapid.T){
			"answer": func(t *rapid.T) {
				n := rapid.IntRange(0, 3).Draw(t, "row")
				kinds := []string{"record", "record again", "declined", "deferred", "note"}
				if n == 3 {
					kinds = append(kinds, "supersede")
				}
				wanted[n] = entry(n, rapid.SampledFrom(kinds).Draw(t, "kind"))
				step()
			},
			"undo": func(t *rapid.T) {
				delete(wanted, rapid.IntRange(0, 3).Draw(t, "row"))
				step()
			},
			"": func(t *rapid.T) {
				checkHolds(t, tree, wanted)
				if _, again := apply(batch, maps.Clone(tree)); len(again) > 0 || batch.Due() {
					t.Fatalf("building again changed %+v", again)
				}
			},
		})
		clear(wanted)
		step()
		if diff := cmp.Diff(original, tree); diff != "" {
			t.Fatal(diff)
		}
	})
}

func checkHolds(t *rapid.T, tree files.Map, wanted map[int]adr.Entry) {
	log := must(logdir.Find(tree, logdir.Options{Dir: dir}))
	records, followUps, status := 1, 0, adr.Accepted
	for n, e := range wanted {
		title := candidate(n).Title
		recorded := slices.ContainsFunc(log.Records, func(r adr.Record) bool { return r.Title == title })
		row := slices.IndexFunc(log.Ledger, func(r adr.LedgerRow) bool { return strings.HasPrefix(r.Claim, title) })
		if recorded != (e.Draft != nil) || e.LedgerItem != nil && (row < 0 || log.Ledger[row].Class != e.LedgerItem.Class) || e.Listed != nil && row >= 0 {
			t.Fatalf("%s is not as it was asked for: %+v", title, tree)
		}
		if e.Draft != nil {
			records++
		}
		if e.Note != nil || e.Draft != nil && e.Draft.Candidate.Record != nil {
			followUps++
		}
		if e.Draft != nil && e.Draft.Candidate.Record != nil {
			status = adr.Superseded
		}
	}
	if old := log.Records[0]; len(log.Records) != records || len(log.Warnings) > 0 || len(old.FollowUps) != followUps || old.Status != status {
		t.Fatalf("want %d records and the first %s with %d follow-ups: %v %+v", records, status, followUps, log.Warnings, tree)
	}
}

func TestARecordKeepsItsNumberWhenAnEarlierOneGoes(t *testing.T) {
	tree, batch := start("\n"), &plan.Batch{Log: dir}
	batch.Want(7, []adr.Entry{entry(1, "record"), entry(2, "record")})
	batch, _ = apply(batch, tree)
	batch.Want(7, []adr.Entry{entry(2, "record again"), entry(3, "record")})
	batch, _ = apply(batch, tree)
	if got := batch.Numbers(); !slices.Equal(got, []int{3, 4}) {
		t.Errorf("numbers: %v", got)
	}
}

func TestASupersessionIsWholeOrNothing(t *testing.T) {
	tree, batch := start("\n"), &plan.Batch{Log: dir}
	batch.Want(7, []adr.Entry{entry(1, "supersede"), entry(2, "supersede"), entry(3, "record")})
	batch, _ = apply(batch, tree)
	if problem := batch.Items[1].Progress.Problem; !strings.Contains(problem, "superseded meanwhile") || !slices.Equal(batch.Numbers(), []int{2, 3}) {
		t.Errorf("the second has the problem %q, and the numbers are %v", problem, batch.Numbers())
	}
}

func TestAConflictWithAPersonsEditIsReported(t *testing.T) {
	fork := start("\n")
	tip, base := maps.Clone(fork), maps.Clone(fork)
	tip["notes.md"], base["notes.md"] = "ours", "theirs"
	_, err := plan.Build(&plan.Batch{Log: dir}, plan.Target{
		Tip: tip, Fork: fork, Changed: []string{"notes.md"}, Base: base, BaseChanged: []string{"notes.md"},
		MergeText: func(_, _, _ string) (string, bool, error) { return "", false, nil },
	}, plan.Settings{})
	if err == nil || !strings.HasPrefix(err.Error(), "notes.md was changed both") {
		t.Errorf("got %v", err)
	}
}

// dump is a tree in which one file is too large to read.
type dump struct{ files.Tree }

func (d dump) Read(paths ...string) (map[string]files.File, error) {
	found, err := d.Tree.Read(paths...)
	if _, asked := found["dump.md"]; asked {
		found["dump.md"] = files.File{Size: files.MaxRead + 1}
	}
	return found, err
}

func TestAFileTooLargeToReadIsCarriedAsItIs(t *testing.T) {
	fork, tip := start("\n"), start("\n")
	tip["dump.md"] = "x"
	p, err := plan.Build(&plan.Batch{Log: dir}, plan.Target{Tip: dump{tip}, Fork: fork, Changed: []string{"dump.md"}}, plan.Settings{})
	if err != nil || !slices.Equal(p.Carried, []string{"dump.md"}) {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestAGatesRowThatAPersonStruckOutStaysOut(t *testing.T) {
	gated := func(date adr.Date) []adr.Entry {
		return []adr.Entry{{ID: "item", Thread: 7, Log: dir, LedgerItem: &adr.LedgerItem{Candidate: candidate(1), Class: adr.BelowBar, Date: date, Gate: "a chore"}}}
	}
	batch := &plan.Batch{Log: dir}
	batch.Want(7, gated("2026-03-02"))
	batch, _ = apply(batch, start("\n"))
	struck := start("\n")
	must(0, batch.Inspect(struck))
	batch.Want(7, gated("2026-03-03")) // it takes its date from the answers that it rides with
	if _, changes := apply(batch, struck); len(changes) > 0 {
		t.Errorf("it came back: %+v", changes)
	}
}
