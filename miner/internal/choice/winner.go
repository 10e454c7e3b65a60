package choice

import (
	"cmp"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

var (
	// speaker matches the words before the choice in "So we have now decided to…".
	speaker = lazy.Regexp(`^(?:(?:from now on|going forward|henceforth|so|now|instead|therefore|here|also|then),? )*` +
		`(?:(?:this (?:pr|change|commit|patch|cl)|this|we|i|let's)(?:'ve|'ll|'re| have| will| are)? )?` +
		`(?:(?:now|just|also|always|deliberately|intentionally) )*` +
		`(?:(?:decided|choose|chose|chosen|opted|elected|agreed|going) to (?:just )?)?`)
	// means is a verb or preposition whose object is the thing chosen.
	means = lazy.Regexp(`(?:^| )(?:(?:should|must|will|now|always) )*(?:use[sd]?|using|adopt(?:s|ed)?|prefer(?:s|red)?|cho(?:o?se|sen)|picked|(?:went|go|going) with|opted for|settled on|(?:switch(?:es|ed)?|mov(?:e|es|ed)|migrate[sd]?|defaults?) to|rel(?:y|ies) on) `)
	// predicate is the verb between a subject and what was chosen for it.
	predicate = lazy.Regexp(` (?:=|(?:(?:should|must|will|now|always) )*(?:is|are|be|stays?|remains?|renders?|returns?|lives? (?:at|in|under)|runs? (?:on|in|as)|go(?:es)? (?:in|through)|stored (?:in|as)))(?: (?:stored|kept|written|implemented|done|handled) (?:in|as|by|with))? `)
	copula    = lazy.Regexp(` (?:is|are|be|stays?|remains?) $`)
	label     = lazy.Regexp(`^([^:,;]{2,40}): `)
)

var opensTopic = words.NewSet("for as in to")

// Winner reads a clause that states a choice without naming what lost, and
// returns what the choice is about and what was chosen, in words that can
// follow "We chose".
func Winner(clause string) (subject, chosen string) { return winner(clause, false) }

// winner is Winner. What a thing "is" can stand for the choice only when it is
// opposed to what it is not; otherwise the whole clause does.
func winner(clause string, opposed bool) (subject, chosen string) {
	clause = strings.TrimRight(clause, ".,;:—–- ")
	spoken := speaker().FindString(words.Outline(clause))
	clause = clause[len(spoken):]
	outline := words.Outline(clause)
	if at := label().FindStringSubmatchIndex(outline); at != nil {
		_, chosen = winner(clause[at[1]:], opposed)
		return clause[:at[3]], chosen
	}
	if at := means().FindStringIndex(outline); at != nil && !negated().MatchString(outline[:at[0]]+" ") {
		// In "X used for Y", what was chosen comes first.
		if next := words.First(clause[at[1]:]); at[0] > 0 && opensTopic[next] {
			topic := headOf(clause[at[1]+len(next):])
			return topic, words.Uncapital(strings.TrimSuffix(words.WithoutAsides(clause[:at[0]]), " is"))
		}
		if name, topic := Option(clause[at[1]:]); name != "" {
			return cmp.Or(topic, words.WithoutAsides(clause[:at[0]])), name
		}
	}
	clause = words.WithoutAsides(clause)
	if action, ok := asAction(clause); ok {
		return "", action
	}
	// What follows a bare "we" is a verb, known or not.
	if first := words.First(clause); strings.HasSuffix(spoken, "we ") && !words.Function[first] && !words.Auxiliary[first] && !strings.HasSuffix(first, "ed") {
		return "", "to " + fit(clause)
	}
	outline = words.Outline(clause)
	if at := predicate().FindStringIndex(outline); at != nil {
		if !opposed && copula().MatchString(outline[at[0]:at[1]]) {
			return clause[:at[0]], fit(clause)
		}
		if name := headOf(clause[at[1]:]); len(name) <= maxOption && len(words.Stems(name)) > 0 && words.First(name) != "not" {
			return clause[:at[0]], name
		}
	}
	if isClause(outline) {
		return "", fit(clause)
	}
	if name, topic := Option(clause); name != "" && topic != "" && (strings.Contains(outline, " for ") || len(tech.In(name)) > 0) {
		return topic, words.Uncapital(name)
	}
	return "", words.Uncapital(fit(clause))
}

// asAction turns "Kept the cache" and "Keep the cache" into "to keep the cache".
func asAction(clause string) (string, bool) {
	first, rest, _ := strings.Cut(clause, " ")
	first = words.Lower(first)
	if first == "always" {
		return asAction(rest)
	}
	if first == "never" || first == "don't" {
		return "not to " + fit(rest), rest != ""
	}
	if first == "do" && words.First(rest) == "not" {
		return "not to " + fit(strings.TrimSpace(rest[len("not"):])), true
	}
	verb := words.Verb(first)
	if verb == "" && ordersAll().MatchString(words.Lower(clause)) && !words.Function[first] && len(tech.In(clause[:len(clause)-len(rest)])) == 0 {
		verb = first
	}
	if verb == "" || rest == "" {
		return "", false
	}
	next := words.First(rest)
	isNoun := alsoNouns[verb] && !words.Past(first) && !words.Function[next]
	if isNoun || words.Auxiliary[next] {
		return "", false
	}
	return "to " + verb + " " + fit(rest), true
}

// ordersAll shows a word to be a verb by its object, as in "Sign all commits".
var ordersAll = lazy.Regexp(`^[a-z]{2,}[^\Wdgsy] (?:all|every|our) `)

// alsoNouns holds the verbs that open a statement as a noun as often as not.
var alsoNouns = words.NewSet("go bundle test cache build file model name process record release report route format log commit default host port sync review work import")

// isClause reports whether a finite verb follows the first word.
func isClause(outline string) bool {
	for i, word := range words.Split(outline) {
		if i > 0 && (words.Auxiliary[word] || isFiniteVerb(word)) {
			return true
		}
	}
	return false
}

// isFiniteVerb reports whether a word is a verb in the past tense or the third person.
func isFiniteVerb(word string) bool {
	verb := words.Verb(word)
	if verb == "" {
		return false
	}
	return words.Past(word) || word != verb && !strings.HasSuffix(word, "ing") && !alsoNouns[verb]
}

// fit keeps a phrase whole if it is short, and its first part otherwise.
func fit(phrase string) string {
	if len(phrase) > maxOption/2 {
		phrase = cmp.Or(headOf(phrase), phrase)
	}
	return words.Shorten(phrase, maxOption)
}

// States reports whether words make a statement, and do not just name a thing.
func States(text string) bool {
	_, action := asAction(text)
	return action || isClause(words.Outline(text))
}
