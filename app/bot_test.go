package app_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/app"
	"adrbot/internal/outside/forge"
	"adrbot/internal/testkit/githubtest"
)

func TestAMergeGetsATableAndAnAnswerGetsARecord(t *testing.T) {
	w := newWorld(t, nil)
	number := w.landPgx()
	w.wantIn(w.table(number).Body, "lib/pq is in maintenance mode")
	w.say(number, "/adr accept")
	w.wantOneRecord(forge.BranchPrefix)

	w.handle(w.merge(w.OpenBotPulls()[0].Number))
	w.wantOneRecord("main")
	w.wantIn(w.say(number, "/adr undo 1"), "merged")
}

func TestAnOrdinaryMergeCostsTwoCallsAndNoWrite(t *testing.T) {
	w := newWorld(t, nil)
	w.say(w.landPgx(), "/adr accept") // even while a record pull request is open
	event := w.merge(w.Open("Fix a typo", "", files{"src/a.go": "// fixed"}))
	w.Server.ResetCalls()
	w.handle(event)
	calls := slices.DeleteFunc(w.Server.Calls(), func(c githubtest.Call) bool { return c.Op == githubtest.OpFetch })
	if len(calls) > 2 || slices.ContainsFunc(calls, func(c githubtest.Call) bool { return c.Write }) {
		t.Errorf("calls: %+v", calls)
	}
}

func TestADecisionThatIsOnItsWayIsNotAskedAboutAgain(t *testing.T) {
	w := newWorld(t, nil)
	w.say(w.landPgx(), "/adr accept")
	again := w.Open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", files{"a.go": "a", "b.go": "b", "c.go": "c"})
	w.handle(w.merge(again))
	w.wantComments(again, 0)
}

func TestNothingIsWrittenToGitHubUnlessItIsSaved(t *testing.T) {
	w := newWorld(t, nil)
	number := w.landPgx()
	events := []forge.Event{w.comment("ada", number, "/adr accept"), w.merge(w.Open("Add notes", "", files{"handoff/march.md": handoff}))}
	w.store.saveErr = errors.New("the disk is full")
	w.Server.ResetCalls()
	for _, event := range events {
		if err := w.bot.Handle(t.Context(), event); !errors.Is(err, w.store.saveErr) {
			t.Errorf("%s gave %v", event.Kind, err)
		}
	}
	for _, call := range w.Server.Calls() {
		if call.Write {
			t.Errorf("it wrote: %+v", call)
		}
	}
}

var errLost = errors.New("the answer was lost")

// lossy is a GitHub on which each write takes effect, and the first of each kind
// then seems to fail.
type lossy struct {
	app.GitHub
	failed map[string]bool
}

func (l lossy) lose(kind string, err error) error {
	if err != nil || l.failed[kind] {
		return err
	}
	l.failed[kind] = true
	return errLost
}

func (l lossy) AddComment(ctx context.Context, thread int, body string) (forge.Comment, error) {
	comment, err := l.GitHub.AddComment(ctx, thread, body)
	kind, _, _ := strings.Cut(body, "\n")
	if err := l.lose(kind, err); err != nil {
		return forge.Comment{}, err
	}
	return comment, nil
}

func (l lossy) EditComment(ctx context.Context, id int64, body string) error {
	return l.lose("edit", l.GitHub.EditComment(ctx, id, body))
}

func (l lossy) MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error {
	return l.lose("push", l.GitHub.MoveBranch(ctx, branch, commit, move))
}

func (l lossy) OpenPull(ctx context.Context, branch, title, body string) (forge.Pull, error) {
	pull, err := l.GitHub.OpenPull(ctx, branch, title, body)
	return pull, l.lose("pull", err)
}

func (l lossy) OpenIssue(ctx context.Context, title, body string) (forge.Issue, error) {
	issue, err := l.GitHub.OpenIssue(ctx, title, body)
	return issue, l.lose("issue", err)
}

