package store

import (
	"context"
	"sync"
	"time"
)

// mostSlowTurns bounds, for each priority, the turns that go on without a worker.
// Each may hold a git process and a repository's data in memory.
var mostSlowTurns = [...]int{foreground: 64, background: 16}

// turns are the turns that are under way in this process. They do not run on
// River's workers, so a slow one can hand its worker back and carry on.
type turns struct {
	ctx       context.Context
	interrupt context.CancelFunc // ends ctx
	running   sync.WaitGroup
	// slow holds a value for each turn that has handed its worker back, by priority.
	slow [2]chan struct{}
}

func newTurns(ctx context.Context) *turns {
	t := &turns{}
	t.ctx, t.interrupt = context.WithCancel(ctx)
	for in, most := range mostSlowTurns {
		t.slow[in] = make(chan struct{}, most)
	}
	return t
}

// work is the River job. It starts a turn, and returns when that has ended or
// has been found slow. A slow turn keeps its lease, so its own repository still
// waits for it, but no other does.
func (w *Workers) work(l lease) {
	ended := make(chan struct{})
	w.turns.running.Go(func() {
		defer close(ended)
		w.takeTurn(w.turns.ctx, l)
	})
	select {
	case <-ended:
		return
	case <-time.After(w.options.SlowAfter):
	}
	slow := w.turns.slow[l.Priority]
	select {
	case <-ended:
	case slow <- struct{}{}:
		w.options.Log.Info("a repository is slow, so its worker moves on to others", "repo_id", l.Repo)
		w.turns.running.Go(func() {
			<-ended
			<-slow
		})
	}
}

// Slow counts the repositories whose work has gone on for so long that it no
// longer has a worker.
func (w *Workers) Slow() int { return len(w.turns.slow[foreground]) + len(w.turns.slow[background]) }
