// Package settle turns what was found in many sources into one ranked list: it
// joins what was found twice, looks for proof, and compares with the log.
package settle

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/layout"
)

// Log is what has been written down already. It mirrors miner.Log.
type Log struct {
	Records    []adr.Record
	Ledger     []adr.LedgerRow
	Reconsider bool
}

// decision is a candidate with its comparable form.
type decision struct {
	adr.Candidate
	entry claim.Entry
}

// newDecision copies the candidate's lists, so that the caller's stay as they were.
func newDecision(c adr.Candidate) *decision {
	c.Context, c.Detail, c.Costs = slices.Clone(c.Context), slices.Clone(c.Detail), slices.Clone(c.Costs)
	c.Reasons, c.Corroborating, c.Signals = slices.Clone(c.Reasons), slices.Clone(c.Corroborating), slices.Clone(c.Signals)
	return &decision{c, claim.Candidate(c)}
}

func (d *decision) note(rule, evidence string) {
	d.Signals = append(d.Signals, adr.Signal{Rule: rule, Evidence: evidence})
}

// Run settles findings. The tree may be nil; it is read only to prove a plan.
func Run(found adr.Findings, log Log, tree files.Tree, where *layout.Layout) (adr.Findings, error) {
	records := make([]claim.Entry, len(log.Records))
	for i, r := range log.Records {
		records[i] = claim.Record(r)
	}
	return RunWith(found, log, records, tree, where)
}

// RunWith is [Run] for a caller that has prepared each of the log's records.
func RunWith(found adr.Findings, log Log, records []claim.Entry, tree files.Tree, where *layout.Layout) (adr.Findings, error) {
	book := newBook(log, records)
	inLog := func(c adr.Candidate) bool { return book.paths[c.Primary.Origin.Path] }
	set := join(slices.DeleteFunc(slices.Clone(found.Candidates), inLog))
	traces := indexTraces(found.Traces)

	prover := prover{set: set, traces: traces, tree: tree, where: where}
	var dropped []adr.Dropped
	for _, d := range found.Dropped {
		if inLog(d.Candidate) {
			continue
		}
		if d.Class == adr.Unshipped {
			if proved, err := prover.prove(d.Candidate); err != nil {
				return adr.Findings{}, err
			} else if proved {
				continue
			}
		}
		dropped = append(dropped, d)
	}

	settled := adr.Findings{Conflicts: book.conflicts(), Warnings: unique(append(slices.Clone(found.Warnings), book.warnings()...))}
	settled.Dropped = book.file(set.absorb(dropped))
	for _, d := range set.decisions {
		traces.support(d)
		traces.caution(d)
		set.cautionIfReplaced(d)
	}
	for _, d := range set.decisions {
		if drop, ok := book.compare(d); ok {
			settled.Dropped = append(settled.Dropped, drop)
		} else {
			settled.Candidates = append(settled.Candidates, d.Candidate)
		}
	}
	slices.SortStableFunc(settled.Candidates, byRank)
	slices.SortStableFunc(settled.Dropped, func(a, b adr.Dropped) int { return byPlace(a.Candidate, b.Candidate) })
	return settled, nil
}

func unique(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// byRank puts first what most needs a record and is easiest to answer.
func byRank(a, b adr.Candidate) int {
	return cmp.Or(cmp.Compare(rank(b), rank(a)), cmp.Compare(b.Date, a.Date), byPlace(a, b))
}

// maxScore keeps a pile of signals from outranking a stated reason.
const maxScore = 9

func rank(c adr.Candidate) int {
	n := min(c.Score, maxScore) + min(len(c.Corroborating), 2)
	for _, bonus := range []struct {
		earned bool
		points int
	}{
		{c.Kind == adr.Supersession, 20}, {c.Why() == adr.Stated, 10}, {c.Why() == adr.Unconfirmed, 2},
		{len(c.Claim.Rejected) > 0, 3}, {c.Caution != "", -40},
	} {
		if bonus.earned {
			n += bonus.points
		}
	}
	return n
}

func byPlace(a, b adr.Candidate) int {
	return cmp.Or(cmp.Compare(a.Primary.Origin.Name(), b.Primary.Origin.Name()), cmp.Compare(a.Primary.Lines[0], b.Primary.Lines[0]), cmp.Compare(a.Title, b.Title))
}
