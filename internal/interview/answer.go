package interview

import (
	"cmp"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/prose"
)

// answer settles rows. It checks them all before it changes any.
func (c *Conversation) answer(rows []*Row, cmd command.Command, turn Turn) error {
	base := Answer{Verb: cmd.Verb, By: turn.By, Framework: cmd.Framework}
	if cmd.Text != "" {
		var err error
		if base.Text, err = adr.Answer(turn.By, cmd.Text); err != nil {
			return Refuse("I could not use that text: %s.", prose.Literal(err.Error()))
		}
	}
	if !turn.Writer {
		return c.edit(rows[0], Edits{Reason: base.Text}, turn)
	}
	answers := make([]Answer, len(rows))
	for i, r := range rows {
		answers[i] = base
		if err := c.complete(&answers[i], r, cmd, turn.Log); err != nil {
			return err
		}
	}
	for i, r := range rows {
		c.settle(r, answers[i])
	}
	return nil
}

// complete fills in what an answer means for one row, or refuses it.
func (c *Conversation) complete(a *Answer, r *Row, cmd command.Command, log Log) error {
	view, lacks := c.View(r), c.Lacks(r)
	switch {
	case cmd.Verb == command.Later:
		a.Class = adr.Deferred
	case cmd.Verb == command.Decline:
		a.Class = adr.Declined
	case view.Kind == adr.FollowUp && cmd.Verb != command.Accept:
		return Refuse("Row %d is a follow-up. Answer it with %s or %s.", r.Number, Example(command.Accept, r.Number), Example(command.Decline, r.Number))
	case cmd.Verb == command.Supersede:
		return supersede(a, r, cmd.Record, log)
	case cmd.Verb == command.Accept:
		return cmp.Or(c.acceptable(r), knownTemplate(r, cmd.Framework, log))
	case view.Kind == adr.Supersession:
		return needsSupersede(r, view)
	case cmd.Verb == command.Why:
		return nil // kept even if the row lacks more, so that `set` may come second
	case lacks&LacksAlternative != 0:
		a.Class = adr.BelowBar
	}
	return c.needsLog(r)
}

func (c *Conversation) acceptable(r *Row) error {
	n, lacks := r.Number, c.Lacks(r)
	switch {
	case r.Answer != nil && r.Answer.Class == "" && !r.unfinished():
		return nil // again, perhaps with another template or the author's edits
	case lacks&LacksWhyNow != 0:
		return needsSupersede(r, c.View(r))
	case lacks&LacksAlternative != 0:
		return Refuse("Row %d does not say what lost, and every record does. Send `/adr set %d over <the alternative>` first.", n, n)
	case lacks&LacksReason != 0:
		return Refuse("Row %d has no reason yet. Send %s, or %s.", n, Example(command.Why, n), Example(command.DontRemember, n))
	}
	return c.needsLog(r)
}

func (c *Conversation) needsLog(r *Row) error {
	if r.Log != "" {
		return nil
	}
	return Refuse("Row %d could go to any of %s. Send `/adr set %d log <the folder>` first.", r.Number, Codes(c.Logs), r.Number)
}

func needsSupersede(r *Row, view adr.Candidate) error {
	return Refuse("Row %d would replace record %s. Send `/adr supersede %d %s <why it changed now>`, or %s if it does not.",
		r.Number, view.Record.Label, r.Number, view.Record.Label, Example(command.Distinct, r.Number))
}

func knownTemplate(r *Row, framework string, log Log) error {
	if framework == "" {
		return nil
	}
	_, err := log.Sections(r.Log, framework)
	return err
}

func supersede(a *Answer, r *Row, label string, log Log) error {
	old, dir, err := log.Record(r.Log, label)
	switch {
	case err != nil:
		return err
	case old.Status == adr.Superseded:
		return Refuse("Record %s is already superseded. Name the record that stands in its place.", old.Label)
	case r.Log != "" && dir != r.Log:
		return Refuse("Record %s is in another log. Send `/adr set %d log %s` first.", old.Label, r.Number, dir)
	}
	a.Record, r.Log = new(old.Ref()), dir
	return nil
}

func (c *Conversation) settle(r *Row, a Answer) {
	if r.Progress.Stage == adr.Merged { // deferred, and now answered
		r.Aside, r.Progress = Aside{Class: adr.Deferred}, adr.Progress{}
	}
	switch a.Verb {
	case command.Accept, command.Supersede:
		r.Edits, r.Waiting = r.Edits.with(r.Waiting), Edits{}
	case command.Why:
		r.Edits, r.Waiting.Reason = r.Edits.with(Edits{By: a.By.Login, Reason: a.Text}), adr.Quote{}
		a.Text = adr.Quote{}
		fallthrough
	case command.DontRemember:
		// The writer answered the row as it was shown, with its waiting edits.
		r.Edits, r.Waiting = r.Waiting.with(r.Edits), Edits{}
	default:
	}
	if old := r.Answer; old != nil && old.Class == "" && a.Class == "" {
		a.Framework = cmp.Or(a.Framework, old.Framework)
		if a.Verb == command.Accept && (old.Verb != command.DontRemember || r.Edits.Reason.IsZero()) {
			old.Framework = a.Framework
			a = *old
		}
	}
	if a.Verb == command.DontRemember {
		r.Edits.Reason = adr.Quote{}
	}
	r.Answer = &a
}
