package learn

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
)

// Influence is how far a fact, or the words from one place, moved a score.
type Influence struct {
	Name string
	// Words are those that moved it most in that direction.
	Words []string
	// Weight is in thousandths of log-odds, and is negative against.
	Weight int
}

// Explain returns what moved a score, the strongest first.
func (m *Model) Explain(f Features) []Influence {
	const wordsShown = 4
	entries := m.Vector(f)
	weight := func(e Entry) int { return m.Weights[e.Feature] * int(e.Value) / One }
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(abs(weight(b)), abs(weight(a))) })
	var all []Influence
	for _, e := range entries {
		if key := m.Keys[e.Feature]; key.IsFact() {
			all = append(all, Influence{Name: key.First, Weight: weight(e)})
		}
	}
	for _, text := range f.Texts {
		own := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return m.Keys[e.Feature].Place != text.Place })
		influence := Influence{Name: "the words of the " + text.Place}
		for _, e := range own {
			influence.Weight += weight(e)
		}
		for _, e := range own {
			key := m.Keys[e.Feature]
			agrees := (weight(e) > 0) == (influence.Weight > 0)
			if agrees && key.Second == "" && !isPlaceholder(key.First) && len(influence.Words) < wordsShown {
				influence.Words = append(influence.Words, key.First)
			}
		}
		all = append(all, influence)
	}
	slices.SortStableFunc(all, func(a, b Influence) int { return cmp.Compare(abs(b.Weight), abs(a.Weight)) })
	return slices.DeleteFunc(all, func(i Influence) bool { return i.Weight == 0 })
}

func isPlaceholder(term string) bool { return term == Code || term == Number || term == Technology }

func abs(n int) int { return max(n, -n) }

// Signals puts the strongest influences in the form that a candidate keeps.
func Signals(influences []Influence) []adr.Signal {
	const kept, tenths = 6, One / 10
	var signals []adr.Signal
	for _, i := range influences[:min(len(influences), kept)] {
		signals = append(signals, adr.Signal{Rule: i.Name, Evidence: strings.Join(i.Words, ", "), Weight: i.Weight / tenths})
	}
	return signals
}
