package store

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
)

// stallOnce is a handler whose first attempt signals, and then runs until it is
// cancelled.
func stallOnce(started chan<- struct{}, afterwards func(context.Context)) *recorder {
	return &recorder{do: func(ctx context.Context, _ forge.Event, attempt int) error {
		if attempt > 1 {
			return nil
		}
		close(started)
		<-ctx.Done()
		afterwards(context.WithoutCancel(ctx))
		return ctx.Err()
	}}
}

func TestLosingTheLeaseCancelsTheHandlerAndBarsItsSaves(t *testing.T) {
	onBoth(t, func(d database) {
		started, cancelled := make(chan struct{}), make(chan struct{})
		r := stallOnce(started, func(ctx context.Context) {
			defer close(cancelled)
			if err := d.Save(ctx, 1, map[string][]byte{"state": []byte("stale")}); !errors.Is(err, errLeaseLost) {
				d.Errorf("Save = %v", err)
			}
		})
		d.work(r, Options{Lease: time.Second})
		d.add(command(1, "a"))
		d.await(started)
		d.sql(`UPDATE leases SET token = 'a replica that then died'`)
		d.await(cancelled)
		d.wantWorked(r, "a", "a")
	})
}

func TestALongEventKeepsItsLease(t *testing.T) {
	onBoth(t, func(d database) {
		const life = 1500 * time.Millisecond
		r := &recorder{do: func(ctx context.Context, _ forge.Event, _ int) error {
			time.Sleep(life * 4 / 3)
			return ctx.Err()
		}}
		d.work(r, Options{Lease: life})
		d.add(command(1, "a"))
		d.wantWorked(r, "a")
	})
}

func TestAnInterruptedEventIsNotAFailure(t *testing.T) {
	onBoth(t, func(d database) {
		started := make(chan struct{})
		r := stallOnce(started, func(context.Context) {})
		options := Options{Attempts: 1, Lease: time.Hour}
		stop := d.work(r, options)
		d.add(command(1, "a"))
		d.await(started)
		stop()
		next := d.again()
		next.work(r, options)
		next.wantWorked(r, "a", "a")
	})
}

func TestStoppingLeavesNoRepositoryWaitingForALease(t *testing.T) {
	onBoth(t, func(d database) {
		started := make(chan struct{}, 100)
		options := Options{Lease: time.Hour}
		stop := d.work(&recorder{do: func(ctx context.Context, _ forge.Event, _ int) error {
			started <- struct{}{}
			<-ctx.Done()
			return ctx.Err()
		}}, options)
		d.add(chore(1, "1"), chore(2, "2"), chore(3, "3"), chore(4, "4"))
		d.await(started)
		stop()
		next := d.again()
		next.work(&recorder{}, options)
		next.must(next.WaitIdle(d.ctx))
		next.wantCounts(0, 0)
	})
}

func TestStopLetsTheEventInHandFinish(t *testing.T) {
	onBoth(t, func(d database) {
		started, stopping := make(chan struct{}), make(chan (<-chan struct{}), 1)
		workers, err := d.Work(d.ctx, &recorder{do: func(ctx context.Context, _ forge.Event, _ int) error {
			close(started)
			<-<-stopping
			return ctx.Err()
		}}, Options{})
		d.must(err)
		stopping <- workers.stopping
		d.add(command(1, "in hand"), command(1, "waiting"))
		d.await(started)
		d.must(workers.Stop(d.ctx))
		d.wantCounts(1, 0)
	})
}

func TestSQLiteResumesAtOnceAfterACrash(t *testing.T) {
	d, r := newDatabase(t, ""), &recorder{}
	d.add(command(1, "a"))
	d.sql(fmt.Sprintf(`INSERT INTO leases VALUES (1, 'dead', 'held', 0, %d)`, time.Now().Add(time.Hour).UnixMilli()))
	d.work(r, Options{})
	d.wantWorked(r, "a")
}
