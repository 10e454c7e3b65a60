// Package reconcile turns what the miner found in many sources, each read alone,
// into one ranked list of candidates. [Run] takes these steps:
//
//  1. Join the candidates that are one decision, found twice (join.go).
//  2. Look for proof that a plan shipped (proof.go).
//  3. Raise a team's rule in place of an item that only obeys it (policy.go).
//  4. Add dates from changelogs, and reasons from plans (traces.go).
//  5. Mark the decisions that were later replaced, reverted or removed (ending.go).
//  6. Compare with the log: drop what it holds, and make a supersession of what
//     contradicts it (log.go).
package reconcile

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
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
	// possible says that no reader is sure of it.
	possible bool
	// reverses says that it rejects, by name, what a standing record chose. That
	// needs an answer, however doubtful its reader was.
	reverses bool

	// uncited are changes that make the same choice, but do not belong in its record.
	uncited []adr.Citation
	// first and last are the moments of its earliest evidence, and of its latest change.
	first, last moment
	// repeats are the same choice, made at other times with its opposite in between.
	repeats []*decision
	// successor is the decision that replaced it, if one did.
	successor *decision
	// inUse says that the package or tool that it brought in is there today.
	inUse bool
	// knownEnded says that an earlier run, which saw the whole history, found that it
	// ended and supersedes nothing.
	knownEnded bool
}

// newDecision copies the candidate's lists, so that the caller's stay as they were.
func newDecision(c adr.Candidate) *decision {
	c.Context, c.Detail, c.Costs = slices.Clone(c.Context), slices.Clone(c.Detail), slices.Clone(c.Costs)
	c.Reasons, c.Corroborating, c.Signals = slices.Clone(c.Reasons), slices.Clone(c.Corroborating), slices.Clone(c.Signals)
	return &decision{
		Candidate: c, entry: claim.Candidate(c), first: momentOf(c), last: momentOf(c),
		knownEnded: c.Ended != nil && c.Kind == adr.Decision,
	}
}

func (d *decision) addSignal(rule, evidence string) {
	d.Signals = append(d.Signals, adr.Signal{Rule: rule, Evidence: evidence})
}

// Run reconciles findings. The tree may be nil; it is read only to prove a plan.
func Run(found adr.Findings, log Log, tree files.Tree, where *layout.Layout) (adr.Findings, error) {
	return RunWith(found, log, prepare(log.Records), tree, where)
}

// RunWith is [Run] for a caller that has prepared each of the log's records.
func RunWith(found adr.Findings, log Log, records []claim.Entry, tree files.Tree, where *layout.Layout) (adr.Findings, error) {
	known := indexLog(log, records)
	inLog := func(c adr.Candidate) bool { return known.paths[c.Primary.Origin.Path] }
	set := join(slices.DeleteFunc(slices.Clone(found.Candidates), inLog), slices.DeleteFunc(slices.Clone(found.Possible), inLog))
	traces := indexTraces(found.Traces)

	prover := prover{set: set, traces: traces, tree: tree, where: where}
	var dropped []adr.Dropped
	for _, d := range found.Dropped {
		if inLog(d.Candidate) {
			continue
		}
		if d.Class == adr.Unshipped {
			proved, err := prover.prove(d.Candidate)
			if err != nil {
				return adr.Findings{}, err
			}
			if proved {
				continue
			}
		}
		dropped = append(dropped, d)
	}

	result := adr.Findings{Warnings: unique(append(slices.Clone(found.Warnings), known.warnings()...)), Omitted: found.Omitted}
	for _, conflict := range known.conflicts() {
		result.Conflicts = append(result.Conflicts, conflict.Message)
	}
	result.Dropped = known.markKnown(set.raiseObeyedPolicies(dropped, found.Policies))
	for _, d := range set.decisions {
		traces.addSupport(d)
	}
	set.markEndings(traces)
	for _, d := range set.decisions {
		drop, isKnown := known.compare(d)
		switch {
		case isKnown && d.possible && drop.Class == adr.Duplicate: // a doubtful repeat of a record is not worth a row
		case isKnown:
			result.Dropped = append(result.Dropped, drop)
		case d.possible && !d.reverses:
			result.Possible = append(result.Possible, d.Candidate)
		default:
			result.Candidates = append(result.Candidates, d.Candidate)
		}
	}
	slices.SortStableFunc(result.Candidates, byRank)
	result.Candidates = PredecessorsBeneath(result.Candidates)
	slices.SortStableFunc(result.Possible, byRank)
	slices.SortStableFunc(result.Dropped, func(a, b adr.Dropped) int { return byPlace(a.Candidate, b.Candidate) })
	return result, nil
}

func unique(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// byRank goes by score. Supersessions come before all else, and what did not last after.
func byRank(a, b adr.Candidate) int {
	return cmp.Or(cmp.Compare(priority(b), priority(a)), cmp.Compare(b.Score, a.Score), cmp.Compare(b.Date, a.Date), byPlace(a, b))
}

func priority(c adr.Candidate) int {
	switch {
	case c.Caution != "":
		return -1
	case c.Kind == adr.Supersession:
		return 1
	}
	return 0
}

func byPlace(a, b adr.Candidate) int {
	return cmp.Or(cmp.Compare(a.Primary.Origin.Name(), b.Primary.Origin.Name()), cmp.Compare(a.Primary.Lines[0], b.Primary.Lines[0]), cmp.Compare(a.Title, b.Title))
}
