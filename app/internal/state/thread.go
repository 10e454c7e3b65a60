package state

import (
	"context"
	"slices"
	"strconv"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/outside/forge"
)

// Thread is the conversation on one pull request or issue, and how much of it is on GitHub.
type Thread struct {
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

	// Table is the id of the comment that shows the table, and TableDigest the
	// digest of its text. FirstRevision is the revision that it first showed.
	Table         int64  `json:"table,omitempty"`
	TableDigest   string `json:"table_digest,omitempty"`
	FirstRevision int    `json:"first_revision,omitempty"`
	// TableDeleted keeps a table that a person deleted from coming back before a command.
	TableDeleted bool `json:"table_deleted,omitempty"`

	// Handled names the comments and ticks whose commands have been run.
	Handled []string `json:"handled,omitempty"`
	// Replies wait to be posted.
	Replies []Reply `json:"replies,omitempty"`

	// New says that the database has no trace of the thread, and that nobody has
	// looked for its table on GitHub yet.
	New bool `json:"-"`
}

// Reply is a comment that waits to be posted. Its text is made only then, so that
// it can say what became of each record.
type Reply struct {
	// To names what it answers. A thread gets one reply for each such name.
	To       string              `json:"to"`
	Lead     string              `json:"lead,omitempty"`
	Outcomes []interview.Outcome `json:"outcomes,omitempty"`
	// Comment gets the Reaction, and Person is who is being answered.
	Comment  int64          `json:"comment,omitempty"`
	Reaction forge.Reaction `json:"reaction,omitempty"`
	Person   string         `json:"person,omitempty"`
}

// Number is the thread's pull request or issue.
func (t *Thread) Number() int { return t.Conversation.Thread }

const threadPrefix = "thread/"

func threadName(number int) string { return threadPrefix + strconv.Itoa(number) }

// Thread returns the thread of a pull request or an issue, which may be new.
func (s *State) Thread(ctx context.Context, number int) (*Thread, error) {
	if t := s.threads[number]; t != nil {
		return t, nil
	}
	t := &Thread{Conversation: &interview.Conversation{Thread: number}}
	exists, err := s.documents.load(ctx, threadName(number), t)
	if err != nil {
		return nil, err
	}
	t.New = !exists
	t.trim()
	s.threads[number] = t
	return t, nil
}

// ThreadUnlessDamaged is [State.Thread], but it logs a damaged thread and returns nil.
func (s *State) ThreadUnlessDamaged(ctx context.Context, number int) (*Thread, error) {
	t, err := s.Thread(ctx, number)
	return t, s.SkipDamaged(ctx, err)
}

// maxRemembered bounds a thread's lists of what it has dealt with. They only
// guard against an event that comes twice, which it does within days.
const maxRemembered = 1000

// trim drops a thread's oldest entries, so that its document does not grow without limit.
func (t *Thread) trim() {
	t.Handled, t.Pushed = last(t.Handled, maxRemembered), last(t.Pushed, maxRemembered)
	if len(t.Replies) == 0 { // a reply is written from the rows that it names
		t.Conversation.ForgetMerged()
	}
}

// MarkStale notes that a thread has something to publish.
func (s *State) MarkStale(t *Thread) {
	t.Active = s.Today()
	if !slices.Contains(s.Stale, t.Number()) {
		s.Stale = append(s.Stale, t.Number())
	}
}

// MarkPublished notes that GitHub shows a thread as it is.
func (s *State) MarkPublished(number int) {
	s.Stale = slices.DeleteFunc(s.Stale, func(stale int) bool { return stale == number })
}

// QueueReply adds a reply, to be posted when the thread is next published.
func (s *State) QueueReply(t *Thread, reply Reply) {
	t.Replies = append(t.Replies, reply)
	s.MarkStale(t)
}
