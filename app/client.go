package app

import (
	"context"

	"adrbot/internal/outside/forge"
)

// client is GitHub for one attempt. It asks only once for a pull request, a
// thread's comments or a person's access, which several steps all need. A failed
// call is not remembered.
type client struct {
	GitHub
	pulls    map[int]forge.Pull
	comments map[int][]forge.Comment
	writers  map[string]bool
}

func newClient(github GitHub) *client {
	return &client{GitHub: github, pulls: map[int]forge.Pull{}, comments: map[int][]forge.Comment{}, writers: map[string]bool{}}
}

func (c *client) Pull(ctx context.Context, number int) (forge.Pull, error) {
	return cached(ctx, c.pulls, number, c.GitHub.Pull)
}

func (c *client) Comments(ctx context.Context, thread int) ([]forge.Comment, error) {
	return cached(ctx, c.comments, thread, c.GitHub.Comments)
}

func (c *client) CanWrite(ctx context.Context, login string) (bool, error) {
	return cached(ctx, c.writers, login, c.GitHub.CanWrite)
}

func cached[K comparable, V any](ctx context.Context, cache map[K]V, key K, read func(context.Context, K) (V, error)) (V, error) {
	if value, known := cache[key]; known {
		return value, nil
	}
	value, err := read(ctx, key)
	if err == nil {
		cache[key] = value
	}
	return value, err
}

// AddComment also adds the comment to the thread's list, if that has been read.
func (c *client) AddComment(ctx context.Context, thread int, body string) (forge.Comment, error) {
	comment, err := c.GitHub.AddComment(ctx, thread, body)
	if list, known := c.comments[thread]; known && err == nil {
		c.comments[thread] = append(list, comment)
	}
	return comment, err
}

// openPullLister is a [GitHub] that can list the open pull requests.
type openPullLister interface {
	OpenPulls(ctx context.Context) ([]forge.Pull, error)
}

// OpenPullAt returns the open pull request whose head is a commit, or 0. It finds
// a fork's only if the GitHub is an [openPullLister].
func (c *client) OpenPullAt(ctx context.Context, commit string) (int, error) {
	var pulls []forge.Pull
	var err error
	if lister, ok := c.GitHub.(openPullLister); ok {
		pulls, err = lister.OpenPulls(ctx)
	} else {
		pulls, err = c.PullsOf(ctx, commit)
	}
	for _, pull := range pulls {
		if pull.Open && pull.HeadCommit == commit {
			return pull.Number, nil
		}
	}
	return 0, err
}
