package content

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// picking is a verb that only says that what follows was chosen.
var picking = lazy.Regexp(`(?i)^(?:we(?: will|'ll)? )?(?:to )?(?:use|adopt|choose|chose|pick|prefer|go with|(?:switch|move|migrate) to) +`)

// opening returns adrbot's own sentence for the choice, which the miner reads
// back. It is empty where the source's words say it as well.
func (c *Content) opening() string {
	if named := c.choiceByName(); named != "" {
		if c.sourceNamesBothSides() {
			return ""
		}
		return named
	}
	quotes, own := c.passages[decisionKey], c.choiceAsStated()
	sourceSaysMore := len(quotes) > 0 && !c.restates(quotes[0].Text())
	switch {
	case own != "" && !sourceSaysMore && c.draft.Candidate.Primary.Origin.Tier != adr.TierD:
		return own
	case c.sourceStatesChoice():
		return ""
	case own != "", len(quotes) > 0:
		return own
	}
	return closed(words.Capital(c.statement()))
}

// statement is the words that put the choice: the title, unless a person has
// given the choice in other words.
func (c *Content) statement() string {
	title, chosen := c.phrase(c.draft.Candidate.Title), c.phrase(c.draft.Candidate.Claim.Chosen)
	said := title
	for _, q := range c.passages[decisionKey] {
		said += " " + q.Text()
	}
	switch {
	case chosen != "" && !coveredBy(chosen, said), strings.HasPrefix(chosen, refusal):
		return chosen
	}
	return title
}

// refusal opens the choice of an item that only names a thing, under a heading
// such as "Out of scope". Quoted alone, its words would say the opposite.
const refusal = "to rule out "

// choiceAsStated makes a sentence of the statement, if it is an order or a name.
func (c *Content) choiceAsStated() string {
	statement := c.statement()
	switch {
	case strings.HasPrefix(statement, "to "), strings.HasPrefix(statement, "not to "):
		return "We decided " + withObjectArticle(statement) + "."
	case isOrder(statement):
		first, rest, _ := strings.Cut(statement, " ")
		return "We decided to " + withObjectArticle(words.Lower(first)+" "+rest) + "."
	case isNameWithScope(statement) && (c.draft.Candidate.Primary.Origin.Place == adr.InFile || len(c.passages[decisionKey]) == 0):
		// The claim's name has a capital only if it is its own.
		if chosen := c.phrase(c.draft.Candidate.Claim.Chosen); strings.HasPrefix(words.Lower(statement), words.Lower(chosen)) {
			statement = chosen + statement[len(chosen):]
		}
		return "We chose " + midSentence(statement) + "."
	}
	return ""
}

// choiceByName returns "We chose X over Y.", if X and Y read as names.
func (c *Content) choiceByName() string {
	candidate := c.draft.Candidate
	chosen := c.name(candidate.Claim.Chosen)
	if candidate.Claim.Chosen == "" && picking().MatchString(candidate.Title) {
		chosen = c.name(candidate.Title)
	}
	var rejected []string
	for _, option := range c.rejected() {
		rejected = append(rejected, c.name(option))
	}
	if chosen == "" || len(rejected) == 0 || slices.Contains(rejected, "") {
		return ""
	}
	// The last words of "Move the settings to annotations" mean little by themselves.
	isDestination := strings.Contains(candidate.Title, " to "+chosen) || strings.Contains(candidate.Title, " using "+chosen)
	isPicked := picking().MatchString(candidate.Title) || coveredBy(rejected[0], candidate.Title)
	if isDestination && !isPicked && isOrder(candidate.Title) && isCommonNoun(chosen) {
		return ""
	}
	if movesSomething().MatchString(candidate.Title) { // its two places were no rivals
		return ""
	}
	return "We chose " + chosen + " over " + list(rejected) + c.scope() + "."
}

var movesSomething = lazy.Regexp(`^Move \S.* from \S.* to \S`)

func isCommonNoun(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') })
}

// scope returns the words of the title that say where the choice applies, as " for jobs".
func (c *Content) scope() string {
	candidate := c.draft.Candidate
	for _, preposition := range []string{" for ", " in ", " as "} {
		phrase := preposition + candidate.Claim.Subject
		namesLoser := slices.ContainsFunc(candidate.Claim.Rejected, func(loser string) bool { return coveredBy(loser, phrase) })
		if strings.HasSuffix(candidate.Title, phrase) && isName(candidate.Claim.Subject) && !namesLoser {
			return " " + c.phrase(phrase)
		}
	}
	return ""
}

