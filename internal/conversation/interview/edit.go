package interview

import (
	"cmp"
	"maps"
	"slices"

	"adrbot/internal/adr"
)

// Edits are people's corrections to a candidate.
type Edits struct {
	By     string    `json:"by,omitempty"`
	Title  string    `json:"title,omitempty"`
	Chosen string    `json:"chosen,omitempty"`
	Over   []string  `json:"over,omitempty"`
	Reason adr.Quote `json:"reason,omitzero"`
	// Picked, if set, holds the quotes that a person chose as the reason.
	Picked  *Picked   `json:"picked,omitempty"`
	Context adr.Quote `json:"context,omitzero"`
	Cost    adr.Quote `json:"cost,omitzero"`
	// PickedCosts, unless nil, holds the quotes that a writer chose as the consequences.
	PickedCosts []adr.Quote `json:"picked_costs,omitempty"`
	// Moves say where some passages belong. A later one overrules an earlier.
	Moves []Move `json:"moves,omitempty"`
	// Paths, unless nil, replaces the paths that the record governs.
	Paths    []string             `json:"paths,omitzero"`
	Sections map[string]adr.Quote `json:"sections,omitempty"`
}

// Any reports whether anyone has edited anything.
func (e Edits) Any() bool { return e.By != "" }

// with returns e overlaid by later edits.
func (e Edits) with(later Edits) Edits {
	e.By, e.Title, e.Chosen = cmp.Or(later.By, e.By), cmp.Or(later.Title, e.Title), cmp.Or(later.Chosen, e.Chosen)
	e.Reason, e.Context, e.Cost = cmp.Or(later.Reason, e.Reason), cmp.Or(later.Context, e.Context), cmp.Or(later.Cost, e.Cost)
	if later.Picked != nil {
		e.Picked, e.Reason = later.Picked, later.Reason
	}
	if later.PickedCosts != nil || !later.Cost.IsZero() {
		e.PickedCosts, e.Cost = later.PickedCosts, later.Cost
	}
	for _, move := range later.Moves {
		isOverruled := func(earlier Move) bool { return earlier.Passage.Equal(move.Passage) }
		e.Moves = append(slices.DeleteFunc(slices.Clone(e.Moves), isOverruled), move)
	}
	if later.Over != nil {
		e.Over = later.Over
	}
	if later.Paths != nil {
		e.Paths = later.Paths
	}
	if later.Sections != nil {
		sections := map[string]adr.Quote{}
		maps.Copy(sections, e.Sections)
		maps.Copy(sections, later.Sections)
		e.Sections = sections
	}
	return e
}

// without drops the waiting edits that a writer has overruled.
func (e Edits) without(writer Edits) Edits {
	clearIf(&e.Title, writer.Title != "")
	clearIf(&e.Chosen, writer.Chosen != "")
	clearIf(&e.Over, writer.Over != nil)
	clearIf(&e.Reason, !writer.Reason.IsZero())
	clearIf(&e.Picked, writer.Picked != nil)
	clearIf(&e.Context, !writer.Context.IsZero())
	clearIf(&e.Cost, !writer.Cost.IsZero() || writer.PickedCosts != nil)
	clearIf(&e.Paths, writer.Paths != nil)
	e.Sections = maps.Clone(e.Sections)
	for name := range writer.Sections {
		delete(e.Sections, name)
	}
	hasText := e.Title+e.Chosen+e.Reason.Text()+e.Context.Text()+e.Cost.Text() != ""
	hasLists := len(e.Over)+len(e.Sections)+len(e.PickedCosts)+len(e.Moves) > 0 || e.Picked != nil || e.Paths != nil
	clearIf(&e, !hasText && !hasLists)
	return e
}

func clearIf[T any](field *T, yes bool) {
	if yes {
		*field = *new(T)
	}
}
