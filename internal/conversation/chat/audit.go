package chat

import (
	"adrbot/internal/decisionlog/audit"
)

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
		b = append(blocks{p.headline()}, mapped(p.tableRows(), p.terminalRow)...)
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
