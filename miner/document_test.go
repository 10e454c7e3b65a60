package miner_test

import (
	"testing"

	"adrbot/internal/project/config"
	"adrbot/miner"
)

func TestLinesMayEndInABareCarriageReturn(t *testing.T) {
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	found := m.Document(miner.Document{Path: "handoff.md", Text: "## Decisions\r\r- Use gRPC instead of REST.\r- Use Redis instead of Memcached.\r"})
	if len(found.Candidates) != 2 || found.Candidates[1].Primary.Lines != [2]int{4, 4} {
		t.Errorf("got %+v", found.Candidates)
	}
}
