package content

import (
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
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

func words(text string) []string {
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
	c.drop(decisionKey, func(q adr.Quote) bool {
		if q.IsAnswer() {
			said := essence(q.Text())
			return strings.Contains(essence(c.choice()), said) || said == essence(c.draft.Candidate.Title) || c.direct() && c.restates(q.Text())
		}
		return c.restates(q.Text()) || c.within(q, contextKey)
	})
	c.drop(contextKey, func(q adr.Quote) bool {
		return !q.IsAnswer() && !q.IsFact() && (c.restates(q.Text()) || c.within(q, decisionKey))
	})
}

func (c *Content) drop(key string, unwanted func(adr.Quote) bool) {
	c.passages[key] = slices.DeleteFunc(c.passages[key], unwanted)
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
func (c *Content) restates(text string) bool {
	rest := essence(text)
	for _, r := range c.reasons {
		rest = strings.Replace(rest, essence(r.Quote.Text()), " ", 1)
	}
	candidate := c.draft.Candidate
	known := words(prose.Plain(candidate.Title + " " + candidate.Claim.Chosen + " " + strings.Join(candidate.Claim.Rejected, " ")))
	return !slices.ContainsFunc(words(rest), func(word string) bool {
		return !slices.Contains(known, word) && !slices.Contains(connectives, word)
	})
}

// standsTwice reports whether a reason is quoted both inside a longer passage
// and under a citation, so that to quote it again would be the third time.
func (c *Content) standsTwice(q adr.Quote) bool {
	cited := slices.ContainsFunc(c.citations(), func(source adr.Citation) bool { return holds(source.Excerpt, q) })
	return cited && (c.within(q, contextKey) || c.within(q, decisionKey) || c.within(q, consequencesKey))
}
