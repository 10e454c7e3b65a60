package app

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

// utterance is commands from one person: a comment's, or ticked boxes'.
type utterance struct {
	id       string
	commands []command.Command
	turn     interview.Turn
	reply    reply
}

// utteranceID names a comment or a tick, for the reply that answers it.
func utteranceID(e forge.Event) string {
	if e.Kind == forge.Ticked {
		return "tick-" + adr.Digest(e.Delivery)
	}
	return "comment-" + strconv.FormatInt(e.Comment.ID, 10)
}

const noCommits = "This repository has no commits yet, so there is nowhere to keep a log. Push one, and send the command again."

func (j *job) commented(ctx context.Context) error {
	c := j.event.Comment
	u := utterance{id: utteranceID(j.event), commands: command.Parse(c.Body), reply: reply{Comment: c.ID}}
	if len(u.commands) == 0 {
		var err error
		if u.commands, err = j.guessedCommands(ctx); err != nil || len(u.commands) == 0 {
			return err
		}
		u.reply.Comment = 0 // a reaction would suggest that the words were taken
	}
	if allowed, err := j.admit(ctx, c.Author.Login, u.commands); err != nil {
		return err
	} else if !allowed {
		return j.tolerate(ctx, j.gh.React(ctx, c.ID, forge.Denied))
	}
	t, err := j.join(ctx)
	if errors.Is(err, errEmpty) {
		if err = j.post(ctx, j.event.Number, mark.Reply{To: u.id}, noCommits); err == nil {
			err = j.gh.React(ctx, c.ID, forge.Confused)
		}
		return j.tolerate(ctx, err)
	}
	if err != nil {
		return err
	}
	replies, err := j.replies(ctx, j.event.Number)
	if err != nil {
		return err
	}
	// The reply is the only trace of a comment that ran before the database was lost.
	if _, answered := replies[u.id]; !answered && !slices.Contains(t.Handled, u.id) {
		u.turn = interview.Turn{
			By:   adr.Person{Login: c.Author.Login, Date: adr.DateOf(c.Created.UTC()), Number: j.event.Number, Comment: c.ID},
			Seen: seenBefore(c.ID, t, replies), Order: c.ID,
		}
		if err := j.run(ctx, t, u); err != nil {
			return err
		}
	}
	_, hasReply := replies[u.id]
	hasReply = hasReply || slices.ContainsFunc(t.Replies, func(r reply) bool { return r.To == u.id })
	if err := j.finish(ctx); err != nil {
		return err
	}
	if hasReply || u.reply.Comment == 0 {
		return nil
	}
	// The reaction otherwise goes with the reply. Here the table was the answer.
	return j.tolerate(ctx, j.gh.React(ctx, c.ID, forge.Done))
}

// seenBefore is the newest revision that a comment's writer could have read.
// Ids rise with time, and unlike clocks they cannot tie.
func seenBefore(comment int64, t *thread, replies map[string]postedReply) int {
	seen := 0
	if t.Table != 0 && t.Table < comment {
		seen = max(t.FirstRevision, 1)
	}
	for _, r := range replies {
		if r.id < comment {
			seen = max(seen, r.revision)
		}
	}
	return seen
}

// admit reports whether a person may use any of some commands.
func (j *job) admit(ctx context.Context, login string, commands []command.Command) (bool, error) {
	if writer, err := j.canWrite(ctx, login); writer || err != nil {
		return writer, err
	}
	if !j.event.OnPull || !slices.ContainsFunc(commands, func(cmd command.Command) bool { return cmd.Verb.ForAuthors() }) {
		return false, nil
	}
	pull, err := j.pull(ctx, j.event.Number)
	return err == nil && pull.Author.Login == login, err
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
	if t.TableDeleted = false; id != t.Table && err == nil {
		t.Table, t.TableDigest = id, ""
	}
	return t, err
}

func (j *job) ticked(ctx context.Context) error {
	e := j.event
	seen, isMarked := mark.Revision(e.Comment.Body)
	boxes, offers := mark.Ticked(e.Previous, e.Comment.Body), mark.TickedOffers(e.Previous, e.Comment.Body)
	if !isMarked || len(boxes)+len(offers) == 0 {
		return nil
	}
	if self, err := j.gh.Login(ctx); err != nil || e.Comment.Author.Login != self {
		return err
	}
	t, err := j.join(ctx)
	if err != nil {
		return err
	}
	t.TableDigest = "" // so that the boxes are cleared, whatever else happens
	j.touch(t)
	writer, err := j.canWrite(ctx, e.Sender.Login)
	if writer {
		err = j.runOffers(ctx, t, offers)
	}
	if id := utteranceID(e); err == nil && writer && len(boxes) > 0 && !slices.Contains(t.Handled, id) {
		err = j.run(ctx, t, utterance{
			id: id, commands: command.JoinPicks(command.Parse(strings.Join(boxes, "\n"))),
			turn:  interview.Turn{By: adr.Person{Login: e.Sender.Login, Date: j.today(), Number: e.Number, Comment: e.Comment.ID}, Seen: seen},
			reply: reply{Lead: chat.TickedBy(e.Sender, boxes)},
		})
	}
	if err != nil {
		return err
	}
	return j.finish(ctx)
}

// run changes the conversation, and notes the reply that is owed.
func (j *job) run(ctx context.Context, t *thread, u utterance) (err error) {
	u.turn.Log = j.project
	if u.turn.Writer, err = j.canWrite(ctx, u.turn.By.Login); err != nil {
		return err
	}
	d, err := j.dialog(ctx, t)
	if err != nil {
		return err
	}
	d.Description = j.description
	startsTable := t.Table == 0 && len(t.Conversation.Rows) == 0
	r := u.reply
	r.To, r.Person = u.id, u.turn.By.Login
	if r.Outcomes, err = d.Run(ctx, u.commands, u.turn); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Outcomes, func(o interview.Outcome) bool { return o.Problem != "" }) {
		r.Reaction = forge.Confused
	}
	t.Handled = append(t.Handled, u.id)
	// The `/adr new` that starts a conversation gets one comment: the table if
	// that says it all, and otherwise the reply.
	isFirstNew := startsTable && u.commands[0].Verb == command.New
	if isFirstNew && t.Conversation.TableShows(r.Outcomes) {
		j.touch(t)
	} else {
		t.TableDeleted = t.TableDeleted || isFirstNew && len(t.Conversation.Open()) == 0
		j.owe(t, r)
	}
	return j.want(t)
}
