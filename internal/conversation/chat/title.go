package chat

import (
	"fmt"
	"slices"

	"adrbot/internal/conversation/interview"
)

// titleRequest asks for a title with a row's question, if the row's own names no decision.
func (p Page) titleRequest(r *interview.Row) string {
	if !p.WantsTitle(r) {
		return ""
	}
	return "Optional: the title may not say what was decided. To reword it: " + setTitle(r)
}

// lateTitleRequest asks in the reply to a row's first answer, if the table had no chance to.
func (p Page) lateTitleRequest(o interview.Outcome, r *interview.Row) string {
	isTakenUp := r.Open() || slices.Contains(o.Recorded, r.Number)
	if !isTakenUp || !slices.Contains(o.Unlisted, r.Number) {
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
	rows := slices.DeleteFunc(p.openInTable(), func(r *interview.Row) bool { return !p.WantsTitle(r) || slices.Contains(asked, r) })
	switch len(rows) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("Optional: the title of row %d may not say what was decided. To reword it: %s", rows[0].Number, setTitle(rows[0]))
	}
	return fmt.Sprintf("Optional: the titles of %s may not say what was decided. To reword one: %s", rowList(interview.Numbers(rows)), setTitle(rows[0]))
}
