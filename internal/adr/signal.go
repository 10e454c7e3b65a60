package adr

import "encoding/json"

// Signal is one step of a verdict: the rule that fired, and what it saw. Signals
// explain a candidate to people. Nothing is decided by them.
type Signal struct {
	Rule     string `json:"rule"`
	Evidence string `json:"evidence,omitempty"`
	Weight   int    `json:"weight,omitempty"`
}

// Policy says how an item of a document bears on the team's rules.
type Policy struct {
	// States says that the item lays down a rule.
	States bool `json:"states,omitempty"`
	// Obeys says that it follows a rule, in so many words.
	Obeys bool `json:"obeys,omitempty"`
	// MayObey says that it tells how one piece of work was done, which a rule may have dictated.
	MayObey bool `json:"may_obey,omitempty"`
}

// Sighting is what a change showed about a record. It lets the miner join
// repeats of a follow-up, and drop one that later history undid.
type Sighting struct {
	// Thing distinguishes it from the record's other follow-ups with the same trigger.
	Thing string `json:"thing,omitempty"`
	// At is the time of the change, in RFC 3339 and UTC, so that it sorts as a string.
	At string `json:"at,omitempty"`
	// AddedTo is the file to which the change added an option that the record rejected.
	AddedTo string `json:"added_to,omitempty"`
	// TakenFrom are the files from which it took the option that the record chose.
	TakenFrom []string `json:"taken_from,omitempty"`
}

// UnmarshalJSON also reads a candidate of format 1, which kept its policy and its
// sighting among its signals.
func (c *Candidate) UnmarshalJSON(data []byte) error {
	type withoutMethods Candidate
	if err := json.Unmarshal(data, (*withoutMethods)(c)); err != nil {
		return err
	}
	if c.Policy != (Policy{}) || c.Sighting.Thing != "" {
		return nil
	}
	for _, s := range c.Signals {
		switch s.Rule {
		case "it lays down a rule":
			c.Policy.States = true
		case "it follows a policy set elsewhere":
			c.Policy.Obeys = true
		case "it is about one session's work":
			c.Policy.MayObey = true
		case "follows":
			c.Sighting.Thing = s.Evidence
		case "seen-at":
			c.Sighting.At = s.Evidence
		case "rejected-option-added":
			c.Sighting.AddedTo = s.Evidence
		case "taken-from":
			c.Sighting.TakenFrom = append(c.Sighting.TakenFrom, s.Evidence)
		}
	}
	return nil
}
