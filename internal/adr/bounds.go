package adr

import (
	"errors"
	"strconv"
	"time"
)

// Bounds narrow a backfill. The zero value leaves nothing out.
type Bounds struct {
	// Since is the earliest day of interest.
	Since Date `json:"since,omitempty"`
	// Limit is how many of the best candidates to propose.
	Limit int `json:"limit,omitempty"`
}

// SetSince reads a day. A month or a year stands for its first day.
func (b *Bounds) SetSince(text string) error {
	for _, layout := range []string{time.DateOnly, "2006-01", "2006"} {
		if day, err := time.Parse(layout, text); err == nil {
			b.Since = DateOf(day)
			return nil
		}
	}
	return errors.New("it must be a date, such as 2025-01-31, 2025-01 or 2025")
}

// SetLimit reads a number of rows.
func (b *Bounds) SetLimit(text string) error {
	limit, err := strconv.Atoi(text)
	if err != nil || limit < 1 {
		return errors.New("it must be a whole number, 1 or more")
	}
	b.Limit = limit
	return nil
}

// TooOld reports whether a day lies before Since. An unknown day never does.
func (b Bounds) TooOld(day Date) bool { return day != "" && day < b.Since }

// Omitted counts what a backfill's bounds left out. None of it goes to the
// ledger, so a wider backfill finds it again.
type Omitted struct {
	Bounds
	// Commits are those from before Since, which were not mined.
	Commits int `json:"commits,omitempty"`
	// Older are the items from before Since that were found all the same, in documents.
	Older int `json:"older,omitempty"`
	// OverLimit are the candidates, sure or possible, that rank below the first Limit.
	OverLimit int `json:"over_limit,omitempty"`
}

// Any reports whether anything was left out.
func (o Omitted) Any() bool { return o.Commits+o.Older+o.OverLimit > 0 }
