package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// This file decides which section of a record each sentence of a description
// belongs in. Most descriptions state a problem and then what was done, or the
// reverse, and change subject between paragraphs. So a sentence stays with the
// one before it unless its own wording says otherwise.

// section is where a sentence stands in a record.
type section int

const (
	unknown section = iota // its wording does not say
	leftOut
	inAPart    // under a heading of its own, so it is kept only with the sentence before it
	saidAnyway // the record says it in another place
	inContext
	inDecision
	inCosts
)

func (s section) isQuoted() bool { return s >= inContext }

// place fills the sections of a record.
func (t Topic) place(text string, all []analysis, sorted *Sorted) {
	sections := t.sections(text, all)
	t.trimLists(text, all, sections)
	t.leaveOutRepeats(text, all, sections, sorted.Reasons)
	t.leaveOutDigressions(all, sections, sorted.Reasons)
	joinCostsToTheirSubject(all, sections)
	leaveOutExtras(all, sections)
	leaveOutListsOfWork(all, sections, sorted.Reasons)
	leaveOutLeadIns(all, sections)
	leaveOutOrphans(all, sections)
	leaveOutStrandedLists(all, sections)

	t.doubtStrayReasons(all, sections, sorted)
	sorted.Context = passages(all, sections, inContext, maxContext)
	sorted.Detail = passages(all, sections, inDecision, maxDecision)
	sorted.Costs = passages(all, sections, inCosts, maxDecision)
	if len(sorted.Context) == 0 && t.replaces {
		sorted.Context = faultsOfTheOldWay(all, sections, sorted.Reasons)
	}
}

// The most bytes that a section takes of a long text, unless one paragraph is longer.
const maxContext, maxDecision = 1800, 1200

// sections gives each sentence a section.
func (t Topic) sections(text string, all []analysis) []section {
	sections := make([]section, len(all))
	for i, r := range all {
		sections[i] = r.ownSection(text, all[0].Heading)
		if sections[i] == unknown && t.repeatsTheVerb(r) {
			sections[i] = inDecision
		}
	}
	firstDone := slices.Index(sections, inDecision)
	// Where the author has marked the background, what comes before it is a summary.
	if slices.ContainsFunc(all, func(r analysis) bool { return r.Section == passage.Background }) {
		firstDone = 0
	}
	t.markLimits(all, sections)
	markListsOfChanges(all, sections)
	var p position
	for i, r := range all {
		if !r.Listed {
			p.ofList = unknown
		}
		isAside := sections[i] == leftOut
		sections[i] = p.follow(r, sections[i])
		if sections[i] == unknown {
			sections[i] = t.paragraphSection(paragraphAt(all, i), i, firstDone)
		}
		if sections[i] == unknown {
			sections[i] = r.lastResort(len(all))
		}
		p.pass(r, sections[i], isAside)
	}
	keepContextFirst(all, sections)
	return sections
}

// keepContextFirst is for a text that gives its context and then its decision. What
// seems to be more context after that is about the new way, unless it says otherwise.
func keepContextFirst(all []analysis, sections []section) {
	decided := slices.Index(sections, inDecision)
	if decided < 0 || !slices.Contains(sections[:decided], inContext) {
		return
	}
	returnsToContext := false
	for i := decided + 1; i < len(all); i++ {
		r := all[i]
		if r.Paragraph != all[i-1].Paragraph && !r.Listed {
			isOfTheLoser := r.firstSide == theLoser && r.subject
			returnsToContext = r.Section != passage.Unlabelled || opens(former(), r.masked) || r.narratesThePast() || isOfTheLoser
		}
		if sections[i] == inContext && !returnsToContext {
			sections[i] = inDecision
		}
	}
}

// position is what the sentences so far say about the next one.
type position struct {
	previous   analysis
	ofPrevious section
	ofLastKept section
	ofList     section // that of the words which introduce the current list
	inSideWork bool    // the latest paragraph outside a list opened on other work
}

