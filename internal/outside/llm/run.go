package llm

import (
	"context"
	"fmt"
	"sync"

	"adrbot/internal/mining/reading"
)

// callsAtOnce is for a model on another machine. One on this machine gets one
// call at a time, since more would only wait in its queue until they timed out.
const callsAtOnce = 4

// Run is a model for one run of the command line. It keeps replies in a folder,
// and makes no more calls than the budget allows.
type Run struct {
	// Progress, if set, is told how many of one Ask's new questions are done.
	// Its last call says that all are.
	Progress func(done, total int)

	client         *Client
	cache          cache
	budget, atOnce int

	mu    sync.Mutex
	calls int
	// known holds this run's replies, failures too, so that no question is put twice.
	known map[string]reading.Reply
	// stopped is the reply to every new question, once its Stop is set.
	stopped reading.Reply
}

// NewRun returns a model that keeps its replies in cacheDir, or nowhere if that is empty.
func NewRun(s Settings, cacheDir string) (*Run, error) {
	client, err := New(s)
	if err != nil {
		return nil, err
	}
	r := &Run{client: client, cache: cache(cacheDir), budget: s.Budget, atOnce: callsAtOnce, known: map[string]reading.Reply{}}
	if s.OnThisMachine() {
		r.atOnce = 1
	}
	return r, nil
}

// Name returns the model's name.
func (r *Run) Name() string { return r.client.Name() }

// Ask returns a reply for each question, and spends the budget on the first.
// Its only error is the context's.
func (r *Run) Ask(ctx context.Context, questions []reading.Question) ([]reading.Reply, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var fresh []reading.Question
	keys, seen := make([]string, len(questions)), map[string]bool{}
	for i, q := range questions {
		keys[i] = q.Key(r.Name())
		if _, known := r.known[keys[i]]; known || seen[keys[i]] {
			continue
		}
		seen[keys[i]] = true
		if stored, found := r.cache.get(keys[i]); found {
			r.known[keys[i]] = reading.Reply{JSON: stored}
		} else {
			fresh = append(fresh, q)
		}
	}
	r.callFor(ctx, fresh)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	replies := make([]reading.Reply, len(questions))
	for i, key := range keys {
		reply, known := r.known[key]
		if !known {
			reply = r.stopped
		}
		replies[i] = reply
	}
	return replies, nil
}

// callFor starts calls in order, until the questions, the budget or the model gives out.
func (r *Run) callFor(ctx context.Context, questions []reading.Question) {
	type finished struct {
		key   string
		reply reading.Reply
	}
	total := min(len(questions), r.budget-r.calls)
	results := make(chan finished)
	started, done := 0, 0
	for {
		for ; started < total && started-done < r.atOnce && !r.stopped.Stop && ctx.Err() == nil; started++ {
			go func(q reading.Question) { results <- finished{q.Key(r.Name()), r.client.Complete(ctx, q).Reply} }(questions[started])
		}
		if done == started {
			break
		}
		r.report(done, total)
		result := <-results
		done++
		if result.reply.Failure == "" || ctx.Err() == nil {
			r.keep(result.key, result.reply)
		}
	}
	r.calls += started
	if started > 0 {
		r.report(total, total)
	}
	if total < len(questions) && r.calls == r.budget && !r.stopped.Stop {
		r.stopped = reading.Reply{Stop: true, Failure: fmt.Sprintf("this run's budget of calls is spent (ADRBOT_MODEL_BUDGET is %d)", r.budget)}
	}
}

func (r *Run) keep(key string, reply reading.Reply) {
	r.known[key] = reply
	if reply.Failure == "" {
		r.cache.put(key, reply.JSON)
	} else if reply.Stop && !r.stopped.Stop {
		r.stopped = reply
	}
}

func (r *Run) report(done, total int) {
	if r.Progress != nil {
		r.Progress(done, total)
	}
}
