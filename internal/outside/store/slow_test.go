package store

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
)

// quickRepo is the one repository whose events a stalled handler works at once.
const quickRepo = 1000

// stalled is a handler that blocks until it is released.
type stalled struct {
	recorder
	waiting  atomic.Int64
	arrived  chan struct{} // gets a value for each event that blocks
	answered chan struct{} // gets a value for each event of quickRepo
	release  chan struct{}
}

func newStalled() *stalled {
	s := &stalled{arrived: make(chan struct{}, 1000), answered: make(chan struct{}, 1000), release: make(chan struct{})}
	s.do = func(ctx context.Context, event forge.Event, _ int) error {
		if event.Repo.ID == quickRepo {
			s.answered <- struct{}{}
			return nil
		}
		s.waiting.Add(1)
		defer s.waiting.Add(-1)
		s.arrived <- struct{}{}
		select {
		case <-s.release:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return s
}

// stall adds an event to each of so many repositories, and waits until some of them block.
func (d database) stall(s *stalled, kind func(int64, string) forge.Event, repos, blocked int) {
	d.Helper()
	for repo := range int64(repos) {
		d.add(kind(repo+1, fmt.Sprint("slow ", repo+1)))
	}
	for range blocked {
		d.await(s.arrived)
	}
}

// impatient finds every turn slow, and never loses a lease on a busy machine.
var impatient = Options{SlowAfter: time.Millisecond, Lease: time.Hour}

func TestSlowRepositoriesHoldUpOnlyThemselves(t *testing.T) {
	for name, kind := range map[string]func(int64, string) forge.Event{"commands": command, "background work": chore} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(d database) {
				const slow = foregroundWorkers + 2
				s := newStalled()
				d.work(s, impatient)
				d.stall(s, kind, slow, slow)
				d.add(kind(1, "behind"), kind(quickRepo, "quick"))
				d.await(s.answered)
				if slices.Contains(s.calls(), "behind") {
					d.Error("an event overtook the slow one of its own repository")
				}
				close(s.release)
				d.must(d.WaitIdle(d.ctx))
				if calls := s.calls(); len(calls) != slow+2 {
					d.Errorf("calls = %q, want each event once", calls)
				}
			})
		})
	}
}

func TestSlowBackgroundWorkIsBoundedAndHoldsUpNoCommand(t *testing.T) {
	onBoth(t, func(d database) {
		most := mostSlowTurns[background] + backgroundWorkers
		s := newStalled()
		d.work(s, impatient)
		d.stall(s, chore, 2*most, most)
		d.add(command(quickRepo, "quick"))
		d.await(s.answered)
		if got := s.waiting.Load(); got != int64(most) {
			d.Errorf("%d background events at once, want %d", got, most)
		}
		close(s.release)
		d.must(d.WaitIdle(d.ctx))
	})
}

func TestStoppingInterruptsSlowWorkAndKeepsItsEvents(t *testing.T) {
	onBoth(t, func(d database) {
		const slow = foregroundWorkers + 2
		s := newStalled()
		stop := d.work(s, impatient)
		d.stall(s, command, slow, slow)
		stop()
		if got := s.waiting.Load(); got != 0 {
			d.Errorf("%d events are still being worked", got)
		}
		d.wantCounts(slow, 0)

		close(s.release)
		d.work(s, impatient)
		d.must(d.WaitIdle(d.ctx))
		d.wantCounts(0, 0)
	})
}
