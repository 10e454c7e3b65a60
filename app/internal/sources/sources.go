// Package sources mines a repository on GitHub: a merged pull request, the
// documents that a push changed, or all of it. It chooses what to read, and package
// gather reads it. It changes no conversation, and writes nothing to GitHub.
package sources

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/snapshot"
)

// Queue takes the events that adrbot sends itself.
type Queue interface {
	Enqueue(ctx context.Context, event forge.Event) error
}

// Sources mines one snapshot of a repository, for one event.
type Sources struct {
	GitHub gather.Pulls
	Repo   *snapshot.Snapshot
	State  *state.State
	// Model is the language model, or nil. While it has questions to answer, mining ends
	// with reading.ErrAsking, and the event is handled again later.
	Model gather.Model
	// Event is the one being handled, and Queue gets the further steps of a backfill.
	Event forge.Event
	Queue Queue
	Now   func() time.Time
	Log   *slog.Logger
}

// withoutModel returns sources that never wait for the model. Answers to rows use them:
// while one answer waited for the model, a later one could run first.
func (s Sources) withoutModel() Sources {
	s.Model = nil
	return s
}

func (s Sources) reader() (gather.Reader, error) {
	reader, err := s.Repo.Project.Reader(s.Repo.Clone, s.Repo.Main, s.Model)
	reader.Unusable = func(why string) {
		s.Log.Warn("the model's answer is of no use, so the built-in reader's verdict stands", "reason", why)
	}
	return reader, err
}

// UnreadFiles returns the warnings other than a model's failures. When the model fails,
// the built-in reader still reads the text, and the failure is logged.
func UnreadFiles(found adr.Findings) []string {
	return slices.DeleteFunc(slices.Clone(found.Warnings), gather.IsModelFailure)
}
