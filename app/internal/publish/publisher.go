package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project"
)

// Publisher makes GitHub show the stored conversations.
type Publisher struct {
	Comments Comments
	Issue    LogIssue
	Project  *project.Project
	// First is the thread to publish before any other, since someone is waiting there.
	First int

	// tried holds the threads that this publisher has left stale.
	tried map[int]bool
}

// RefusedTable is a pull request on which GitHub would not take a table. Some bots
// lock every pull request that merges.
type RefusedTable struct {
	Page    chat.Page
	Message string // GitHub's own words
}

// Publish brings each stale thread's table up to date, and posts its replies.
//
// A thread that fails stays stale, and holds up no other. So does one whose table
// is refused, until the caller has shown its rows elsewhere and marked it as
// published. Another call of Publish passes over both kinds.
func (p *Publisher) Publish(ctx context.Context, saved state.Saved) (refused []RefusedTable, failure error) {
	if p.tried == nil {
		p.tried = map[int]bool{}
	}
	s := saved.State()
	for _, number := range p.order(s.Stale) {
		table, err := p.publishThread(ctx, s, number)
		if forge.IsThrottled(err) {
			return nil, err
		}
		switch {
		case err != nil:
			p.tried[number] = true
			failure = cmp.Or(failure, fmt.Errorf("publishing on #%d: %w", number, err))
		case table != nil:
			p.tried[number] = true
			refused = append(refused, *table)
		default:
			s.MarkPublished(number)
			if _, err := s.Save(ctx); err != nil {
				return nil, err
			}
		}
	}
	return refused, failure
}

func (p *Publisher) order(stale []int) []int {
	var numbers []int
	for _, number := range stale {
		switch {
		case p.tried[number]:
		case number == p.First:
			numbers = slices.Insert(numbers, 0, number)
		default:
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (p *Publisher) publishThread(ctx context.Context, s *state.State, number int) (*RefusedTable, error) {
	t, err := s.Thread(ctx, number)
	if err != nil {
		return nil, s.SkipDamaged(ctx, err)
	}
	page, err := p.Project.Page(t.Conversation, s.Items(), s.Today())
	if err != nil {
		return nil, err
	}
	page.Progress = t.Progress

	var refusedTable *RefusedTable
	err = p.publishTable(ctx, t, page)
	refusal, isRefused := errors.AsType[*forge.Refused](err)
	neverHadTable := t.Table == 0 && !t.TableDeleted
	if isRefused && t.OnPull && neverHadTable {
		refusedTable, err = &RefusedTable{page, refusal.Message}, nil
	}
	if err := SkipRefusal(ctx, p.Comments.Log, err); err != nil {
		return nil, err
	}

	if t.Table != 0 {
		page.TableURL = adr.Links{Repo: page.Repo}.URL(adr.Person{Number: number, Comment: t.Table}.Origin())
	}
	for len(t.Replies) > 0 {
		if err := p.publishReply(ctx, t, t.Replies[0], page); err != nil {
			return nil, err
		}
		t.Replies = t.Replies[1:]
	}
	return refusedTable, nil
}

func (p *Publisher) publishTable(ctx context.Context, t *state.Thread, page chat.Page) error {
	c := t.Conversation
	hasNothingToShow := t.Table == 0 && len(c.Rows) == 0 && t.Progress == ""
	if t.TableDeleted || hasNothingToShow {
		return nil
	}
	body := mark.Table{Revision: c.Revision, Keys: c.Keys()}.String() + "\n" + page.Table()
	if adr.Digest(body) == t.TableDigest {
		return nil
	}
	if t.Table == 0 { // it may have been posted just before a crash
		posted, err := p.Comments.Table(ctx, c.Thread)
		if err != nil {
			return err
		}
		t.Table, t.FirstRevision = posted.ID, c.Revision
	}
	if err := p.writeTable(ctx, t, body); err != nil {
		return err
	}
	t.TableDigest = adr.Digest(body)
	return nil
}

func (p *Publisher) writeTable(ctx context.Context, t *state.Thread, body string) error {
	if t.Table == 0 {
		posted, err := p.Comments.GitHub.AddComment(ctx, t.Number(), body)
		t.Table = posted.ID
		return err
	}
	err := p.Comments.GitHub.EditComment(ctx, t.Table, body)
	if forge.IsMissing(err) {
		t.Table, t.TableDeleted = 0, true
	}
	return err
}

func (p *Publisher) publishReply(ctx context.Context, t *state.Thread, reply state.Reply, page chat.Page) error {
	text := page.Reply(reply.Outcomes)
	if reply.Lead != "" {
		text = reply.Lead + "\n\n" + text
	}
	err := p.Comments.Post(ctx, t.Number(), mark.Reply{To: reply.To, Revision: t.Conversation.Revision}, text)
	// A person who cannot be answered where they asked is answered on the issue.
	refusal, isRefused := errors.AsType[*forge.Refused](err)
	canRedirect := reply.Person != "" && t.Number() != p.Issue.Repository.Issue
	if isRefused && !forge.IsMissing(err) && canRedirect {
		err = p.Issue.Announce(ctx, reply.To, page.Redirected(reply.Person, refusal.Message)+"\n\n"+text)
	}
	if err := SkipRefusal(ctx, p.Comments.Log, err); err != nil {
		return err
	}
	if reply.Comment == 0 {
		return nil
	}
	return p.Comments.React(ctx, reply.Comment, cmp.Or(reply.Reaction, forge.Done))
}
