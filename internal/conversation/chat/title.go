package chat

import (
	"fmt"
	"slices"

	"adrbot/internal/conversation/interview"
)

// titleRequest asks for a title, if the row's own names no decision.
func (p Page) titleRequest(r *interview.Row) string {
	if !p.WantsTitle(r) {
		return ""
	}
	return "The title may not say what was decided. To reword it: " + setTitle(r)
}

// titleReminder repeats the request in the reply that records a row.
func (p Page) titleReminder(r *interview.Row) string {
	if r.Answer == nil || r.Open() {
		return ""
	}
	return p.titleRequest(r)
}

func setTitle(r *interview.Row) string {
	return fmt.Sprintf("`/adr set %d title <the decision>`", r.Number)
}

// titleRequests asks for the titles of the rows in the table that have no question to carry the request.
func (p Page) titleRequests() string {
	asked, _ := p.Questions()
	rows := slices.DeleteFunc(p.tableRows(), func(r *interview.Row) bool { return !p.WantsTitle(r) || slices.Contains(asked, r) })
	switch len(rows) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("The title of row %d may not say what was decided. To reword it: %s", rows[0].Number, setTitle(rows[0]))
	}
	return fmt.Sprintf("The titles of %s may not say what was decided. To reword one: %s", rowList(interview.Numbers(rows)), setTitle(rows[0]))
}
