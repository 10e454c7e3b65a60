package render

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/prose"
)

// Reply says what came of one comment's commands, and what is still open.
func (p Page) Reply(outcomes []interview.Outcome) string {
	var b blocks
	var changed []int
	for i, o := range outcomes {
		// Several commands about one row get one line: how it stands now.
		o.Rows = slices.DeleteFunc(slices.Clone(o.Rows), func(n int) bool {
			return changes(o) && slices.ContainsFunc(outcomes[i+1:], func(later interview.Outcome) bool {
				return changes(later) && slices.Contains(later.Rows, n)
			})
		})
		b = append(b, p.outcome(o)...)
		if changes(o) {
			changed = append(changed, o.Rows...)
		}
	}
	if len(changed) > 0 {
		b = append(b, p.next(changed)...)
	}
	return p.finish(b)
}

func changes(o interview.Outcome) bool {
	return o.Problem == "" && (o.Verb.Answers() || slices.Contains([]command.Verb{command.Set, command.Combine, command.Undo, command.Distinct}, o.Verb))
}

func (p Page) outcome(o interview.Outcome) blocks {
	var b blocks
	switch {
	case o.Problem != "":
		b.add(prose.Defuse(o.Problem))
		b.add(p.rowLines(o.Rows, p.shownAgain))
	case o.Text != "":
		b.add(o.Text)
	case o.Errand != "":
		b.add(p.errand(p.Errand(o.Errand)))
	case o.Verb == command.Help:
		b.add(p.help())
	case o.Verb == command.Cancel:
		b = p.cancelled(o.Rows)
	case changes(o):
		b.add(p.rowLines(o.Rows, func(r *interview.Row) string { return p.changed(o.Verb, r) }))
	default:
		b = p.shown(o)
	}
	return b
}

