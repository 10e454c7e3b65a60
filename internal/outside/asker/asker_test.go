package asker

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/llm"
	"adrbot/internal/outside/store"
)

// model is a Client that answers with a function.
type model func(ctx context.Context, text string) reading.Reply

func (model) Name() string { return "m" }

func (m model) Complete(ctx context.Context, q reading.Question) llm.Result {
	return llm.Result{Reply: m(ctx, q.Text)}
}

func echo(_ context.Context, text string) reading.Reply { return reading.Reply{JSON: text} }

// bench is a database, on which askers can be started.
type bench struct {
	*testing.T
	ctx   context.Context // ends when the test has plainly hung
	store *store.Store
	log   strings.Builder // to be read once the askers have stopped
	calls atomic.Int32
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	db, err := store.Open(ctx, "", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return &bench{T: t, ctx: ctx, store: db}
}

func (b *bench) start(m model, budget int) (a *Asker, stop func()) {
	a = New(Config{Store: b.store, Client: m, Budget: budget, Log: slog.New(slog.NewTextHandler(&b.log, nil)), Observe: func(llm.Result) { b.calls.Add(1) }})
	stop = sync.OnceFunc(a.Start(b.ctx))
	b.Cleanup(stop)
	return a, stop
}

// ask asks a question for each letter.
func (b *bench) ask(a *Asker, delivery, letters string) ([]reading.Reply, error) {
	var questions []reading.Question
	for _, letter := range letters {
		questions = append(questions, reading.Question{Text: string(letter)})
	}
	return a.For(forge.Event{Delivery: delivery, Kind: forge.Commented, Repo: forge.Repo{ID: 1, Installation: 7}}).Ask(b.ctx, questions)
}

// await asks until the replies are in.
func (b *bench) await(a *Asker, delivery, letters string) []reading.Reply {
	b.Helper()
	for {
		replies, err := b.ask(a, delivery, letters)
		if err == nil {
			return replies
		}
		if !errors.Is(err, reading.ErrAsking) {
			b.Fatal(err)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestAShutdownInMidCallLeavesTheQuestionsToTheNextStart(t *testing.T) {
	b, called := newBench(t), make(chan string, 5)
	first, stop := b.start(func(ctx context.Context, text string) reading.Reply {
		called <- text
		<-ctx.Done()
		return reading.Reply{Failure: "broken off", Stop: true}
	}, 20)
	if _, err := b.ask(first, "merge", "abcde"); !errors.Is(err, reading.ErrAsking) {
		t.Fatal(err)
	}
	underWay := []string{<-called, <-called, <-called}
	stop()
	if slices.Sort(underWay); strings.Join(underWay, "") != "abc" || len(called) > 0 || b.log.Len() > 0 {
		t.Errorf("%v and %d more were under way\n%s", underWay, len(called), &b.log)
	}

	second, _ := b.start(echo, 20)
	got := b.await(second, "merge", "abcde")
	if !slices.Equal(got, []reading.Reply{{JSON: "a"}, {JSON: "b"}, {JSON: "c"}, {JSON: "d"}, {JSON: "e"}}) || b.calls.Load() != 5 {
		t.Errorf("%d calls gave %v", b.calls.Load(), got)
	}
}

func TestTheModelRestsAfterAStop(t *testing.T) {
	b, badKey := newBench(t), reading.Reply{Failure: "the key is bad", Stop: true}
	var broken atomic.Bool
	a, stop := b.start(func(ctx context.Context, text string) reading.Reply {
		if broken.Load() {
			return badKey
		}
		return echo(ctx, text)
	}, 20)
	b.await(a, "earlier", "z")
	broken.Store(true)
	if got := b.await(a, "merge", "abcdefgh"); !slices.Equal(slices.Compact(got), []reading.Reply{badKey}) {
		t.Errorf("got %v", got)
	}
	if got, err := b.ask(a, "scan", "zy"); err != nil || !slices.Equal(got, []reading.Reply{{JSON: "z"}, badKey}) {
		t.Errorf("while it rests: %v, %v", got, err)
	}
	stop()
	if calls := b.calls.Load() - 1; calls > callsAtOnce || strings.Count(b.log.String(), badKey.Failure) != 1 {
		t.Errorf("%d calls failed\n%s", calls, &b.log)
	}
	if after := a.breaker.failure(time.Now().Add(pause)); after != (reading.Reply{}) {
		t.Errorf("after the pause: %v", after)
	}
}

func TestASpentBudgetIsNamedAndLoggedOnce(t *testing.T) {
	b := newBench(t)
	a, stop := b.start(echo, 1)
	for _, delivery := range []string{"merge", "scan"} {
		got := b.await(a, delivery, "ab")
		if got[0].JSON != "a" || !got[1].Stop || !strings.Contains(got[1].Failure, "ADRBOT_MODEL_BUDGET is 1, and renews tomorrow") {
			t.Errorf("%s got %v", delivery, got)
		}
	}
	if stop(); b.calls.Load() != 1 || strings.Count(b.log.String(), "\n") != 1 {
		t.Errorf("%d calls\n%s", b.calls.Load(), &b.log)
	}
}
