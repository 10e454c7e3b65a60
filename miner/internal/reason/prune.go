package reason

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// This file takes sentences that have a section out of it again, so that what is
// quoted is short, is said once, and makes sense without what was left out.

// The most items of a list that are quoted under Decision: of one that keeps to a
// subject, and of a list of changes that strays from the choice.
const maxItems, maxChanges = 6, 4

// ofChanges matches the words that introduce a list of changes.
var ofChanges = cue(`changes|following|did|done|does|this (?:pr|commit|change)`)

// trimLists shortens the long lists under Decision.
func (t Topic) trimLists(text string, all []analysis, sections []section) {
	for start := 0; start < len(all); start++ {
		items := listAt(all, start)
		if len(items) == 0 {
			continue
		}
		quoted := slices.DeleteFunc(slices.Clone(items), func(item []int) bool { return sections[item[0]] != inDecision })
		if len(quoted) > maxChanges && all[start].Section != passage.Why {
			t.trimList(text, all, sections, start, quoted)
		}
		start = slices.Max(items[len(items)-1])
	}
}

// trimList keeps a list's outer items, if they are few. Otherwise it keeps those
// that speak of the choice, unless they mean nothing without the list's lead-in.
func (t Topic) trimList(text string, all []analysis, sections []section, start int, items [][]int) {
	var outer [][]int
	for _, item := range items {
		if isIndented(text, all[item[0]].Span) || all[slices.Max(item)].leadsIn() {
			leaveOut(sections, item)
		} else {
			outer = append(outer, item)
		}
	}
	isIntroduced := start > 0 && all[start-1].leadsIn() && sections[start-1] == inDecision
	standAlone := !isIntroduced || ofChanges().MatchString(all[start-1].masked)
	strays := slices.DeleteFunc(slices.Clone(outer), func(item []int) bool { return t.isCentral(all[item[0]]) })
	keepsToASubject := !standAlone || 2*len(strays) <= len(outer)
	if len(outer) <= maxChanges || len(outer) <= maxItems && keepsToASubject {
		return
	}
	if isIntroduced {
		sections[start-1] = leftOut
	}
	kept := 0
	for _, item := range outer {
		if standAlone && t.isCentral(all[item[0]]) && kept < maxChanges {
			kept++
		} else {
			leaveOut(sections, item)
		}
	}
}

// listAt returns the sentences of each item of the list that starts at an index.
func listAt(all []analysis, start int) (items [][]int) {
	for i := start; i < len(all) && all[i].Listed && all[i].Heading == all[start].Heading; i++ {
		if i > start && all[i-1].Paragraph == all[i].Paragraph {
			items[len(items)-1] = append(items[len(items)-1], i)
		} else {
			items = append(items, []int{i})
		}
	}
	return items
}

func leaveOut(sections []section, indexes []int) {
	for _, i := range indexes {
		sections[i] = leftOut
	}
}

// leaveOutRepeats takes out what the record says anyway: the choice itself, and
// a reason that closes a paragraph of the decision, which gets a label of its own.
func (t Topic) leaveOutRepeats(text string, all []analysis, sections []section, reasons []Found) {
	for i, r := range slices.Backward(all) {
		tellsThePast := r.recalls && sections[i] == inContext
		if sections[i] == leftOut || sections[i] == inCosts || r.leadsIn() || tellsThePast {
			continue
		}
		rest := r.Text // what it says besides a reason
		if at := slices.IndexFunc(reasons, func(f Found) bool { return r.Span.Contains(f.Span) }); at >= 0 {
			rest = text[r.Span.Start:reasons[at].Span.Start] + " " + text[reasons[at].Span.End:r.Span.End]
		}
		closes := i+1 == len(all) || !sections[i+1].isQuoted() || all[i+1].Paragraph != r.Paragraph
		if i+1 < len(all) && sections[i+1] == inDecision && pronouns[words.First(all[i+1].Text)] {
			continue // the next sentence needs it
		}
		isPartOfAPassage := sections[i] == inContext || !closes || r.Listed
		if len(words.Tokens(rest)) == 0 && isPartOfAPassage {
			continue
		}
		if t.Restates(rest) {
			sections[i] = saidAnyway
		}
	}
}

// mainParagraphs is how many paragraphs about what was done are quoted, whatever they are about.
const mainParagraphs = 3

// leaveOutDigressions takes the later paragraphs out of the decision, unless they
// speak of the choice or hold a reason. They go into the details of the work.
func (t Topic) leaveOutDigressions(all []analysis, sections []section, reasons []Found) {
	seen, drops := 0, false
	for i, r := range all {
		if sections[i] != inDecision || r.Section == passage.Why || r.Section == passage.Decision {
			continue
		}
		opensParagraph := i == 0 || all[i-1].Paragraph != r.Paragraph || sections[i-1] != inDecision
		if opensParagraph && !r.Listed {
			seen++
			matters := func(s analysis) bool { return t.isCentral(s) || s.holdsOneOf(reasons) }
			paragraph := paragraphAt(all, i)
			isOtherOrder := i > 0 && r.isOrder() && !slices.ContainsFunc(paragraph, t.isAbout) && !all[i-1].leadsUp
			drops = (seen > mainParagraphs || isOtherOrder) && !slices.ContainsFunc(paragraph, matters)
		}
		if drops {
			sections[i] = leftOut
		}
	}
}

// leaveOutExtras takes out all that follows a line with only "Also:", up to the next heading.
func leaveOutExtras(all []analysis, sections []section) {
	start := slices.IndexFunc(all, func(r analysis) bool { return strings.Trim(r.masked, ":,") == "also" })
	for i := start; i > 0 && i < len(all) && all[i].Heading == all[start].Heading; i++ {
		sections[i] = leftOut
	}
}

