package asker

import (
	"context"
	"sync"
	"time"

	"adrbot/internal/outside/store"
)

const (
	// callsAtOnce is for each replica. A local model slows down with more.
	callsAtOnce = 3
	// pollEvery is how soon a question is found that another replica queued or left.
	pollEvery = time.Second
)

// Start makes the queue's calls in the background. stop breaks off those that
// are under way, and leaves their questions in the queue.
func (a *Asker) Start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { a.dispatch(ctx, &running) })
	return func() {
		cancel()
		running.Wait()
	}
}

// dispatch takes a question only when it can be asked at once, so that a later
// and more urgent one can still go first.
func (a *Asker) dispatch(ctx context.Context, running *sync.WaitGroup) {
	ended := make(chan struct{}, callsAtOnce)
	for busy, failing := 0, false; ; {
		call, err := a.next(ctx, busy < callsAtOnce)
		if err != nil && !failing && ctx.Err() == nil {
			a.config.Log.Error("cannot hand out the model's questions", "error", err)
		}
		failing = err != nil
		if call != nil {
			busy++
			running.Go(func() {
				a.call(ctx, call)
				ended <- struct{}{}
			})
			continue
		}
		select {
		case <-ended:
			busy--
		case <-a.queued:
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return
		}
	}
}

// next returns a call to make, or nil. While calls are paused, it empties the queue instead.
func (a *Asker) next(ctx context.Context, hasRoom bool) (*store.Call, error) {
	if failure := a.breaker.failure(time.Now()); failure.Stop {
		return nil, a.questions.FailAll(ctx, failure)
	}
	if !hasRoom {
		return nil, nil
	}
	return a.questions.Take(ctx)
}

func (a *Asker) call(ctx context.Context, call *store.Call) {
	log := a.config.Log.With("delivery", call.Delivery, "repo_id", call.Repo)
	ctx, cancel := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	keeping.Go(func() { a.keep(ctx, call, cancel) })
	result := a.config.Client.Complete(ctx, call.Question)
	brokenOff := ctx.Err() != nil && result.Failure != ""
	cancel()
	keeping.Wait()

	if brokenOff {
		if err := a.questions.Release(ctx, call); err != nil {
			log.Warn("cannot put a question back in the model's queue", "error", err)
		}
		return
	}
	a.config.Observe(result)
	// Concurrent calls meet the same failure, and only the first logs it.
	if result.Failure != "" && (!result.Stop || a.breaker.trip(time.Now(), result.Reply)) {
		log.Warn(failedMessage, "reason", result.Failure, "kind", result.Kind)
	}
	if err := a.questions.Finish(ctx, call, result.Reply); err != nil {
		log.Error("cannot store the model's reply, so it will be asked again", "error", err)
	}
}

// keep renews a call until ctx ends, and calls lost if it is no longer ours.
func (a *Asker) keep(ctx context.Context, call *store.Call, lost func()) {
	beat := time.NewTicker(store.CallLife / 5)
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
		}
		// After an error the call goes on: it is paid for, and may yet be stored.
		if ours, err := a.questions.Renew(ctx, call); err == nil && !ours {
			lost()
		}
	}
}
