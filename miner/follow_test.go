package miner_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/project/config"
	"adrbot/internal/text/prose"
	"adrbot/miner"
)

// The archives are those of TestCases, except that the files before the first
// "want" stand in every scenario, and those under docs/decisions are the log.
func TestFollowUps(t *testing.T) {
	paths, err := filepath.Glob("testdata/follow/cases/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runFollowArchive(t, path) })
	}
}

func runFollowArchive(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var shared []txtar.File
	start := 0
	for i, section := range archive.Files {
		if !strings.HasPrefix(section.Name, "want") {
			continue
		}
		s := readScenario(t, slices.Concat(shared, archive.Files[start:i]))
		if start == 0 {
			shared = archive.Files[:i]
		}
		start = i + 1
		got := follow(t, s)
		if *update {
			archive.Files[i].Data = []byte(got)
		} else if diff := cmp.Diff(string(section.Data), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", section.Name, diff)
		}
		if diff := cmp.Diff(got, follow(t, s.savedOnWindows())); diff != "" {
			t.Errorf("%s, saved on Windows (-plain +got):\n%s", section.Name, diff)
		}
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// follow runs the miner and its watch over a scenario, as their caller would.
func follow(t *testing.T, s scenario) string {
	t.Helper()
	m, err := miner.New(s.cfg, s.tree)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range s.tree.List() {
		if strings.HasPrefix(entry.Path, "docs/decisions/") {
			s.log.Records = append(s.log.Records, record.Parse(entry.Path, s.tree[entry.Path]))
		}
	}
	w := m.Watch(s.log.Records)
	var found adr.Findings
	for _, c := range s.changes {
		watched := w.Change(c)
		if len(watched.Candidates)+len(watched.Traces) > 0 && !w.Screen(c) {
			t.Errorf("Screen turns away %q, which bears on a record", c.Title)
		}
		found.Add(watched)
		found.Add(m.Change(c))
	}
	for _, entry := range s.tree.List() {
		found.Add(w.Document(miner.Document{Path: entry.Path, Text: s.tree[entry.Path], Before: s.before[entry.Path], Date: committed}))
	}
	reconciled := reconcileStored(t, w, found, s.log)
	slices.Reverse(found.Candidates)
	slices.Reverse(found.Traces)
	if diff := cmp.Diff(describeRows(reconciled), describeRows(reconcileStored(t, w, found, s.log))); diff != "" {
		t.Errorf("the order of the sources matters (-forwards +backwards):\n%s", diff)
	}
	for _, c := range reconciled.Candidates {
		again := reconcileStored(t, w, adr.Findings{Candidates: []adr.Candidate{c}}, s.log).Candidates
		if len(again) != 1 || again[0].Key() != c.Key() || again[0].Kind != c.Kind {
			t.Errorf("%q, settled again alone, gives:\n%s", c.Title, describeRows(adr.Findings{Candidates: again}))
		}
	}
	return describeRows(reconciled)
}

func reconcileStored(t *testing.T, w *miner.Watch, found adr.Findings, log miner.Log) adr.Findings {
	t.Helper()
	stored, err := json.Marshal(found)
	if err != nil {
		t.Fatal(err)
	}
	var loaded adr.Findings
	if err := json.Unmarshal(stored, &loaded); err != nil {
		t.Fatal(err)
	}
	reconciled, err := w.Reconcile(loaded, log)
	if err != nil {
		t.Fatal(err)
	}
	return reconciled
}

// describeRows leaves out the wording of decisions, which is the miner's.
func describeRows(found adr.Findings) string {
	var out strings.Builder
	for _, c := range found.Candidates {
		switch c.Kind {
		case adr.Decision:
			fmt.Fprintf(&out, "decision from %s\n", c.Primary.Origin.Name())
		case adr.Supersession:
			fmt.Fprintf(&out, "supersession of %s from %s: %s (%s)\n", c.Record.Label, c.Primary.Origin.Name(), c.Claim.Chosen, c.Why())
		case adr.FollowUp:
			fmt.Fprintf(&out, "%s from %s on %s: %s\n", c.Trigger, cite(c.Primary), c.Date, c.Title)
			for _, q := range c.Context {
				fmt.Fprintf(&out, "  > %s\n", prose.Flatten(q.Text()))
			}
		}
		if c.Caution != "" {
			fmt.Fprintf(&out, "  caution: %s\n", c.Caution)
		}
	}
	for _, d := range found.Dropped {
		fmt.Fprintf(&out, "dropped %s, %s, in the ledger: %t\n", d.Candidate.Kind, d.Class, d.InLedger)
	}
	if out.Len() == 0 {
		return "nothing\n"
	}
	return out.String()
}

func manyRecords(n int) []adr.Record {
	records := make([]adr.Record, n)
	for i := range records {
		records[i] = adr.Record{
			Path: fmt.Sprintf("docs/decisions/%04d-x.md", i+1), Number: i + 1, Numbered: true, Label: fmt.Sprintf("%04d", i+1), Date: "2026-01-05",
			Title:        fmt.Sprintf("Use `kit%d`, not `box%d`", i, i),
			Context:      fmt.Sprintf("The importer in `tools/import%d.go` does not stream large files.", i),
			Consequences: "Builds take longer, and the image grows.",
		}
	}
	return records
}

func watchOver(tb testing.TB, records []adr.Record) *miner.Watch {
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return m.Watch(records)
}

func TestWatchScreen(t *testing.T) {
	touching := func(title, path, status string) miner.Change {
		return miner.Change{Title: title, Date: committed, Files: []miner.File{{Path: path, Status: status}}}
	}
	w, empty := watchOver(t, manyRecords(3)), watchOver(t, nil)
	for _, tt := range []struct {
		change miner.Change
		want   bool
	}{
		{touching("Add a report", "go.mod", "modified"), true},
		{touching("Tidy up", "tools/import1.go", "removed"), true},
		{touching("Tidy up", "tools/import1.go", "modified"), false},
		{touching("Bump left-pad from 1.0.0 to 1.0.1", "package.json", "modified"), false},
		{touching("The button is no longer red", "ui/button.css", "modified"), false},
	} {
		if got := w.Screen(tt.change); got != tt.want {
			t.Errorf("Screen(%q, %v) = %t", tt.change.Title, tt.change.Files, got)
		}
		if empty.Screen(tt.change) {
			t.Errorf("Screen(%q) is true with no records", tt.change.Title)
		}
	}
}

func BenchmarkWatch(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		records := manyRecords(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				watchOver(b, records)
			}
		})
	}
}

func BenchmarkWatchScreen(b *testing.B) {
	w := watchOver(b, manyRecords(10000))
	c := miner.Change{
		Title: "Fix the date picker", Body: strings.Repeat("The picker lost its value when the form was reset. It keeps it after this change.\n\n", 5),
		Date: committed, Files: []miner.File{{Path: "ui/picker.ts", Status: "modified"}},
	}
	for b.Loop() {
		w.Screen(c)
	}
}
