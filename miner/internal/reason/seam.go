package reason

import (
	"slices"

	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/learn"
)

// This file keeps a record readable. Sentences that each stand in the right section
// still read badly when a "this" has lost its subject, or a list its lead-in.

// seam is how a sentence is joined to the one before it.
type seam struct {
	// leans says how likely the sentence is to puzzle a reader by itself, up to [learn.One].
	leans int
	// opensText, inParagraph, afterLeadIn and inList say what stands before it.
	opensText, inParagraph, afterLeadIn, inList bool
	// inBoundList says that it is in a list which means little without its lead-in.
	inBoundList bool
	// afterBlock says that code or a table stands between the two.
	afterBlock bool
}

func seamBefore(text string, all []analysis, i, leans int) seam {
	r := all[i]
	if i == 0 {
		// "This" or "It" can open a text, and then means the change.
		if pointsAtTheChange().MatchString(r.masked) {
			return seam{opensText: true, leans: learn.One}
		}
		return seam{opensText: true}
	}
	previous := all[i-1]
	s := seam{leans: leans, inParagraph: previous.Paragraph == r.Paragraph, afterBlock: leadsToBlock(text, all, i-1)}
	if previous.Heading == r.Heading && !s.inParagraph && !s.afterBlock {
		s.afterLeadIn = previous.leadsIn()
		s.inList = r.Listed && previous.Listed && !s.afterLeadIn
	}
	if previous.Heading != r.Heading || previous.Section != r.Section && !s.afterLeadIn {
		return seam{} // the author parted them
	}
	s.inBoundList = needsLeadIn(all, i)
	switch {
	case s.afterBlock && previous.leadsIn():
		s.leans /= 3 // what it leans on is lost anyway
	case s.inList && isIndented(text, r.Span):
		s.leans = max(s.leans, learn.One/2)
	}
	return s
}

var (
	pointsAtTheChange = lazy.Regexp(`^(?:this|it|it's|it’s|that|these|so|thus)\b`)
	// pointsAtSomething matches words that need the sentence before them to be understood.
	pointsAtSomething = lazy.Regexp(`^(?:these|those) |^we \w+ (?:this|that|these|it)\b`)
)

// harm says what it costs to put the sentence in a section, given the sections of
// the sentence before it and of the last that was quoted.
func (s seam) harm(previous, lastQuoted, own section) int {
	const contextAfterDecision = 350
	harm := s.harmOfParting(previous, own)
	switch {
	case own == leftOut:
		return harm
	case s.opensText && own != inDecision:
		return s.leans * 6 / 10
	case s.opensText:
		return 0
	case s.inList && previous == leftOut && lastQuoted != leftOut && lastQuoted != own:
		harm += learn.One
	}
	if own == inContext && (lastQuoted == inDecision || lastQuoted == inCosts) {
		harm += contextAfterDecision
	}
	return harm
}

// parting is the harm of putting two neighbours in different places, by what joins them.
type parting struct{ inParagraph, afterLeadIn, inList, leans int }

var (
	cutsOffEnd   = parting{inParagraph: 150, afterLeadIn: 900, inList: 250}
	cutsOffStart = parting{inParagraph: 350, afterLeadIn: 300, inList: 250, leans: 1500}
	// Decision follows Context directly, so a reader hardly notices that break.
	goesOnToDecision = parting{inParagraph: 150, afterLeadIn: 2000, inList: 1500, leans: 250}
	goesOnToCosts    = parting{inParagraph: 200, afterLeadIn: 2000, inList: 1500, leans: 600}
	goesOutOfOrder   = parting{inParagraph: 1000, afterLeadIn: 2000, inList: 2000, leans: 1500}
)

func (s seam) harmOfParting(previous, own section) int {
	p := goesOutOfOrder
	switch {
	case previous == own:
		return 0
	case own == leftOut:
		p = cutsOffEnd
	case previous == leftOut:
		p = cutsOffStart
	case previous == inContext && own == inDecision:
		p = goesOnToDecision
	case previous == inDecision && own == inCosts:
		p = goesOnToCosts
	}
	harm := p.leans * s.leans / learn.One
	switch {
	case s.inParagraph:
		harm += p.inParagraph
	case s.afterLeadIn && s.inBoundList:
		harm += max(p.afterLeadIn, 2*learn.One)
	case s.afterLeadIn:
		harm += p.afterLeadIn
	case s.inList && s.inBoundList:
		harm += 2 * p.inList
	case s.inList:
		harm += p.inList
	}
	return harm
}

// step is all that is known of one sentence when a text is arranged.
type step struct {
	harms harms
	seam  seam
}

// arrangement is one way to place the sentences so far. It is a list, last sentence first.
type arrangement struct {
	harm            int
	own, lastQuoted section
	before          *arrangement
}

// leastHarmful returns each sentence's section in the arrangement that does least
// harm, by Viterbi's algorithm: of those that end alike, only the best can win.
func leastHarmful(steps []step) []section {
	best := []*arrangement{{own: leftOut, lastQuoted: leftOut}}
	for _, s := range steps {
		var next []*arrangement
		for _, before := range best {
			for own := range sectionCount {
				next = keepBetter(next, before.then(s, own))
			}
		}
		best = next
	}
	sections := make([]section, len(steps))
	a := slices.MinFunc(best, func(a, b *arrangement) int { return a.harm - b.harm })
	for i := range slices.Backward(sections) {
		sections[i], a = a.own, a.before
	}
	return sections
}

func (a *arrangement) then(s step, own section) arrangement {
	next := arrangement{harm: a.harm + s.harms[own] + s.seam.harm(a.own, a.lastQuoted, own), own: own, lastQuoted: own, before: a}
	if own == leftOut {
		next.lastQuoted = a.lastQuoted
	}
	return next
}

// keepBetter adds an arrangement to a list, unless one that ends alike does no more harm.
func keepBetter(list []*arrangement, a arrangement) []*arrangement {
	i := slices.IndexFunc(list, func(b *arrangement) bool { return b.own == a.own && b.lastQuoted == a.lastQuoted })
	if i < 0 {
		kept := a
		return append(list, &kept)
	}
	if a.harm < list[i].harm {
		*list[i] = a
	}
	return list
}
