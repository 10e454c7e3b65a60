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
	inContext
	inDecision
	inCosts
)

// place fills the sections of a record.
func (t Topic) place(text string, all []analysis, sorted *Sorted) {
	sections := t.sections(text, all)
	t.trimLists(all, sections)
	t.leaveOutRepeats(text, all, sections, sorted.Reasons)
	leaveOutLeadIns(all, sections)

	sorted.Context = passages(all, sections, inContext, maxContext)
	sorted.Detail = passages(all, sections, inDecision, maxDecision)
	sorted.Costs = passages(all, sections, inCosts, maxDecision)
	if len(sorted.Context) == 0 && t.replaces {
		sorted.Context = faultsOfTheOldWay(all, sections, sorted.Reasons)
	}
}

// The most bytes that a section takes of a long text, unless one paragraph is longer.
const maxContext, maxDecision = 2000, 1200

// sections gives each sentence a section.
func (t Topic) sections(text string, all []analysis) []section {
	sections := make([]section, len(all))
	for i, r := range all {
		sections[i] = r.ownSection(text)
	}
	firstDone := slices.Index(sections, inDecision)
	before := unknown // the section of the last sentence that was kept
	ofList := unknown // that of the words which introduce the list in hand
	for i, r := range all {
		if !r.Listed {
			ofList = unknown
		}
		var previous analysis
		if i > 0 {
			previous = all[i-1]
		}
		sameParagraph := previous.Paragraph == r.Paragraph
		sameHeading := i > 0 && previous.Heading == r.Heading && previous.Section == r.Section
		goesOn := sameParagraph || r.Listed && previous.Listed && sameHeading
		leans := leansBack().MatchString(r.masked) && sameHeading
		switch own := sections[i]; {
		case own == leftOut:
		case i > 0 && sections[i-1] == leftOut && (own == unknown && sameParagraph && leans || r.finishes(previous)):
			sections[i] = leftOut
		case ofList != unknown:
			sections[i] = ofList
		case goesOn && before == inDecision && r.staysWithTheDecision(own):
			sections[i] = inDecision
		case own != unknown:
		case before != unknown && (goesOn || leans):
			sections[i] = before
		default:
			sections[i] = t.paragraphSection(paragraphAt(all, i), i, firstDone)
		}
		if sections[i] != leftOut {
			before = sections[i]
		}
		// A label such as "Changes:" is left out, and says nothing of its list.
		if r.leadsIn() && !r.Listed && (r.subject || words.Count(r.Text) >= shortest) {
			ofList = sections[i]
		}
	}
	return sections
}

// finishes reports whether a paragraph is the end of a sentence that a list or
// a block of code interrupted.
func (r analysis) finishes(previous analysis) bool {
	first := words.First(r.Text)
	return !r.Listed && previous.Paragraph != r.Paragraph && words.Function[first] && strings.HasPrefix(r.Text, first)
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
)

