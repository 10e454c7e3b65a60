package chat

import (
	"fmt"
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// costQuestion asks for the one part of a new decision that may be left out.
func (p Page) costQuestion(r *interview.Row) string {
	if len(p.View(r).Costs) > 0 {
		return ""
	}
	return fmt.Sprintf("Optional: what does it cost? `/adr set %d cost <text>`", r.Number)
}

// maxCostOffers keeps the reply to a command for many rows short.
const maxCostOffers = 3

// costOffers asks about the passages that may be consequences, for the rows that
// were just recorded without any. Piped input has ended, so it is not asked.
func (p Page) costOffers(numbers []int) blocks {
	var b blocks
	asked := 0
	for _, n := range numbers {
		if r := p.Row(n); !p.Piped && asked < maxCostOffers && len(p.PossibleCosts(r)) > 0 {
			b = append(b, p.costOffer(r)...)
			asked++
		}
	}
	return b
}

func (p Page) costOffer(r *interview.Row) blocks {
	var choices []choice
	for _, i := range p.PossibleCosts(r) {
		choices = append(choices, choice{p.lettered(i, r.Found.PossibleCosts[i], maxReason), command.Set, "cost " + interview.Letter(i)})
	}
	which := "this"
	if len(choices) > 1 {
		which = "any of these"
	}
	lead := fmt.Sprintf("Optional: row %d's record has nothing under Consequences. Does %s belong there?", r.Number, which)
	if !p.terminal() {
		return blocks{lead, boxList(r, choices)}
	}
	lines := mapped(choices, func(c choice) string { return c.asTyped(r) })
	return blocks{lead + "\n" + indent + strings.Join(lines, "\n"+indent)}
}
