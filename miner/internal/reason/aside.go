package reason

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// The kinds of sentence that were written for a change's reviewers, and mean
// nothing to someone who reads its record a year later.
var (
	// aboutMerging is about getting the change merged, here or on another branch.
	aboutMerging = cue(`(?:do not|don't|don’t|please|ready (?:to|for)|before|safe to|will|should) (?:be )?(?:merge|merged|merging|review|land)(?: (?:this|it|before|until|after|yet|first|now|on|once|when)|\W*$)`,
		`(?:if|once|when|after|until) (?:this|it|\S*#\d+)(?: pr)? (?:(?:is|gets|has been) merged|lands|merges)|(?:requires|needs) \S+ to be merged`,
		`(?:is an? (?:\w+ )?|the |this )(?:backport|cherry-pick)(?: of| to| from|\W*$)|backported (?:from|to)`)
	// aboutReview is addressed to whoever reads the diff.
	aboutReview = cue(
		`reviewers?|reviewed by|(?:to|for|in|during|code|ease of) review|review(?:ed|ing)? (?:commit|this|the|each)|commit[- ]by[- ]commit|ptal|wip|draft|feedback|let me know|feel free|happy to|open to|you can help|thanks|thank you|kudos|sorry|cc|rebased?|force-pushed|stacked on`,
		`(?:first|second|third|last|next|previous|separate|several|two|three|individual) (?:commits?|prs?|pull requests?)|each commit|the diff|th(?:is|e) (?:pr|change) is (?:\w+ )?(?:big|large|huge|small|long)`)
	// forLater puts off some work.
	forLater = cue(`follow[- ]?ups?|(?:future|later|subsequent|separate|another|upcoming) (?:\w+ )?(?:prs?|pull requests?|commits?|changes?|patch(?:es)?|cls?|work)`,
		`todo|revisit|next steps?|^later|going forward,? we (?:may|might|can|could)|i(?:'ll|’ll| will| plan| intend)|(?:child|following) commits?|would (?:\w+ ){0,2}appreciate`)
	// someDay looks ahead. That is no reason, but it may be part of the decision.
	someDay = cue(`in (?:the )?future`)
	// aboutChecking says how the change was tried.
	aboutChecking = lazy.Regexp(`^(?:the |new |unit |integration |existing )*(?:tests?|golden files?|snapshots?) (?:\w+ )?(?:is|are|was|were|have|has|covers?|captures?|verif\w+)\b|` +
		`^(?:i |we )?(?:have |'ve )?(?:also )?(?:manually )?(?:tested|verified|ran|confirmed|checked)\b|` +
		`\b(?:tests?|ci|checks?|build) (?:now |all |still |should )*(?:pass|is green|are green)|` +
		`\b(?:is|was|were|are|been) (?:\w+ly )?(?:validated|verified|tested)\b|\bmy test(?:s|ing)\b|^fix\w* (?:all|the|\d+) (?:\S+ ){0,2}tests\b|\bno (?:functional|behaviou?r(?:al)?|user-\w+) changes?\b`)
	// chore is work that any change brings with it.
	chore = lazy.Regexp(`^(?:(?:i|we|this|it) )?(?:add|updat|fix|adjust|bump|regenerat|remov|tweak|rewr|adapt|mov)\w* (?:\S+ ){0,3}?(?:tests?|benchmarks?|specs?|docs|documentation|readme|changelog|changeset|typos?|lint\w*|comments?|snapshots?|lock ?files?|imports?|examples?|fixtures?)\b|` +
		`^(?:\S+ ){0,2}(?:clean[- ]?ups?|fixes|tweaks)\W*$`)
	// aboutUpkeep says only that the tests or the documents were brought up to date.
	aboutUpkeep = lazy.Regexp(`^(?:updat|add|regenerat)\w* (?:\S+ ){0,3}?(?:docs|documentation|readme|changelog|test expectations)\b|` +
		`^(?:\S+ ){0,2}(?:docs|documentation|guide|readme|changelog) (?:now |is |are |was |were |has been )?(?:describ|updat|mention|explain|cover)|^fix\w* (?:the )?ci\b|^document (?:the|how|that) |^no (?:news ?fragment|changelog|changeset)`)
	// pasted is a tool's message, or a note of the tool that wrote the change.
	pasted = lazy.Regexp(`^(?:error|warning|panic|fatal)(?:\[\w+\])?: |\b(?:written|generated|authored|assisted) (?:by|with) (?:an? )?(?:ai|llm|claude|copilot|codex|chatgpt|cursor)\b`)
	// addition opens a sentence that may only go on with the same subject.
	addition = lazy.Regexp(`^(?:also|additionally|in addition),? `)
	// onTheSide opens a sentence about other work in the same change.
	onTheSide = lazy.Regexp(`^\(?(?:also|additionally|in addition|nb|p\.?s|btw|by the way|while (?:here|at it|there|i|we)|(?:as a )?drive-by|in passing|along the way|as part of this|separately|unrelated|bonus)\b|^(?:i|this|th(?:is|e) (?:pr|change|commit|patch))(?:'ve| have)? also\b`)
	// otherWork says outright that the change does something else too.
	otherWork = lazy.Regexp(`^(?:(?:other|side|additional|some) notes?\b|along with (?:\w+ )?other\b|` +
		`(?:i|we|it|this|th(?:is|e) (?:pr|change|commit|patch))(?:'ve| have)? also (?:now )?(?:add|chang|upgrad|updat|bump|fix|renam|clean|mov|refactor|tweak|took|taken|sets? up|include|including))`)
	// pointsAway sends the reader somewhere else.
	pointsAway = lazy.Regexp(`^\(?(?:see|refer to|more (?:details|context|info))\b|\b(?:screenshots?|(?:see|shown|as|listed|described|table|graph|example|results?) (?:\w+ )?(?:below|above)|th(?:is|at|e) last point)\b`)
	// reference names an issue or another change, by its number or its link.
	reference = lazy.Regexp(`#\d+|x{16,}`)
	// saysSomethingFirst matches a statement that a reference only backs up.
	saysSomethingFirst = lazy.Regexp(`^(?:\S+ ){1,3}(?:is|are|was|has|have) (?:\S+ ){0,3}\S+[;,] see `)
	// chatter is said to the people on a pull request, as one would in a chat.
	chatter = lazy.Regexp(`^(?:hey|hi|hello|oh|please|ok(?:ay)?|so hopefully)\b|\b(?:i(?:'m| am) not (?:\S+ )?sure|correct me|i hope (?:this|that|it|you)|question is|what do you think|` +
		`(?:let['’]?s|we['’]ll|i['’]ll) (?:just |first |now )?(?:talk|look at|lay out|discuss|go (?:over|through))|(?:earlier|previous) (?:draft|diff|attempt))\b`)
	// joiningWord cannot end a sentence, nor open one in lower case.
	joiningWord = words.NewSet("to of with but would like as by from because and or is are that in into than via following e.g. i.e.")
)

