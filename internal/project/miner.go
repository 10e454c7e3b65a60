package project

import (
	"slices"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/mining/consult"
	"adrbot/internal/mining/reading"
	"adrbot/miner"
)

// Miner reads each source for new decisions and for follow-ups to the records.
type Miner struct {
	decisions *miner.Miner
	// followUps indexes every record, which a decision told directly need not wait for.
	followUps func() *miner.Watch
	inLog     map[string]bool
}

func (p *Project) newMiner() (Miner, error) {
	m, err := miner.New(p.Config, p.Tree)
	if err != nil {
		return Miner{}, err
	}
	records, err := p.records()
	inLog := map[string]bool{}
	for _, r := range records {
		inLog[r.Path] = true
	}
	return Miner{m, sync.OnceValue(func() *miner.Watch { return m.Watch(records) }), inLog}, err
}

// Consultant returns what a language model is told of the repository.
func (p *Project) Consultant() (consult.Consultant, error) {
	m, err := p.Miner()
	if err != nil {
		return consult.Consultant{}, err
	}
	records, err := p.records()
	return consult.Consultant{Sensitivity: p.Config.Sensitivity, Shelf: consult.NewShelf(records), FollowUp: m.followUps().Reported}, err
}

// Role says what a path is to the miner. A file of the log is never a source,
// whatever its name.
func (m Miner) Role(path string) miner.Role {
	if m.inLog[path] {
		return miner.None
	}
	return m.decisions.Role(path)
}

// Screen reports whether a change's manifests are worth reading.
func (m Miner) Screen(c miner.Change) bool { return m.decisions.Screen(c) || m.followUps().Screen(c) }

// ReadChange judges a change, and finds what it adds to the records.
func (m Miner) ReadChange(c miner.Change, least reading.Level) reading.Sheet {
	sheet := m.decisions.ReadChange(c, least)
	sheet.Extras.Add(m.followUps().Change(c))
	return sheet
}

// ReadDocument does the same for a file.
func (m Miner) ReadDocument(d miner.Document) reading.Sheet {
	sheet := m.decisions.ReadDocument(d)
	sheet.Extras.Add(m.followUps().Document(d))
	return sheet
}

// Unused returns those of the dependencies that the repository no longer uses.
func (m Miner) Unused(deps []miner.Dependency) ([]miner.Dependency, error) {
	return m.decisions.Unused(deps)
}

func (m Miner) settle(found adr.Findings, known miner.Log) (adr.Findings, error) {
	if slices.ContainsFunc(found.Candidates, func(c adr.Candidate) bool { return c.Primary.Origin.Place == adr.InAnswer }) {
		return m.decisions.Settle(found, known)
	}
	return m.followUps().Settle(found, known)
}

// Same reports one decision found twice, or one follow-up.
func Same(a, b adr.Candidate) bool {
	return a.Key() == b.Key() || a.TitleKey() == b.TitleKey() || a.Kind != adr.FollowUp && b.Kind != adr.FollowUp && miner.Same(a, b)
}
