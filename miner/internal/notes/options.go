package notes

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
)

// findChoice reads the statement, and looks in the rest of the item for what lost.
func (it *item) findChoice(text string) {
	c := it.choiceInStatement(text)
	c.Reject(it.listed...)
	if name := clean(text, it.name); len(c.Rejected) == 0 && name != it.statement {
		c.Reject(losersInName(name, c.Chosen)...)
	}
	// A contrast inside a reason is part of the argument, and names no option.
	reasons := it.topic(c).Cued(it.forReasons(text))
	for _, s := range it.sentences[:min(len(it.sentences), 3)] {
		if len(c.Rejected) > 0 || s.Section != passage.Unlabelled && s.Section != passage.Decision {
			continue
		}
		sentence := words.Clean(beforeReason(text, s.Span, reasons).Of(text))
		// Further on, what stands in brackets is about some detail.
		if s.Span.Start >= it.lead.End && it.lead != it.name {
			sentence = words.WithoutAsides(sentence)
		}
		c = withLosers(c, sentence, it.lead == it.name, s.Span.Start >= it.lead.End && it.lead != it.name)
	}
	c.Reject(reason.Alternatives(it.sentences)...)
	if len(c.Rejected) == 0 && len(reasons) > 0 {
		c.Reject(comparedWith(words.Clean(reasons[0].Span.Of(text)))...)
	}
	it.choice = tidied(c)
}

// choiceInStatement returns the choice as far as the statement gives it.
func (it item) choiceInStatement(text string) choice.Choice {
	c := choice.Of(it.statement)
	// In notes, an arrow shows a flow far more often than a change.
	if c.Form == choice.FormArrow && tech.Rivals(c.Chosen, c.Losers()) == "" && !choice.States(it.statement) {
		c = choice.Choice{Chosen: it.statement}
	}
	if name, subject := adopted(it.statement); name != "" && c.Form == choice.NoForm {
		c.Subject, c.Chosen = subject, name
	}
	if opening, ok := leadingAdjective(it.statement); ok && strings.HasPrefix(c.Chosen, "to ") {
		c.Chosen = words.Lower(opening) + strings.TrimPrefix(c.Chosen, "to "+words.Verb(words.Lower(opening)))
	}
	// Where only the decision is set down, the winner is put first.
	if first, second, ok := versus(it.statement); ok && c.Form == choice.NoForm && it.lead != it.name && !strings.Contains(it.statement, ": ") {
		c = choice.Choice{Form: choice.FormVersus, Chosen: first, Rejected: []string{second}}
	}
	if label, _, ok := strings.Cut(it.statement, ": "); ok && c.Subject == "" && isTopic(label) {
		c.Subject = label
	}
	if name := clean(text, it.name); c.Subject == "" && name != it.statement && isTopic(name) {
		c.Subject = name
	}
	if without, ok := strings.CutPrefix(words.Uncapital(c.Chosen), "no "); ok && len(c.Rejected) == 0 && !words.Mentions(without, "without") {
		c = choice.Choice{Subject: c.Subject, Chosen: "to have no " + without, Rejected: []string{without}, Dropped: without}
	}
	if c.Dropped != "" && neverUse(it) != "" {
		c.Chosen, c.Rejected = "not to use "+c.Dropped, []string{c.Dropped}
	}
	if subject, name := convention(it.statement); subject != "" && !c.TwoSided() {
		c.Subject, c.Chosen = subject, cmp.Or(name, c.Chosen)
	}
	return c
}

// participles open the name of an option more often than they tell what was done.
var participles = words.NewSet("shared managed hosted embedded centralized centralised unified isolated generated cached bundled vendored typed")

// leadingAdjective returns the first word of a statement such as "Shared cache", if it
// is an adjective that looks like a verb.
func leadingAdjective(statement string) (string, bool) {
	first, rest, _ := strings.Cut(statement, " ")
	return first, participles[words.Lower(first)] && !words.Function[words.First(rest)]
}

var versusMark = lazy.Regexp(` (?:vs\.?|versus) `)

// maxSide is the number of words above which one side of "A vs B" is a clause.
const maxSide = 5

// versus reads words of the form "A vs B".
func versus(phrase string) (first, second string, ok bool) {
	at := versusMark().FindStringIndex(words.Outline(phrase))
	if at == nil {
		return "", "", false
	}
	first = phrase[strings.LastIndex(phrase[:at[0]], ":")+1 : at[0]]
	first = strings.TrimSpace(words.WithoutAsides(first))
	second, _ = choice.Option(phrase[at[1]:])
	if first == "" || second == "" || words.Count(first) > maxSide {
		return first, second, false
	}
	_, adjective := leadingAdjective(first)
	return first, second, adjective || !choice.States(first)
}

// losersInName reads the heading of an item whose choice is stated below it. Of
// "A vs B", the loser is the side that the choice does not name.
func losersInName(name, chosen string) []string {
	first, second, ok := versus(name)
	if !ok {
		if c := choice.Read(name); c.TwoSided() && words.Shared(words.Parts(c.Chosen), words.Parts(chosen)) > 0 {
			return c.Rejected
		}
		return nil
	}
	parts := words.Parts(chosen)
	switch a, b := words.Shared(words.Parts(first), parts), words.Shared(words.Parts(second), parts); {
	case a > b:
		return []string{second}
	case b > a:
		return []string{first}
	}
	return nil
}

