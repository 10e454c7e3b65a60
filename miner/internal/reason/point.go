package reason

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/passage"
)

// AddTo adds a source's sentences to a unit, and points a reading at the words
// that were sorted.
func (s Sorted) AddTo(u *reading.Unit, r *reading.Reading, source *adr.Source, sentences []passage.Sentence) {
	for _, sentence := range sentences {
		i := u.PointAt(source, sentence.Span).Sentence
		if i < 0 {
			i = len(u.Sentences)
			u.Sentences = append(u.Sentences, reading.Sentence{Source: source, Span: sentence.Span, Text: sentence.Text, Heading: sentence.Heading})
		}
		if at := slices.IndexFunc(s.Scored, func(f Found) bool { return f.Span.Overlaps(sentence.Span) }); at >= 0 {
			u.Sentences[i].Score = max(u.Sentences[i].Score, s.Scored[at].Score)
		}
	}
	point := func(pointers []reading.Pointer, spans []prose.Span) []reading.Pointer {
		for _, span := range spans {
			pointers = append(pointers, u.PointAt(source, span))
		}
		return pointers
	}
	for _, f := range s.Reasons {
		pointer := u.PointAt(source, f.Span)
		pointer.Against = f.Against
		r.Reasons = append(r.Reasons, pointer)
	}
	for _, f := range s.Suggestions {
		r.Suggestions = append(r.Suggestions, u.PointAt(source, f.Span))
	}
	r.Context, r.Detail, r.Costs = point(r.Context, s.Context), point(r.Detail, s.Detail), point(r.Costs, s.Costs)
	r.PossibleCosts, r.Spares = point(r.PossibleCosts, s.PossibleCosts), point(r.Spares, s.Spares)
}
