package pull

import (
	"slices"
	"strings"

	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// namedOptions weighs what the options are: decisions set technologies, formats
// and designs against each other.
func namedOptions(c *Change, p *Proposal) (int, string) {
	if p.from == "diff" {
		return 0, ""
	}
	if p.Fork.Dropped != "" {
		return p.namedLoss(c)
	}
	weight, evidence := p.namedChoice()
	// A whole clause of a description will hold some such word by chance.
	if p.from == "description" && words.Count(p.Fork.Chosen) > maxName && !p.namesRivals() {
		weight = min(weight, 1)
	}
	return weight, evidence
}

func (p *Proposal) namedChoice() (int, string) {
	options := p.Fork.Chosen + ", " + p.Fork.Losers()
	if job := tech.Rivals(p.Fork.Chosen, p.Fork.Losers()); job != "" {
		return 3, job
	}
	// A technology that both sides name is where the change is, not what it chose.
	won, lost := tech.In(p.Fork.Chosen), tech.In(p.Fork.Losers())
	if len(p.Fork.Rejected) == 0 {
		lost = slices.DeleteFunc(tech.In(p.Fork.Subject), func(name tech.Name) bool { return !slices.Contains(won, name) })
	}
	for _, name := range slices.Concat(won, lost) {
		if !slices.Contains(won, name) || !slices.Contains(lost, name) {
			// With no loser, a name among other words may only say where the change is.
			if len(p.Fork.Rejected) == 0 && len(words.Stems(p.Fork.Chosen)) > 2 && !strings.HasPrefix(p.Fork.Chosen, "to ") {
				return 1, name.ID
			}
			return 2, name.ID
		}
	}
	if word := words.Design.Find(options); word != "" && (p.Fork.TwoSided() || p.Fork.Form == "vendor") && !onlyEveryday(options) {
		return 2, word
	}
	if tech.Proper(p.Fork.Chosen, p.Statement) {
		switch {
		case p.Fork.Form == "default" && words.Capitalised(p.Fork.Chosen):
			return 2, p.Fork.Chosen
		case p.inTitle && tech.Proper(p.Fork.Rejected[0], p.Statement):
			return 2, options
		case p.Fork.Form == "switch-to" && (p.Fork.Subject == "" || words.Capitalised(p.Fork.Chosen)):
			return 1, p.Fork.Chosen
		}
	}
	if word := makeOrBuy.Find(options); word != "" && p.Fork.TwoSided() {
		return 1, word
	}
	if word := words.Design.Find(p.Fork.Subject + " " + options); word != "" && p.Fork.Form != "use" && p.Fork.Form != "move-to" {
		return 1, word
	}
	return 0, ""
}

var (
	// everyday holds the words of design that any refactoring uses too.
	everyday = words.NewSet("api layer service store provider adapter wrapper event token session lock stream container namespace")
	// makeOrBuy holds the words for where a part comes from.
	makeOrBuy = words.NewSet("custom own external third-party in-tree official tool action script gem crate polyfill")
	// offering holds the words for something that users could rely on.
	offering = words.NewSet("support integration mode polyfill package crate gem image build bundle extension plugin")
)

func onlyEveryday(options string) bool {
	return !slices.ContainsFunc(words.Split(options), func(word string) bool { return words.Design.Find(word) != "" && everyday.Find(word) == "" })
}

// namedLoss weighs what is given up: a technology, a product, or a part of the
// design or of what is offered. Each is routine unless someone argued for it.
func (p *Proposal) namedLoss(c *Change) (int, string) {
	dropped, argued := p.Fork.Dropped, len(p.Sorted.Reasons) > 0
	short, known := words.Count(dropped) <= 2, len(tech.In(dropped)) > 0
	product := words.Count(dropped) == 1 && words.Capitalised(dropped) && tech.Proper(dropped, p.Statement) && !strings.Contains(c.Body, "`"+dropped+"`")
	support := words.Mentions(words.Lower(dropped), "support")
	switch {
	case known && (support || short && (argued || len(p.Out) > 0 || c.Breadth >= sweeping)), argued && product:
		return 2, dropped
	case argued && len(p.Out) == 0 && offering.Find(dropped) != "", support && c.Breadth >= sweeping && !digits().MatchString(dropped):
		return 2, dropped
	case known && short || support:
		return 1, dropped
	case argued && len(p.Out) == 0 && !onlyEveryday(dropped):
		return 1, dropped
	}
	return 0, ""
}

func (p *Proposal) namesRivals() bool { return tech.Rivals(p.Fork.Chosen, p.Fork.Losers()) != "" }
