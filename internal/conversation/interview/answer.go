package interview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// answer gives rows their answer. It checks them all before it changes any.
func (c *Conversation) answer(rows []*Row, cmd command.Command, turn Turn) error {
	base := Answer{Verb: cmd.Verb, By: turn.By, Framework: cmd.Framework}
	if cmd.Text != "" {
		var err error
		if base.Text, err = turn.quote(cmd.Text); err != nil {
			return err
		}
	}
	if !turn.Writer {
		return c.edit(rows[0], Edits{Reason: base.Text}, turn)
	}
	answers := make([]Answer, len(rows))
	for i, r := range rows {
		answers[i] = base
		if err := c.completeAnswer(&answers[i], r, cmd, turn.Log); err != nil {
			return err
		}
	}
	for i, r := range rows {
		c.setAnswer(r, r.asPick(answers[i], turn.Description))
	}
	c.putOnShow(rows)
	return nil
}

// completeAnswer fills in what an answer means for one row, or refuses it.
func (c *Conversation) completeAnswer(a *Answer, r *Row, cmd command.Command, log Log) error {
	view, lacks := c.View(r), c.Lacks(r)
	switch {
	case cmd.Verb == command.Later:
		a.Class = adr.Deferred
	case cmd.Verb == command.Decline:
		a.Class = adr.Declined
	case view.Kind == adr.FollowUp && cmd.Verb != command.Accept:
		return Refuse("Row %d is a follow-up. Answer it with %s or %s.", r.Number, Example(command.Accept, r.Number), Example(command.Decline, r.Number))
	case cmd.Verb == command.Supersede:
		return c.supersede(a, r, cmd.Record, log)
	case cmd.Verb == command.Accept && lacks&(LacksAlternative|LacksReason|LacksWhyNow) == LacksAlternative:
		a.Unfinished = true // the answer is kept, and a later `set` completes it
		return checkTemplate(r, cmd.Framework, log)
	case cmd.Verb == command.Accept:
		return cmp.Or(c.checkAccept(r), checkTemplate(r, cmd.Framework, log))
	case view.Kind == adr.Supersession:
		return supersedeFirst(r, view)
	case cmd.Verb == command.Why:
		a.Unfinished = lacks&(LacksAlternative|LacksLog) != 0 // the answer is kept, and a later `set` can complete it
		return nil
	case lacks&LacksAlternative != 0:
		a.Class = adr.BelowBar
	}
	return c.checkLog(r)
}

func (c *Conversation) checkAccept(r *Row) error {
	n, lacks := r.Number, c.Lacks(r)
	switch {
	case r.forRecord():
		return nil // accepting again can change the template, or take the author's edits
	case lacks&LacksWhyNow != 0:
		return supersedeFirst(r, c.View(r))
	case lacks&LacksAlternative != 0 && lacks&LacksReason != 0:
		return Refuse("Row %d names no alternative, and has no reason yet. Send `/adr set %[1]d over <the alternative>`, with %s or %s.",
			n, Example(command.Why, n), Example(command.DontRemember, n))
	case lacks&LacksAlternative != 0:
		return Refuse("Row %d names no alternative, and every record needs one. Send `/adr set %d over <the alternative>` first.", n, n)
	case lacks&LacksReason != 0 && len(r.Lettered()) > 0:
		return Refuse("Row %d has no reason yet. Send %s, %s, or %s.", n, Example(command.Pick, n), Example(command.Why, n), Example(command.DontRemember, n))
	case lacks&LacksReason != 0:
		return Refuse("Row %d has no reason yet. Send %s, or %s.", n, Example(command.Why, n), Example(command.DontRemember, n))
	}
	return c.checkLog(r)
}

func (c *Conversation) checkLog(r *Row) error {
	if r.Log != "" {
		return nil
	}
	return Refuse("Row %d could go to any of %s. Send `/adr set %d log <the folder>` first.", r.Number, Codes(c.Logs), r.Number)
}