// sourceStatesChoice reports whether the words that open the decision say what the title does.
func (c *Content) sourceStatesChoice() bool {
	if c.draft.Candidate.Primary.Origin.Tier == adr.TierD && c.draft.Candidate.Primary.Excerpt != "" {
		return true
	}
	quotes := c.passages[decisionKey]
	if len(quotes) == 0 || strings.HasPrefix(c.draft.Candidate.Claim.Chosen, refusal) {
		return false
	}
	title, first := words.Parts(c.draft.Candidate.Title), prose.FirstSentence(quotes[0].Text())
	shared := words.Shared(title, words.Parts(first))
	if quotes[0].IsAnswer() && c.direct() {
		return 2*shared > len(title)
	}
	if c.draft.Candidate.Primary.Origin.Place == adr.InFile {
		return 2*shared >= len(title)
	}
	// In a description, a sentence may use the title's words and only explain them.
	return announces(first) && 2*shared >= len(title)
}

var announcement = lazy.Regexp(`\b(?:th(?:is|e) (?:pr|pull request|change|commit|patch|cl)|let's|instead|(?:is|are|we) now|now \w+s|decided|chose)\b|^(?:this|we|i) (?:\w+(?:s|ed)|have|will)\b|^(?:we|i)'\w+ `)

// announces reports whether a sentence says what a change does.
func announces(sentence string) bool {
	first := words.First(sentence)
	return announcement().MatchString(words.Lower(prose.Flatten(sentence))) || words.Verb(first) != "" && !strings.HasSuffix(first, "ing")
}

// sourceNamesBothSides reports whether the source's first passage holds the whole
// choice and more, so that to name the sides again would be to repeat it.
func (c *Content) sourceNamesBothSides() bool {
	quotes, claim := c.passages[decisionKey], c.draft.Candidate.Claim
	if len(quotes) == 0 || !quoted(quotes[0]) || c.restates(quotes[0].Text()) || c.onlyNamesSides(quotes[0]) {
		return false
	}
	first := quotes[0].Text()
	isStatement := c.draft.Candidate.Primary.Origin.Place == adr.InFile || announces(prose.FirstSentence(first))
	return isStatement && coveredBy(claim.Chosen, first) && coveredBy(claim.Rejected[0], first)
}

// onlyNamesSides reports whether a passage is one short sentence that says what
// won and what lost, with at most a word or two beside what the record says anyway.
func (c *Content) onlyNamesSides(q adr.Quote) bool {
	const fewWords = 2
	candidate, text := c.draft.Candidate, q.Text()
	claim := candidate.Claim
	if !quoted(q) || len(claim.Rejected) == 0 || prose.FirstSentence(text) != text || !coveredBy(claim.Chosen+" "+claim.Rejected[0], text) {
		return false
	}
	said := words.Parts(text)
	known := words.Parts(candidate.Title + " " + claim.Chosen + " " + strings.Join(claim.Rejected, " ") + " pr change commit")
	return len(said)-words.Shared(said, known) <= fewWords
}

// coveredBy reports whether a text has every word of a phrase that carries meaning.
func coveredBy(phrase, text string) bool {
	parts := words.Parts(phrase)
	return words.Shared(parts, words.Parts(text)) == len(parts)
}

// closed ends a sentence with a full stop, unless it has a mark already.
func closed(sentence string) string {
	if strings.HasSuffix(sentence, "!") || strings.HasSuffix(sentence, "?") {
		return sentence
	}
	return sentence + "."
}

// rejected lists the options that lost, each once.
func (c *Content) rejected() []string {
	var options []string
	seen := map[string]bool{}
	for _, option := range c.draft.Candidate.Claim.Rejected {
		if key := essence(option); c.phrase(option) != "" && !seen[key] {
			options, seen[key] = append(options, option), true
		}
	}
	return options
}

// phrase makes a part of the claim safe inside a sentence.
func (c *Content) phrase(text string) string {
	return c.inline(strings.TrimRight(text, ".,;: \t\r\n"), c.draft.Candidate.Primary.Origin)
}

// name words an option so that it can follow "chose" or "over". It returns "" if it cannot.
func (c *Content) name(option string) string {
	name := picking().ReplaceAllString(c.phrase(option), "")
	if !isName(name) {
		return ""
	}
	return withArticle(midSentence(name))
}

// object is the option's name, or else its words in quotation marks.
func (c *Content) object(option string) string {
	if name := c.name(option); name != "" {
		return name
	}
	return "“" + c.phrase(option) + "”"
}
