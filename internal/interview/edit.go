package interview

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/prose"
)

// maxName bounds a title or an option, which stand in tables and headings.
const maxName = 200

// fieldAliases are other names that people give to the fixed fields.
var fieldAliases = map[string]string{
	"alternative": "over", "alternatives": "over", "rejected": "over",
	"costs": "cost", "consequence": "cost", "consequences": "cost",
	"why": "reason",
}

func (c *Conversation) set(r *Row, cmd command.Command, turn Turn) error {
	text, err := adr.Answer(turn.By, cmd.Text)
	if err != nil {
		return Refuse("I could not use that text: %s.", prose.Literal(err.Error()))
	}
	field := cmd.Word
	if alias, ok := fieldAliases[field]; ok {
		field = alias
	}
	name := prose.Flatten(cmd.Text)
	var e Edits
	switch field {
	case "title":
		e.Title = name
	case "chosen":
		e.Chosen = name
	case "over":
		e.Over = Options(cmd.Text)
	case "reason":
		e.Reason = text
	case "context":
		e.Context = text
	case "cost":
		e.Cost = text
	case "log":
		return c.setLog(r, name, turn)
	default:
		if err := knownSection(r, field, turn.Log); err != nil {
			return err
		}
		e.Sections = map[string]adr.Quote{field: text}
	}
	if slices.ContainsFunc(append([]string{e.Title, e.Chosen}, e.Over...), func(s string) bool { return len([]rune(s)) > maxName }) {
		return Refuse("`%s` takes a short phrase, of at most %d characters. Longer text fits in `/adr set %d context <text>`.", field, maxName, r.Number)
	}
	return c.edit(r, e, turn)
}

// Options splits what a person gave as the alternatives: one on each line, or
// between semicolons.
func Options(text string) []string {
	var options []string
	for _, option := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		option = prose.Flatten(option)
		if option = strings.TrimPrefix(strings.TrimPrefix(option, "- "), "* "); option != "" {
			options = append(options, option)
		}
	}
	return options
}

func knownSection(r *Row, field string, log Log) error {
	framework := ""
	if r.Answer != nil {
		framework = r.Answer.Framework
	}
	sections, err := log.Sections(r.Log, framework)
	if err != nil || slices.Contains(sections, field) {
		return err
	}
	fields := union([]string{"title", "chosen", "over", "reason", "context", "cost"}, sections, func(a, b string) bool { return a == b || a == fieldAliases[b] })
	return Refuse("Row %d has no field %s. It has %s. For example: `/adr set %d title <text>`.", r.Number, command.Shown(field), Codes(fields), r.Number)
}

// Codes lists names as code spans.
func Codes(names []string) string {
	spans := make([]string, len(names))
	for i, name := range names {
		spans[i] = prose.Inline("`" + name + "`")
	}
	return strings.Join(spans, ", ")
}

func (c *Conversation) setLog(r *Row, dir string, turn Turn) error {
	dir = strings.Trim(dir, "`/")
	switch {
	case !turn.Writer:
		return Refuse("Choosing the log needs write access.")
	case len(c.Logs) == 0:
		return Refuse("This repository has only one log.")
	case !slices.Contains(c.Logs, dir):
		return Refuse("%s is not a log here. The logs are %s.", command.Shown(dir), Codes(c.Logs))
	}
	r.Log = dir
	return nil
}

func (c *Conversation) edit(r *Row, e Edits, turn Turn) error {
	if r.Found.Kind == adr.FollowUp {
		return Refuse("Row %d is a follow-up, which quotes its source. For your own words: `/adr follow-up %s %s <text>`.", r.Number, r.Found.Record.Label, r.Found.Trigger)
	}
	e.By = turn.By.Login
	if !turn.Writer {
		r.Waiting = r.Waiting.with(e)
		c.reshow(r)
		return nil
	}
	r.Edits = r.Edits.with(e)
	r.Waiting = r.Waiting.without(e)
	if a := r.Answer; a != nil && a.Verb == command.DontRemember {
		if a.Class == adr.BelowBar && e.Over != nil && r.Progress.Stage != adr.Merged {
			a.Class = "" // all that kept it from being a record
		}
		if a.Class == "" && !e.Reason.IsZero() {
			a.Verb = command.Why
		}
	}
	return nil
}

