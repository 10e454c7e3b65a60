package direct

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

// This file reads "X over Y" where X or Y is a whole phrase. In a mined text, "over" is
// mostly a preposition, so package choice takes it only between names. Here it is the
// form that people are asked for, so it is mostly a contrast.

var (
	// decider matches the words that only say who decided.
	decider = lazy.Regexp(`(?i)^(?:let's |(?:we|i)(?:'ll|'ve| will| have)? )?(?:(?:decided|agreed|chose|opted) to )?`)
	// choosingVerb matches a verb whose object is what was chosen.
	choosingVerb = lazy.Regexp(`(?i)^(?:use|using|prefer|choose|chose|pick|picked|adopt|go with|went with|favou?r) `)
	// quantity matches what follows "over" in "over 10 MB" and "over the wire".
	quantity = lazy.Regexp(`(?i)^(?:[$~]?\d[\d.,]*(?:[kmg]b?|s|ms|%)?(?: |$)|(?:two|three|four|five|six|ten|several|many|all|each|every) |(?:a|one) (?:day|week|month|year)$|time$|the (?:wire|network|internet|weekend|next|last|limit)\b)`)

	// particleVerbs take "over" as part of the verb: "hand over", "iterate over".
	particleVerbs = words.NewSet("hand take switch roll carry fail move cut go start left all iterate loop map hover control precedence priority abstraction wrapper layer")
	// transportVerbs take "over" for the way that something travels: "send events over gRPC".
	transportVerbs = words.NewSet("send serve stream spread connect communicate talk tunnel expose transfer sync ship deliver replicate fetch call access route")
	transports     = words.NewSet("vpn tls mtls ssh http https tcp udp")
)

// cutAtOver splits a statement at the "over" that sets one option against
// another. The first part is without the words that say who decided.
func cutAtOver(statement string) (chosen, rejected string, ok bool) {
	statement = choice.Bare(statement)
	outline := words.Outline(statement)
	at := strings.LastIndex(outline, " over ")
	if at < 0 {
		return "", "", false
	}
	chosen, rejected = strings.TrimRight(statement[:at], ", "), statement[at+len(" over "):]
	chosen = chosen[len(decider().FindString(chosen)):]
	before := words.Split(chosen)
	if len(before) == 0 || strings.Contains(outline[:at], ": ") { // a preamble is taken off first
		return "", "", false
	}
	// A second "over" is a contrast, and so is one before another action.
	isPlainContrast := strings.Contains(outline[:at], " over ") || isGerund(words.First(rejected))
	isAmount := quantity().MatchString(rejected) && !quantity().MatchString(chosen)
	isTransport := transportVerbs[before[0]] || transports.Find(rejected) != "" && transports.Find(chosen) == "" && choice.States(chosen)
	isPreposition := particleVerbs[before[len(before)-1]] || isTransport || isAmount
	return chosen, rejected, isPlainContrast || !isPreposition
}

// readOver corrects what package choice made of a statement, if it missed an
// "over" or kept only a few words of the phrase before it.
func readOver(statement string, f choice.Choice) choice.Choice {
	chosen, rejected, ok := cutAtOver(statement)
	if !ok || f.TwoSided() && f.Form != choice.FormOver {
		return f
	}
	chosen = chosen[len(choosingVerb().FindString(chosen)):]
	missing := slices.DeleteFunc(words.Split(chosen), func(word string) bool {
		return word == "keep" || words.Function[word] || slices.Contains(words.Split(f.Chosen+" "+f.Subject), word)
	})
	isWhole := len(missing) == 0 && (f.Subject == "" || strings.Contains(chosen, " for "+f.Subject))
	if f.TwoSided() && isWhole {
		return f
	}
	// Winner puts an action in the form "to store timestamps in UTC".
	if _, action := choice.Winner(chosen); strings.HasPrefix(action, "to ") && !isGerund(words.First(chosen)) {
		chosen = action
	}
	return choice.Choice{Form: choice.FormOver, Chosen: chosen, Rejected: []string{rejected}}
}

// overTitle words "X over Y" as a title, if X is more than a name. "Instead of"
// reads well after any phrase, which "Use X, not Y" does not.
func overTitle(statement string, f choice.Choice) (title string, ok bool) {
	chosen, rejected, ok := cutAtOver(statement)
	if !ok || f.Form != choice.FormOver || choosingVerb().MatchString(chosen) || isName(f.Chosen) {
		return "", false
	}
	if first := words.First(chosen); first == "a" || first == "an" || first == "one" || first == "the" {
		chosen = "use " + first + chosen[len(first):]
	}
	return choice.Title(capital(chosen)+" instead of "+rejected, choice.Choice{}), true
}

// capital starts a plain word with a capital, and leaves a name such as gRPC alone.
func capital(text string) string {
	if first, _, _ := strings.Cut(text, " "); !plainWord().MatchString(first) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

var plainWord = lazy.Regexp(`^[a-z]+$`)

// isName reports whether an option can follow "Use".
func isName(option string) bool {
	all := words.Split(option)
	isPhrase := len(all) > 1 && (opensPhrase(all[0]) || slices.ContainsFunc(all[1:], isLinkingWord))
	return !isPhrase && !choice.States(option)
}

func opensPhrase(word string) bool { return isGerund(word) || word == "not" || word == "to" }

func isLinkingWord(word string) bool {
	return word == "over" || words.Function[word] && word != "and" && word != "of"
}

func isGerund(word string) bool { return len(word) > 4 && strings.HasSuffix(word, "ing") }
