package notes

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/tech"
)

var (
	// bookkeeping matches where a statement says which plan or file it came from.
	bookkeeping = lazy.Regexp(`(?i) \((?:(?:phase|plan|task|pr) )?#?[a-z]{0,6}-?\d+(?:[-.]\d+)+\)| \((?:phase|plan|task|pr) #?\d+\)| \((?-i:[A-Z]{1,8})-\d\d\)$|,? (?:as )?per (?:\S+\.md|(?:the )?(?:plan|spec|research|user))\b(?: \w+){0,2}$`)
	// alarm matches opening words that only call for attention.
	alarm = lazy.Regexp(`(?i)^(?:(?:important|critical|note|warning|rule|remember|decision)[:!] |(?:again|also|finally|additionally), |please,? |(?:make|be) sure (?:to|that|you) |ensure that |remember to )+`)
	// narrated matches an answer to a label that is told as a story.
	narrated = lazy.Regexp(`^([^:]{2,40}: )?(?:Using|Used|Uses|Chose) `)
	// aboutUsing matches a sentence whose subject is the using, as in "Using X is welcome".
	aboutUsing   = lazy.Regexp(`^Using [^,;:—]+ (?:is|was) (?:not )?\w+$`)
	quotedAnswer = lazy.Regexp(`^([^:"]+: )"([^"]+)"$`)
	notDoing     = lazy.Regexp(`, not ([a-z]+ing )`)
)

// claim is the item's choice, in words that can stand inside a sentence.
func (it item) claim() adr.Claim {
	claim := it.choice.Claim()
	if strings.HasPrefix(afterLabel(it.statement), claim.Chosen) {
		claim.Chosen = learn.InSentence(claim.Chosen)
	}
	return claim
}

// title states the item.
func (it item) title(text string) string {
	if it.refused != "" {
		return it.refusedTitle()
	}
	if it.choice.Form == choice.FormVersus {
		return words.Capital(it.choice.Chosen) + ", not " + it.choice.Rejected[0]
	}
	statement := bookkeeping().ReplaceAllString(it.statement, "")
	statement = statement[len(alarm().FindString(statement)):]
	if !aboutUsing().MatchString(statement) {
		statement = narrated().ReplaceAllString(statement, "${1}Use ")
	}
	title := quotedAnswer().ReplaceAllString(choice.Title(statement, it.choice), "$1$2")
	if opening, ok := leadingAdjective(statement); ok {
		if rest, cut := strings.CutPrefix(title, words.Capital(words.Verb(words.Lower(opening)))+" "); cut {
			title = opening + " " + rest
		}
	}
	switch {
	case title == it.choice.Title() && !strings.Contains(statement, ", not "):
		title = notDoing().ReplaceAllString(title, " instead of $1")
	case it.statement == it.choice.Subject && it.choice.TwoSided():
		return title + ": " + it.choice.Chosen
	}
	return it.withSubject(title, clean(text, it.name))
}

// maxBare is the number of words up to which a title may not say what it is about.
const maxBare = 3

// withSubject completes a title that is a bare name from the item's own heading
// or cell, or else from the heading of its group.
func (it item) withSubject(title, name string) string {
	switch {
	case name == "" && it.group != "" && words.Count(title) <= maxBare && len(tech.In(title)) == 0:
		return it.group + ": " + title
	case name == "" || name == it.statement || choice.States(title) || words.Count(title) > maxSide:
		return title
	case name == it.choice.Subject || isBareSubject(name):
		return name + ": " + title
	case choice.States(name) && !strings.HasSuffix(name, "?") && words.Shared(words.Parts(name), words.Parts(title)) > 0:
		return choice.Title(name, it.choice)
	}
	return it.choice.Title()
}

// isBareSubject reports whether a heading is a few words that ask nothing and name no option.
func isBareSubject(name string) bool {
	return words.Count(name) <= maxBare && !strings.HasSuffix(name, "?") && stance.Find(name) == "" && len(tech.In(name)) == 0
}
