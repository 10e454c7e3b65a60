package chat

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
)

// Reply says what came of one comment's commands, and what is still open.
func (p Page) Reply(outcomes []interview.Outcome) string {
	return p.finish(maxComment, func(p Page) blocks { return p.reply(outcomes) })
}

func (p Page) reply(outcomes []interview.Outcome) blocks {
	var b blocks
	var changed, recorded []int
	outcomes = joinOffers(outcomes)
	for i, o := range outcomes {
		// Several commands about one row get one line: how it stands now.
		o.Rows = slices.DeleteFunc(slices.Clone(o.Rows), func(n int) bool {
			return changes(o) && slices.ContainsFunc(outcomes[i+1:], func(later interview.Outcome) bool {
				return changes(later) && slices.Contains(later.Rows, n)
			})
		})
		o.Fields = fieldsSet(outcomes[:i+1], o.Rows)
		b = append(b, p.outcome(o)...)
		if changes(o) {
			changed, recorded = append(changed, o.Rows...), append(recorded, o.Recorded...)
		}
	}
	if len(changed) > 0 {
		b = append(b, p.unopened(changed)...)
		b = append(b, p.costQuestions(recorded)...)
		b = append(b, p.passageQuestions(recorded)...)
		b = append(b, p.stillOpen(changed)...)
	}
	return b
}

// changes reports whether a command changed its rows.
func changes(o interview.Outcome) bool {
	return o.Problem == "" && !o.Suggests && o.Verb.ChangesRows()
}

// outcome words what came of one command.
func (p Page) outcome(o interview.Outcome) blocks {
	var b blocks
	switch {
	case o.Problem != "":
		b.add(prose.Defuse(o.Problem))
		b.add(p.rowLines(o.Rows, p.shownAgain))
	case o.Guessed:
		b = p.offers(o.Offers)
	case o.Suggests:
		b = p.suggested(p.Row(o.Rows[0]), o.Letters)
	case o.Text != "" && p.terminal():
		b.add(verbatim(o.Text))
	case o.Text != "":
		b.add(o.Text)
	case o.Task != "":
		b.add(p.task(p.Task(o.Task)))
	case o.Verb == command.Help:
		b.add(p.help())
	case o.Verb == command.This:
		for _, n := range o.Rows {
			b = append(b, p.directRow(p.Row(n))...)
		}
	case o.Verb == command.More && len(o.Rows) > 0 && p.Row(o.Rows[0]).Possible() && p.terminal():
		b.add(p.possible())
	case o.Verb == command.More && len(o.Rows) > 0 && p.Row(o.Rows[0]).Possible():
		b.add("Now listed under " + p.tableLink() + ", as possibly decisions: " + rowList(o.Rows) + ".")
	case o.Verb == command.Cancel:
		b = p.cancelled(o.Rows)
	case changes(o):
		b.add(p.rowLines(o.Rows, func(r *interview.Row) string {
			return strings.TrimSpace(p.changed(o, r) + " " + p.lateTitleRequest(o, r))
		}))
	default:
		b = p.newRows(o)
	}
	return b
}

