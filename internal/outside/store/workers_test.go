package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/outside/forge"
)

func TestEachRepositoryIsWorkedInOrderAcrossReplicas(t *testing.T) {
	onBoth(t, func(d database) {
		const repos, each = 5, 20
		var busy [repos]atomic.Bool
		var last [repos]atomic.Int64
		r := &recorder{do: func(_ context.Context, event forge.Event, _ int) error {
			repo := event.Repo.ID
			if busy[repo].Swap(true) || last[repo].Add(1) != int64(event.Number) {
				d.Errorf("%s overlaps another, or is out of turn", event.Delivery)
			}
			time.Sleep(time.Millisecond) // room for an overlap
			busy[repo].Store(false)
			return nil
		}}
		replicas := []database{d, d.again(), d.again()}
		for _, replica := range replicas {
			replica.work(r, Options{})
		}
		for i := range repos * each {
			event := command(int64(i%repos), fmt.Sprint(i))
			event.Number = i/repos + 1
			replicas[i%len(replicas)].add(event)
		}
		d.must(d.WaitIdle(d.ctx))
		if got := len(r.calls()); got != repos*each {
			d.Errorf("%d calls", got)
		}
	})
}

func TestAnEventArrivesWholeAndItsTextIsThenErased(t *testing.T) {
	onBoth(t, func(d database) {
		want := command(1<<40, "a")
		want.Comment = forge.Comment{ID: 1<<53 + 1, Body: "/adr why 1 \x00 naïve", Created: time.Unix(99, 0)}
		r := &recorder{do: func(_ context.Context, got forge.Event, _ int) error {
			if diff := cmp.Diff(want, got); diff != "" {
				d.Error(diff)
			}
			return nil
		}}
		d.work(r, Options{})
		d.add(want)
		d.wantWorked(r, "a")
		d.add(want)
		d.wantWorked(r, "a")
		if kept, err := collect(d.ctx, d.reads, column[string], `SELECT event FROM inbox`); err != nil || kept[0] != "" {
			d.Errorf("kept %q, %v", kept, err)
		}
	})
}

func TestCommandsGoBeforeBackgroundWork(t *testing.T) {
	onBoth(t, func(d database) {
		r := &recorder{}
		d.add(chore(1, "chore"), command(1, "first"), command(1, "second"))
		d.work(r, Options{})
		d.wantWorked(r, "first", "second", "chore")
	})
}

func TestBackgroundWorkNeverTakesEveryWorker(t *testing.T) {
	onBoth(t, func(d database) {
		var stuck atomic.Int32
		full, answered := make(chan struct{}), make(chan struct{})
		d.work(&recorder{do: func(ctx context.Context, event forge.Event, _ int) error {
			if !event.Background() {
				close(answered)
				return nil
			}
			if stuck.Add(1) == backgroundWorkers {
				close(full)
			}
			<-ctx.Done()
			return ctx.Err()
		}}, Options{Lease: time.Hour, SlowAfter: time.Hour})
		var chores []forge.Event
		for repo := range int64(100) {
			chores = append(chores, chore(repo, fmt.Sprint(repo)))
		}
		d.add(chores...)
		d.await(full)
		d.add(command(mostOffers-1, "command")) // its repository's background job is waiting for a worker
		d.await(answered)
		if got := stuck.Load(); got != backgroundWorkers {
			d.Errorf("%d background events at once", got)
		}
	})
}

func TestOutcomes(t *testing.T) {
	fail := func() error { return errors.New("broken \x00\xff") }
	for name, c := range map[string]struct {
		result func() error
		times  int
		want   string
		aside  string
	}{
		"a failure lets later events go on": {fail, 1, "a,b,a", ""},
		"too many failures":                 {fail, 9, "a,b,a,give up a", "broken"},
		"a panic is a failure":              {func() error { panic("private text") }, 9, "a,b,a,give up a", "panic with a value of type string"},
		"a refusal is final": {func() error {
			return fmt.Errorf("replying: %w", &forge.Refused{Message: "locked"})
		}, 9, "a,give up a,b", "locked"},
		"a rate limit is no failure, and keeps the order": {func() error {
			return &forge.Throttled{Until: time.Now().Add(30 * time.Millisecond)}
		}, 3, "a,a,a,a,b", ""},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(d database) {
				r := &recorder{do: func(_ context.Context, event forge.Event, attempt int) error {
					if event.Delivery == "a" && attempt <= c.times {
						return c.result()
					}
					return nil
				}}
				d.work(r, Options{Attempts: 2})
				d.add(command(1, "a"), command(1, "b"))
				d.wantWorked(r, strings.Split(c.want, ",")...)
				aside, err := d.SetAside(d.ctx)
				d.must(err)
				if (len(aside) == 1) != (c.aside != "") || c.aside != "" && !strings.Contains(aside[0].Failure, c.aside) {
					d.Errorf("set aside: %+v", aside)
				}
			})
		})
	}
}

