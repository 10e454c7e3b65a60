package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// PossibleCosts returns the indexes of the passages to offer as a row's consequences.
// There are none once its record has any, and its reason is never one.
func (c *Conversation) PossibleCosts(r *Row) []int {
	view := c.View(r)
	if !r.forRecord() || r.Progress.Stage == adr.Merged || len(view.Costs) > 0 {
		return nil
	}
	var indexes []int
	for i, quote := range r.Found.PossibleCosts {
		if !slices.ContainsFunc(view.Reasons, func(reason adr.Reason) bool { return quotedIn(reason.Quote, []adr.Quote{quote}) }) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

var onlyLetters = lazy.Regexp(`^[a-z](?:(?:, ?| | and )[a-z])*$`)

// costEdit reads the text of `set ROW cost`: a person's own words, or the letters of
// passages that were offered. Those add to any picked before, as ticks come one at a time.
func (r *Row) costEdit(text string, typed adr.Quote, isWriter bool) (Edits, error) {
	offered, text := r.Found.PossibleCosts, strings.ToLower(strings.Trim(text, " \t\r\n.`"))
	if len(offered) == 0 || !onlyLetters().MatchString(text) {
		return Edits{Cost: typed}, nil
	}
	if !isWriter {
		return Edits{}, Refuse("Picking a consequence needs write access. You can suggest one in words: `/adr set %d cost <text>`.", r.Number)
	}
	picked := slices.Clone(r.Edits.PickedCosts)
	for letter := range strings.FieldsSeq(strings.NewReplacer(",", " ", "and", "").Replace(text)) {
		i := int(letter[0] - 'a')
		if i >= len(offered) {
			return Edits{}, Refuse("Row %d has no passage %s to take as a consequence; its last is %s. For example: `/adr set %[1]d cost a`.", r.Number, letter, Letter(len(offered)-1))
		}
		picked = union(picked, offered[i:i+1], adr.Quote.Equal)
	}
	slices.SortFunc(picked, func(a, b adr.Quote) int { return a.Span().Start - b.Span().Start })
	return Edits{PickedCosts: picked}, nil
}

// withCosts moves some passages to a candidate's consequences, from wherever they stood.
func withCosts(view adr.Candidate, costs []adr.Quote) adr.Candidate {
	without := func(section []adr.Quote) []adr.Quote {
		section = slices.Clone(section)
		for i := range section {
			for _, cost := range costs {
				section[i] = section[i].Before(cost)
			}
		}
		return slices.DeleteFunc(section, adr.Quote.IsZero)
	}
	view.Context, view.Detail, view.Costs = without(view.Context), without(view.Detail), costs
	return view
}
