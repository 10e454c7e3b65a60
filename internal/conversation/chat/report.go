package chat

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
)

// Report writes the body of a record pull request or, on a terminal, the end
// of an interview. The changed files are on a branch, and came from some
// conversations; the Page's own conversation is not used.
func (p Page) Report(r adr.Report, branch string, from []*interview.Conversation) string {
	return p.finish(maxComment, func(p Page) blocks { return p.report(r, branch, from) })
}

func (p Page) report(r adr.Report, branch string, from []*interview.Conversation) blocks {
	var b blocks
	if p.terminal() && r.Empty() {
		b.add("Nothing was written.")
	} else if !p.terminal() {
		b.add("Merging this updates the decision log. Every reason in it is a quote or a person's own answer.")
	}
	section := func(title string, lines []string) {
		if len(lines) > 0 && p.terminal() {
			b.add(title, bullets(lines, len(lines)))
		} else if len(lines) > 0 {
			b.add("### "+title, "", bullets(lines, p.clip(maxLines)))
		}
	}
	section("Records", mapped(r.Records, func(n adr.NewRecord) string { return p.newRecord(n, branch) }))
	section("Changes to merged records", mapped(r.Edits, func(e adr.Edit) string { return p.edit(e, branch) }))
	for _, class := range []adr.Class{adr.Declined, adr.Deferred, adr.Unshipped, adr.BelowBar} {
		rows := slices.DeleteFunc(slices.Clone(r.Ledger), func(row adr.LedgerChange) bool { return row.Row.Class != class })
		section("Not logged: "+strings.Replace(string(class), "below-bar", "below the bar", 1), firstLedgerLines(mapped(rows, func(row adr.LedgerChange) string {
			return fmt.Sprintf("%s: %s%s", item(row.Row.Claim, maxStatement), safeMarkdown(row.Row.WhyNot, maxStatement), p.from(row.Thread))
		})))
	}
	section("Other files", mapped(r.Other, func(path string) string { return p.file(plain(path), path, branch) }))
	section("Left out", p.notInReport(r, from))
	section("Warnings", literalItems(r.Warnings))
	if p.terminal() {
		b = append(b, nextInterview(r, from)...)
	} else {
		b.add("---", "",
			"- To edit a record, commit to this branch. I keep your changes.",
			"- To take an answer out, send `/adr undo` where it was given. Closing this takes them all out.",
			"- Once this is approved, new answers wait for the next pull request.")
	}
	return b
}

// nextInterview says what a later run on the command line will not remember of this one.
func nextInterview(r adr.Report, from []*interview.Conversation) blocks {
	var b blocks
	for _, c := range from {
		halfAnswered := c.Where(func(r *interview.Row) bool { return r.Open() && (r.Answer != nil || r.Edits.Any()) })
		if len(halfAnswered) > 0 {
			b.addf("What you gave for %s is not saved, since it made no record. Next time, send it again with the rest of the answer.",
				rowList(interview.Numbers(halfAnswered)))
		}
		withoutAlternative := c.Where(func(r *interview.Row) bool { return r.Answer != nil && r.Answer.Class == adr.BelowBar })
		if len(withoutAlternative) > 0 {
			b.addf("To give %s an alternative and a record after all, run `adrbot interview --reconsider`.", rowList(interview.Numbers(withoutAlternative)))
		}
		if !r.Empty() && len(c.Where((*interview.Row).Open)) > 0 {
			b.add("With the same flags, rows keep their numbers until your next commit. After that, read the table again before you answer.")
		}
	}
	return b
}

// from links to the conversation that asked for something.
func (p Page) from(thread int) string {
	if thread == 0 || p.terminal() {
		return ""
	}
	return " (" + p.thread(thread) + ")"
}

func (p Page) newRecord(n adr.NewRecord, branch string) string {
	text := p.record(n.Record.Ref(), branch) + " " + p.title(n.Record.Title)
	if !n.Record.Stands() {
		text += " · " + string(n.Record.Status)
	}
	if n.Record.ReasonMissing {
		text += " " + adr.ReasonGap
	}
	if len(n.Record.Supersedes) > 0 {
		text += " · supersedes " + series(mapped(n.Record.Supersedes, func(r adr.Ref) string { return p.record(r, branch) }), "and")
	}
	if n.Remark != "" {
		text += " · " + plain(n.Remark)
	}
	return text + p.from(n.Thread)
}

func (p Page) edit(e adr.Edit, branch string) string {
	var changes []string
	if e.Was != e.Record.Status && e.Was != adr.NoStatus {
		changes = append(changes, fmt.Sprintf("status %s → %s", e.Was, e.Record.Status))
	}
	for _, followUp := range e.FollowUps {
		changes = append(changes, "follow-up “"+plain(prose.Plain(followUp))+"”")
	}
	if len(changes) == 0 {
		changes = []string{"edited on the branch"}
	}
	return fmt.Sprintf("%s %s: %s%s", p.record(e.Record.Ref(), branch), p.title(e.Record.Title), strings.Join(changes, "; "), p.from(e.Thread))
}

func (p Page) notInReport(r adr.Report, from []*interview.Conversation) []string {
	lines := mapped(r.Unwritten, func(u adr.Unwritten) string {
		return fmt.Sprintf("%s: %s%s", item(u.What, maxStatement), plain(u.Why), p.from(u.Thread))
	})
	for _, c := range from {
		if open := c.Where((*interview.Row).Open); len(open) > 0 {
			lines = append(lines, capital(rowList(interview.Numbers(open)))+": not answered yet"+p.from(c.Thread))
		}
		if logged := c.Where(func(r *interview.Row) bool { return r.Answer == nil && r.Aside.Class == adr.Duplicate }); len(logged) > 0 {
			lines = append(lines, capital(rowList(interview.Numbers(logged)))+": already logged"+p.from(c.Thread))
		}
		if n := c.Suppressed(); n > 0 {
			lines = append(lines, count(n, "item", "items")+": in the ledger already, as declined or below the bar"+p.from(c.Thread))
		}
	}
	return lines
}
