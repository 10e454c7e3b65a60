package adr_test

import (
	"testing"

	"adrbot/internal/adr"
)

func TestTheNamesOfARecord(t *testing.T) {
	numbered := &adr.Record{Path: "docs/adr/0007-use-pgx.md", Number: 7, Numbered: true, Label: "0007"}
	for name, want := range map[string]bool{
		"7": true, "0007": true, "adr-7": true, "ADR 7": true, "#7": true, "`7`": true,
		"0007-use-pgx.md": true, "docs/adr/0007-use-pgx.md": true,
		"70": false, "use-pgx.md": false, "": false,
	} {
		if got := adr.NameMatcher(name)(numbered); got != want {
			t.Errorf("%q: got %t", name, got)
		}
	}
	dated := &adr.Record{Path: "docs/adr/2026-03-02-use-pgx.md"}
	if adr.NameMatcher("0")(dated) || adr.NameMatcher("")(dated) {
		t.Error("a record that has no number goes by one")
	}
}