// shortest is the number of words below which a sentence says nothing.
const shortest = 3

// maxReferenceWords is the length up to which a sentence with a reference is only that.
const maxReferenceWords = 8

// isNeverQuoted reports whether a sentence would spoil any record, whatever stands around it.
func (r analysis) isNeverQuoted(text string) bool {
	switch {
	case r.breaksOff, r.isOnlyReference(text), pasted().MatchString(r.masked):
		return true
	case commitLine().MatchString(r.masked), guess().MatchString(r.masked), bareLink().MatchString(r.Text):
		return true
	}
	return aboutMerging().MatchString(prose.MaskAsides(r.masked))
}

// distracts reports whether a sentence is surely not about the choice.
func (r analysis) distracts() bool {
	switch {
	case r.isLogistics(), r.isUpkeep, r.turnsToOtherWork():
		return true
	case strings.HasSuffix(r.Text, "?"), aboutChecking().MatchString(r.masked), chatter().MatchString(r.masked):
		return true
	}
	return pointsAway().MatchString(r.masked)
}

// isAside reports whether a sentence is of any kind that is written for reviewers.
func (r analysis) isAside(text string) bool {
	switch {
	case r.isCommitTitle(text), r.laterCommit, r.isOnlyReference(text), r.isLogistics(), pasted().MatchString(r.masked):
		return true
	case r.isSideWork() && !r.onlyAddsAFact(), r.isUpkeep, guess().MatchString(r.masked):
		return true
	case strings.HasSuffix(r.Text, "?"), aboutChecking().MatchString(r.masked):
		return true
	case words.Count(r.Text) < shortest:
		return !r.leadsIn() || !r.subject
	}
	return pointsAway().MatchString(r.masked) && !Argues(r.Text)
}

