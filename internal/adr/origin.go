// Package adr is adrbot's vocabulary: sources and the quotes taken from them,
// claims, candidates, drafts, records and ledger rows.
//
// The promise lives here. Every reasoning field holds a [Quote], and a Quote
// can be made only from a permitted span of a [Source], from a person's
// [Answer], or as a fact computed from git. That guards against accidents:
// [NewSource] and [Answer] believe their caller about where a text came from.
package adr

import (
	"fmt"
	"time"
)

// Tier ranks a source by what its text may supply.
type Tier string

// The tiers, from the most trusted.
const (
	TierS Tier = "S" // written by the deciders, about the decision: supplies everything
	TierA Tier = "A" // a PRD or a closed issue: a reason or an alternative, never the decision
	TierB Tier = "B" // a commit message or a diff: its reason needs a person's confirmation
	TierC Tier = "C" // a changelog or a bot's summary: a date and proof of shipping
	TierD Tier = "D" // a rule file: the rule, and no word of the reasoning
	TierX Tier = "X" // nothing
)

// Reasons reports whether text of this tier may stand in a reasoning section.
func (t Tier) Reasons() bool { return t == TierS || t == TierA || t == TierB }

// Place is the kind of thing that a text was found in.
type Place string

// The places.
const (
	InPull          Place = "pull"           // a pull request's title, description or diff
	InComment       Place = "comment"        // a comment on a pull request or an issue
	InReview        Place = "review"         // a review's summary
	InReviewComment Place = "review-comment" // a comment on a line of a diff
	InIssue         Place = "issue"
	InFile          Place = "file"
	InCommit        Place = "commit"
	InAnswer        Place = "answer" // typed to adrbot
)

// IsChange reports whether the place is a change's own text: a pull request or a commit.
func (p Place) IsChange() bool { return p == InPull || p == InCommit }

// Origin says where a text stands. It holds no URL: links are derived from it.
type Origin struct {
	Place   Place  `json:"place"`
	Tier    Tier   `json:"tier"`
	Number  int    `json:"number,omitempty"`  // of the pull request or issue
	Comment int64  `json:"comment,omitempty"` // id of the comment or review
	Path    string `json:"path,omitempty"`
	Commit  string `json:"commit,omitempty"` // full hash; of a pull request, its merge
	Author  string `json:"author,omitempty"`
	Date    Date   `json:"date,omitempty"`
}

// Name is the short form used in messages and JSON: a path, "#41" or "git:4f2a9c1".
func (o Origin) Name() string {
	switch {
	case o.Place == InFile:
		return o.Path
	case o.Place == InCommit:
		return "git:" + ShortHash(o.Commit)
	case o.Number > 0:
		return fmt.Sprintf("#%d", o.Number)
	case o.Place == InPull:
		return "pull request"
	}
	return string(o.Place)
}

// ShortHash abbreviates a commit's hash as records cite it.
func ShortHash(hash string) string { return hash[:min(len(hash), 7)] }

// Date is a day, written YYYY-MM-DD, so dates sort as strings. It is empty
// when unknown.
type Date string

// DateOf returns the day of t in t's own time zone.
func DateOf(t time.Time) Date {
	if t.IsZero() {
		return ""
	}
	return Date(t.Format(time.DateOnly))
}
