package miner_test

import (
	"fmt"
	"testing"

	"adrbot/internal/adr"
	"adrbot/miner"
)

const ordinaryBody = `The importer read the whole sheet before it looked at the header, so a bad file
took a minute to be refused. It now checks the header first, and says which
column is missing.

Fixes #12`

func ordinary(i int) miner.Change {
	return miner.Change{Title: chores[i%len(chores)], Body: ordinaryBody, Files: []miner.File{
		{Path: "internal/importer/sheet.go", Status: "modified"}, {Path: "internal/importer/sheet_test.go", Status: "modified"}, {Path: "docs/import.md", Status: "modified"},
	}}
}

func BenchmarkRole(b *testing.B) {
	m := newMiner(b)
	for b.Loop() {
		m.Role("internal/importer/Sheet.go")
	}
}

func BenchmarkScreen(b *testing.B) {
	m := newMiner(b)
	for i := 0; b.Loop(); i++ {
		m.Screen(ordinary(i))
	}
}

func BenchmarkChange(b *testing.B) {
	m := newMiner(b)
	for b.Loop() {
		m.Change(miner.Change{Title: "Replace Mocha with Vitest", Body: ordinaryBody, ChangedFiles: 9})
	}
}

// BenchmarkReconcile shows how the time grows with the log. Every title shares
// words with many others, and half of the candidates are recorded.
func BenchmarkReconcile(b *testing.B) {
	m := newMiner(b)
	for _, size := range []int{1000, 10000} {
		var log miner.Log
		var found adr.Findings
		title := func(i int) string {
			return fmt.Sprintf("Use kit%d instead of pack%d for the part%d service", i, i, i%100)
		}
		for i := range size {
			log.Records = append(log.Records, adr.Record{Path: fmt.Sprint(i, ".md"), Title: title(i), Status: adr.Accepted})
		}
		for i := size - size/10; i < size+size/10; i++ {
			found.Add(m.Document(miner.Document{Path: fmt.Sprintf("handoff/%d.md", i), Text: "## Decisions\n- " + title(i)}))
		}
		b.Run(fmt.Sprint(size, " records"), func(b *testing.B) {
			for b.Loop() {
				if reconciled, err := m.Reconcile(found, log); err != nil || len(reconciled.Candidates) != size/10 {
					b.Fatalf("%d candidates, %v", len(reconciled.Candidates), err)
				}
			}
		})
	}
}
