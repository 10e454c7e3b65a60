package content

import (
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

// connectives are the words with which a sentence can state a choice, and
// introduce its reason, without adding anything to either.
var connectives = strings.Fields(`a adopt adopted an and are as be because change changed choose chose chosen decided decision
	favor favour for from in instead is it migrate migrated migrates move moved moves not now of on our over pick picked pr rather
	rationale reason replace replaced replaces since so switch switched switches than that the this to use used uses using
	we went why will with`)

// essence is a text in the form in which it is compared with others.
func essence(markdown string) string {
	return strings.ToLower(strings.Trim(prose.Plain(markdown), " .,;:"))
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// blank reports whether nothing of a quote would be left to read.
func blank(q adr.Quote) bool { return prose.Paragraphs(q.Text()) == "" }

// holds reports whether a text repeats all of a quote.
func holds(text string, q adr.Quote) bool { return strings.Contains(essence(text), essence(q.Text())) }

// dropRepeats leaves each passage in the one place where it says most.
func (c *Content) dropRepeats() {
	var reasons []adr.Reason
	for _, r := range c.reasons {
		same := func(o adr.Reason) bool { return o.Against == r.Against && holds(o.Quote.Text(), r.Quote) }
		if !blank(r.Quote) && !slices.ContainsFunc(reasons, same) {
			reasons = append(reasons, r)
		}
	}
	c.reasons = reasons
	for key, quotes := range c.passages {
		c.passages[key] = distinct(quotes)
	}
	c.drop(decisionKey, func(q adr.Quote) bool { return !q.IsAnswer() && c.within(q, contextKey) })
	c.drop(contextKey, func(q adr.Quote) bool {
		// A problem that is also the reason stays the context, unless reasons have a section.
		isOnlyReasons := c.layout.Has(layout.Reasons) && c.restates(q.Text())
		return quoted(q) && (isOnlyReasons || c.onlyStatesChoice(q.Text()) || c.within(q, decisionKey))
	})
	c.drop(contextKey, c.isUnconfirmed)
	if len(c.passages[decisionKey]) == 1 {
		c.drop(decisionKey, c.isUnconfirmed)
	}
	c.dropReasonsFromConsequences()
	c.drop(consequencesKey, func(q adr.Quote) bool { return quoted(q) && c.onlyStatesChoice(q.Text()) })
	c.takeReasonFromConsequences()
	c.setFactsAside()
	c.open()
	c.drop(decisionKey, func(q adr.Quote) bool { return !c.isOnlyAReason(q) && !c.hasLeadIn(q) && c.addsNothingToOpening(q) })
	c.liftReasons()
}

// hasLeadIn reports whether a passage of the decision is in a list that another introduces.
func (c *Content) hasLeadIn(q adr.Quote) bool {
	quotes := c.passages[decisionKey]
	i := slices.IndexFunc(quotes, q.Equal)
	return staysListed(quotes, i) && slices.ContainsFunc(quotes[:i], func(o adr.Quote) bool { return strings.HasSuffix(o.Text(), ":") })
}

// dropReasonsFromConsequences takes out the passages that are only reasons, and any
// lead-in that so loses its whole list.
func (c *Content) dropReasonsFromConsequences() {
	before := c.passages[consequencesKey]
	c.drop(consequencesKey, c.isOnlyAReason)
	after := c.passages[consequencesKey]
	c.drop(consequencesKey, func(q adr.Quote) bool {
		return introducesWhatIsMissing(after, slices.IndexFunc(after, q.Equal)) && !introducesWhatIsMissing(before, slices.IndexFunc(before, q.Equal))
	})
}

// takeReasonFromConsequences moves the first passage of the consequences to the decision,
// if it holds a reason that a person picked. They know better what it is than the reader did.
func (c *Content) takeReasonFromConsequences() {
	costs := c.passages[consequencesKey]
	if len(costs) == 0 || !quoted(costs[0]) || staysListed(costs, 1) {
		return
	}
	if slices.ContainsFunc(c.reasons, func(r adr.Reason) bool { return r.PickedBy != "" && holds(costs[0].Text(), r.Quote) }) {
		c.passages[decisionKey], c.passages[consequencesKey] = append(c.passages[decisionKey], costs[0]), costs[1:]
	}
}

// isOnlyAReason reports whether a source's passage is some of the reasons and no more.
func (c *Content) isOnlyAReason(q adr.Quote) bool { return quoted(q) && c.isReason(q) }

// liftReasons takes the reasons that close the decision out of its passages, so
// that they get a label. It does so only where that keeps the source's order,
// and leaves no other reason to go without the label.
func (c *Content) liftReasons() {
	all := c.passages[decisionKey]
	kept := len(all)
	for kept > 0 && c.isOnlyAReason(all[kept-1]) && !staysListed(all, kept-1) && !followsLeadIn(all, kept-1) {
		kept--
	}
	if c.openingLine == "" {
		kept = max(kept, min(len(all), 1)) // it states the choice too
	}
	c.passages[decisionKey] = all[:kept]
	readsWorse := func(r adr.Reason) bool {
		isLifted := slices.ContainsFunc(all[kept:], func(q adr.Quote) bool { return holds(q.Text(), r.Quote) })
		return isLifted && r.Against != "" || c.standsInPassage(r)
	}
	if !c.layout.Has(layout.Reasons) && slices.ContainsFunc(c.reasons, readsWorse) {
		c.passages[decisionKey] = all
	}
}

// addsNothingToOpening reports whether a passage of the decision is said by
// adrbot's own sentence and the reasons.
func (c *Content) addsNothingToOpening(q adr.Quote) bool {
	switch {
	case c.openingLine == "":
		return false
	case q.IsAnswer():
		said := essence(q.Text())
		return strings.Contains(essence(c.openingLine), said) || said == essence(c.draft.Candidate.Title) || c.direct() && c.restates(q.Text())
	}
	return c.restates(q.Text()) || c.onlyNamesSides(q)
}

// isReason reports whether a passage is some of the reasons and no more.
func (c *Content) isReason(q adr.Quote) bool {
	isPartOfOne := slices.ContainsFunc(c.reasons, func(r adr.Reason) bool { return holds(r.Quote.Text(), q) })
	return isPartOfOne || len(wordsOf(c.withoutReasons(q.Text()))) == 0
}

// isUnconfirmed reports whether a passage is only what a commit message may have
// meant as its reason, and nobody confirmed. It would pass for the reason in a record
// that has none. It stays where the decision's words go on from it, or a person has placed the passages.
func (c *Content) isUnconfirmed(q adr.Quote) bool {
	isContinued := func(next adr.Quote) bool {
		return next.Origin() == q.Origin() && next.Span().Start-q.Span().End == len(" ")
	}
	if len(c.reasons) > 0 || c.draft.Arranged || slices.ContainsFunc(c.passages[decisionKey], isContinued) {
		return false
	}
	isAllOfIt := func(suggestion adr.Quote) bool { return holds(suggestion.Text(), q) }
	return quoted(q) && q.Origin().Tier == adr.TierB && slices.ContainsFunc(c.draft.Candidate.Suggestions, isAllOfIt)
}

// setFactsAside moves what the diff showed from the context to the evidence. What
// was required before the change stays, where nothing else says how things stood,
// unless it names only one of several losers, or is of one part of the repository.
func (c *Content) setFactsAside() {
	isTold := slices.ContainsFunc(c.passages[contextKey], func(q adr.Quote) bool { return !q.IsFact() })
	isList := strings.Contains(strings.Join(c.draft.Candidate.Claim.Rejected, " and "), " and ")
	c.passages[contextKey] = adr.JoinFacts(c.passages[contextKey])
	c.drop(contextKey, func(q adr.Quote) bool {
		isPartial := isList && !strings.Contains(q.Text(), " and ") || strings.Contains(q.FactFile(), "/")
		isEvidence := q.IsFact() && (isTold || isPartial || !q.TellsWhatWas())
		if isEvidence {
			c.facts = append(c.facts, q)
		} else {
			isTold = true
		}
		return isEvidence
	})
}

func (c *Content) drop(key string, unwanted func(adr.Quote) bool) {
	c.passages[key] = slices.DeleteFunc(slices.Clone(c.passages[key]), unwanted)
}

// distinct drops the quotes that are empty, or part of another.
func distinct(quotes []adr.Quote) []adr.Quote {
	var kept []adr.Quote
	for _, q := range quotes {
		if blank(q) || slices.ContainsFunc(kept, func(k adr.Quote) bool { return holds(k.Text(), q) }) {
			continue
		}
		kept = append(slices.DeleteFunc(kept, func(k adr.Quote) bool { return !k.IsAnswer() && holds(q.Text(), k) }), q)
	}
	return kept
}

// within reports whether a section quotes all of q.
func (c *Content) within(q adr.Quote, key string) bool {
	return slices.ContainsFunc(c.passages[key], func(host adr.Quote) bool { return !host.IsAnswer() && holds(host.Text(), q) })
}

// restates reports whether a text says no more than the title, the claim and
// the reasons do.
func (c *Content) restates(text string) bool { return c.onlyStatesChoice(c.withoutReasons(text)) }

// withoutReasons returns the essence of a text, less the reasons that it holds.
func (c *Content) withoutReasons(text string) string {
	rest := essence(text)
	for _, r := range c.reasons {
		rest = strings.Replace(rest, essence(r.Quote.Text()), " ", 1)
	}
	return rest
}

// onlyStatesChoice reports whether a text says no more than the title and the claim do.
func (c *Content) onlyStatesChoice(text string) bool {
	candidate := c.draft.Candidate
	known := wordsOf(prose.Plain(candidate.Title + " " + candidate.Claim.Chosen + " " + strings.Join(candidate.Claim.Rejected, " ")))
	return !slices.ContainsFunc(wordsOf(prose.Plain(text)), func(word string) bool {
		return !slices.Contains(known, word) && !slices.Contains(connectives, word)
	})
}

// standsInPassage reports whether a reason is part of a passage that the record
// quotes, and so must not be quoted again.
func (c *Content) standsInPassage(r adr.Reason) bool {
	q := r.Quote
	isInSection := c.within(q, contextKey) || c.within(q, decisionKey) || c.within(q, consequencesKey)
	return quoted(q) && isInSection || c.standsInOpening(r)
}
