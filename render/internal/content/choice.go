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
// back. It is empty where the source's words say it as well, or must say it instead.
func (c *Content) opening() string {
	named := c.choiceByName()
	if named != "" && c.sourceNamesBothSides() {
		return ""
	}
	if named != "" {
		return named
	}
	quotes, own := c.passages[decisionKey], c.choiceAsStated()
	sourceSaysMore := len(quotes) > 0 && (!c.restates(quotes[0].Text()) || c.reasonStatesChoice(quotes[0]))
	switch {
	case own != "" && !sourceSaysMore && c.draft.Candidate.Primary.Origin.Tier != adr.TierD:
		return own
	case c.sourceStatesChoice():
		return ""
	case own != "":
		return own
	case c.quotableStatement() != nil, len(quotes) > 0 && !isOrder(c.statement()):
		return ""
	}
	return closed(words.Capital(c.statement())) // no source has the words, so they are a person's
}

// open makes the decision start by stating the choice: in adrbot's sentence, or
// failing that in the source's.
func (c *Content) open() {
	c.openingLine = c.firstSentence()
	if c.openingLine == "" && c.choiceByName() == "" && !c.sourceOpensWell() {
		c.passages[decisionKey] = append(c.quotableStatement(), c.passages[decisionKey]...)
	}
}

// quotableStatement returns the words in which the source put the choice, such as a
// commit's subject, unless there are none or a passage has them already.
func (c *Content) quotableStatement() []adr.Quote {
	primary := c.draft.Candidate.Primary
	if c.direct() || primary.Excerpt == "" {
		return nil
	}
	// A person has put the choice in words that the source lacks.
	if words.Shared(words.Parts(c.statement()), words.Parts(primary.Excerpt)) == 0 {
		return nil
	}
	source, err := adr.NewSource(primary.Origin, primary.Excerpt)
	if err != nil {
		return nil // words that cannot be quoted are left out
	}
	statement, err := source.Quote(prose.Span{End: len(words.WithoutReferences(primary.Excerpt))})
	isPartOfIt := func(q adr.Quote) bool { return holds(primary.Excerpt, q) }
	if err != nil || c.within(statement, decisionKey) || slices.ContainsFunc(c.passages[decisionKey], isPartOfIt) {
		return nil
	}
	return []adr.Quote{statement}
}

// statement is the words that put the choice: the title, unless a person has
// given the choice in other words.
func (c *Content) statement() string {
	title, chosen := c.phrase(c.draft.Candidate.Title), c.phrase(c.draft.Candidate.Claim.Chosen)
	said := title
	for _, q := range c.passages[decisionKey] {
		said += " " + q.Text()
	}
	// "Do not use X here" is claimed as "to drop X".
	if refusing().MatchString(title) {
		said += " drop"
	}
	isOtherWords := chosen != "" && !coveredBy(chosen, said)
	readsAsWell := isAction(chosen) || isOrder(chosen) || !isOrder(title)
	if isOtherWords && readsAsWell || strings.HasPrefix(chosen, refusal) {
		return chosen
	}
	return title
}

func isAction(chosen string) bool {
	return strings.HasPrefix(chosen, "to ") || strings.HasPrefix(chosen, "not to ")
}

// refusing matches the start of an order not to do something.
var refusing = lazy.Regexp(`^(?i:do not|don['’]t|no longer|avoid) `)

// refusal opens the choice of an item that only names a thing, under a heading
// such as "Out of scope". Quoted alone, its words would say the opposite.
const refusal = "to rule out "

// choiceAsStated makes a sentence of the statement, if it is an order, or a name and what it is for.
func (c *Content) choiceAsStated() string {
	statement := c.withoutArea(c.statement())
	negation := refusing().FindString(statement)
	switch action := statement[len(negation):]; {
	case isAction(statement) && (strings.HasPrefix(statement, refusal) || c.quotableStatement() == nil): // no other words can say it
		return "We decided " + withArticles(statement) + "."
	case isAction(statement):
		not, order, _ := strings.Cut(statement, "to ")
		return c.decided(not+"to", order)
	case isOrder(statement):
		return c.decided("to", statement)
	case negation != "" && isOrder(action):
		return c.decided("not to", action)
	}
	// A change's title that is a noun says what it is about, and not what it chose.
	isListed := c.draft.Candidate.Primary.Origin.Place == adr.InFile || len(c.passages[decisionKey]) == 0 && c.draft.Candidate.Primary.Excerpt == ""
	if !isListed || !isNameWithScope(statement) {
		return ""
	}
	// The claim's name has a capital only if it is its own.
	if chosen := c.phrase(c.draft.Candidate.Claim.Chosen); strings.HasPrefix(words.Lower(statement), words.Lower(chosen)) {
		statement = chosen + statement[len(chosen):]
	}
	if name := scopeWord().Split(statement, 2)[0]; c.name(name) != "" {
		return "We chose " + c.name(name) + statement[len(name):] + "."
	}
	return ""
}

// decided makes "We decided to …" of an order. It returns "" unless that is surely English.
func (c *Content) decided(to, order string) string {
	order = asInfinitive(order)
	if !readsWhole(c.withPackagesMarked(order)) {
		return ""
	}
	return closed("We decided " + to + " " + order)
}

