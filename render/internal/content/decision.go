package content

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/render/internal/layout"
)

func (c *Content) decision() string {
	if whole := c.subjectAsReason(); whole != "" {
		return whole
	}
	blocks := []string{c.openingLine, c.rule(), c.section(decisionKey)}
	if !c.layout.Has(layout.Reasons) {
		blocks = append(blocks, c.why())
	}
	return paragraphs(blocks...)
}

// rule quotes a rule file, which can supply the rule and nothing else.
func (c *Content) rule() string {
	primary := c.draft.Candidate.Primary
	if primary.Origin.Tier != adr.TierD || primary.Excerpt == "" || c.openingLine != "" && c.restates(primary.Excerpt) {
		return ""
	}
	return paragraphs("The rule, as "+c.links.Short(primary)+" stated it:", c.excerpt(primary))
}

// whyNow says why a superseded decision changed, unless that is the reason too.
func (c *Content) whyNow() string {
	if blank(c.draft.WhyNow) || slices.ContainsFunc(c.reasons, func(r adr.Reason) bool { return r.Quote.Equal(c.draft.WhyNow) }) {
		return ""
	}
	return after(record.WhyNowLead, c.passage(c.draft.WhyNow))
}

// against returns the reasons that stand under a rejected option's bullet.
// Where a template has a section for reasons and none speaks for the winner,
// they stand there instead.
func (c *Content) against(option string) []adr.Reason {
	if c.layout.Has(layout.Reasons) && !slices.ContainsFunc(c.reasons, func(r adr.Reason) bool { return r.Against == "" }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.reasons), func(r adr.Reason) bool {
		return r.Against == "" || essence(r.Against) != essence(option) || c.standsInPassage(r)
	})
}

// why writes the reasons that stand under no bullet.
func (c *Content) why() string {
	if len(c.reasons) == 0 {
		return adr.ReasonGap
	}
	reasons := slices.DeleteFunc(slices.Clone(c.reasons), c.standsInPassage)
	if len(reasons) == 0 && c.layout.Has(layout.Reasons) {
		return "See " + c.pointAt(c.reasons) + "."
	}
	hasOthers := len(reasons) < len(c.reasons) && !c.layout.Has(layout.Reasons)
	for _, option := range c.rejected() {
		for _, listed := range c.against(option) {
			reasons = slices.DeleteFunc(reasons, func(r adr.Reason) bool { return r.Against == listed.Against })
		}
	}
	return c.reasoning(reasons, func(r adr.Reason, several bool) string {
		noun := reasonNoun(several, hasOthers)
		switch credit := c.credit(r.Quote); {
		case r.Quote.Equal(c.draft.WhyNow):
			return record.WhyNowLead
		case r.Against != "":
			return joinFilled([]string{"Against " + c.object(r.Against), credit}, ", ") + ":"
		case credit != "":
			return noun + ", " + credit + ":"
		case c.layout.Has(layout.Reasons):
			return ""
		case quoted(r.Quote):
			return noun + " given at the time:"
		}
		if words.First(r.Quote.Text()) == "because" {
			return noun + " given:"
		}
		return noun + ":"
	})
}

// reasonNoun opens the label of some reasons. hasOthers says that more stand in the passages above.
func reasonNoun(several, hasOthers bool) string {
	switch {
	case hasOthers && several:
		return "Further reasons"
	case hasOthers:
		return "A further reason"
	case several:
		return "The reasons"
	}
	return "The reason"
}

// reasoning writes reasons, with a lead before each run that shares a source
// and an option.
func (c *Content) reasoning(reasons []adr.Reason, lead func(first adr.Reason, several bool) string) string {
	var blocks []string
	for len(reasons) > 0 {
		first, n := reasons[0], 1
		for n < len(reasons) && reasons[n].Against == first.Against && c.credit(reasons[n].Quote) == c.credit(first.Quote) {
			n++
		}
		text := c.inOrder(reasons[:n])
		blocks, reasons = append(blocks, after(lead(first, n > 1), text)), reasons[n:]
	}
	return paragraphs(blocks...)
}

