package reason

import (
	"cmp"
	"slices"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
)

// Found is words that may be a reason.
type Found struct {
	Span    prose.Span
	Against string // the option that it says lost; empty when it speaks for the winner
	// OfAlternative says that this option was only considered, and never in use.
	OfAlternative bool
	Cue           Cue // what marks it as a reason, if anything does
	Score         int
}

// Option is words that may be a reason, described for the model.
type Option struct {
	Found
	Features learn.Features
	// Marked says that the author called it the reason for this choice. That
	// overrules the model.
	Marked bool
	// Doubtful says that it may be offered, and never quoted unasked.
	Doubtful bool
}

const (
	// maxReasons is how many are quoted for the choice, and against each alternative.
	maxReasons = 3
	// A sentence longer than longSentence is cut down to its clause of cause, if it
	// has one. Words longer than maxReason are an argument, and no reason.
	longSentence, maxReason = 400, 1200
)

// choose scores the options, and decides which to quote and which to offer.
func choose(text string, options []Option, threshold string) Sorted {
	model := learn.Reasons()
	for i, o := range options {
		options[i].Score = model.Score(o.Features)
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.rank(), a.rank()) })
	var sorted Sorted
	quoted := map[string]int{} // by alternative, and under "" for the choice itself
	for _, o := range options {
		sorted.Scored = append(sorted.Scored, o.Found)
		confident := o.Marked || o.Score >= model.Thresholds[threshold]
		about := ""
		if o.OfAlternative {
			about = o.Against
		}
		switch {
		case repeats(text, o.Found, sorted.Reasons):
		case confident && !o.Doubtful && quoted[about] < maxReasons:
			quoted[about]++
			sorted.Reasons = append(sorted.Reasons, o.Found)
		case confident || o.Score >= model.Thresholds[learn.Suggested]:
			sorted.Suggestions = append(sorted.Suggestions, o.Found)
		}
	}
	return sorted
}

func (o Option) rank() int {
	if o.Marked {
		return o.Score + learn.One
	}
	return o.Score
}

// repeats reports whether words say nothing that some others have not.
func repeats(text string, f Found, others []Found) bool {
	stems := words.Stems(f.Span.Of(text))
	return slices.ContainsFunc(others, func(other Found) bool {
		return words.Shared(stems, words.Stems(other.Span.Of(text))) == len(stems)
	})
}
