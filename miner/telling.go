package miner

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/fork"
)

// Telling is a decision as a person tells it, with nothing to mine. Each part
// is their own text, and may be empty.
type Telling struct {
	Title, Context, Decision, Why, Status string
	// Options holds one option each, or one text that lists them all. The
	// winner may be among them.
	Options      []string
	Consequences []string
}

// Candidate makes the telling a candidate, in which every quote is the
// person's answer. Nothing is inferred but which option won.
func (t Telling) Candidate(by adr.Person) (adr.Candidate, error) {
	if unsaid(t.Why) {
		t.Decision, t.Why = partReason(t.Decision)
	}
	statement := statementOf(cmp.Or(strings.TrimSpace(t.Decision), t.Title))
	if len(words.Tokens(statement)) == 0 {
		return adr.Candidate{}, errors.New("it says neither the decision nor a title")
	}
	f := t.fork(statement)
	listed := readOptions(t.Options)
	winner, err := listed.settle(&f, statement, toldFork(statementOf(t.Title)).Chosen)
	if err != nil {
		return adr.Candidate{}, err
	}
	a := answers{by: by}
	c := adr.Candidate{
		Kind: adr.Decision, Title: cmp.Or(prose.Flatten(t.Title), toldTitle(statement, f, winner)), Claim: f.Claim(),
		Context: a.quote(t.Context, listed.preface), Detail: a.quote(t.Decision, winner.beyond(f.Chosen)), Costs: a.quote(t.Consequences...),
		Primary: adr.Citation{Origin: by.Origin()}, Date: by.Date, Signals: []adr.Signal{{Rule: "told-directly"}},
	}
	for _, o := range append([]toldOption{{note: t.Why}}, listed.options...) {
		for _, q := range a.quote(o.note) {
			c.Reasons = append(c.Reasons, adr.Reason{Quote: q, Against: o.name})
		}
	}
	return c, a.err
}

// answers quotes one person, and keeps what went wrong.
type answers struct {
	by  adr.Person
	err error
}

func (a *answers) quote(texts ...string) []adr.Quote {
	var quotes []adr.Quote
	for _, text := range texts {
		if !unsaid(text) {
			q, err := adr.Answer(a.by, text)
			quotes, a.err = append(quotes, q), errors.Join(a.err, err)
		}
	}
	return quotes
}

var placeholders = words.NewSet("n/a tbd todo")

// unsaid reports whether a part is empty, or only says that it is.
func unsaid(text string) bool {
	list := words.Split(text)
	return len(list) == 0 || len(list) == 1 && placeholders[list[0]]
}

func firstSentence(text string) string {
	for _, s := range prose.Sentences(text, prose.Span{End: len(text)}) {
		return s.Of(text)
	}
	return text
}

// argument matches a reason that leads up to the choice, one that is denied
// after it, and a block of code.
var argument = regexp.MustCompile(`(?i)^(?:because|since|given that) [^,]+, |^.*, so (?:we|i) |,? (?:but |and )?not because .*| ` + "```.*")

// statementOf gives the words that state the choice in a text's first sentence.
func statementOf(text string) string {
	statement := strings.TrimRight(argument.ReplaceAllString(firstSentence(words.Clean(text)), ""), ".!。 ")
	// A preamble such as "Agreed at the retro:" can hide the choice.
	if _, rest, ok := strings.Cut(statement, ": "); ok && !toldFork(statement).TwoSided() && toldFork(rest).TwoSided() {
		return rest
	}
	return statement
}

// fork reads the choice from the statement, or from a title that tells more,
// with the options that the rest of the decision says were weighed.
func (t Telling) fork(statement string) fork.Fork {
	f := toldFork(statement)
	if titled := toldFork(statementOf(t.Title)); !f.TwoSided() && titled.TwoSided() {
		f = titled
	}
	for _, s := range toldSentences(t.Decision) {
		f.Reject(fork.Weighed(words.Clean(s.Of(t.Decision)))...)
	}
	return f
}

// insteadOf is "instead of" in other languages that put the loser last.
var insteadOf = regexp.MustCompile(`,? (?:(?:an)?statt|anstelle von|en (?:lugar|vez) de|em vez de|au lieu de|plutôt que|invece di|in plaats van|вместо) `)

func toldFork(statement string) fork.Fork {
	if at := insteadOf.FindStringIndex(words.Outline(statement)); at != nil && at[0] > 0 {
		return fork.Fork{Chosen: statement[:at[0]], Rejected: []string{statement[at[1]:]}}
	}
	f := fork.Of(statement)
	if m := nameOver().FindStringSubmatch(statement); m != nil && !f.TwoSided() {
		return fork.Fork{Form: "over", Chosen: m[1], Rejected: fork.Options(m[2])}
	}
	if f.Dropped != "" && abstains[words.First(statement)] { // it does not say that the thing was ever in use
		f = fork.Fork{}
		f.Subject, f.Chosen = fork.Winner(fork.Bare(statement))
	}
	return f
}

// nameOver is the form that people are asked for, in which a name may look like a verb.
var nameOver = lazy.Regexp(`^(?i:(?:we |i )?(?:chose|picked|prefer|use) )?([A-Z]\S*) over ([A-Z].*)`)

var abstains = words.NewSet("don't do avoid")

// narrating holds the openings of a sentence that says who decided.
var narrating = words.NewSet("we we're we'll we've i let's chose picked")

// toldTitle states the decision even when the sentence only names the options,
// or starts with who decided.
func toldTitle(statement string, f fork.Fork, winner toldOption) string {
	lone := words.Count(statement) == 1 && len(f.Rejected) > 0 && !unspaced.MatchString(statement)
	if winner.key != "" && winner.key == pointedKey(statement) || f.Form == "" && (lone || alike(statement, winner.name)) {
		return fork.Fork{Chosen: f.Chosen}.Title()
	}
	bare := strings.HasPrefix(words.Lower(statement), words.Lower(f.Chosen)) && !fork.States(f.Chosen)
	if f.Form == "" || !toldFork(statement).TwoSided() || !bare && !narrating[words.First(statement)] {
		return fork.Title(statement, f)
	}
	if f.Subject != "" && strings.Contains(statement, " for "+f.Subject) {
		f.Chosen += " for " + f.Subject
	}
	if len(f.Rejected) > 1 {
		f.Rejected = nil // to name one loser would slight the others
	}
	return f.Title()
}
