package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"adrbot/app/internal/publish"
	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/snapshot"
	"adrbot/internal/writing/recordpr"
)

// commentCase runs the commands that a person gives in a comment, or by ticking boxes.
type commentCase struct {
	*attempt
	github interface {
		Login(ctx context.Context) (string, error)
		CanWrite(ctx context.Context, login string) (bool, error)
		Pull(ctx context.Context, number int) (forge.Pull, error)
		Comments(ctx context.Context, thread int) ([]forge.Comment, error)
	}
}

// request is commands from one person.
type request struct {
	commands []command.Command
	turn     interview.Turn
	// reply is filled in when they have run. Its To names the request.
	reply state.Reply
}

// requestID names the event's comment or tick.
func (c commentCase) requestID() string {
	if c.event.Kind == forge.Ticked {
		return "tick-" + adr.Digest(c.event.Delivery)
	}
	return "comment-" + strconv.FormatInt(c.event.Comment.ID, 10)
}

func (c commentCase) commented(ctx context.Context) error {
	comment := c.event.Comment
	r := request{commands: command.Parse(comment.Body), reply: state.Reply{To: c.requestID(), Comment: comment.ID}}
	if len(r.commands) == 0 {
		return c.plainReply(ctx)
	}
	allowed, err := c.mayCommand(ctx, comment.Author.Login, r.commands)
	if err != nil {
		return fmt.Errorf("checking a commenter's access: %w", err)
	}
	if !allowed {
		return c.comments.React(ctx, comment.ID, forge.Denied)
	}
	return c.answer(ctx, r)
}

// mayCommand reports whether a person may use any of some commands.
func (c commentCase) mayCommand(ctx context.Context, login string, commands []command.Command) (bool, error) {
	isWriter, err := c.github.CanWrite(ctx, login)
	if err != nil {
		return false, err
	}
	anyForAuthors := slices.ContainsFunc(commands, func(cmd command.Command) bool { return cmd.Verb.ForAuthors() })
	if isWriter || !c.event.OnPull || !anyForAuthors {
		return isWriter, nil
	}
	pull, err := c.github.Pull(ctx, c.event.Number)
	if err != nil {
		return false, err
	}
	return pull.Author.Login == login, nil
}

// answer runs a comment's commands, unless they have run before, and publishes the result.
func (c commentCase) answer(ctx context.Context, r request) error {
	comment, id := c.event.Comment, r.reply.To
	w, t, err := c.openThread(ctx)
	if errors.Is(err, errEmpty) {
		return c.answerEmptyRepository(ctx)
	}
	if err != nil {
		return err
	}
	replies, err := c.comments.Replies(ctx, t.Number())
	if err != nil {
		return err
	}
	// If the database was lost, only the reply on GitHub shows that the comment has run.
	_, replyIsPosted := replies[id]
	if !replyIsPosted && !slices.Contains(t.Handled, id) {
		r.turn = interview.Turn{
			By:   adr.Person{Login: comment.Author.Login, Date: adr.DateOf(comment.Created.UTC()), Number: t.Number(), Comment: comment.ID},
			Seen: seenBefore(comment.ID, t, replies), Order: comment.ID,
		}
		if err := c.run(ctx, w, t, r); err != nil {
			return err
		}
	}
	replyIsQueued := slices.ContainsFunc(t.Replies, func(queued state.Reply) bool { return queued.To == id })
	if err := w.finish(ctx); err != nil {
		return err
	}
	if replyIsPosted || replyIsQueued || r.reply.Comment == 0 {
		return nil
	}
	// The reaction is usually added with the reply. This comment got a table and no reply.
	return c.comments.React(ctx, comment.ID, forge.Done)
}

const noCommits = "This repository has no commits yet, so there is nowhere to keep a log. Push one, and send the command again."

func (c commentCase) answerEmptyRepository(ctx context.Context) error {
	if err := c.comments.Post(ctx, c.event.Number, mark.Reply{To: c.requestID()}, noCommits); err != nil {
		return publish.SkipRefusal(ctx, c.log, err)
	}
	return c.comments.React(ctx, c.event.Comment.ID, forge.Confused)
}

// seenBefore is the newest revision of the table that a comment's writer could have
// read. It compares comment ids, which rise with time and, unlike timestamps, are never
// equal.
func seenBefore(comment int64, t *state.Thread, replies map[string]publish.PostedReply) int {
	seen := 0
	if t.Table != 0 && t.Table < comment {
		seen = max(t.FirstRevision, 1)
	}
	for _, reply := range replies {
		if reply.ID < comment {
			seen = max(seen, reply.Revision)
		}
	}
	return seen
}

