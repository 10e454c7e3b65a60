package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// checkEvery bounds how often a clone is checked after failures that may have
// nothing to do with it.
const checkEvery = 10 * time.Minute

// Cache is a folder of clones, named by repository id, that keeps to a size by
// deleting those unused for longest. It goes over that size in two ways: a clone
// in use is never deleted, and one clone that is larger than the whole cache is
// kept beside it. It is safe for concurrent use.
type Cache struct {
	// Log is told when the cache is too small. Set it before the first use.
	Log *slog.Logger

	dir       string
	limit     int64
	mostPacks int

	mu        sync.Mutex
	clones    map[int64]*cached
	oversized *cached             // the clone that is kept beside the cache, if any
	evicted   map[int64]time.Time // when clones were lately deleted for want of room
	refetches int
}

type cached struct {
	size          int64
	users         int
	used, checked time.Time
}

// OpenCache opens the cache in dir, which one process must have to itself.
func OpenCache(dir string, limit int64) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	c := &Cache{
		Log: slog.Default(), dir: dir, limit: limit, mostPacks: 100,
		clones: map[int64]*cached{}, evicted: map[int64]time.Time{},
	}
	for _, entry := range entries {
		name, isClone := strings.CutSuffix(entry.Name(), ".git")
		if id, err := strconv.ParseInt(name, 10, 64); isClone && err == nil {
			size, changed := measure(c.path(id))
			c.clones[id] = &cached{size: size, used: changed}
		}
	}
	return c, c.trim()
}

func (c *Cache) path(id int64) string { return filepath.Join(c.dir, strconv.FormatInt(id, 10)+".git") }

// Open opens a repository's clone, which stays until [Cache.Done]
// is called. That must follow each Open, even one that fails.
func (c *Cache) Open(ctx context.Context, id int64, remote Remote) (*Repo, error) {
	c.mu.Lock()
	if c.clones[id] == nil {
		c.clones[id] = &cached{}
		c.noteRefetch(id)
	}
	c.clones[id].users++
	c.mu.Unlock()
	return OpenClone(ctx, c.path(id), remote)
}

// Done ends a use of a clone. If the work failed, and git then finds the clone
// damaged, it is deleted so that the next attempt starts afresh.
func (c *Cache) Done(ctx context.Context, id int64, failure error) error {
	var err error
	if failure == nil {
		err = c.repack(ctx, id)
	} else if c.worthChecking(id, failure) && c.broken(ctx, id) {
		err = os.RemoveAll(c.path(id))
	}
	size, _ := measure(c.path(id))
	c.mu.Lock()
	defer c.mu.Unlock()
	clone := c.clones[id]
	clone.users--
	clone.size, clone.used = size, time.Now()
	return errors.Join(err, c.keepIfOversized(id), c.trim())
}

func (c *Cache) worthChecking(id int64, failure error) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if reading := exitCode(failure) > 0 && !FetchFailed(failure); !reading && time.Since(c.clones[id].checked) < checkEvery {
		return false
	}
	c.clones[id].checked = time.Now()
	return true
}

// FetchFailed reports whether err comes of git failing to fetch.
func FetchFailed(err error) bool {
	failed, byGit := errors.AsType[*gitError](err)
	return byGit && failed.command == "fetch"
}

// repack joins a clone's packs when there are many. Each fetch adds one, and
// git searches them all.
func (c *Cache) repack(ctx context.Context, id int64) error {
	packs, err := fs.Glob(os.DirFS(c.path(id)), "objects/pack/*.pack")
	if err != nil {
		return fmt.Errorf("counting a clone's packs: %w", err)
	}
	if len(packs) <= c.mostPacks {
		return nil
	}
	r, err := OpenClone(ctx, c.path(id), Remote{})
	if err == nil {
		_, err = r.git(ctx, "repack", "-a", "-d", "-q", "--no-write-bitmap-index")
	}
	if exitCode(err) > 0 {
		return errors.Join(err, os.RemoveAll(c.path(id)))
	}
	return err
}

// broken reads every object, where a fetch looks only at how they connect.
func (c *Cache) broken(ctx context.Context, id int64) bool {
	r, err := OpenClone(ctx, c.path(id), Remote{})
	if err == nil {
		_, err = r.git(ctx, "fsck", "--no-dangling", "--no-progress")
	}
	return exitCode(err) > 0
}

// Drop deletes the clones that unwanted picks, except those in use.
func (c *Cache) Drop(unwanted func(id int64) bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	var err error
	for id, clone := range c.clones {
		if clone.users == 0 && unwanted(id) {
			err = errors.Join(err, c.remove(id))
		}
	}
	return err
}

// remove takes HEAD first, so that what a crash leaves is not taken for a clone.
func (c *Cache) remove(id int64) error {
	if c.oversized == c.clones[id] {
		c.oversized = nil
	}
	delete(c.clones, id)
	return errors.Join(os.RemoveAll(filepath.Join(c.path(id), "HEAD")), os.RemoveAll(c.path(id)))
}
