// Package publish writes adrbot's comments: each thread's table, the replies to
// commands, and notices on the "Decision log" issue.
//
// Every comment starts with a hidden mark. Before posting, the marks of the App's own
// comments are read, so that handling an event again posts nothing twice.
package publish

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

// CommentAPI is the calls that [Comments] needs.
type CommentAPI interface {
	Login(ctx context.Context) (string, error)
	Comments(ctx context.Context, thread int) ([]forge.Comment, error)
	AddComment(ctx context.Context, thread int, body string) (forge.Comment, error)
	EditComment(ctx context.Context, id int64, body string) error
	React(ctx context.Context, comment int64, reaction forge.Reaction) error
}

// Comments finds and posts the App's own comments.
type Comments struct {
	GitHub CommentAPI
	Log    *slog.Logger
}

// PostedTable is a table's comment. Its ID is 0 if there is none.
type PostedTable struct {
	mark.Table
	ID      int64
	Created time.Time
}

// PostedReply is a reply's comment, and the table's revision when it was posted.
type PostedReply struct {
	ID       int64
	Revision int
}

// own lists the App's comments on a thread. It leaves out people's, into which
// anyone can paste a mark.
func (c Comments) own(ctx context.Context, thread int) ([]forge.Comment, error) {
	self, err := c.GitHub.Login(ctx)
	if err != nil {
		return nil, err
	}
	all, err := c.GitHub.Comments(ctx, thread)
	if err != nil {
		return nil, fmt.Errorf("reading the comments on #%d: %w", thread, err)
	}
	var own []forge.Comment
	for _, comment := range all {
		if comment.Author.Login == self {
			own = append(own, comment)
		}
	}
	return own, nil
}

// Table finds a thread's table.
func (c Comments) Table(ctx context.Context, thread int) (PostedTable, error) {
	own, err := c.own(ctx, thread)
	if err != nil {
		return PostedTable{}, err
	}
	for _, comment := range own {
		if table, isTable := mark.ReadTable(comment.Body); isTable {
			return PostedTable{table, comment.ID, comment.Created}, nil
		}
	}
	return PostedTable{}, nil
}

// Replies finds a thread's replies, by the name of what each answers.
func (c Comments) Replies(ctx context.Context, thread int) (map[string]PostedReply, error) {
	own, err := c.own(ctx, thread)
	if err != nil {
		return nil, err
	}
	replies := map[string]PostedReply{}
	for _, comment := range own {
		if reply, isReply := mark.ReadReply(comment.Body); isReply {
			replies[reply.To] = PostedReply{comment.ID, reply.Revision}
		}
	}
	return replies, nil
}

// HasReply reports whether a thread has a reply to something.
func (c Comments) HasReply(ctx context.Context, thread int, to string) (bool, error) {
	replies, err := c.Replies(ctx, thread)
	_, found := replies[to]
	return found, err
}

// Post adds a reply, unless the thread has one to the same thing.
func (c Comments) Post(ctx context.Context, thread int, id mark.Reply, text string) error {
	posted, err := c.HasReply(ctx, thread, id.To)
	if err != nil {
		return err
	}
	if posted {
		return nil
	}
	_, err = c.GitHub.AddComment(ctx, thread, fmt.Sprintf("%s\n%s", id, text))
	return err
}

// React puts a reaction on a comment, if GitHub allows it.
func (c Comments) React(ctx context.Context, comment int64, reaction forge.Reaction) error {
	return SkipRefusal(ctx, c.Log, c.GitHub.React(ctx, comment, reaction))
}

// SkipRefusal logs a refusal by GitHub that nothing can be done about, and returns
// any other error.
func SkipRefusal(ctx context.Context, log *slog.Logger, err error) error {
	if !forge.IsRefused(err) {
		return err
	}
	log.WarnContext(ctx, "passed over a refusal", "error", err)
	return nil
}
