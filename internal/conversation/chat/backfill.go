package chat

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// IssueBody opens the "Decision log" issue.
const IssueBody = "**Start here:** read the first rows of the table below, and tick the box beside each that you want in the decision log. " +
	"I then open one pull request with those records. Nothing is written until you say so.\n\n" +
	"- The best rows come first, and you need not answer them all.\n" +
	"- Too many? Send `/adr scan --limit 10`, or `/adr scan --since DATE`. What is left out is kept for later.\n" +
	"- Not a decision? Send `/adr decline ROW`, and I will not propose it again.\n\n" +
	"The table lists decisions that I found in this repository's documents and history, and that are not logged yet. " +
	"I never invent a reason: I quote the source, or I ask, and `/adr dont-remember` is always an answer.\n\n" +
	"Close this issue whenever you like. I reopen it when a handoff brings something new.\n"

// nothingFound is the answer of a scan that has nothing to propose.
func (p Page) nothingFound() string {
	if p.Omitted.Any() {
		return "Nothing to log in what was scanned."
	}
	return current
}

// omitted says what --since and --limit left out of the latest scan, if anything.
func (p Page) omitted() string {
	o := p.Omitted
	if !o.Any() {
		return ""
	}
	var older, sentences []string
	if o.Commits > 0 {
		older = append(older, count(o.Commits, "older commit", "older commits"))
	}
	if o.Older > 0 {
		older = append(older, count(o.Older, "older item", "older items"))
	}
	if len(older) > 0 {
		sentences = append(sentences, fmt.Sprintf("`--since %s` left out %s.", o.Since, series(older, "and")))
	}
	if o.OverLimit > 0 {
		sentences = append(sentences, fmt.Sprintf("`--limit %d` left out %s.", o.Limit, count(o.OverLimit, "lower-ranked row", "lower-ranked rows")))
	}
	return strings.Join(sentences, " ") + " Nothing is lost: a wider scan finds what was left out."
}

// successorRow returns the row of the decision that replaced a row's, or nil.
func (p Page) successorRow(r *interview.Row) *interview.Row {
	ended := p.View(r).Ended
	if ended == nil || ended.SuccessorKey == "" {
		return nil
	}
	i := slices.IndexFunc(p.Rows, func(other *interview.Row) bool { return other.Key == ended.SuccessorKey && isCandidate(other) })
	if i < 0 {
		return nil
	}
	return p.Row(p.Rows[i].Number)
}

// predecessorMark sets a row off as the predecessor of one above it.
func (p Page) predecessorMark(r *interview.Row) string {
	if successor := p.successorRow(r); successor != nil && successor.Number < r.Number {
		return "↳ "
	}
	return ""
}

// caution says why an open row needs a second look, and how it would be logged.
func (p Page) caution(r *interview.Row) string {
	view := p.View(r)
	text := plain(view.Caution)
	if view.Ended == nil {
		return "Take care: " + text + "."
	}
	if successor := p.successorRow(r); successor != nil {
		text += fmt.Sprintf(" (row %d)", successor.Number)
	}
	return fmt.Sprintf("No longer holds: %s. It would be logged as %s. If it does hold: %s.", text, view.Ended.Status(), interview.Example(command.Distinct, r.Number))
}

// maxLedgerLines is how many of the ledger's new rows, of one class, a report lists.
const maxLedgerLines = 30

// firstLedgerLines keeps a report short. The ledger itself has every row.
func firstLedgerLines(lines []string) []string {
	if len(lines) <= maxLedgerLines {
		return lines
	}
	const kept = 10
	return append(lines[:kept:kept], fmt.Sprintf("and %d more, in the ledger", len(lines)-kept))
}