// isOrder reports whether a sentence opens with a plain verb, as a commit's title does.
func (r analysis) isOrder() bool {
	first := words.First(r.Text)
	return words.Verb(first) == first && r.announces()
}

// leaveOutListsOfWork takes a list that is labelled as the work done out of a decision
// that a paragraph has put already. The diff says it better.
func leaveOutListsOfWork(all []analysis, sections []section, reasons []Found) {
	isPut := false
	for i, r := range all {
		isLabel := r.leadsIn() && passage.SectionOf(r.Text) == passage.Changes
		isListedWork := isLabel || r.Listed && r.Section == passage.Changes
		if isListedWork && isPut && sections[i] == inDecision && !r.holdsOneOf(reasons) {
			sections[i] = leftOut
		}
		isPut = isPut || sections[i] == inDecision && !r.Listed && !r.leadsIn()
	}
}

func (r analysis) holdsOneOf(reasons []Found) bool {
	return slices.ContainsFunc(reasons, func(f Found) bool { return r.Span.Contains(f.Span) })
}

// pointsAtSomething matches words that need the sentence before them to be understood.
var pointsAtSomething = lazy.Regexp(`^(?:these|those) |^we \w+ (?:this|that|these|it)\b`)

// doubtStrayReasons makes a mere suggestion of a reason that goes on from a sentence
// which was left out, and does not speak of the choice. It explains something else.
func (t Topic) doubtStrayReasons(all []analysis, sections []section, sorted *Sorted) {
	for i := 1; i < len(all); i++ {
		r := all[i]
		lostItsSubject := sections[i-1] == leftOut && all[i-1].Paragraph == r.Paragraph && pointsAtSomething().MatchString(r.masked)
		if !lostItsSubject || t.isCentral(r) {
			continue
		}
		if at := slices.IndexFunc(sorted.Reasons, func(f Found) bool { return r.Span.Contains(f.Span) && !f.OfAlternative }); at >= 0 {
			sorted.Suggestions = append(sorted.Suggestions, sorted.Reasons[at])
			sorted.Reasons = slices.Delete(sorted.Reasons, at, at+1)
		}
	}
}

// wholeThought is the number of words from which a sentence that introduces code says something without it.
const wholeThought = 9

// leaveOutLeadIns takes out each sentence that introduces a list, a table or a block of
// code which is not quoted after it, unless what follows refers to it.
func leaveOutLeadIns(all []analysis, sections []section) {
	for i, r := range slices.Backward(all) {
		if !r.leadsIn() && !r.breaksOff {
			continue
		}
		hasList := slices.ContainsFunc(listAt(all, i+1), func(item []int) bool { return sections[item[0]] == sections[i] })
		isLeanedOn := i+1 < len(all) && sections[i+1] == sections[i] && refersBack().MatchString(all[i+1].masked)
		standsAlone := !r.breaksOff && words.Count(r.Text) >= wholeThought
		if !hasList && (!standsAlone || !isLeanedOn && !r.Listed) {
			sections[i] = leftOut
		}
	}
}

// goesOnFrom holds the words that open a sentence which is really the end of another.
var goesOnFrom = words.NewSet("and which")

// leaveOutOrphans takes out each sentence whose "this" or "but" points at one that was left out.
func leaveOutOrphans(all []analysis, sections []section) {
	for i := 1; i < len(all); i++ {
		r, isAboutTheChange := all[i], all[i].announces() || all[i].praises() && sections[i] == inDecision
		lostItsSubject := sections[i-1] == leftOut && all[i-1].Heading == r.Heading && words.Count(all[i-1].Text) > maxReferenceWords
		leans := lostItsSubject && !isAboutTheChange && !r.leadsIn() && refersBack().MatchString(r.masked)
		if leans || sections[i-1] == leftOut && goesOnFrom[words.First(r.Text)] {
			sections[i] = leftOut
		}
	}
}

// leaveOutStrandedLists takes out each list whose lead-in was left out, and alone
// said what the list is of.
func leaveOutStrandedLists(all []analysis, sections []section) {
	for i, r := range all {
		isOwnSubject := r.isUpkeep || words.Count(r.Text) >= wholeThought && !ofChanges().MatchString(r.masked)
		if !r.leadsIn() || r.Listed || !isOwnSubject || sections[i] != leftOut {
			continue
		}
		for _, item := range listAt(all, i+1) {
			if all[item[0]].Section == passage.Unlabelled {
				leaveOut(sections, item)
			}
		}
	}
}

// passages joins the neighbouring sentences of one section, up to some bytes in
// all. It never stops inside a list, nor before one.
func passages(all []analysis, sections []section, wanted section, most int) []prose.Span {
	var spans []prose.Span
	for _, group := range groups(all, sections, wanted) {
		for _, span := range group {
			most -= span.End - span.Start
		}
		if most < 0 && len(spans) > 0 {
			break
		}
		spans = append(spans, group...)
	}
	return spans
}

// groups returns a section's paragraphs, each with the items of the list that follows it.
func groups(all []analysis, sections []section, wanted section) [][]prose.Span {
	var found [][]prose.Span
	previous := -1
	for i, r := range all {
		if sections[i] != wanted {
			continue
		}
		last := len(found) - 1
		switch {
		case previous >= 0 && previous == i-1 && all[previous].Paragraph == r.Paragraph:
			found[last][len(found[last])-1].End = r.Span.End
		case previous >= 0 && (all[previous].leadsIn() || r.Listed && all[previous].Listed):
			found[last] = append(found[last], r.Span)
		default:
			found = append(found, []prose.Span{r.Span})
		}
		previous = i
	}
	return found
}
