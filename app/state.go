package app

import (
	"context"
	"slices"
	"strconv"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
	"adrbot/internal/writing/recordpr"
)

// state is what adrbot remembers of a repository, apart from its conversations.
type state struct {
	// Issue is the "Decision log" issue.
	Issue int              `json:"issue,omitempty"`
	Lanes []*recordpr.Lane `json:"lanes,omitempty"`
	// Stale are the threads whose table or replies may be behind.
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

	// Swept names the thread after which the next sweep starts.
	Swept string `json:"swept,omitempty"`
}

// thread is a conversation, and how far it has been published.
type thread struct {
	Conversation *interview.Conversation `json:"conversation"`
	OnPull       bool                    `json:"on_pull,omitempty"`
	// Near are some of the files that its pull request changed.
	Near []string `json:"near,omitempty"`
	// Hosts says that its pull request is open, and takes its records itself, on
	// Branch. A fork's has no branch that adrbot can reach, so its records wait.
	Hosts  bool   `json:"hosts,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Pushed are the keys of the rows that direct pushes brought.
	Pushed []string `json:"pushed,omitempty"`
	// Progress describes a backfill that is under way.
	Progress string `json:"progress,omitempty"`
	// Active is the last day on which it had anything to publish.
	Active adr.Date `json:"active,omitempty"`

	Table         int64  `json:"table,omitempty"` // the comment
	TableDigest   string `json:"table_digest,omitempty"`
	FirstRevision int    `json:"first_revision,omitempty"` // that the comment showed
	// TableDeleted keeps a table that a person deleted away, until a command.
	TableDeleted bool `json:"table_deleted,omitempty"`

	// Handled names the comments and ticks that have been run.
	Handled []string `json:"handled,omitempty"`
	// Replies are owed. Each is written when it is posted, to say how things stand then.
	Replies []reply `json:"replies,omitempty"`

	stored bool
}

type reply struct {
	To       string              `json:"to"`
	Lead     string              `json:"lead,omitempty"`
	Outcomes []interview.Outcome `json:"outcomes,omitempty"`
	// Comment gets the Reaction, and Person is who is being answered.
	Comment  int64          `json:"comment,omitempty"`
	Reaction forge.Reaction `json:"reaction,omitempty"`
	Person   string         `json:"person,omitempty"`
}

const (
	stateName    = "repository"
	threadPrefix = "thread/"
)

func threadName(number int) string { return threadPrefix + strconv.Itoa(number) }

func (j *job) thread(ctx context.Context, number int) (_ *thread, err error) {
	if j.threads[number] == nil {
		t := &thread{Conversation: &interview.Conversation{Thread: number}}
		if t.stored, err = j.load(ctx, threadName(number), t); err != nil {
			return nil, err
		}
		t.trim()
		j.threads[number] = t
	}
	return j.threads[number], nil
}

// touch notes that a thread has something to publish.
func (j *job) touch(t *thread) {
	t.Active = j.today()
	if number := t.Conversation.Thread; !slices.Contains(j.state.Stale, number) {
		j.state.Stale = append(j.state.Stale, number)
	}
}

// owe adds a reply for the next publishing.
func (j *job) owe(t *thread, r reply) {
	t.Replies = append(t.Replies, r)
	j.touch(t)
}