var comparison = lazy.Regexp(`^(?:\S+ ){0,2}?(?:\w+er|more|less) (?:\S+ ){0,3}?than `)

// comparedWith returns the option in a reason that opens like "simpler than polling".
func comparedWith(why string) []string {
	outline := words.Outline(why)
	at := comparison().FindStringIndex(outline)
	if at == nil || words.Mentions(outline[:at[1]], "rather") {
		return nil
	}
	name, _ := choice.Option(why[at[1]:])
	if first := words.First(name); first == "" || first[0] <= '9' || words.Past(first) || words.Auxiliary.Find(name) != "" {
		return nil
	}
	return []string{name}
}

// beforeReason returns a sentence up to its reason, or through the first words of a
// reason that opens by naming what is done without.
func beforeReason(text string, sentence prose.Span, reasons []reason.Found) prose.Span {
	for _, found := range reasons {
		if !sentence.Contains(found.Span) || found.Span.Start == sentence.Start && len(choice.Contrasted(found.Span.Of(text))) > 0 {
			continue
		}
		sentence.End = found.Span.Start
		if stance[words.First(found.Span.Of(text))] {
			sentence.End = prose.Clauses(text, found.Span)[0].End
		}
	}
	return sentence
}

// withLosers adds the options that a sentence sets aside. If the item is stated
// only by its heading, a sentence that names both sides says it better. A
// sentence that follows the statement says "not" and "no" of all kinds of things,
// so there they count only if it speaks of what was chosen.
func withLosers(c choice.Choice, sentence string, headed, follows bool) choice.Choice {
	own := choice.Read(sentence)
	if own.TwoSided() && headed {
		return own
	}
	// "Queue on NATS. We chose NATS over Kafka" says the same again, with its loser.
	if own.TwoSided() && choice.Prefers(sentence) && words.Shared(words.Parts(own.Chosen), words.Parts(c.Chosen)) > 0 {
		own.Subject = cmp.Or(own.Subject, c.Subject)
		return own
	}
	if follows && !words.HasAny(words.Lower(sentence), []string{"instead", "rather than", " over "}) && !setsAside(sentence, c) {
		return c
	}
	remark := func(option string) bool { return isRemark(option, sentence) || !choice.Concrete(option) }
	c.Reject(slices.DeleteFunc(choice.Contrasted(sentence), remark)...)
	if len(c.Rejected) == 0 {
		// If the first thing done without is a remark, so is the rest of its list.
		if excluded := choice.Excluded(sentence); len(excluded) > 0 && !remark(excluded[0]) {
			c.Reject(slices.DeleteFunc(excluded, remark)...)
		}
	} else if heads := choice.Glossed(sentence); len(heads) > 0 && c.Form == choice.NoForm && c.Subject == "" && choice.States(c.Chosen) {
		c.Subject, c.Chosen = c.Chosen, strings.Join(heads, " and ")
	}
	return c
}

// setsAside reports whether a sentence is about the choice, or does no more than name what lost.
func setsAside(sentence string, c choice.Choice) bool {
	const fewWords = 6
	namesWinner := words.Shared(words.Parts(sentence), words.Parts(c.Chosen)) > 0
	return namesWinner || len(tech.In(sentence)) > 0 || stance[words.First(sentence)] && words.Count(sentence) <= fewWords
}

var reported = lazy.Regexp(`^\S+ (?:.* )?(?:\w+ed|yet|changes?|left|found)$| (?:keeps|makes|means) |\b(?:errors?|issues?|regressions?)\b`)

// isRemark reports whether the words after "no" or "not" tell how things stand,
// as "no errors found" and "no restart needed" do, and so name no option.
func isRemark(option, sentence string) bool {
	before, after, _ := strings.Cut(sentence, option)
	next, lower := words.First(after), words.Lower(option)
	if next == "needed" || next == "required" || words.Mentions(lower, "needed") {
		return true
	}
	return before == "Not " && strings.HasSuffix(lower, "ed") || strings.HasSuffix(words.Lower(before), "no ") && reported().MatchString(lower)
}

var afterOption = lazy.Regexp(`(?: (?:was|is|were|are))? (?:chosen|selected|preferred|picked)$| (?:as )?per (?:\S+\.md|(?:the )?(?:plan|spec|research|user))\b.*$| (?:→|->) .*`)

// tidied takes off each option the words that only tell of the choosing, or of what followed.
func tidied(c choice.Choice) choice.Choice {
	tidy := func(option string) string {
		if at := afterOption().FindStringIndex(words.Lower(option)); at != nil {
			return option[:at[0]]
		}
		return option
	}
	c.Chosen = tidy(c.Chosen)
	for i, option := range c.Rejected {
		c.Rejected[i] = tidy(option)
	}
	return c
}
