package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
)

var (
	overBudget = reading.Reply{Failure: "over budget", Stop: true}
	late       = reading.Reply{Failure: "late", Stop: true}
	refused    = reading.Reply{Failure: "refused"}
	badKey     = reading.Reply{Failure: "bad key", Stop: true}
)

// queue is a database's queue for one model.
type queue struct {
	database
	q Questions
}

func (d database) queue(budget int) queue {
	return queue{d, Questions{Store: d.Store, Model: "m", Budget: budget, OverBudget: overBudget, Late: late}}
}

func asking(event forge.Event, texts ...string) Asking {
	a := Asking{Event: event, Deadline: time.Now().Add(time.Hour)}
	for _, text := range texts {
		a.Questions = append(a.Questions, reading.Question{Text: text})
	}
	return a
}

func said(text string) reading.Reply { return reading.Reply{JSON: "about " + text} }

func (q queue) wantWait(a Asking) {
	q.Helper()
	if replies, err := q.q.Ask(q.ctx, a); !errors.Is(err, reading.ErrAsking) {
		q.Fatalf("%s got %v, %v; want it to wait", a.Event.Delivery, replies, err)
	}
}

func (q queue) wantReplies(a Asking, want ...reading.Reply) {
	q.Helper()
	if got, err := q.q.Ask(q.ctx, a); err != nil || !slices.Equal(got, want) {
		q.Fatalf("%s got %v, %v; want %v", a.Event.Delivery, got, err, want)
	}
}

// take expects the next call's text. An empty one means that there is no call.
func (q queue) take(want string) *Call {
	q.Helper()
	call, err := q.q.Take(q.ctx)
	q.must(err)
	if call == nil && want != "" || call != nil && call.Text != want {
		q.Fatalf("the next call is %+v, want %q", call, want)
	}
	return call
}

func (q queue) answer(texts ...string) {
	q.Helper()
	for _, text := range texts {
		q.must(q.q.Finish(q.ctx, q.take(text), said(text)))
	}
}

func (d database) wantRows(table string, want int) {
	d.Helper()
	if got, err := collect(d.ctx, d.reads, column[int], `SELECT COUNT(*) FROM `+table); err != nil || got[0] != want {
		d.Errorf("%s has %v rows (%v), want %d", table, got, err, want)
	}
}

func TestAQuestionIsAskedOnceForItsRepository(t *testing.T) {
	onBoth(t, func(d database) {
		q := d.queue(10)
		q.wantWait(asking(command(1, "first"), "a", "a"))
		q.wantWait(asking(command(1, "second"), "a"))
		q.answer("a")
		q.take("")
		q.wantReplies(asking(command(1, "first"), "a", "a"), said("a"), said("a"))
		d.again().queue(10).wantReplies(asking(command(1, "third"), "a"), said("a"))
		d.wantRows("model_questions", 0)

		q.wantWait(asking(command(2, "another repository"), "a"))
		q.q.Model = "n"
		q.wantWait(asking(command(1, "another model"), "a"))
	})
}

func TestAnyBytesSurviveTheQueue(t *testing.T) {
	onBoth(t, func(d database) {
		const odd = "a\x00\xff"
		q, a := d.queue(10), asking(command(1, "odd"), odd, "b")
		a.Questions[0].Instructions, a.Questions[0].Schema = "read", []byte(`{"type": "object"}`)
		q.wantWait(a)
		call := q.take(odd)
		if diff := cmp.Diff(a.Questions[0], call.Question); diff != "" {
			d.Error(diff)
		}
		d.must(q.q.Finish(d.ctx, call, said(odd)))
		d.must(q.q.Finish(d.ctx, q.take("b"), reading.Reply{Failure: odd}))
		q.wantReplies(a, said(odd), reading.Reply{Failure: "a"})
	})
}

func TestLiveEventsTakeTurnsAndBackfillsComeLast(t *testing.T) {
	onBoth(t, func(d database) {
		q := d.queue(10)
		q.wantWait(asking(chore(1, "backfill"), "z", "y", "shared"))
		q.wantWait(asking(command(1, "scan"), "c", "b", "shared", "a"))
		q.answer("c")
		q.wantWait(asking(command(2, "merge"), "merge"))
		q.answer("merge", "b", "shared", "a", "z", "y")
		q.take("")
	})
}

