// Package learn scores things with weights that were learned from labelled
// examples. The models are logistic regressions, and `make train` rebuilds them.
//
// Scoring uses integers, and floating-point operations that every platform
// rounds alike, so a verdict is the same everywhere.
package learn

import "math/bits"

// One is the fixed-point form of 1. Values, weights and scores are thousandths.
const One = 1000

// Features describe one thing to a model.
type Features struct {
	Texts []Text
	Facts []Fact
}

// Text is some words from one place, such as a title.
type Text struct {
	Place string
	Terms []string // see [Terms]
	// Pairs makes each two neighbouring words a feature too.
	Pairs bool
}

// Fact is something that a rule noticed or counted. Its name is in plain words,
// since `adrbot explain` shows it.
type Fact struct {
	Name  string
	Value int
}

// AddWords adds single words.
func (f *Features) AddWords(place string, terms []string) {
	f.Texts = append(f.Texts, Text{Place: place, Terms: terms})
}

// AddPhrases adds words and pairs of words.
func (f *Features) AddPhrases(place string, terms []string) {
	f.Texts = append(f.Texts, Text{Place: place, Terms: terms, Pairs: true})
}

// Note adds a fact if it holds.
func (f *Features) Note(name string, holds bool) {
	if holds {
		f.Facts = append(f.Facts, Fact{name, One})
	}
}

// Count adds a number on a scale of doublings, so that 40 files do not count
// ten times as much as 4.
func (f *Features) Count(name string, n int) {
	if n <= 0 {
		return
	}
	doublings := bits.Len(uint(n+1)) - 1
	beyond := (n + 1 - 1<<doublings) * One >> doublings
	f.Facts = append(f.Facts, Fact{name, (doublings*One + beyond) / 2})
}

// Share adds the fraction that part is of whole.
func (f *Features) Share(name string, part, whole int) {
	if part > 0 {
		f.Facts = append(f.Facts, Fact{name, part * One / whole})
	}
}