func supersedeFirst(r *Row, view adr.Candidate) error {
	if r.forRecord() {
		return Refuse("Row %d replaces record %s. To reword why: `/adr supersede %[1]d %[2]s <why it changed now>`.", r.Number, view.Record.Label)
	}
	return Refuse("Row %d would replace record %s. Send `/adr supersede %d %s <why it changed now>`, or %s if it does not.",
		r.Number, view.Record.Label, r.Number, view.Record.Label, Example(command.Distinct, r.Number))
}

func checkTemplate(r *Row, framework string, log Log) error {
	if framework == "" {
		return nil
	}
	_, err := log.Sections(r.Log, framework)
	return err
}

// supersede makes an answer replace the records of a list such as "3,4".
func (c *Conversation) supersede(a *Answer, r *Row, labels string, log Log) error {
	for label := range strings.SplitSeq(strings.Trim(labels, ","), ",") {
		if err := c.supersedeOne(a, r, strings.TrimSpace(label), log); err != nil {
			return err
		}
	}
	return nil
}

func (c *Conversation) supersedeOne(a *Answer, r *Row, label string, log Log) error {
	old, dir, err := log.Record(r.Log, label)
	switch {
	case err != nil:
		return cmp.Or(c.checkNotDraft(label), err)
	case old.Status == adr.Superseded:
		return Refuse("Record %s is already superseded. Name the record that stands in its place.", old.Label)
	case r.Log != "" && dir != r.Log:
		return Refuse("Record %s is in another log. Send `/adr set %d log %s` first.", old.Label, r.Number, dir)
	}
	if a.Record == nil {
		a.Record, r.Log = new(old.Ref()), dir
	} else if *a.Record != old.Ref() && !slices.Contains(a.Others, old.Ref()) {
		a.Others = append(a.Others, old.Ref())
	}
	return nil
}

// checkNotDraft refuses a number that this conversation has only just given out.
func (c *Conversation) checkNotDraft(label string) error {
	for _, r := range c.Rows {
		file := r.Progress.File
		hasLabel := file.Label != "" && (label == file.Label || label == strconv.Itoa(file.Number))
		if hasLabel && r.forRecord() && r.Progress.Stage != adr.Merged {
			return Refuse("Record %s is the answer to row %d, and can be superseded only once it has landed. Merge it, or in a terminal start a new interview.", file.Label, r.Number)
		}
	}
	return nil
}

// setAnswer gives a row an answer that has been checked.
func (c *Conversation) setAnswer(r *Row, a Answer) {
	if r.Progress.Stage == adr.Merged { // deferred, and now answered
		r.Aside = Aside{Class: adr.Deferred}
	}
	if a.Unfinished && (r.Aside.Class == Possible || r.Aside.Gated) { // it is asked about from now on
		r.Aside, r.Promoted = Aside{}, true
	}
	if r.Progress.Stage == adr.Merged || a.Unfinished {
		r.Progress = adr.Progress{}
	}
	// A writer answers the row as it is shown, which is with its author's edits
	// until it is recorded. From then on, only `accept` takes them.
	if a.Class == "" && (!r.forRecord() || a.Verb == command.Accept) {
		r.Edits, r.Waiting = r.Edits.with(r.Waiting), Edits{}
	}
	switch {
	case a.Verb == command.Why:
		reason := Edits{By: a.By.Login, Reason: a.Text}
		r.Edits, r.Waiting, a.Text = r.Edits.with(reason), r.Waiting.without(reason), adr.Quote{}
	case a.Verb == command.DontRemember && a.Class == "":
		r.Edits.Reason = adr.Quote{}
	}
	if old := r.Answer; r.forRecord() && a.Class == "" {
		a.Framework = cmp.Or(a.Framework, old.Framework)
		if a.Verb == command.Accept { // the answer stands, with a new template or new edits
			old.Framework = a.Framework
			c.reviewAnswer(r)
			return
		}
	}
	r.Answer = &a
}
