package forge

import (
	"fmt"
	"time"
)

// EventKind says what happened. Package webhook reads it from a delivery, and
// app/routes.go names the use case that handles it.
type EventKind string

// The events that GitHub sends.
const (
	// PullClosed is any pull request closing, merged or not.
	PullClosed EventKind = "pull-closed"
	// PullChanged is an open one being opened, reopened, pushed to, reworded or
	// given another base.
	PullChanged EventKind = "pull-changed"
	// Queued is a merge queue pushing a branch, on which it waits for checks.
	Queued EventKind = "queued"
	// Rerun is a person asking for the App's check on a commit again.
	Rerun EventKind = "rerun"
	// Commented is a new comment, by a person, that may hold a command or answer a question.
	Commented EventKind = "commented"
	// Ticked is a person editing a bot's comment so that it has a ticked box.
	Ticked EventKind = "ticked"
	// Pushed is a push to the default branch or to one under [BranchPrefix].
	Pushed EventKind = "pushed"
	// Installed is the App being given a repository.
	Installed EventKind = "installed"
	// Changed is a repository's name, owner or settings changing, or the App's
	// access to it. With no repository id, it concerns a whole installation.
	// The server deals with it by asking GitHub how things now stand.
	Changed EventKind = "changed"
)

// The events that adrbot sends itself.
const (
	// Backfill is the next short step of mining a whole repository.
	Backfill EventKind = "backfill"
	// CatchUp looks for merges and pushes whose events never came. A workflow hears
	// of a push in this way, and then the event has the push's ends and sender.
	CatchUp EventKind = "catch-up"
)

// BranchPrefix starts the name of every branch that adrbot writes records to.
const BranchPrefix = "adrbot/records"

// MergeDelivery names the event of a merge that came with no delivery from GitHub.
// However often the merge is noticed, it is then handled once.
func MergeDelivery(repo Repo, pull int) string { return fmt.Sprintf("merge-%d-%d", repo.ID, pull) }

// Event is one piece of work for one repository. It is stored as JSON.
type Event struct {
	// Delivery identifies the event. A second with the same one is dropped.
	Delivery string    `json:"delivery"`
	Kind     EventKind `json:"kind"`
	Repo     Repo      `json:"repo,omitzero"`
	Sender   User      `json:"sender,omitzero"`

	// Number is the pull request or issue.
	Number int `json:"number,omitempty"`
	// Merged says that a closed pull request was merged.
	Merged bool `json:"merged,omitempty"`
	// OnPull says that a comment stands on a pull request.
	OnPull  bool    `json:"on_pull,omitempty"`
	Comment Comment `json:"comment,omitzero"`
	// Previous is an edited comment's earlier body, when GitHub gives it.
	Previous string `json:"previous,omitempty"`

	// Branch is the branch pushed to, or a pull request's head.
	Branch string `json:"branch,omitempty"`
	// Before and After are a push's ends. Each is empty where the branch did
	// not exist. After is also the commit that a check is wanted on.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`

	// Since makes a catch-up start afresh, with the merges after this time.
	Since time.Time `json:"since,omitzero"`

	// Bulk says that more than ten repositories were added at once.
	Bulk bool `json:"crowd,omitempty"`
}

// Background reports work that nobody is waiting for, and that must give way
// to people's commands.
func (e Event) Background() bool {
	return e.Kind == Installed || e.Kind == Backfill || e.Kind == CatchUp
}
