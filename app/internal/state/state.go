// Package state is what adrbot stores about one repository: its conversations,
// its record branches and its scans.
//
// An attempt at an event loads a [State], changes it in memory, and calls
// [State.Save]. Code that writes the result to GitHub takes the [Saved] that
// this returns, so nothing is published that a crash could make adrbot forget.
package state

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

// Store keeps each repository's state between events, as named documents.
type Store interface {
	// Load returns nil for a document that does not exist.
	Load(ctx context.Context, repo int64, name string) ([]byte, error)
	// Save writes all of the documents or none. A nil one is deleted.
	Save(ctx context.Context, repo int64, documents map[string][]byte) error
}

const repositoryName = "repository"

// Repository is the document that every event loads.
type Repository struct {
	// Issue is the "Decision log" issue, or 0.
	Issue    int                      `json:"issue,omitempty"`
	Branches []*recordpr.RecordBranch `json:"lanes,omitempty"`
	// Stale are the threads whose table or replies may be behind on GitHub.
	Stale []int `json:"stale,omitempty"`

	// GoodConfig is the last settings file that could be read, and BadConfig
	// the digest of the last that was reported.
	GoodConfig string `json:"good_config,omitempty"`
	BadConfig  string `json:"bad_config,omitempty"`

	// Landed are the latest commits that pull requests put on the default branch.
	Landed []string `json:"landed,omitempty"`
	// Pushed is the commit up to which no push has been missed. Checked and
	// CheckedAt are the branch and the time at the last look for missed merges.
	Pushed    string    `json:"pushed,omitempty"`
	Checked   string    `json:"checked,omitempty"`
	CheckedAt time.Time `json:"checked_at,omitzero"`

	// Rechecked is the branch at the look before the last. Its merges have been
	// looked for twice, so they are never sent again, and Landed leaves them out.
	Rechecked string `json:"rechecked,omitempty"`
	// Swept names the thread after which the next sweep starts.
	Swept string `json:"swept,omitempty"`
}

// State is one repository's documents. All but the [Repository] are loaded when
// they are first asked for.
type State struct {
	Repository
	documents documents
	threads   map[int]*Thread
	now       func() time.Time
	log       *slog.Logger
}

// Load reads a repository's state. With a [DamagedError] it still returns a State,
// whose Repository is incomplete and is never saved.
func Load(ctx context.Context, store Store, repo int64, now func() time.Time, log *slog.Logger) (*State, error) {
	s := &State{documents: newDocuments(store, repo), threads: map[int]*Thread{}, now: now, log: log}
	_, err := s.documents.load(ctx, repositoryName, &s.Repository)
	return s, err
}

// Saved is a state whose changes have been stored. Only [State.Save] makes one.
type Saved struct{ state *State }

// State returns the state that was saved.
func (s Saved) State() *State { return s.state }

// Save stores, in one transaction, the documents that have changed.
func (s *State) Save(ctx context.Context) (Saved, error) {
	if err := s.documents.save(ctx); err != nil {
		return Saved{}, err
	}
	return Saved{s}, nil
}

// Today is the date in UTC.
func (s *State) Today() adr.Date { return adr.DateOf(s.now().UTC()) }

// Items returns the entries of every record branch.
func (r *Repository) Items() []*plan.Item {
	var items []*plan.Item
	for _, branch := range r.Branches {
		items = append(items, branch.Batch.Items...)
	}
	return items
}

// HoldsRecords reports whether a pull request is that of a record branch.
func (r *Repository) HoldsRecords(pull int) bool {
	return slices.ContainsFunc(r.Branches, func(b *recordpr.RecordBranch) bool { return b.Pull == pull || b.Host == pull })
}

// maxLanded is how many merged commits are remembered.
const maxLanded = 500

// AddLanded remembers the commits that a pull request put on the default branch.
func (r *Repository) AddLanded(commits []string) {
	others := slices.DeleteFunc(r.Landed, func(commit string) bool { return slices.Contains(commits, commit) })
	r.Landed = last(append(others, commits...), maxLanded)
}

// MarkChecked notes that no merge or push has been missed up to a commit and a time.
func (r *Repository) MarkChecked(commit string, at time.Time) {
	r.Pushed, r.Checked, r.CheckedAt = commit, commit, at.UTC()
}

// StartAfresh forgets the earlier looks. The next is for pushes after a commit,
// and for merges after a time.
func (r *Repository) StartAfresh(commit string, since time.Time) {
	r.Pushed, r.Checked, r.Rechecked, r.CheckedAt = commit, "", "", since.UTC()
}

// last returns up to n items from the end of a list.
func last(list []string, n int) []string { return list[max(len(list)-n, 0):] }
