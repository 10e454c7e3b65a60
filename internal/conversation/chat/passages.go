package chat

import (
	"fmt"
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
)

// maxPassages is how many passages are listed, and maxPassage how many characters of each.
const maxPassages, maxPassage = 30, 240

var sectionNames = map[interview.Section]string{
	interview.InContext: "Context", interview.InDecision: "Decision", interview.InCosts: "Consequences",
}

// passageQuestions asks about the first few rows that were just recorded. Piped input has ended.
func (p Page) passageQuestions(recorded []int) blocks {
	var b blocks
	for _, n := range recorded {
		if len(b) < maxAskedAbout && !p.Piped {
			b.add(p.passageQuestion(p.Row(n)))
		}
	}
	return b
}

// passageQuestion shows where a row's record has each passage of its description, and
// asks whether they belong there.
func (p Page) passageQuestion(r *interview.Row) string {
	passages := p.PassagesToCheck(r)
	if len(passages) == 0 {
		return ""
	}
	var lines blocks
	for _, passage := range passages[:min(len(passages), maxPassages)] {
		lines.add(p.passageLine(r, passage))
	}
	if more := len(passages) - maxPassages; more > 0 {
		lines.addf("and %d more", more)
	}
	lead := fmt.Sprintf("Optional: row %d quotes %d passages. Is any in the wrong place, or beside the point?", r.Number, len(passages))
	if len(passages) == 1 {
		lead = fmt.Sprintf("Optional: row %d quotes this passage. Is it in the wrong place, or beside the point?", r.Number)
	}
	example := passages[0].Number
	ways := fmt.Sprintf("To move one: `/adr set %d context p%d`, or `decision` or `cost` in place of `context`.", r.Number, example)
	if p.terminal() {
		lines.addf("To leave one out: `/adr set %d omit p%d`, or `omit` and one of its sentences. %s", r.Number, example, ways)
		return indented(lead, lines)
	}
	return fold(lead, strings.Join(lines, "\n")+"\n\n"+ways)
}

// passageLine shows one passage: on GitHub, as a box that leaves it out.
func (p Page) passageLine(r *interview.Row, passage interview.Passage) string {
	name, section := fmt.Sprintf("p%d", passage.Number), sectionNames[passage.Section]
	quote := p.quoteWithin(passage.Quote.Text(), maxPassage)
	if p.terminal() {
		return fmt.Sprintf("(%s) %s: %s", name, section, quote)
	}
	return mark.Box(fmt.Sprintf("Leave (%s) out of %s: %s", name, section, quote), choice{verb: command.Set, args: "omit " + name}.example(r))
}