// follow returns a sentence's section, given the one that it shows by itself.
func (p position) follow(r analysis, own section) section {
	sameParagraph := p.previous.Paragraph == r.Paragraph
	sameHeading := p.previous.Heading == r.Heading && p.previous.Section == r.Section
	goesOn := sameParagraph || r.Listed && p.previous.Listed && sameHeading
	leans := sameHeading && refersBack().MatchString(r.masked)
	needsPrevious := own == unknown && sameParagraph && leans || r.finishes(p.previous)
	continuesSideWork := p.inSideWork && (sameParagraph || r.Listed && sameHeading)
	switch {
	case own == leftOut, needsPrevious && !p.ofPrevious.isQuoted(), continuesSideWork:
		return leftOut
	case p.ofList != unknown:
		return p.ofList
	case own == inAPart && (goesOn || leans):
		return p.ofPrevious
	case own == inAPart:
		return leftOut
	case goesOn && p.ofLastKept == inDecision && r.staysWithTheDecision(own):
		return inDecision
	case sameParagraph && p.ofPrevious == inContext && r.tellsWhatChangedOutside():
		return inContext
	case own == unknown && !goesOn && r.statesGain():
		return inDecision
	case own == unknown && (goesOn || leans):
		return p.ofLastKept
	}
	return own
}

// pass moves on past a sentence.
func (p *position) pass(r analysis, s section, isAside bool) {
	if !r.Listed && p.previous.Paragraph != r.Paragraph || p.previous.Heading != r.Heading {
		p.inSideWork = !r.Listed && r.turnsToOtherWork()
	}
	p.previous, p.ofPrevious = r, s
	if s != leftOut {
		p.ofLastKept = s
	}
	// A label such as "Changes:" is left out, and says nothing of its list.
	isLabel := s == leftOut && (!isAside || words.Count(r.Text) < shortest)
	if r.leadsIn() && !r.Listed && !isLabel {
		p.ofList = s
	}
}

// finishes reports whether a paragraph is the end of a sentence that a list or
// a block of code interrupted.
func (r analysis) finishes(previous analysis) bool {
	first := words.First(r.Text)
	isLowerCase := strings.HasPrefix(r.Text, first)
	opensWithJoiningWord := isLowerCase && joiningWord[first]
	resumes := previous.breaksOff && (first == "which" || first == "for")
	endsTitle := previous.Listed && isLowerCase && strings.HasSuffix(first, "ing")
	opensParagraph := !r.Listed && previous.Paragraph != r.Paragraph
	return opensParagraph && (opensWithJoiningWord || resumes || endsTitle)
}

// staysWithTheDecision reports whether a sentence only explains what was just
// announced, though its wording would put it in another section.
func (r analysis) staysWithTheDecision(own section) bool {
	if r.Section == passage.Costs || r.Section == passage.Background {
		return false
	}
	return r.Listed || own == inContext && !opens(former(), r.masked)
}

var (
	// The headings of pull request templates that say where their text belongs.
	asksWhatWasDone = lazy.Regexp(`^(?:what|how)\b.*\b(?:chang|do|did|done|work|implement)|^(?:what|how|proposed (?:changes?|solution)|(?:the )?fix|design)$`)
	asksWhatFollows = lazy.Regexp(`^(?:migration|upgrad\w+|compatibility|backwards? compat\w+)\b`)
	asksForExtras   = lazy.Regexp(`^(?:(?:additional|other|implementation|side) )?(?:notes?|info\w*|misc\w*|examples?|usage|showcase|benchmarks?|results?|before|after|documentation|docs|rollout|rollback)\b`)
	asksForAnything = lazy.Regexp(`^(?:what|why|how|about)\b|\b(?:summary|description|overview|objective|explanation|tl;?dr|proposal|changes?|fix|solution|design|approach|intro\w*|pull request|pr)\b`)
)

// isAboutAPart reports whether a heading opens a part of a long description, on
// a subject of its own. That may be a detail, or an option that lost.
func isAboutAPart(heading, firstHeading string) bool {
	label := passage.Label(heading)
	isOwnSubject := heading != firstHeading && !asksForAnything().MatchString(label) && !asksWhatFollows().MatchString(label)
	return heading != "" && passage.SectionOf(heading) == passage.Unlabelled && (isOwnSubject || asksForExtras().MatchString(label))
}

// ownSection returns the section that a sentence's heading or wording shows.
func (r analysis) ownSection(text, firstHeading string) section {
	heading := ""
	if r.Section == passage.Unlabelled {
		heading = passage.Label(r.Heading)
	}
	switch {
	case r.isAside(text), r.alternative != "", r.Section == passage.Alternatives:
		return leftOut
	case r.Section != passage.Costs && isAboutAPart(r.Heading, firstHeading) && !opens(former(), r.masked):
		return inAPart
	case r.namesPriceOfTheOldWay():
		return inContext
	case r.Section == passage.Costs, asksWhatFollows().MatchString(heading):
		return inCosts
	case r.Section == passage.Background:
		return inContext
	case r.namesPrice(), r.admitsFaultOfWinner():
		return inCosts
	case opens(former(), r.masked) && !r.announces(), strings.HasPrefix(r.masked, "the problem "):
		return inContext
	case r.Section == passage.Decision, r.Section == passage.Changes, asksWhatWasDone().MatchString(heading):
		return inDecision
	case tellsOwnWork().MatchString(r.masked), r.concludes(), r.opensOnTheChange():
		return inDecision
	case r.Section == passage.Why && r.Listed:
		return unknown // a list of reasons stays whole
	case r.saysWhatWasDone():
		return inDecision
	case r.firstSide == theLoser && r.subject && r.findsFault() && !r.winner:
		return inContext
	}
	return unknown
}

