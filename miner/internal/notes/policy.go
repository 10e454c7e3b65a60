package notes

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
)

// maxPolicyRows is how many rows of a policy table are quoted.
const maxPolicyRows = 12

var purposeColumn = lazy.Regexp(`^(?:(?:used?|best|good) (?:it )?(?:for|when)|when\b|where\b|for$|use$|usage$)`)

// policy reads a table with a "Why" column and no column of choices. Its rows are
// cases of one policy, and stand or fall together. It reports whether the block was one.
func (r *reader) policy(heading string, table *prose.Block) bool {
	if table.Kind != prose.Table || len(table.Children) < 2 || r.passages.Skips(table.Span) || refuses(heading) {
		return false
	}
	c := r.columnsOf(table)
	why := slices.Index(c.sections, passage.Why)
	if why < 0 || slices.Contains(c.sections, passage.Decision) {
		return false
	}
	value := slices.Index(c.sections, passage.Unlabelled)
	key := c.subject
	if key < 0 && value >= 0 {
		key = value
		value = slices.Index(c.sections[key+1:], passage.Unlabelled) + key + 1
	}
	if value < 0 || value == key {
		return false
	}
	header := table.Children[0].Children
	what, by := words.Lower(clean(r.text, header[value].Span)), words.Lower(clean(r.text, header[key].Span))
	it := item{heading: heading, whole: table.Lines.Trim(r.text), shape: tableRow}
	var sorted reason.Sorted
	for _, row := range table.Children[1:min(len(table.Children), maxPolicyRows+1)] {
		said := r.passages.ReadSpan(row.Children[why].Span, passage.Why)
		if len(said) == 0 {
			continue
		}
		first, last := row.Children[min(key, value, why)].Span, row.Children[max(key, value, why)].Span
		it.sentences = slices.Concat(it.sentences, r.passages.ReadSpan(row.Children[min(key, value)].Span, passage.Decision), said)
		sorted.Detail = append(sorted.Detail, prose.Span{Start: first.Start, End: last.End})
		if !reason.CitesAuthority(said[0].Text) {
			span := reason.Tidy(r.text, prose.Span{Start: said[0].Span.Start, End: said[len(said)-1].Span.End})
			sorted.Reasons = append(sorted.Reasons, reason.Found{Span: span})
		}
	}
	if len(sorted.Detail) == 0 || strings.TrimSpace(what) == "" {
		return false
	}
	// "Use for" and "When" head what each thing is for, and the thing is what was chosen.
	if purposeColumn().MatchString(what) {
		what, by = by, "purpose"
	}
	if purposeColumn().MatchString(by) {
		by = "purpose"
	}
	it.lead, it.statement = sorted.Detail[0], "Choose the "+what+" by "+by
	read := reading.Reading{
		Reader: learn.Reader(), Level: reading.Sure, Score: learn.Items().Threshold(reading.Sure, r.Sensitivity),
		Overruled: "it is a table of policy, with a reason for each case", Signals: []adr.Signal{{Rule: "policy-table"}},
		Title: it.statement, Claim: adr.Claim{Subject: what, Chosen: "to choose the " + what + " by " + by},
	}
	r.result.Units = append(r.result.Units, r.unitOf(it, read, sorted))
	return true
}
