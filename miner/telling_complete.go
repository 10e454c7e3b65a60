package miner

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/miner/internal/claim"
)

// Complete fills the gaps in a decision that a person told on a pull request,
// from the candidates of that pull request. Where none is plainly the same
// decision, their reasons are only suggested.
func Complete(told adr.Candidate, described []adr.Candidate) adr.Candidate {
	described = slices.DeleteFunc(slices.Clone(described), func(c adr.Candidate) bool {
		return c.Kind == adr.FollowUp || c.Primary.Origin.Place == adr.InFile
	})
	entry := claim.Candidate(told)
	for _, c := range described {
		own := claim.Candidate(c)
		isSame := own.Is(entry) || entry.Names(c.Title+" "+c.Claim.Chosen) && !own.Opposes(entry.Key) && !own.Negative()
		if isSame {
			return filled(told, c)
		}
	}
	if len(told.Reasons) > 0 {
		return told
	}
	for _, c := range described {
		for _, r := range c.Reasons {
			told.Suggestions = append(told.Suggestions, r.Quote)
		}
		told.Suggestions = append(told.Suggestions, c.Suggestions...)
	}
	told.Suggestions = told.Suggestions[:min(len(told.Suggestions), reading.MaxSuggestions)]
	return told
}

func filled(told, from adr.Candidate) adr.Candidate {
	used := false
	if len(told.Claim.Rejected) == 0 {
		told.Claim.Rejected, used = from.Claim.Rejected, len(from.Claim.Rejected) > 0
	}
	if len(told.Reasons) == 0 {
		told.Reasons, told.Suggestions, used = from.Reasons, from.Suggestions, used || len(from.Reasons) > 0
	}
	if len(told.Context) == 0 {
		told.Context, used = from.Context, used || len(from.Context) > 0
	}
	if len(told.Costs) == 0 {
		told.Costs, used = from.Costs, used || len(from.Costs) > 0
	}
	if used {
		told.Corroborating = append([]adr.Citation{from.Primary}, from.Corroborating...)
	}
	return told
}
