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
	f := it.choiceInStatement(text)
	f.Reject(it.listed...)
	if name := clean(text, it.name); len(f.Rejected) == 0 && name != it.statement {
		f.Reject(losersInName(name, f.Chosen)...)
	}
	// A contrast inside a reason is part of the argument, and names no option.
	reasons := it.topic(f).Cued(it.forReasons(text))
	for _, s := range it.sentences[:min(len(it.sentences), 3)] {
		if len(f.Rejected) > 0 || s.Section != passage.Unlabelled && s.Section != passage.Decision {
			continue
		}
		sentence := words.Clean(unargued(text, s.Span, reasons).Of(text))
		// Further on, what stands in brackets is about some detail.
		if s.Span.Start >= it.lead.End && it.lead != it.name {
			sentence = words.WithoutAsides(sentence)
		}
		f = withLosers(f, sentence, it.lead == it.name, s.Span.Start >= it.lead.End && it.lead != it.name)
	}
	f.Reject(reason.Alternatives(it.sentences)...)
	if len(f.Rejected) == 0 && len(reasons) > 0 {
		f.Reject(outdone(words.Clean(reasons[0].Span.Of(text)))...)
	}
	it.choice = tidied(f)
}

// choiceInStatement returns the choice as far as the statement gives it.
func (it item) choiceInStatement(text string) choice.Choice {
	f := choice.Of(it.statement)
	// In notes, an arrow shows a flow far more often than a change.
	if f.Form == choice.FormArrow && tech.Rivals(f.Chosen, f.Losers()) == "" && !choice.States(it.statement) {
		f = choice.Choice{Chosen: it.statement}
	}
	if name, subject := adopted(it.statement); name != "" && f.Form == choice.NoForm {
		f.Subject, f.Chosen = subject, name
	}
	if opening, ok := describes(it.statement); ok && strings.HasPrefix(f.Chosen, "to ") {
		f.Chosen = words.Lower(opening) + strings.TrimPrefix(f.Chosen, "to "+words.Verb(words.Lower(opening)))
	}
	// Where only the decision is set down, the winner is put first.
	if first, second, ok := versus(it.statement); ok && f.Form == choice.NoForm && it.lead != it.name && !strings.Contains(it.statement, ": ") {
		f = choice.Choice{Form: choice.FormVersus, Chosen: first, Rejected: []string{second}}
	}
	if label, _, ok := strings.Cut(it.statement, ": "); ok && f.Subject == "" && isTopic(label) {
		f.Subject = label
	}
	if name := clean(text, it.name); f.Subject == "" && name != it.statement && isTopic(name) {
		f.Subject = name
	}
	if without, ok := strings.CutPrefix(words.Uncapital(f.Chosen), "no "); ok && len(f.Rejected) == 0 && !words.Mentions(without, "without") {
		f = choice.Choice{Subject: f.Subject, Chosen: "to have no " + without, Rejected: []string{without}, Dropped: without}
	}
	if f.Dropped != "" && neverUse(it) != "" {
		f.Chosen, f.Rejected = "not to use "+f.Dropped, []string{f.Dropped}
	}
	if subject, name := convention(it.statement); subject != "" && !f.TwoSided() {
		f.Subject, f.Chosen = subject, cmp.Or(name, f.Chosen)
	}
	return f
}

// participles open the name of an option more often than they tell what was done.
var participles = words.NewSet("shared managed hosted embedded centralized centralised unified isolated generated cached bundled vendored typed")

// describes returns the first word of a statement such as "Shared cache", if it
// is an adjective that looks like a verb.
func describes(statement string) (string, bool) {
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
	_, adjective := describes(first)
	return first, second, first != "" && second != "" && words.Count(first) <= maxSide && (adjective || !choice.States(first))
}

// losersInName reads the heading of an item whose choice is stated below it. Of
// "A vs B", the loser is the side that the choice does not name.
func losersInName(name, chosen string) []string {
	first, second, ok := versus(name)
	if !ok {
		if f := choice.Read(name); f.TwoSided() && words.Shared(words.Parts(f.Chosen), words.Parts(chosen)) > 0 {
			return f.Rejected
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

// outdone returns the option in a reason that opens like "simpler than polling".
func outdone(why string) []string {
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

// unargued returns a sentence up to its reason, or through the first words of a
// reason that opens by naming what is done without.
func unargued(text string, sentence prose.Span, reasons []reason.Found) prose.Span {
	for _, found := range reasons {
		if !sentence.Contains(found.Span) || found.Span.Start == sentence.Start && len(choice.Contrasted(found.Span.Of(text))) > 0 {
			continue
		}
		if sentence.End = found.Span.Start; stance[words.First(found.Span.Of(text))] {
			sentence.End = prose.Clauses(text, found.Span)[0].End
		}
	}
	return sentence
}

// withLosers adds the options that a sentence sets aside. If the item is stated
// only by its heading, a sentence that names both sides says it better. A
// sentence that follows the statement says "not" and "no" of all kinds of things,
// so there they count only if it speaks of what was chosen.
func withLosers(f choice.Choice, sentence string, headed, follows bool) choice.Choice {
	own := choice.Read(sentence)
	if own.TwoSided() && headed {
		return own
	}
	// "Queue on NATS. We chose NATS over Kafka" says the same again, with its loser.
	if own.TwoSided() && choice.Prefers(sentence) && words.Shared(words.Parts(own.Chosen), words.Parts(f.Chosen)) > 0 {
		own.Subject = cmp.Or(own.Subject, f.Subject)
		return own
	}
	if follows && !words.HasAny(words.Lower(sentence), []string{"instead", "rather than", " over "}) && !setsAside(sentence, f) {
		return f
	}
	remark := func(option string) bool { return isRemark(option, sentence) || !choice.Concrete(option) }
	if f.Reject(slices.DeleteFunc(choice.Contrasted(sentence), remark)...); len(f.Rejected) == 0 {
		// If the first thing done without is a remark, so is the rest of its list.
		if excluded := choice.Excluded(sentence); len(excluded) > 0 && !remark(excluded[0]) {
			f.Reject(slices.DeleteFunc(excluded, remark)...)
		}
	} else if heads := choice.Glossed(sentence); len(heads) > 0 && f.Form == choice.NoForm && f.Subject == "" && choice.States(f.Chosen) {
		f.Subject, f.Chosen = f.Chosen, strings.Join(heads, " and ")
	}
	return f
}

// setsAside reports whether a sentence is about the choice, or does no more than name what lost.
func setsAside(sentence string, f choice.Choice) bool {
	const fewWords = 6
	namesWinner := words.Shared(words.Parts(sentence), words.Parts(f.Chosen)) > 0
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
func tidied(f choice.Choice) choice.Choice {
	tidy := func(option string) string {
		if at := afterOption().FindStringIndex(words.Lower(option)); at != nil {
			return option[:at[0]]
		}
		return option
	}
	f.Chosen = tidy(f.Chosen)
	for i, option := range f.Rejected {
		f.Rejected[i] = tidy(option)
	}
	return f
}
