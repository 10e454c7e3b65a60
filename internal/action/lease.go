package action

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"adrbot/internal/outside/clock"
)

const leaseFile = "lease.json"

// lease says which run is working. The bot must get a repository's events one at
// a time, and a workflow's concurrency group would drop the runs that wait.
type lease struct {
	Holder  string    `json:"holder"`
	Renewed time.Time `json:"renewed"`
}

func (l lease) encode() []byte {
	data, _ := json.Marshal(l) // a string and the present time always encode
	return data
}

// clockDoubt is how many leases old one must look before another runner's clock
// is believed about it.
const clockDoubt = 5

var errBusy = errors.New("other runs kept the state for too long: run this job again, or leave its work to the next run")

// awaitTurn loads the state, again and again until no live run holds its lease. A
// live run keeps pushing, so a state that stands still for a whole lease is free.
func (s *store) awaitTurn(ctx context.Context, deadline time.Time) error {
	var watched string
	var watchedSince time.Time
	for time.Now().Before(deadline) {
		if err := s.load(ctx); err != nil {
			return err
		}
		if s.commit != watched {
			watched, watchedSince = s.commit, time.Now()
		}
		if s.isFree() || time.Since(watchedSince) > s.leaseTime {
			return nil
		}
		// Runs that wait for the same lease should not all wake at once.
		if err := clock.Sleep(ctx, s.leaseTime/30+rand.N(s.leaseTime/30)); err != nil {
			return err
		}
	}
	return errBusy
}

func (s *store) isFree() bool {
	var held lease
	_ = json.Unmarshal(s.get(leaseFile), &held) // one that cannot be read has no holder
	return held.Holder == "" || held.Holder == s.holder || time.Since(held.Renewed) > clockDoubt*s.leaseTime
}

// keepRenewing renews the lease in the background until it is stopped.
func (s *store) keepRenewing(ctx context.Context) (stop func()) {
	waiting, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for clock.Sleep(waiting, s.leaseTime/3) == nil {
			_ = s.flush(ctx) // a failure that lasts also stops the next write to GitHub
		}
	})
	return func() {
		cancel()
		renewing.Wait()
	}
}