// paragraphSection places the paragraph at an index, when its first sentence does
// not show its section. firstDone is the first sentence that says what was done, or -1.
func (t Topic) paragraphSection(paragraph []analysis, index, firstDone int) section {
	first := paragraph[0]
	aboutWinner := first.firstSide == theWinner && first.subject && !first.findsFault() && !first.recalls
	aboutWinner = aboutWinner || first.winner && compares[words.First(first.Text)]
	aboutWinner = aboutWinner || first.ranksWinnerFirst()
	aboutGain := pointsBack().MatchString(first.masked) && first.praises() && !first.recalls
	statesProblem := slices.ContainsFunc(paragraph, analysis.statesProblem)
	switch {
	case index < firstDone && (statesProblem || !aboutWinner && !aboutGain):
		return inContext
	case aboutWinner, aboutGain:
		return inDecision
	case first.Section == passage.Why:
		return inContext
	case firstDone < 0 && (statesProblem || first.loser != ""):
		return inContext
	case !first.Listed && first.statesProblem() && (first.loser != "" || pastTense().MatchString(first.masked)):
		return inContext
	case first.index == 0 && first.narratesThePast():
		return inContext
	case first.index == 0 && t.isAbout(first), t.isCentral(first), first.praises():
		return inDecision
	}
	return unknown
}

// shortText is the most sentences that a text has if all of it is likely to be about its title.
const shortText = 12

// lastResort places a paragraph that shows no section. A record that leaves out
// part of a short text misleads more often than one that keeps it.
func (r analysis) lastResort(sentences int) section {
	isFragment := r.leadsIn() || strings.HasPrefix(r.Text, "…") || strings.HasPrefix(r.Text, "...")
	if sentences > shortText || r.Listed || isFragment || firstPerson().MatchString(r.masked) {
		return leftOut
	}
	return inDecision
}

// markListsOfChanges keeps together a list that nothing introduces, and in which
// most items say what was done.
func markListsOfChanges(all []analysis, sections []section) {
	for start := 0; start < len(all); start++ {
		items := listAt(all, start)
		if len(items) == 0 {
			continue
		}
		isIntroduced := start > 0 && all[start-1].leadsIn() || all[start].Section != passage.Unlabelled
		changes := slices.DeleteFunc(slices.Clone(items), func(item []int) bool { return !all[item[0]].announces() })
		for _, item := range items {
			if own := &sections[item[0]]; !isIntroduced && 2*len(changes) >= len(items) && (*own == unknown || *own == inContext) {
				*own = inDecision
			}
		}
		start = slices.Max(items[len(items)-1])
	}
}

// ranksWinnerFirst reports whether a sentence is like "X is simpler than what we had".
func (r analysis) ranksWinnerFirst() bool {
	return r.firstSide == theWinner && r.subject && r.praises() && strings.Contains(r.masked, " than ")
}

// statesProblem reports whether a sentence says what was wrong, or how things were.
func (r analysis) statesProblem() bool {
	isGoodNews := r.praises() || welcomeNegation().MatchString(r.masked) || cure().MatchString(r.masked) || strings.Contains(r.masked, " now")
	isOfThePast := pastTense().MatchString(r.masked) || r.loser != "" || r.leadsUp || r.index == 0
	isComplaint := r.findsFault() && r.firstSide != theWinner && !isGoodNews
	return r.recalls || isComplaint && isOfThePast
}

// paragraphAt returns a sentence and the rest of its paragraph.
func paragraphAt(all []analysis, i int) []analysis {
	end := i + 1
	for end < len(all) && all[end].Paragraph == all[i].Paragraph {
		end++
	}
	return all[i:end]
}

// isAbout reports whether a sentence uses any of the words of the choice.
func (t Topic) isAbout(r analysis) bool { return words.Shared(words.Parts(r.Text), t.all) > 0 }

