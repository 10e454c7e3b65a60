package reason

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

// isOffTopic reports whether the sentence is about anything but why the choice was made.
func (r analysis) isOffTopic() bool {
	switch {
	case history().MatchString(r.masked) && !turn().MatchString(r.masked):
		return true
	case r.weighs() && !r.arguesAgainst():
		return true
	case digression().MatchString(r.masked) || concession().MatchString(r.masked):
		return true
	case r.laterCommit:
		return !r.subject || r.announces() && r.loser == ""
	}
	return false
}

func opens(pattern *lazy.Pattern, text string) bool {
	at := pattern.FindStringIndex(text)
	return at != nil && at[0] == 0
}

func (r analysis) praises() bool {
	return merit().MatchString(r.masked) || gain().MatchString(r.masked)
}

// weighs reports whether the sentence says that a loser was considered.
func (r analysis) weighs() bool { return r.loser != "" && len(choice.Weighed(r.Text)) > 0 }

func (r analysis) arguesAgainst() bool {
	_, _, marked := findMarker(r.masked)
	return marked || strings.Contains(r.masked, " but ") || fault().MatchString(r.masked)
}

// isAboutTheWork reports whether a "because" explains how its author went about
// the change, and not what the change chose.
func (r analysis) isAboutTheWork() bool {
	marker, _, marked := findMarker(r.masked)
	if !marked {
		return false
	}
	explained := r.masked[:marker]
	return logistics().MatchString(explained) || firstPerson().MatchString(explained) && !r.explainsTopic && !announcement().MatchString(explained)
}

// isNoReason reports whether some words of the sentence cannot be a reason,
// however a reader scores them.
func (r analysis) isNoReason(quote string) bool {
	isQuestion := strings.HasSuffix(r.Text, "?") && !r.statesThenAsks()
	if isQuestion || r.breaksOff || len(quote) > maxReason {
		return true
	}
	isBookkeeping := commitLine().MatchString(r.masked) || bareLink().MatchString(quote) || aboutMerging().MatchString(r.masked)
	isBookkeeping = isBookkeeping || pasted().MatchString(r.masked)
	return isBookkeeping || CitesAuthority(quote) || BareForecast(quote) || doubt().MatchString(r.masked)
}

var statementThenQuestion = lazy.Regexp(`^(?:\S+ ){1,6}(?:is|are|was|were|has|have) [^?]*, [^?]*\bwhy [^?]*\?$`)

// statesThenAsks reports whether a sentence is like "It is slow, so why keep it?", which argues.
func (r analysis) statesThenAsks() bool { return statementThenQuestion().MatchString(r.masked) }

// isDoubtful reports whether the sentence is too likely to be about something
// else, or to speak for the wrong side, to be quoted without asking.
func (r analysis) isDoubtful() bool {
	wrongSide := r.praisesLoser() && r.praises() || r.faultsWinner() && r.subject
	if wrongSide || r.Section == passage.Costs || r.statesThenAsks() {
		return true
	}
	return r.isCost() || r.isAboutTheWork() || r.isOffTopic()
}

// BareForecast reports whether words only say how things will turn out.
func BareForecast(quote string) bool {
	masked := flat(quote)
	_, _, marked := findMarker(masked)
	return !marked && words.Count(quote) < 8 && forecast().MatchString(masked) && promise().MatchString(masked)
}

// isTooShort reports whether the words are too few to argue, or are a label and a value.
func (r analysis) isTooShort() bool {
	if oneWord(r.Text) {
		return true
	}
	if r.Section == passage.Why {
		return false
	}
	label, value, labelled := strings.Cut(words.WithoutAsides(r.Text), ": ")
	return words.Count(r.Text) < 3 || labelled && words.Count(label)+words.Count(value) < 4
}

func (r analysis) leadsIn() bool {
	return strings.HasSuffix(r.Text, ":") || strings.HasSuffix(r.Text, " will") || r.announcesList
}

// praisesLoser reports whether the sentence's good words are for what lost.
func (r analysis) praisesLoser() bool {
	if r.winner && compares[words.First(r.Text)] {
		return false
	}
	return r.firstSide == theLoser && !r.announces() && !pointsBack().MatchString(r.masked) && !fault().MatchString(r.masked)
}

// faultsWinner reports whether the sentence's bad words are for what won.
func (r analysis) faultsWinner() bool {
	if r.firstSide != theWinner || r.loser != "" || !r.findsFault() {
		return false
	}
	return !r.praises() && !welcomeNegation().MatchString(r.masked)
}

var pastTense = cue(`was|were|wasn't|weren't|had|did|didn't|\w+ed (?:to|a|an|the|in|on)`)

// describesResult reports whether the sentence goes on, in the present tense,
// about what the change made. What that lacks is not what was wrong before.
func (r analysis) describesResult() bool {
	goesOn := r.followsAnnouncement && r.index > 1 && r.loser == "" && words.First(r.masked) == "this"
	if !goesOn {
		return false
	}
	isGoodNews := r.praises() || welcomeNegation().MatchString(r.masked) || cure().MatchString(r.masked)
	return !isGoodNews && !pastTense().MatchString(r.masked)
}

var cure = cue(`fix(?:es)?|(?:re)?solves?|closes|addresses|removes|no longer`)

// welcomeNegation matches a negation that is good news.
var welcomeNegation = cue(`(?:n't|n’t|not|never|no longer) (?:need|require|depend|suffer|have (?:this|that|these)|pull|force)\w*|has no (?:\w+ )?dependencies`)

// withoutOption takes "An option:" off a reason in a list of alternatives, since
// the record names the option itself.
func (r analysis) withoutOption(text string, span prose.Span) prose.Span {
	if r.Section != passage.Alternatives || span.Start != r.Span.Start || !r.subject {
		return span
	}
	if clauses := prose.Clauses(text, span); len(clauses) > 1 && !choice.States(words.Clean(clauses[0].Of(text))) && balanced(text[clauses[1].Start:span.End]) {
		span.Start = clauses[1].Start
	}
	return span
}

// against returns the option that a reason says lost, if that is all it says.
func (t Topic) against(quote string, r analysis) string {
	stems := words.Parts(quote)
	switch {
	case r.Section == passage.Alternatives || r.weighs():
		return r.loser
	case names(stems, t.chosen) || !fault().MatchString(flat(quote)):
		return ""
	case r.firstSide == theLoser && !r.announces():
		return r.loser
	}
	return t.loser(stems)
}

// isCost reports whether the sentence says what follows from the choice: a
// price, or a bare forecast.
func (r analysis) isCost() bool {
	if r.Section == passage.Background || former().MatchString(r.masked) && r.firstSide != theWinner {
		return false
	}
	if !price().MatchString(r.masked) && !r.forecastsResult() {
		return false
	}
	_, _, marked := findMarker(r.masked)
	return !marked
}

// forecastsResult reports whether the sentence says how the choice will turn
// out. Under "Why", only a forecast that says nothing else counts.
func (r analysis) forecastsResult() bool {
	if r.firstSide == theLoser || !forecast().MatchString(r.masked) {
		return false
	}
	return r.Section != passage.Why || BareForecast(r.Text)
}
