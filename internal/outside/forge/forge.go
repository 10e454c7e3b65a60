// Package forge describes what adrbot sees of GitHub, as plain values: the events that
// it handles, the things that it reads, and the ways a call fails.
package forge

import "time"

// Repo is a repository that the App is installed on. Its id outlives its name.
type Repo struct {
	ID            int64  `json:"id"`
	Installation  int64  `json:"installation"`
	Owner         string `json:"owner"`
	Name          string `json:"name"`
	DefaultBranch string `json:"default_branch,omitempty"` // installation events do not give it
}

// Settings are the facts about a repository that events do not always carry.
type Settings struct {
	Repo      Repo
	Archived  bool
	HasIssues bool
}

// User is a person or a bot.
type User struct {
	Login string `json:"login"`
	Bot   bool   `json:"bot,omitempty"`
}

// Comment is a comment on an issue, on a pull request, or on a line of its diff.
type Comment struct {
	ID      int64     `json:"id"`
	Author  User      `json:"author"`
	Body    string    `json:"body"`
	Created time.Time `json:"created"`
}

// Review is a submitted review.
type Review struct {
	Comment
	State string // APPROVED, CHANGES_REQUESTED, COMMENTED or DISMISSED
}

// Issue is an issue, or a pull request seen as one.
type Issue struct {
	Number      int
	Title, Body string
	Author      User
	Created     time.Time
	Open        bool
	Locked      bool // the App cannot comment on it
	IsPull      bool
}

// Pull is a pull request.
type Pull struct {
	Number      int
	Title, Body string
	Author      User
	Labels      []string
	Open        bool
	Updated     time.Time
	Base        string // branch
	Head        string // branch
	HeadCommit  string
	Fork        bool // the head is in another repository, or in one that was deleted

	Merged      time.Time // zero unless it was merged
	MergeCommit string    // the merge, the squash or the last rebased commit; empty unless merged
	Commits     int       // zero in a list
}

// PullCommit is one of a pull request's own commits.
type PullCommit struct {
	Hash, Message string
	Author        string // git's name for them
	Authored      time.Time
	IsMerge       bool
}

// NewCommit is a commit to create. It has no author, so GitHub signs it as the App.
type NewCommit struct {
	Message string
	Parents []string
	// BaseTree is the id of the tree that the files are written over.
	BaseTree string
	Files    []NewFile
}

// NewFile is a file to write or remove. It has Text, or an existing Blob.
type NewFile struct {
	Path   string
	Mode   string // git's; 100644 when empty
	Text   string
	Blob   string
	Remove bool
}

// BranchMove says what is expected of a branch that is pointed at a commit.
type BranchMove int

// The moves.
const (
	CreateBranch BranchMove = iota
	FastForward
	ResetBranch
)

// CheckRun is the guard's verdict on a commit.
type CheckRun struct {
	Commit         string
	Conclusion     string // success, neutral or failure
	Title, Summary string
	Annotations    []Annotation
	// Put is left out of the JSON, which is what identifies a run's verdict.
	Put CheckPut `json:"-"`
}

// CheckPut says what to do when a commit has a check run already.
type CheckPut int

// The ways to put a check run.
const (
	// PutIfChanged replaces a run that gives another verdict.
	PutIfChanged CheckPut = iota
	// PutAnew always makes a new run, which is what GitHub waits for after Re-run.
	PutAnew
	// PutIfNone leaves any run alone.
	PutIfNone
)

// Annotation marks a line in a check run.
type Annotation struct {
	Path           string
	Line           int
	Title, Message string
}

// Reaction is an emoji put on a comment.
type Reaction string

// The reactions.
const (
	Done     Reaction = "+1"
	Confused Reaction = "confused"
	Denied   Reaction = "-1"
)