func TestAnEventThatFailsAfterEveryWriteDoublesNothing(t *testing.T) {
	w := newWorld(t, nil)
	github := lossy{w.GitHub, map[string]bool{}}
	w.github = github
	work := func(event forge.Event) {
		for errors.Is(w.bot.Handle(t.Context(), event), errLost) {
			t.Logf("%s failed", event.Kind)
		}
		w.handle(event)
	}
	number := w.openPgx()
	work(w.merge(number))
	work(w.comment("ada", number, "/adr accept"))
	work(w.push(files{"handoff/march.md": handoff}))

	w.wantComments(number, 2)
	w.wantComments(w.issue(), 2)
	commits := must(w.Commits("main.." + forge.BranchPrefix))
	if len(w.OpenBotPulls()) != 1 || len(w.Issues()) != 1 || len(commits) != 1 || len(github.failed) < 7 {
		t.Errorf("%d pull requests, %d issues and %d commits, after the failures %v", len(w.OpenBotPulls()), len(w.Issues()), len(commits), github.failed)
	}
}

func TestARowIsCheckedAgainstItsSourceBeforeItIsWritten(t *testing.T) {
	w := newWorld(t, nil)
	number := w.landPgx()
	must(0, w.Ada.Edit(number, "Replace lib/pq with pgx", "We are moving to pgx because it has a native pool."))
	w.wantIn(w.say(number, "/adr accept 1"), "native pool")
	if len(w.OpenBotPulls()) > 0 {
		t.Error("a reason that nobody had seen was written")
	}
}

func TestOnlyWritersAnswer(t *testing.T) {
	w := newWorld(t, nil)
	number := w.landPgx()
	w.handle(w.comment("stranger", number, "/adr accept"))
	w.handle(w.tick("stranger", number, "(`/adr accept`)"))
	w.wantComments(number, 1)
	if len(w.OpenBotPulls()) > 0 || strings.Contains(w.table(number).Body, "[x]") {
		t.Fatalf("a stranger's answer counted, or their tick stayed:\n%s", w.table(number).Body)
	}
	w.handle(w.tick("bo", number, "(`/adr accept`)"))
	w.wantOneRecord(forge.BranchPrefix)
}

func TestAnOpenPullRequestTakesItsOwnRecord(t *testing.T) {
	w := newWorld(t, nil)
	number := w.openPgx()
	w.wantIn(w.say(number, "/adr scan"), "once it is merged")
	w.say(number, "/adr this")
	w.say(number, "/adr accept 1")
	w.wantOneRecord(must(w.Pull(number)).Head)

	said := len(w.BotComments(number))
	w.handle(w.merge(number))
	w.wantComments(number, said)
	if len(w.FilesUnder(forge.BranchPrefix, "docs/decisions/INDEX.md")) != 1 {
		t.Error("the index did not follow")
	}
}

// locked refuses every comment on one thread.
type locked struct {
	app.GitHub
	thread int
}

func (l locked) AddComment(ctx context.Context, thread int, body string) (forge.Comment, error) {
	if thread == l.thread {
		return forge.Comment{}, &forge.Refused{Doing: "creating a comment", Status: 403, Message: "issue is locked"}
	}
	return l.GitHub.AddComment(ctx, thread, body)
}

func TestARefusedTableGoesToTheIssue(t *testing.T) {
	w := newWorld(t, nil)
	number := w.openPgx()
	w.github = locked{w.GitHub, number}
	w.handle(w.merge(number))
	w.wantIn(w.table(w.issue()).Body, "pgx")
	w.wantIn(w.BotComments(w.issue())[1].Body, "issue is locked")
	if stored := string(w.store.documents["repository"]); strings.Contains(stored, "stale") {
		t.Errorf("something is left to publish: %s", stored)
	}
}

func TestInstallingScansTheRepository(t *testing.T) {
	w := newWorld(t, files{"handoff/march.md": handoff})
	w.handle(w.event(forge.Event{Kind: forge.Installed, Bulk: true}))
	if w.issue() != 0 {
		t.Fatal("one of many repositories, with no log, was scanned")
	}
	w.handle(w.event(forge.Event{Kind: forge.Installed}))
	w.wantIn(w.table(w.issue()).Body, "PostgreSQL", "gRPC")
	w.wantIn(w.say(w.issue(), "/adr check"), "PostgreSQL")
	if names := must(w.store.Names(t.Context(), 0, "backfill/", "", 1)); len(names) > 0 {
		t.Errorf("%s is still stored", names)
	}
}

