package app

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/forge"
	"adrbot/internal/interview"
	"adrbot/internal/mark"
	"adrbot/render"
)

// overtaken is how far back a comment looks for commands whose own events are
// late or lost, and which must run before it.
const overtaken = time.Hour

// utterance is commands from one person: a comment's, or ticked boxes'.
type utterance struct {
	id       string
	commands []command.Command
	by       adr.Person
	seen     int
	reply    reply
}

func commentID(c forge.Comment) string { return "comment-" + strconv.FormatInt(c.ID, 10) }

func (j *job) commented(ctx context.Context) error {
	e := j.event
	commands := command.Parse(e.Comment.Body)
	if len(commands) == 0 {
		return nil
	}
	// A stranger costs no more than this.
	if allowed, err := j.admit(ctx, e.Comment, commands); !allowed {
		return err
	}
	t, err := j.join(ctx)
	if err != nil {
		return err
	}
	all, err := j.comments(ctx, e.Number)
	if err != nil {
		return err
	}
	earlier := slices.DeleteFunc(slices.Clone(all), func(c forge.Comment) bool {
		return c.ID >= e.Comment.ID || c.Edited || c.Author.Bot || e.Comment.Created.Sub(c.Created) > overtaken
	})
	for _, c := range append(earlier, e.Comment) {
		if err := j.runComment(ctx, t, c); err != nil {
			return err
		}
	}
	return j.finish(ctx)
}

// admit reports whether a comment's author may use any of its commands. One
// who may not gets a reaction, and nothing else.
func (j *job) admit(ctx context.Context, c forge.Comment, commands []command.Command) (bool, error) {
	if writer, err := j.canWrite(ctx, c.Author.Login); writer || err != nil {
		return writer, err
	}
	if j.event.OnPull && slices.ContainsFunc(commands, func(cmd command.Command) bool { return cmd.Verb == command.Why || cmd.Verb == command.Set }) {
		if pull, err := j.pull(ctx, j.event.Number); err != nil || pull.Author.Login == c.Author.Login {
			return err == nil, err
		}
	}
	if c.ID != j.event.Comment.ID {
		return false, nil // its own event brings its reaction
	}
	return false, j.tolerate(ctx, j.gh.React(ctx, c.ID, forge.Denied))
}

// join opens the repository, and the conversation that the event is in.
func (j *job) join(ctx context.Context) (*thread, error) {
	var pull forge.Pull
	var refs []string
	if j.event.OnPull {
		var err error
		if pull, err = j.pull(ctx, j.event.Number); err != nil {
			return nil, err
		}
	}
	hosts := pull.Open && (pull.Fork || pull.Head != j.branch() && !isRecordBranch(pull.Head))
	if hosts && !pull.Fork {
		refs = []string{head(pull.Head)}
	}
	if err := j.open(ctx, refs...); err != nil {
		return nil, err
	}
	t, err := j.resume(ctx, j.event.Number, j.event.OnPull)
	if err != nil {
		return nil, err
	}
	if t.Hosts, t.Branch = hosts, ""; refs != nil {
		t.Branch = pull.Head
	}
	// A command brings back a table that was deleted.
	id, _, err := j.findTable(ctx, j.event.Number)
	if t.TableDeleted = false; id != t.Table {
		t.Table, t.TableDigest = 0, ""
	}
	return t, err
}

func (j *job) runComment(ctx context.Context, t *thread, c forge.Comment) error {
	u := utterance{id: commentID(c), commands: command.Parse(c.Body), reply: reply{Comment: c.ID}}
	replies, err := j.replies(ctx, j.event.Number)
	if _, answered := replies[u.id]; err != nil || answered || len(u.commands) == 0 || slices.Contains(t.Handled, u.id) {
		return err
	}
	if allowed, err := j.admit(ctx, c, u.commands); !allowed {
		return err
	}
	// Ids rise with time, so they tell what its writer could have read.
	if t.Table != 0 && t.Table < c.ID {
		u.seen = max(t.FirstRevision, 1)
	}
	for _, r := range replies {
		if r.id < c.ID {
			u.seen = max(u.seen, r.revision)
		}
	}
	u.by = adr.Person{Login: c.Author.Login, Date: adr.DateOf(c.Created.UTC()), Number: j.event.Number, Comment: c.ID}
	return j.run(ctx, t, u)
}

func (j *job) ticked(ctx context.Context) error {
	e := j.event
	table, isTable := mark.ReadTable(e.Comment.Body)
	boxes := mark.Ticked(e.Previous, e.Comment.Body)
	if self, err := j.gh.Login(ctx); err != nil || e.Comment.Author.Login != self || !isTable || len(boxes) == 0 {
		return err
	}
	t, err := j.join(ctx)
	if err != nil {
		return err
	}
	t.TableDigest = "" // so that the boxes are cleared, whatever else happens
	j.touch(t)
	writer, err := j.canWrite(ctx, e.Sender.Login)
	if id := "tick-" + adr.Digest(e.Delivery); writer && !slices.Contains(t.Handled, id) {
		err = j.run(ctx, t, utterance{
			id: id, commands: command.Parse(strings.Join(boxes, "\n")), seen: table.Revision,
			by:    adr.Person{Login: e.Sender.Login, Date: j.today(), Number: e.Number, Comment: e.Comment.ID},
			reply: reply{Lead: render.TickedBy(e.Sender, boxes)},
		})
	}
	if err != nil {
		return err
	}
	return j.finish(ctx)
}

// run changes the conversation, and notes the reply that is owed.
func (j *job) run(ctx context.Context, t *thread, u utterance) error {
	writer, err := j.canWrite(ctx, u.by.Login)
	if err != nil {
		return err
	}
	d, err := j.dialog(ctx, t)
	if err != nil {
		return err
	}
	r := u.reply
	r.To, r.Person = u.id, u.by.Login
	if r.Outcomes, err = d.Run(ctx, u.commands, interview.Turn{By: u.by, Writer: writer, Seen: u.seen, Log: j.project}); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Outcomes, func(o interview.Outcome) bool { return o.Problem != "" }) {
		r.Reaction = forge.Confused
	}
	t.Handled = append(t.Handled, u.id)
	j.owe(t, r)
	return j.want(t)
}
