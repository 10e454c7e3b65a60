package e2e

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/store/storetest"
	"adrbot/internal/testkit/githubtest"
)

var (
	conversations = flag.Int("faults", 0, "run the fault test with this many `conversations`")
	seed          = flag.Uint64("seed", 1, "seeds the fault test's choices")
)

// Conversations in one repository, which share its record pull request.
const perRepo = 5

// TestFaults holds conversations with real server processes while they are
// killed, deliveries go astray and GitHub fails or lags, under each ruleset.
// Afterwards every answer must be in the log once, every comment must have been
// made once, and no required check may be missing.
func TestFaults(t *testing.T) {
	if *conversations == 0 {
		t.Skip("it takes minutes; run it with -faults=20")
	}
	t.Run("SQLite", func(t *testing.T) { t.Parallel(); storm(t, "", 1) })
	t.Run("PostgreSQL", func(t *testing.T) { t.Parallel(); storm(t, storetest.Postgres(t), 3) })
	t.Run("workflow", workflowStorm)
}

func storm(t *testing.T, databaseURL string, replicas int) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute+time.Duration(*conversations)*7*time.Second)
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

	teams := newTeams(ctx, t, gh, d)
	talkAll(teams, 8)
	stopKilling()
	killed, failed, longest := <-kills, removeFaults(faults), time.Duration(0)
	stale, replaced := 0, 0
	for _, team := range teams {
		team.verify()
		stale += team.repo.StaleFetches()
		replaced += team.laterBranches()
		longest = max(longest, team.longest)
	}
	cancel()
	net.late.Wait()
	t.Logf("%d conversations; %d kills; %d failed calls; deliveries: %d dropped, %d repeated, %d delayed; longest wait for adrbot: %s",
		len(teams)*perRepo, killed, failed, net.dropped.Load(), net.repeated.Load(), net.delayed.Load(), longest.Round(time.Second))
	t.Logf("%d requests with a token that was too new; %d stale fetches; %d branches that rules forced", gh.TurnedAway(), stale, replaced)
	if killed == 0 || failed == 0 || stale == 0 {
		t.Error("nothing went wrong, so nothing was tested")
	}
}

// newTeams makes a repository for every few conversations, under each ruleset in turn.
func newTeams(ctx context.Context, t *testing.T, gh *githubtest.Server, d *dice) []*team {
	teams := make([]*team, (*conversations+perRepo-1)/perRepo)
	ruleNames := slices.Sorted(maps.Keys(rulesets))
	for i := range teams {
		w := &world{TB: t, gh: gh}
		w.repo = w.addRepo(fmt.Sprintf("owner%d/shop", i%7)+fmt.Sprint(i), githubtest.RepoSpec{Files: files{
			"README.md": "# Shop\n", ".github/adrbot.yml": "guard: fail\npr:\n  labels: [docs]\n",
		}})
		w.repo.SetRules(rulesets[ruleNames[i%len(ruleNames)]])
		w.repo.SetRefLag(d.refLag)
		w.ada = w.repo.As("ada")
		teams[i] = &team{world: w, ctx: ctx, dice: d}
	}
	return teams
}

// talkAll has the teams hold their conversations, some teams at a time.
func talkAll(teams []*team, atOnce int) {
	var work sync.WaitGroup
	slots := make(chan struct{}, atOnce)
	for _, team := range teams {
		work.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			team.talk()
		})
	}
	work.Wait()
}

// removeFaults returns how many requests they disturbed.
func removeFaults(faults []*githubtest.Injection) (fired int) {
	for _, f := range faults {
		fired += f.Fired()
		f.Remove()
	}
	return fired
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

	mu        sync.Mutex
	wants     []want
	longest   time.Duration
	scheduled time.Time // the workflow's last scheduled run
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
	talks.Go(t.awaitChecks)
	talks.Wait()
}

// awaitChecks takes a pull request through each step that waits for the check.
func (t *team) awaitChecks() {
	await := func(what, commit string, runs int) {
		t.await(what, func() bool { return len(t.runsOn(commit)) >= runs })
	}
	n := t.open("Fix a typo", "", files{"typo.txt": "a"})
	await("the first check", t.headOf(n), 1)
	pushed := must(t.ada.CommitToPull(n, githubtest.Change{Files: files{"typo.txt": "b"}}))
	await("the check of a push", pushed, 1)
	if t.runner != nil { // Re-run starts no workflow, and a queue's dropped run is the queue's to time out
		return
	}
	if err := t.ada.Rerun(pushed, githubtest.RerunOne); err == nil {
		await("the check after Re-run", pushed, 2)
	}
	await("the check in the queue", must(t.ada.Enqueue(n, "")), 1)
}

// laterBranches counts the record branches that took the place of another.
func (t *team) laterBranches() (count int) {
	for name := range t.repo.Branches() {
		if strings.HasPrefix(name, branch+"--") {
			count++
		}
	}
	return count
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
	if t.dice.percent(25) { // the log changes, so the record branch must follow
		must(t.ada.Commit("main", githubtest.Change{Message: "Take notes", Files: files{"docs/decisions/notes.md": "On " + chosen + ".\n"}}))
	}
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
		t.runOnSchedule()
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
			if t.isInvited(pull) {
				_, _ = t.ada.Merge(pull.Number, githubtest.MergeSpec{Method: githubtest.Rebase}) // it may need updating first
			}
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

// isInvited reports whether a record pull request has its label, and a reviewer
// if it adds a record.
func (t *team) isInvited(pull githubtest.Pull) bool {
	addsRecord := strings.Contains(must(t.repo.Diff(pull.Number)), "+We chose ")
	return len(pull.Labels) == 1 && (len(pull.Reviewers) == 1 || !addsRecord)
}

func (t *team) verifyComments(n int) {
	commands := slices.DeleteFunc(t.repo.Comments(n), func(c githubtest.Comment) bool { return githubtest.IsBot(c.Author) })
	for _, c := range commands {
		if replies := t.repliesTo(n, c.ID); len(replies) != 1 || len(c.Reactions) != 1 {
			t.Errorf("%s#%d: %q has the replies %+v and the reactions %+v", t.repo.FullName(), n, c.Body, replies, c.Reactions)
		}
	}
	if said := t.botComments(n); len(said) != len(commands)+1 {
		t.Errorf("%s#%d: want a table and %d replies, got %+v", t.repo.FullName(), n, len(commands), said)
	}
}
