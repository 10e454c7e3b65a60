package miner_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v3"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/miner"
)

var update = flag.Bool("update", false, "rewrite the want sections of testdata")

// scenario is the sections of an archive up to a "want". See docs/sources.md.
type scenario struct {
	cfg     config.Config
	tree    files.Map
	before  map[string]string
	changes []miner.Change
	log     miner.Log
}

// committed is the date of every file in a scenario.
var committed = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), func(t *testing.T) { runArchive(t, path) })
	}
}

func runArchive(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	start := 0
	for i, section := range archive.Files {
		name, isWant := strings.CutPrefix(section.Name, "want")
		if !isWant {
			continue
		}
		s := readScenario(t, archive.Files[start:i])
		start = i + 1
		got := s.run(t)
		if *update {
			archive.Files[i].Data = []byte(got)
		} else if diff := cmp.Diff(string(section.Data), got); diff != "" {
			t.Errorf("want%s (-want +got):\n%s", name, diff)
		}
		if diff := cmp.Diff(got, s.savedOnWindows().run(t)); diff != "" {
			t.Errorf("want%s, with CRLF, a byte-order mark and a trailing space (-plain +got):\n%s", name, diff)
		}
	}
	if start != len(archive.Files) {
		t.Error("the last sections have no want")
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readScenario(t *testing.T, sections []txtar.File) scenario {
	s := scenario{tree: files.Map{}, before: map[string]string{}}
	for _, section := range sections {
		decoder := yaml.NewDecoder(strings.NewReader(string(section.Data)))
		decoder.KnownFields(true)
		var err error
		switch kind, path, _ := strings.Cut(section.Name, " "); kind {
		case "file":
			s.tree[path] = string(section.Data)
		case "before":
			s.before[path] = string(section.Data)
		case "config":
			err = decoder.Decode(&s.cfg)
		case "log":
			err = decoder.Decode(&s.log)
		case "change":
			c := miner.Change{Number: 41 + len(s.changes), Date: committed}
			err = decoder.Decode(&c)
			s.changes = append(s.changes, c)
		default:
			t.Fatalf("unknown section %q", section.Name)
		}
		if err != nil {
			t.Fatalf("%s: %v", section.Name, err)
		}
	}
	return s
}

func (s scenario) savedOnWindows() scenario {
	save := func(text string) string { return strings.ReplaceAll(text, "\n", " \r\n") }
	tree := files.Map{}
	for path, text := range s.tree {
		tree[path] = prose.BOM + save(text)
	}
	s.tree, s.changes = tree, slices.Clone(s.changes)
	for i := range s.changes {
		s.changes[i].Body = save(s.changes[i].Body)
	}
	return s
}

// run mines every source, stores the findings as a backfill would, and reconciles
// them, in both orders.
func (s scenario) run(t *testing.T) string {
	m, err := miner.New(s.cfg, s.tree)
	if err != nil {
		t.Fatal(err)
	}
	var each []adr.Findings
	for _, c := range s.changes {
		found := m.Change(c)
		if len(found.Candidates) > 0 && !m.Screen(c) {
			t.Errorf("Screen turns away %q, which is a decision", c.Title)
		}
		each = append(each, found)
	}
	for _, entry := range s.tree.List() {
		each = append(each, m.Document(miner.Document{Path: entry.Path, Text: s.tree[entry.Path], Before: s.before[entry.Path], Date: committed}))
	}
	got := describe(reconcileAll(t, m, each, s.log))
	slices.Reverse(each)
	if diff := cmp.Diff(got, describe(reconcileAll(t, m, each, s.log))); diff != "" {
		t.Errorf("the order of the sources matters (-forwards +backwards):\n%s", diff)
	}
	return got
}

func reconcileAll(t *testing.T, m *miner.Miner, each []adr.Findings, log miner.Log) adr.Findings {
	var all adr.Findings
	for _, found := range each {
		stored, err := json.Marshal(found)
		if err != nil {
			t.Fatal(err)
		}
		var loaded adr.Findings
		if err := json.Unmarshal(stored, &loaded); err != nil {
			t.Fatal(err)
		}
		all.Add(loaded)
	}
	reconciled, err := m.Reconcile(all, log)
	if err != nil {
		t.Fatal(err)
	}
	return reconciled
}

func describe(found adr.Findings) string {
	var out strings.Builder
	for _, c := range found.Candidates {
		describeCandidate(&out, c)
	}
	for _, c := range found.Possible {
		out.WriteString("possible ")
		describeCandidate(&out, c)
	}
	for _, d := range found.Dropped {
		class := string(d.Class)
		if d.InLedger {
			class += " (in the ledger)"
		}
		fmt.Fprintf(&out, "%s: %s — %s\n", class, d.Candidate.Title, d.Note)
	}
	for _, line := range found.Conflicts {
		fmt.Fprintf(&out, "conflict: %s\n", line)
	}
	for _, line := range found.Warnings {
		fmt.Fprintf(&out, "warning: %s\n", line)
	}
	if out.Len() == 0 {
		return "nothing\n"
	}
	return out.String()
}

func describeCandidate(out *strings.Builder, c adr.Candidate) {
	field := func(name, value string) {
		if value = prose.Flatten(value); value != "" {
			fmt.Fprintf(out, "  %s: %s\n", name, value)
		}
	}
	fmt.Fprintf(out, "%s (%s): %s\n", c.Kind, c.Why(), c.Title)
	claim := c.Claim.Chosen
	if len(c.Claim.Rejected) > 0 {
		claim += " > " + strings.Join(c.Claim.Rejected, " | ")
	}
	if c.Claim.Subject != "" {
		claim += " [" + c.Claim.Subject + "]"
	}
	field("claim", claim)
	for _, r := range c.Reasons {
		field(strings.TrimSuffix("why "+string(r.Quote.Origin().Tier)+" against "+r.Against, " against "), r.Quote.Text())
	}
	for _, quote := range c.Suggestions {
		field("perhaps why", quote.Text())
	}
	for i, quotes := range [][]adr.Quote{c.Context, c.Detail, c.Costs, c.PossibleCosts, c.Spares} {
		for _, quote := range quotes {
			field([]string{"context", "detail", "cost", "perhaps cost", "spare"}[i], quote.Text())
		}
	}
	field("primary", cite(c.Primary)+" "+c.Primary.Excerpt)
	for _, quote := range c.References {
		field("refers", quote.Text())
	}
	for _, cited := range c.Corroborating {
		field("also", cite(cited))
	}
	if c.Approximate {
		field("date", string(c.Date)+" approx.")
	} else if c.Date != adr.DateOf(committed) {
		field("date", string(c.Date))
	}
	if c.Record != nil {
		field("record", c.Record.Label)
	}
	field("caution", c.Caution)
}

func cite(c adr.Citation) string {
	place := c.Origin.Name()
	if c.Lines[0] > 0 {
		place += fmt.Sprintf(":%d-%d", c.Lines[0], c.Lines[1])
	}
	return place + " (" + string(c.Origin.Tier) + ")"
}
