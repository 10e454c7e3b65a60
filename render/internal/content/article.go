package content

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// Titles leave out "the" and "a". This file puts them back into adrbot's own sentences,
// where it surely belongs.

var (
	// singlesOut holds the opening words after which any noun needs "the".
	singlesOut = words.NewSet("default minimum maximum main entire whole")
	// singlesOutOne holds those after which one thing does.
	singlesOutOne = words.NewSet("old original existing built-in builtin")
	// takesA holds the nouns that take "a" when they stand alone.
	takesA = words.NewSet("makefile justfile dockerfile subdirectory subfolder")
	// articles holds the opening words that call for another article than "the", or for none.
	articles = map[string]string{
		"own": "our ", "custom": "a ", "single": "a ", "separate": "a ", "dedicated": "a ", "shared": "a ", "simple": "a ",
		"generic": "a ", "external": "an ", "one": "", "global": "a ", "newer": "a ", "different": "a ", "hand-written": "a ", "maintained": "a ",
		"tiny": "a ", "small": "a ", "smaller": "a ", "simpler": "a ", "lightweight": "a ", "minimal": "a ", "proper": "a ",
	}
	// phraseEnd matches what ends one noun phrase, and perhaps opens another.
	phraseEnd = lazy.Regexp(`[,;] ?| \(| (?:instead of|rather than|in favou?r of|for|in|into|on|of|to|from|with|by|as|over|under|via|using|instead|which|that) `)
	// picksObject matches a verb whose object is what won.
	picksObject = lazy.Regexp(`^(?:to )?(?:(?:switch|migrate|move) (?:back )?to|use|adopt) `)
	// endsObject matches a verb whose object exists, and may be a package that is named by a common noun.
	endsObject = lazy.Regexp(`^(?:to )?(?:(?:switch|migrate|move) from|remove|drop|delete|deprecate|keeping|replace|nuke|vendor|unvendor|retire|disable|enable|rename|stop (?:using|reading)) `)
	// changesObject matches a verb whose object is a part of the program.
	changesObject = lazy.Regexp(`^(?:to )?(?:switch|migrate|move|convert|port|rewrite|rework|redesign|refactor|reformat|restructure|simplify|moderni[sz]e|improve|refine|reorgani[sz]e|overhaul|unify|split|change) `)
	// makesObject matches a verb whose object is new.
	makesObject = lazy.Regexp(`^(?:to )?(?:add|implement|introduce|create) `)
	// secondOrder matches where a title surely goes on to another order.
	secondOrder = lazy.Regexp(` and (?:use|add|remove|drop|replace|introduce|implement|simplify) `)
	// namesSide holds the words after which a title names the other side of its choice.
	namesSide = words.NewSet("with from into instead rather favor favour")
)

// withArticle turns "billing module" into "the billing module".
func withArticle(phrase string) string {
	if strings.HasPrefix(phrase, "dependency on ") {
		return "the " + phrase
	}
	if phrase == "fork" || strings.HasPrefix(phrase, "fork of ") {
		return "a " + phrase
	}
	list := strings.Fields(headOf(phrase))
	if len(list) == 1 && takesA[words.Lower(list[0])] {
		return "a " + phrase
	}
	if len(list) < 2 || len(list) > maxNameWords {
		return phrase
	}
	isPair := slices.ContainsFunc(list[:2], func(word string) bool { return word == "and" || word == "+" })
	if isPair || !endsWithCountNoun(list) && !isSingledOut(list) {
		return phrase
	}
	first := words.Lower(list[0])
	isFunctionWord := func(word string) bool { return words.Function[words.Lower(word)] && word != "and" }
	if article, isKnown := articles[first]; isKnown && !slices.ContainsFunc(list[1:], isFunctionWord) {
		return article + phrase
	}
	isPossessed := slices.ContainsFunc(list, func(word string) bool { return strings.HasSuffix(word, "'s") })
	if determiners[first] || isPossessed || slices.ContainsFunc(list, isFunctionWord) || holdsAction(list) {
		return phrase
	}
	return "the " + phrase
}

// isSingledOut reports whether the first of some words calls for "the", whatever their noun.
func isSingledOut(list []string) bool {
	last := list[len(list)-1]
	isMany := strings.HasSuffix(last, "s") && !strings.Contains(last, ".")
	isOne := !isMany && (!isCommonNoun(last) || !massNoun().MatchString(last))
	return singlesOut[list[0]] || singlesOutOne[list[0]] && isOne
}

// endsWithCountNoun reports whether some words end with a common noun. With a capital
// it is part of a name, as in "React Router".
func endsWithCountNoun(list []string) bool {
	last := list[len(list)-1]
	return words.CountNouns[last] || last == strings.ToUpper(last) && words.CountNouns[words.Lower(last)]
}

// holdsAction reports whether some words tell of doing something, as "parsing header"
// and "X and add cache" do.
func holdsAction(list []string) bool {
	if i := slices.Index(list, "and"); i >= 0 {
		return words.Order(strings.Join(list[i+1:], " ")) != ""
	}
	return strings.HasSuffix(list[0], "ing") && words.Verb(list[0]) != "" && !activities[list[0]]
}

