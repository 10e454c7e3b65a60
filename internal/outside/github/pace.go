package github

import (
	"context"
	"time"

	"adrbot/internal/outside/clock"
	"adrbot/internal/outside/forge"
)

// Tally counts each installation's writes. It is kept outside the process, so
// that replicas share one budget and a restart does not renew it.
type Tally interface {
	// Writes lists the times of the writes since a moment, newest first.
	Writes(ctx context.Context, installation int64, since time.Time) ([]time.Time, error)
	AddWrite(ctx context.Context, installation int64, at time.Time) error
}

// windows keep a little inside GitHub's limits on creating content, 80 a minute
// and 500 an hour. The first lets two commands through at once.
var windows = []struct {
	span             time.Duration
	most, background int
}{
	{10 * time.Second, 24, 6},
	{time.Minute, 72, 30},
	{time.Hour, 480, 300},
}

// longestPause is how long a write may hold a worker while it waits its turn.
const longestPause = 10 * time.Second

// nextWrite is the earliest time for a write after those given, newest first.
func nextWrite(writes []time.Time, background bool) time.Time {
	var next time.Time
	for _, w := range windows {
		most := w.most
		if background {
			most = w.background
		}
		if len(writes) >= most {
			next = later(next, writes[most-1].Add(w.span))
		}
	}
	return next
}

// pause is how long the next write must wait, if that is not too long.
func (a *App) pause(ctx context.Context, installation int64) (time.Duration, error) {
	now, background := time.Now(), isBackground(ctx)
	err := a.quota(installation).admit(background, now)
	if err != nil {
		return 0, err
	}
	if a.config.Tally == nil {
		return 0, nil
	}
	writes, err := a.config.Tally.Writes(ctx, installation, now.Add(-time.Hour))
	if err != nil {
		return 0, err
	}
	wait := later(now, nextWrite(writes, background)).Sub(now)
	if wait > longestPause {
		return 0, &forge.Throttled{Until: now.Add(wait)}
	}
	return wait, nil
}

// Admit returns a *forge.Throttled if work begun now could not read and write.
// It makes no call.
func (a *App) Admit(ctx context.Context, installation int64) error {
	_, err := a.pause(ctx, installation)
	return err
}

// pace waits until a write may be made, and counts it.
func (a *App) pace(ctx context.Context, installation int64) error {
	for a.config.Tally != nil {
		wait, err := a.spend(ctx, installation)
		if wait == 0 {
			return err
		}
		if err := clock.Sleep(ctx, wait); err != nil {
			return err
		}
	}
	return nil
}

func (a *App) spend(ctx context.Context, installation int64) (time.Duration, error) {
	q := a.quota(installation)
	q.pacing.Lock()
	defer q.pacing.Unlock()
	if wait, err := a.pause(ctx, installation); wait > 0 || err != nil {
		return wait, err
	}
	return 0, a.config.Tally.AddWrite(ctx, installation, time.Now())
}
