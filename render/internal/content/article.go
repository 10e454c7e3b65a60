package content

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// Titles leave out "the" and "a". This file puts them back into adrbot's own sentences,
// where it surely belongs.

var (
	// countNouns name one part of a program, and cannot go without an article.
	countNouns = words.NewSet(`directory folder package crate module integration dependency library backend engine linter
		formatter parser encoder command subcommand flag option feature plugin framework trait experiment endpoint
		macro implementation fork system hook function method interface script wrapper helper iterator validator client driver
		runner algorithm protocol format file database queue approach mechanism strategy scheme layer model tool api repository runtime`)
	// articles holds the opening words that call for another article than "the", or for none.
	articles = map[string]string{
		"own": "our ", "custom": "a ", "single": "a ", "separate": "a ", "dedicated": "a ", "shared": "a ", "simple": "a ",
		"generic": "a ", "external": "an ", "internal": "an ", "one": "",
	}
	headEnd = lazy.Regexp(`[,;]| (?:for|in|on|of|to|from|with|as|instead|rather|which|that) `)
	// takesObject matches a verb whose object is a thing that exists.
	takesObject = lazy.Regexp(`^(?:to )?(?:remove|drop|delete|deprecate|use|adopt|keeping|(?:switch|migrate|move) to) `)
	// makesObject matches a verb whose object is new.
	makesObject = lazy.Regexp(`^(?:to )?(?:add|implement|introduce|create) `)
)

// withArticle turns "billing module" into "the billing module".
func withArticle(phrase string) string {
	if strings.HasPrefix(phrase, "dependency on ") {
		return "the " + phrase
	}
	head := phrase
	if at := headEnd().FindStringIndex(phrase); at != nil {
		head = phrase[:at[0]]
	}
	list := strings.Fields(head)
	if len(list) < 2 || len(list) > maxNameWords || !countNouns[words.Lower(list[len(list)-1])] {
		return phrase
	}
	first := words.Lower(list[0])
	isFunctionWord := func(word string) bool { return words.Function[words.Lower(word)] && word != "and" }
	if article, isKnown := articles[first]; isKnown && !slices.ContainsFunc(list[1:], isFunctionWord) {
		return article + phrase
	}
	if determiners[first] || strings.HasSuffix(first, "'s") || slices.ContainsFunc(list, isFunctionWord) {
		return phrase
	}
	return "the " + phrase
}

// withObjectArticle turns "drop billing module" into "drop the billing module".
func withObjectArticle(action string) string {
	if verb := makesObject().FindString(action); verb != "" {
		return verb + withIndefiniteArticle(action[len(verb):])
	}
	verb := takesObject().FindString(action)
	if verb == "" {
		return action
	}
	return verb + withArticle(action[len(verb):])
}

// withIndefiniteArticle turns "retry queue" into "a retry queue". It leaves a phrase
// alone unless its spelling tells "a" from "an".
func withIndefiniteArticle(phrase string) string {
	definite := withArticle(phrase)
	switch {
	case definite != "the "+phrase:
		return definite
	case strings.ContainsAny(phrase[:1], "aeio"):
		return "an " + phrase
	case strings.ContainsAny(phrase[:1], "bcdfgjklmnpqrstvwyz"):
		return "a " + phrase
	}
	return phrase
}

// doublesLast holds the verbs whose last letter is doubled before "ing".
var doublesLast = words.NewSet("run set put get drop ship skip stop wrap pin log map commit split embed swap tag")

// asGerund turns "poll the API" into "polling the API", so that it does not read as an order.
func asGerund(option string) string {
	verb, rest, _ := strings.Cut(option, " ")
	if words.Verb(verb) != verb || words.Count(rest) < 3 || isName(option) || !isOrder(option) {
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
var opensPhrase = words.NewSet("a an the our keeping depending leaving using")

// asItem words an option as the start of a bullet.
func asItem(option string) string {
	first, _, hasMore := strings.Cut(option, " ")
	option = withObjectArticle(option)
	if hasMore && opensPhrase[first] {
		return strings.ToUpper(option[:1]) + option[1:]
	}
	return option
}
