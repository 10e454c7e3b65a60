package project

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/miner"
)

// Comparison says what findings are compared with, and for which conversation.
type Comparison struct {
	// Thread is the conversation's. Its own unmerged answers are left out of the
	// comparison, since it knows them itself.
	Thread   int
	Unmerged Unmerged
	// Near are the files that its pull request changed. They choose among several logs.
	Near []string
	// Reconsider ignores the ledger.
	Reconsider bool
}

// Compare merges findings that are one decision, sets them against the records
// and the ledger, and works out which log each belongs in. The result is ready
// for a conversation to show.
func (p *Project) Compare(found adr.Findings, c Comparison) (interview.Mining, error) {
	logs, err := p.Logs()
	if err != nil {
		return interview.Mining{}, err
	}
	known, err := p.known(logs, c.Thread, c.Unmerged)
	if err != nil {
		return interview.Mining{}, err
	}
	known.Reconsider = c.Reconsider
	m, err := p.Miner()
	if err != nil {
		return interview.Mining{}, err
	}
	compared, err := m.compare(found, known)
	if err != nil {
		return interview.Mining{}, err
	}
	mining := interview.Mining{Findings: compared, Same: Same, Reconsider: c.Reconsider}
	for _, log := range logs {
		for _, w := range log.Warnings {
			if w.Fault != logdir.BrokenLink {
				mining.Warnings = append(mining.Warnings, w.String())
			}
		}
		if len(logs) > 1 {
			mining.Logs = append(mining.Logs, log.Dir)
		}
	}
	mining.LogOf, err = p.chooseLogs(compared, logs, c.Near)
	return mining, err
}

// chooseLogs returns a function that names the log of each of the findings. It is
// the log of the record that a candidate concerns, or else the nearest one.
func (p *Project) chooseLogs(found adr.Findings, logs []*logdir.Log, near []string) (func(adr.Candidate) string, error) {
	all := slices.Concat(found.Candidates, found.Possible)
	for _, d := range found.Dropped {
		all = append(all, d.Candidate)
	}
	nearest := map[string]string{} // by a candidate's file, or "" if it has none
	for _, c := range all {
		file := c.Primary.Origin.Path
		if _, done := nearest[file]; done {
			continue
		}
		paths := near
		if len(near) == 0 && file != "" {
			paths = []string{file}
		}
		dir, err := p.Nearest(paths)
		if err != nil {
			return nil, err
		}
		nearest[file] = dir
	}
	return func(c adr.Candidate) string {
		for _, log := range logs {
			if c.Record != nil && log.Owns(c.Record.Path) {
				return log.Dir
			}
		}
		return nearest[c.Primary.Origin.Path]
	}, nil
}

// Same reports whether two candidates are one decision found twice, or one follow-up.
func Same(a, b adr.Candidate) bool {
	if a.Key() == b.Key() || a.TitleKey() == b.TitleKey() {
		return true
	}
	return a.Kind != adr.FollowUp && b.Kind != adr.FollowUp && miner.Same(a, b)
}