func (p Page) rowLines(numbers []int, line func(*interview.Row) string) string {
	lines := make([]string, len(numbers))
	for i, n := range numbers {
		r := p.Row(n)
		lines[i] = p.numbered(r, p.title(p.View(r).Title)) + " · " + line(r)
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return bullets(lines, maxLines)
}

func (p Page) shownAgain(r *interview.Row) string {
	text := p.verdict(r)
	if rejected := p.View(r).Claim.Rejected; len(rejected) > 0 {
		text = "over " + p.title(series(rejected, "and")) + " · " + text
	}
	if view := p.View(r); view.Kind == adr.Supersession {
		text += " · would supersede " + p.record(*view.Record, "")
	}
	return strings.TrimSuffix(text+" · "+p.state(r), " · ")
}

// stillOpen points at what is left to do.
func (p Page) stillOpen(changed []int) blocks {
	var b blocks
	open := interview.Numbers(p.Open())
	isUntouched := func(n int) bool { return !slices.Contains(changed, n) }
	switch {
	case !slices.ContainsFunc(open, isUntouched): // a changed row's own line says what it needs
		b.add(p.unshown())
	case p.Piped: // the report at the end lists them
	case p.terminal():
		b.add("Still open: " + rowList(open) + ". `/adr this <row>` asks about one.")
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

// modelFailures qualifies a scan that found nothing, and so may have no table to
// hold its warnings. A terminal has had them on standard error.
func (p Page) modelFailures() string {
	failures := slices.DeleteFunc(slices.Clone(p.Warnings), func(w string) bool { return !strings.HasPrefix(w, reading.Unanswered) })
	if len(failures) == 0 || p.terminal() {
		return ""
	}
	return bullets(literalItems(failures), maxListed)
}

// newRows reports the rows that a scan, `more` or `new` put in the table.
func (p Page) newRows(o interview.Outcome) blocks {
	var b blocks
	onShow := slices.DeleteFunc(slices.Clone(o.Rows), func(n int) bool { return !p.Row(n).OnShow || p.Row(n).Possible() })
	possible := slices.DeleteFunc(slices.Clone(o.Rows), func(n int) bool { return !p.Row(n).Possible() })
	switch open := p.Open(); {
	case o.Verb == command.More && len(o.Rows) == 0:
		b.add("Every row is already in the table.")
	case len(o.Rows) == 0 && len(open) == 0:
		b.add(p.nothingFound())
		b.add(p.modelFailures())
		if o.OnPull && len(p.Where(isCandidate)) == 0 {
			b.add("If this pull request is a decision, send `/adr this` and I will ask about it.")
		}
		b.add(p.unshown())
	case len(o.Rows) == 0:
		b.add("Nothing new. Still open in " + p.tableLink() + ": " + rowList(interview.Numbers(open)) + ".")
	case o.Verb == command.New:
		b = p.directRow(p.Row(o.Rows[0]))
	case len(possible) == len(o.Rows):
	case p.terminal():
		for _, n := range onShow {
			b.add(p.terminalRow(p.Row(n)))
		}
		b.add(p.unshown())
	default:
		b.add("Now in "+p.tableLink()+":", "", p.rowLines(onShow, p.listed))
		b.add(p.unshown())
	}
	if len(possible) > 0 {
		b.add("I had left these out. You can answer each by its number:", "",
			p.rowLines(possible, func(r *interview.Row) string { return interview.Example(command.This, r.Number) + " asks about it" }))
	}
	if o.Verb == command.Scan || o.Verb == command.Reconsider {
		b.add(p.omitted())
	}
	if len(o.Rows) == 0 && o.Verb != command.More {
		b.add(p.suppression())
	}
	return b
}

func (p Page) listed(r *interview.Row) string {
	if r.Into != 0 {
		return fmt.Sprintf("%s · part of row %d", p.verdict(r), r.Into)
	}
	return p.verdict(r)
}

// directRow answers `/adr new` and `/adr this`.
func (p Page) directRow(r *interview.Row) blocks {
	var b blocks
	n, lead := r.Number, p.numbered(r, p.decision(r))
	switch {
	case r.Aside.Class == adr.Duplicate:
		b.addf("%s · %s. If it is a different decision: %s.", lead, capital(plain(r.Aside.Note)), interview.Example(command.Distinct, n))
		return b
	case !r.Open():
		b.addf("%s · %s", lead, p.state(r))
	case p.Lacks(r) != 0:
		b.add(p.questionClosingWith(r, p.readBack(r)))
	default:
		b.addf("%s · %s logs it.", lead, interview.Example(command.Accept, n))
		b.add(p.readBack(r))
		b.add(p.otherReason(r))
	}
	b = append(b, p.costQuestion(r)...)
	b.add(p.passageQuestion(r))
	return b
}

// cancelled answers `/adr cancel`, for the rows that are still open.
func (p Page) cancelled(numbers []int) blocks {
	rows := slices.DeleteFunc(p.Open(), func(r *interview.Row) bool { return !slices.Contains(numbers, r.Number) })
	if len(rows) == 0 {
		return blocks{"No row is open, so there is no record to print. `/adr undo` takes an answer back."}
	}
	b := blocks{"Nothing was written for " + rowList(interview.Numbers(rows)) + ". This is what would be:"}
	if !p.terminal() {
		return append(b, p.previews(rows, maxPart, false)...)
	}
	for _, r := range rows {
		b = slices.Concat(b, blocks{fmt.Sprintf("──── Row %d ────", r.Number)}, p.previewText(r))
	}
	return b
}

func (p Page) task(e *interview.Task) string {
	if e == nil {
		return "That change was taken back."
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
		adr.RebuildIndex: "Rebuilt the index", adr.SetUp: "Set up " + code(e.Entry.Log), adr.Register: "Told coding agents how the log is kept",
	}[e.Entry.Chore], false, at)
}
