package lookup

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner"
)

// Revival is a change's own word that it takes up an option that a standing record rejected.
type Revival struct {
	Summary
	Option string
	// Statement is the change's title, or the sentence of its description.
	Statement string
}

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
	speaker    = lazy.Regexp(`(?i)^(?:(?:in )?this(?: pr| pull request| change| commit| patch)?,?|we|i|it|now|also|so|let's|will) +`)
	// takenEnd opens the part of a statement that is no longer about what is taken up.
	takenEnd = lazy.Regexp(`(?i),? (?:because|since|instead of|rather than|not|without|like|unlike|from|so that|when|and (?:remove|drop|delete)\w*) `)
	means    = lazy.Regexp(`(?i) (?:with|using|via|in|on|to|to use|through) `)
	tool     = lazy.Regexp(`(?i) (?:with|using|via|through) `)
	denial   = lazy.Regexp(`(?i)^(?:do not|don['’]t|not|no|never|without) `)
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

// Revivals returns the rejected options that a change's title or description
// takes up, one for each record at most.
func (c *Catalog) Revivals(title, description string) []Revival {
	var proposals []proposal
	for _, statement := range append([]string{title}, statementsOf(description)...) {
		if p, ok := readProposal(statement); ok {
			proposals = append(proposals, p)
		}
	}
	if len(proposals) == 0 {
		return nil
	}
	var standing []Summary
	for _, r := range c.Records {
		if r.Stands() {
			standing = append(standing, r.Summary())
		}
	}
	var revivals []Revival
	for _, s := range standing {
		if revival, found := s.revivedBy(proposals, standing); found {
			revivals = append(revivals, revival)
		}
	}
	return revivals
}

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
	acts := brings || verb != "" && !housekeeping[verb] || verb == "" && seemsVerb
	if !acts || paperwork.Find(rest) != "" {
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

func (s Summary) revivedBy(proposals []proposal, standing []Summary) (Revival, bool) {
	for _, option := range s.Rejected {
		option = strings.TrimPrefix(option, "keeping ")
		for _, p := range proposals {
			if s.isTakenUp(option, p, standing) {
				return Revival{s, option, p.text}, true
			}
		}
	}
	return Revival{}, false
}

// isTakenUp reports whether a proposal takes up a rejected option for the job that the record is about.
func (s Summary) isTakenUp(option string, p proposal, standing []Summary) bool {
	wanted, chosen := keys(option), keys(s.Chosen)
	if strings.HasPrefix(s.Chosen, "to ") && share(wanted, chosen) == 1 { // it chose to do without
		chosen = nil
	}
	own := without(wanted, chosen)
	keepsWinner := len(without(chosen, wanted)) > 0 && share(without(chosen, wanted), p.taken) == 1
	// Keys leave out "not", so "Do not add a status" would be taken up by adding one.
	isDenial := denial().MatchString(option)
	if len(own) == 0 || keepsWinner || isDenial {
		return false
	}
	topic := without(keys(s.Title), wanted)
	rest := without(without(p.about, wanted), verbKeys(p.text))
	onTopic := words.Shared(rest, topic) > 0
	if names := namesIn(option, own); len(names) > 0 && share(names, p.named) == 1 {
		// Another record may have chosen the same tool for another job.
		chosenElsewhere := slices.ContainsFunc(standing, func(o Summary) bool { return share(names, keys(o.Chosen)) == 1 && !strings.HasPrefix(o.Chosen, "to ") })
		isRelated := len(rest) == 0 || words.Shared(rest, keys(s.Context+" "+s.Decision)) > 0
		return onTopic || isRelated && !chosenElsewhere
	}
	if len(wanted) == 1 {
		return share(wanted, p.named) == 1 && (onTopic || p.isChoice && len(rest) == 0)
	}
	// A long sentence may have an option's words by chance.
	isSpelledOut, weight := share(wanted, p.taken) >= 0.75 && share(own, p.taken) >= 0.6, share(p.taken, wanted)
	return isSpelledOut && (onTopic && weight >= 0.3 || weight >= 0.6)
}

// maxNameKeys is the most words of an option that is a tool's name, and not a description.
const maxNameKeys = 3

// namesIn returns those of an option's keys that name a particular thing.
func namesIn(option string, own []string) []string {
	var names []string
	for _, word := range words.Tokens(prose.Plain(option)) {
		if lower := words.Lower(word); isName(lower) || words.Count(option) == 1 && !isCommon(lower) {
			names = append(names, keys(word)...)
		}
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(key string) bool { return !slices.Contains(own, key) })
	if len(own) > maxNameKeys || len(own) > len(names)+1 {
		return nil
	}
	return names
}

// verbKeys returns the keys of the verbs that only say that something is brought in.
func verbKeys(statement string) []string {
	return keys(strings.Join(slices.DeleteFunc(words.Split(statement), func(word string) bool {
		return !bringing[words.Verb(word)] && !bringing[word] && word != "back" && word != "again"
	}), " "))
}

func without(some, others []string) []string {
	return slices.DeleteFunc(slices.Clone(some), func(key string) bool { return slices.Contains(others, key) })
}
