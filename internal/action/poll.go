package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

const (
	// mostCommentPages bounds the calls of one poll, at 100 comments to a page.
	mostCommentPages = 30
	// appLookBack is how far back the first run looks for an App's comments.
	appLookBack = 30 * 24 * time.Hour
)

// poll queues the comments, ticks and changed pull requests that no run has heard.
// If it finds that an App works here too, it stands down instead.
func (r *run) poll(ctx context.Context) error {
	defer r.saveJournal()
	comments, err := r.latestComments(ctx)
	if err != nil {
		return err
	}
	if app := r.findApp(comments); app != "" {
		r.journal.App, r.journal.Inbox = app, nil
		return nil
	}
	if err := r.queueComments(ctx, comments); err != nil {
		return err
	}
	return r.pollPulls(ctx, forge.User{})
}

func (r *run) latestComments(ctx context.Context) (comments []github.ThreadComment, _ error) {
	since, pages := r.journal.Comments.from(), mostCommentPages
	if r.journal.Comments.Latest.IsZero() {
		since, pages = r.journal.Started.Add(-appLookBack), 1
	}
	err := retry(ctx, func() (err error) {
		comments, err = r.github.CommentsSince(ctx, since, pages)
		return err
	})
	if err != nil && !forge.IsMissing(err) { // with issues and pull requests turned off, there are none
		return nil, err
	}
	return comments, nil
}

// findApp returns the login of an App that has posted one of adrbot's comments, or "".
func (r *run) findApp(comments []github.ThreadComment) string {
	isFirstPoll := r.journal.Comments.Latest.IsZero()
	for _, c := range comments {
		_, isMarked := mark.Revision(c.Body)
		byApp := c.Author.Bot && c.Author.Login != r.login && c.Author.Login != WorkflowLogin
		counts := isFirstPoll || c.Created.After(r.journal.Started)
		if isMarked && byApp && counts {
			return c.Author.Login
		}
	}
	return ""
}

func (r *run) standDown() {
	r.report.warn("The App " + r.journal.App + " keeps this repository's decision log, so the workflow stands down. " +
		"Delete the workflow; or uninstall the App, and then run the workflow by hand from the Actions tab to take over.")
}

// queueComments queues the run's own comment or tick, and the listed ones, in the
// order in which people made them.
func (r *run) queueComments(ctx context.Context, comments []github.ThreadComment) error {
	slices.SortFunc(comments, func(a, b github.ThreadComment) int {
		return cmp.Or(a.Updated.Compare(b.Updated), cmp.Compare(a.ID, b.ID))
	})
	latest := r.journal.Started
	for _, c := range comments {
		if c.ID == r.event.Comment.ID { // the event knows more than the list: its first text, and its sender
			r.queueOwnComment()
		}
		if err := r.queueListed(ctx, c); err != nil {
			return err
		}
		latest = c.Updated
	}
	r.queueOwnComment()
	r.journal.Comments.advance(r.journal.Started)
	r.journal.Comments.advance(latest)
	return nil
}

// queueOwnComment queues the comment or tick that started the run, once in a turn.
func (r *run) queueOwnComment() {
	if r.journal.queuedOwn {
		return
	}
	r.journal.queuedOwn = true
	if r.event.Kind == forge.Commented {
		r.queueComment(r.event)
	}
	if r.event.Kind == forge.Ticked && r.event.Comment.Author.Login == r.login {
		r.queueTick(r.event, r.edited)
	}
}

func (r *run) queueListed(ctx context.Context, c github.ThreadComment) error {
	j := r.journal
	event := forge.Event{Kind: forge.Commented, Sender: c.Author, Number: c.Thread, OnPull: c.OnPull, Comment: c.Comment}
	if c.Author.Login == r.login {
		return r.queueListedTicks(ctx, event, c)
	}
	id := strconv.FormatInt(c.ID, 10)
	isNew := c.Created.After(j.Started) && !c.Created.Before(j.Comments.from()) && !j.Comments.hasSeen(id)
	if c.Author.Bot || !isNew {
		return nil
	}
	if !command.MayConcernBot(c.Body) {
		j.Comments.markSeen(id, c.Created)
		return nil
	}
	// Any writer can edit anyone's comment, and a record must not credit the wrong person.
	if c.Updated.After(c.Created) {
		editor, err := r.editorOf(ctx, c)
		if err != nil {
			return err
		}
		if editor != c.Author {
			return nil
		}
	}
	r.queueComment(event)
	return nil
}

// editorOf returns who gave a comment its listed text, or nobody if that is not known.
func (r *run) editorOf(ctx context.Context, c github.ThreadComment) (editor forge.User, _ error) {
	var body string
	err := retry(ctx, func() (err error) {
		editor, body, err = r.github.Editor(ctx, c.Node)
		return err
	})
	if err != nil && !forge.IsRefused(err) {
		return forge.User{}, err
	}
	if body != c.Body {
		return forge.User{}, nil
	}
	return editor, nil
}

// pollPulls queues a check of each open pull request that has changed.
func (r *run) pollPulls(ctx context.Context, sender forge.User) error {
	read := &r.journal.Pulls
	read.advance(r.journal.Started)
	var pulls []forge.Pull
	err := retry(ctx, func() (err error) {
		pulls, err = r.github.OpenPullsSince(ctx, read.from())
		return err
	})
	if err != nil && !forge.IsMissing(err) { // pull requests can be turned off
		return err
	}
	earlier := *read
	read.Seen = nil // those that are no longer listed have closed
	for _, pull := range slices.Backward(pulls) {
		version := fmt.Sprint(pull.Number, "-", adr.Digest(pull.HeadCommit, pull.Base, pull.Title, pull.Body))
		if !earlier.hasSeen(version) {
			r.journal.Inbox.add(named(forge.Event{Kind: forge.PullChanged, Sender: sender, Number: pull.Number, After: pull.HeadCommit}))
		}
		read.markSeen(version, pull.Updated)
		read.advance(pull.Updated)
	}
	return nil
}