// activities holds the verbs whose "-ing" form says what a part is for, as in "logging framework".
var activities = words.NewSet("logging caching testing routing rendering parsing formatting mocking bundling blocking hashing")

// placeWords holds the words after which a part of the program is one that exists.
var placeWords = words.NewSet("for in into on of to from as under")

// withArticles turns "move billing module to payments service" into "move the billing
// module to the payments service".
func withArticles(action string) string {
	if at := secondOrder().FindStringIndex(words.Outline(action)); at != nil && words.Count(action[:at[0]]) > 1 {
		return withArticles(action[:at[0]]) + " and " + withArticles(action[at[0]+len(" and "):])
	}
	for _, at := range slices.Backward(phraseEnd().FindAllStringIndex(words.Outline(action), -1)) {
		phrase := action[at[1]:]
		if action[at[0]:at[1]] == " as " && words.CountNouns[headOf(phrase)] {
			action = action[:at[1]] + withIndefiniteArticle(phrase)
		} else if placeWords[strings.TrimSpace(action[at[0]:at[1]])] && !mayBeOrder(phrase) && !strings.Contains(headOf(phrase), " and ") {
			action = action[:at[1]] + withArticle(phrase)
		}
	}
	return withObjectArticle(action)
}

// mayBeOrder reports whether some words may open with a verb, as "parse header" does.
func mayBeOrder(phrase string) bool {
	first := words.First(phrase)
	return words.Order(first+" the") == first && !singlesOut[first] && articles[first] == "" && !orderOrNoun[first]
}

// withObjectArticle turns "replace billing module with custom parser" into "replace
// the billing module with a custom parser".
func withObjectArticle(action string) string {
	if verb := makesObject().FindString(action); verb != "" {
		return verb + withIndefiniteArticle(action[len(verb):])
	}
	verb := cmp.Or(picksObject().FindString(action), endsObject().FindString(action), changesObject().FindString(action))
	if verb == "" {
		return action
	}
	object := action[len(verb):]
	for _, at := range slices.Backward(phraseEnd().FindAllStringIndex(words.Outline(object), -1)) {
		if namesSide.Find(object[at[0]:at[1]]) != "" {
			object = object[:at[1]] + withArticle(object[at[1]:])
		}
	}
	switch articled := withArticle(object); {
	case picksObject().MatchString(verb):
		return verb + articled
	case articled == "a "+object, articled == "an "+object, changesObject().FindString(action) == verb && words.CountNouns[headOf(object)]:
		return verb + "the " + object
	default:
		return verb + articled
	}
}

// headOf returns the first noun phrase of some words.
func headOf(phrase string) string {
	if at := phraseEnd().FindStringIndex(phrase); at != nil {
		return phrase[:at[0]]
	}
	return phrase
}

// spokenAsWord matches a word that starts with a consonant, and is not spelled out as "smtp" is.
var spokenAsWord = lazy.Regexp(`^(?:(?i:[bcdfgjklmnpqrstvwyz])[a-z]{0,2}[aeiouy]|h(?:ook|elper|andler|eader))`)

// withIndefiniteArticle turns "retry queue" into "a retry queue". It leaves a phrase
// alone unless its spelling tells "a" from "an".
func withIndefiniteArticle(phrase string) string {
	definite := withArticle(phrase)
	switch {
	case definite != "the "+phrase && !words.CountNouns[headOf(phrase)]:
		return definite
	case strings.ContainsAny(phrase[:1], "`\""): // its name singles it out
		return definite
	case strings.ContainsAny(phrase[:1], "aeio"):
		return "an " + phrase
	case spokenAsWord().MatchString(phrase):
		return "a " + phrase
	}
	return phrase
}

// doublesLast holds the verbs whose last letter is doubled before "ing".
var doublesLast = words.NewSet("run set put get drop ship skip stop wrap pin log map commit split embed swap tag")

// asGerund turns "poll the API" into "polling the API", so that it does not read as an order.
func asGerund(option string) string {
	verb, rest, _ := strings.Cut(option, " ")
	if words.Verb(verb) != verb || words.Count(rest) < 2 || isName(option) || !isOrder(option) {
		return option
	}
	switch {
	case doublesLast[verb]:
		verb += verb[len(verb)-1:]
	case !strings.HasSuffix(verb, "ee"):
		verb = strings.TrimSuffix(verb, "e")
	}
	return words.Capital(verb+"ing") + " " + rest
}

// opensPhrase holds the words that are never part of a name, and so take a capital at the start of a line.
var opensPhrase = words.NewSet(`a an the our in on several most custom manual manually plain regular separate individual global local static dynamic
	always never one only full requirements textual plaintext string-based hand-written hand-rolled`)

// asItem words an option as the start of a bullet.
func asItem(option string) string {
	if isName(option) {
		option = withArticle(option)
	}
	option = withObjectArticle(option)
	first, _, hasMore := strings.Cut(option, " ")
	isInflected := strings.HasSuffix(first, "ing") || strings.HasSuffix(first, "ally") || words.Past(first)
	switch {
	case hasMore && opensPhrase[first]:
		return strings.ToUpper(option[:1]) + option[1:]
	case hasMore && isInflected:
		return words.Capital(option)
	}
	return option
}