// looksAhead reports whether a sentence speaks of the future, and not as its stated motive.
func (r analysis) looksAhead() bool {
	return r.Section != passage.Why && someDay().MatchString(r.masked)
}

// onlyAddsAFact reports whether a sentence that opens with "Also" says how
// something is, and not what else was done.
func (r analysis) onlyAddsAFact() bool {
	opening := addition().FindString(r.masked)
	rest := r.masked[len(opening):]
	tellsOfWork := words.Verb(words.First(rest)) != "" || firstPerson().MatchString(rest) || announcement().MatchString(rest)
	return opening != "" && !tellsOfWork && !aboutUpkeep().MatchString(rest) && !aboutChecking().MatchString(rest)
}

// isUpkeep reports whether a sentence tells of updating tests or documents, in a
// change that is about neither.
func (t Topic) isUpkeep(r analysis) bool {
	isListedWork := (r.Listed || r.leadsIn()) && r.Section != passage.Why && r.Section != passage.Costs
	isAboutTests := isListedWork && ofTests().MatchString(r.masked) && words.Shared(t.all, testSubjects) == 0 && !r.praises()
	return isAboutTests || aboutUpkeep().MatchString(r.masked) && words.Shared(t.all, upkeepSubjects) == 0
}

var (
	upkeepSubjects = words.Stems("docs documentation readme changelog guide ci")
	testSubjects   = words.Stems("test testing fixture mock jest vitest mocha pytest playwright cypress")
	ofTests        = lazy.Regexp(`^(?:\S+ ){0,7}(?:tests?|fixtures?)\b`)
)

// isCommitTitle reports whether a sentence is one of the titles that a squash lists.
func (r analysis) isCommitTitle(text string) bool {
	// In a squash, "this commit" is only the first of several.
	isOfOneCommit := r.Listed || strings.HasPrefix(r.masked, "this commit ")
	return commitLine().MatchString(r.masked) || isOfOneCommit && FirstCommitEnd(text) < len(text)
}

func (r analysis) isOnlyReference(text string) bool {
	hasReference := reference().MatchString(r.masked) && strings.ContainsAny(r.Span.Of(text), "#/")
	saysMore := r.leadsIn() || strings.Contains(r.Text, "`") || saysSomethingFirst().MatchString(r.masked)
	return hasReference && words.Count(r.Text) <= maxReferenceWords && !saysMore
}

// isSideWork reports whether a sentence tells of work that came with the choice, and is not it.
func (r analysis) isSideWork() bool {
	switch {
	case r.turnsToOtherWork():
		return true
	case onTheSide().MatchString(r.masked):
		return !Argues(r.Text) || firstPerson().MatchString(r.masked)
	case r.index > 0 && r.listsSteps():
		return true
	}
	return chore().MatchString(r.masked) && !r.winner && r.loser == ""
}

func (r analysis) turnsToOtherWork() bool {
	rest, isAdded := strings.CutPrefix(strings.Replace(r.masked, ", ", " ", 1), "also ")
	isAnotherOrder := isAdded && words.Order(rest) != "" && !r.winner && r.loser == ""
	return isAnotherOrder || otherWork().MatchString(r.masked)
}

