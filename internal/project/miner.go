package project

import (
	"adrbot/internal/adr"
	"adrbot/miner"
)

// Miner reads each source for new decisions and for follow-ups to the records.
type Miner struct {
	decisions *miner.Miner
	followUps *miner.Watch
}

func (p *Project) newMiner() (Miner, error) {
	m, err := miner.New(p.Config, p.Tree)
	if err != nil {
		return Miner{}, err
	}
	records, err := p.records()
	return Miner{m, m.Watch(records)}, err
}

// Role says what a path is to the miner.
func (m Miner) Role(path string) miner.Role { return m.decisions.Role(path) }

// Screen reports whether a change is worth reading further.
func (m Miner) Screen(c miner.Change) bool { return m.decisions.Screen(c) || m.followUps.Screen(c) }

// Change mines a change that passed Screen.
func (m Miner) Change(c miner.Change) adr.Findings {
	found := m.decisions.Change(c)
	found.Add(m.followUps.Change(c))
	return found
}

// Document mines a file.
func (m Miner) Document(d miner.Document) adr.Findings {
	found := m.decisions.Document(d)
	found.Add(m.followUps.Document(d))
	return found
}
