// Package pullcache reads a repository's merged pull requests for the command line.
// It keeps what it has read in a folder, so that the next run asks GitHub only for
// what has changed, and goes on from where a rate limit or Ctrl-C stopped this one.
package pullcache

import (
	"context"
	"fmt"
	"time"

	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
)

// GitHub is all that is asked of a repository. None of it writes.
type GitHub interface {
	gather.Threads
	WebURL() string
	ClosedPulls(ctx context.Context, page int) (pulls []forge.Pull, more bool, err error)
}

// Cache is one repository's pull requests. It is not safe for concurrent use.
type Cache struct {
	GitHub GitHub
	// Dir is the repository's own folder, or "" to keep nothing.
	Dir string
	// Note receives progress and waits, a line at a time.
	Note func(string)

	list listing
	gaps gaps
}

// gaps are what a run could not do.
type gaps struct {
	// limitedUntil is set once a rate limit has ended the run's calls.
	limitedUntil time.Time
	listCutShort bool
	// refusal is the first read that GitHub refused, of refusals in all.
	refusal  error
	refusals int
	// writersHidden says that the token may not ask who can write.
	writersHidden bool
	notStored     error
}

// WebURL is the repository's address.
func (c *Cache) WebURL() string { return c.GitHub.WebURL() }

// Unread says what could not be read since the last listing, and what to do about it.
func (c *Cache) Unread() []string {
	var warnings []string
	if until := c.gaps.limitedUntil; !until.IsZero() {
		missing := "some pull requests were read without their comments"
		if c.gaps.listCutShort {
			missing = "some pull requests were not read"
		}
		warnings = append(warnings, fmt.Sprintf("I stopped at GitHub's rate limit, so %s. Run this again after %s, and it goes on from here. `--since` and `--limit` need fewer requests.",
			missing, ClockTime(until)))
	}
	if c.gaps.refusal != nil {
		warnings = append(warnings, fmt.Sprintf("Some comments, reviews or issues were not read (requests refused: %d). Let the token read issues and pull requests. %s.",
			c.gaps.refusals, c.gaps.refusal))
	}
	if c.gaps.writersHidden {
		warnings = append(warnings, "This token may not ask who can write to the repository, so only the comments of each pull request's author count. With a writer's token, all writers' do.")
	}
	if c.gaps.notStored != nil {
		warnings = append(warnings, fmt.Sprintf("What was read from GitHub could not be kept, so the next run asks for it again: %s.", c.gaps.notStored))
	}
	return warnings
}

// ClockTime gives the first whole minute after a moment, in the person's time zone.
func ClockTime(t time.Time) string { return t.Add(time.Minute).Local().Format("15:04 MST") }

// keep stores a value. The cache only saves calls, so a failure is no error.
func keep[T any](c *Cache, name string, asOf time.Time, value T) {
	if err := store(c.Dir, name, asOf, value); err != nil {
		c.gaps.notStored = err
	}
}
