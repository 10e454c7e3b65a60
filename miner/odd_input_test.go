package miner_test

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

func sweeping(title, body string) miner.Change {
	c := miner.Change{Title: title, Body: body}
	for i := range 60 {
		c.Files = append(c.Files, miner.File{Path: fmt.Sprintf("src/part%d/file%d.go", i%15, i), Status: []string{"modified", "added", "removed"}[i%3]})
	}
	return c
}

func TestOddDescriptionsRaiseNothing(t *testing.T) {
	const template = "## Decision\n\nDescribe what we chose and why.\n\n## Alternatives considered\n\n<!-- We decided against… -->\nNone\n\n## Why\n\n- [ ] We picked a reviewer\n"
	m, err := miner.New(config.Config{}, files.Map{".github/pull_request_template.md": template})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]miner.Change{
		"nothing at all": sweeping("", ""),
		"a bare title":   sweeping("wip", ""),
		"the template":   sweeping("Fix the basket's total", template),
		"one long word":  sweeping("Fix the basket's total", strings.Repeat("a", 65536)),
		"a long log":     sweeping("Fix the basket's total", strings.Repeat("ok  test passed in 0.01s\n", 2600)),
		"open brackets":  sweeping("Fix the basket's total", strings.Repeat("([`*", 16384)),
		"German":         sweeping("Rechnungen werden jetzt nach Kunden sortiert", "Die Liste war bisher unübersichtlich, weshalb wir sie überarbeitet haben."),
		"Japanese":       sweeping("請求書の一覧を並べ替える", "一覧が見づらかったので、顧客ごとに並べ替えました。"),
	} {
		if found := m.Change(c); len(found.Candidates) > 0 {
			t.Errorf("%s raised %q", name, found.Candidates[0].Title)
		}
	}
}

func TestSensitivityMovesBothThresholds(t *testing.T) {
	var sure, listed []int
	for _, sensitivity := range []config.Sensitivity{config.Low, config.Normal, config.High} {
		m, err := miner.New(config.Config{Sensitivity: sensitivity}, nil)
		if err != nil {
			t.Fatal(err)
		}
		raised, all := 0, 0
		// The same change, at ever more files, crosses every threshold.
		for breadth := 1; breadth <= 60; breadth++ {
			c := sweeping("Move scheduling into its own service", "")
			c.Files = c.Files[:breadth]
			found := m.Change(c)
			raised, all = raised+len(found.Candidates), all+len(found.Candidates)+len(found.Possible)
		}
		sure, listed = append(sure, raised), append(listed, all)
	}
	if sure[0] > sure[1] || sure[1] >= sure[2] || listed[0] >= listed[1] || listed[1] >= listed[2] {
		t.Errorf("from low to high, %v are sure and %v are listed", sure, listed)
	}
}

func TestPastedMarksStayOutOfTitles(t *testing.T) {
	for _, item := range []string{"-\u00a0Use Redis instead of Memcached", "- Use \x1b[31mRedis\x1b[0m instead of Memcached"} {
		found := newMiner(t).Document(miner.Document{Path: "handoff.md", Text: "## Decisions\n\n" + item + " because we need persistence\n"}).Candidates
		if len(found) != 1 || found[0].Title != "Use Redis instead of Memcached" {
			t.Errorf("%q gave %+v", item, found)
		}
	}
}
