package follow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/reconcile"
)

// Reconcile makes one ranked list of this package's findings and all the others.
func (w *Watch) Reconcile(found adr.Findings, log reconcile.Log) (adr.Findings, error) {
	own, past, rest := split(found)
	known, decisions := newLogState(log)
	result, err := reconcile.RunWith(rest, decisions, w.index().entries(decisions.Records), w.tree, w.where)
	if err != nil {
		return adr.Findings{}, err
	}
	// A row that is reconciled again alone has had its follow-up.
	if !slices.ContainsFunc(rest.Candidates, func(c adr.Candidate) bool { return c.Kind == adr.Supersession }) {
		own = append(own, w.driftInSupersessions(result.Candidates, own)...)
	}
	own, err = w.stillCurrent(own, past)
	if err != nil {
		return adr.Findings{}, err
	}
	var supersessions, followUps []adr.Candidate
	for _, c := range groupRemovedFiles(earliest(own)) {
		if c.Trigger == adr.Scope {
			w.dropRepeatedChoice(&result, c)
		}
		if c.Kind == adr.Supersession && (!known.stands(*c.Record) || mergeIntoSupersession(&result, c)) {
			continue
		}
		if c.Kind == adr.FollowUp && known.hasFollowUp(c, w.index().record(*c.Record).Record) {
			continue
		}
		if dropped, ok := known.lists(c); ok {
			result.Dropped = append(result.Dropped, dropped)
		} else if c.Kind == adr.Supersession {
			supersessions = append(supersessions, c)
		} else {
			followUps = append(followUps, c)
		}
	}
	result.Candidates = slices.Concat(supersessions, result.Candidates, followUps)
	slices.SortStableFunc(result.Candidates, func(a, b adr.Candidate) int { return cmp.Compare(rank(a), rank(b)) })
	result.Candidates = reconcile.PredecessorsBeneath(result.Candidates)
	return result, nil
}

// rank puts drift beside the supersessions, other follow-ups after the
// decisions, and last whatever a bare accept leaves out.
func rank(c adr.Candidate) int {
	switch {
	case c.Caution != "":
		return 3
	case c.Kind == adr.Supersession:
		return 0
	case c.Trigger == adr.Drift:
		return 1
	}
	return 2
}

func sameRecord(a, b *adr.Ref) bool {
	return a != nil && b != nil && a.Path == b.Path && a.Label == b.Label
}

// sameChange reports whether any of a decision's evidence is a follow-up's.
func sameChange(decision, c adr.Candidate) bool {
	return slices.ContainsFunc(append([]adr.Citation{decision.Primary}, decision.Corroborating...), func(cited adr.Citation) bool {
		return cited.Anchor().SameSource(c.Primary.Anchor())
	})
}

// driftInSupersessions returns the drift in the diffs of supersessions that the miner found
// by the words of a change, where the names alone did not show it.
func (w *Watch) driftInSupersessions(decisions, known []adr.Candidate) []adr.Candidate {
	var found []adr.Candidate
	for _, d := range decisions {
		seen := func(c adr.Candidate) bool { return c.Trigger == adr.Drift && sameRecord(c.Record, d.Record) }
		supersedes := d.Kind == adr.Supersession && d.Record != nil && d.Caution == ""
		if !supersedes || slices.ContainsFunc(known, seen) || w.index().record(*d.Record) == nil {
			continue
		}
		r := w.index().record(*d.Record)
		facts := slices.DeleteFunc(slices.Clone(d.Context), func(q adr.Quote) bool { return !q.IsFact() })
		if !slices.ContainsFunc(facts, r.concerns) {
			continue
		}
		if len(facts) > maxFacts {
			facts = []adr.Quote{facts[0], facts[len(facts)-1]} // one that went, and one that came
		}
		if e := (Event{Origin: facts[0].Origin()}); r.Date != "" && e.Origin.Date > r.Date && r.isOlderThan(e) {
			title := fmt.Sprintf("%s, which %s chose, gave way", r.claim.Chosen, r.name())
			found = append(found, r.followUp(e, adr.Drift, "replaced", title, adr.Signal{Rule: "supersession-in-a-diff", Evidence: d.Title}, facts...))
		}
	}
	return found
}

// concerns reports whether a fact is about a package or a tool that the record's
// claim names.
func (r *watchedRecord) concerns(fact adr.Quote) bool {
	name := manifest.Tool(fact.FactFile())
	for _, m := range spannedPath().FindAllStringSubmatch(fact.Text(), -1) {
		if m[1] != fact.FactFile() {
			name = m[1]
		}
	}
	return name != "" && manifest.Dependency{Name: name}.NamedIn(r.claim.Chosen+", "+strings.Join(r.claim.Rejected, ", "))
}

