package miner_test

import (
	"testing"

	"adrbot/internal/adr"
	"adrbot/miner"
)

func TestSettleStillReconciles(t *testing.T) {
	m := newMiner(t)
	found := m.Change(miner.Change{Number: 1, Title: "Replace lib/pq with pgx", Body: "We chose pgx over lib/pq because lib/pq is unmaintained."})
	found.Add(found)
	for _, settle := range []func(adr.Findings, miner.Log) (adr.Findings, error){m.Settle, m.Watch(nil).Settle} {
		if got, err := settle(found, miner.Log{}); err != nil || len(got.Candidates) != 1 {
			t.Errorf("one decision, found twice, gave %d candidates and %v", len(got.Candidates), err)
		}
	}
}
