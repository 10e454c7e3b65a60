package chat

import (
	"fmt"
	"math"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/text/prose"
)

// Table writes the candidates, the questions about them and what was left out.
func (p Page) Table() string {
	if p.terminal() {
		return p.terminalTable()
	}
	// What is asked, and the footer, come first. Rows take the room that is
	// left, and previews what is left after them.
	p, _ = p.shortened(maxComment, func(p Page) blocks { return slices.Concat(p.top(), p.rows(math.MaxInt), p.prompts(), p.bottom()) })
	top, asks, bottom := p.top(), p.prompts(), p.bottom()
	room := maxComment - top.size() - asks.size() - bottom.size()
	rows := p.rows(room)
	return slices.Concat(top, rows, asks, p.foldedPreviews(room-rows.size()), bottom).fitted(maxComment + margin)
}

func (p Page) top() blocks {
	var b blocks
	if p.Progress != "" {
		b.add(p.bold(p.Progress))
	}
	if len(p.tableRows()) == 0 && (p.Progress != "" || len(p.Possibles()) > 0) {
		return append(b, p.alerts()...)
	}
	b.add("### " + p.headline())
	if len(p.Open()) > 0 {
		b.add("Answer below the table, and I will add them to the decision log in a pull request.")
	}
	return append(b, p.alerts()...)
}

// prompts offers the rows that are ready, and asks about the others.
func (p Page) prompts() blocks {
	var b blocks
	b.add(p.unshown())
	if ready := p.Ready(); len(ready) > 0 {
		b.add(mark.Box(p.bold(readyLabel(ready)), "`/adr accept`"))
	}
	b.add(p.wordingNotice())
	b.add(p.titleRequests())
	b.add(p.costNotice())
	b = append(b, p.questions(p.questionWithBoxes)...)
	// The table is the only answer to the `/adr new` that starts a conversation.
	if open := p.Open(); len(open) == 1 && open[0].Found.Primary.Origin.Place == adr.InAnswer {
		b = append(b, p.costQuestion(open[0])...)
	}
	return b
}

func (p Page) bottom() blocks {
	var b blocks
	b.add(p.possible())
	b.add(p.deferred())
	for _, list := range p.leftOut() {
		b.add(fold(list.title, bullets(list.lines, p.clip(maxListed))))
	}
	if n := len(p.Warnings); n > 0 {
		b.add(fold(count(n, "warning", "warnings"), bullets(literalItems(p.Warnings), p.clip(maxListed))))
	}
	b.add(p.footer()...)
	return b
}

func (p Page) alerts() blocks {
	var b blocks
	for _, conflict := range p.Conflicts[:min(len(p.Conflicts), 5)] {
		b.add(p.bold("Two records contradict each other.") + " " + plain(conflict))
	}
	b.add(p.omitted())
	if p.Published && len(p.Open()) > 0 {
		b.addf("%s %s is part of a published site.", p.bold("Records will be public:"), code(p.LogDir))
	}
	return b
}

// rows writes the table proper, in at most some bytes. The evidence shares the
// decision's cell, since a fourth column does not fit on a phone.
func (p Page) rows(room int) blocks {
	rows := p.tableRows()
	if len(rows) == 0 {
		return nil
	}
	b := blocks{"| # | Decision | Why? |\n|---|---|---|"}
	for i, r := range rows {
		decision := p.decision(r) + "<br>From " + p.evidence(r.Found.Primary)
		if state := p.state(r); state != "" {
			decision += "<br>**→** " + state
		}
		why := p.verdict(r)
		if warning := p.noAlternative(r); warning != "" {
			why += "<br>" + warning
		}
		line := fmt.Sprintf("\n| %d | %s | %s |", r.Number, prose.TableCell(decision), prose.TableCell(why))
		if b.size()+len(line) > room {
			b.addf("There is no room for %s.", rowList(interview.Numbers(rows[i:])))
			break
		}
		b[0] += line
	}
	return b
}

func (p Page) unshown() string {
	if n := len(p.Unshown()); n > 0 {
		return count(n, "more row waits", "more rows wait") + ": `/adr more` shows the next."
	}
	return ""
}

func readyLabel(ready []*interview.Row) string {
	rows := rowList(interview.Numbers(ready))
	if slices.ContainsFunc(ready, func(r *interview.Row) bool { return r.Found.Kind == adr.FollowUp }) {
		return "Log what is ready, " + rows
	}
	return fmt.Sprintf("Log the %s with a stated reason, %s", count(len(ready), "decision", "decisions"), rows)
}
