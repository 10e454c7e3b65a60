package app

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/writing/plan"
)

// Script is [Local.Interview] for commands that are all known beforehand, each
// a comment of its own. It writes the same, but asks no further questions, and answers
// that follow one another share one reading of the folder and one write to it. It
// calls read once the table is printed, for a program that answers what it sees.
func (l *Local) Script(ctx context.Context, read func() []command.Command, out io.Writer, reconsider bool) error {
	return l.runInterview(ctx, out, reconsider, func(s *localSession) error {
		s.piped = true
		commands := read()
		for len(commands) > 0 {
			replies, err := s.answerSome(ctx, commands)
			for _, reply := range replies {
				fmt.Fprint(out, "\n"+reply)
			}
			if err != nil {
				return err
			}
			commands = commands[len(replies):]
		}
		return nil
	})
}

// answerSome runs the first command, and as many more as can share its write.
// It returns a reply for each whose result is on disk.
func (s *localSession) answerSome(ctx context.Context, commands []command.Command) ([]string, error) {
	w := &sharedWrite{localSession: s, builders: map[string]*plan.Builder{}, answered: map[int]bool{}}
	for _, r := range s.conversation.Rows {
		w.answered[r.Number] = r.Answer != nil
	}
	// The first answer gets a write of its own, which also puts the items that a gate
	// dropped in the ledger.
	if len(s.items()) > 0 && w.canInclude(commands[0]) {
		return w.run(ctx, commands)
	}
	reply, err := s.answer(ctx, commands[:1])
	if err != nil {
		return nil, err
	}
	return []string{reply}, nil
}

// sharedWrite is a run of commands that only add to what a session has written.
// Their files are worked out as they come, and reach the folder together.
type sharedWrite struct {
	*localSession
	dialog   *dialog.Dialog
	builders map[string]*plan.Builder // by log
	answered map[int]bool             // by row
}

// canInclude reports whether a command neither reads the log nor changes an earlier answer.
func (w *sharedWrite) canInclude(cmd command.Command) bool {
	if cmd.Verb == command.More {
		return true
	}
	concernsRows := cmd.Verb.Answers() || cmd.Verb == command.Set
	// A record in another template can change which one the next record adopts.
	if !concernsRows || cmd.Framework != "" {
		return false
	}
	rows, _ := w.conversation.RowsFor(cmd) // running the command reports any error
	return !slices.ContainsFunc(rows, func(r *interview.Row) bool { return w.answered[r.Number] })
}

// run runs commands until one does not belong to the shared write. If one fails, the
// earlier ones are still written.
func (w *sharedWrite) run(ctx context.Context, commands []command.Command) (replies []string, failure error) {
	unlock, err := w.Folder.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	w.dialog, err = w.resume(ctx)
	if err != nil {
		return nil, err
	}
	for i, cmd := range commands {
		if i > 0 && !w.canInclude(cmd) {
			break
		}
		reply, err := w.step(ctx, cmd)
		if err != nil {
			failure = err
			break
		}
		replies = append(replies, reply)
	}
	if err := w.flush(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	return replies, failure
}

// step runs one command, and returns its reply.
func (w *sharedWrite) step(ctx context.Context, cmd command.Command) (string, error) {
	d := w.dialog
	outcomes, err := runCommands(ctx, d, checkout{w.Local, d.Project}, []command.Command{cmd}, w.turn())
	if err != nil {
		return "", err
	}
	// Any further outcome only shows rows whose source has changed.
	var entries []adr.Entry
	for _, number := range slices.Sorted(slices.Values(outcomes[0].Rows)) {
		if w.answered[number] {
			continue
		}
		for _, entry := range d.EntriesOf(d.Row(number)) {
			w.answered[number], entries = true, append(entries, entry)
		}
	}
	for _, entry := range plan.ByDate(entries) {
		if err := w.add(entry); err != nil {
			return "", err
		}
	}
	page, err := d.Project.Page(d.Conversation, d.Unmerged.Items, d.Today)
	if err != nil {
		return "", err
	}
	page.Piped = true
	return page.Reply(outcomes), nil
}

// add works out an entry's files, and tells the conversation where they will be.
func (w *sharedWrite) add(entry adr.Entry) error {
	if w.builders[entry.Log] == nil {
		if w.batches[entry.Log] == nil {
			w.batches[entry.Log] = &plan.Batch{Log: entry.Log}
		}
		builder, err := w.startPlan(w.dialog.Project.Tree, entry.Log)
		if err != nil {
			return err
		}
		w.builders[entry.Log] = builder
	}
	item, err := w.builders[entry.Log].Add(entry)
	if err != nil {
		return err
	}
	w.conversation.Track(entry.ID, item.Standing())
	return nil
}

// flush writes the shared write's files, and then anything else that its commands
// called for, such as taking out an answer whose source has gone.
func (w *sharedWrite) flush(ctx context.Context) error {
	now := w.dialog.Project
	for _, dir := range slices.Sorted(maps.Keys(w.builders)) {
		if err := w.apply(now.Tree, dir, w.builders[dir]); err != nil {
			return err
		}
	}
	if len(w.builders) > 0 {
		var err error
		if now, err = w.Project(ctx); err != nil {
			return err
		}
	}
	return w.write(ctx, now)
}
