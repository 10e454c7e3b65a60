package miner_test

import (
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

func onlyCandidate(t *testing.T, c miner.Change) adr.Candidate {
	t.Helper()
	m, err := miner.New(config.Config{}, files.Map{})
	if err != nil {
		t.Fatal(err)
	}
	c.Marked = true
	found := m.Change(c).Candidates
	if len(found) != 1 {
		t.Fatalf("%q gave %d candidates", c.Title, len(found))
	}
	return found[0]
}

func TestOnlyAChoiceThatItsDiffIsAboutGetsPaths(t *testing.T) {
	changed := []miner.File{
		{Path: "web/a.js", Status: "modified"}, {Path: "web/b.js", Status: "modified"},
		{Path: "package.json", Status: "modified", Whole: true, Before: `{"dependencies": {"moment": "2"}}`, After: `{"dependencies": {"dayjs": "1"}}`},
	}
	for title, want := range map[string]string{
		"Replace moment with dayjs": "web/",
		"Spring cleaning":           "",
		"Replace Yarn with pnpm":    "",
		"Drop support for Node 18":  "",
	} {
		if got := strings.Join(onlyCandidate(t, miner.Change{Title: title, Files: changed}).Paths, " "); got != want {
			t.Errorf("%s: got %q, want %q", title, got, want)
		}
	}
	if got := onlyCandidate(t, miner.Change{Title: "Replace moment with dayjs", Files: changed, ChangedFiles: 4000}).Paths; got != nil {
		t.Errorf("a change whose files are not all known got %q", got)
	}
}

func TestACandidateKeepsTheTargetsOfItsLinks(t *testing.T) {
	body := "Mocha is [slow][Bench].[1][2]\n\n[bench]: https://example.com/b\n[1] https://example.com/1\n[2]: see the wiki\n"
	targets := onlyCandidate(t, miner.Change{Title: "Replace Mocha with Vitest", Body: body}).LinkTargets
	for label, want := range map[string]string{"Bench": "https://example.com/b", "1": "https://example.com/1", "2": ""} {
		if got := targets.Of(label); got != want {
			t.Errorf("[%s] leads to %q, want %q", label, got, want)
		}
	}
}
