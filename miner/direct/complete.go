package direct

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/miner/internal/claim"
)

// Complete fills the gaps in a decision that a person logged directly on a pull request,
// from the candidates of that pull request. Where none is plainly the same
// decision, their reasons are only suggested.
func Complete(entered adr.Candidate, described []adr.Candidate) adr.Candidate {
	described = slices.DeleteFunc(slices.Clone(described), func(c adr.Candidate) bool {
		return c.Kind == adr.FollowUp || c.Primary.Origin.Place == adr.InFile
	})
	entry := claim.Candidate(entered)
	for _, c := range described {
		own := claim.Candidate(c)
		isSame := own.Is(entry) || entry.Names(c.Title+" "+c.Claim.Chosen) && !own.Opposes(entry.Key) && !own.Negative()
		if isSame {
			return fillFrom(entered, c)
		}
	}
	if len(entered.Reasons) > 0 {
		return entered
	}
	for _, c := range described {
		for _, r := range c.Reasons {
			entered.Suggestions = append(entered.Suggestions, r.Quote)
		}
		entered.Suggestions = append(entered.Suggestions, c.Suggestions...)
	}
	entered.Suggestions = entered.Suggestions[:min(len(entered.Suggestions), reading.MaxSuggestions)]
	return entered
}

func fillFrom(entered, from adr.Candidate) adr.Candidate {
	used := false
	if len(entered.Claim.Rejected) == 0 {
		entered.Claim.Rejected, used = from.Claim.Rejected, len(from.Claim.Rejected) > 0
	}
	if len(entered.Reasons) == 0 {
		entered.Reasons, entered.Suggestions, used = from.Reasons, from.Suggestions, used || len(from.Reasons) > 0
	}
	if len(entered.Context) == 0 {
		entered.Context, used = from.Context, used || len(from.Context) > 0
	}
	if len(entered.Costs) == 0 {
		entered.Costs, used = from.Costs, used || len(from.Costs) > 0
	}
	entered.Paths = from.Paths
	if used {
		entered.Corroborating = append([]adr.Citation{from.Primary}, from.Corroborating...)
	}
	return entered
}