// inOrder quotes some reasons of one source as they follow each other there.
func (c *Content) inOrder(reasons []adr.Reason) string {
	reasons = slices.Clone(reasons)
	slices.SortStableFunc(reasons, func(a, b adr.Reason) int { return cmp.Compare(a.Quote.Span().Start, b.Quote.Span().Start) })
	var text string
	for i, r := range reasons {
		switch {
		case i == 0:
			text = c.passage(r.Quote)
		case !quoted(r.Quote) || !quoted(reasons[i-1].Quote):
			text = paragraphs(text, c.passage(r.Quote))
		case followsOn(reasons[i-1].Quote, r.Quote) && strings.HasSuffix(text, "."):
			text += " " + strings.TrimPrefix(c.passage(r.Quote), "> ")
		default:
			text += "\n>\n" + c.passage(r.Quote)
		}
		if quoted(r.Quote) { // what a colon introduced is not quoted with a reason
			text = strings.TrimSuffix(text, ":")
		}
	}
	return text
}

// followsOn reports whether only a full stop and a space or a wrapped line stand between two quotes.
func followsOn(first, second adr.Quote) bool {
	gap := second.Span().Start - first.Span().End
	indent, _ := second.Around()
	isWrapped := strings.TrimSpace(indent) == "" && gap == len(".\n")+len(indent)
	isSpacedTwice := strings.HasSuffix(indent, ".  ") && gap == len(".  ")
	return first.Origin() == second.Origin() && (gap == len(". ") || isSpacedTwice || isWrapped)
}

// pointerWords is how much of a reason is repeated to point at it.
const pointerWords = 5

// pointAt names some reasons that stand inside quoted passages, by their first words.
func (c *Content) pointAt(reasons []adr.Reason) string {
	var openings []string
	for _, r := range reasons {
		opening := strings.Fields(prose.Plain(r.Quote.Text()))
		opening = opening[:min(len(opening)/2+1, len(opening), pointerWords)]
		openings = append(openings, "“"+guard(prose.Literal(strings.Join(opening, " ")), c.amongLabels)+" …”")
	}
	return record.PointerLead + " " + list(openings)
}

// credit says where a reason is from, unless that is the Primary.
func (c *Content) credit(q adr.Quote) string {
	o := q.Origin()
	switch {
	case q.IsFact(), q.IsAnswer() && c.direct():
		return ""
	case q.IsAnswer():
		return "as " + prose.Literal(o.Author) + " gave it later"
	case sameSource(o, c.draft.Candidate.Primary.Origin):
		return ""
	case o.Tier == adr.TierB:
		return c.confirmed(o)
	}
	return "from " + c.source(o)
}

func (c *Content) confirmed(commit adr.Origin) string {
	return "from a commit message (" + c.links.Short(adr.Citation{Origin: commit}) + "), confirmed by " + prose.Literal(c.draft.By.Login)
}

// options lists what lost, each with the reasons against it.
func (c *Content) options(withChosen bool) string {
	var items []string
	if withChosen {
		chosen := c.phrase(c.draft.Candidate.Claim.Chosen)
		if chosen == "" {
			chosen = c.phrase(c.draft.Candidate.Title)
		}
		items = append(items, bullet(prose.Line(asItem(strings.TrimPrefix(chosen, "to ")))+" (chosen)", ""))
	}
	for _, option := range c.rejected() {
		items = append(items, c.loser(option))
	}
	for _, q := range c.passages[alternativesKey] {
		text := c.passage(q)
		if !strings.HasPrefix(text, "- ") {
			text = bullet(text, "")
		}
		items = append(items, text)
	}
	return strings.Join(items, "\n")
}

func (c *Content) loser(option string) string {
	name := asItem(c.phrase(option))
	if !c.direct() {
		name = asGerund(name)
	}
	name = prose.Line(name)
	reasons := c.reasoning(c.against(option), func(r adr.Reason, _ bool) string {
		if credit := c.credit(r.Quote); credit != "" {
			return "(" + credit + "):"
		}
		return ""
	})
	switch {
	case reasons == "" || opensBlock().MatchString(reasons):
		return bullet(name, reasons)
	case strings.HasPrefix(reasons, "("):
		return bullet(name+" "+strings.Replace(reasons, "\n\n>", "\n>", 1), "")
	}
	return bullet(name+": "+reasons, "")
}
