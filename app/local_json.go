package app

import (
	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
)

// The JSON that `adrbot check` prints. Fields may be added, and none removed.
type (
	checkJSON struct {
		Candidates []candidateJSON `json:"candidates"`
		Possible   []candidateJSON `json:"possible"`
		Dropped    []droppedJSON   `json:"dropped"`
		Conflicts  []string        `json:"conflicts,omitempty"`
		Warnings   []string        `json:"warnings,omitempty"`
		Omitted    adr.Omitted     `json:"omitted,omitzero"`
	}
	candidateJSON struct {
		Row           int          `json:"row"`
		Kind          adr.Kind     `json:"kind"`
		Title         string       `json:"title"`
		Chosen        string       `json:"chosen"`
		Rejected      []string     `json:"rejected"`
		Why           adr.Why      `json:"why"`
		Reasons       []reasonJSON `json:"reasons"`
		Suggestions   []reasonJSON `json:"suggestions"`
		PossibleCosts []reasonJSON `json:"possible_costs,omitempty"`
		Score         float64      `json:"score"`
		Reader        string       `json:"reader"`
		Primary       primaryJSON  `json:"primary"`
		Date          *adr.Date    `json:"date"`
		Record        *int         `json:"record"`
		Trigger       adr.Trigger  `json:"trigger,omitempty"`
		Caution       string       `json:"caution,omitempty"`
		Status        adr.Status   `json:"status,omitempty"` // of its record, if it no longer holds
		Signals       []adr.Signal `json:"signals,omitempty"`
	}
	reasonJSON struct {
		Text    string   `json:"text"`
		Source  string   `json:"source"`
		Tier    adr.Tier `json:"tier"`
		Against string   `json:"against,omitempty"`
	}
	primaryJSON struct {
		Source string   `json:"source"`
		Tier   adr.Tier `json:"tier"`
		Lines  *[2]int  `json:"lines"`
	}
	droppedJSON struct {
		Title   string       `json:"title"`
		Class   adr.Class    `json:"class"`
		Note    string       `json:"note"`
		Primary primaryJSON  `json:"primary"`
		Signals []adr.Signal `json:"signals,omitempty"`
	}
)

func checkResult(c *interview.Conversation) checkJSON {
	result := checkJSON{Candidates: []candidateJSON{}, Possible: []candidateJSON{}, Dropped: []droppedJSON{}, Conflicts: c.Conflicts, Warnings: c.Warnings, Omitted: c.Omitted}
	drop := func(found adr.Candidate, class adr.Class, note string) {
		result.Dropped = append(result.Dropped, droppedJSON{found.Title, class, note, primary(found.Primary), found.Signals})
	}
	for _, r := range c.Rows {
		switch {
		case r.Open():
			result.Candidates = append(result.Candidates, candidate(r.Number, r.Found))
		case r.Possible():
			result.Possible = append(result.Possible, candidate(r.Number, r.Found))
		default:
			drop(r.Found, r.Aside.Class, r.Aside.Note)
		}
	}
	for _, d := range c.Dropped {
		drop(d.Candidate, d.Class, d.Note)
	}
	return result
}

func candidate(row int, c adr.Candidate) candidateJSON {
	out := candidateJSON{
		Row: row, Kind: c.Kind, Title: c.Title, Chosen: c.Claim.Chosen, Rejected: append([]string{}, c.Claim.Rejected...),
		Why: c.Why(), Reasons: []reasonJSON{}, Primary: primary(c.Primary), Trigger: c.Trigger, Caution: c.Caution, Signals: c.Signals,
		Suggestions: []reasonJSON{}, Score: fraction(c.Score), Reader: c.Reading.Reader,
	}
	if c.Reading.Reader == "" { // a follow-up is found by rule, and not scored
		out.Score, out.Reader = 1, "rules"
	}
	for _, q := range c.PossibleCosts {
		out.PossibleCosts = append(out.PossibleCosts, reasonJSON{Text: q.Text(), Source: q.Origin().Name(), Tier: q.Origin().Tier})
	}
	for _, q := range c.Suggestions {
		out.Suggestions = append(out.Suggestions, reasonJSON{Text: q.Text(), Source: q.Origin().Name(), Tier: q.Origin().Tier})
	}
	for _, r := range c.Reasons {
		out.Reasons = append(out.Reasons, reasonJSON{r.Quote.Text(), r.Quote.Origin().Name(), r.Quote.Origin().Tier, r.Against})
	}
	if c.Date != "" {
		out.Date = &c.Date
	}
	if c.Ended != nil {
		out.Status = c.Ended.Status()
	}
	if c.Record != nil {
		out.Record = &c.Record.Number
	}
	return out
}

// fraction turns a score in thousandths into one from 0 to 1.
func fraction(score int) float64 { return float64(score) / 1000 }

func primary(c adr.Citation) primaryJSON {
	out := primaryJSON{Source: c.Origin.Name(), Tier: c.Origin.Tier}
	if c.Lines[0] > 0 {
		out.Lines = &c.Lines
	}
	return out
}
