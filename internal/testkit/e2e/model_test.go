package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"adrbot/internal/outside/llm"
	"adrbot/internal/testkit/githubtest"
)

// The built-in reader is sure of neither of these decisions.
const (
	outboxTitle  = "Send order events through an outbox table"
	outboxReason = "A crash between the commit and the publish lost the event for good"
	outboxBody   = "Order events now go into an outbox table, and a relay forwards them. They used to leave by direct publishing.\n\n" + outboxReason + "."

	centsReason = "Rounding drifted on long invoices"
	centsNotes  = "# Handoff\nDate: 2026-03-02\n\n## Notes\n- Amounts are integer cents now, and the floats are gone. " + centsReason + ".\n- The staging box was rebooted.\n"
)

var beliefs = []belief{
	{outboxTitle, "outbox table", "direct publishing", "A crash"},
	{"Use integer cents instead of floats", "integer cents", "floats", "Rounding"},
	{"Replace lib/pq with pgx", "pgx", "lib/pq", "maintenance"},
	{"Switch from webpack to Vite", "Vite", "webpack", "rebuilds"},
}

const (
	verdictStands = "verdict stands where the model gave none"
	modelLogLine  = "the model gave no answer"
)

func (w *world) landOutbox() int {
	w.Helper()
	return w.land(outboxTitle, outboxBody, nil)
}

// mergeOutboxUnread merges it, and returns once the model is hanging on it.
func (w modelWorld) mergeOutboxUnread() (number int, release func()) {
	w.Helper()
	before := len(w.asked())
	release = w.hang()
	number = w.open(outboxTitle, outboxBody, nil)
	must(w.ada.Merge(number, githubtest.MergeSpec{Method: githubtest.Squash}))
	w.until("the model is called", func() bool { return len(w.asked()) > before })
	return number, release
}

func TestModelOffSendsNothing(t *testing.T) {
	w := newModelWorld(t, files{".github/adrbot.yml": "model: off\n"}, llm.DefaultBudget)
	n := w.landOutbox()
	w.push("main", files{"handoff/march.md": centsNotes})
	if w.wantSilence(n); len(w.repo.Issues()) > 0 {
		t.Errorf("the built-in reader raised %+v", w.repo.Issues())
	}
	w.say(n, "/adr this")
	w.say(must(w.ada.OpenIssue("Our decisions", "")), "/adr scan")
	w.wantCalls(0)
}

func TestModelOffDropsTheCallsThatAreQueued(t *testing.T) {
	const callsAtOnce = 3
	w := newModelWorld(t, nil, llm.DefaultBudget)
	release := w.hang()
	for i := range callsAtOnce + 2 {
		number := w.open(outboxTitle, fmt.Sprint(outboxBody, " Part ", i, "."), files{fmt.Sprint("src/", i, ".go"): "package src"})
		must(w.ada.Merge(number, githubtest.MergeSpec{Method: githubtest.Squash}))
	}
	w.until("every question is queued", func() bool {
		return len(w.asked()) == callsAtOnce && strings.Contains(w.metrics(), fmt.Sprint("adrbot_model_queued ", callsAtOnce+2))
	})
	w.push("main", files{".github/adrbot.yml": "model: off\n"})
	release()
	w.wantIn(w.metrics(), "adrbot_model_queued 0")
	w.wantCalls(callsAtOnce)
}

func TestAMergeThatOnlyTheModelFindsIsRecordedInItsOwnWords(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	n := w.landOutbox()
	w.wantIn(w.table(n).Body, "outbox table", "STATED: “"+outboxReason)
	w.say(n, "/adr scan")
	w.say(n, "/adr accept")
	w.wantIn(w.record(branch, 1), outboxTitle, "direct publishing", outboxReason)
	w.mergeRecords()
	w.land("Fix a typo", "", files{"README.md": "# The shop\n"})
	w.wantCalls(1)
	w.wantIn(w.metrics(), "adrbot_model_calls_total 1\n", `adrbot_model_tokens_total{direction="in"} 100`, `adrbot_model_tokens_total{direction="out"} 20`,
		"adrbot_model_budget 500\n", "adrbot_model_budget_used 1\n", "adrbot_model_queued 0\n", `{kind="pull-closed",outcome="waiting"} 1`)
	if log := w.log.String(); log != "" {
		t.Errorf("it logged:\n%s", log)
	}
}

func TestTheModelReadsAPushedHandoff(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.push("main", files{"handoff/march.md": centsNotes})
	n := w.issue().Number
	w.wantIn(w.table(n).Body, "integer cents", centsReason)
	w.wantNotIn(w.table(n).Body, "staging")
	w.say(n, "/adr accept")
	w.wantIn(w.record(branch, 1), "floats", centsReason)
	w.wantCalls(1)
}

