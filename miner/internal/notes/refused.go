package notes

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
)

var (
	refusal = lazy.Regexp(`\b(?:out[- ]of[- ]scope|not in scope|non[- ]?goals?|anti[- ]?(?:features?|patterns?|goals?)|(?:will not|won.t|do not|don.t|never) (?:do|build|use|support|have|add|hand-roll)|` +
		`not (?:to )?(?:use|do|build|add)\b|not (?:doing|building|supported|planned|included)|to avoid|ruled out|decided against|explicitly (?:not|excluded))|` +
		`^(?:avoid|don.ts?|rejected|refused|excluded|exclusions|forbidden|banned|abandoned|discarded)\b`)
	// insteadColumn heads what to do in place of a thing that is refused, and
	// whyWantedColumn why anyone would want it.
	insteadColumn   = lazy.Regexp(`\binstead$|^(?:better |recommended )?(?:alternative|replacement)$`)
	whyWantedColumn = lazy.Regexp(`^why (?:\S+ )?(?:requested|tempting|wanted|attractive|considered|appealing)`)
)

// refuses reports whether a heading lists what will not be done or used.
func refuses(heading string) bool {
	return heading != "" && len(heading) < 80 && refusal().MatchString(passage.Label(heading))
}

// negativeOpenings start a statement that says for itself that something is not done.
var negativeOpenings = words.NewSet("no not never don't do avoid without won't")

var weAvoid = lazy.Regexp(`(?i)^we (?:\w+ ){0,2}(?:avoid|not|never|don.t)\b`)

// rejectIfRefused makes the loser of an item that names a thing under a heading
// such as "Out of scope". Read as it stands, it would choose that thing.
func (it *item) rejectIfRefused() {
	saysSoItself := negativeOpenings[words.First(it.statement)] || weAvoid().MatchString(it.statement)
	if !refuses(it.heading) || saysSoItself && it.instead == "" {
		return
	}
	thing := words.WithoutAsides(choice.Bare(it.statement))
	for _, separator := range []string{": ", " — ", " – ", " -- "} {
		thing, _, _ = strings.Cut(thing, separator)
	}
	thing = learn.InSentence(words.Uncapital(thing))
	it.refused = thing
	it.choice = choice.Choice{Form: choice.FormRefused, Chosen: "to rule out " + thing, Rejected: []string{thing}, Dropped: thing}
	if name, _ := choice.Option(it.instead); name != "" && !choice.States(name) {
		it.choice = choice.Choice{Form: choice.FormRefused, Chosen: name, Rejected: []string{thing}}
	}
}

// refusedTitle states an item that names a thing only to rule it out.
func (it item) refusedTitle() string {
	if choice.States(it.refused) {
		return "Ruled out: " + it.refused
	}
	return "Rule out " + it.refused
}
