package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/githubtest"
	"adrbot/internal/mark"
	"adrbot/internal/store/storetest"
)

var (
	conversations = flag.Int("faults", 0, "run the fault test with this many `conversations`")
	seed          = flag.Uint64("seed", 1, "seeds the fault test's choices")
)

// Conversations in one repository, which share its record pull request.
const perRepo = 5

// TestFaults holds conversations with real server processes while they are
// killed, deliveries go astray and GitHub fails. Afterwards every answer must
// be in the log once, and every comment must have been made once.
func TestFaults(t *testing.T) {
	if *conversations == 0 {
		t.Skip("it takes minutes; run it with -faults=200")
	}
	t.Run("SQLite", func(t *testing.T) { t.Parallel(); storm(t, "", 1) })
	t.Run("PostgreSQL", func(t *testing.T) { t.Parallel(); storm(t, storetest.Postgres(t), 3) })
}

func storm(t *testing.T, databaseURL string, replicas int) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute+time.Duration(*conversations)*5*time.Second)
	defer cancel()
	gh := must(githubtest.Start(githubtest.Options{Dir: t.TempDir()}))
	t.Cleanup(gh.Close)
	d := &dice{rand: rand.New(rand.NewPCG(*seed, uint64(replicas)))}
	net := &network{ctx: ctx, dice: d}
	for range replicas {
		net.replicas = append(net.replicas, startReplica(t, gh, databaseURL))
	}
	front := httptest.NewServer(net)
	defer front.Close()
	gh.Webhooks.SetURL(front.URL)

	faults := injectFaults(gh, d)
	calm, stopKilling := context.WithCancel(ctx)
	kills := make(chan int)
	go func() { kills <- killAtRandom(calm, d, net.replicas) }()

	teams := make([]*team, (*conversations+perRepo-1)/perRepo)
	var work sync.WaitGroup
	slots := make(chan struct{}, 8)
	for i := range teams {
		w := &world{TB: t, gh: gh}
		w.repo = w.addRepo(fmt.Sprintf("owner%d/shop", i%7)+fmt.Sprint(i), githubtest.RepoSpec{Files: files{"README.md": "# Shop\n"}})
		w.ada = w.repo.As("ada")
		teams[i] = &team{world: w, ctx: ctx, dice: d}
		work.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			teams[i].talk()
		})
	}
	work.Wait()
	stopKilling()
	killed, failed, longest := <-kills, 0, time.Duration(0)
	for _, f := range faults {
		failed += f.Fired()
		f.Remove()
	}
	for _, team := range teams {
		team.verify()
		longest = max(longest, team.longest)
	}
	cancel()
	net.late.Wait()
	t.Logf("%d conversations; %d kills; %d failed calls; deliveries: %d dropped, %d repeated, %d delayed; longest wait for adrbot: %s",
		len(teams)*perRepo, killed, failed, net.dropped.Load(), net.repeated.Load(), net.delayed.Load(), longest.Round(time.Second))
	if killed == 0 || failed == 0 {
		t.Error("nothing went wrong, so nothing was tested")
	}
}

func injectFaults(gh *githubtest.Server, d *dice) []*githubtest.Injection {
	var all []*githubtest.Injection
	for _, f := range []githubtest.Fault{
		{Fail: githubtest.ServerError(http.StatusBadGateway)},
		{Fail: githubtest.ServerError(http.StatusGatewayTimeout), AfterWrite: true},
		{Fail: githubtest.Disconnect(), AfterWrite: true},
		{Fail: githubtest.SecondaryRateLimited(http.StatusForbidden, time.Second)},
		{Fail: githubtest.SecondaryRateLimited(http.StatusTooManyRequests, time.Second)},
		{Fail: githubtest.ExpiredToken()},
		{Fail: githubtest.ServerError(http.StatusServiceUnavailable), Op: githubtest.OpFetch},
	} {
		f.Times = githubtest.Always
		f.When = func(c githubtest.Call) bool {
			return d.percent(1) && (c.Write || !f.AfterWrite) || c.Write && f.AfterWrite && d.percent(2)
		}
		all = append(all, must(gh.Inject(f)))
	}
	return all
}

func killAtRandom(ctx context.Context, d *dice, replicas []*replica) (kills int) {
	for ; pause(ctx, time.Duration(1000+d.below(3000+min(kills, 5)*4000))*time.Millisecond); kills++ {
		victim := replicas[d.below(len(replicas))]
		victim.kill()
		victim.start()
	}
	return kills
}

// team is the people of one repository, and what they have asked for.
type team struct {
	*world
	ctx  context.Context
	dice *dice

	mu      sync.Mutex
	wants   []want
	longest time.Duration
}

// want is where a conversation's last answer must end up.
type want struct {
	thread   int
	chosen   string
	inRecord string // some words of its record, or "" for a ledger row
}

