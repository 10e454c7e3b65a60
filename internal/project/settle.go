package project

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/writing/plan"
	"adrbot/miner"
)

// Unmerged is what is on its way to the logs. An answer counts from the moment
// it is given.
type Unmerged struct {
	// Logs are the logs as they stand on branches.
	Logs  []*logdir.Log
	Items []*plan.Item
}

// Known returns the records and ledger rows that a conversation's candidates
// are compared with. Its own answers are left out, since it knows them itself.
func (p *Project) Known(thread int, u Unmerged) (miner.Log, error) {
	logs, err := p.Logs()
	if err != nil {
		return miner.Log{}, err
	}
	var known miner.Log
	type key struct{ path, label string }
	skip, skipRow := map[key]bool{}, map[adr.LedgerRow]bool{}
	for _, it := range u.Items {
		switch own := it.Entry.Thread == thread || it.Withdrawn; {
		case own && it.Written() && it.Entry.Draft != nil && it.Progress.Fixed == "":
			skip[key{it.Progress.File.Path, it.Progress.File.Label}] = true
		case own && it.Row != nil:
			skipRow[identity(*it.Row)] = true
		case !own && !it.Written():
			if err := p.foresee(&known, it.Entry); err != nil {
				return miner.Log{}, err
			}
		}
	}
	// A branch's version of a record or a row comes first, and so prevails.
	for _, log := range slices.Concat(u.Logs, logs) {
		for _, r := range log.Records {
			if k := (key{r.Path, r.Label}); !skip[k] {
				known.Records, skip[k] = append(known.Records, r), true
			}
		}
		for _, row := range log.Ledger {
			if k := identity(row); !skipRow[k] {
				known.Ledger, skipRow[k] = append(known.Ledger, row), true
			}
		}
	}
	return known, nil
}

func identity(row adr.LedgerRow) adr.LedgerRow {
	return adr.LedgerRow{Claim: prose.Plain(row.Claim), Anchor: adr.Anchor{Path: row.Anchor.Path, Number: row.Anchor.Number}}
}

// foresee adds what an entry will be once it is written.
func (p *Project) foresee(known *miner.Log, e adr.Entry) error {
	log, err := p.Log(e.Log)
	if err != nil {
		return err
	}
	templates, err := p.Templates(log)
	switch {
	case err != nil:
		return err
	case e.Parked != nil:
		known.Ledger = append(known.Ledger, plan.LedgerRow(*e.Parked, log.LedgerPath, p.Repo))
	case e.Draft != nil:
		// One that cannot be rendered will not be written either.
		if ref, text, err := plan.Render(templates, log, *e.Draft, log.Next(), p.Repo); err == nil {
			r := record.Parse(ref.Path, text)
			r.Label, r.Numbered = "(not written yet)", false
			known.Records = append(known.Records, r)
		}
	}
	return nil
}

// Settle compares findings with each other and with what is known, and readies
// them for a conversation. Near are the files that its pull request changed.
func (p *Project) Settle(found adr.Findings, known miner.Log, near []string) (interview.Mining, error) {
	m, err := p.Miner()
	if err != nil {
		return interview.Mining{}, err
	}
	settled, err := m.settle(found, known)
	if err != nil {
		return interview.Mining{}, err
	}
	logs, err := p.Logs()
	if err != nil {
		return interview.Mining{}, err
	}
	mining := interview.Mining{Findings: settled, Same: Same, Reconsider: known.Reconsider}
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
	mining.LogOf, err = p.assign(settled, logs, near)
	return mining, err
}

// assign works out which log each candidate belongs in.
func (p *Project) assign(found adr.Findings, logs []*logdir.Log, near []string) (func(adr.Candidate) string, error) {
	nearest := map[string]string{}
	all := slices.Concat(found.Candidates, found.Possible)
	for _, d := range found.Dropped {
		all = append(all, d.Candidate)
	}
	for _, c := range all {
		file := c.Primary.Origin.Path
		if _, done := nearest[file]; done {
			continue
		}
		paths := near
		if len(near) == 0 && file != "" {
			paths = []string{file}
		}
		var err error
		if nearest[file], err = p.Nearest(paths); err != nil {
			return nil, err
		}
	}
	return func(c adr.Candidate) string {
		home := ""
		if i := slices.IndexFunc(logs, func(l *logdir.Log) bool { return c.Record != nil && l.Owns(c.Record.Path) }); i >= 0 {
			home = logs[i].Dir
		}
		return cmp.Or(home, nearest[c.Primary.Origin.Path])
	}, nil
}
