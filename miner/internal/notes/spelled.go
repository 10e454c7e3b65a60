package notes

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/tech"
)

// preparatory matches the files that are written to prepare a piece of work.
var preparatory = lazy.Regexp(`(?i)(?:^|/)research/|(?:^|[/-])(?:plan|research)\.md$`)

// passesScreen reports whether an item is judged in full however it ranks. Files
// of rules are few and short, and any line of one may be a policy.
func (r *reader) passesScreen(it item) bool {
	argues := slices.ContainsFunc(it.sentences, func(s passage.Sentence) bool { return strings.Contains(s.Text, "because") })
	return it.offered || argues || r.statesRules()
}

func (r *reader) statesRules() bool { return r.Kind == layout.Agent || r.Kind == layout.Rules }

// overruledBy says how an item spells out a choice, if it does. People overrule
// the weights, so it is then sure, unless it is a detail.
func (r *reader) overruledBy(it item) string {
	mayHoldRule := it.offered || r.statesRules() || it.managed
	switch {
	case mayHoldRule && teamConvention(it) != "" && it.doubt() == "":
		return "it lays down a convention for the team"
	case it.spelledOut(r.statesRules()):
		return "it sets one option against another, in so many words"
	}
	return ""
}

// spelledOut reports whether an item says outright what was chosen and over what,
// and says why, names known rivals, or takes the form "Use X instead of Y".
func (it item) spelledOut(isRule bool) bool {
	if !it.choice.TwoSided() || it.choice.Form.Is(choice.NoForm, choice.FormRefused) {
		return false
	}
	byTheTeam := words.First(it.statement) == "we" || speaksForTeam(it) != ""
	if rivals(it) != "" {
		return it.offered || byTheTeam || isRule
	}
	if tech.Symbol(it.choice.Chosen+" "+it.choice.Losers()) != "" || it.doubt() != "" {
		return false
	}
	if len(it.cued) == 0 {
		return it.offered && words.First(it.statement) == "use" && it.choice.Form != choice.FormNot
	}
	return it.offered || byTheTeam && words.Mentions(words.Lower(it.statement), "because")
}

// doubt returns the name of the first fact that marks the item as too small, if any does.
func (it item) doubt() string {
	for _, f := range facts {
		if f.note != "" && f.name != namesCode && f.find(it) != "" {
			return f.name
		}
	}
	return ""
}

// isSurelySmall reports whether an item is too unlikely to be a decision to be
// listed as a possible one.
func (it item) isSurelySmall() bool { return it.isOfASmallKind() || symbols(it) != "" }

// isOfASmallKind reports whether an item is a chore, a bug fix or the like.
func (it item) isOfASmallKind() bool {
	return slices.ContainsFunc(smallKinds, func(f fact) bool { return f.find(it) != "" })
}
