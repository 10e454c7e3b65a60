package content

import (
	"maps"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// citations returns the Primary, and then the other sources. A commit that only repeats the
// words of an earlier one is left out, unless a reason comes from it.
func (c *Content) citations() []adr.Citation {
	cited := []adr.Citation{c.draft.Candidate.Primary}
	for _, source := range c.draft.Candidate.Corroborating {
		isCopy := func(other adr.Citation) bool {
			return other.Origin.Place == source.Origin.Place && other.Excerpt != "" && essence(other.Excerpt) == essence(source.Excerpt)
		}
		givesReason := func(r adr.Reason) bool { return sameSource(r.Quote.Origin(), source.Origin) }
		if !slices.ContainsFunc(cited, isCopy) {
			cited = append(cited, source)
		} else if source.Origin.Place != adr.InCommit || slices.ContainsFunc(c.reasons, givesReason) {
			source.Excerpt = ""
			cited = append(cited, source)
		}
	}
	return cited
}

func (c *Content) evidence() string {
	var items []string
	for i := range c.citations() {
		items = append(items, c.citation(i))
	}
	if len(c.facts) > 0 {
		var said []string
		for _, fact := range c.facts {
			said = append(said, c.passage(fact))
		}
		items = append(items, bullet("**Diff:** "+strings.Join(said, " "), ""))
	}
	if references := c.references(); references != "" {
		items = append(items, bullet("**See also:**", references))
	}
	items = append(items, bullet("**Rationale:** "+c.rationale(), ""))
	return paragraphs(strings.Join(items, "\n"), c.additions())
}

// citation writes one of the citations, of which the first is the Primary.
func (c *Content) citation(i int) string {
	source := c.citations()[i]
	source.Heading = guard(source.Heading, false)
	o, role, text := source.Origin, "Primary", c.links.Cite(source)
	if i > 0 {
		role = "Corroborating"
	}
	switch isChange := o.Place.IsChange(); {
	case o.Place == adr.InAnswer:
		return bullet("**"+role+":** logged by "+prose.Literal(o.Author)+dated(" on ", o.Date, "")+c.where(o), "")
	case i == 0 && isChange && c.onlyDiffShowsIt():
		text = c.links.Short(source) + " diff"
	case o.Place == adr.InPull && o.Tier == adr.TierS && o.Author != "":
		text += " by " + prose.Literal(o.Author)
	}
	// A file's date is that of its last edit, which says nothing of this decision.
	if i > 0 && o.Place != adr.InFile {
		text += dated(" (", o.Date, ")")
	}
	return bullet("**"+role+":** "+text, c.excerpt(source))
}

// onlyDiffShowsIt reports whether the record has facts from its Primary, and no words.
func (c *Content) onlyDiffShowsIt() bool {
	candidate := c.draft.Candidate
	hasNoWords := candidate.Primary.Excerpt == "" && len(candidate.Detail)+len(candidate.Reasons) == 0
	return hasNoWords && slices.ContainsFunc(candidate.Context, adr.Quote.IsFact)
}

// namesDiscussion matches a reference that promises the reasoning.
var namesDiscussion = lazy.Regexp(`(?i)\b(?:discuss\w+|rationale|motivation|background|context)\b`)

// references quotes the Primary's leads to other places, since the reason may stand there.
// Once a description has given one, only a lead to a discussion adds anything.
func (c *Content) references() string {
	isExplained := slices.ContainsFunc(c.reasons, func(r adr.Reason) bool { return quoted(r.Quote) && !c.isFromSubject(r) })
	var leads []string
	for _, q := range c.draft.Candidate.References {
		isShown := c.within(q, contextKey) || c.within(q, decisionKey) || c.within(q, consequencesKey)
		addsSomething := !isExplained || namesDiscussion().MatchString(q.Text())
		if addsSomething && !isShown && !holds(c.draft.Candidate.Primary.Excerpt, q) {
			leads = append(leads, c.block(c.linkThreads(q.Text()), q.Origin()))
		}
	}
	if len(leads) == 0 {
		return ""
	}
	return prose.Quoted(paragraphs(leads...))
}

func (c *Content) excerpt(source adr.Citation) string {
	text := c.block(source.Excerpt, source.Origin)
	if text == "" || source.Origin.Place == adr.InAnswer {
		return ""
	}
	return prose.Quoted(text)
}

func dated(before string, date adr.Date, after string) string {
	if date == "" {
		return ""
	}
	return before + prose.Literal(string(date)) + after
}

// where links to the comment that holds an answer, if one does.
func (c *Content) where(o adr.Origin) string {
	if o.Number == 0 {
		return ""
	}
	return ", in " + c.links.Short(adr.Citation{Origin: o})
}

// rationale says how the record came by its reasons, or why it has none.
func (c *Content) rationale() string {
	by := c.draft.By
	if len(c.reasons) == 0 {
		if c.direct() {
			return prose.Literal(by.Login) + " gave none" + dated(" on ", by.Date, "")
		}
		// It may stand where adrbot did not look, or in words that it did not recognise.
		gap := "none was found; "
		if len(c.draft.Candidate.Suggestions) > 0 || slices.ContainsFunc(c.citations(), mayGiveReason) {
			gap = "not confirmed; "
		}
		return gap + prose.Literal(by.Login) + " was asked" + dated(" on ", by.Date, "") +
			" and did not remember" + c.where(by.Origin())
	}
	var sources []string
	for _, r := range c.reasons {
		source := c.provenance(r.Quote)
		if r.PickedBy != "" && r.Quote.Origin().Tier != adr.TierB {
			source += ", and picked as the reason by " + prose.Literal(r.PickedBy) + dated(" on ", by.Date, "") + c.where(by.Origin())
		}
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	inPassages := slices.DeleteFunc(slices.Clone(c.reasons), func(r adr.Reason) bool { return !c.standsInPassage(r) })
	if len(inPassages) > 0 {
		sources = append(sources, "see "+c.pointAt(inPassages))
	}
	return strings.Join(sources, "; ")
}

var cause = lazy.Regexp(`(?i)\b(?:because|so that|in order to|due to|the reason)\b`)

// mayGiveReason reports whether a source seems to say why, though it may not be quoted for that.
func mayGiveReason(source adr.Citation) bool { return cause().MatchString(source.Excerpt) }

func (c *Content) provenance(q adr.Quote) string {
	o, by := q.Origin(), c.draft.By
	switch {
	case q.IsAnswer():
		return c.supplied(q)
	case q.IsFact():
		return "shown by the change itself"
	case o.Tier == adr.TierB:
		return c.confirmed(o) + dated(" on ", by.Date, "") + c.where(by.Origin())
	case sameSource(o, c.draft.Candidate.Primary.Origin):
		return "stated in the primary source"
	}
	return "stated in " + c.links.Cite(adr.Citation{Origin: o})
}

// supplied credits an answer, and says that it came with the record. It never says that
// nobody wrote the same before, since that may stand where adrbot did not look.
func (c *Content) supplied(answer adr.Quote) string {
	o := answer.Origin()
	text := "supplied by " + prose.Literal(o.Author) + dated(" on ", o.Date, "")
	if !c.direct() {
		text += " (when this record was drafted)"
	}
	return text + c.where(o)
}

// additions credits the answers that are not reasons. Whoever logs a decision
// directly is credited for all of theirs by the Primary.
func (c *Content) additions() string {
	var credits []string
	sections := map[string][]string{}
	add := func(name string, q adr.Quote) {
		if !q.IsAnswer() || c.direct() && q.Origin().Author == c.draft.Candidate.Primary.Origin.Author {
			return
		}
		credit := c.supplied(q)
		if sections[credit] == nil {
			credits = append(credits, credit)
		}
		if !slices.Contains(sections[credit], name) {
			sections[credit] = append(sections[credit], name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.passages)) {
		for _, q := range c.passages[key] {
			add(strings.ReplaceAll(key, "-", " "), q)
		}
	}
	add("why the earlier decision changed", c.draft.WhyNow)
	for i, credit := range credits {
		credits[i] = "Text " + credit + ": " + list(sections[credit]) + "."
	}
	return strings.Join(credits, " ")
}
