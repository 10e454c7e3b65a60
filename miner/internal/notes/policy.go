package notes

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/words"
)

// maxPolicyRows is how many rows of a policy table are quoted.
const maxPolicyRows = 12

// argued reads a table with a "Why" column outside any list of decisions. With a
// column of choices, each row is one. Without, the rows are cases of one policy
// and stand or fall together.
func (r *reader) argued(heading string, table *prose.Block) {
	c := r.columnsOf(table)
	why := slices.Index(c.sections, passage.Why)
	if why < 0 || len(table.Children) < 2 || r.passages.Skips(table.Span) {
		return
	}
	if slices.Contains(c.sections, passage.Decision) {
		r.offered(r.rows(heading, table))
		return
	}
	value := slices.Index(c.sections, passage.Unlabelled)
	key := c.subject
	if key < 0 && value >= 0 {
		key = value
		value = slices.Index(c.sections[key+1:], passage.Unlabelled) + key + 1
	}
	if value < 0 || value == key {
		return
	}
	header := table.Children[0].Children
	what, by := words.Lower(clean(r.text, header[value].Span)), words.Lower(clean(r.text, header[key].Span))
	candidate := adr.Candidate{
		Kind: adr.Decision, Title: "Choose the " + what + " by " + by, Score: offeredBar + 1,
		Claim:   adr.Claim{Subject: what, Chosen: "to choose the " + what + " by " + by},
		Signals: []adr.Signal{{Rule: "policy-table", Evidence: heading, Weight: offeredBar + 1}},
	}
	var sorted reason.Sorted
	for _, row := range table.Children[1:min(len(table.Children), maxPolicyRows+1)] {
		said := r.passages.ReadSpan(row.Children[why].Span, passage.Why)
		if len(said) == 0 {
			continue
		}
		if !reason.Authority(said[0].Text) {
			span := reason.Tidy(r.text, prose.Span{Start: said[0].Span.Start, End: said[len(said)-1].Span.End})
			sorted.Reasons = append(sorted.Reasons, reason.Found{Span: span, Rule: "reason-section"})
		}
		sorted.Detail = append(sorted.Detail, prose.Span{Start: row.Children[min(key, value)].Span.Start, End: row.Children[max(key, value)].Span.End})
	}
	if len(sorted.Detail) == 0 || strings.TrimSpace(what) == "" {
		return
	}
	sorted.Fill(&candidate, r.source)
	r.place(&candidate, r.source, item{heading: heading, whole: table.Lines.Trim(r.text), lead: sorted.Detail[0]})
	r.add(candidate, false)
}
