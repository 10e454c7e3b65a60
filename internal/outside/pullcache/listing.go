package pullcache

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
)

const (
	listingFile = "pulls"
	// pagesPerSave bounds what Ctrl-C can lose.
	pagesPerSave = 5
)

// listing is what is known of GitHub's list of closed pull requests, which starts
// with the latest to be updated. It has no gap from Newest back to Oldest.
type listing struct {
	Newest time.Time `json:"newest"`
	Oldest time.Time `json:"oldest"`
	// OldestPage is where Oldest stood. Later updates can only have pushed it further on.
	OldestPage int  `json:"oldest_page"`
	Complete   bool `json:"complete"`
	// Merged holds the merged ones, by number.
	Merged map[int]forge.Pull `json:"merged"`
}

// Merged lists the pull requests that were merged on a day or later; all of them for "".
// At a long rate limit it gives those that it has, and [Cache.Unread] says so.
func (c *Cache) Merged(ctx context.Context, since adr.Date) ([]forge.Pull, error) {
	c.gaps = gaps{}
	c.list = listing{Merged: map[int]forge.Pull{}}
	if stored, found := load[listing](c.Dir, listingFile); found && stored.Value.Merged != nil {
		c.list = stored.Value
	}
	bounds := adr.Bounds{Since: since}
	err := c.updateListing(ctx, bounds)
	if len(c.list.Merged) > 0 || err == nil {
		keep(c, listingFile, time.Now(), c.list)
	}
	c.gaps.listCutShort = forge.IsThrottled(err)
	if err != nil && !c.gaps.listCutShort {
		return nil, err
	}
	var pulls []forge.Pull
	for _, number := range slices.Sorted(maps.Keys(c.list.Merged)) {
		if pull := c.list.Merged[number]; !bounds.TooOld(adr.DateOf(pull.Merged)) {
			pulls = append(pulls, pull)
		}
	}
	return pulls, nil
}

// updateListing reads the pages that have changed, and then those that were never reached.
func (c *Cache) updateListing(ctx context.Context, bounds adr.Bounds) error {
	l := &c.list
	knownUntil, isFirstRun := l.Newest, l.Newest.IsZero() && !l.Complete
	var newest time.Time
	for page := 1; ; page++ {
		pulls, more, err := c.readPage(ctx, page)
		if err != nil {
			return err
		}
		if len(pulls) == 0 {
			l.Complete = true
			return nil
		}
		if page == 1 {
			newest = pulls[0].Updated
		}
		reached := pulls[len(pulls)-1].Updated
		isAmongChanges := !isFirstRun && !reached.Before(knownUntil)
		if more && isAmongChanges {
			continue
		}
		l.Newest, l.Complete = newest, l.Complete || !more
		if l.Oldest.IsZero() || !reached.After(l.Oldest) {
			l.Oldest, l.OldestPage = reached, page
		}
		if l.Complete || bounds.TooOld(adr.DateOf(l.Oldest)) {
			return nil
		}
		if page%pagesPerSave == 0 {
			keep(c, listingFile, time.Now(), c.list)
		}
		page = max(page, l.OldestPage-1)
	}
}

// readPage fetches a page, and adds its merged pull requests to the listing.
func (c *Cache) readPage(ctx context.Context, page int) (pulls []forge.Pull, more bool, err error) {
	c.Note(fmt.Sprintf("\rListing pull requests: page %d, %d merged so far", page, len(c.list.Merged)))
	err = c.Ask(ctx, func() (err error) {
		pulls, more, err = c.GitHub.ClosedPulls(ctx, page)
		return err
	})
	for _, pull := range pulls {
		if !pull.Merged.IsZero() {
			c.list.Merged[pull.Number] = pull
		}
	}
	return pulls, more, err
}

// Pull returns a merged pull request as it was listed.
func (c *Cache) Pull(_ context.Context, number int) (forge.Pull, error) {
	pull, listed := c.list.Merged[number]
	if !listed {
		return forge.Pull{}, forge.Missing("reading a pull request")
	}
	return pull, nil
}
