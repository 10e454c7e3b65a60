package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner"
)

// Proposal is a decision as a coding agent reports it. It has no place for a
// reason in the agent's own words.
type Proposal struct {
	Title, Chosen   string
	Rejected, Paths []string
	// Quote is the reason as it stands in File, or in the message of Commit. It may be empty.
	Quote, File, Commit string
	// Distinct overrules a likeness to an existing record.
	Distinct bool
	// CanAsk says that a question can be put to the person. Reply is what came of one.
	CanAsk bool
	Reply  *Reply
}

// The most bytes of a title and of an option, and the most options that lost.
const maxTitle, maxOption, maxRejected = 120, 80, 6

// candidate checks the agent's own words, and makes a candidate that has no reason yet.
func (p Proposal) candidate(agent adr.Person) (adr.Candidate, error) {
	if len(p.Rejected) == 0 || len(p.Rejected) > maxRejected {
		return adr.Candidate{}, fmt.Errorf("a record names from 1 to %d options that were rejected", maxRejected)
	}
	c := adr.Candidate{
		Kind: adr.Decision, Title: prose.Flatten(p.Title), Claim: adr.Claim{Chosen: prose.Flatten(p.Chosen)},
		Primary: adr.Citation{Origin: agent.Origin()}, Date: agent.Date,
	}
	err := errors.Join(checkPhrase("the title", c.Title, maxTitle), checkOption("the chosen option", c.Claim.Chosen))
	for _, option := range p.Rejected {
		c.Claim.Rejected = append(c.Claim.Rejected, prose.Flatten(option))
		err = errors.Join(err, checkOption("a rejected option", prose.Flatten(option)))
	}
	if err != nil {
		return adr.Candidate{}, err
	}
	if slices.ContainsFunc(c.Claim.Rejected, func(option string) bool { return strings.EqualFold(option, c.Claim.Chosen) }) {
		return adr.Candidate{}, errors.New("the chosen option is among the rejected ones")
	}
	if len(p.Paths) > 0 {
		c.Paths, err = interview.CleanPaths(p.Paths)
	}
	return c, err
}

// checkPhrase keeps a reason from coming in as part of a title or a name.
func checkPhrase(what, phrase string, limit int) error {
	whole := prose.Span{End: len(phrase)}
	hasRemark := len(prose.Sentences(phrase, whole)) > 1 || len(prose.Clauses(phrase, whole)) > 1 || words.HasAny(prose.Mask(phrase), []string{" (", ", which ", " as it "})
	switch {
	case words.Count(phrase) == 0:
		return fmt.Errorf("%s is empty", what)
	case len(phrase) > limit:
		return fmt.Errorf("%s is over %d bytes", what, limit)
	case hasRemark || miner.StatesReason(phrase):
		return fmt.Errorf("%s, %q, must say only what, with no reason and no remark", what, phrase)
	}
	return nil
}

func checkOption(what, option string) error {
	if len(option) <= maxOption && words.Auxiliary.Find(prose.Mask(option)) != "" {
		return fmt.Errorf("%s, %q, must be a name and not a sentence", what, option)
	}
	return checkPhrase(what, option, maxOption)
}
