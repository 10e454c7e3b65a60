package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
)

// changed says how a row stands after a command, and what it still needs.
func (p Page) changed(o interview.Outcome, r *interview.Row) string {
	n, verb := r.Number, o.Verb
	switch {
	case r.Into != 0:
		return fmt.Sprintf("Now part of row %d.", r.Into)
	case r.Waiting.Any() && verb.ForAuthors():
		next := "send " + interview.Example(command.Accept, n)
		if r.Open() || r.Answer == nil || r.Answer.Class != "" {
			next = cmp.Or(p.needs(r), next)
		}
		return "Noted. It waits for someone with write access to " + next + ":\n\n" + prose.Quoted(p.waiting(r.Waiting))
	case !r.Open() && r.Answer != nil && verb == command.Set && r.Progress.Problem == "":
		return updated(o.Fields) + " " + p.state(r)
	case r.Answer != nil && r.Answer.Class == adr.BelowBar:
		return p.state(r) + " For a record, send " + setOver(r) + ", or " + statusQuo.example(r) + "."
	case !r.Open() && r.Answer != nil:
		return p.state(r)
	case r.Aside.Note != "" && r.Aside.Class != adr.Deferred && !r.Aside.Gated:
		return capital(plain(r.Aside.Note)) + "."
	}
	done := map[command.Verb]string{
		command.Accept: "Answer kept.", command.Why: "Reason kept.", command.Set: updated(o.Fields), command.Undo: "Taken back.",
		command.Pick:     "Noted.",
		command.Distinct: p.verdict(r) + " · Taken as a decision of its own.",
		command.Combine:  fmt.Sprintf("Combined; `/adr set %d title <text>` renames it.", n),
	}[verb]
	if verb == command.Pick && r.Answer != nil {
		done = "Reason kept."
	}
	if needs := p.needs(r); needs != "" {
		return strings.TrimSpace(done + " To log it, " + needs + ".")
	}
	return strings.TrimSpace(done + " " + interview.Example(command.Accept, n) + " logs it.")
}

// fieldsSet lists what some commands set on some rows.
func fieldsSet(outcomes []interview.Outcome, rows []int) []string {
	var fields []string
	for _, o := range outcomes {
		if slices.ContainsFunc(o.Rows, func(n int) bool { return slices.Contains(rows, n) }) {
			fields = append(fields, o.Fields...)
		}
	}
	return fields
}

// fieldNames words the fields whose names are no nouns of a record.
var fieldNames = map[string]string{"over": "alternative", "chosen": "choice", "cost": "consequences", "omit": "passages"}

// updated says which fields of a row were set.
func updated(fields []string) string {
	var names []string
	for _, field := range fields {
		if name := "the " + plain(cmp.Or(fieldNames[field], field)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.TrimSpace("Updated "+series(names, "and")) + "."
}

// needs says what to send for a row that `accept` alone would not log.
func (p Page) needs(r *interview.Row) string {
	lacks := p.Lacks(r) &^ interview.LacksApproval
	if lacks == 0 {
		return ""
	}
	q := p.question(r)
	inTable, _ := p.Questions()
	hasShownLetters := r.Asked || !p.terminal() && slices.Contains(inTable, r)
	ways := []string{strings.Join(q.typed, " and ")}
	for _, c := range q.choices {
		switch {
		case slices.Contains(setAside, c), c == notTheReason, lacks&interview.LacksAlternative != 0:
		case c.verb == command.Pick && !hasShownLetters:
			ways = append(ways, interview.Example(command.This, r.Number)+" for sentences to pick from")
		default:
			ways = append(ways, interview.Example(c.verb, r.Number))
		}
	}
	if lacks == interview.LacksAlternative {
		ways = append(ways, statusQuo.example(r))
	}
	return "send " + strings.Join(slices.Compact(ways), ", or ")
}
