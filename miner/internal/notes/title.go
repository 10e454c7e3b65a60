package notes

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/tech"
)

var (
	// bookkeeping matches where a statement says which plan or file it came from.
	bookkeeping = lazy.Regexp(`(?i) \((?:(?:phase|plan|task|pr) )?#?[a-z]{0,6}-?\d+(?:[-.]\d+)+\)| \((?:phase|plan|task|pr) #?\d+\)| \((?-i:[A-Z]{1,8})-\d\d\)$|,? (?:as )?per (?:\S+\.md|(?:the )?(?:plan|spec|research|user))\b(?: \w+){0,2}$`)
	// alarm matches opening words that only call for attention.
	alarm = lazy.Regexp(`(?i)^(?:(?:important|critical|note|warning|rule|remember|decision)[:!] |(?:again|also|finally|additionally), |please,? |(?:make|be) sure (?:to|that|you) |ensure that |remember to )+`)
	// narrated matches an answer to a label that is told as a story.
	narrated     = lazy.Regexp(`^([^:]{2,40}: )?(?:Using|Used|Uses|Chose) `)
	quotedAnswer = lazy.Regexp(`^([^:"]+: )"([^"]+)"$`)
	notDoing     = lazy.Regexp(`, not ([a-z]+ing )`)
)

// claim is the item's fork, in words that can stand inside a sentence.
func (it item) claim() adr.Claim {
	claim := it.fork.Claim()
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
	if it.fork.Form == fork.FormVersus {
		return words.Capital(it.fork.Chosen) + ", not " + it.fork.Rejected[0]
	}
	statement := bookkeeping().ReplaceAllString(it.statement, "")
	statement = narrated().ReplaceAllString(statement[len(alarm().FindString(statement)):], "${1}Use ")
	title := quotedAnswer().ReplaceAllString(fork.Title(statement, it.fork), "$1$2")
	if opening, ok := describes(statement); ok {
		if rest, cut := strings.CutPrefix(title, words.Capital(words.Verb(words.Lower(opening)))+" "); cut {
			title = opening + " " + rest
		}
	}
	switch {
	case title == it.fork.Title() && !strings.Contains(statement, ", not "):
		title = notDoing().ReplaceAllString(title, " instead of $1")
	case it.statement == it.fork.Subject && it.fork.TwoSided():
		return title + ": " + it.fork.Chosen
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
	case name == "" || name == it.statement || fork.States(title) || words.Count(title) > maxSide:
		return title
	case name == it.fork.Subject || words.Count(name) <= maxBare && !strings.HasSuffix(name, "?") && stance.Find(name) == "" && len(tech.In(name)) == 0:
		return name + ": " + title
	case fork.States(name) && !strings.HasSuffix(name, "?") && words.Shared(words.Parts(name), words.Parts(title)) > 0:
		return fork.Title(name, it.fork)
	}
	return it.fork.Title()
}
