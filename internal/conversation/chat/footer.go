package chat

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/text/prose"
)

func (p Page) deferred() string {
	rows := p.Where(func(r *interview.Row) bool { return r.Deferred() && r.Into == 0 })
	if len(rows) == 0 {
		return ""
	}
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = fmt.Sprintf("%s (%s) · %s", p.numbered(r, p.decision(r)), p.evidence(r.Found.Primary), p.verdict(r))
	}
	return "Deferred, and still answerable by number:\n\n" + bullets(lines, p.clip(maxListed))
}

// possible lists the rows that no reader is sure of. Each has a box that puts it in the table.
func (p Page) possible() string {
	page, others := p.PossiblePage()
	if len(page) == 0 {
		return ""
	}
	title := fmt.Sprintf("Possibly decisions: %d", len(page)+others)
	lines := make([]string, len(page))
	for i, r := range page {
		line := fmt.Sprintf("%s (%s)", p.numbered(r, p.decision(r)), p.evidence(r.Found.Primary))
		if view := p.View(r); len(view.Reasons) > 0 {
			line += " · " + p.verdictWithin(r, maxOtherReason)
		}
		if p.noAlternative(r) != "" {
			line += " · no alternative named"
		}
		lines[i] = "- " + line
		if !p.terminal() {
			lines[i] = mark.Box(line, interview.Example(command.This, r.Number))
		}
	}
	var b blocks
	if p.terminal() {
		b.add(title, strings.Join(lines, "\n"))
		return b[0] + p.otherPossible(others)
	}
	b.add("I am not sure about these, so I ask nothing. Tick one to be asked about it, or answer it by its number.")
	b.add(strings.Join(lines, "\n") + p.otherPossible(others))
	if len(p.tableRows()) == 0 {
		return "### " + title + "\n\n" + strings.TrimSpace(b.String())
	}
	return fold(title, strings.TrimSpace(b.String()))
}

func (p Page) otherPossible(others int) string {
	if others == 0 {
		return ""
	}
	if p.listing {
		return fmt.Sprintf("\n- and %d more, which `adrbot check --json` lists", others)
	}
	return fmt.Sprintf("\n- and %d more, which `/adr more` shows once the table has shown all of its own", others)
}

type list struct {
	title string
	lines []string
}

// leftOut lists what was found and is not proposed.
func (p Page) leftOut() []list {
	var gated, unshipped, logged, withdrawn []string
	for _, d := range p.Dropped {
		line := fmt.Sprintf("%s (%s): %s", item(d.Candidate.Title, p.clip(maxStatement)), p.evidence(d.Candidate.Primary), plain(d.Note))
		if d.Class == adr.Unshipped {
			unshipped = append(unshipped, line)
		} else if !d.InLedger || d.Here {
			gated = append(gated, line)
		}
	}
	for _, r := range p.Where(func(r *interview.Row) bool { return r.Answer == nil && r.Aside.Class != "" }) {
		line := p.numbered(r, p.title(r.Found.Title)) + ": " + plain(r.Aside.Note)
		switch r.Aside.Class {
		case adr.Duplicate:
			logged = append(logged, line+". If it is not the same: "+interview.Example(command.Distinct, r.Number))
		case adr.Unshipped:
			unshipped = append(unshipped, line)
		case interview.Withdrawn:
			withdrawn = append(withdrawn, line)
		case adr.BelowBar:
			if r.Gated() {
				gated = append(gated, line+". To log it anyway: "+interview.Example(command.This, r.Number))
			}
		default:
		}
	}
	lists := []list{
		{"Below the bar: %d (too small, or nothing else was weighed)", gated},
		{"Not shipped yet: %d", unshipped}, {"Already logged: %d", logged}, {"Withdrawn: %d", withdrawn},
	}
	lists = slices.DeleteFunc(lists, func(l list) bool { return len(l.lines) == 0 })
	for i, l := range lists {
		lists[i].title = fmt.Sprintf(l.title, len(l.lines))
	}
	return lists
}

func (p Page) footer() []string {
	var lines []string
	if len(p.Open()) > 0 && len(p.Creates) > 0 {
		lines = append(lines, "The first answer also creates "+prose.Defuse(series(p.Creates, "and"))+".")
	}
	offers := map[command.Verb]string{
		command.Setup:    "`/adr setup` adds a README and a template to the log",
		command.Register: "`/adr register` tells coding agents how it is kept",
	}
	var offered []string
	for _, verb := range p.Offers {
		offered = append(offered, offers[verb])
	}
	if len(p.Open()) > 0 && len(offered) > 0 {
		lines = append(lines, strings.Join(offered, "; ")+".")
	}
	return append(lines, p.suppression()+" · `/adr help` lists the commands")
}

func (p Page) suppression() string {
	n := p.Suppressed() + p.Declined()
	text := fmt.Sprintf("Previously declined (not re-proposed): %d", n)
	if below := p.BelowBar(); below > 0 {
		text += fmt.Sprintf(", counting %d that nobody declined but that fell below the bar", below)
	}
	switch {
	case n == 0:
	case p.Ledger == "":
		text += " · `/adr reconsider`"
	default:
		text += " · see " + p.file("the ledger", p.Ledger, "") + ", or `/adr reconsider`"
	}
	if n := p.Underrated(); n > 0 {
		text += " · The ledger lists as below the bar " + count(n, "item", "items") + " that I would now raise"
	}
	return text
}
