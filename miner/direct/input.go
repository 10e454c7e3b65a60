package direct

import (
	"cmp"
	"errors"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

// Input is a decision as a person types it, with nothing to mine. Each part is their own
// text, and may be empty.
type Input struct {
	Title, Context, Decision, Why, Status string
	// Options holds one option each, or one text that lists them all. The
	// winner may be among them.
	Options      []string
	Consequences []string
}

// Candidate makes the input a candidate, in which every quote is the
// person's answer. Nothing is inferred but which option won.
func (in Input) Candidate(by adr.Person) (adr.Candidate, error) {
	if isBlank(in.Why) {
		in.Decision, in.Why = cutReason(in.Decision)
	}
	statement := statementOf(cmp.Or(strings.TrimSpace(in.Decision), in.Title))
	if len(words.Tokens(statement)) == 0 {
		return adr.Candidate{}, errors.New("it says neither the decision nor a title")
	}
	f := in.choice(statement)
	listed := readOptions(in.Options)
	winner, err := listed.takeWinner(&f, statement, readChoice(statementOf(in.Title)).Chosen)
	if err != nil {
		return adr.Candidate{}, err
	}
	a := quoter{by: by}
	c := adr.Candidate{
		Kind: adr.Decision, Title: cmp.Or(prose.Flatten(in.Title), titleOf(statement, f, winner)), Claim: f.Claim(),
		Context: a.quote(in.Context, listed.preface), Detail: a.quote(in.Decision, winner.detail(f.Chosen)), Costs: a.quote(in.Consequences...),
		Primary: adr.Citation{Origin: by.Origin()}, Date: by.Date, Signals: []adr.Signal{{Rule: "told-directly"}},
	}
	for _, o := range append([]option{{note: in.Why}}, listed.options...) {
		for _, q := range a.quote(o.note) {
			c.Reasons = append(c.Reasons, adr.Reason{Quote: q, Against: o.name})
		}
	}
	return c, a.err
}

// quoter quotes one person, and keeps what went wrong.
type quoter struct {
	by  adr.Person
	err error
}

func (a *quoter) quote(texts ...string) []adr.Quote {
	var quotes []adr.Quote
	for _, text := range texts {
		if !isBlank(text) {
			q, err := adr.Answer(a.by, text)
			quotes, a.err = append(quotes, q), errors.Join(a.err, err)
		}
	}
	return quotes
}

var placeholders = words.NewSet("n/a tbd todo")

// isBlank reports whether a part is empty, or only says that it is.
func isBlank(text string) bool {
	list := words.Split(text)
	return len(list) == 0 || len(list) == 1 && placeholders[list[0]]
}

// aroundChoice matches a reason that leads up to the choice, one that is denied
// after it, and a block of code.
var aroundChoice = lazy.Regexp(`(?i)^(?:because|since|given that) [^,]+, |^.*, so (?:we|i) |,? (?:but |and )?not because .*| ` + "```.*")

// statementOf gives the words that state the choice in a text's first sentence.
func statementOf(text string) string {
	statement := strings.TrimRight(aroundChoice().ReplaceAllString(prose.FirstSentence(words.Clean(text)), ""), ".!。 ")
	// A preamble such as "Agreed at the retro:" can hide the choice.
	if _, rest, ok := strings.Cut(statement, ": "); ok && !readChoice(statement).TwoSided() && readChoice(rest).TwoSided() {
		return rest
	}
	return statement
}

// choice reads the choice from the statement, or from a title that tells more,
// with the options that the rest of the decision says were weighed.
func (in Input) choice(statement string) choice.Choice {
	// Where the options are listed, an "over" that leads to none of them is a preposition.
	read := func(statement string) choice.Choice {
		f, options := readChoice(statement), strings.Join(in.Options, "\n")
		if isBlank(options) || f.TwoSided() && mentions(options, f.Rejected[0]) {
			return f
		}
		f = readPlainChoice(statement)
		if f.Form == choice.FormOver && !isName(f.Chosen) {
			return choice.Choice{Chosen: statement}
		}
		return f
	}
	f := read(statement)
	if titled := read(statementOf(in.Title)); !f.TwoSided() && titled.TwoSided() {
		f = titled
	}
	for _, s := range splitSentences(in.Decision) {
		f.Reject(choice.Weighed(words.Clean(s.Of(in.Decision)))...)
	}
	return f
}

// insteadOf is "instead of" in other languages that put the loser last.
var insteadOf = lazy.Regexp(`,? (?:(?:an)?statt|anstelle von|en (?:lugar|vez) de|em vez de|au lieu de|plutôt que|invece di|in plaats van|вместо) `)

// readChoice finds what a statement chose, and over what.
func readChoice(statement string) choice.Choice {
	return readOver(statement, readPlainChoice(statement))
}

// readPlainChoice takes "over" for a contrast only between names.
func readPlainChoice(statement string) choice.Choice {
	if at := insteadOf().FindStringIndex(words.Outline(statement)); at != nil && at[0] > 0 {
		return choice.Choice{Chosen: statement[:at[0]], Rejected: []string{statement[at[1]:]}}
	}
	f := choice.Of(statement)
	if m := nameOver().FindStringSubmatch(statement); m != nil && !f.TwoSided() && !strings.Contains(m[2], " over ") {
		return choice.Choice{Form: "over", Chosen: m[1], Rejected: choice.Options(m[2])}
	}
	if f.Dropped != "" && refrainWords[words.First(statement)] { // it does not say that the thing was ever in use
		f = choice.Choice{}
		f.Subject, f.Chosen = choice.Winner(choice.Bare(statement))
	}
	return f
}

// nameOver is the form that people are asked for, in which a name may look like a verb.
var nameOver = lazy.Regexp(`^(?i:(?:we |i )?(?:chose|picked|prefer|use) )?([A-Z]\S*) over ([A-Z].*)`)

var refrainWords = words.NewSet("don't do avoid")

// deciderWords holds the openings of a sentence that says who decided.
var deciderWords = words.NewSet("we we're we'll we've i let's chose picked")

// titleOf states the decision even when the sentence only names the options,
// or starts with who decided.
func titleOf(statement string, f choice.Choice, winner option) string {
	lone := words.Count(statement) == 1 && len(f.Rejected) > 0 && !unspaced().MatchString(statement)
	pointsAtWinner := winner.key != "" && winner.key == pointedKey(statement)
	if pointsAtWinner || f.Form == "" && (lone || sameStems(statement, winner.name)) {
		return choice.Choice{Chosen: f.Chosen}.Title()
	}
	if title, ok := overTitle(statement, f); ok {
		return title
	}
	bare := strings.HasPrefix(words.Lower(statement), words.Lower(f.Chosen)) && isName(f.Chosen)
	if f.Form == "" || !readChoice(statement).TwoSided() || !bare && !deciderWords[words.First(statement)] {
		return choice.Title(statement, f)
	}
	if f.Subject != "" && strings.Contains(statement, " for "+f.Subject) {
		f.Chosen += " for " + f.Subject
	}
	if len(f.Rejected) > 1 {
		f.Rejected = nil // a title that named one loser would suggest that it was the only one
	}
	return f.Title()
}
