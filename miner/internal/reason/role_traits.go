package reason

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// This file names what rules notice about a sentence's role. The names are in the
// weights, so changing one means running `make train`.

// The traits that are also looked up by name.
const saysWhatWasDone, isASquashedTitle = "says-what-was-done", "squashed-title"

// traits names what rules notice about a sentence, each in one word.
func (t Topic) traits(text string, r analysis, firstHeading string) []string {
	var traits []string
	note := func(name string, holds bool) {
		if holds {
			traits = append(traits, name)
		}
	}
	for _, w := range wordings {
		note(w.name, w.pattern().MatchString(r.masked))
	}
	_, _, givesCause := findMarker(r.masked)
	note("gives-a-cause", givesCause)
	note(saysWhatWasDone, r.announces() || done().MatchString(r.masked))
	note("order", r.isOrder())
	note("recalls", r.recalls)
	note("opens-in-the-past", opens(former(), r.masked))
	note("cost", r.isCost())
	note("states-problem", r.statesProblem())
	note("tells-of-the-new-way", r.tellsOfTheNewWay())
	note("leads-up", r.leadsUp)
	note("tells-of-the-old-way", r.tellsOfTheOldWay())

	note("names-winner", r.winner)
	note("names-loser", r.loser != "")
	note("about-winner", r.subject && r.firstSide == theWinner)
	note("about-loser", r.subject && r.firstSide == theLoser)
	note("central", t.isCentral(r))
	note("restates", t.Restates(r.Text))

	note(isASquashedTitle, r.isCommitTitle(text))
	note("later-commit", r.laterCommit)
	note("aside", r.isAside(text))
	note("side-work", r.isSideWork())
	note("upkeep", r.isUpkeep)
	note("in-a-part", isAboutAPart(r.Heading, firstHeading))

	note("listed", r.Listed)
	note("nested", r.Listed && isIndented(text, r.Span))
	note("leads-in", r.leadsIn())
	note("mostly-code", mostlyCode(r.Text))
	note("full-stop", strings.HasSuffix(r.Text, "."))
	note("lower-case", !words.Capitalised(r.Text))
	return traits
}

// wordings are the traits that one pattern shows.
var wordings = []struct {
	name    string
	pattern func() *lazy.Pattern
}{
	{"announces", announcement}, {"fault", fault}, {"merit", merit}, {"gain", gain}, {"goal", goal}, {"cure", cure},
	{"former", former}, {"past-tense", pastTense}, {"price", price}, {"limit", limit}, {"forecast", forecast},
	{"for-later", forLater}, {"some-day", someDay}, {"digression", digression}, {"concession", concession},
	{"measures", measurement}, {"remains", remainder}, {"admits", admission}, {"of-users", ofUsers}, {"of-the-future", future},
	{"refers-back", refersBack}, {"points-back", pointsBack}, {"first-person", firstPerson},
}

