package pull

import (
	"slices"
	"strings"

	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
)

// spellingWords must be among a text's words for [SpelledOut] to find anything.
var spellingWords = []string{"chos", "choos", "decided", "decision", "opted", "settled", "went with", "picked", "landed on", "ruled out", "now on", "henceforth", "going forward", "alternative", "options considered", "why not"}

// MaySpellOut reports whether a text is worth parsing for a choice that its
// author spells out. It never says no to one that holds such a choice.
func MaySpellOut(text string) bool {
	return words.HasAny(strings.ToLower(strings.ReplaceAll(text, "\n", " ")), spellingWords)
}

// SpelledOut returns the sentence in which the author says outright that
// something was chosen, if there is one. People overrule the weights, so such a
// change is sure, unless the options are details of the code.
func (c *Change) SpelledOut() (sentence passage.Sentence, ok bool) {
	for _, s := range c.Sentences {
		if c.spellsOut(s) {
			return s, true
		}
	}
	return passage.Sentence{}, false
}

func (c *Change) spellsOut(s passage.Sentence) bool {
	switch {
	case statesDecision(s):
		return true
	case s.Section == passage.Alternatives:
		return slices.ContainsFunc(c.comparison.losers, func(l loser) bool { return l.said == "" && !isDetail(l.name) })
	case !slices.Contains(c.comparison.choices, s.Text):
		return false
	}
	stated := choice.Of(s.Text)
	options := strings.Join(append(choice.Weighed(s.Text), stated.Chosen, stated.Losers()), ", ")
	weighsOptions := stated.TwoSided() || len(choice.Weighed(s.Text)) > 0 && !leftUndone().MatchString(s.Text) || len(c.comparison.losers) > 0
	namesOption := stated.Form == choice.FormPick && (len(tech.In(stated.Chosen)) > 0 || tech.Proper(stated.Chosen, s.Text) || words.Design.Find(stated.Chosen) != "")
	setsRule := words.HasAny(words.Lower(s.Text), []string{"from now on", "henceforth", "going forward"})
	return (weighsOptions || namesOption || setsRule) && !isDetail(options)
}

var (
	emptyAnswers = words.NewSet("none no n/a nothing")
	// codeWords name things inside one function or file.
	codeWords = words.NewSet("function method variable loop helper constant argument parameter struct field pointer macro regex name naming comment assertion test if-statement")
)

// isDetail reports whether options are names or parts of the program's own code.
func isDetail(options string) bool {
	if len(tech.In(options)) > 0 {
		return false
	}
	return strings.Contains(options, "`") || tech.Symbol(options) != "" || codeWords.Find(options) != ""
}

// ClearSwap says how the title or the diff shows one technology or convention
// giving way to another, if it does. Both spell out a choice as words would.
func (c *Change) ClearSwap() string {
	if upgrades(c.Title) {
		return ""
	}
	if slices.ContainsFunc(fromDiff(c), func(p Proposal) bool { return !p.isCoincidence(c) }) {
		return "its diff swaps one dependency or tool for another"
	}
	if slices.ContainsFunc(fromTitle(c.withoutSentences()), c.isClearSwap) {
		return "its title sets one option against another"
	}
	return ""
}

// OnlyRenames reports whether the package that left is the one that came, under
// another name. That looks like a swap to the weights, and is none.
func (c *Change) OnlyRenames() bool {
	if len(c.Delta.Out) != 1 || len(c.Delta.In) != 1 {
		return false
	}
	return slices.ContainsFunc(fromTitle(c.withoutSentences()), func(p Proposal) bool { return p.renames(c) })
}

// PassesScreen reports whether a change is judged in full however it ranks: a
// dependency left, or its title names a convention or gives a reason.
func (c *Change) PassesScreen() bool {
	subject, _ := choice.Convention(c.Title.Text)
	return len(c.Delta.Out) > 0 || subject != "" || slices.Contains(c.titleTerms, "becaus")
}

func (c *Change) isClearSwap(p Proposal) bool {
	if !p.Choice.TwoSided() || p.isCodeDetail(c) || p.renames(c) || p.changesVersion() {
		return false
	}
	if len(p.Out) > 0 && len(p.In) > 0 || p.bothInTitle && p.convention() != "" {
		return true
	}
	if c.fixes() || p.isMigrationStep(c) || p.isHousekeeping(c) || c.isPeripheral() {
		return false
	}
	namesTechnology := !slices.Equal(tech.In(p.Choice.Chosen), tech.In(p.Choice.Losers())) || len(p.Out)+len(p.In) > 0
	said := c.Title.Text + " " + words.Shorten(c.Body, openingBytes)
	argued := words.Mentions(words.Lower(said), "because") || endOfLife().MatchString(said)
	namesDesigns := isDesign(p.Choice.Chosen) && isDesign(p.Choice.Losers())
	isSubstantial := namesTechnology || namesDesigns || argued
	return p.namesRivals() || p.bothInTitle && isSubstantial
}

// openingBytes is how far into a description its main point can stand.
const openingBytes = 600
