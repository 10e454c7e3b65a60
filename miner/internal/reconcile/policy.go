package reconcile

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/claim"
)

// Obeyed is how a rule that no reader was sure of came to be raised.
const Obeyed = "another item obeys it"

// FollowsPolicy reports whether an item only applies a rule made elsewhere.
func FollowsPolicy(c adr.Candidate) bool { return c.Policy.Obeys || c.Policy.MayObey }

// raiseObeyedPolicies returns the dropped items, each once. An item that obeys a policy
// raises that policy in its place, where a file of rules states it.
func (s *decisionSet) raiseObeyedPolicies(dropped []adr.Dropped, unraised []adr.Candidate) []adr.Dropped {
	var policies *policyIndex
	var kept []adr.Dropped
	seen := map[string]bool{}
	for _, item := range dropped {
		if seen[item.Candidate.Key()] {
			continue
		}
		seen[item.Candidate.Key()] = true
		if FollowsPolicy(item.Candidate) {
			if policies == nil {
				policies = s.policies(unraised)
			}
			if policy := policies.obeyedBy(item.Candidate); policy != nil {
				s.raise(policy).corroborate(item.Candidate.Primary, "")
				item.Note = "follows a policy, which is raised instead: " + prose.Plain(policy.Title)
			}
		}
		kept = append(kept, item)
	}
	return kept
}

// raise makes a policy sure, and returns the set's decision for it.
func (s *decisionSet) raise(policy *decision) *decision {
	if known := s.find(policy); known != nil {
		policy = known
	} else {
		s.add(policy)
	}
	if policy.possible {
		policy.possible, policy.Reading.Overruled = false, Obeyed
	}
	return policy
}

// policyIndex finds rules by their words.
type policyIndex struct {
	all    []*decision
	byWord claim.Index
}

func (s *decisionSet) policies(unraised []adr.Candidate) *policyIndex {
	x := &policyIndex{byWord: claim.Index{}}
	for _, d := range s.decisions {
		if d.Primary.Origin.Place == adr.InFile && d.Policy.States {
			x.all = append(x.all, d)
		}
	}
	for _, c := range slices.SortedFunc(slices.Values(unraised), byPlace) {
		d := newDecision(c)
		d.possible = true
		x.all = append(x.all, d)
	}
	for i, d := range x.all {
		x.byWord.Add(i, claim.TextTerms(d.Title))
	}
	return x
}

// obeyedBy returns the policy whose title shares most with an item's: two words
// or, for a policy that is sure already, the first, which is its subject.
func (x *policyIndex) obeyedBy(item adr.Candidate) *decision {
	var best *decision
	most := 0
	for _, i := range x.byWord.Near(claim.TextTerms(item.Title)) {
		policy := x.all[i]
		shared := policy.entry.Shares(item.Title)
		onSubject := words.Shared(words.Stems(words.First(policy.Title)), words.Stems(item.Title)) > 0
		matches := shared > 1 || onSubject
		if policy.possible {
			matches = shared > 1 && item.Policy.Obeys
		}
		if matches && shared > most && policy.Primary.Origin.Path != item.Primary.Origin.Path {
			best, most = policy, shared
		}
	}
	return best
}
