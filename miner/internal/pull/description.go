package pull

import (
	"slices"
	"strings"

	"adrbot/internal/lazy"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// debate is what a description shows of options being compared.
type debate struct {
	choices   []string // sentences in which the author says that they chose
	weighings []string // sentences in which they compare in other words
	others    []string // the options that are said to have lost
	listed    bool     // those have a section of their own
}

var (
	choosing      = lazy.Regexp(`\b(?:we|i)(?:'ve|’ve| have)? (?:\w+ly )?(?:choose|chose|chosen|decided|opted|settled on|went with|picked|landed on)\b|^(?:chose|decided|opted|went with)\b`)
	choosingCues  = []string{"choose", "chose", "decided", "opted", "settled", "went", "picked", "landed"}
	comparing     = lazy.Regexp(`\b(?:(?:we|i) (?:\w+ ){0,2}agreed|(?:we|i)(?:'d| would) (?:prefer|rather)|(?:path|way) forward|(?:best|better|simplest|only|other|another) (?:option|choice|approach|alternative)|trade-?offs?|middle ground|pros and cons|(?:we|i) originally (?:intended|decided|chose)|we(?:'ve| have)? (?:since )?learned|rather than .{3,80}, we)\b`)
	comparingCues = []string{"agreed", "prefer", "rather", "forward", "option", "choice", "approach", "alternative", "trade", "ground", "pros", "originally", "learned"}
)

func readDebate(sentences []passage.Sentence) debate {
	d := debate{others: reason.Alternatives(sentences)}
	for _, s := range sentences {
		switch outline := words.Outline(s.Text); {
		case words.HasAny(outline, choosingCues) && choosing().MatchString(outline):
			d.choices = append(d.choices, s.Text)
		case words.HasAny(outline, comparingCues) && comparing().MatchString(outline):
			d.weighings = append(d.weighings, s.Text)
		}
		d.listed = d.listed || s.Section == passage.Alternatives
	}
	return d
}

// fromDescription proposes the first choice that the description puts in so
// many words, or that sets one technology against another. Failing that, a
// description that weighs options makes the title the choice.
func fromDescription(c *Change) []Proposal {
	for i, s := range c.Sentences {
		p := Proposal{Statement: s.Text}
		chose := slices.Contains(c.debate.choices, s.Text) || s.Section == passage.Decision && len(c.debate.others) > 0
		switch {
		case chose:
			p.Fork = fork.Of(s.Text)
			p.Fork.Reject(c.debate.others...)
		case i < opening && reason.Announces(s):
			p.Fork = fork.Read(s.Text)
		default:
			continue
		}
		p.completeFromDiff(c)
		if p.Fork.TwoSided() && (chose || len(p.Out) > 0 || tech.Rivals(p.Fork.Chosen, p.Fork.Losers()) != "") {
			return []Proposal{p.titled(c.Heading)}
		}
	}
	p := Proposal{Statement: c.Heading.Text, Fork: fork.Of(c.Heading.Text)}
	if len(c.debate.others)+len(c.debate.choices)+len(c.debate.weighings) == 0 || p.Fork.Chosen == "" {
		return nil
	}
	p.Fork.Reject(c.debate.others...)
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
