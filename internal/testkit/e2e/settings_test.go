package e2e

import "testing"

func TestAScanNamesASettingThatMatchesNothing(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "handoffs: [“Notes”]\n", "notes/march.md": handoff})
	n := must(w.ada.OpenIssue("Our decisions", ""))
	w.wantIn(w.say(n, "/adr check"), "curly quotes", "matches no file; it would in another letter case")
}
