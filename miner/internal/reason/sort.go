package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// Sorted is a text, sorted into the sections of a record.
type Sorted struct {
	// Reasons are quoted, and Suggestions only offered. The best come first.
	Reasons, Suggestions []Found
	// These are the passages of each section. A reason may stand inside one.
	Context, Detail, Costs []prose.Span
	// PossibleCosts are offered as the consequences, where none were found.
	PossibleCosts []prose.Span
	// Spares were left out, and are quoted only if the reason is picked from them.
	Spares []prose.Span
	// Scored is every sentence that could have been the reason.
	Scored []Found
}

// Sort reads the sentences of a description for what they say about the topic.
func (t Topic) Sort(text string, sentences []passage.Sentence) Sorted {
	all := t.readAll(text, sentences)
	sorted := choose(text, t.options(text, all), learn.QuotedFromDescription)
	sorted.setAsidesApart(text, all)
	sorted.putAlternativesLast()
	t.place(text, all, &sorted)
	return sorted
}

// setAsidesApart makes a mere suggestion of a reason that is given for side work,
// or in a part with a subject of its own. It offers nothing that is plainly no reason.
func (s *Sorted) setAsidesApart(text string, all []analysis) {
	sentenceOf := func(f Found) analysis {
		return all[max(slices.IndexFunc(all, func(r analysis) bool { return r.Span.Overlaps(f.Span) }), 0)]
	}
	var doubtful []Found
	s.Reasons = slices.DeleteFunc(s.Reasons, func(f Found) bool {
		r := sentenceOf(f)
		isInAPart := r.Section == passage.Unlabelled && isAboutAPart(r.Heading, all[0].Heading)
		isOtherWork := r.isSideWork() || r.isUpkeep || r.underSideLabel
		isDoubtful := isOtherWork || guess().MatchString(r.masked) || isInAPart && !f.OfAlternative
		if isDoubtful {
			doubtful = append(doubtful, f)
		}
		return isDoubtful
	})
	s.Suggestions = slices.DeleteFunc(append(doubtful, s.Suggestions...), func(f Found) bool {
		return !sentenceOf(f).isWorthOffering(text)
	})
}

// putAlternativesLast lets the first reason, which a question quotes, be one for the choice itself.
func (s *Sorted) putAlternativesLast() {
	ofAlternatives := slices.DeleteFunc(slices.Clone(s.Reasons), func(f Found) bool { return !f.OfAlternative })
	s.Reasons = append(slices.DeleteFunc(s.Reasons, func(f Found) bool { return f.OfAlternative }), ofAlternatives...)
}

// isWorthOffering reports whether a person might pick the sentence as the reason.
func (r analysis) isWorthOffering(text string) bool {
	switch {
	case r.laterCommit && !r.winner && r.loser == "":
		return false // it explains its own commit
	case words.First(r.Text) == "because", r.statesThenAsks():
		return true
	case r.leadsIn() && words.Count(r.Text) < wholeThought, r.leadsIn() && r.weighs():
		return false
	case Argues(r.Text):
		return true
	}
	isBareReport := r.announces() && words.Count(r.Text) <= maxBareReport && !strings.Contains(r.masked, ", ")
	return !isBareReport && !r.isAside(text)
}

// maxBareReport is the number of words up to which a sentence that says what was
// done has no room for a purpose too.
const maxBareReport = 10

// guess marks a sentence that its author does not stand behind.
var guess = lazy.Regexp(`^(?:perhaps|maybe),? (?:[^m]|m[^o]|mo[^rs])|\b(?:would|might) (?:\w+ )?(?:perhaps|maybe|possibly)\b`)

func (t Topic) readAll(text string, sentences []passage.Sentence) []analysis {
	all := make([]analysis, len(sentences))
	second := FirstCommitEnd(text)
	announced := slices.IndexFunc(sentences, Announces)
	var previous *analysis
	for i, s := range sentences {
		all[i] = t.underLabel(t.read(s, previous))
		all[i].index, all[i].laterCommit = i, s.Span.Start > second
		all[i].announcesList = !s.Listed && i+1 < len(sentences) && sentences[i+1].Listed && strings.Contains(all[i].masked, "the following")
		all[i].leadsUp = i < announced && !s.Listed
		all[i].breaksOff, all[i].isUpkeep = breaksOff(text, s), t.isUpkeep(all[i])
		all[i].underSideLabel = isUnderSideLabel(text, all, i)
		all[i].alternative = t.alternativeOf(text, all[i], previous)
		all[i].inListAgainst = s.Listed && s.Section != passage.Alternatives && all[i].alternative != "" && !all[i].weighs()
		previous = &all[i]
	}
	return all
}

// alternativeOf returns the option that a sentence discusses, if that option was
// only considered. A sentence that names none goes on about the one before it.
func (t Topic) alternativeOf(text string, r analysis, previous *analysis) string {
	if r.weighs() {
		return r.loser
	}
	earlier := ""
	if previous != nil {
		earlier = previous.alternative
	}
	if r.Section != passage.Alternatives {
		if earlier != "" && r.Listed && (previous.leadsIn() || previous.inListAgainst) {
			return earlier
		}
		goesOn := earlier != "" && previous.Paragraph == r.Paragraph && refersBack().MatchString(r.masked)
		if goesOn && !r.announces() && r.firstSide != theWinner {
			return earlier
		}
		return ""
	}
	if earlier != "" && previous.Paragraph == r.Paragraph && !r.subject {
		return earlier
	}
	if headed := t.loser(words.Parts(r.Heading)); headed != "" {
		return headed
	}
	if r.loser == "" && isIndented(text, r.Span) {
		return earlier
	}
	return r.loser
}
