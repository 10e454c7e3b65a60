package gitrepo

import (
	"io/fs"
	"maps"
	"path/filepath"
	"time"
)

// refetchWindow is how soon after its eviction a clone must be needed again for
// that to show that the cache is too small.
const refetchWindow = time.Hour

// Size is the bytes that the clones took when each was last used.
func (c *Cache) Size() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.size()
}

// Refetches counts the clones that were needed again soon after their eviction.
func (c *Cache) Refetches() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.refetches
}

func (c *Cache) size() (total int64) {
	for _, clone := range c.clones {
		total += clone.size
	}
	return total
}

// keepIfOversized sets a clone beside the cache if it is larger than the limit.
// Evicting it would mean fetching it for every event, and evicting the others
// would not make it fit. The disk has had to hold it anyway, while it was in use.
func (c *Cache) keepIfOversized(id int64) error {
	clone := c.clones[id]
	fits, kept := clone.size <= c.limit, clone == c.oversized
	if fits && kept {
		c.oversized = nil
	}
	if fits || kept {
		return nil
	}
	c.oversized = clone
	c.Log.Warn("a clone is larger than the whole cache, and is kept beside it; raise ADRBOT_CACHE_MB",
		"repo_id", id, "clone_mb", megabytes(clone.size), "cache_mb", megabytes(c.limit))
	for otherID, other := range c.clones {
		replaced := other != clone && other.size > c.limit && other.users == 0
		if !replaced {
			continue
		}
		if err := c.evict(otherID); err != nil {
			return err
		}
	}
	return nil
}

// trim evicts clones, the least recently used first, until the rest fit.
func (c *Cache) trim() error {
	room := c.limit
	if c.oversized != nil {
		room += c.oversized.size
	}
	for c.size() > room {
		id, found := c.leastRecentlyUsed()
		if !found {
			return nil
		}
		if err := c.evict(id); err != nil {
			return err
		}
	}
	return nil
}

// leastRecentlyUsed picks among the clones that may be evicted.
func (c *Cache) leastRecentlyUsed() (id int64, found bool) {
	for otherID, other := range c.clones {
		if other.users > 0 || other == c.oversized {
			continue
		}
		if !found || other.used.Before(c.clones[id].used) {
			id, found = otherID, true
		}
	}
	return id, found
}

func (c *Cache) evict(id int64) error {
	maps.DeleteFunc(c.evicted, func(_ int64, at time.Time) bool { return time.Since(at) > refetchWindow })
	c.evicted[id] = time.Now()
	return c.remove(id)
}

// noteRefetch warns if a clone that is about to be made was evicted lately.
func (c *Cache) noteRefetch(id int64) {
	at, wasEvicted := c.evicted[id]
	delete(c.evicted, id)
	if !wasEvicted || time.Since(at) > refetchWindow {
		return
	}
	c.refetches++
	c.Log.Warn("fetching a clone again that the cache had no room for; raise ADRBOT_CACHE_MB",
		"repo_id", id, "cache_mb", megabytes(c.limit))
}

// megabytes rounds up.
func megabytes(bytes int64) int64 { return (bytes + 1<<20 - 1) >> 20 }

// measure gives the size of a folder's files, and when the newest was written.
// What cannot be read counts for nothing.
func measure(dir string) (size int64, changed time.Time) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
			if info.ModTime().After(changed) {
				changed = info.ModTime()
			}
		}
		return nil
	})
	return size, changed
}