func (p Page) rowLines(numbers []int, line func(*interview.Row) string) string {
	lines := make([]string, len(numbers))
	for i, n := range numbers {
		r := p.Row(n)
		lines[i] = fmt.Sprintf("**%d. %s** · %s", n, say(p.View(r).Title, maxStatement), line(r))
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return bullets(lines, 60)
}

func (p Page) shownAgain(r *interview.Row) string {
	text := p.verdict(r)
	if rejected := p.View(r).Claim.Rejected; len(rejected) > 0 {
		text = "over " + say(series(rejected, "and"), maxStatement) + " · " + text
	}
	return strings.TrimSuffix(text+" · "+p.state(r), " · ")
}

// changed says how a row stands after a command, and what it still needs.
func (p Page) changed(verb command.Verb, r *interview.Row) string {
	n := r.Number
	switch {
	case r.Into != 0:
		return fmt.Sprintf("Now part of row %d.", r.Into)
	case r.Waiting.Any() && verb.ForAuthors():
		return "Noted. It waits for someone with write access to send " + interview.Example(command.Accept, n) + ":\n\n" +
			prose.Quoted(prose.Defuse(waiting(r.Waiting)))
	case !r.Open() && r.Answer != nil:
		return p.state(r)
	}
	done := map[command.Verb]string{
		command.Why: "Reason kept.", command.Set: "Updated.", command.Undo: "Taken back.", command.Distinct: "Taken as a decision of its own.",
		command.Combine: fmt.Sprintf("Combined. To title it by what the rows share: `/adr set %d title <text>`.", n),
	}[verb]
	if p.Lacks(r) == 0 {
		return strings.TrimSpace(done + " " + interview.Example(command.Accept, n) + " logs it.")
	}
	q := p.question(r)
	needs := strings.Join(q.typed, " and ")
	for _, c := range q.choices {
		if c.verb == command.Accept || c.verb == command.DontRemember || c.verb == command.Distinct {
			needs += ", or " + interview.Example(c.verb, n)
		}
	}
	return strings.TrimSpace(done + " It still needs " + needs + ".")
}

// next points at what is left to do.
func (p Page) next(changed []int) blocks {
	var b blocks
	open := slices.DeleteFunc(interview.Numbers(p.Open()), func(n int) bool { return slices.Contains(changed, n) })
	switch {
	case len(open) == 0:
		b.add(p.unshown())
	case p.terminal():
		if now, _ := p.Questions(); len(now) > 0 && !slices.Contains(changed, now[0].Number) {
			b.add(p.asked(now[0], false))
		}
		b.add("Still open: " + rowList(open) + ".")
	default:
		b.add("Still open in " + p.tableLink() + ": " + rowList(open) + ".")
	}
	return b
}

func (p Page) tableLink() string {
	if p.TableURL == "" {
		return "the table"
	}
	return "[the table](" + p.TableURL + ")"
}

// shown reports the rows that a scan, `more` or `new` put in the table.
func (p Page) shown(o interview.Outcome) blocks {
	var b blocks
	onShow := slices.DeleteFunc(slices.Clone(o.Rows), func(n int) bool { return !p.Row(n).OnShow })
	switch open := p.Open(); {
	case o.Verb == command.More && len(o.Rows) == 0:
		b.add("Every row is already in the table.")
	case len(o.Rows) == 0 && len(open) == 0:
		b.add(current)
		b.add(p.unshown())
	case len(o.Rows) == 0:
		b.add("Nothing new. Still open in " + p.tableLink() + ": " + rowList(interview.Numbers(open)) + ".")
	case o.Verb == command.New:
		b = p.entered(p.Row(o.Rows[0]))
	case p.terminal():
		for _, n := range onShow {
			b.add(p.terminalRow(p.Row(n)))
		}
		b.add(p.unshown())
	default:
		b.add("Now in "+p.tableLink()+":", "", p.rowLines(onShow, p.verdict))
		b.add(p.unshown())
	}
	if len(o.Rows) == 0 && o.Verb != command.More {
		b.add(p.suppression())
	}
	return b
}

// entered answers `/adr new`.
func (p Page) entered(r *interview.Row) blocks {
	var b blocks
	n := r.Number
	switch {
	case r.Aside.Class == adr.Duplicate:
		b.addf("**%d. %s** · %s. If it is a different decision: %s.", n, p.decision(r), capital(plain(r.Aside.Note)), interview.Example(command.Distinct, n))
		return b
	case !r.Open():
		b.addf("**%d. %s** · %s", n, p.decision(r), p.state(r))
		return b
	case p.Lacks(r) != 0:
		b.add(p.asked(r, false))
	default:
		b.addf("**%d. %s** · %s logs it.", n, p.decision(r), interview.Example(command.Accept, n))
	}
	if len(p.View(r).Costs) == 0 {
		b.addf("What does it cost? `/adr set %d cost <text>`, if you know; the record does not wait for it.", n)
	}
	return b
}

func (p Page) cancelled(numbers []int) blocks {
	b := blocks{"Nothing was written."}
	if len(numbers) == 0 {
		return blocks{"Nothing was written, and no row is open."}
	}
	rows := make([]*interview.Row, len(numbers))
	for i, n := range numbers {
		rows[i] = p.Row(n)
	}
	b[0] += " These are the records that the open rows would make."
	if !p.terminal() {
		return append(b, p.previews(rows, maxComment-2000, false)...)
	}
	for _, r := range rows {
		b.add(fmt.Sprintf("Row %d", r.Number), p.preview(r, false))
	}
	return b
}

func (p Page) errand(e *interview.Errand) string {
	if e == nil {
		return "That was taken back."
	}
	at, note := e.Progress, e.Entry.Note
	switch {
	case note != nil && note.Status != "":
		at.File = adr.Ref{}
		return p.progress(fmt.Sprintf("Marked %s as %s", p.record(note.Record, e.Progress.Branch), note.Status), false, at)
	case note != nil:
		return p.progress("Added the follow-up", false, at)
	case at.Stage == adr.Merged && at.Pull == 0:
		return "That is already up to date."
	}
	return p.progress(map[adr.Chore]string{
		adr.RebuildIndex: "Rebuilt the index", adr.SetUp: "Set up " + code(e.Entry.Log), adr.Register: "Added the protocol block",
	}[e.Entry.Chore], false, at)
}

func (p Page) help() string {
	var lines []string
	if !p.terminal() {
		lines = []string{"| Command | Effect |", "|---|---|"}
	}
	for _, spec := range command.Specs() {
		if p.terminal() {
			lines = append(lines, spec.Usage(), "    "+spec.Summary)
		} else {
			lines = append(lines, "| `"+prose.TableCell(spec.Usage())+"` | "+spec.Summary+" |")
		}
	}
	return strings.Join(append(lines, "", "ROWS is `2`, `1,3` or `2-5`, and may be left out when only one row can be meant. "+
		"A command starts a line, and a comment may hold several."), "\n")
}
