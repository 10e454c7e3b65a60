package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// This file deals with the sentences that introduce something: a list, which is
// quoted with them, or code or a table, which cannot be.

// leadInOf returns the index of the sentence that introduces a listed sentence's list, or -1.
func leadInOf(all []analysis, i int) int {
	lead := i
	for lead >= 0 && all[lead].Listed {
		lead--
	}
	if lead == i || lead < 0 || !all[lead].leadsIn() {
		return -1
	}
	return lead
}

// isBareLabel reports whether a lead-in is like "Changes:", and so adds nothing to its list.
func (r analysis) isBareLabel() bool {
	return words.Count(r.Text) == 1 || passage.SectionOf(r.Text) != passage.Unlabelled && words.Count(r.Text) <= shortest
}

// needsLeadIn reports whether a sentence is in a list whose lead-in says what it is of.
func needsLeadIn(all []analysis, i int) bool {
	lead := leadInOf(all, i)
	return lead >= 0 && all[lead].Heading == all[i].Heading && !all[lead].isBareLabel()
}

// isInNestedItem reports whether a sentence is in a list item that stands under another.
func isInNestedItem(text string, all []analysis, i int) bool {
	return all[i].Listed && isIndented(text, all[paragraphStart(all, i)].Span)
}

// standsAlone matches what comes before an item that can be read away from its list. A
// number, a parent item or an earlier paragraph of the item would be missed.
var standsAlone = lazy.Regexp(`^ ?[-*+` + prose.BulletSigns + `]\s`)

// tearsList reports whether a passage takes a sentence from a list that it cannot leave.
func tearsList(text string, all []analysis, i int, taken prose.Span) bool {
	if lead := leadInOf(all, i); !all[i].Listed || lead >= 0 && taken.Contains(all[lead].Span) {
		return false
	}
	return !standsAlone().MatchString(all[paragraphStart(all, i)].Span.WholeLines(text).Of(text))
}

// wordless matches what may stand between two sentences that follow each other.
var wordless = lazy.Regexp(`^[\s*+_.)\d` + prose.BulletSigns + `-]*$`)

// leadsToBlock reports whether something that cannot be quoted follows a sentence.
func leadsToBlock(text string, all []analysis, i int) bool {
	if i+1 == len(all) {
		return strings.TrimSpace(text[all[i].Span.End:]) != ""
	}
	return !wordless().MatchString(text[all[i].Span.End:all[i+1].Span.Start])
}

// wholeThought is the number of words from which a sentence that introduces code says something without it.
const wholeThought = 9

// awaitsBlock matches a lead-in that is incomplete without what it introduces.
var awaitsBlock = lazy.Regexp(`\b(?:two|three|four|five|several|multiple|a few|a couple|following|follows|below|here|namely|e\.g|examples?|like|such as|for instance|as so)\b|` +
	`\b(?:this|these|is|are|was|were|be|get|got|gives?|run|running|errors?|warnings?|messages?|output|results?|structure|shape|form|format|syntax|command|before|after|by|with|to|of|in|from|using|via|do|does)\W*$`)

// standsWithoutBlock reports whether a sentence that ends in a colon is whole without what follows.
func (r analysis) standsWithoutBlock() bool {
	return strings.HasSuffix(r.Text, ":") && words.Count(r.Text) >= wholeThought && !awaitsBlock().MatchString(r.masked)
}

// leaveOutOrphanedLists takes out each list whose lead-in is not quoted with it.
// Without "We do not support:", the items would say the opposite.
func leaveOutOrphanedLists(text string, all []analysis, sections []section) {
	parent := -1 // the latest sentence that a nested item could stand under
	for i := range all {
		if !isInNestedItem(text, all, i) {
			parent = i
		}
		lostItsParent := parent >= 0 && all[parent].Listed && sections[parent] != sections[i]
		if lostItsParent || needsLeadIn(all, i) && sections[leadInOf(all, i)] != sections[i] {
			sections[i] = leftOut
		}
	}
}

// completeProblems puts all of a list in the context, if its lead-in and its first item are
// there. Of "a few problems", none is a mere detail.
func completeProblems(steps []step, all []analysis, sections []section) {
	for i := range all {
		lead := leadInOf(all, i)
		isOfContext := lead >= 0 && sections[lead] == inContext && sections[lead+1] == inContext
		if isOfContext && sections[i] == leftOut && steps[i].harms[inContext] < never && !isDistraction(all, i) {
			sections[i] = inContext
		}
	}
}

// leaveOutRemnants takes out what is left of a list of work that has lost most of its
// items, since its lead-in would pass that off as all of it.
func leaveOutRemnants(text string, all []analysis, sections []section) {
	for lead, r := range all {
		if r.Listed || sections[lead] != inDecision || !r.leadsIn() || !r.announces() {
			continue
		}
		end, items, kept := lead+1, 0, 0
		for ; end < len(all) && all[end].Listed; end++ {
			if paragraphStart(all, end) != end || isInNestedItem(text, all, end) {
				continue
			}
			items++
			if sections[end] == inDecision {
				kept++
			}
		}
		for i := lead + 1; i < end && 2*kept < items; i++ {
			sections[i] = leftOut
		}
	}
}

// leaveOutSteps takes out a description that is only a list of the steps taken, once
// any of them is left out. The rest would be an arbitrary few, and say less than the title.
func leaveOutSteps(all []analysis, sections []section) {
	const several = 3
	isMore := func(r analysis) bool {
		explains := r.praises() || Argues(r.Text) || strings.Contains(r.masked, ", which ")
		return !r.Listed || !r.announces() || explains
	}
	if len(all) <= several || slices.ContainsFunc(all, isMore) || !slices.Contains(sections, leftOut) {
		return
	}
	leaveOutOfDecision(sections)
}

// leaveOutOfDecision takes out those of some sentences that were to stand in the decision.
func leaveOutOfDecision(sections []section) {
	for i, s := range sections {
		if s == inDecision {
			sections[i] = leftOut
		}
	}
}

// leaveOutLeadIns takes out each sentence that introduces something which is not quoted
// after it. One that is whole by itself stays, without its colon. One that the next
// sentence needs stays as it is.
func leaveOutLeadIns(text string, all []analysis, sections []section) {
	for i, r := range slices.Backward(all) {
		if !r.leadsIn() && !r.breaksOff {
			continue
		}
		goesOn := i+1 < len(all) && sections[i+1] == sections[i]
		isNeeded := r.Listed || goesOn && refersBack().MatchString(all[i+1].masked)
		switch {
		case goesOn && !leadsToBlock(text, all, i):
		case r.standsWithoutBlock() && leadsToBlock(text, all, i) && strings.HasSuffix(r.Span.Of(text), ":"):
			all[i].Span.End--
		case r.breaksOff, words.Count(r.Text) < wholeThought, !isNeeded:
			sections[i] = leftOut
		}
	}
}

// finishes reports whether a paragraph is the end of a sentence that a commit's
// title began, or that a list or a block of code interrupted.
func (r analysis) finishes(previous analysis) bool {
	first := words.First(r.Text)
	isLowerCase := strings.HasPrefix(r.Text, first)
	opensWithJoiningWord := isLowerCase && (joiningWord[first] || first == "so" && previous.leadsIn())
	resumes := previous.breaksOff && (first == "which" || first == "for")
	endsTitle := previous.Listed && isLowerCase && strings.HasSuffix(first, "ing")
	opensParagraph := !r.Listed && previous.Paragraph != r.Paragraph
	return opensParagraph && (opensWithJoiningWord || resumes || endsTitle)
}
