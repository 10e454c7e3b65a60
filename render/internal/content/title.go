package content

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/render/internal/layout"
)

// This file words the decision where a person has given the title, or where the
// change's subject holds the reason.

// firstSentence returns adrbot's own words for the choice. A title that a person gave
// says it better than what was read from the source.
func (c *Content) firstSentence() string {
	if !c.draft.Retitled {
		return c.opening()
	}
	if c.sourceOpensWithTitle() {
		return ""
	}
	title := c.phrase(c.draft.Candidate.Title)
	if own := c.decided("to", title); isOrder(title) && own != "" {
		return own
	}
	return closed(words.Capital(title))
}

// sourceOpensWithTitle reports whether the decision's first passage starts with the title's
// very words, as it does when a person took the title from there.
func (c *Content) sourceOpensWithTitle() bool {
	quotes := c.passages[decisionKey]
	return len(quotes) > 0 && quoted(quotes[0]) && !c.restates(quotes[0].Text()) &&
		strings.HasPrefix(essence(quotes[0].Text()), essence(c.draft.Candidate.Title))
}

// isFromSubject reports whether a reason is the change's subject, or a piece of it,
// and has no section of its own to stand in.
func (c *Content) isFromSubject(r adr.Reason) bool {
	q, primary := r.Quote, c.draft.Candidate.Primary
	if !quoted(q) || c.layout.Has(layout.Reasons) || !sameSource(q.Origin(), primary.Origin) {
		return false
	}
	before, after := q.Around()
	isFirstLine := q.Span().Start == len(before) && primary.Origin.Place != adr.InFile
	// A sentence of the description ends with a full stop, and a subject seldom does.
	isSubject := r.PickedBy != "" || isFirstLine && !strings.Contains(before+q.Text()+after, ".")
	return isSubject && holds(primary.Excerpt, q)
}

// standsInOpening reports whether adrbot's own sentence has all the words of a
// reason. The Primary's excerpt then shows them to be the source's.
func (c *Content) standsInOpening(r adr.Reason) bool {
	return c.openingLine != "" && c.isFromSubject(r) && coveredBy(r.Quote.Text(), c.openingLine)
}

// subjectAsReason writes the whole Decision where the only reason is the subject, as
// "Replace unmaintained X with Y" can be, or a piece of it that cannot be read alone.
// It is empty for any other record.
func (c *Content) subjectAsReason() string {
	if len(c.reasons) != 1 {
		return ""
	}
	reason, primary := c.reasons[0], c.draft.Candidate.Primary
	subject := prose.Quoted(c.block(words.WithoutReferences(primary.Excerpt), primary.Origin))
	if c.finishesSubject(reason) {
		return paragraphs(record.ChoiceAndReasonLead, subject+"\n>\n"+c.passage(reason.Quote))
	}
	isClause := opensClause[words.First(reason.Quote.Text())]
	if !c.isFromSubject(reason) || c.standsInPassage(reason) || reason.Against != "" || isClause {
		return ""
	}
	details := c.section(decisionKey)
	title := words.Parts(c.draft.Candidate.Title)
	statesChoice := announces(words.InTitle(primary.Excerpt).Of(primary.Excerpt))
	titleSaysMore := c.draft.Retitled && (!statesChoice || 2*words.Shared(title, words.Parts(primary.Excerpt)) < len(title))
	if titleSaysMore || c.openingLine == "" && details != "" {
		return paragraphs(c.openingLine, details, "The reason given at the time:", subject)
	}
	if details != "" {
		details = paragraphs("In more detail:", details)
	}
	return paragraphs(record.ChoiceAndReasonLead, subject, details)
}

// finishesSubject reports whether a reason is the rest of a sentence that the change's subject
// began, as "which has moved to X" is, and all that the decision has to say.
func (c *Content) finishesSubject(r adr.Reason) bool {
	q, primary := r.Quote, c.draft.Candidate.Primary
	first, _, _ := strings.Cut(q.Text(), " ")
	opensDescription := quoted(q) && q.Span().Start == 0 && sameSource(q.Origin(), primary.Origin) && primary.Origin.Place != adr.InFile
	standsAlone := len(c.passages[decisionKey]) == 0 && !c.standsInPassage(r) && r.Against == "" && !c.layout.Has(layout.Reasons)
	goesOn, keepsSubject := first == "which" || first == "and", primary.Excerpt != "" && !c.draft.Retitled
	return goesOn && opensDescription && standsAlone && keepsSubject
}

// opensClause holds the first words of a reason that reads well by itself.
var opensClause = words.NewSet("because since as so due")
