package interview

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// addNote asks for a follow-up or a change of status, and returns its entry's id.
func (c *Conversation) addNote(cmd command.Command, turn Turn) (string, error) {
	near := ""
	if rows := c.Where(func(r *Row) bool { return r.Log != "" }); len(rows) > 0 && c.Thread != 0 {
		near = rows[0].Log
	}
	record, dir, err := turn.Log.Record(near, cmd.Record)
	if err != nil {
		return "", err
	}
	id := "note-" + adr.Digest(record.Path, record.Label, string(cmd.Verb), cmd.Text)
	if e := c.Task(id); cmd.Verb == command.Status && adr.Status(cmd.Word) == record.Status && e != nil && e.undoable() {
		c.removeTask(id) // back to what the default branch has
		return id, nil
	}
	note := adr.Note{Record: record.Ref(), By: turn.By, Evidence: adr.Citation{Origin: turn.By.Origin()}}
	if cmd.Verb == command.Status {
		err = withStatus(&note, record, adr.Status(cmd.Word))
	} else {
		err = withText(&note, cmd, turn)
	}
	if err != nil {
		return "", err
	}
	c.addTask(adr.Entry{ID: id, Log: dir, Note: &note})
	return id, nil
}

func withStatus(note *adr.Note, record adr.Record, status adr.Status) error {
	switch {
	case status != adr.Accepted && status != adr.Deprecated:
		return Refuse("A status can be set to `accepted` or `deprecated`, like `/adr status %s deprecated`. A record becomes superseded through `/adr supersede`.", record.Label)
	case record.Status == status:
		return Refuse("Record %s is already %s.", record.Label, status)
	case record.Status == adr.Superseded:
		return Refuse("Record %s is superseded, and stays so. To go back to it, log that as a decision: `/adr new <the decision>`.", record.Label)
	}
	note.Status = status
	return nil
}

func withText(note *adr.Note, cmd command.Command, turn Turn) error {
	note.Trigger = adr.Trigger(cmd.Word)
	if !slices.Contains(adr.Triggers(), note.Trigger) {
		return Refuse("%s is not a trigger. They are `consequence`, `scope`, `premise` and `drift`, like `/adr follow-up %s consequence <text>`.",
			command.Shown(cmd.Word), note.Record.Label)
	}
	text, err := turn.quote(cmd.Text)
	note.Text = []adr.Quote{text}
	return err
}

// AskChore asks for upkeep of a log, and returns the entry's id.
func (c *Conversation) AskChore(chore adr.Chore, log string) string {
	id := string(chore) + "-" + adr.Digest(log)
	c.addTask(adr.Entry{ID: id, Log: log, Chore: chore})
	return id
}

// addTask adds a task, in place of any that asked for the same.
func (c *Conversation) addTask(entry adr.Entry) {
	entry.Thread = c.Thread
	c.removeTask(entry.ID)
	c.Tasks = append(c.Tasks, &Task{Entry: entry})
}

func (c *Conversation) removeTask(id string) {
	c.Tasks = slices.DeleteFunc(c.Tasks, func(e *Task) bool { return e.Entry.ID == id })
}

func (e *Task) undoable() bool { return e.Progress.Stage != adr.Merged && e.Progress.Fixed == "" }

// Task returns the task whose entry has an id, or nil.
func (c *Conversation) Task(id string) *Task {
	if i := slices.IndexFunc(c.Tasks, func(e *Task) bool { return e.Entry.ID == id }); i >= 0 {
		return c.Tasks[i]
	}
	return nil
}