func TestAnOpenPullRequestIsSentOnlyOnCommand(t *testing.T) {
	w := newModelWorld(t, withKafka(), llm.DefaultBudget)
	n := w.open(outboxTitle, outboxBody, nil)
	w.wantCheck(w.headOf(n), "success")
	w.wantCalls(0)
	w.wantIn(w.say(n, "/adr this"), "outbox table")
	w.wantIn(w.table(n).Body, "STATED: “"+outboxReason)
	w.wantCalls(1)
}

func TestAScanOfAPullRequestAsksTheModel(t *testing.T) {
	w := newModelWorld(t, files{".github/adrbot.yml": "propose: on-command\n"}, llm.DefaultBudget)
	n := w.landOutbox()
	w.wantCalls(0)
	w.say(n, "/adr scan")
	w.wantIn(w.table(n).Body, outboxReason)
	w.wantCalls(1)
}

func TestABackfillAsksTheModelAndASecondScanCostsNoCall(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.later("acme/old", files{"handoff/march.md": centsNotes})
	w.landOutbox()
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	n := w.issue().Number
	w.wantIn(w.table(n).Body, "2 found", centsReason, outboxReason)
	w.wantCalls(2)

	must(w.ada.Comment(n, "/adr scan"))
	w.waitIdle()
	w.wantIn(w.table(n).Body, "2 found", centsReason, outboxReason)
	w.wantCalls(2)
}

func TestCommandsAreAnsweredWhileTheModelHangs(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	pgx := w.landPgx()
	n, release := w.mergeOutboxUnread()
	must(w.ada.Comment(pgx, "/adr accept"))
	must(w.ada.Comment(n, "/adr help"))
	w.until("both are answered", func() bool { return len(w.botComments(pgx)) == 2 && len(w.botComments(n)) == 1 })
	w.wantIn(w.record(branch, 1), "maintenance mode")

	release()
	w.waitIdle()
	w.wantIn(w.table(n).Body, outboxReason)
	w.wantCalls(2)
}

func TestAnAnswerAsksTheModelNothing(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	n := w.landOutbox()
	w.ok(w.ada.Edit(n, outboxTitle, outboxBody+"\n\nDeployed on Monday."))
	w.say(n, "/adr accept")
	w.wantIn(w.record(branch, 1), outboxReason)
	open := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", nil)
	w.wantIn(w.say(open, "/adr new Use pgx instead of lib/pq"), "pgx")
	w.wantCalls(1)
}

func TestAnAnswerIsNotTakenOnceTheModelsQuoteIsEditedAway(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	n := w.landOutbox()
	const newReason = "A crash of the broker dropped whatever was in flight"
	w.ok(w.ada.Edit(n, outboxTitle, strings.Replace(outboxBody, outboxReason, newReason, 1)))
	w.say(n, "/adr accept")
	w.noRecordPull()
	w.wantCalls(1)
	w.say(n, "/adr scan")
	w.say(n, "/adr accept")
	w.wantIn(w.record(branch, 1), newReason)
}

// A restart sends a catch-up, which finds the waiting merge unworked and sends it again.
func TestWhatOvertakesAWaitingMergeDoublesNothing(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.land("Fix a typo", "", files{"README.md": "# The shop\n"})
	n, release := w.mergeOutboxUnread()
	must(w.ada.Commit("main", githubtest.Change{Message: "Hand over", Files: files{"handoff/march.md": centsNotes}}))
	w.until("the push waits too", func() bool { return len(w.asked()) == 2 })
	w.ok(w.app.Close())
	w.launch()
	w.until("the catch-up has sent both again", func() bool {
		metrics := w.metrics()
		return strings.Contains(metrics, `{kind="pull-closed",outcome="waiting"}`) && strings.Contains(metrics, `{kind="pushed",outcome="waiting"}`)
	})
	release()
	w.waitIdle()

	w.wantCalls(4) // each was broken off once
	w.wantIn(w.table(n).Body, "1 found", outboxReason)
	issue := w.issue().Number
	w.wantIn(w.table(issue).Body, "1 found", centsReason)
	if onPull, onIssue := w.botComments(n), w.botComments(issue); len(onPull) != 1 || len(onIssue) != 2 {
		t.Errorf("want a table, and a table with its news; got\n%+v\n%+v", onPull, onIssue)
	}
}

