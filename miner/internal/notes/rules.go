package notes

import (
	"cmp"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
)

var prescribing = stating(`^(?:[^:]{1,30}: )?(?:(?:always|only|please|do) )?(?:use|prefer|choose|favou?r|store|keep|write|put|stick (?:to|with))\b|` +
	`\b(?:must|should|always) (?:use|be written|live|go)\b|^(?:chose|switched|migrated|replaced)\b|\bwas chosen\b`)

// nameAndReach finds a rule that is only a name and its reach: "UTC everywhere".
var nameAndReach = stating(`^[^=]{1,30} = |^\w+-(?:only|first)(?:$|:)|^(?:[^\s:]+ ){1,3}(?:for (?:all|every\w*)\b|(?:everywhere|by default|only)$)`)

var (
	neverOther = stating(`\w(?:,| —| and) never \w`)
	neverUse   = stating(`^(?:we )?(?:never|do not|don't) use\b`)
)

// bans finds an option that is ruled out for good: beside the one chosen, or by name.
func bans(it item) string {
	if lost := it.choice.Losers(); len(tech.In(lost)) > 0 && words.Count(it.statement) <= 8 && neverUse(it) != "" {
		return lost
	}
	return neverOther(it)
}

// prescribes finds the words that lay a rule down. Documents contrast things
// all the time to explain them, and that decides nothing.
func prescribes(it item) string {
	return cmp.Or(teamConvention(it), rivals(it), speaksForTeam(it), prescribing(it), nameAndReach(it), bans(it), teamTool(it))
}

var conventionsHeading = lazy.Regexp(`\b(?:conventions?|guidelines?|standards?|style|polic(?:y|ies)|principles?|rules|decisions?|versioning|branching|workflow|contributing)\b`)

func statesConventions(heading string) bool {
	return conventionsHeading().MatchString(passage.Label(heading))
}

// maxRuleSentences is how far into a paragraph a rule is looked for.
const maxRuleSentences = 6

// skipPreamble starts a paragraph at the sentence in which the team says what it
// does, if its first sentence only leads up to that.
func (it *item) skipPreamble() {
	if it.offered || it.has(passage.Decision) {
		return
	}
	for i, s := range it.sentences[:min(len(it.sentences), maxRuleSentences)] {
		sentence := item{statement: s.Text}
		statesPractice := speaksForTeam(sentence) != "" || teamConvention(sentence) != ""
		if statesPractice || i == 0 && (it.shape != paragraph || prescribing(sentence) != "") {
			it.sentences = it.sentences[i:]
			return
		}
	}
}