// openThread opens the repository, and the conversation that the event is in.
func (c commentCase) openThread(ctx context.Context) (*workspace, *state.Thread, error) {
	hosts, branch, err := c.hostBranch(ctx)
	if err != nil {
		return nil, nil, err
	}
	var refs []string
	if branch != "" {
		refs = append(refs, snapshot.BranchRef(branch))
	}
	w, err := c.open(ctx, refs...)
	if err != nil {
		return nil, nil, err
	}
	t, err := w.tables.Open(ctx, c.event.Number, c.event.OnPull)
	if err != nil {
		return nil, nil, err
	}
	t.Hosts, t.Branch = hosts, branch

	// A command brings back a table that was deleted.
	table, err := c.comments.Table(ctx, t.Number())
	if err != nil {
		return nil, nil, err
	}
	t.TableDeleted = false
	if table.ID != t.Table {
		t.Table, t.TableDigest = table.ID, ""
	}
	return w, t, nil
}

// hostBranch reports whether the event is on a person's open pull request, which
// then takes its own records. The branch is "" if that is in a fork.
func (c commentCase) hostBranch(ctx context.Context) (hosts bool, branch string, _ error) {
	if !c.event.OnPull {
		return false, "", nil
	}
	pull, err := c.github.Pull(ctx, c.event.Number)
	switch {
	case err != nil:
		return false, "", fmt.Errorf("reading #%d: %w", c.event.Number, err)
	case !pull.Open:
		return false, "", nil
	case pull.Fork:
		return true, "", nil
	case pull.Head == c.event.Repo.DefaultBranch || recordpr.IsOwnName(pull.Head):
		return false, "", nil
	}
	return true, pull.Head, nil
}

// run runs a request's commands, queues the reply, and hands the answers to the
// record branches.
func (c commentCase) run(ctx context.Context, w *workspace, t *state.Thread, r request) error {
	isWriter, err := c.github.CanWrite(ctx, r.turn.By.Login)
	if err != nil {
		return err
	}
	r.turn.Writer, r.turn.Log = isWriter, w.repo.Project
	d, err := w.tables.Dialog(ctx, t)
	if err != nil {
		return err
	}
	startsWithNew := t.Table == 0 && len(t.Conversation.Rows) == 0 && r.commands[0].Verb == command.New
	outcomes, err := runCommands(ctx, d, w.sources.For(t), r.commands, r.turn)
	if err != nil {
		return err
	}
	t.Near, t.Handled = d.Near, append(t.Handled, r.reply.To)

	r.reply.Person, r.reply.Outcomes = r.turn.By.Login, outcomes
	if slices.ContainsFunc(outcomes, func(o interview.Outcome) bool { return o.Problem != "" }) {
		r.reply.Reaction = forge.Confused
	}
	// The `/adr new` that starts a conversation gets one comment: the table if
	// that says it all, and otherwise the reply.
	switch {
	case startsWithNew && t.Conversation.TableShows(outcomes):
		c.state.MarkStale(t)
	case startsWithNew && len(t.Conversation.Open()) == 0:
		t.TableDeleted = true
		c.state.QueueReply(t, r.reply)
	default:
		c.state.QueueReply(t, r.reply)
	}
	return w.branches.Assign(ctx, t)
}

// giveUp tells a writer that their command could not be finished.
func (c commentCase) giveUp(ctx context.Context, cause error) error {
	isPlainTalk := c.event.Kind == forge.Commented && len(command.Parse(c.event.Comment.Body)) == 0
	if isPlainTalk {
		return nil
	}
	isWriter, err := c.github.CanWrite(ctx, c.event.Sender.Login)
	if err != nil {
		return err
	}
	if !isWriter {
		return nil
	}
	// An earlier attempt may have posted the reply, and then failed on another thread.
	answered, err := c.comments.HasReply(ctx, c.event.Number, c.requestID())
	if err != nil {
		return err
	}
	if answered {
		return nil
	}
	text := chat.Failure(cause)
	if damaged, ok := errors.AsType[*state.DamagedError](cause); ok {
		text = chat.Damaged(damaged.Name)
	}
	return c.comments.Post(ctx, c.event.Number, mark.Reply{To: c.failureID()}, text)
}
