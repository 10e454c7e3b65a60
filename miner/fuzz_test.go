package miner_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/adr"
	"adrbot/miner"
)

// FuzzProse mines one text as every kind of source, and reads it as a record.
func FuzzProse(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, section := range archive.Files {
			if strings.HasPrefix(section.Name, "file ") {
				f.Add("Replace Mocha with Vitest", string(section.Data))
			}
		}
	}
	f.Add("[#1] fix(a): `x` \xff -> (y", "## Decisions\n- **: because ( — `\n|a|\n|-|\n")
	m := newMiner(f)
	f.Fuzz(func(t *testing.T, title, text string) {
		change := miner.Change{Title: title, Body: text, ChangedFiles: 20}
		m.Screen(change)
		miner.Closes(text)
		found := m.Change(change)
		for _, path := range []string{"handoff.md", "CLAUDE.md", "docs/README.md", "README.md", "CONTRIBUTING.md", "PRD.md", "CHANGELOG.md"} {
			found.Add(m.Document(miner.Document{Path: path, Text: text}))
		}
		for _, quote := range reasoning(found) {
			if !strings.Contains(text, quote.Text()) && !strings.Contains(title, quote.Text()) {
				t.Errorf("%q is not in the source", quote.Text())
			}
		}
		for _, c := range found.Candidates {
			if c.Title == "" || c.Claim.Chosen == "" || len(c.Signals) == 0 {
				t.Errorf("a candidate lacks its title, its claim or its signals: %q, %+v", c.Title, c.Claim)
			}
		}
		reconcileAll(t, m, []adr.Findings{found}, miner.Log{
			Records: []adr.Record{{Title: title, Decision: text, Alternatives: text}},
			Ledger:  []adr.LedgerRow{{Claim: title}},
		})
	})
}
