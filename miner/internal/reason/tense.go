package reason

import (
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// This file tells a sentence about the time before a change from one about the
// change, where the words that usually mark each are missing or mislead.

var (
	drawback   = cue(`downsides?|drawbacks?`)
	curedPrice = cue(`(?:address|fix|avoid|solv|resolv|remov|eliminat)\w* (?:\w+ ){0,3}(?:downsides?|drawbacks?)`)
	// conclusion opens a sentence that goes from the problem to what is done about it.
	conclusion = lazy.Regexp(`^(?:thus|so|therefore|hence|to that end),? (\w+) `)
	thisDoes   = lazy.Regexp(`^this (\w+s) `)
	// changeOutside says that the world has changed, and not the code.
	changeOutside = lazy.Regexp(`^now,? (?:though|however)\b|\bis now (?:clear|obvious|apparent|deprecated|unmaintained|archived|abandoned)\b`)
	pastNarration = lazy.Regexp(`^(?:\S+ ){1,6}?(?:was|were|had|kept|took|used to) `)
)

// namesPriceOfTheOldWay reports whether a sentence names drawbacks before the
// text has said what was done, and so names those of what was there before.
func (r analysis) namesPriceOfTheOldWay() bool {
	followsOpening := r.Section == passage.Unlabelled && r.index > 0
	return followsOpening && r.leadsUp && !r.winner && drawback().MatchString(r.masked)
}

// concludes reports whether a sentence is like "Thus, drop the script".
func (r analysis) concludes() bool {
	m := conclusion().FindStringSubmatch(r.masked)
	return m != nil && words.Verb(m[1]) == m[1]
}

// opensOnTheChange reports whether a text opens like "This makes us…", where
// "this" can only be the change.
func (r analysis) opensOnTheChange() bool {
	m := thisDoes().FindStringSubmatch(r.masked)
	return r.index == 0 && m != nil && words.Verb(m[1]) != "" && !words.Auxiliary[m[1]]
}

// statesGain reports whether a sentence is like "This shrinks the image".
func (r analysis) statesGain() bool {
	m := thisDoes().FindStringSubmatch(r.masked)
	return m != nil && gain().MatchString(m[1]) && !r.leadsUp && !r.recalls
}

func (r analysis) tellsWhatChangedOutside() bool { return changeOutside().MatchString(r.masked) }

func (r analysis) narratesThePast() bool { return pastNarration().MatchString(r.masked) }
