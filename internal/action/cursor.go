package action

import (
	"maps"
	"time"
)

// listLag is how late a change may appear in one of GitHub's lists.
const listLag = 2 * time.Minute

// cursor says how far one of GitHub's lists has been read. It goes by GitHub's
// times, so the runner's clock does not matter.
type cursor struct {
	// Latest is the time of the latest change that was listed.
	Latest time.Time `json:"latest"`
	// Seen holds the items that the next reading may list again, with their times.
	Seen map[string]time.Time `json:"seen,omitempty"`
}

// from is where the next reading starts.
func (c *cursor) from() time.Time { return c.Latest.Add(-listLag) }

func (c *cursor) hasSeen(item string) bool {
	_, seen := c.Seen[item]
	return seen
}

func (c *cursor) markSeen(item string, at time.Time) {
	if c.Seen == nil {
		c.Seen = map[string]time.Time{}
	}
	c.Seen[item] = at
}

// advance moves on to a time, and forgets the items that will not be listed again.
func (c *cursor) advance(to time.Time) {
	if to.After(c.Latest) {
		c.Latest = to
	}
	maps.DeleteFunc(c.Seen, func(_ string, at time.Time) bool { return at.Before(c.from()) })
}