var swaps = [perRepo][2]string{{"lib/pq", "pgx"}, {"webpack", "Vite"}, {"Memcached", "Redis"}, {"RabbitMQ", "Kafka"}, {"Jest", "Vitest"}}

func (t *team) talk() {
	var talks sync.WaitGroup
	for i, swap := range swaps {
		n := t.open(fmt.Sprintf("Replace %s with %s", swap[0], swap[1]), fmt.Sprintf("We are moving to %s because %s is unmaintained.", swap[1], swap[0]),
			files{fmt.Sprint("a", i): "a", fmt.Sprint("b", i): "b", fmt.Sprint("c", i): "c"})
		talks.Go(func() { t.converse(n, swap[1]) })
	}
	talks.Wait()
}

func (t *team) converse(n int, chosen string) {
	must(t.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash}))
	if !t.await("the table", func() bool { return len(t.botComments(n)) > 0 }) {
		return
	}
	if t.dice.percent(30) {
		t.command(n, "/adr set 1 cost A new tool to learn.")
	}
	answers := [][2]string{
		{"/adr accept", "is unmaintained"}, {"/adr why 1 We measured it.", "We measured it."},
		{"/adr dont-remember 1", "reason not stated"}, {"/adr decline 1", ""}, {"/adr later 1", ""},
	}
	answer := answers[t.dice.below(len(answers))]
	t.command(n, answer[0])
	if open := t.recordPulls(); len(open) > 0 && t.dice.percent(30) {
		_, _ = t.ada.Merge(open[0].Number, githubtest.MergeSpec{Method: githubtest.Squash, DeleteBranch: t.dice.percent(50)}) // another may be first
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wants = append(t.wants, want{n, chosen, answer[1]})
}

func (t *team) command(n int, body string) {
	id := must(t.ada.Comment(n, body))
	t.await("a reply to "+body, func() bool { return len(t.repliesTo(n, id)) > 0 })
}

func (t *team) repliesTo(n int, id int64) []githubtest.Comment {
	return slices.DeleteFunc(t.botComments(n), func(c githubtest.Comment) bool {
		reply, _ := mark.ReadReply(c.Body)
		return reply.To != fmt.Sprint("comment-", id)
	})
}

func (t *team) await(what string, done func() bool) bool {
	start := time.Now()
	for !done() {
		if !pause(t.ctx, 100*time.Millisecond) {
			t.Errorf("%s: %s never came", t.repo.FullName(), what)
			return false
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.longest = max(t.longest, time.Since(start))
	return true
}

func (t *team) verify() {
	t.await("the last merge", func() bool {
		for _, pull := range t.recordPulls() {
			_, _ = t.ada.Merge(pull.Number, githubtest.MergeSpec{}) // it may need updating first
		}
		return !slices.ContainsFunc(t.wants, func(w want) bool {
			table := t.table(w.thread).Body
			deferred := strings.Contains(table, "Deferred") && strings.Contains(must(t.repo.Files("main"))[ledger], w.chosen)
			return !deferred && !strings.Contains(table, "merged in")
		})
	})
	log, records := must(t.repo.Files("main")), 0
	for _, w := range t.wants {
		var in []string
		for path, text := range log {
			if strings.HasPrefix(path, "docs/decisions/") && path != ledger && strings.Contains(text, "We chose "+w.chosen+" over") && strings.Contains(text, w.inRecord) {
				in = append(in, path)
			}
		}
		rows := strings.Count(log[ledger], "with "+w.chosen+" ")
		if wanted := min(len(w.inRecord), 1); len(in) != wanted || rows != 1-wanted {
			t.Errorf("%s#%d: %s is in the records %v and %d ledger rows:\n%s", t.repo.FullName(), w.thread, w.chosen, in, rows, t.table(w.thread).Body)
		}
		records += len(in)
		t.verifyComments(w.thread)
	}
	numbers := make([]int, records)
	for i := range numbers {
		numbers[i] = i + 1
	}
	t.wantRecords("main", numbers...)
	t.noRecordPull()
}

func (t *team) verifyComments(n int) {
	commands := slices.DeleteFunc(t.repo.Comments(n), func(c githubtest.Comment) bool { return c.Author == githubtest.BotLogin })
	for _, c := range commands {
		if replies := t.repliesTo(n, c.ID); len(replies) != 1 || len(c.Reactions) != 1 {
			t.Errorf("%s#%d: %q has the replies %+v and the reactions %+v", t.repo.FullName(), n, c.Body, replies, c.Reactions)
		}
	}
	if said := t.botComments(n); len(said) != len(commands)+1 {
		t.Errorf("%s#%d: want a table and %d replies, got %+v", t.repo.FullName(), n, len(commands), said)
	}
}
