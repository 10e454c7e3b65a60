package render

import (
	"fmt"
	"strings"

	"adrbot/internal/audit"
	"adrbot/internal/prose"
)

const maxMatches = 10

// Matches lists the records that a search found, with their reasons.
func (p Page) Matches(matches []audit.Match) string {
	if len(matches) == 0 {
		return "No record matches.\n"
	}
	var b blocks
	for _, m := range matches[:min(len(matches), maxMatches)] {
		r := m.Record
		about := strings.TrimSuffix(fmt.Sprintf("%s, %s", r.Status, r.Date), ", ")
		b.addf("**%s** %s (%s)", p.record(r.Ref(), ""), say(r.Title, maxStatement), about)
		for _, reason := range m.Reasons[:min(len(m.Reasons), 3)] {
			b.add(prose.Quoted(item(reason, 2*maxReason)))
		}
		if r.ReasonMissing {
			b.add("Its reason was not stated.")
		}
	}
	if more := len(matches) - maxMatches; more > 0 {
		b.addf("%s less well.", count(more, "more record matches", "more records match"))
	}
	return p.finish(b)
}

// Checked is the table without its boxes and questions, and the linter's
// findings, in Markdown. Unseen says that some rows are in no real table yet.
func (p Page) Checked(unseen bool, faults []audit.Finding) string {
	var b blocks
	switch {
	case len(p.Open()) == 0:
		b.add(current)
	case p.terminal():
		b.add(p.headline(), strings.Join(mapped(p.tabled(), p.terminalRow), "\n"))
	default:
		b.add("### " + p.headline())
		b.add(p.rows())
	}
	b = append(b, p.alerts()...)
	if unseen {
		b.add("Nothing was changed. `/adr scan` adds the new rows to the table, where they can be answered.")
	}
	for _, list := range p.leftOut() {
		b.add(list.title + ".")
	}
	b.add(p.suppression())
	if len(faults) == 0 {
		b.add("The linter found nothing.")
	} else {
		b.add("The linter found "+count(len(faults), "fault", "faults")+":", "",
			bullets(mapped(faults, func(f audit.Finding) string { return item(prose.Literal(f.String()), 600) }), maxListed))
	}
	return b.fitted()
}
