package choice

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// This file has the last check of an alternative, whatever wording it was cut from.

var (
	// strayOpening matches words that were cut with an option, and captures what stays.
	strayOpening = lazy.Regexp(`^(keeping )?(?:from|out|(?:the |all )?(?:last )?(?:occur+ences|vestiges|remnants|traces|mentions|leftovers) of) (\S)`)
	// strayEnding matches what says how far an option was given up, or what it was for.
	strayEnding = lazy.Regexp(`(?: (?:completely|of by)(?: .*)?|^(\S+) back)$`)
	// unfinished matches the end of a phrase that needs more words.
	unfinished = lazy.Regexp(`(?:\S['’]s| (?:those|these|with|from|by|into|the|than|(?:with|by) (?:it|them|this|that)))$`)
	// unspecific holds the words that name no option, alone or together.
	unspecific = words.NewSet(`keeping the a an our some several many various other others different default old approaches options
		alternatives ways solutions file files site stuff things code ci`)
)

// Sound returns an option without the stray words around it, or "" if it is a
// fragment or names nothing.
func Sound(option string) string {
	option = strayOpening().ReplaceAllString(option, "$1$2")
	option = strayEnding().ReplaceAllString(option, "$1")
	outline := words.Outline(option)
	for _, pair := range []string{"()", "[]", "{}"} {
		if strings.Count(outline, pair[:1]) != strings.Count(outline, pair[1:]) {
			return ""
		}
	}
	isSpecific := slices.ContainsFunc(strings.Fields(outline), func(word string) bool { return !unspecific[word] })
	if !isSpecific || unfinished().MatchString(words.Lower(option)) {
		return ""
	}
	return option
}