var (
	// refersBack opens a sentence that makes sense only after the one before it.
	refersBack = lazy.Regexp(`^\(?(?:this|that|these|those|it|it's|it’s|its|they|but|and|so|however|unfortunately|which|such|thus|therefore|hence|as (?:such|a result)|otherwise|(?:the )?latter|` +
		`e\.?g|for (?:example|instance)|in (?:particular|other words|that case)|doing (?:so|this|that)|moreover|furthermore|worse|even|instead,)(?:\b| )`)
	// done says that something has been changed, without naming who changed it.
	done = lazy.Regexp(`\b(?:is|are|has been|have been) (?:\w+ly )?(?:removed|replaced|changed|added|moved|renamed|dropped|introduced|migrated|converted|rewritten|updated|switched)\b|` +
		`\b(?:is|are|we|it|they|will|can) now\b|\w now \w+s\b|^now,? |\bthis (?:pr|pull request|commit|patch|change|cl) (?:\w+ly |now )?\w+s\b|` +
		`^(?:re-?)?(?:implemented|added|removed|replaced|moved|refactored|introduced|adopted) (?:the|an?|all) |` +
		`^to (?:fix|address|solve|avoid|resolve|that end)\b|^(?:the|my|our) (?:proposed )?(?:fix|solution|idea)\b|^(?:so|thus|therefore),? (?:this \w+s|we)\b|^(?:with )?the new |` +
		`(?:^|, |^so )(?:we|i)(?:'ve| have) (?:now )?(?:adopted|added|switched|moved|replaced|removed|introduced|restructured)\b`)
	// changeOutside says that the world has changed, and not the code.
	changeOutside = lazy.Regexp(`^now,? (?:though|however)\b|\bis now (?:clear|obvious|apparent|deprecated|unmaintained|archived|abandoned)\b`)
	measurement   = lazy.Regexp(`\d ?(?:%|x\b|[kmg]i?b\b|ms\b|s\b|sec|min|bytes)|\bfrom ~?\d\S* to ~?\d`)
	// remainder says that something of the old way stays.
	remainder = cue(`remains?|still|for now|for the time being|(?:to|we) keep|kept|falls? ?back|unchanged|unaffected|as before|continues? to|stays?|preserved|compatib\w+|deprecat\w+`)
	admission = cue(`unfortunately|sadly|however|though|although|a (?:little )?bit|somewhat|slightly|note|noticeable|minor|acceptable|fine|worth|hopefully|risk\w*|concerns?`)
	ofUsers   = cue(`users?|you|your|callers?|existing|downstream|contributors?|people|anyone|everyone|packagers?|clients?|plugins?|upgrad\w+|migrat\w+`)
	future    = cue(`will|won't|\w+'ll|eventually|at some point|future|from now|going forward|once|this means`)
	// limit says what can no longer be done, what behaves differently, or what is now needed.
	limit = cue(
		`no longer (?:be )?(?:possible|able|available|accept\w*|allow\w*|support\w*|compatible)|(?:can|will) no longer|prevents? (?:us|users) from|(?:is|are) (?:\w+ly |now )?limited to`,
		`(?:might|may|will) (?:have|see|cause) (?:\w+ )?different|behaves? (?:\w+ )?differently|behaviou?r(?:al)? changes?|changes? (?:in|to) (?:\w+ )?behaviou?r`,
		`(?:got|gotten|now|are|is) (?:a bit|a little|slightly|somewhat) (?:slower|larger|bigger)`,
		`performance (?:hit|penalty|regression)|(?:a lot of|some) risk|^no \S+ yet|not yet (?:supported|implemented)|not (?:supported|implemented) yet`,
		`now,? it is necessary|it is now necessary|has implications|(?:users|callers|you) (?:\w+ )?(?:will )?(?:need|have) to|minimum (?:\w+ ){1,2}(?:is now|was (?:bumped|raised))`)
)

// isCentral reports whether a sentence names one side of the choice, or uses several of its words.
func (t Topic) isCentral(r analysis) bool {
	return r.winner || r.loser != "" || words.Shared(words.Parts(r.Text), t.all) > 1
}

// statesProblem reports whether a sentence says what was wrong, or how things were.
func (r analysis) statesProblem() bool {
	isGoodNews := r.praises() || welcomeNegation().MatchString(r.masked) || cure().MatchString(r.masked) || strings.Contains(r.masked, " now")
	isOfThePast := pastTense().MatchString(r.masked) || r.loser != "" || r.leadsUp || r.index == 0
	isComplaint := r.findsFault() && r.firstSide != theWinner && !isGoodNews
	return r.recalls || isComplaint && isOfThePast
}

// tellsOfTheOldWay reports whether a sentence is plainly about the time before the change.
func (r analysis) tellsOfTheOldWay() bool {
	switch {
	case r.announces():
		return false
	case r.recalls && r.findsFault() && pastTense().MatchString(r.masked):
		return true
	case r.listsReasons && r.Section == passage.Unlabelled && r.findsFault():
		return true
	case opens(history(), r.masked), changeOutside().MatchString(r.masked):
		return true
	}
	isAboutLoser := r.firstSide == theLoser && r.subject && !r.winner
	comesFirst := r.index == 0 || r.leadsUp
	blamesLoser := isAboutLoser && (r.findsFault() || comesFirst || r.listsReasons)
	setsTheScene := comesFirst || r.Section == passage.Why
	return blamesLoser || opens(former(), r.masked) || setsTheScene && r.statesProblem()
}

// tellsOfTheNewWay reports whether a sentence is plainly about what was chosen.
func (r analysis) tellsOfTheNewWay() bool {
	if r.statesProblem() {
		return false
	}
	isAboutWinner := r.firstSide == theWinner && (r.subject || r.praises())
	return isAboutWinner || announcement().MatchString(r.masked) || r.praises() && pointsBack().MatchString(r.masked)
}

// isOrder reports whether a sentence opens with a plain verb, as a commit's title does.
func (r analysis) isOrder() bool {
	first := words.First(r.Text)
	return words.Verb(first) == first && r.announces()
}

// isIndented reports whether a span's line is nested under a list item.
func isIndented(text string, span prose.Span) bool {
	line := span.WholeLines(text).Of(text)
	return strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
}
