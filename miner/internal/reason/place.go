package reason

import (
	"slices"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/learn"
)

// This file puts the sentences of a description into the sections of a record.
// Each sentence has a harm in each section, by the role that it is likely to play.
// To part it from its neighbour does harm too; see seam.go. The record is the
// arrangement that does least harm in all.

// section is where a sentence stands in a record.
type section int

const (
	inContext section = iota
	inDecision
	inCosts
	leftOut
	sectionCount
)

// harms says how much a sentence would spoil a record in each section. At
// [learn.One], a maintainer would surely edit the record.
type harms [sectionCount]int

// never is a harm that nothing outweighs.
const never = 100 * learn.One

// harmByRole is the harm of a sentence whose role is certain. Decision is the safest
// section, since what stands there in the author's order still reads as it was meant.
var harmByRole = [learn.RoleCount]harms{
	learn.Background:  {inDecision: 600, inCosts: 1000, leftOut: 1000},
	learn.Statement:   {inContext: 900, inCosts: 500, leftOut: 800},
	learn.Consequence: {inContext: 1100, inDecision: 900, leftOut: 1100},
	learn.Detail:      {inContext: 1000, inDecision: 300, inCosts: 400, leftOut: 100},
	learn.Aside:       {inContext: 1200, inDecision: 1050, inCosts: 1100},
}

// maxSection is the most bytes that a section takes of a long description, unless one paragraph is longer.
const maxSection = 2000

// place fills the sections of a record.
func (t Topic) place(text string, all []analysis, sorted *Sorted) {
	t.markOtherCommits(text, all)
	steps := t.steps(text, all, sorted)
	sections := leastHarmful(steps)
	completeProblems(steps, all, sections)
	leaveOutOrphanedLists(text, all, sections)
	leaveOutRemnants(text, all, sections)
	leaveOutSteps(all, sections)
	t.leaveOutOtherOrders(all, sections, sorted.Reasons)
	leaveOutLeadIns(text, all, sections)
	doubtStrayReasons(text, all, sections, sorted)
	t.leaveOutRepeat(text, all, sections, sorted.Reasons)

	sorted.Context = passages(all, sections, inContext, maxSection)
	sorted.Detail = passages(all, sections, inDecision, maxSection)
	sorted.Costs = passages(all, sections, inCosts, maxSection)
	sorted.Spares = spares(text, all, steps, sections, sorted.Scored)
	if len(sorted.Costs) == 0 {
		sorted.PossibleCosts = t.possibleCosts(text, all, steps)
	}
	if len(sorted.Context) == 0 && t.replaces {
		sorted.Context = faultsOfTheOldWay(text, all, sections, sorted.Reasons)
	}
}

// steps weighs each sentence, and its seam with the one before it.
func (t Topic) steps(text string, all []analysis, sorted *Sorted) []step {
	steps := make([]step, len(all))
	statement, likeliest := -1, learn.One/2
	for i, d := range t.describeAll(text, all) {
		shares := learn.RoleShares(d.ForRole)
		steps[i] = step{expectedHarms(shares), seamBefore(text, all, i, learn.Link().Score(d.ForLink)), shares[learn.Consequence]}
		steps[i].harms.weigh(text, all, i, sorted)
		if !all[i].isSureCost(shares[learn.Consequence]) {
			steps[i].harms[inCosts] += unsureCost
		}
		if shares[learn.Statement] > likeliest && steps[i].harms[inDecision] < never && t.mayStateTheChoice(text, all, i) {
			statement, likeliest = i, shares[learn.Statement]
		}
	}
	// Whatever else it lacks, a record needs the sentence that best says what was decided.
	if statement >= 0 {
		steps[statement].harms.add(doubtful, inContext, inCosts, leftOut)
	}
	return steps
}

