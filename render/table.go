package render

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/mark"
	"adrbot/internal/prose"
)

const maxListed = 25

// Table writes the candidates, the questions about them and what was left out.
func (p Page) Table() string {
	if p.terminal() {
		return p.terminalTable()
	}
	var top, bottom blocks
	if p.Progress != "" {
		top.add("**" + p.Progress + "**")
	}
	if p.Progress == "" || len(p.tabled()) > 0 {
		top.add("### " + p.headline())
	}
	top = append(top, p.alerts()...)
	top.add(p.rows())
	top.add(p.unshown())
	if ready := p.Ready(); len(ready) > 0 {
		top.add(mark.Box(p.readyLabel(ready), "`/adr accept`"))
	}
	top = append(top, p.questions(true)...)

	bottom.add(p.deferred())
	for _, list := range p.leftOut() {
		bottom.add(fold(list.title, bullets(list.lines, maxListed)))
	}
	if warnings := p.warnings(); len(warnings) > 0 {
		bottom.add(fold(count(len(warnings), "warning", "warnings"), bullets(warnings, maxListed)))
	}
	bottom.add(strings.Join(p.footer(), "<br>\n"))

	previews := p.previews(p.Open(), maxComment-len(top.String())-len(bottom.String()), true)
	return slices.Concat(top, previews, bottom).fitted()
}

func (p Page) alerts() blocks {
	var b blocks
	for _, conflict := range p.Conflicts[:min(len(p.Conflicts), 5)] {
		b.add("**Two records contradict each other.** " + plain(conflict))
	}
	if p.Published && len(p.Open()) > 0 {
		b.addf("**Records will be public:** %s is part of a published site.", code(p.LogDir))
	}
	return b
}

func (p Page) warnings() []string {
	lines := make([]string, len(p.Warnings))
	for i, warning := range p.Warnings {
		lines[i] = item(prose.Literal(warning), 600)
	}
	return lines
}

func (p Page) rows() string {
	rows := p.tabled()
	if len(rows) == 0 {
		return ""
	}
	lines := []string{"| # | Decision | Evidence | Why? |", "|---|---|---|---|"}
	for _, r := range rows {
		decision := p.decision(r)
		if state := p.state(r); state != "" {
			decision += "<br>**→** " + state
		}
		lines = append(lines, fmt.Sprintf("| %d | %s | %s | %s |",
			r.Number, prose.TableCell(decision), prose.TableCell(p.evidence(r.Found.Primary)), prose.TableCell(p.verdict(r))))
	}
	return strings.Join(lines, "\n")
}

func (p Page) unshown() string {
	if n := len(p.Unshown()); n > 0 {
		return count(n, "more row waits", "more rows wait") + ": `/adr more` shows the next."
	}
	return ""
}

func (p Page) readyLabel(ready []*interview.Row) string {
	rows := rowList(interview.Numbers(ready))
	if slices.ContainsFunc(ready, func(r *interview.Row) bool { return r.Found.Kind == adr.FollowUp }) {
		return "Log what is ready, " + rows
	}
	return fmt.Sprintf("Log the %s with a stated reason, %s", count(len(ready), "decision", "decisions"), rows)
}

// previews folds each row's would-be record, for as long as there is room.
func (p Page) previews(rows []*interview.Row, room int, boxes bool) blocks {
	var b blocks
	for i, r := range rows {
		title := html.EscapeString(prose.Defuse(cut(prose.Plain(p.View(r).Title), 100)))
		text := fold(fmt.Sprintf("Preview %d: %s", r.Number, title), p.preview(r, boxes))
		if room -= len(text) + 2; room < 200 {
			b.addf("There is no room to preview %s.", rowList(interview.Numbers(rows[i:])))
			break
		}
		b.add(text)
	}
	return b
}

func (p Page) preview(r *interview.Row, boxes bool) string {
	var b blocks
	record, unfilled, err := p.Preview(r)
	if err != nil {
		b.add("This cannot be written yet: " + plain(err.Error()) + ".")
	} else {
		b.add(prose.Quoted(prose.Defuse(strings.ReplaceAll(record, "\r\n", "\n"))))
	}
	if len(unfilled) > 0 {
		b.addf("Not stated: %s. To fill one in: %s.", prose.Defuse(interview.Codes(unfilled)), code(fmt.Sprintf("/adr set %d %s <text>", r.Number, unfilled[0])))
	}
	b.add(explanation(r.Found))
	if boxes && p.Lacks(r) == 0 {
		b.add(boxList(r, append([]choice{{"Log it", command.Accept}}, setAside...)))
	}
	return strings.TrimSpace(b.String())
}

// explanation names the rules behind a verdict, and what each saw.
func explanation(c adr.Candidate) string {
	var rules []string
	for _, s := range c.Signals[:min(len(c.Signals), 6)] {
		rule := code(s.Rule)
		if s.Evidence != "" {
			rule += " (" + say(s.Evidence, 80) + ")"
		}
		rules = append(rules, rule)
	}
	if len(rules) == 0 {
		return ""
	}
	return "Rules: " + strings.Join(rules, ", ") + "."
}

func (p Page) deferred() string {
	rows := p.Where(func(r *interview.Row) bool { return r.Deferred() && r.Into == 0 })
	if len(rows) == 0 {
		return ""
	}
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = fmt.Sprintf("**%d.** %s (%s) · %s", r.Number, p.decision(r), p.evidence(r.Found.Primary), p.verdict(r))
	}
	return "Deferred, and still answerable by number:\n\n" + bullets(lines, maxListed)
}

type list struct {
	title string
	lines []string
}

// leftOut lists what was found and is not proposed.
func (p Page) leftOut() []list {
	var gated, unshipped, logged, withdrawn []string
	for _, d := range p.Dropped {
		line := fmt.Sprintf("%s (%s): %s", item(d.Candidate.Title, maxStatement), p.evidence(d.Candidate.Primary), plain(d.Note))
		if d.Class == adr.Unshipped {
			unshipped = append(unshipped, line)
		} else if !d.InLedger || d.Here {
			gated = append(gated, line)
		}
	}
	for _, r := range p.Where(func(r *interview.Row) bool { return r.Answer == nil }) {
		line := fmt.Sprintf("**%d.** %s: %s", r.Number, say(r.Found.Title, maxStatement), plain(r.Aside.Note))
		switch r.Aside.Class {
		case adr.Duplicate:
			logged = append(logged, line+". If it is not the same: "+interview.Example(command.Distinct, r.Number))
		case adr.Unshipped:
			unshipped = append(unshipped, line)
		case interview.Withdrawn:
			withdrawn = append(withdrawn, line)
		default:
		}
	}
	lists := []list{
		{"Below the bar", gated}, {"Not shipped yet", unshipped}, {"Already logged", logged}, {"Withdrawn", withdrawn},
	}
	lists = slices.DeleteFunc(lists, func(l list) bool { return len(l.lines) == 0 })
	for i, l := range lists {
		lists[i].title = fmt.Sprintf("%s: %d", l.title, len(l.lines))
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
	return append(lines, p.suppression()+" · `/adr help`")
}

func (p Page) suppression() string {
	text := fmt.Sprintf("Previously declined (not re-proposed): %d", p.Suppressed())
	switch {
	case p.Suppressed() == 0:
	case p.Ledger == "":
		text += " · `/adr reconsider`"
	default:
		text += " · see " + p.file("the ledger", p.Ledger, "") + ", or `/adr reconsider`"
	}
	return text
}