// sideLabel matches a line, or the end of a lead-in, that puts side work or notes for reviewers after it.
var sideLabel = lazy.Regexp(`(?im)(?:^[#*_ ]*(?:also|(?:some )?(?:other|additional|unrelated|minor|misc\w*|manual|technical|implementation) (?:\w+ )?(?:changes|fixes|stuff|things|notes))[*_:,]*|` +
	`\b(?:some|few) (?:comments|notes|remarks):)\s*$`)

// isUnderSideLabel reports whether a sentence follows a label such as "Other changes:".
// A label governs its list, or else all that comes before the next heading.
func isUnderSideLabel(text string, all []analysis, i int) bool {
	r, from := all[i], 0
	if i > 0 {
		previous := all[i-1]
		if previous.underSideLabel && previous.Heading == r.Heading && (r.Listed || !previous.Listed) {
			return true
		}
		from = previous.Span.Start
	}
	return sideLabel().MatchString(text[from:max(from, r.Span.WholeLines(text).Start)])
}

// listsSteps reports whether a sentence strings together three or more things that were done.
func (r analysis) listsSteps() bool {
	steps := 0
	for clause := range strings.SplitSeq(prose.MaskAsides(r.masked), ", ") {
		first := words.First(strings.TrimPrefix(clause, "and "))
		if words.Verb(first) == first && words.Count(clause) > 2 {
			steps++
		}
	}
	return steps > 2 && r.announces()
}

// isLogistics reports whether a sentence is about reviewing or merging the change, or about later work.
func (r analysis) isLogistics() bool {
	said := prose.MaskAsides(r.masked) // thanks in brackets do not spoil a sentence
	return aboutMerging().MatchString(said) || aboutReview().MatchString(said) || forLater().MatchString(said)
}

// codeAhead matches the start of a block of code or of a table.
var codeAhead = lazy.Regexp("^[ \t\r]*\n(?:[ \t\r]*\n)*(?: {0,3}(?:```|~~~|\\||\\$ )| {2}|\t)")

// beforeLastItem ends an item of a list that is written as one sentence.
var beforeLastItem = lazy.Regexp(`[;,] (?:and|or)$`)

// breaksOff reports whether a sentence is finished by a link or a block of code
// that cannot be quoted with it, as "The build fails due to" is.
func breaksOff(text string, s passage.Sentence) bool {
	if s.Text == "" {
		return false
	}
	if joiningWord[words.Lower(s.Text[strings.LastIndexByte(s.Text, ' ')+1:])] {
		return !s.Listed || !beforeLastItem().MatchString(s.Text)
	}
	const farAhead = 80
	isOpen := !s.Listed && !strings.ContainsAny(s.Text[len(s.Text)-1:], ".!?:)")
	return isOpen && codeAhead().MatchString(text[s.Span.End:min(s.Span.End+farAhead, len(text))])
}

var (
	asksForExtras   = lazy.Regexp(`^(?:(?:additional|other|implementation|side) )?(?:notes?|info\w*|misc\w*|examples?|usage|showcase|benchmarks?|results?|before|after|documentation|docs|rollout|rollback)\b`)
	asksForAnything = lazy.Regexp(`^(?:what|why|how|about)\b|\b(?:summary|description|overview|objective|explanation|tl;?dr|in (?:short|brief|detail)|proposal|changes?|fix|solution|design|approach|intro\w*|pull request|pr)\b`)
)

// isAboutAPart reports whether a heading opens a part of a long description, on
// a subject of its own. That may be a detail, or an option that lost.
func isAboutAPart(heading, firstHeading string) bool {
	label := passage.Label(heading)
	isOwnSubject := heading != firstHeading && !asksForAnything().MatchString(label)
	return heading != "" && passage.SectionOf(heading) == passage.Unlabelled && (isOwnSubject || asksForExtras().MatchString(label))
}
