package interview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

const (
	// maxName bounds a title or an option, which stand in tables and headings.
	maxName = 200
	// MaxSuggestion bounds the characters that an author may suggest for one
	// field, so that a writer is shown all of what they accept.
	MaxSuggestion = 1500
)

// fieldAliases are other names that people give to the fixed fields.
var fieldAliases = map[string]string{
	"alternative": "over", "alternatives": "over", "rejected": "over",
	"costs": "cost", "consequence": "cost", "consequences": "cost",
	"why": "reason", "path": "paths", "applies-to": "paths",
}

// FieldOf returns the field that a `set` names, by its usual name.
func FieldOf(cmd command.Command) string { return cmp.Or(fieldAliases[cmd.Word], cmd.Word) }

func (c *Conversation) set(r *Row, cmd command.Command, turn Turn) error {
	text, err := turn.quote(cmd.Text)
	if err != nil {
		return err
	}
	field := FieldOf(cmd)
	if movesPassages(field, cmd.Text) {
		e, err := c.moveEdit(r, Section(field), cmd.Text, turn.Writer)
		if err != nil {
			return err
		}
		return c.edit(r, e, turn)
	}
	name := prose.Flatten(cmd.Text)
	var e Edits
	switch field {
	case "title":
		e.Title, err = name, checkNames(r, field, name)
	case "chosen":
		e.Chosen, err = name, checkNames(r, field, name)
	case "over":
		e.Over = options(cmd.Text)
		err = checkNames(r, field, e.Over...)
	case "reason":
		e.Reason = text
	case "context":
		e.Context = text
	case "cost":
		e, err = r.costEdit(cmd.Text, text, turn)
	case "paths":
		e.Paths, err = readPaths(cmd.Text)
		if err != nil {
			return Refuse("I could not use those paths: %s. For example: `/adr set %d paths internal/db/ *.sql`.", err, r.Number)
		}
	case "log":
		return c.setLog(r, name, turn)
	default:
		e.Sections, err = map[string]adr.Quote{field: text}, checkSection(r, field, turn.Log)
	}
	if err != nil {
		return err
	}
	return c.edit(r, e, turn)
}

func checkNames(r *Row, field string, names ...string) error {
	wordless := func(name string) bool {
		return !strings.ContainsFunc(prose.Plain(name), func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	}
	switch {
	case !slices.ContainsFunc(names, func(name string) bool { return !wordless(name) }):
		return Refuse("`%s` needs some words: `/adr set %d %[1]s <text>`.", field, r.Number)
	case slices.ContainsFunc(names, func(name string) bool { return utf8.RuneCountInString(name) > maxName }):
		return Refuse("`%s` takes a short phrase, of at most %d characters. Longer text fits in `/adr set %d context <text>`.", field, maxName, r.Number)
	}
	return nil
}

// options splits what a person gave as the alternatives: one on each line, or
// between semicolons that stand outside brackets and code.
func options(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		start := 0
		for masked := range strings.SplitSeq(prose.MaskAsides(prose.Mask(line)), ";") {
			option := prose.Flatten(line[start : start+len(masked)])
			option = strings.TrimPrefix(strings.TrimPrefix(option, "- "), "* ")
			if option != "" {
				all = append(all, option)
			}
			start += len(masked) + len(";")
		}
	}
	return all
}

func checkSection(r *Row, field string, log Log) error {
	framework := ""
	if r.Answer != nil {
		framework = r.Answer.Framework
	}
	sections, err := log.Sections(r.Log, framework)
	if err != nil {
		return err
	}
	if slices.Contains(sections, field) {
		return nil
	}
	fields := union([]string{"title", "chosen", "over", "reason", "context", "cost", "paths"}, sections, func(a, b string) bool { return a == b || a == fieldAliases[b] })
	return Refuse("Row %d has no field %s. It has %s. For example: `/adr set %d title <text>`.", r.Number, command.Shown(field), Codes(fields), r.Number)
}

func (c *Conversation) setLog(r *Row, dir string, turn Turn) error {
	dir = strings.Trim(dir, "`/")
	switch {
	case !turn.Writer:
		return Refuse("Choosing the log needs write access.")
	case len(c.Logs) == 0:
		return Refuse("This repository has only one log.")
	case r.Found.Kind == adr.FollowUp || r.Answer != nil && r.Answer.Record != nil:
		return Refuse("Row %d belongs with the record that it changes, in %s.", r.Number, Codes([]string{r.Log}))
	case !slices.Contains(c.Logs, dir):
		return Refuse("%s is not a log here. The logs are %s.", command.Shown(dir), Codes(c.Logs))
	}
	r.Log = dir
	c.reviewAnswer(r)
	return nil
}

func (c *Conversation) edit(r *Row, e Edits, turn Turn) error {
	if r.Found.Kind == adr.FollowUp {
		return Refuse("Row %d is a follow-up, which quotes its source. For your own words: `/adr follow-up %s %s <text>`.", r.Number, r.Found.Record.Label, r.Found.Trigger)
	}
	e.By = turn.By.Login
	if !turn.Writer {
		r.Waiting = r.Waiting.with(e)
		c.showChanged(r)
		return nil
	}
	r.Edits = r.Edits.with(e)
	r.Waiting = r.Waiting.without(e)
	c.reviewAnswer(r)
	return nil
}

// reviewAnswer looks again at a row's answer after an edit, so that `set` can come
// before the answer or after it.
func (c *Conversation) reviewAnswer(r *Row) {
	a := r.Answer
	switch {
	case a == nil:
	case a.Unfinished:
		a.Unfinished = c.Lacks(r) != 0
	case a.Verb != command.DontRemember:
	case r.forRecord() && !r.Edits.Reason.IsZero():
		a.Verb = command.Why
	case r.forRecord() || c.Lacks(r)&LacksAlternative != 0:
	case c.Lacks(r) == LacksReason, c.Lacks(r) == LacksConfirmation:
		a.Class = "" // the alternative was all that kept it from being a record
	default:
		r.reopen() // it has a reason, which nobody has accepted
	}
}
