package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
)

// publish brings each stale thread's table up to date, and posts its replies.
// One that fails stays stale, and holds up no other.
func (j *job) publish(ctx context.Context) (failure error) {
	failed := map[int]bool{}
	for { // publishing one thread can make another stale
		number, found := j.nextStale(failed)
		if !found {
			return failure
		}
		t, err := j.thread(ctx, number)
		if err == nil {
			err = j.publishThread(ctx, t)
		} else {
			err = j.passOver(ctx, err)
		}
		if _, throttled := errors.AsType[*forge.Throttled](err); throttled {
			return err
		}
		if err != nil {
			failure, failed[number] = cmp.Or(failure, err), true
			continue
		}
		j.state.Stale = slices.DeleteFunc(j.state.Stale, func(n int) bool { return n == number })
		if err := j.save(ctx); err != nil {
			return err
		}
	}
}

// nextStale picks a stale thread that has not failed. The event's own goes
// first, since someone is waiting there.
func (j *job) nextStale(failed map[int]bool) (number int, found bool) {
	waiting := slices.DeleteFunc(slices.Clone(j.state.Stale), func(n int) bool { return failed[n] })
	switch {
	case len(waiting) == 0:
		return 0, false
	case slices.Contains(waiting, j.event.Number):
		return j.event.Number, true
	}
	return waiting[0], true
}

func (j *job) publishThread(ctx context.Context, t *thread) error {
	c := t.Conversation
	page, err := j.project.Page(c, j.items(), j.today())
	if err != nil {
		return err
	}
	page.Progress = t.Progress
	err = j.publishTable(ctx, t, page)
	refused, isRefused := errors.AsType[*forge.Refused](err)
	hasNoTable := t.Table == 0 && !t.TableDeleted
	if isRefused && t.OnPull && hasNoTable {
		err = j.raiseRefusedTable(ctx, page, refused)
	}
	if err := j.tolerate(ctx, err); err != nil {
		return err
	}
	if t.Table != 0 {
		page.TableURL = adr.Links{Repo: page.Repo}.URL(adr.Person{Number: c.Thread, Comment: t.Table}.Origin())
	}
	for ; len(t.Replies) > 0; t.Replies = t.Replies[1:] {
		if err := j.publishReply(ctx, t, t.Replies[0], page); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) publishTable(ctx context.Context, t *thread, page chat.Page) error {
	c := t.Conversation
	if t.TableDeleted || t.Table == 0 && len(c.Rows) == 0 && t.Progress == "" {
		return nil
	}
	body := mark.Table{Revision: c.Revision, Keys: c.Keys()}.String() + "\n" + page.Table()
	if adr.Digest(body) == t.TableDigest {
		return nil
	}
	var err error
	if t.Table == 0 { // it may have been posted just before a crash
		if t.Table, _, err = j.findTable(ctx, c.Thread); err != nil {
			return err
		}
		t.FirstRevision = c.Revision
	}
	if t.Table == 0 {
		var posted forge.Comment
		posted, err = j.gh.AddComment(ctx, c.Thread, body)
		t.Table = posted.ID
	} else if err = j.gh.EditComment(ctx, t.Table, body); forge.IsMissing(err) {
		t.Table, t.TableDeleted = 0, true
	}
	if err == nil {
		t.TableDigest = adr.Digest(body)
	}
	return err
}

func (j *job) publishReply(ctx context.Context, t *thread, r reply, page chat.Page) error {
	number, text := t.Conversation.Thread, page.Reply(r.Outcomes)
	if r.Lead != "" {
		text = r.Lead + "\n\n" + text
	}
	err := j.post(ctx, number, mark.Reply{To: r.To, Revision: t.Conversation.Revision}, text)
	if refused, ok := errors.AsType[*forge.Refused](err); ok && r.Person != "" && number != j.state.Issue && !forge.IsMissing(err) {
		err = j.announce(ctx, r.To, page.Redirected(r.Person, refused.Message)+"\n\n"+text)
	}
	if err = j.tolerate(ctx, err); err != nil || r.Comment == 0 {
		return err
	}
	return j.tolerate(ctx, j.gh.React(ctx, r.Comment, cmp.Or(r.Reaction, forge.Done)))
}

// post adds a comment, unless the thread has one with the same id.
func (j *job) post(ctx context.Context, number int, id mark.Reply, text string) error {
	replies, err := j.replies(ctx, number)
	if _, posted := replies[id.To]; posted || err != nil {
		return err
	}
	comment, err := j.gh.AddComment(ctx, number, fmt.Sprintf("%s\n%s", id, text))
	if err == nil {
		j.listed[number] = append(j.listed[number], comment)
	}
	return err
}

func (j *job) comments(ctx context.Context, number int) (_ []forge.Comment, err error) {
	list, known := j.listed[number]
	if !known {
		if list, err = j.gh.Comments(ctx, number); err == nil {
			j.listed[number] = list
		}
	}
	return list, err
}

// ownComments leaves out people's, in which anyone can paste a mark.
func (j *job) ownComments(ctx context.Context, number int) ([]forge.Comment, error) {
	self, err := j.gh.Login(ctx)
	if err != nil {
		return nil, err
	}
	all, err := j.comments(ctx, number)
	return slices.DeleteFunc(slices.Clone(all), func(c forge.Comment) bool { return c.Author.Login != self }), err
}

// findTable returns the id of a thread's table, or 0, and its mark.
func (j *job) findTable(ctx context.Context, number int) (int64, mark.Table, error) {
	own, err := j.ownComments(ctx, number)
	for _, c := range own {
		if table, ok := mark.ReadTable(c.Body); ok {
			return c.ID, table, nil
		}
	}
	return 0, mark.Table{}, err
}

type postedReply struct {
	id       int64
	revision int
}

// replies finds a thread's replies, by what each answers.
func (j *job) replies(ctx context.Context, number int) (map[string]postedReply, error) {
	own, err := j.ownComments(ctx, number)
	found := map[string]postedReply{}
	for _, c := range own {
		if r, ok := mark.ReadReply(c.Body); ok {
			found[r.To] = postedReply{c.ID, r.Revision}
		}
	}
	return found, err
}
