package adr

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAStoredCandidateGivesUpWhatItsSignalsHeld(t *testing.T) {
	const stored = `{"kind": "follow-up", "title": "pgx was removed", "signals": [
		{"rule": "follows", "evidence": "left pgx"}, {"rule": "seen-at", "evidence": "2026-03-02T10:00:00Z"},
		{"rule": "taken-from", "evidence": "go.mod"}, {"rule": "taken-from", "evidence": "tools/go.mod"}]}`
	want := Sighting{Thing: "left pgx", At: "2026-03-02T10:00:00Z", TakenFrom: []string{"go.mod", "tools/go.mod"}}
	data := []byte(stored)
	for range 2 { // once it is saved again, it has both forms
		var c Candidate
		if err := json.Unmarshal(data, &c); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, c.Sighting); diff != "" || c.Title != "pgx was removed" {
			t.Fatalf("read %q (-want +got):\n%s", c.Title, diff)
		}
		var err error
		if data, err = json.Marshal(c); err != nil {
			t.Fatal(err)
		}
	}
}