func TestAFailureHoldsOnlyForTheEventsThatWaited(t *testing.T) {
	onBoth(t, func(d database) {
		q, merge := d.queue(10), command(1, "merge")
		d.add(merge)
		q.wantWait(asking(merge, "a"))
		d.must(q.q.Finish(d.ctx, q.take("a"), refused))
		q.wantWait(asking(merge, "b"))
		q.answer("b")
		d.must(d.Prune(d.ctx, time.Now()))
		q.wantReplies(asking(merge, "a", "b"), refused, said("b"))
		q.take("")

		q.wantWait(asking(command(1, "scan"), "a", "b"))
		q.answer("a")
	})
}

func TestAStoppedEventAsksNoMore(t *testing.T) {
	onBoth(t, func(d database) {
		q, merge := d.queue(10), command(1, "merge")
		q.wantWait(asking(merge, "a", "b", "c", "d"))
		q.answer("a")
		underWay := q.take("b")
		d.must(q.q.FailAll(d.ctx, badKey))
		d.must(q.q.Finish(d.ctx, underWay, said("b")))
		q.wantReplies(asking(merge, "a", "b", "c", "d", "new"), said("a"), said("b"), badKey, badKey, badKey)
		d.wantRows("model_questions", 0)

		resting := asking(command(1, "scan"), "a", "c")
		resting.Refusal = badKey
		q.wantReplies(resting, said("a"), badKey)
	})
}

func TestAnEventGoesOnAfterItsDeadline(t *testing.T) {
	onBoth(t, func(d database) {
		q, merge := d.queue(10), command(1, "merge")
		d.add(merge)
		q.wantWait(asking(merge, "a", "b", "c"))
		q.answer("a")
		underWay := q.take("b")
		d.sql(`UPDATE model_waits SET deadline = 1`)
		q.take("")
		q.wantReplies(asking(merge, "a", "b", "c", "new"), said("a"), late, late, late)
		r := &recorder{}
		d.work(r, Options{})
		d.wantWorked(r, "merge")

		d.must(q.q.Finish(d.ctx, underWay, said("b")))
		q.wantReplies(asking(command(1, "scan"), "b"), said("b"))
	})
}

// drain asks, and then makes calls until none is left. It returns their texts.
func (q queue) drain(a Asking) (asked []string, err error) {
	if _, err := q.q.Ask(q.ctx, a); err != nil && !errors.Is(err, reading.ErrAsking) {
		return nil, err
	}
	for {
		call, err := q.q.Take(q.ctx)
		if call == nil {
			return asked, err
		}
		asked = append(asked, call.Text)
		if err := q.q.Finish(q.ctx, call, said(call.Text)); err != nil {
			return asked, err
		}
	}
}

func TestTheBudgetIsExactAcrossReplicas(t *testing.T) {
	onBoth(t, func(d database) {
		const budget = 7
		q, a := d.queue(budget), asking(command(1, "scan"))
		for i := range 20 {
			a.Questions = append(a.Questions, reading.Question{Text: fmt.Sprint(i)})
		}
		replicas := []queue{q, q, d.again().queue(budget), d.again().queue(budget)}
		byReplica := make([][]string, len(replicas))
		var working errgroup.Group
		for i, replica := range replicas {
			working.Go(func() (err error) {
				byReplica[i], err = replica.drain(a)
				return err
			})
		}
		d.must(working.Wait())
		asked := slices.Concat(byReplica...)
		if slices.Sort(asked); fmt.Sprint(asked) != "[0 1 2 3 4 5 6]" {
			d.Errorf("asked %v", asked)
		}
		q.wantReplies(asking(a.Event, "6", "7"), said("6"), overBudget)
		q.wantReplies(asking(command(1, "later"), "0", "new"), said("0"), overBudget)
		if queued, most, err := q.q.Usage(d.ctx); queued != 0 || most != budget || err != nil {
			d.Errorf("usage = %d, %d, %v", queued, most, err)
		}

		other := command(2, "another installation")
		other.Repo.Installation++
		q.wantWait(asking(other, "a"))
		q.answer("a")
		d.sql(`UPDATE model_calls SET day = day - 86400000`)
		q.wantWait(asking(command(1, "tomorrow"), "new"))
		q.answer("new")
	})
}