// stillCurrent returns the candidates that still hold.
func (w *Watch) stillCurrent(own []adr.Candidate, past history) ([]adr.Candidate, error) {
	now := historyCheck{Watch: w, past: past}
	var kept []adr.Candidate
	for _, c := range own {
		r := w.index().record(*c.Record)
		if r == nil {
			continue
		}
		if ok, err := now.stillHolds(c, r); err != nil {
			return nil, err
		} else if ok {
			kept = append(kept, c)
		}
	}
	return kept, nil
}

// earliest keeps the first evidence of each thing, and one supersession for each
// record. A pull request is better evidence than its own commit.
func earliest(own []adr.Candidate) []adr.Candidate {
	slices.SortFunc(own, func(a, b adr.Candidate) int {
		return cmp.Or(cmp.Compare(a.Caution, b.Caution), cmp.Compare(a.Date, b.Date), cmp.Compare(b.Primary.Origin.Place, a.Primary.Origin.Place),
			cmp.Compare(a.Sighting.At, b.Sighting.At), cmp.Compare(a.Primary.Origin.Name(), b.Primary.Origin.Name()),
			cmp.Compare(len(b.Context), len(a.Context)), cmp.Compare(a.Title, b.Title), cmp.Compare(a.Primary.Lines[0], b.Primary.Lines[0]))
	})
	type key struct {
		record  adr.Ref
		trigger adr.Trigger
		thing   string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(own, func(c adr.Candidate) bool {
		k, bySource := key{record: *c.Record}, key{*c.Record, c.Trigger, c.Primary.Origin.Name()}
		if c.Kind == adr.FollowUp {
			k.trigger, k.thing = c.Trigger, c.Sighting.Thing
		}
		// A change may both say and show that it widens a choice.
		repeat := seen[k] || c.Trigger == adr.Scope && seen[bySource]
		seen[k], seen[bySource] = true, true
		return repeat
	})
}

// maxFacts is how many facts one follow-up states.
const maxFacts = 2

// groupRemovedFiles makes one follow-up of all the cited files that one change took from a record.
func groupRemovedFiles(own []adr.Candidate) []adr.Candidate {
	type key struct {
		record adr.Ref
		change string
	}
	var kept []adr.Candidate
	first, count := map[key]int{}, map[key]int{}
	for _, c := range own {
		k := key{*c.Record, c.Primary.Origin.Name()}
		if !strings.HasPrefix(c.Sighting.Thing, went) {
			kept = append(kept, c)
			continue
		}
		count[k]++
		if count[k] == 1 {
			first[k], kept = len(kept), append(kept, c)
			continue
		}
		lead := &kept[first[k]]
		lead.Context = slices.Concat(lead.Context, c.Context)[:maxFacts]
		lead.Title = fmt.Sprintf("%s and %d more, which %s cites, moved or went", code(lead.Context[0].FactFile()), count[k]-1, nameOf(*c.Record))
	}
	return kept
}

// dropRepeatedChoice takes out the decision that a wider scope would otherwise be counted as.
func (w *Watch) dropRepeatedChoice(result *adr.Findings, scope adr.Candidate) {
	chosen := w.index().record(*scope.Record).claim.Chosen
	repeats := func(d adr.Candidate) bool {
		return d.Kind == adr.Decision && sameChange(d, scope) && (sameRecord(d.Record, scope.Record) || claim.Candidate(d).Names(chosen))
	}
	result.Candidates = slices.DeleteFunc(result.Candidates, repeats)
	result.Dropped = slices.DeleteFunc(result.Dropped, func(d adr.Dropped) bool { return repeats(d.Candidate) })
}

// mergeIntoSupersession reports whether the miner has the supersession that some drift calls
// for. The same change, taken for a new decision, becomes it: that one has the reasons.
func mergeIntoSupersession(result *adr.Findings, drift adr.Candidate) bool {
	supersedes := func(d adr.Candidate) bool {
		return d.Kind == adr.Supersession && sameRecord(d.Record, drift.Record) && (d.Caution == "" || sameChange(d, drift))
	}
	if slices.ContainsFunc(result.Candidates, supersedes) || slices.ContainsFunc(result.Dropped, func(d adr.Dropped) bool { return supersedes(d.Candidate) }) {
		return true
	}
	i := slices.IndexFunc(result.Candidates, func(d adr.Candidate) bool {
		return d.Kind == adr.Decision && sameChange(d, drift) && claim.Candidate(drift).Names(d.Claim.Chosen)
	})
	if i >= 0 {
		result.Candidates[i].Kind, result.Candidates[i].Record = adr.Supersession, drift.Record
	}
	return i >= 0
}
