package reading

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// MaxSuggestions is how many sentences a question offers as the reason.
const MaxSuggestions = 3

// Findings makes a candidate of each reading, and files it by its level.
func (u *Unit) Findings() adr.Findings {
	var found adr.Findings
	for _, r := range u.Readings {
		switch {
		case r.Level == Neither && u.Offered:
			found.Dropped = append(found.Dropped, adr.Dropped{Candidate: u.Candidate(r), Class: adr.BelowBar, Note: r.Note})
		case r.Level == Neither:
		case u.Planned && (r.Level == Sure || u.Offered):
			found.Dropped = append(found.Dropped, adr.Dropped{Candidate: u.Candidate(r), Class: adr.Unshipped, Note: "a plan, with no proof yet that it shipped"})
		case u.Planned: // a doubtful line of a plan is not worth waiting for
		case r.Level == Sure:
			found.Candidates = append(found.Candidates, u.Candidate(r))
		default:
			found.Possible = append(found.Possible, u.Candidate(r))
		}
	}
	return found
}

// Candidate quotes what a reading points at. A pointer to text that may not be
// quoted is left out.
func (u *Unit) Candidate(r Reading) adr.Candidate {
	c := adr.Candidate{
		Kind: adr.Decision, Title: r.Title, Claim: r.Claim, Score: r.Score, Signals: r.Signals, Policy: r.Policy,
		Primary: u.Primary, Date: u.Date, Approximate: u.Approximate,
		Context: append(u.quotes(r.Context), r.Facts...), Costs: u.quotes(r.Costs), PossibleCosts: u.quotes(r.PossibleCosts),
		Spares: u.quotes(r.Spares), Paths: r.Paths, References: r.References, Incidental: r.Incidental, LinkTargets: u.LinkTargets,
		Reading: adr.Reading{
			Unit: adr.Digest(u.Primary.Origin.Name(), u.Part, r.Part), Text: u.Digest, Reader: r.Reader, ByModel: r.ByModel, Overruled: r.Overruled,
			Guess: r.Guess, Repeats: r.Repeats, Reverses: r.Reverses,
		},
	}
	c.Primary.Excerpt = cmp.Or(r.Excerpt, u.Primary.Excerpt)
	// Only the deciders' own account of this decision says what was decided.
	c.Detail = slices.DeleteFunc(u.quotes(r.Detail), func(q adr.Quote) bool {
		isOwnMessage := q.Origin().Tier == adr.TierB && q.Origin() == u.Primary.Origin
		return q.Origin().Tier != adr.TierS && !isOwnMessage
	})
	for _, p := range r.Reasons {
		if quote, ok := u.Quote(p); ok && !repeats(c.Reasons, quote) {
			c.Reasons = append(c.Reasons, adr.Reason{Quote: quote, Against: p.Against})
			c.Corroborating = u.cite(c.Corroborating, quote.Origin())
		}
	}
	for _, quote := range u.quotes(r.Suggestions) {
		// A description and a commit's message often have the same words.
		isOffered := slices.ContainsFunc(c.Suggestions, func(q adr.Quote) bool { return prose.Flatten(q.Text()) == prose.Flatten(quote.Text()) })
		if len(c.Suggestions) < MaxSuggestions && !repeats(c.Reasons, quote) && !isOffered {
			c.Suggestions = append(c.Suggestions, quote)
		}
	}
	return c
}

func repeats(reasons []adr.Reason, quote adr.Quote) bool {
	return slices.ContainsFunc(reasons, func(r adr.Reason) bool { return r.Quote.Overlaps(quote) })
}

// cite adds a source other than the Primary to a list of citations, once.
func (u *Unit) cite(cited []adr.Citation, source adr.Origin) []adr.Citation {
	citation := adr.Citation{Origin: source}
	if source == u.Primary.Origin || slices.Contains(cited, citation) {
		return cited
	}
	return append(cited, citation)
}

func (u *Unit) quotes(pointers []Pointer) []adr.Quote {
	var quotes []adr.Quote
	for _, p := range pointers {
		if quote, ok := u.Quote(p); ok && !slices.ContainsFunc(quotes, quote.Equal) {
			quotes = append(quotes, quote)
		}
	}
	return quotes
}

// Quote is the one way from a pointer to a quote. Where the source refuses a
// clause, as when it would lose a negation, the whole sentence is quoted.
func (u *Unit) Quote(p Pointer) (adr.Quote, bool) {
	if p.Sentence < 0 || p.Sentence >= len(u.Sentences) {
		return adr.Quote{}, false
	}
	sentence := u.Sentences[p.Sentence]
	if p.Span.Overlaps(sentence.Span) {
		if quote, err := sentence.Source.Quote(p.Span); err == nil {
			return quote, true
		}
	}
	whole := sentence.Span
	text := strings.TrimRight(whole.Of(sentence.Source.Doc().Text), ",;: ")
	quote, err := sentence.Source.Quote(prose.Span{Start: whole.Start, End: whole.Start + len(text)})
	return quote, err == nil
}