func TestACatchUpFindsWhatWasMissed(t *testing.T) {
	w := newWorld(t, nil)
	w.handle(w.event(forge.Event{Kind: forge.CatchUp}))
	number := w.openPgx()
	w.merge(number)
	w.push(files{"handoff/march.md": handoff})
	w.handle(w.event(forge.Event{Kind: forge.CatchUp}))
	w.wantIn(w.table(number).Body, "pgx")
	w.wantIn(w.table(w.issue()).Body, "PostgreSQL")
}

func TestAnIdleConversationIsDeletedAndComesBack(t *testing.T) {
	w := newWorld(t, nil)
	number := w.landPgx()
	w.daysPassed = 91
	w.handle(w.event(forge.Event{Kind: forge.CatchUp}))
	if names := must(w.store.Names(t.Context(), 0, "thread/", "", 1)); len(names) > 0 {
		t.Fatalf("%s is still stored", names)
	}
	w.say(number, "/adr accept 1")
	if len(w.OpenBotPulls()) > 0 {
		t.Fatal("a row was written before it was shown again")
	}
	w.say(number, "/adr accept 1")
	w.wantOneRecord(forge.BranchPrefix)
}

func TestADamagedConversationIsKeptAndReported(t *testing.T) {
	w := newWorld(t, nil)
	number := w.landPgx()
	w.store.documents["thread/1"] = []byte("{")
	event := w.comment("ada", number, "/adr accept")
	cause := w.bot.Handle(t.Context(), event)
	must(0, w.bot.GiveUp(t.Context(), event, cause))
	w.wantIn(w.BotComments(number)[1].Body, "thread/1")
	if stored := string(w.store.documents["thread/1"]); stored != "{" {
		t.Errorf("it became %s", stored)
	}
}

func TestBrokenSettingsAreReportedOnceAndTheLastGoodOnesHold(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "ignore:\n  authors: [ada]\n"})
	w.handle(w.event(forge.Event{Kind: forge.CatchUp}))
	w.handle(w.push(files{".github/adrbot.yml": "ignore: ["}))
	w.wantComments(w.landPgx(), 0)
	w.wantComments(w.issue(), 1)
}

func TestTheCheckRunCatchesAnEditedRecord(t *testing.T) {
	const path = "docs/decisions/0001-use-make.md"
	const text = "# 0001. Use Make\n\n- **Status:** Accepted\n- **Date:** 2024-05-01\n\n## Context\n\nWe had to pick.\n\n## Decision\n\nMake.\n"
	w := newWorld(t, files{path: text, ".github/adrbot.yml": "guard: fail\n"})
	pull := must(w.Pull(w.Open("Reword", "", files{path: strings.Replace(text, "Make.", "Bazel.", 1)})))
	w.handle(w.event(forge.Event{Kind: forge.PullChanged, Number: pull.Number, After: pull.HeadSHA}))
	w.handle(w.event(forge.Event{Kind: forge.Rerun, After: pull.HeadSHA}))
	runs := w.CheckRuns()
	if len(runs) != 2 || runs[0].Conclusion != "failure" || runs[1].Conclusion != "failure" {
		t.Errorf("runs: %+v", runs)
	}
}

func TestAnUnknownEventIsAnError(t *testing.T) {
	w := newWorld(t, nil)
	if err := w.bot.Handle(t.Context(), w.event(forge.Event{Kind: "starred"})); err == nil || !strings.Contains(err.Error(), "starred") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedConversationHoldsUpNoOther(t *testing.T) {
	w := newWorld(t, nil)
	w.handle(w.push(files{"handoff/march.md": handoff}))
	host := w.Open("Switch from webpack to Vite", "We switch to Vite because webpack rebuilds took a minute.", nil)
	w.say(host, "/adr this")
	w.say(host, "/adr accept 1")
	for _, number := range []int{w.issue(), host} {
		w.store.documents[fmt.Sprint("thread/", number)] = []byte("{")
	}
	must(0, w.Ada.Close(host))

	w.say(w.landPgx(), "/adr accept")
	w.wantOneRecord(forge.BranchPrefix)
}
