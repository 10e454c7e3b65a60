package project

import (
	"slices"
	"sync"

	"adrbot/internal/adr"
	"adrbot/miner"
)

// Miner reads each source for new decisions and for follow-ups to the records.
type Miner struct {
	decisions *miner.Miner
	// followUps indexes every record, which a decision told directly need not wait for.
	followUps func() *miner.Watch
}

func (p *Project) newMiner() (Miner, error) {
	m, err := miner.New(p.Config, p.Tree)
	if err != nil {
		return Miner{}, err
	}
	records, err := p.records()
	return Miner{m, sync.OnceValue(func() *miner.Watch { return m.Watch(records) })}, err
}

// Role says what a path is to the miner.
func (m Miner) Role(path string) miner.Role { return m.decisions.Role(path) }

// Screen reports whether a change is worth reading further.
func (m Miner) Screen(c miner.Change) bool { return m.decisions.Screen(c) || m.followUps().Screen(c) }

// Change mines a change that passed Screen.
func (m Miner) Change(c miner.Change) adr.Findings {
	found := m.decisions.Change(c)
	found.Add(m.followUps().Change(c))
	return found
}

// Document mines a file.
func (m Miner) Document(d miner.Document) adr.Findings {
	found := m.decisions.Document(d)
	found.Add(m.followUps().Document(d))
	return found
}

func (m Miner) settle(found adr.Findings, known miner.Log) (adr.Findings, error) {
	if slices.ContainsFunc(found.Candidates, func(c adr.Candidate) bool { return c.Primary.Origin.Place == adr.InAnswer }) {
		return m.decisions.Settle(found, known)
	}
	return m.followUps().Settle(found, known)
}

// Same reports one decision found twice, or one follow-up.
func Same(a, b adr.Candidate) bool {
	return a.Key() == b.Key() || a.Kind != adr.FollowUp && b.Kind != adr.FollowUp && miner.Same(a, b)
}
