package content

import (
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/words"
	"adrbot/render/internal/layout"
)

// This file words the decision where a person has given the title, or picked it as the reason.

// firstSentence returns adrbot's own words for the choice. A title that a person gave
// says it better than what was read from the source.
func (c *Content) firstSentence() string {
	if !c.draft.Retitled {
		return c.opening()
	}
	title, claim := c.phrase(c.draft.Candidate.Title), c.draft.Candidate.Claim
	sentence := closed(words.Capital(title))
	if isOrder(title) {
		verb, rest, _ := strings.Cut(title, " ")
		sentence = closed("We decided to " + words.Lower(verb) + " " + rest)
	}
	// The miner reads the two sides back, from "Use X" or else from a sentence of their own.
	namesLoser := slices.ContainsFunc(claim.Rejected, func(loser string) bool { return coveredBy(loser, title) })
	if !coveredBy(claim.Chosen, title) || namesLoser || picking().MatchString(title) {
		return sentence
	}
	return joinFilled([]string{sentence, c.choiceByName()}, " ")
}

// titleAsReason quotes a title that is the only reason, as "Replace unmaintained X with Y"
// can be. It then stands for adrbot's own sentence too. It is empty for any other record.
func (c *Content) titleAsReason() string {
	if len(c.reasons) != 1 || c.layout.Has(layout.Reasons) {
		return ""
	}
	reason := c.reasons[0]
	isTitle := reason.PickedBy != "" && strings.Contains(essence(reason.Quote.Text()), essence(c.draft.Candidate.Title))
	if !isTitle || reason.Against != "" || c.standsInPassage(reason) || c.credit(reason.Quote) != "" {
		return ""
	}
	return after(record.ChoiceAndReasonLead, c.passage(reason.Quote))
}
