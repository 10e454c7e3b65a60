package reason

import (
	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/passage"
)

// This file finds the consequences that an author admits without calling them
// costs: what can no longer be done, what behaves differently, and what is now needed.

var (
	limit = cue(
		`no longer (?:be )?(?:possible|able|available|accept\w*|allow\w*|support\w*|compatible)|(?:can|will) no longer|prevents? (?:us|users) from|(?:is|are) (?:\w+ly |now )?limited to`,
		`(?:might|may|will) (?:have|see|cause) (?:\w+ )?different|behaves? (?:\w+ )?differently|behaviou?r(?:al)? changes?|changes? (?:in|to) (?:\w+ )?behaviou?r`,
		`(?:got|gotten|now|are|is) (?:a bit|a little|slightly|somewhat) (?:slower|larger|bigger)`,
		`performance (?:hit|penalty|regression)|(?:a lot of|some) risk|^no \S+ yet|not yet (?:supported|implemented)|not (?:supported|implemented) yet`,
		`now,? it is necessary|it is now necessary|has implications|(?:users|callers|you) (?:\w+ )?(?:will )?(?:need|have) to|minimum (?:\w+ ){1,2}(?:is now|was (?:bumped|raised))`)
	// noLimit denies such a consequence, or shows that the author welcomes it.
	noLimit = cue(`(?:no|any|without|not a) (?:\S+ )?(?:behaviou?r(?:al)? changes?|changes? (?:in|to))|(?:n't|not|never|no longer) (?:need|have) to|can no longer (?:\w+ly|be (?:\w+ly|confused|forgotten|lost))|^(?:if|when) `)
	// priceOfThis names a price in so many words, whatever else its sentence recalls.
	priceOfThis  = lazy.Regexp(`^(?:this|it)(?: is|'s| does| comes)\b.*\bat the (?:cost|expense|price) of\b`)
	ofThisChange = lazy.Regexp(`^(?:\w+ )?(?:this|the new) `)
	// harmless is a fault's word that says there is no fault.
	harmless = lazy.Regexp(`(?:can't|can’t|cannot|never|won't|doesn't) (?:fail|panic|break|leak|crash)|no need`)
)

// markLimits puts under the costs each sentence that names a limit of what was
// done. Before the text has said what that is, a limit is the old way's.
func (t Topic) markLimits(all []analysis, sections []section) {
	isDone, inLimit := false, false
	for i, r := range all {
		isFree := sections[i] == unknown || sections[i] == inDecision
		goesOn := i > 0 && all[i-1].Paragraph == r.Paragraph
		lostItsSubject := goesOn && sections[i-1] == leftOut && refersBack().MatchString(r.masked)
		opensLimit := isDone && !lostItsSubject && r.namesLimit() && !t.Restates(r.Text)
		continuesLimit := inLimit && goesOn && !r.winner
		inLimit = isFree && (opensLimit || continuesLimit)
		if inLimit {
			sections[i] = inCosts
		}
		isDone = isDone || sections[i] == inDecision || r.winner && !r.leadsUp
	}
}

func (r analysis) namesLimit() bool {
	isOfTheLoser := r.firstSide == theLoser && r.subject && !ofThisChange().MatchString(r.masked)
	isOfTheOldWay := isOfTheLoser || r.recalls && !r.winner && !r.leadsIn()
	isMainPoint := r.Section == passage.Why || announcement().MatchString(r.masked)
	return limit().MatchString(r.masked) && !noLimit().MatchString(r.masked) && !isOfTheOldWay && !isMainPoint
}

// namesWhatCameBefore opens a sentence like "These trade-offs are acceptable".
var namesWhatCameBefore = lazy.Regexp(`^(?:this|these|those) (?:trade-?offs?|limitations?|downsides?|drawbacks?|caveats?)\b`)

// joinCostsToTheirSubject puts under the costs the sentences that a later one in
// their paragraph calls costs.
func joinCostsToTheirSubject(all []analysis, sections []section) {
	for i, r := range all {
		if sections[i] != inCosts || !namesWhatCameBefore().MatchString(r.masked) {
			continue
		}
		for j := i - 1; j >= 0 && all[j].Paragraph == r.Paragraph && !all[j].announces(); j-- {
			sections[j] = inCosts
		}
	}
}