// mayStateTheChoice reports whether a sentence could say what was decided, and more than the title does.
func (t Topic) mayStateTheChoice(text string, all []analysis, i int) bool {
	r := all[i]
	isOnlyAStep := r.Listed && !t.isCentral(r)
	isAboutSomethingElse := r.isAside(text) || isDistraction(all, i) || r.tellsOfTheOldWay() || r.namesPrice()
	return !t.Restates(r.Text) && !isAboutSomethingElse && !isOnlyAStep
}

// expectedHarms averages the harms of the roles, by how likely each is.
func expectedHarms(shares [learn.RoleCount]int) harms {
	var sum harms
	for role, share := range shares {
		for s, harm := range harmByRole[role] {
			sum[s] += share * harm / learn.One
		}
	}
	return sum
}

// doubtStrayReasons makes a mere suggestion of a reason that goes on from a sentence, or
// stands under an item, which was left out, and does not name either option. It explains something else.
func doubtStrayReasons(text string, all []analysis, sections []section, sorted *Sorted) {
	for i := 1; i < len(all); i++ {
		r := all[i]
		lostItsSubject := sections[i-1] == leftOut && all[i-1].Paragraph == r.Paragraph && pointsAtSomething().MatchString(r.masked)
		lostItsParent := sections[i] == leftOut && isInNestedItem(text, all, i)
		if !lostItsSubject && !lostItsParent || r.winner || r.loser != "" {
			continue
		}
		if at := slices.IndexFunc(sorted.Reasons, func(f Found) bool { return r.holds(f) && !f.OfAlternative }); at >= 0 {
			sorted.Suggestions = append(sorted.Suggestions, sorted.Reasons[at])
			sorted.Reasons = slices.Delete(sorted.Reasons, at, at+1)
		}
	}
}

// leaveOutOtherOrders takes out each paragraph that opens on an order of its own, and has no
// word of the choice and no reason for it. It tells of other work in the same change.
func (t Topic) leaveOutOtherOrders(all []analysis, sections []section, reasons []Found) {
	for first, end := 0, 0; first < len(all); first = end {
		isRelated := false
		for end = first; end < len(all) && all[end].Paragraph == all[first].Paragraph; end++ {
			isRelated = isRelated || words.Shared(words.Parts(all[end].Text), t.all) > 0 || slices.ContainsFunc(reasons, all[end].holds)
		}
		if !isRelated && !all[first].Listed && housekeeping[words.First(all[first].Text)] {
			leaveOutOfDecision(sections[first:end])
		}
	}
}

// housekeeping holds the orders that seldom say how a choice was carried out.
var housekeeping = words.NewSet("rename fix update bump upgrade clean tidy reformat reorder")

// leaveOutRepeat takes out a sentence that is all of the decision's text, and says only what
// the record says anyway: the choice, and perhaps a fault of the old way, which is context.
// Any other reason keeps its sentence, since a person may pick another in its place.
func (t Topic) leaveOutRepeat(text string, all []analysis, sections []section, reasons []Found) {
	i := slices.Index(sections, inDecision)
	if i < 0 || slices.Contains(sections[i+1:], inDecision) {
		return
	}
	r, rest := all[i], all[i].Text
	if at := slices.IndexFunc(reasons, r.holds); at >= 0 && reasons[at].Against != "" {
		rest = text[r.Span.Start:reasons[at].Span.Start] + " " + text[reasons[at].Span.End:r.Span.End]
	}
	if t.Restates(rest) {
		sections[i] = leftOut
	}
}

// faultsOfTheOldWay returns the reasons that say what was wrong with the thing
// that was replaced, and that no section holds. They are the change's context.
func faultsOfTheOldWay(text string, all []analysis, sections []section, reasons []Found) []prose.Span {
	var spans []prose.Span
	for i, r := range all {
		for _, f := range reasons {
			faultsOldWay := f.Against != "" && !f.OfAlternative && !guess().MatchString(r.masked)
			leansOnTitle := pronouns[words.First(f.Span.Of(text))]
			if faultsOldWay && !leansOnTitle && r.holds(f) && sections[i] == leftOut {
				spans = append(spans, f.Span)
			}
		}
	}
	return spans
}
