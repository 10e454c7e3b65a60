package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// This file finds what to ask about when no sentence is surely a consequence. Few
// authors mark theirs, and the reader's guess is right only half the time. A person
// sees at a glance which passage is one.

const (
	// surelyACost is the likelihood from which a sentence needs no heading or plain wording to be a consequence.
	surelyACost = 550
	// unsureCost is the harm that any other sentence does there.
	unsureCost = 400
	// worthAsking is the likelihood from which a sentence is offered as a consequence.
	worthAsking = 100
	// maxPossibleCosts is how many passages are offered, and maxPossibleCost how many bytes each has.
	maxPossibleCosts, maxPossibleCost = 3, 900
)

// isSureCost reports whether a sentence may stand under Consequences without anyone being asked.
func (r analysis) isSureCost(likelihood int) bool {
	return r.Section == passage.Costs || r.namesPrice() || likelihood >= surelyACost
}

// possibleCosts returns the passages most likely to be consequences, in the text's order.
func (t Topic) possibleCosts(text string, all []analysis, steps []step) []prose.Span {
	var likely []int
	for i := range all {
		switch {
		case all[i].isSurelyNoCost():
		case all[i].asksSomethingOfUsers(text):
			steps[i].asCost = max(steps[i].asCost, surelyACost)
			likely = append(likely, i)
		case steps[i].asCost >= worthAsking && isOfferable(all, steps, i):
			likely = append(likely, i)
		}
	}
	slices.SortStableFunc(likely, func(a, b int) int { return steps[b].asCost - steps[a].asCost })
	var spans []prose.Span
	for _, i := range likely {
		span := t.passageAround(text, all, steps, i)
		if len(spans) < maxPossibleCosts && !tearsList(text, all, i, span) && !slices.ContainsFunc(spans, span.Overlaps) {
			spans = append(spans, span)
		}
	}
	slices.SortFunc(spans, func(a, b prose.Span) int { return a.Start - b.Start })
	return spans
}

// demand says that people must act, or that their data is converted.
var demand = cue(`must now|now (?:must|requires?)|(?:users|callers|you) (?:\S+ ){0,4}(?:must|need to|have to|to (?:migrate|upgrade))|` +
	`automatic(?:ally)? (?:\w+ )?migrat\w+|will (?:now )?(?:throw|raise|fail|be rejected)|not backwards?[- ]compatible`)

// asksSomethingOfUsers reports whether a sentence is worth offering wherever it stands,
// even among chores or in a later commit of a squash.
func (r analysis) asksSomethingOfUsers(text string) bool {
	isOfAnotherWay := r.alternative != "" || r.Section == passage.Background
	return demand().MatchString(r.masked) && !isOfAnotherWay && !r.isNeverQuoted(text) && !r.leadsIn()
}

// isSurelyNoCost reports whether a sentence tells of the old way, or only announces or praises the new.
func (r analysis) isSurelyNoCost() bool {
	hasAnotherSide := r.findsFault() || admission().MatchString(r.masked) || turn().MatchString(r.masked) || demand().MatchString(r.masked)
	isGoodNews := merit().MatchString(r.masked) || announcement().MatchString(r.masked) && !strings.Contains(r.masked, "now ")
	onlyRecalls := r.recalls && !strings.Contains(r.masked, "now ")
	return r.tellsOfTheOldWay() || (isGoodNews || onlyRecalls) && !hasAnotherSide
}

// isOfferable reports whether a sentence could stand under Consequences, if a person said so.
func isOfferable(all []analysis, steps []step, i int) bool {
	r := all[i]
	isPlan := forLater().MatchString(r.masked) && !firstPerson().MatchString(r.masked)
	isAboutOtherWork := r.underSideLabel || all[paragraphStart(all, i)].turnsToOtherWork()
	isElsewhere := isAboutOtherWork || r.distracts() && !isPlan
	isWhole := !r.leadsIn() || i+1 < len(all) && all[i+1].Listed
	return steps[i].harms[inCosts] < never && !isElsewhere && isWhole
}

// passageAround returns the passage that a sentence cannot be taken from: from what
// it leans on, to the end of its paragraph. A short list is taken whole.
func (t Topic) passageAround(text string, all []analysis, steps []step, i int) prose.Span {
	first, last := i, i
	if all[i].Listed {
		first = paragraphStart(all, i)
	}
	for first > 0 && leansBack(text, all, steps, first) && t.mayOpenCost(all, steps, first-1) {
		first--
	}
	goesOn := func(inList bool) bool {
		next := last + 1
		if next == len(all) || !isOfferable(all, steps, next) || leadsToBlock(text, all, last) {
			return false
		}
		return steps[next].seam.inParagraph || leansBack(text, all, steps, next) || inList && steps[next].seam.inBoundList
	}
	for goesOn(all[last].leadsIn()) {
		last++
	}
	own := prose.Span{Start: all[first].Span.Start, End: all[last].Span.End}
	if !needsLeadIn(all, last) {
		return own
	}
	for goesOn(true) {
		last++
	}
	lead := leadInOf(all, last)
	list := prose.Span{Start: all[min(first, lead)].Span.Start, End: all[last].Span.End}
	isWhole := !slices.ContainsFunc(steps[lead:last], func(s step) bool { return s.harms[inCosts] >= never })
	if isWhole && t.mayOpenCost(all, steps, lead) && !refersBack().MatchString(all[lead].masked) && list.End-list.Start <= maxPossibleCost {
		return list
	}
	return own
}

// leansBack reports whether a sentence needs the one before it, which is in the same paragraph or the last.
func leansBack(text string, all []analysis, steps []step, i int) bool {
	s := steps[i].seam
	if s.inParagraph {
		return s.leans > learn.One/2
	}
	isProse := !all[i].Listed && !all[i-1].Listed && !leadsToBlock(text, all, i-1)
	return isProse && s.leans > learn.One/2 && refersBack().MatchString(all[i].masked)
}

// mayOpenCost reports whether a sentence can be taken along by the next one, which leans on it.
// One that says what was decided must stay, unless the title says as much.
func (t Topic) mayOpenCost(all []analysis, steps []step, i int) bool {
	if announcement().MatchString(all[i].masked) {
		return isOfferable(all, steps, i) && t.nearlyRestates(all[i].Text)
	}
	return isOfferable(all, steps, i) && i > 0
}