// repeatsTheVerb reports whether a sentence opens with "This" and the title's own
// verb, as "This simplifies the handshake" does under "Simplify the handshake".
func (t Topic) repeatsTheVerb(r analysis) bool {
	rest, found := strings.CutPrefix(r.masked, "this ")
	verb := words.Verb(words.First(rest))
	return found && verb != "" && words.Shared(words.Stems(verb), t.all) > 0
}

// isCentral reports whether a sentence names one side of the choice, or uses several of its words.
func (t Topic) isCentral(r analysis) bool {
	return r.winner || r.loser != "" || words.Shared(words.Parts(r.Text), t.all) > 1
}

var (
	// refersBack opens a sentence that makes sense only after the one before it.
	refersBack = lazy.Regexp(`^\(?(?:this|that|these|those|it|it's|it’s|its|they|but|and|so|however|unfortunately|which|such|thus|therefore|hence|as (?:such|a result)|otherwise|(?:the )?latter|` +
		`e\.?g|for (?:example|instance)|in (?:particular|other words|that case)|doing (?:so|this|that)|moreover|furthermore|worse|even)\b`)
	// tellsOwnWork says what its author did in this change.
	tellsOwnWork = lazy.Regexp(`(?:^|, )i(?:'m|'ve| am| have)? (?:\w+ly )?(?:taken|converted|mov|opted|chose|remov|chang|replac|switch|went with|decided)|\bwhat i(?:'ve| have)? (?:done|did|changed)\b`)
	// done says that something has been changed, without naming who changed it.
	done = lazy.Regexp(`\b(?:is|are|has been|have been) (?:\w+ly )?(?:removed|replaced|changed|added|moved|renamed|dropped|introduced|migrated|converted|rewritten|updated|switched)\b|` +
		`\b(?:is|are|we|it|they|will|can) now\b|\w now \w+s\b|^now,? |\bthis (?:pr|pull request|commit|patch|change|cl) (?:\w+ly |now )?\w+s\b|` +
		`^to (?:fix|address|solve|avoid|resolve|that end)\b|^(?:the|my|our) (?:proposed )?(?:fix|solution|idea)\b|^so,? (?:this \w+s|we)\b|^the new |` +
		`^with the new |^this is an? (?:\w+ )?(?:change|pr|patch) to |(?:^|, |^so )(?:we|i)(?:'ve| have) (?:now )?(?:adopted|added|switched|moved|replaced|removed|introduced|restructured)\b|` +
		`^therefore,? (?:this|we|i|the)\b|^this will (?:replace|remove|switch|move|drop)\b|` +
		`^(?:this way|(?:after|with) (?:this|these))\b|^(?:mov|switch|replac|remov|migrat|add|dropp)ing (?:some|all|to|from|the) [^,]*[:.]?$`)
)

func (r analysis) saysWhatWasDone() bool {
	if r.announces() {
		return !notAnOrder[words.First(r.masked)]
	}
	return done().MatchString(r.masked) && !former().MatchString(r.masked)
}

// notAnOrder holds verbs that open a sentence about the past as often as one about the change.
var notAnOrder = words.NewSet("given based left tests builds files releases commits logs")

// admitsFaultOfWinner reports whether a sentence says what is wrong with the thing that was chosen.
func (r analysis) admitsFaultOfWinner() bool {
	isOfTheTimeBefore := r.index == 0 || r.recalls || r.leadsUp
	return r.subject && !isOfTheTimeBefore && r.faultsWinner() && !harmless().MatchString(r.masked)
}

// namesPrice reports whether a sentence says what the choice costs. A forecast
// counts only when it is all that the sentence says.
func (r analysis) namesPrice() bool {
	if priceOfThis().MatchString(r.masked) {
		return true
	}
	isPrice := price().MatchString(r.masked) && !curedPrice().MatchString(r.masked)
	return r.isCost() && (isPrice || BareForecast(r.Text)) && !r.recalls
}

// isIndented reports whether a span's line is nested under a list item.
func isIndented(text string, span prose.Span) bool {
	line := span.WholeLines(text).Of(text)
	return strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
}

// faultsOfTheOldWay returns the reasons that say what was wrong with the thing
// that was replaced, and that no section holds. They are the change's context.
func faultsOfTheOldWay(all []analysis, sections []section, reasons []Found) []prose.Span {
	var spans []prose.Span
	for i, r := range all {
		for _, f := range reasons {
			faultsOldWay := f.Against != "" && !f.OfAlternative && !guess().MatchString(r.masked)
			if faultsOldWay && r.Span.Contains(f.Span) && !sections[i].isQuoted() {
				spans = append(spans, f.Span)
			}
		}
	}
	return spans
}
