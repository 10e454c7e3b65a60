package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// This file lets a person say where a description's passages belong. The reader often
// misplaces one in a long description, and whoever made the change sees that at a glance.

// Section is where a record has a passage. Each is also a field of `set`.
type Section string

// The sections, in a record's order.
const (
	InContext  Section = "context"
	InDecision Section = "decision"
	InCosts    Section = "cost"
	Omitted    Section = "omit"
)

// Move is a person's word on where a passage belongs.
type Move struct {
	Passage adr.Quote `json:"passage"`
	To      Section   `json:"to"`
}

// Passage is some words of a source that a row's record quotes.
type Passage struct {
	// Number names it in a command. It stays the same when passages are moved.
	Number  int
	Quote   adr.Quote
	Section Section
}

// sectionsOf points at a candidate's passages.
func sectionsOf(view *adr.Candidate) map[Section]*[]adr.Quote {
	return map[Section]*[]adr.Quote{InContext: &view.Context, InDecision: &view.Detail, InCosts: &view.Costs}
}

// numberedPassages lists what a candidate's record may quote, from "p1". The spares
// come last, since most are never quoted.
func numberedPassages(found adr.Candidate) []adr.Quote {
	return slices.DeleteFunc(slices.Concat(found.Context, found.Detail, found.Costs, found.Spares), func(q adr.Quote) bool {
		return q.IsFact() || q.IsAnswer()
	})
}

// PassagesToCheck returns the passages of a row's record, if they are worth a look: they
// are from a change's description, and one of them is there by the reader's word alone.
func (c *Conversation) PassagesToCheck(r *Row) []Passage {
	if !r.isEditable() || !r.Found.Primary.Origin.Place.IsChange() {
		return nil
	}
	view, numbered := c.View(r), numberedPassages(r.Found)
	var passages []Passage
	for _, section := range []Section{InContext, InDecision, InCosts} {
		for _, q := range *sectionsOf(&view)[section] {
			at := slices.IndexFunc(numbered, func(whole adr.Quote) bool { return whole.Contains(q) })
			if at >= 0 && !q.IsFact() && (section != InCosts || !quotedIn(q, r.Edits.PickedCosts)) {
				passages = append(passages, Passage{at + 1, q, section})
			}
		}
	}
	if !slices.ContainsFunc(passages, func(p Passage) bool { return !overlapsReason(p.Quote, view) }) {
		return nil
	}
	return passages
}

// movesPassages reports whether `set ROW FIELD TEXT` is about a source's words, and gives none of a person's own.
func movesPassages(field, text string) bool {
	isSection := slices.Contains([]Section{InContext, InDecision, InCosts}, Section(field))
	return Section(field) == Omitted || isSection && command.Passages(text) != nil
}

// moveEdit reads the text of such a command.
func (c *Conversation) moveEdit(r *Row, to Section, text string, isWriter bool) (Edits, error) {
	if !isWriter {
		return Edits{}, Refuse("Moving a passage needs write access.")
	}
	passages, err := r.passagesNamed(text)
	if err != nil {
		return Edits{}, err
	}
	var e Edits
	for _, passage := range passages {
		if to == InCosts && overlapsReason(passage, c.View(r)) {
			return Edits{}, Refuse("That passage holds the reason of row %d, so it cannot be a consequence. Give another reason first: %s.",
				r.Number, Example(command.Why, r.Number))
		}
		e.Moves = append(e.Moves, Move{passage, to})
	}
	return e, nil
}

// passagesNamed returns the passages that a text gives the numbers of, or else the sentences that it repeats.
func (r *Row) passagesNamed(text string) ([]adr.Quote, error) {
	numbered, numbers := numberedPassages(r.Found), command.Passages(text)
	if len(numbered) == 0 {
		return nil, Refuse("Row %d quotes no passage that could be moved or left out.", r.Number)
	}
	if typed := sentencesTyped(text, numbered); numbers == nil && !typed.IsZero() {
		return []adr.Quote{typed}, nil
	}
	if numbers == nil {
		return nil, Refuse("Row %d does not quote those words. Name its passages, as in `/adr set %[1]d omit p1`, or repeat a sentence of one.", r.Number)
	}
	var passages []adr.Quote
	for _, n := range numbers {
		if n < 1 || n > len(numbered) {
			return nil, Refuse("Row %d has no passage p%d; its last is p%d.", r.Number, n, len(numbered))
		}
		passages = append(passages, numbered[n-1])
	}
	return passages, nil
}

// withMove puts a passage where a person wants it. Those of its sentences that they
// picked as consequences stay there.
func withMove(view adr.Candidate, move Move, pickedCosts []adr.Quote) adr.Candidate {
	parts, sections := without([]adr.Quote{move.Passage}, pickedCosts), sectionsOf(&view)
	for _, section := range sections {
		*section = without(*section, parts)
	}
	if target, isQuoted := sections[move.To]; isQuoted {
		for _, part := range parts {
			*target = slices.Insert(slices.Clip(*target), placeOf(part, *target), part)
		}
	}
	return view
}

// standsIn reports whether one of some passages still has a move's words, where they were.
func (m Move) standsIn(passages []adr.Quote) bool {
	return slices.ContainsFunc(passages, func(q adr.Quote) bool {
		return q.Contains(m.Passage) && strings.Contains(q.Text(), m.Passage.Text())
	})
}
