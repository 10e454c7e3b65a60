package lookup

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner"
)

// proposal is a statement that something is taken up.
type proposal struct {
	text string
	// taken are the keys of what is taken up, and about those of the whole statement.
	taken, about []string
	// named are the keys that stand where the name of a tool would.
	named []string
	// isChoice says that it has a verb of choosing, such as "switch to".
	isChoice bool
}

var (
	// doubt is a word that keeps what follows it from being something that the change does.
	doubt = lazy.Regexp(`(?i)\b(?:not|no|never|\w+n['’]t|without|could|would|might|may|maybe|perhaps|if|unless|whether|consider\w*|tried|thought|evaluated|` +
		`rejected|later|future|eventually|follow-up|previously|formerly|originally|initially|before|used to|upstream|others?|alternativ\w+|todo)\b`)
	// retraction takes back what its sentence began with.
	retraction = lazy.Regexp(`(?i)\?$|\b(?:was|were|is|been) (?:considered|rejected|ruled out|out of scope|not)\b|\b(?:would|later|follow-up|in the future|at first)\b|, but (?:it|that|then)\b`)
	// speaker matches the words before the verb, as in "This PR now uses".
	speaker = lazy.Regexp(`(?i)^(?:(?:in )?this(?: pr| pull request| change| commit| patch)?,?|we|i|it|now|also|so|let's|will) +`)
	// takenEnd opens the part of a statement that is no longer about what is taken up.
	takenEnd = lazy.Regexp(`(?i),? (?:because|since|instead of|rather than|not|without|like|unlike|from|so that|when|and (?:remove|drop|delete)\w*) `)
	// means opens the words that say how or where a thing is done, and tool those that surely say with what.
	means = lazy.Regexp(`(?i) (?:with|using|via|in|on|to|to use|through) `)
	tool  = lazy.Regexp(`(?i) (?:with|using|via|through) `)
	// denial opens an option that is to do without something.
	denial = lazy.Regexp(`(?i)^(?:do not|don['’]t|not|no|never|without) `)
	// aside opens a section of a description that is not about what the change does.
	aside = lazy.Regexp(`(?i)alternativ|option|rejected|considered|future|follow.?up|out of scope|non.?goal|next step|question|background|release notes|changelog|checklist`)

	// bringing are the verbs whose object is taken up, and housekeeping those that take up nothing.
	bringing     = words.NewSet(`add adopt bring enable install integrate introduce reintroduce re-add re-introduce restore use`)
	housekeeping = words.NewSet(`abandon address adjust archive avoid ban block bump check clarify clean close correct cut delete deprecate detect disable disallow
		ditch document downgrade drop eliminate exclude fail fix forbid guard handle ignore improve kill limit log mark measure merge omit pin postpone prevent record
		reduce refuse reject release remove rename report restrict retire revert review skip stop test tidy tweak update upgrade validate verify`)
	// paperwork is what a change may add about a thing without taking it up.
	paperwork = words.NewSet(`adr note doc documentation comment comparison benchmark example guide link warning`)
)

// maxStatements bounds the work on one description.
const maxStatements = 60

// statementsOf returns the sentences in which a description may say what its change does.
func statementsOf(description string) []string {
	doc, err := prose.Parse("the description", description)
	if err != nil { // it is over a limit, which the miner reports
		return nil
	}
	var statements []string
	isAside := false
	for b := range doc.All() {
		text := b.Span.Of(doc.Text)
		isLabel := b.Kind == prose.Paragraph && words.Count(text) <= 4 && (leadsIn(text) || strings.HasSuffix(text, "**"))
		switch {
		case b.Kind == prose.Heading || isLabel:
			isAside = aside().MatchString(text)
		case b.Kind == prose.Paragraph && !isAside && !strings.HasPrefix(text, "[ ]"):
			for _, span := range prose.Sentences(doc.Text, b.Span) {
				if !doc.Hides(span) && len(statements) < maxStatements {
					statements = append(statements, span.Of(doc.Text))
				}
			}
		}
	}
	return statements
}

// readProposal finds what a statement takes up, if it takes up anything.
func readProposal(statement string) (proposal, bool) {
	claim, bare := miner.ClaimIn(statement)
	for speaker().MatchString(bare) {
		bare = bare[len(speaker().FindString(bare)):]
	}
	p := proposal{text: prose.Plain(statement), about: keys(bare)}
	givesUp := len(claim.Rejected) > 0 && strings.HasPrefix(claim.Rejected[0], "keeping ")
	if givesUp || retraction().MatchString(bare) || words.First(statement) == "docs" || words.First(statement) == "revert" {
		return p, false
	}
	if claim.Chosen != "" {
		before, _, _ := strings.Cut(bare, claim.Chosen)
		p.named, p.taken, p.isChoice = keys(claim.Chosen), keys(claim.Chosen+" "+claim.Subject), true
		return p, !doubt().MatchString(before)
	}
	first, rest, _ := strings.Cut(bare, " ")
	verb := words.Verb(words.Lower(first))
	brings := bringing[verb] || bringing[words.Lower(first)] || bringing[strings.TrimSuffix(words.Lower(first), "s")]
	if at := takenEnd().FindStringIndex(rest); at != nil {
		rest = rest[:at[0]]
	}
	// The list of verbs is short, but an everyday word that opens no clause is most likely one.
	seemsVerb := isCommon(words.Lower(first)) && !words.Function[words.Lower(first)] && words.Auxiliary.Find(bare) == ""
	hasVerb := verb != "" && !housekeeping[verb] || verb == "" && seemsVerb
	if !brings && !hasVerb || paperwork.Find(rest) != "" {
		return p, false
	}
	object, by := rest, ""
	if at := means().FindStringIndex(rest); at != nil {
		object, by = rest[:at[0]], rest[at[1]:]
	}
	if !brings {
		object = ""
	}
	if !brings && verb == "" && !tool().MatchString(rest) {
		by = ""
	}
	p.named, p.taken = keys(firstWords(object)+" "+firstWords(by)), keys(first+" "+rest)
	return p, true
}

// firstWords returns as much of a phrase as a tool's name could be part of.
func firstWords(phrase string) string {
	fields := strings.Fields(phrase)
	return strings.Join(fields[:min(len(fields), maxNameKeys+1)], " ")
}