// ownSection returns the section that a sentence's heading or wording shows.
func (r analysis) ownSection(text string) section {
	heading := ""
	if r.Section == passage.Unlabelled {
		heading = passage.Label(r.Heading)
	}
	switch {
	case r.isAside(text), r.alternative != "", r.Section == passage.Alternatives, asksForExtras().MatchString(heading):
		return leftOut
	case r.Section == passage.Costs, asksWhatFollows().MatchString(heading):
		return inCosts
	case r.Section == passage.Background:
		return inContext
	case r.namesPrice(), r.faultsWinner() && r.subject && r.index > 0 && !r.recalls && !r.leadsUp:
		return inCosts
	case opens(former(), r.masked) && !r.announces(), strings.HasPrefix(r.masked, "the problem "):
		return inContext
	case r.Section == passage.Decision, r.Section == passage.Changes, asksWhatWasDone().MatchString(heading):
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
	aboutGain := pointsBack().MatchString(first.masked) && first.praises() && !first.recalls
	statesProblem := slices.ContainsFunc(paragraph, analysis.statesProblem)
	switch {
	case index < firstDone && (statesProblem || !aboutWinner && !aboutGain):
		return inContext
	case aboutWinner, aboutGain:
		return inDecision
	case first.Section == passage.Why, first.recalls, first.statesProblem():
		return inContext
	case firstDone < 0 && (statesProblem || first.loser != ""):
		return inContext
	case slices.ContainsFunc(paragraph, func(r analysis) bool { return t.isAbout(r) || Argues(r.Text) }):
		return inDecision
	}
	return leftOut
}

// statesProblem reports whether a sentence says what was wrong, or how things were.
func (r analysis) statesProblem() bool {
	isGoodNews := r.praises() || relief().MatchString(r.masked) || cure().MatchString(r.masked) || strings.Contains(r.masked, " now")
	isOfThePast := pastTense().MatchString(r.masked) || r.loser != "" || r.leadsUp || r.index == 0
	return r.recalls || r.findsFault() && r.firstSide != theWinner && !isGoodNews && isOfThePast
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

var (
	// leansBack opens a sentence that makes sense only after the one before it.
	leansBack = lazy.Regexp(`^\(?(?:this|that|these|those|it|it's|it’s|its|they|but|and|so|however|unfortunately|which|such|thus|therefore|hence|as (?:such|a result)|otherwise|for (?:example|instance)|in (?:particular|other words|that case)|doing (?:so|this|that)|moreover|furthermore|worse|even)\b`)
	// done says that something has been changed, without naming who changed it.
	done = lazy.Regexp(`\b(?:is|are|has been|have been) (?:\w+ly )?(?:removed|replaced|changed|added|moved|renamed|dropped|introduced|migrated|converted|rewritten|updated|switched)\b|` +
		`\b(?:is|are|we|it|they|will|can) now\b|\w now \w+s\b|^now,? |\bthis (?:pr|pull request|commit|patch|change|cl) (?:\w+ly |now )?\w+s\b|^to (?:fix|address|solve|avoid|resolve|that end)\b|^(?:the|my|our) (?:proposed )?(?:fix|solution|idea)\b|^(?:so|therefore),? (?:this \w+s|we)\b|^the new |^(?:mov|switch|replac|remov|migrat|add)ing (?:some|all|to|from|the) [^,]*[:.]?$`)
)

func (r analysis) saysWhatWasDone() bool {
	if r.announces() {
		return !notAnOrder[words.First(r.masked)]
	}
	return done().MatchString(r.masked) && !former().MatchString(r.masked)
}

// notAnOrder holds verbs that open a sentence about the past as often as one about the change.
var notAnOrder = words.NewSet("given based left tests builds files releases commits logs")

// namesPrice reports whether a sentence says what the choice costs. A forecast
// counts only when it is all that the sentence says.
func (r analysis) namesPrice() bool {
	return r.isCost() && (price().MatchString(r.masked) || BareForecast(r.Text)) && !r.recalls
}

// maxListed is how many items of a list of changes are quoted.
const maxListed = 4

// trimLists cuts a long list of changes down to the items that speak of the choice.
func (t Topic) trimLists(all []analysis, sections []section) {
	var items [][]int // the sentences of each
	for i, r := range all {
		switch {
		case !r.Listed || sections[i] != inDecision || r.Section == passage.Why:
		case len(items) > 0 && all[items[len(items)-1][0]].Paragraph == r.Paragraph:
			items[len(items)-1] = append(items[len(items)-1], i)
		default:
			items = append(items, []int{i})
		}
	}
	if len(items) <= maxListed {
		return
	}
	kept := 0
	for _, item := range items {
		first := all[item[0]]
		isCentral := first.winner || first.loser != "" || words.Shared(words.Parts(first.Text), t.all) > 1
		if isCentral && kept < maxListed {
			kept++
			continue
		}
		for _, i := range item {
			sections[i] = leftOut
		}
	}
}

// leaveOutRepeats takes out of the decision what the record says anyway: the
// choice itself, and a reason that closes a paragraph, which gets a label of its own.
func (t Topic) leaveOutRepeats(text string, all []analysis, sections []section, reasons []Found) {
	for i, r := range slices.Backward(all) {
		if sections[i] == leftOut || sections[i] == inCosts {
			continue
		}
		closes := i+1 == len(all) || all[i+1].Paragraph != r.Paragraph || sections[i+1] == leftOut
		rest, isReason := r.Text, false
		if at := slices.IndexFunc(reasons, func(f Found) bool { return r.Span.Contains(f.Span) }); at >= 0 {
			rest = text[r.Span.Start:reasons[at].Span.Start] + " " + text[reasons[at].Span.End:r.Span.End]
			isReason = len(words.Tokens(rest)) == 0
		}
		switch {
		case isReason && (sections[i] == inContext || !closes || r.Listed):
		case t.Restates(rest) && !r.leadsIn():
			sections[i] = leftOut
		}
	}
}

// leaveOutLeadIns takes out each sentence that introduces a list, a table or a
// block of code which is not quoted after it.
func leaveOutLeadIns(all []analysis, sections []section) {
	for i, r := range slices.Backward(all) {
		if !r.leadsIn() && !r.breaksOff {
			continue
		}
		isFollowed := false
		for next := i + 1; next < len(all) && all[next].Listed && all[next].Heading == r.Heading; next++ {
			isFollowed = isFollowed || sections[next] == sections[i]
		}
		if !isFollowed {
			sections[i] = leftOut
		}
	}
}

// passages joins the neighbouring sentences of one section, up to some bytes in all.
func passages(all []analysis, sections []section, wanted section, most int) []prose.Span {
	var spans []prose.Span
	for i, r := range all {
		switch {
		case sections[i] != wanted:
		case i > 0 && sections[i-1] == wanted && all[i-1].Paragraph == r.Paragraph:
			spans[len(spans)-1].End = r.Span.End
		default:
			spans = append(spans, r.Span)
		}
	}
	size := 0
	for i, span := range spans {
		size += span.End - span.Start
		if i > 0 && size > most {
			return spans[:i]
		}
	}
	return spans
}

// faultsOfTheOldWay returns the reasons that say what was wrong with the thing
// that was replaced, and that no section holds. They are the change's context.
func faultsOfTheOldWay(all []analysis, sections []section, reasons []Found) []prose.Span {
	var spans []prose.Span
	for i, r := range all {
		for _, f := range reasons {
			if f.Against != "" && !f.OfAlternative && r.Span.Contains(f.Span) && sections[i] == leftOut {
				spans = append(spans, f.Span)
			}
		}
	}
	return spans
}

// isIndented reports whether a span's line is nested under a list item.
func isIndented(text string, span prose.Span) bool {
	line := span.WholeLines(text).Of(text)
	return strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
}
