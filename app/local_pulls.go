package app

import (
	"context"
	"fmt"
	"slices"

	"adrbot/app/internal/sources"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
)

// RemotePulls reads the pull requests of a checkout's remote. It cannot write.
type RemotePulls interface {
	gather.Discussions
	// WebURL is the repository's address, for links.
	WebURL() string
	// Merged lists those that were merged on a day or later; all of them for "".
	Merged(ctx context.Context, since adr.Date) ([]forge.Pull, error)
	// Unread says what could not be read since the last listing, and what to do about it.
	Unread() []string
}

// survey mines the folder and its history, and any pull requests that landed in that.
func (c checkout) survey(ctx context.Context, reader gather.Reader) (adr.Findings, error) {
	if c.Pulls == nil {
		return reader.Survey(ctx, c.Within)
	}
	listed, err := c.Pulls.Merged(ctx, reader.Bounds.Since)
	if err != nil {
		return adr.Findings{}, err
	}
	listed = slices.DeleteFunc(listed, sources.IsRecordPull)
	read := 0
	reader.Merged = &gather.Merged{Pulls: listed, GitHub: c.Pulls, Progress: func(done, total int) {
		read = done
		c.Note(fmt.Sprintf("\rReading pull requests, likeliest first: %d of %d", done, total))
	}}
	found, err := reader.Survey(ctx, c.Within)
	if err != nil {
		return adr.Findings{}, err
	}
	c.Note("\r")
	summary := fmt.Sprintf("Merged pull requests read from %s: %d.", c.Pulls.WebURL(), read)
	if read < len(listed) {
		summary += fmt.Sprintf(" Left out, as not in this folder's history: %d.", len(listed)-read)
	}
	c.Note(summary)
	found.Warnings = append(found.Warnings, c.Pulls.Unread()...)
	return found, nil
}

func (c checkout) pullDescription(ctx context.Context, candidate adr.Candidate) (interview.Description, error) {
	pull, err := c.Pulls.Pull(ctx, candidate.Primary.Origin.Number)
	if err != nil {
		return interview.Description{}, err
	}
	return sources.PullDescription(pull, candidate, adr.DateOf(c.Now())), nil
}

func (l *Local) noteMissingReasons(c *interview.Conversation) {
	lacksReason := func(r *interview.Row) bool { return r.Found.Kind != adr.FollowUp && r.Found.Why() != adr.Stated }
	if l.OnMissingReasons != nil && slices.ContainsFunc(c.Open(), lacksReason) {
		l.OnMissingReasons()
	}
}
