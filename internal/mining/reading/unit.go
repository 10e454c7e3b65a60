// Package reading is the seam between whatever judges text and whatever quotes it:
//
//	units → readings → candidates
//
// A [Unit] is one thing that may be a decision, cut into numbered sentences. A
// reader gives it a [Reading]: a score, and pointers to sentences. Only
// [Unit.Findings] turns pointers into quotes, so no reader can write a reason.
package reading

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// Unit is a merged change with its comments and issues, or one item of a document.
type Unit struct {
	// Primary cites it, and Part tells it from the other units of that source.
	Primary adr.Citation
	Part    string
	// Title is the source's own: a change's title, or the words that state an item.
	Title     string
	Sentences []Sentence
	// Digest is a fingerprint of its text, by which an edit is noticed.
	Digest string
	// LinkTargets are those that a change's own text defines.
	LinkTargets adr.LinkTargets

	Date        adr.Date
	Approximate bool

	// Change describes the diff. It is nil for a document's item.
	Change *Diff
	// Offered says that its document calls it a decision, so it goes to the
	// ledger if it is not raised.
	Offered bool
	// Planned says that it is not known to have shipped.
	Planned bool

	// PossibleFrom and SureFrom are the scores that the built-in reader asks of it.
	PossibleFrom, SureFrom int

	// Readings are what a reader made of it, one for each decision that it may
	// hold. There is always at least one.
	Readings []Reading
}

// Diff is what a reader may know of a change's files.
type Diff struct {
	Files int
	Paths []string
	// Added and Removed name dependencies and tools.
	Added, Removed []string
}

// Sentence is one sentence that a unit's author said.
type Sentence struct {
	Source *adr.Source
	Span   prose.Span
	// Text is the sentence on one line, and Heading what it stands under.
	Text, Heading string
	// Score is how likely the built-in reader finds it to be a reason, in thousandths.
	Score int
}

// Pointer names some of a unit's text.
type Pointer struct {
	Sentence int
	// Span, if set, is a clause of that sentence, or a run of sentences that it opens.
	Span prose.Span
	// Against, on a reason, names the option that it says lost.
	Against string
}

// PointAt returns the pointer to a span of one of the unit's sources. It points
// nowhere if the span touches none of the unit's sentences.
func (u *Unit) PointAt(source *adr.Source, span prose.Span) Pointer {
	i := slices.IndexFunc(u.Sentences, func(s Sentence) bool { return s.Source == source && s.Span.Overlaps(span) })
	return Pointer{Sentence: i, Span: span}
}

// Result is what reading one source gave: its units, each with its readings.
type Result struct {
	Units []*Unit
	// Score and Level are a change's, whether or not it was cut into a unit.
	// RanksHigh says that it is worth fetching its comments for.
	Score     int
	Level     Level
	RanksHigh bool
	// WorthACall says that it ranks high enough to ask a language model about.
	WorthACall bool
	// Extras are what it gave that needs no reader: traces, follow-ups and warnings.
	Extras adr.Findings
	// Failures name what could not be read, through a fault in a reader.
	Failures []string
}

// Findings makes the candidates of all the units.
func (s Result) Findings() adr.Findings {
	var found adr.Findings
	for _, u := range s.Units {
		found.Add(u.Findings())
	}
	found.Add(s.Extras)
	found.Warnings = append(found.Warnings, s.Failures...)
	return found
}