func TestTheLastCallOfTheBudgetIsShared(t *testing.T) {
	onBoth(t, func(d database) {
		q := d.queue(1)
		q.wantWait(asking(command(1, "merge"), "a"))
		call := q.take("a")
		q.wantWait(asking(command(1, "its copy"), "a"))
		d.must(q.q.Finish(d.ctx, call, said("a")))
		q.wantReplies(asking(command(1, "its copy"), "a"), said("a"))
	})
}

func TestACallOfADeadReplicaIsTakenOver(t *testing.T) {
	onBoth(t, func(d database) {
		q, other, a := d.queue(10), d.again().queue(10), asking(command(1, "merge"), "a")
		q.wantWait(a)
		dead := q.take("a")
		other.take("")
		d.sql(`UPDATE model_questions SET expires = 1`)
		second := other.take("a")
		if ours, err := q.q.Renew(d.ctx, dead); ours || err != nil {
			d.Errorf("renewing a lost call: %v, %v", ours, err)
		}
		d.must(q.q.Finish(d.ctx, dead, refused))
		q.wantWait(a)
		d.must(other.q.Release(d.ctx, second))
		q.answer("a")
		q.wantReplies(a, said("a"))
	})
}

func TestAWaitingEventIsOvertakenAndCostsNoAttempt(t *testing.T) {
	onBoth(t, func(d database) {
		q, overtaken := d.queue(10), make(chan struct{})
		r := &recorder{do: func(ctx context.Context, event forge.Event, _ int) error {
			if event.Delivery == "command" {
				close(overtaken)
				return nil
			}
			_, err := q.q.Ask(ctx, asking(event, "a", "b"))
			return err
		}}
		d.add(command(1, "merge"), command(1, "command"))
		stop := d.work(r, Options{Attempts: 1})
		d.await(overtaken)
		q.answer("a")
		stop()
		if repos, err := d.ready(d.ctx, foreground, time.Now()); len(repos) > 0 || err != nil {
			d.Errorf("with a reply missing, %v are ready (%v)", repos, err)
		}
		d.work(r, Options{Attempts: 1})
		q.answer("b")
		d.wantWorked(r, "merge", "command", "merge")
		d.wantCounts(0, 0)
	})
}

func TestEventsDoNotWaitForAModelThatIsNoLongerNamed(t *testing.T) {
	onBoth(t, func(d database) {
		q, r := d.queue(10), &recorder{}
		d.add(command(1, "merge"))
		q.wantWait(asking(command(1, "merge"), "a"))
		d.must(d.KeepQuestionsFor(d.ctx, "m"))
		d.wantRows("model_waits", 1)
		d.must(d.KeepQuestionsFor(d.ctx, ""))
		d.wantRows("model_questions", 0)
		d.work(r, Options{})
		d.wantWorked(r, "merge")
	})
}

func TestRepliesGoWithTheirRepositoryOrAfter90Days(t *testing.T) {
	onBoth(t, func(d database) {
		q, gone, kept := d.queue(10), command(1, "gone"), command(2, "kept")
		q.wantWait(asking(kept, "a"))
		q.answer("a")
		q.wantWait(asking(gone, "b", "c", "d"))
		q.answer("b")
		underWay := q.take("c")
		d.must(d.Forget(d.ctx, gone.Repo))
		d.must(q.q.Finish(d.ctx, underWay, said("c")))
		d.wantRows("model_questions", 0)
		d.wantRows("model_waits", 0)
		d.wantRows("model_replies", 1)

		q.wantWait(asking(command(2, "not in the inbox"), "e"))
		d.must(d.Prune(d.ctx, time.Now().AddDate(0, 0, 89)))
		q.wantReplies(asking(kept, "a"), said("a"))
		d.must(d.Prune(d.ctx, time.Now().AddDate(0, 0, 91)))
		for _, table := range []string{"model_questions", "model_waits", "model_replies", "model_calls"} {
			d.wantRows(table, 0)
		}
	})
}
