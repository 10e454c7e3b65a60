package chat

import (
	"fmt"
	"strings"

	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/text/prose"
)

const maxMatches = 10

// Matches lists the records that a search found, with their reasons.
func (p Page) Matches(matches []audit.Match) string {
	if len(matches) == 0 {
		return "No record matches.\n"
	}
	return p.finish(maxPart, func(p Page) blocks { return p.matches(matches) })
}

func (p Page) matches(matches []audit.Match) blocks {
	var b blocks
	for _, m := range matches[:min(len(matches), maxMatches)] {
		r := m.Record
		about := strings.TrimSuffix(fmt.Sprintf("%s, %s", r.Status, r.Date), ", ")
		b.addf("%s %s (%s)", p.bold(p.record(r.Ref(), "")), p.title(r.Title), about)
		for _, reason := range m.Reasons[:min(len(m.Reasons), 3)] {
			b.add(prose.Quoted(item(reason, p.clip(2*maxReason))))
		}
		if r.ReasonMissing {
			b.add("Its reason was not stated.")
		}
	}
	if more := len(matches) - maxMatches; more > 0 {
		b.addf("%s less well.", count(more, "more record matches", "more records match"))
	}
	return b
}

// Checked is the table without its boxes and questions, and the linter's
// findings. Unseen says that some rows are in no real table yet.
func (p Page) Checked(unseen bool, faults []audit.Finding) string {
	return p.finish(maxPart, func(p Page) blocks { return p.checked(unseen, faults) })
}

func (p Page) checked(unseen bool, faults []audit.Finding) blocks {
	var b blocks
	switch {
	case len(p.Open()) == 0:
		b.add(p.nothingFound())
	case p.terminal():
		b = append(blocks{p.headline()}, mapped(p.tabled(), p.terminalRow)...)
	default:
		b = append(blocks{"### " + p.headline()}, p.rows(maxPart)...)
	}
	b = append(b, p.alerts()...)
	if unseen {
		b.add("Nothing was changed. `/adr scan` adds the new rows to the table, where they can be answered.")
	}
	for _, list := range p.leftOut() {
		b.add(list.title + ".")
	}
	if len(p.Warnings) > 0 && !p.terminal() { // a terminal has had them on standard error
		b.add("Warnings:", "", bullets(literalItems(p.Warnings), p.clip(maxListed)))
	}
	b.add(p.suppression())
	if len(faults) == 0 {
		b.add("The linter found nothing.")
	} else {
		b.add("The linter found "+count(len(faults), "fault", "faults")+":", "",
			bullets(literalItems(mapped(faults, audit.Finding.String)), p.clip(maxListed)))
	}
	return b
}
