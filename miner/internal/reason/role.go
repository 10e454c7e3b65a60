package reason

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

// This file describes each sentence of a description to the models that say what
// role it plays, and whether it leans on the sentence before it. The names of its
// features are in the weights, so changing one means running `make train`.

// Described is one sentence, as those models see it.
type Described struct {
	Span             prose.Span
	ForRole, ForLink learn.Features
}

// Describe describes each sentence of a description.
func (t Topic) Describe(text string, sentences []passage.Sentence) []Described {
	return t.describeAll(text, t.readAll(text, sentences))
}

// outline is what is known of every sentence of a text, worked out once.
type outline struct {
	all    []analysis
	terms  [][]string
	traits [][]string
	// firstDone is the first sentence that says what was done, or -1.
	firstDone int
}

func (t Topic) describeAll(text string, all []analysis) []Described {
	o := outline{all: all}
	for _, r := range all {
		o.terms, o.traits = append(o.terms, learn.Terms(nil, r.Text)), append(o.traits, t.traits(text, r, all[0].Heading))
	}
	o.firstDone = slices.IndexFunc(o.traits, func(traits []string) bool {
		return slices.Contains(traits, saysWhatWasDone) && !slices.Contains(traits, isASquashedTitle)
	})
	described := make([]Described, len(all))
	for i, r := range all {
		described[i] = Described{Span: r.Span, ForRole: o.forRole(i), ForLink: o.forLink(i)}
		stems := words.Parts(r.Text)
		for _, f := range []*learn.Features{&described[i].ForRole, &described[i].ForLink} {
			f.Share("it repeats the choice", words.Shared(stems, t.all), len(stems))
			f.Share("it covers the choice", words.Shared(stems, t.all), len(t.all))
		}
	}
	return described
}

// lastPlace is the position from which all later sentences count as one.
const lastPlace = 5

func (o outline) forRole(i int) learn.Features {
	r, terms, stage := o.all[i], o.terms[i], o.stage(i)
	f := o.ownFeatures(i)
	f.AddPhrases("sentence", terms)
	f.AddWords("heading", learn.Terms(nil, r.Heading))
	f.Note("it stands under "+r.Section.String(), true)
	f.Note(fmt.Sprintf("it is sentence %d", min(i, lastPlace)), true)
	f.Note("it is in the first paragraph", r.Paragraph == o.all[0].Paragraph)
	f.Note("it is in the last paragraph", r.Paragraph == o.all[len(o.all)-1].Paragraph)
	f.Share("how far into the text it is", i, len(o.all))
	f.Share("how much of it is code", learn.Occurrences(terms, learn.Code), len(terms))
	f.Count("the sentences", len(o.all))

	f.Note("it comes "+stage, true)
	f.AddWords("traits "+stage, o.traits[i])
	if !r.Listed {
		f.AddWords("sentence "+stage, terms)
	}
	if first := paragraphStart(o.all, i); first < i {
		f.AddWords("traits of its paragraph", slices.Concat(o.traits[first:i]...))
		f.AddWords("its paragraph", slices.Concat(o.terms[first:i]...))
	} else if i > 0 {
		f.AddWords("traits of the paragraph before", o.traits[i-1])
	}
	if lead := leadInOf(o.all, i); lead >= 0 {
		f.AddWords("lead-in", o.terms[lead])
	}
	if i+1 < len(o.all) {
		f.AddWords("next opening", opening(o.terms[i+1], 1))
		if o.all[i+1].Paragraph == r.Paragraph {
			f.AddWords("traits of the next", o.traits[i+1])
		}
	}
	return f
}

func (o outline) forLink(i int) learn.Features {
	const openingWords = 5
	f := o.ownFeatures(i)
	f.AddWords("sentence", o.terms[i])
	f.AddPhrases("first words", opening(o.terms[i], openingWords))
	f.Note("it opens the text", i == 0)
	f.Note("it follows a lead-in", i > 0 && o.all[i-1].leadsIn())
	return f
}

// ownFeatures are those that both models see.
func (o outline) ownFeatures(i int) learn.Features {
	var f learn.Features
	for _, trait := range o.traits[i] {
		f.Note(trait, true)
	}
	f.AddWords("opening", opening(o.terms[i], 1))
	f.Count("its words", len(o.terms[i]))
	f.Note("it opens a paragraph", paragraphStart(o.all, i) == i)
	f.Note("its list has a lead-in", leadInOf(o.all, i) >= 0)
	return f
}

func opening(terms []string, n int) []string { return terms[:min(len(terms), n)] }

// stage says where a sentence stands in the story of the change.
func (o outline) stage(i int) string {
	switch {
	case o.firstDone < 0:
		return "with nothing done"
	case i <= o.firstDone:
		return "before what was done"
	}
	return "after what was done"
}

// paragraphStart returns the index of the first sentence of a sentence's paragraph.
func paragraphStart(all []analysis, i int) int {
	for i > 0 && all[i-1].Paragraph == all[i].Paragraph {
		i--
	}
	return i
}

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
	blamesLoser := isAboutLoser && (r.findsFault() || r.index == 0 || r.leadsUp || r.listsReasons)
	setsTheScene := r.leadsUp || r.index == 0 || r.Section == passage.Why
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