// withPackagesMarked puts code marks around the words that the diff shows to be packages,
// and so to need no article.
func (c *Content) withPackagesMarked(text string) string {
	list := strings.Split(text, " ")
	for i, word := range list {
		if slices.ContainsFunc(c.draft.Candidate.Context, func(q adr.Quote) bool { return q.IsFact() && strings.Contains(q.Text(), "`"+word+"`") }) {
			list[i] = "`" + word + "`"
		}
	}
	return strings.Join(list, " ")
}

var closingAside = lazy.Regexp(` \([^()]+\)$`)

// withoutArea takes off the "(scheduler)" that the miner puts after a title. An
// aside that the source has too is part of the statement.
func (c *Content) withoutArea(title string) string {
	aside, said := closingAside().FindString(title), c.draft.Candidate.Primary.Excerpt
	if said == "" || strings.Contains(said, aside) {
		return title
	}
	return strings.TrimSuffix(title, aside)
}

// asInfinitive words an order so that it can follow "to".
func asInfinitive(order string) string {
	first, rest, _ := strings.Cut(order, " ")
	rest = strings.Replace(rest, " and replace with ", " and replace it with ", 1)
	if head, tail, found := strings.Cut(rest, "; "); found && words.Order(strings.TrimPrefix(tail, "always ")) != "" {
		rest = head + " and " + tail
	}
	if last := strings.LastIndex(rest, ", "); listsOrders(rest) {
		rest = rest[:last] + " and " + rest[last+len(", "):]
	}
	return withArticles(strings.TrimSpace(words.Lower(first) + " " + rest))
}

// choiceByName returns "We chose X over Y.", if X and Y surely read as names and
// the sentence loses nothing that the title says.
func (c *Content) choiceByName() string {
	candidate := c.draft.Candidate
	chosen := c.name(candidate.Claim.Chosen)
	if candidate.Claim.Chosen == "" && picking().MatchString(candidate.Title) {
		chosen = c.name(candidate.Title)
	}
	var rejected []string
	for _, option := range c.rejected() {
		if namesNothing(option) {
			return ""
		}
		rejected = append(rejected, c.name(option))
	}
	if chosen == "" || len(rejected) == 0 || slices.Contains(rejected, "") || c.reliesOnTitlesOrder() {
		return ""
	}
	sentence := "We chose " + chosen + " over " + list(rejected) + c.scope() + "."
	if isOrder(candidate.Title) && c.titleSaysItBetter(chosen, sentence) {
		return ""
	}
	return sentence
}

var formerOrLatter = lazy.Regexp(`(?i)\bthe (?:former|latter)\b`)

// reliesOnTitlesOrder reports whether a quote names the two sides by their order in the title.
func (c *Content) reliesOnTitlesOrder() bool {
	quotes := slices.Concat(c.passages[contextKey], c.passages[decisionKey])
	for _, r := range c.reasons {
		quotes = append(quotes, r.Quote)
	}
	return slices.ContainsFunc(quotes, func(q adr.Quote) bool { return formerOrLatter().MatchString(q.Text()) })
}

// titleSaysItBetter reports whether a title that is an order is truer than a
// sentence that names the two sides.
func (c *Content) titleSaysItBetter(chosen, sentence string) bool {
	title, loser := c.draft.Candidate.Title, c.rejected()[0]
	// The last words of "Move the settings to annotations" mean little by themselves.
	isDestination := strings.Contains(title, " to "+chosen) || strings.Contains(title, " using "+chosen)
	namesLoser := coveredBy(loser, title)
	switch {
	case isDestination && isCommonNoun(chosen) && !namesLoser && !picking().MatchString(title):
		return true
	case strings.HasPrefix(title, "Deprecate "): // what lost is still there
		return true
	case movesSomething().MatchString(title), strings.HasPrefix(title, "Change "+loser+" to "): // the two were no rivals
		return true
	case strings.Contains(title, chosen+", ") && !strings.Contains(title, chosen+", not "): // the name is the start of a longer one
		return true
	case !namesLoser && c.direct(): // the person gave the two sides beside the title
		return false
	case !namesLoser && words.Count(loser) > maxNameWords:
		return true
	case !coveredBy(chosen, title): // a winner that is only described needs the words around it
		return strings.HasPrefix(chosen, "a ") && chosen == words.Lower(chosen)
	}
	// What the title has beside the two sides says how far the choice goes.
	return !coveredBy(words.WithoutAsides(title), sentence+" "+exchanging)
}

// exchanging holds the words with which a title only says that one thing gave way to another.
const exchanging = "swap port convert change transition drop remove ditch favor favour deprecated unmaintained legacy usage back"

var movesSomething = lazy.Regexp(`^(?:Move \S.* from|Rename) \S.* to \S`)

func isCommonNoun(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') })
}

// scope returns the words of the title that say where the choice applies, as " for jobs".
func (c *Content) scope() string {
	candidate := c.draft.Candidate
	for _, preposition := range []string{" for ", " in ", " as "} {
		phrase := preposition + candidate.Claim.Subject
		namesLoser := slices.ContainsFunc(candidate.Claim.Rejected, func(loser string) bool { return coveredBy(loser, phrase) || coveredBy(phrase, loser) })
		if strings.HasSuffix(candidate.Title, phrase) && isName(candidate.Claim.Subject) && !namesLoser {
			return withArticles(" " + c.phrase(phrase))
		}
	}
	return ""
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
