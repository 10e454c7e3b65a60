// Package asker puts the server's questions to a language model, without any
// event's work waiting for a call.
//
// An event that asks gets the replies that are stored. If some are missing, its
// questions join a queue in the database and its attempt ends. An [Asker] on any replica
// makes the calls, and the event is then handled again from its start.
package asker

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"adrbot/internal/mining/gather"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/llm"
	"adrbot/internal/outside/store"
)

// How long an event waits for a batch of replies before it goes on without them.
const (
	liveMaxWait     = 10 * time.Minute
	backfillMaxWait = 6 * time.Hour
)

// Client calls the model.
type Client interface {
	Name() string
	Complete(ctx context.Context, question reading.Question) llm.Result
}

// Config is what an [Asker] needs. All of it is required.
type Config struct {
	Store  *store.Store
	Client Client
	// Budget is the most calls that an installation may make in a day.
	Budget int
	Log    *slog.Logger
	// Observe is told what came of each call.
	Observe func(llm.Result)
}

// Asker is the server's access to one model. It is safe for concurrent use.
type Asker struct {
	config    Config
	questions store.Questions
	breaker   breaker
	warned    notices
	queued    chan struct{} // holds a value when there may be a new question
}

// New returns an asker, which makes no call until [Asker.Start].
func New(config Config) *Asker {
	return &Asker{
		config: config,
		questions: store.Questions{
			Store: config.Store, Model: config.Client.Name(), Budget: config.Budget,
			OverBudget: reading.Reply{Stop: true, Failure: fmt.Sprintf("the day's calls to the model are used up (ADRBOT_MODEL_BUDGET is %d, and renews tomorrow)", config.Budget)},
			Late:       reading.Reply{Stop: true, Failure: "the model was too slow to wait for"},
		},
		queued: make(chan struct{}, 1),
	}
}

// Usage is [store.Questions.Usage].
func (a *Asker) Usage(ctx context.Context) (queued, mostCalls int, err error) {
	return a.questions.Usage(ctx)
}

// For returns the model as one event sees it.
func (a *Asker) For(event forge.Event) gather.Model { return eventModel{a, event} }

type eventModel struct {
	asker *Asker
	event forge.Event
}

func (m eventModel) Name() string { return m.asker.questions.Model }

func (m eventModel) Ask(ctx context.Context, questions []reading.Question) ([]reading.Reply, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	a, now, maxWait := m.asker, time.Now(), liveMaxWait
	if m.event.Background() {
		maxWait = backfillMaxWait
	}
	replies, err := a.questions.Ask(ctx, store.Asking{Event: m.event, Questions: questions, Deadline: now.Add(maxWait), Refusal: a.breaker.failure(now)})
	if err != nil {
		select {
		case a.queued <- struct{}{}:
		default:
		}
		return nil, err
	}
	// These two failures come from the queue and not from a call, so they are logged here.
	repo := m.event.Repo
	if slices.Contains(replies, a.questions.OverBudget) && a.warned.isFirst(now, fmt.Sprint("budget ", repo.Installation)) {
		a.config.Log.Warn(failedMessage, "reason", a.questions.OverBudget.Failure, "kind", "budget", "installation", repo.Installation)
	}
	if slices.Contains(replies, a.questions.Late) && a.warned.isFirst(now, "late "+m.event.Delivery) {
		a.config.Log.Warn(failedMessage, "reason", a.questions.Late.Failure, "kind", "late", "delivery", m.event.Delivery, "repo_id", repo.ID)
	}
	return replies, nil
}

// Withdraw drops the questions of the event's repository, once that has turned the model off.
func (m eventModel) Withdraw(ctx context.Context) error {
	return m.asker.questions.Withdraw(ctx, m.event.Repo.ID)
}

const failedMessage = "the model gave no answer, so the built-in reader's verdict stands"

// notices remembers what has been logged today. Its zero value is ready.
type notices struct {
	mu    sync.Mutex
	day   time.Time
	given map[string]bool
}

func (n *notices) isFirst(now time.Time, subject string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if day := now.Truncate(24 * time.Hour); !day.Equal(n.day) {
		n.day, n.given = day, map[string]bool{}
	}
	first := !n.given[subject]
	n.given[subject] = true
	return first
}
