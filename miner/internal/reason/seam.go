package reason

import (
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
}

func seamBefore(text string, all []analysis, i, leans int) seam {
	r := all[i]
	if i == 0 {
		// "This" or "the former" can open a text, and then points at its title.
		if pointsAtTheChange().MatchString(r.masked) && !r.namesPrice() {
			return seam{opensText: true, leans: learn.One}
		}
		return seam{opensText: true}
	}
	previous := all[i-1]
	afterBlock := leadsToBlock(text, all, i-1) // code or a table stands between the two
	s := seam{leans: leans, inParagraph: previous.Paragraph == r.Paragraph}
	if previous.Heading == r.Heading && !s.inParagraph && !afterBlock {
		s.afterLeadIn = previous.leadsIn()
		s.inList = r.Listed && previous.Listed && !s.afterLeadIn
	}
	if previous.Heading != r.Heading || previous.Section != r.Section && !s.afterLeadIn {
		return seam{} // the author parted them
	}
	s.inBoundList = needsLeadIn(all, i)
	switch {
	case afterBlock && previous.leadsIn():
		s.leans /= 3 // what it leans on is lost anyway
	case s.inList && isIndented(text, r.Span):
		s.leans = max(s.leans, learn.One/2)
	}
	return s
}

var (
	pointsAtTheChange = lazy.Regexp(`^(?:this|it|it's|it’s|that|so|thus)\b|^these (?:changes|commits|patches)\b|\bthe (?:former|latter)\b`)
	// pointsAtSomething matches words that need the sentence before them to be understood.
	pointsAtSomething = lazy.Regexp(`^(?:these|those) |^we \w+ (?:this|that|these|it)\b`)
)

// harm says what it costs to put the sentence in a section, after some arrangement of those before it.
func (s seam) harm(before ending, own section) int {
	const contextAfterDecision = 350
	previous, lastQuoted := before.own, before.lastQuoted
	harm := s.harmOfParting(before, own)
	switch {
	case own == leftOut:
		return harm
	case s.opensText && own != inDecision:
		return s.leans
	case s.opensText:
		return 0
	case s.inList && previous == leftOut && lastQuoted != leftOut && lastQuoted != own:
		harm += learn.One
	}
	if own == inContext && lastQuoted != inContext && (before.hasDecision || lastQuoted == inCosts) {
		harm += contextAfterDecision
	}
	return harm
}

// parting is the harm of putting two neighbours in different places, by what joins them.
type parting struct{ inParagraph, afterLeadIn, inList, leans int }

var (
	cutsOffEnd   = parting{inParagraph: 150, afterLeadIn: 900, inList: 600}
	cutsOffStart = parting{inParagraph: 350, afterLeadIn: 300, inList: 600, leans: 1500}
	// Decision follows Context directly, but adrbot's own sentence may stand between them.
	goesOnToDecision = parting{inParagraph: 150, afterLeadIn: 2000, inList: 1500, leans: 900}
	goesOnToCosts    = parting{inParagraph: 200, afterLeadIn: 2000, inList: 1500, leans: 600}
	goesOutOfOrder   = parting{inParagraph: 1000, afterLeadIn: 2000, inList: 2000, leans: 1500}
)

func (s seam) harmOfParting(before ending, own section) int {
	previous, p := before.own, goesOutOfOrder
	switch {
	case previous == own:
		return 0
	case own == leftOut:
		p = cutsOffEnd
	case previous == leftOut:
		p = cutsOffStart
	case previous == inContext && own == inDecision && !before.hasDecision:
		p = goesOnToDecision
	case own == inCosts:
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