func TestThrottledBackgroundWorkDoesNotHoldUpACommand(t *testing.T) {
	onBoth(t, func(d database) {
		throttled, answered := make(chan struct{}), make(chan struct{})
		d.work(&recorder{do: func(_ context.Context, event forge.Event, _ int) error {
			if event.Background() {
				close(throttled)
				return &forge.Throttled{Until: time.Now().Add(time.Hour)}
			}
			close(answered)
			return nil
		}}, Options{})
		d.add(chore(1, "chore"))
		d.await(throttled)
		d.add(command(1, "command"))
		d.await(answered)
	})
}

func TestAnEventSetAsideCanBeRetried(t *testing.T) {
	onBoth(t, func(d database) {
		r := &recorder{do: func(_ context.Context, _ forge.Event, attempt int) error {
			return map[int]error{1: errors.New("not yet")}[attempt]
		}}
		d.work(r, Options{Attempts: 1})
		d.add(command(1, "a"))
		d.wantWorked(r, "a", "give up a")
		d.wantCounts(0, 1)
		for _, want := range []bool{true, false} {
			if found, err := d.Retry(d.ctx, "a"); found != want || err != nil {
				d.Errorf("Retry = %v, %v", found, err)
			}
		}
		d.wantWorked(r, "a", "give up a", "a")
		d.wantCounts(0, 0)
	})
}

func TestAnEventThatKillsTheProcessIsSetAside(t *testing.T) {
	onBoth(t, func(d database) {
		r := &recorder{}
		d.add(command(1, "a"))
		d.sql(`UPDATE inbox SET attempts = 3`)
		d.work(r, Options{Attempts: 3})
		d.wantWorked(r, "give up a")
	})
}

func TestAPausedEventWaitsForItsRepository(t *testing.T) {
	onBoth(t, func(d database) {
		r := &recorder{do: func(_ context.Context, _ forge.Event, attempt int) error { return map[int]error{1: ErrPaused}[attempt] }}
		d.work(r, Options{Attempts: 1})
		d.add(command(1, "a"))
		d.wantWorked(r, "a")
		d.must(d.Remember(d.ctx, Known{Repo: forge.Repo{ID: 1}, Suspended: true}))
		d.wantWorked(r, "a")
		d.wantCounts(1, 0)
		d.must(d.Remember(d.ctx, Known{Repo: forge.Repo{ID: 1}}))
		d.wantWorked(r, "a", "a")
	})
}

func TestBackoff(t *testing.T) {
	var total time.Duration
	for attempt := 1; attempt < 16; attempt++ {
		total += backoff(attempt)
	}
	if backoff(1)+backoff(2) > time.Second || total.Round(time.Hour) != time.Hour || backoff(1000) != 15*time.Minute {
		t.Errorf("first %v, total %v, longest %v", backoff(1), total, backoff(1000))
	}
}

func TestAnUnreadableEventIsSetAsideAndHoldsUpNothing(t *testing.T) {
	for name, body := range map[string]string{
		"cut short":          `{"delivery":"a","kind":"comm`,
		"empty":              ``,
		"null":               `null`,
		"a field's type":     `{"delivery":"a","kind":"commented","repo":{"id":1},"number":"seven"}`,
		"another repository": `{"delivery":"a","kind":"commented","repo":{"id":2}}`,
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(d database) {
				r := &recorder{}
				d.add(command(1, "a"), command(1, "b"))
				d.sql(`UPDATE inbox SET event = '` + body + `' WHERE delivery = 'a'`)
				d.work(r, Options{})
				d.wantWorked(r, "b")

				aside, err := d.SetAside(d.ctx)
				d.must(err)
				if len(aside) != 1 || !cmp.Equal(aside[0].Event, command(1, "a")) || !strings.Contains(aside[0].Failure, "cannot be read") {
					d.Fatalf("set aside: %+v", aside)
				}
				kept, err := collect(d.ctx, d.reads, column[string], `SELECT event FROM inbox WHERE delivery = 'a'`)
				d.must(err)
				if kept[0] != body {
					d.Errorf("its text became %q", kept[0])
				}

				_, err = d.Retry(d.ctx, "a")
				d.must(err)
				d.wantWorked(r, "b")
				d.wantCounts(0, 1)
			})
		})
	}
}
