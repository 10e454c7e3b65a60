package chat

import (
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
)

// This file asks whether adrbot has put a decision rightly. Its title and its alternative
// are cut from a subject line or read off a diff, and whoever answers can tell at a glance.

// readBack says what a row's record will claim, where no table shows that.
func (p Page) readBack(r *interview.Row) string {
	ways := corrections(r)
	if len(ways) == 0 {
		return ""
	}
	view := p.View(r)
	claim := "It will be logged as “" + p.title(view.Title) + "”"
	if losers := view.Claim.Rejected; len(losers) > 0 {
		claim += ", over “" + p.title(series(losers, "and")) + "”"
	}
	if len(view.Paths) > 0 && r.Edits.Paths == nil {
		claim += ", and as applying to " + safeMarkdown(interview.Codes(view.Paths), maxReason)
		ways = append(ways, fmt.Sprintf("`/adr set %d paths <the paths or none>`", r.Number))
	}
	if p.WantsTitle(r) {
		return claim + ". The title may not say what was decided. To correct that: " + series(ways, "or")
	}
	return claim + ". If that is unclear or wrong: " + series(ways, "or")
}

// corrections are the commands that replace what adrbot worded for a row.
func corrections(r *interview.Row) []string {
	var ways []string
	if r.HasMinedTitle() {
		ways = append(ways, setTitle(r))
	}
	if r.HasMinedAlternative() {
		ways = append(ways, setOver(r))
	}
	return ways
}

// wordingNotice says once, for a whole table, how to correct a row.
func (p Page) wordingNotice() string {
	open := p.openInTable()
	at := slices.IndexFunc(open, func(r *interview.Row) bool { return r.HasMinedAlternative() && !p.WantsTitle(r) })
	if at < 0 {
		return ""
	}
	return "If a title or an alternative is unclear or wrong: " + series(corrections(open[at]), "or")
}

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

// otherReason says how to replace the reason that the reader took from a description.
func (p Page) otherReason(r *interview.Row) string {
	view := p.View(r)
	isPickedByReader := len(view.Reasons) > 0 && !view.Reasons[0].Quote.IsAnswer() && r.Edits.Picked == nil
	if !isPickedByReader || view.Primary.Origin.Place != adr.InPull {
		return ""
	}
	return fmt.Sprintf("Its reason is %s. To pick another: `/adr why %d see the description`", p.quote(view.Reasons[0].Quote.Text()), r.Number)
}
