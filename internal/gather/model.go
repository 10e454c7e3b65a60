package gather

import (
	"context"

	"adrbot/internal/reading"
)

// Model is a language model that an admin has named.
type Model interface {
	Name() string
	// Ask returns a reply for each question. The first are the most worth a call,
	// and one that was answered before costs none. A model's faults are replies;
	// the error is [reading.ErrAsking], or one of the context or of storage.
	Ask(ctx context.Context, questions []reading.Question) ([]reading.Reply, error)
}