func TestAMergeDoesNotWaitForAModelThatWasTurnedOff(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	n, _ := w.mergeOutboxUnread()
	w.ok(w.app.Close())
	w.model = llm.Settings{}
	w.launch()
	w.waitIdle()
	w.wantSilence(n)
	w.wantCalls(1)
	w.wantNotIn(w.metrics(), "adrbot_model")
}

func TestAModelsFaultLeavesTheBuiltInVerdictAndOneMessage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind, message string
		fault         http.HandlerFunc
		stops         bool
	}{
		{llm.Unauthorized, "did not accept", failing(http.StatusUnauthorized, "invalid_api_key"), true},
		{llm.Quota, "quota or credit is spent", failing(http.StatusTooManyRequests, "insufficient_quota"), true},
		{llm.RateLimit, "rate limit was reached", failing(http.StatusTooManyRequests, "slow_down"), false},
		{llm.Server, "server failed", failing(http.StatusInternalServerError, "oops"), false},
		{llm.Broken, "not a JSON object", saying(`{"findings": [{"item`), false},
	} {
		t.Run(c.kind, func(t *testing.T) {
			w := newModelWorld(t, nil, llm.DefaultBudget)
			w.failWith(c.fault)
			n := w.landPgx()
			table, log := w.table(n).Body, w.log.String()
			w.wantIn(table, "lib/pq is in maintenance mode", verdictStands)
			w.wantIn(log, modelLogLine, c.message)
			w.wantNotIn(table+log, modelKey)
			if strings.Count(table, c.message) != 1 || strings.Count(log, "\n") != 1 {
				t.Errorf("want one message in each of:\n%s\n%s", table, log)
			}
			w.wantIn(w.metrics(), fmt.Sprintf("adrbot_model_failures_total{kind=%q} 1\n", c.kind))
			w.wantCalls(1)
			if c.stops { // how long the model then rests depends on the clock
				return
			}
			w.failWith(nil)
			w.say(n, "/adr scan")
			w.wantCalls(2)
			w.wantIn(w.table(n).Body, "1 found")
			w.wantNotIn(w.table(n).Body, verdictStands)
		})
	}
}

func TestAnAnswerAboutNoSuchItemLeavesTheBuiltInVerdictAndOneMessage(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.failWith(saying(`{"findings": [{"item": 99, "verdict": "none"}]}`))
	w.wantIn(w.table(w.landPgx()).Body, "lib/pq is in maintenance mode", verdictStands)
	if log := w.log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "does not exist") {
		t.Errorf("it logged:\n%s", log)
	}
}

func TestAnEventWithSeveralBatchesEndsThoughEachFails(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.failWith(saying("no"))
	n := w.land("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", files{"db.go": "package db", "handoff/march.md": handoff})
	w.wantIn(w.table(n).Body, "pgx", "gRPC", "1 warning")
	w.wantCalls(2)
}

func TestAModelsFaultAloneOpensNoIssue(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.failWith(failing(http.StatusUnauthorized, "invalid_api_key"))
	w.push("main", files{"handoff/march.md": centsNotes})
	if w.wantCalls(1); len(w.repo.Issues()) > 0 {
		t.Errorf("it opened %+v", w.repo.Issues())
	}
}

func TestAScanThatFindsNothingSaysThatTheModelFailed(t *testing.T) {
	w := newModelWorld(t, nil, llm.DefaultBudget)
	w.failWith(failing(http.StatusUnauthorized, "invalid_api_key"))
	n := w.landOutbox()
	w.wantSilence(n)
	w.wantIn(w.say(n, "/adr scan"), verdictStands, "did not accept")
}

func TestTheModelsBudgetHolds(t *testing.T) {
	w := newModelWorld(t, nil, 1)
	outbox := w.landOutbox()
	w.wantIn(w.table(w.landPgx()).Body, "maintenance mode", verdictStands, "BUDGET is 1, and renews tomorrow")
	w.landVite()
	w.say(outbox, "/adr scan")
	w.wantIn(w.table(outbox).Body, outboxReason)
	w.wantNotIn(w.table(outbox).Body, verdictStands)
	w.wantCalls(1)
	if log := w.log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "ADRBOT_MODEL_BUDGET") {
		t.Errorf("it logged:\n%s", log)
	}
}

func TestABackfillBeyondTheBudgetEndsWithAllThatEitherReaderFound(t *testing.T) {
	w := newModelWorld(t, nil, 1)
	w.later("acme/old", files{"README.md": "# Old\n"})
	w.landPgx()
	w.landVite()
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	w.wantIn(w.table(w.issue().Number).Body, "2 found", "pgx", "Vite", "BUDGET is 1")
	w.wantCalls(1)
}
