package reason

import (
	"slices"

	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// This file adds to a sentence's harms what rules know better than the learned
// roles do: the author's headings, and wordings that leave little doubt.

// shortText is the most sentences that a text has if all of it is likely to be about its title.
const shortText = 8

const (
	// doubtful is a harm that only a model's certainty, or a neighbour's need, outweighs.
	doubtful = 600
	// distracting is the harm of a sentence that is surely not about the choice.
	distracting = 800
	// plainContext is the harm of context that tells neither of a fault nor of the past.
	plainContext = 120
	// lateContext is the harm that context does for each sentence that comes before it.
	lateContext = 40
)

// quoted are the sections of a record.
var quoted = []section{inContext, inDecision, inCosts}

// weigh adds what the rules say of the sentence at an index.
func (h *harms) weigh(text string, all []analysis, i int, sorted *Sorted) {
	r := all[i]
	h.weighHeading(all, i)
	switch {
	case r.isNeverQuoted(text), r.alternative != "", r.ofOtherCommit:
		h.add(never, quoted...)
		return
	case i > 0 && r.finishes(all[i-1]):
		h.add(learn.One, quoted...)
		return
	case isDistraction(all, i):
		h.add(distracting, quoted...)
		return
	case r.leadsIn() && leadsToBlock(text, all, i) && !r.standsWithoutBlock():
		h.add(doubtful/2, quoted...)
	case r.Section == passage.Costs: // its author says that it matters
		h.add(doubtful, leftOut)
	case r.isListedStep(), r.isSideWork() && !r.onlyAddsAFact():
		h.add(doubtful/2, quoted...)
	case r.listsReasons && r.tellsOfTheOldWay(): // such a list looks like one of work done
		h.add(doubtful, leftOut)
	case len(all) <= shortText && !r.Listed:
		h.add(doubtful/3, leftOut)
	}
	h.weighReason(r, sorted)
	h.weighWording(r)
}

// isDistraction reports whether a sentence is worth keeping only where its neighbours
// need it: by itself, or by the heading, lead-in or paragraph that it belongs to.
func isDistraction(all []analysis, i int) bool {
	r, lead := all[i], leadInOf(all, i)
	isInAPart := r.Section == passage.Unlabelled && isAboutAPart(r.Heading, all[0].Heading) && !r.namesPrice()
	goesOnWithOtherWork := all[paragraphStart(all, i)].turnsToOtherWork() || lead >= 0 && all[paragraphStart(all, lead)].turnsToOtherWork()
	isInDistractingList := lead >= 0 && all[lead].distracts()
	isSideWork := goesOnWithOtherWork || r.underSideLabel && !r.namesPrice()
	return r.distracts() || isInDistractingList || isInAPart || isSideWork
}

// weighReason keeps what is likely to be the reason among the words that explain it.
func (h *harms) weighReason(r analysis, sorted *Sorted) {
	likelihood := 0
	if at := slices.IndexFunc(sorted.Scored, r.holds); at >= 0 {
		likelihood = sorted.Scored[at].Score
	}
	if slices.ContainsFunc(sorted.Reasons, r.holds) {
		likelihood = learn.One
		h[inCosts] += doubtful
	}
	h[leftOut] += likelihood
}

func (r analysis) holds(f Found) bool { return r.Span.Contains(f.Span) }

// weighHeading goes by the author's own headings.
func (h *harms) weighHeading(all []analysis, i int) {
	r := all[i]
	lead := leadInOf(all, i)
	if r.leadsIn() && i+1 < len(all) && all[i+1].Listed && all[i+1].Section == passage.Costs {
		r.Section, lead = passage.Costs, i // it goes with its list
	}
	// Drawbacks that are listed before anything is done are those of the old way.
	if r.Section == passage.Costs && lead >= 0 && all[lead].leadsUp {
		r.Section = passage.Background
	}
	switch r.Section {
	case passage.Costs:
		h.add(never, inContext, inDecision)
	case passage.Background:
		h.add(never, inDecision, inCosts)
	case passage.Why:
		h.add(never, inCosts)
		if r.tellsOfTheNewWay() || isAmongMerits(all, i) {
			h.add(doubtful, inContext)
		} else {
			h.add(doubtful, inDecision)
		}
	case passage.Decision, passage.Changes:
		h.add(doubtful, inContext)
	case passage.Alternatives: // these stand under their option, unless it won
		h.add(never, inContext, inCosts)
		if r.firstSide != theWinner || !r.subject {
			h.add(never, inDecision)
		}
	default:
	}
}

var merits = cue(`advantages?|benefits?|pros`)

// isAmongMerits reports whether a sentence's heading or lead-in says that it praises the new way.
func isAmongMerits(all []analysis, i int) bool {
	lead := leadInOf(all, i)
	return merits().MatchString(passage.Label(all[i].Heading)) || lead >= 0 && merits().MatchString(all[lead].masked)
}

// weighWording goes by the wordings that leave little doubt.
func (h *harms) weighWording(r analysis) {
	switch {
	case r.saysWhatStays():
		h.add(doubtful, inContext)
	case r.tellsOfTheOldWay():
		h.add(doubtful, inDecision, inCosts, leftOut)
	case r.leadsUp:
		h.add(doubtful, inCosts) // nothing has been done yet
	case r.namesPrice():
		h.add(learn.One, inContext, inDecision, leftOut)
	case r.namesLimit():
		h.add(doubtful, inContext, inDecision, leftOut)
	}
	switch {
	case r.statesProblem(), r.tellsOfTheOldWay():
	case announcement().MatchString(r.masked), afterTheChange().MatchString(r.masked):
		h.add(learn.One, inContext)
	case r.tellsOfTheNewWay(), done().MatchString(r.masked):
		h.add(doubtful/2, inContext)
	case r.Section == passage.Unlabelled && !r.findsFault() && !r.recalls:
		h.add(plainContext+min(r.index, lastPlace)*lateContext, inContext)
	case r.Section == passage.Unlabelled:
		h.add(min(r.index, lastPlace)*lateContext, inContext)
	}
}

// isListedStep reports whether a sentence is one of a list of things done, and names no option.
func (r analysis) isListedStep() bool {
	namesOption := r.winner || r.loser != ""
	return r.Listed && r.announces() && !namesOption && !r.praises()
}

var stays = cue(`(?:is|are) still (?:\w+ed|in use|available|there)|remains? (?:in|for|as|available|\w+ed)|(?:is|are) kept`)

// saysWhatStays reports whether a sentence says where the loser is used even after the change.
func (r analysis) saysWhatStays() bool {
	return r.loser != "" && stays().MatchString(r.masked) && !r.findsFault() && !r.recalls
}

func (r analysis) namesLimit() bool {
	return r.index > 0 && limit().MatchString(r.masked) && !r.recalls && !merit().MatchString(r.masked)
}

func (h *harms) add(harm int, sections ...section) {
	for _, s := range sections {
		h[s] += harm
	}
}

var (
	curedPrice     = cue(`(?:address|fix|avoid|solv|resolv|remov|eliminat)\w* (?:\w+ ){0,3}(?:downsides?|drawbacks?)`)
	afterTheChange = lazy.Regexp(`^(?:after|with|as of|in) (?:this|these) (?:changes?|commit|pr|patch)\b|^once \w+ed\b|^(?:you|we|users) (?:can )?(?:now|no longer)\b`)
	priceOfThis    = lazy.Regexp(`^(?:this|it)(?: is|'s| does| comes)\b.*\bat the (?:cost|expense|price) of\b`)
)

// namesPrice reports whether a sentence says outright what the choice costs. A
// forecast counts only when it is all that the sentence says.
func (r analysis) namesPrice() bool {
	if priceOfThis().MatchString(r.masked) {
		return true
	}
	isPrice := price().MatchString(r.masked) && !curedPrice().MatchString(r.masked) && !chatter().MatchString(r.masked)
	return r.isCost() && (isPrice || BareForecast(r.Text)) && !r.recalls
}
