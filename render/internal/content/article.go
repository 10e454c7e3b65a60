package content

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// Titles leave out "the". This file puts it back into adrbot's own sentences,
// where it surely belongs.

var (
	// countNouns name one part of a program, and cannot go without an article.
	countNouns = words.NewSet(`directory folder package crate module integration dependency library backend engine linter
		formatter parser encoder command subcommand flag option feature plugin framework trait experiment endpoint`)
	// indefinite holds the words that would take "a" or "our" as often as "the".
	indefinite = words.NewSet("own custom new single separate dedicated shared simple one generic external internal")
	headEnd    = lazy.Regexp(`[,;]| (?:for|in|on|to|from|with|as|instead|rather|which|that) `)
	// takesObject matches a verb whose object is a thing that exists.
	takesObject = lazy.Regexp(`^(?:to )?(?:remove|drop|delete|deprecate|use|adopt|keeping|(?:switch|migrate|move) to) `)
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
	if len(list) < 2 || len(list) > maxNameWords || !countNouns[list[len(list)-1]] {
		return phrase
	}
	first := words.Lower(list[0])
	isFunctionWord := func(word string) bool { return words.Function[words.Lower(word)] && word != "and" }
	if indefinite[first] || determiners[first] || strings.HasSuffix(first, "'s") || slices.ContainsFunc(list, isFunctionWord) {
		return phrase
	}
	return "the " + phrase
}

// withObjectArticle turns "drop billing module" into "drop the billing module".
func withObjectArticle(action string) string {
	verb := takesObject().FindString(action)
	if verb == "" {
		return action
	}
	return verb + withArticle(action[len(verb):])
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
