package project

import (
	"slices"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/mining/consult"
	"adrbot/internal/mining/gather"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// Miner reads each source for new decisions and for follow-ups to the records.
type Miner struct {
	decisions *miner.Miner
	// followUps indexes every record, when it is first called.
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

// Reader returns what mines the repository, whose files are those of the commit
// head. It uses the model, unless that is nil or the settings turn it off.
func (p *Project) Reader(history vcs.History, head string, model gather.Model) (gather.Reader, error) {
	m, err := p.Miner()
	if err != nil {
		return gather.Reader{}, err
	}
	reader := gather.Reader{Miner: m, Tree: p.Tree, History: history, Head: head}
	if model == nil || p.Config.NoModel {
		return reader, nil
	}
	reader.Model = model
	reader.Planner, err = p.Planner()
	return reader, err
}

// Planner returns the planner of calls to a language model, which knows the repository's records.
func (p *Project) Planner() (consult.Planner, error) {
	m, err := p.Miner()
	if err != nil {
		return consult.Planner{}, err
	}
	records, err := p.records()
	return consult.Planner{Sensitivity: p.Config.Sensitivity, Index: consult.NewRecordIndex(records), FollowUp: m.followUps().Reported}, err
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
func (m Miner) ReadChange(c miner.Change, least reading.Level) reading.Result {
	result := m.decisions.ReadChange(c, least)
	result.Extras.Add(m.followUps().Change(c))
	return result
}

// ReadDocument does the same for a file.
func (m Miner) ReadDocument(d miner.Document) reading.Result {
	result := m.decisions.ReadDocument(d)
	result.Extras.Add(m.followUps().Document(d))
	return result
}

// Unused returns those of the dependencies that the repository no longer uses.
func (m Miner) Unused(deps []miner.Dependency) ([]miner.Dependency, error) {
	return m.decisions.Unused(deps)
}

// IsGone reports whether nothing in the repository names a part any longer.
func (m Miner) IsGone(part miner.Part) (bool, error) { return m.decisions.IsGone(part) }

// compare sets findings against the log. A decision that a person logged with `/adr new`
// is never a follow-up, so it need not wait for the records to be indexed.
func (m Miner) compare(found adr.Findings, known miner.Log) (adr.Findings, error) {
	isDirect := func(c adr.Candidate) bool { return c.Primary.Origin.Place == adr.InAnswer }
	if slices.ContainsFunc(found.Candidates, isDirect) {
		return m.decisions.Reconcile(found, known)
	}
	return m.followUps().Reconcile(found, known)
}
