package pull

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
)

// comparison is what a description says about options that were compared.
type comparison struct {
	choices []string // sentences in which the author says that they chose
	losers  []loser
}

// loser is an option that is said to have lost.
type loser struct {
	name string
	said string // the sentence, if it stands deep in the text and so may be about a detail
}

// against returns the options that lost to the choice that a statement puts.
func (d comparison) against(statement string) []string {
	var names []string
	for _, l := range d.losers {
		if l.said == "" || overlap(l.said, statement) {
			names = append(names, l.name)
		}
	}
	return names
}

// choosing matches an author who says outright that something was chosen.
var choosing = lazy.Regexp(`\b(?:we|i)(?:'ve|’ve| have)? (?:\w+ly |also )?(?:choose|chose|chosen|decided|opted|settled on|went with|picked|landed on|ruled out)\b|` +
	`^(?:chose|decided|opted|went with|picked|ruled out)\b|\b(?:from now on|henceforth)\b|^going forward,`)

// choseEarlier matches a sentence about a choice of long ago, which the change may well undo.
var choseEarlier = lazy.Regexp(`(?i)^(?:(?:back )?when we (?:first|originally|initially) |(?:originally|previously|historically|back then|at the time),? we (?:had )?(?:chose|decided|opted|went|picked))`)

// leftUndone matches work that was only left out, unless something is done instead.
var leftUndone = lazy.Regexp(`(?i)\b(?:decided|chose|opted) (?:not to|to not)\b`)

func readComparison(sentences []passage.Sentence) comparison {
	var d comparison
	for i, s := range sentences {
		if choseEarlier().MatchString(s.Text) {
			continue
		}
		if choosing().MatchString(words.Outline(s.Text)) && !strings.HasSuffix(s.Text, "?") {
			d.choices = append(d.choices, s.Text)
		}
		if s.Section == passage.Alternatives {
			continue
		}
		previous, next := sentences[max(i-1, 0)], sentences[min(i+1, len(sentences)-1)]
		// Options that are offered to the reader were not weighed for the project.
		if strings.Contains(words.Lower(previous.Text+s.Text), "you can ") {
			continue
		}
		for _, name := range choice.Weighed(s.Text) {
			switch {
			case leftUndone().MatchString(s.Text) && !words.Mentions(words.Lower(s.Text+" "+next.Text), "instead"):
			case i < openingSentences && !s.Listed:
				d.losers = append(d.losers, loser{name: name})
			default:
				d.losers = append(d.losers, loser{name, s.Text})
			}
		}
	}
	elsewhere := func(s passage.Sentence) bool { return s.Section != passage.Alternatives }
	for _, name := range reason.Alternatives(slices.DeleteFunc(slices.Clone(sentences), elsewhere)) {
		if choice.Concrete(name) {
			d.losers = append(d.losers, loser{name: name})
		}
	}
	return d
}

// fromDescription proposes the first choice that the description puts in so
// many words, or that sets one thing against another as it announces the change.
func fromDescription(c *Change) []Proposal {
	others := c.comparison.against(c.Title.Text)
	for i, s := range c.Sentences {
		p := Proposal{Statement: s.Text, from: inDescription}
		saysChose := slices.Contains(c.comparison.choices, s.Text) && !leftUndone().MatchString(s.Text)
		chose := saysChose || s.Section == passage.Decision && len(others) > 0
		switch {
		case chose:
			p.Choice = choice.Of(s.Text)
			if i >= openingSentences && !p.Choice.TwoSided() && !overlap(s.Text, c.Title.Text) {
				continue
			}
			p.Choice.Reject(others...)
		case (i < openingSentences || c.namesOnlyTopic() && overlap(s.Text, c.Title.Text)) && reason.Announces(s):
			p.Choice = choice.Read(s.Text)
		default:
			continue
		}
		p.completeFromDiff(c)
		named := p.Choice.TwoSided() && choice.Concrete(p.Choice.Chosen) && choice.Concrete(p.Choice.Rejected[0])
		if named && (chose || p.isMainPoint(c)) && len(choice.Weighed(s.Text)) == 0 {
			return []Proposal{p.titled(c)}
		}
	}
	return nil
}

// isMainPoint reports whether the diff, the options or the title show that a
// contrast is what the change is about. One made in passing is often about a detail.
func (p *Proposal) isMainPoint(c *Change) bool {
	if len(p.Out) > 0 || p.namesRivals() {
		return true
	}
	saysWhatChanged := p.Choice.Form == choice.FormFromTo || p.Choice.Form == choice.FormInstead && c.namesOnlyTopic()
	if saysWhatChanged && overlap(c.Title.Text, p.Choice.Subject) {
		return true
	}
	return overlap(c.Title.Text, p.Choice.Chosen) && !p.Choice.Form.Is(choice.FormNot, choice.FormOver)
}

// fromDecisionSection proposes what stands under a heading such as "Decision".
func fromDecisionSection(c *Change) []Proposal {
	i := slices.IndexFunc(c.Sentences, statesDecision)
	if i < 0 {
		return nil
	}
	statement := c.Sentences[i].Text
	p := Proposal{Statement: statement, Choice: choice.Of(statement), from: inDescription}
	p.Choice.Reject(c.comparison.against(statement)...)
	p.Title = choice.Title(statement, p.Choice)
	return []Proposal{p}
}

func statesDecision(s passage.Sentence) bool {
	isFilledIn := words.Count(s.Text) > 2 && !emptyAnswers[words.First(s.Text)]
	return s.Section == passage.Decision && isFilledIn && strings.Contains(words.Lower(s.Heading), "decision")
}

// fromBareTitle takes the title itself for the choice, over whatever the
// description says was weighed. Where that is nothing, the conversation asks.
func fromBareTitle(c *Change) Proposal {
	statement := c.plainestStatement()
	p := Proposal{Statement: c.Title.Text, Choice: choice.Of(statement), from: inBareTitle}
	if p.Choice.Form == choice.FormOver { // without a verb of choosing, it says where something goes
		p.Choice = choice.Choice{}
		p.Choice.Subject, p.Choice.Chosen = choice.Winner(choice.Bare(statement))
	}
	p.Choice.Reject(c.comparison.against(c.Title.Text)...)
	p.Title = choice.Title(statement, p.Choice)
	return p
}

// demonstratives point at something that a title cannot show.
var demonstratives = words.NewSet("this that these those it them")

// titled gives the proposal the change's own title if that names the winner,
// or tells of the same action. Otherwise it composes one from the choice.
func (p Proposal) titled(change *Change) Proposal {
	title := change.Title
	p.Title = p.Choice.Title()
	if c := p.Choice; c.Form == choice.FormFromTo && overlap(title.Text, c.Subject) {
		p.Title = choice.Title("Switch "+c.Subject+" from "+c.Rejected[0]+" to "+c.Chosen, c)
	}
	titleNamesWinner := overlap(title.Text, p.Choice.Chosen) && title.Prefix != choice.PrefixFix
	isAction := choice.States(p.Choice.Chosen) || strings.HasPrefix(p.Choice.Chosen, "to ")
	titleSaysItBetter := isAction && (overlap(title.Text, p.Statement) || demonstratives.Find(p.Title) != "")
	if (titleNamesWinner || titleSaysItBetter) && strings.Contains(title.Text, " ") {
		p.Title = choice.Title(change.plainestStatement(), p.Choice)
	}
	if order := choice.AsTitle(p.Statement); order != "" && change.namesOnlyTopic() && !titleNamesWinner {
		p.Title = choice.Title(order, p.Choice)
	}
	return p
}
