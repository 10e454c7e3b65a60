package pull

import (
	"slices"
	"strings"

	"adrbot/internal/lazy"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/words"
)

// debate is what a description shows of options being compared.
type debate struct {
	choices   []string // sentences in which the author says that they chose
	weighings []string // sentences in which they compare in other words
	losers    []loser
	listed    bool // the losers have a section of their own
}

// loser is an option that is said to have lost.
type loser struct {
	name string
	said string // the sentence, if it stands deep in the text and so may be about a detail
}

// against returns the options that lost to the choice that a statement puts.
func (d debate) against(statement string) []string {
	var names []string
	for _, l := range d.losers {
		if l.said == "" || overlap(l.said, statement) {
			names = append(names, l.name)
		}
	}
	return names
}

var (
	choosing      = lazy.Regexp(`\b(?:we|i)(?:'ve|’ve| have)? (?:\w+ly )?(?:choose|chose|chosen|decided|opted|settled on|went with|picked|landed on)\b|^(?:chose|decided|opted|went with)\b`)
	choosingCues  = []string{"choose", "chose", "decided", "opted", "settled", "went", "picked", "landed"}
	comparing     = lazy.Regexp(`\b(?:(?:we|i) (?:\w+ ){0,2}agreed|(?:we|i)(?:'d| would) (?:prefer|rather)|(?:path|way) forward|(?:best|better|simplest|only|other|another) (?:option|choice|approach|alternative)|trade-?offs?|middle ground|pros and cons|(?:we|i) originally (?:intended|decided|chose)|we(?:'ve| have)? (?:since )?learned|rather than .{3,80}, we)\b`)
	comparingCues = []string{"agreed", "prefer", "rather", "forward", "option", "choice", "approach", "alternative", "trade", "ground", "pros", "originally", "learned"}
)

// leftUndone matches work that was only left out, unless something is done instead.
var leftUndone = lazy.Regexp(`(?i)\b(?:decided|chose|opted) (?:not to|to not)\b`)

func readDebate(sentences []passage.Sentence) debate {
	var d debate
	for i, s := range sentences {
		switch outline := words.Outline(s.Text); {
		case words.HasAny(outline, choosingCues) && choosing().MatchString(outline):
			d.choices = append(d.choices, s.Text)
		case words.HasAny(outline, comparingCues) && comparing().MatchString(outline):
			d.weighings = append(d.weighings, s.Text)
		}
		if s.Section == passage.Alternatives {
			d.listed = true
			continue
		}
		next := sentences[min(i+1, len(sentences)-1)]
		for _, name := range fork.Weighed(s.Text) {
			switch {
			case leftUndone().MatchString(s.Text) && !words.Mentions(words.Lower(s.Text+" "+next.Text), "instead"):
			case i < opening:
				d.losers = append(d.losers, loser{name: name})
			default:
				d.losers = append(d.losers, loser{name, s.Text})
			}
		}
	}
	elsewhere := func(s passage.Sentence) bool { return s.Section != passage.Alternatives }
	for _, name := range reason.Alternatives(slices.DeleteFunc(slices.Clone(sentences), elsewhere)) {
		if fork.Concrete(name) {
			d.losers = append(d.losers, loser{name: name})
		}
	}
	return d
}

// fromDescription proposes the first choice that the description puts in so
// many words, or that sets one technology against another. Failing that, a
// description that names a loser makes the title the choice.
func fromDescription(c *Change) []Proposal {
	others := c.debate.against(c.Heading.Text)
	for i, s := range c.Sentences {
		p := Proposal{Statement: s.Text}
		chose := slices.Contains(c.debate.choices, s.Text) && !leftUndone().MatchString(s.Text) || s.Section == passage.Decision && len(others) > 0
		switch {
		case chose:
			p.Fork = fork.Of(s.Text)
			if i >= opening && !p.Fork.TwoSided() && !overlap(s.Text, c.Heading.Text) {
				continue
			}
			p.Fork.Reject(others...)
		case i < opening && reason.Announces(s):
			p.Fork = fork.Read(s.Text)
		default:
			continue
		}
		p.completeFromDiff(c)
		if p.Fork.TwoSided() && fork.Concrete(p.Fork.Chosen) && fork.Concrete(p.Fork.Rejected[0]) && (chose || len(p.Out) > 0 || p.namesRivals()) {
			return []Proposal{p.titled(c.Heading)}
		}
	}
	p := Proposal{Statement: c.Heading.Text, Fork: fork.Of(c.Heading.Text)}
	if len(others) == 0 || p.Fork.Chosen == "" {
		return nil
	}
	p.Fork.Reject(others...)
	p.Title = fork.Title(c.Heading.Text, p.Fork)
	return []Proposal{p}
}

// titled gives the proposal the change's own title if that names the winner,
// and one composed from the fork if not.
func (p Proposal) titled(h fork.Heading) Proposal {
	p.Title = p.Fork.Title()
	if overlap(h.Text, p.Fork.Chosen) && h.Kind != "fix" && strings.Contains(h.Text, " ") {
		p.Title = fork.Title(h.Text, p.Fork)
	}
	return p
}
