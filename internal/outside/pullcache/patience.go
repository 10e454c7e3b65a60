package pullcache

import (
	"context"
	"errors"
	"fmt"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

const (
	// longestWait covers the minute that GitHub asks for when requests come too fast.
	longestWait = 90 * time.Second
	// maxTries is how often one request is sent.
	maxTries = 3
)

// ErrNoAnswer marks a request that failed each time, in the network or in GitHub.
var ErrNoAnswer = errors.New("no answer")

// Ask makes a request. It waits out a short rate limit, and tries again after a fault
// that may pass. After a long limit, it makes no more requests.
func (c *Cache) Ask(ctx context.Context, request func() error) error {
	if until := c.gaps.limitedUntil; !until.IsZero() {
		return &forge.Throttled{Until: until}
	}
	for try := 1; ; try++ {
		err := request()
		if err == nil || IsRefusal(err) || errors.Is(err, github.ErrUnauthorised) {
			return err
		}
		wait := time.Duration(try) * time.Second / 2
		if limit, isLimit := errors.AsType[*forge.Throttled](err); isLimit {
			wait = time.Until(limit.Until)
			if try == maxTries || wait > longestWait {
				c.gaps.limitedUntil = limit.Until
				return err
			}
			c.Note("\r")
			c.Note(fmt.Sprintf("Waiting %s for GitHub's rate limit.", wait.Round(time.Second)))
		} else if try == maxTries {
			return fmt.Errorf("%w: %w", ErrNoAnswer, err)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// IsRefusal reports whether err says that the token may not read something, or that
// the thing is not there.
func IsRefusal(err error) bool {
	_, lacksPermission := errors.AsType[*github.PermissionError](err)
	return lacksPermission || forge.IsRefused(err)
}
