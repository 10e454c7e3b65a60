package pullcache

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

// lifetime is how long an issue or a person's access is believed. The list of pull
// requests does not show when those change.
const lifetime = 7 * 24 * time.Hour

// PullCommits lists a pull request's own commits.
func (c *Cache) PullCommits(ctx context.Context, number int) ([]forge.PullCommit, error) {
	return partOf(ctx, c, number, "commits", c.GitHub.PullCommits)
}

// Comments lists a pull request's comments.
func (c *Cache) Comments(ctx context.Context, number int) ([]forge.Comment, error) {
	return partOf(ctx, c, number, "comments", c.GitHub.Comments)
}

// Reviews lists a pull request's reviews.
func (c *Cache) Reviews(ctx context.Context, number int) ([]forge.Review, error) {
	return partOf(ctx, c, number, "reviews", c.GitHub.Reviews)
}

// ReviewComments lists the comments on a pull request's diff.
func (c *Cache) ReviewComments(ctx context.Context, number int) ([]forge.Comment, error) {
	return partOf(ctx, c, number, "review-comments", c.GitHub.ReviewComments)
}

// Issue reads an issue. One that cannot be read is missing.
func (c *Cache) Issue(ctx context.Context, number int) (forge.Issue, error) {
	issue, err := recent(ctx, c, fmt.Sprint("issue-", number), func(ctx context.Context) (*forge.Issue, error) {
		issue, err := c.GitHub.Issue(ctx, number)
		if forge.IsMissing(err) {
			return nil, nil // which is worth keeping too
		}
		return &issue, err
	})
	if err := c.excuse(err); err != nil {
		return forge.Issue{}, err
	}
	if issue == nil {
		return forge.Issue{}, forge.Missing("reading an issue")
	}
	return *issue, nil
}

// CanWrite reports whether a person is known to have write access. GitHub tells that
// only to those who have it themselves, so one refusal ends the asking.
func (c *Cache) CanWrite(ctx context.Context, login string) (bool, error) {
	if c.gaps.writersHidden {
		return false, nil
	}
	writer, err := recent(ctx, c, "writer-"+url.QueryEscape(strings.ToLower(login)), func(ctx context.Context) (bool, error) {
		return c.GitHub.CanWrite(ctx, login)
	})
	if IsRefusal(err) {
		c.gaps.writersHidden = true
		return false, nil
	}
	return writer, c.excuse(err)
}

// partOf reads a list that belongs to a pull request, unless it was kept since that
// was last updated.
func partOf[T any](ctx context.Context, c *Cache, number int, part string, read func(context.Context, int) ([]T, error)) ([]T, error) {
	name, updated := fmt.Sprintf("pull-%d-%s", number, part), c.list.Merged[number].Updated
	if kept, found := load[[]T](c.Dir, name); found && kept.AsOf.Equal(updated) {
		return kept.Value, nil
	}
	list, err := fetch(ctx, c, name, updated, func(ctx context.Context) ([]T, error) { return read(ctx, number) })
	return list, c.excuse(err)
}

// recent reads something, unless it was kept within its lifetime.
func recent[T any](ctx context.Context, c *Cache, name string, read func(context.Context) (T, error)) (T, error) {
	if kept, found := load[T](c.Dir, name); found && time.Since(kept.AsOf).Abs() < lifetime {
		return kept.Value, nil
	}
	return fetch(ctx, c, name, time.Now(), read)
}

// fetch reads something and keeps it. It leaves a share of the rate limit for the
// person's other tools.
func fetch[T any](ctx context.Context, c *Cache, name string, asOf time.Time, read func(context.Context) (T, error)) (T, error) {
	var value, none T
	err := c.Ask(ctx, func() (err error) {
		value, err = read(github.InBackground(ctx))
		return err
	})
	if err != nil {
		return none, err
	}
	keep(c, name, asOf, value)
	return value, nil
}

// excuse turns a refusal or a rate limit into a gap, since a pull request's
// description is worth mining alone. It returns any other error.
func (c *Cache) excuse(err error) error {
	switch {
	case forge.IsThrottled(err):
		return nil
	case !IsRefusal(err):
		return err
	case c.gaps.refusal == nil:
		c.gaps.refusal = err
	}
	c.gaps.refusals++
	return nil
}