// without drops the waiting edits that a writer has overruled.
func (e Edits) without(writer Edits) Edits {
	clearIf(&e.Title, writer.Title != "")
	clearIf(&e.Chosen, writer.Chosen != "")
	clearIf(&e.Over, writer.Over != nil)
	clearIf(&e.Reason, !writer.Reason.IsZero())
	clearIf(&e.Context, !writer.Context.IsZero())
	clearIf(&e.Cost, !writer.Cost.IsZero())
	for name := range writer.Sections {
		delete(e.Sections, name)
	}
	clearIf(&e, e.Title+e.Chosen+e.Reason.Text()+e.Context.Text()+e.Cost.Text() == "" && len(e.Over)+len(e.Sections) == 0)
	return e
}

func clearIf[T any](field *T, yes bool) {
	if yes {
		*field = *new(T)
	}
}

func (c *Conversation) combine(rows []*Row) error {
	if len(rows) < 2 {
		return Refuse("Combining takes two rows or more, like `/adr combine 1,2`.")
	}
	slices.SortFunc(rows, func(a, b *Row) int { return a.Number - b.Number })
	head := rows[0]
	for _, r := range rows {
		switch {
		case r.Answer != nil && r.Progress.Stage != adr.Merged:
			return Refuse("Row %d is already answered. Send %s first.", r.Number, Example(command.Undo, r.Number))
		case r.Waiting.Any():
			return Refuse("Row %d has edits by its author that wait for a writer. Take them with %s, or drop them with %s.",
				r.Number, Example(command.Accept, r.Number), Example(command.Undo, r.Number))
		case r.Found.Kind == adr.FollowUp:
			return Refuse("Row %d is a follow-up, and cannot be part of a new record.", r.Number)
		case r != head && c.View(r).Kind == adr.Supersession && c.View(head).Kind != adr.Supersession:
			return needsSupersede(r, c.View(r))
		}
	}
	for _, r := range rows {
		if r.Answer != nil { // deferred, in the merged ledger
			c.reopen(r)
		}
	}
	for _, r := range rows[1:] {
		for _, member := range append(c.Members(r), r) {
			member.Into = head.Number
		}
	}
	head.Aside = Aside{}
	c.reveal(rows)
	return nil
}

// undo takes back the last thing done to each row: its answer if it has one,
// and otherwise its edits and what was combined.
func (c *Conversation) undo(rows []*Row) error {
	for _, r := range rows {
		if r.Into != 0 {
			if err := usable(c.Row(r.Into), command.Undo); err != nil {
				return err
			}
		} else if r.Answer == nil && !r.Edits.Any() && !r.Waiting.Any() && !r.Distinct && len(c.Members(r)) == 0 {
			return Refuse("Row %d has no answer to take back.", r.Number)
		}
	}
	for _, r := range rows {
		switch {
		case r.Into != 0:
			r.Into = 0
		case r.Answer != nil:
			if r.Answer.Verb == command.Why {
				r.Edits.Reason = adr.Quote{}
				r.Edits = r.Edits.without(Edits{})
			}
			r.Answer, r.Progress = nil, adr.Progress{}
		default:
			r.Edits, r.Waiting, r.Distinct = Edits{}, Edits{}, false
			for _, member := range c.Members(r) {
				member.Into = 0
			}
		}
	}
	c.reveal(rows[:min(len(rows), maxOnShow)])
	return nil
}

func (c *Conversation) distinct(r *Row) error {
	switch {
	case r.Answer != nil && r.Answer.Class == "":
		return Refuse("Row %d is already answered. Send %s first.", r.Number, Example(command.Undo, r.Number))
	case r.Aside.Class != adr.Duplicate && c.View(r).Kind != adr.Supersession:
		return Refuse("Row %d was not taken for a duplicate or a supersession.", r.Number)
	}
	r.Distinct, r.Aside = true, Aside{}
	c.reveal([]*Row{r})
	return nil
}
