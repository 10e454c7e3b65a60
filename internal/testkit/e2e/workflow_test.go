package e2e

import (
	"maps"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
)

var squash = githubtest.MergeSpec{Method: githubtest.Squash}

func TestAWorkflowTakesADecisionFromMergeToLog(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", nil)
	w.waitIdle()
	must(w.ada.Merge(n, squash))
	w.wantIn(w.onlyJob().Summary, "Posted a table of decisions on [#1]")

	must(w.ada.Comment(n, "Thanks, all."))
	if jobs := w.newJobs(); len(jobs) > 0 {
		t.Fatalf("ordinary talk started %+v", jobs)
	}
	w.wantIn(w.say(n, "/adr accept"), "Recorded as")
	pull := w.recordPull()
	if pull.Author != githubtest.WorkflowLogin || len(w.runsOn(w.headOf(pull.Number))) != 1 {
		t.Errorf("the record pull request is by %s, with the checks %+v", pull.Author, w.repo.CheckRuns())
	}
	w.mergeRecords()
	w.wantIn(w.record("main", 1), "lib/pq is in maintenance mode")
	w.wantIn(w.table(n).Body, "merged in")
	if branches := w.repo.Branches(); len(branches) != 3 { // main, Ada's and the records'
		t.Errorf("the branches are %v", branches)
	}
}

func TestAWorkflowHearsAPushedHandoffAndScansByHand(t *testing.T) {
	w := newWorkflowWorld(t, files{"handoff/old.md": "# Handoff\n\n## Decisions Made\n- Use Redis instead of Memcached for sessions because they must survive a restart.\n"})
	w.push("main", files{"handoff/march.md": handoff})
	n := w.issue().Number
	w.wantIn(w.table(n).Body, "gRPC")
	w.wantNotIn(w.table(n).Body, "Redis")
	if mentions := w.gh.Mentions(); len(mentions) != 1 || mentions[0].Login != "ada" {
		t.Errorf("it notified %+v", mentions)
	}
	w.runner.Start(w.repo, "workflow_dispatch")
	w.waitIdle()
	w.wantIn(w.table(n).Body, "gRPC", "Redis")
}

func TestAForksPullRequestIsPreviewedThenCheckedAndItsMergeHeard(t *testing.T) {
	tree := withLibPQ()
	tree[".github/adrbot.yml"] = "guard: fail\n"
	w := newWorkflowWorld(t, tree)
	outsider := w.repo.As("cy")
	rewrite := files{libPQ: strings.Replace(tree[libPQ], "## Decision\n\n", "## Decision\n\nWe never chose this. ", 1)}
	bad := must(outsider.OpenPull(githubtest.PullSpec{Title: "Tidy", Fork: true, Changes: []githubtest.Change{{Files: rewrite}}}))
	job := w.onlyJob()
	w.wantIn(job.Output, "::error file="+libPQ)
	w.wantIn(job.Summary, "read-only")
	if job.Err == nil || len(w.repo.CheckRuns()) > 0 {
		t.Fatalf("the job ended with %v, and the checks are %+v", job.Err, w.repo.CheckRuns())
	}

	good := must(outsider.OpenPull(githubtest.PullSpec{
		Title: "Switch from webpack to Vite", Body: "We switch to Vite because webpack rebuilds took a minute.", Fork: true,
		Changes: []githubtest.Change{{Files: files{"a": "a", "b": "b", "c": "c"}}},
	}))
	w.waitIdle()
	w.merge(good)
	w.wantIn(w.table(good).Body, "rebuilds took a minute")
	if runs := w.runsOn(w.headOf(bad)); len(runs) != 1 || runs[0].Conclusion != "failure" {
		t.Errorf("the next run left the checks %+v", runs)
	}
}

func TestAWorkflowChecksAMergeQueuesEntry(t *testing.T) {
	w := newWorkflowWorld(t, files{".github/adrbot.yml": "guard: fail\n"})
	n := w.open("Fix a typo", "", nil)
	w.waitIdle()
	queued := must(w.ada.Enqueue(n, ""))
	if job := w.onlyJob(); job.Event != "merge_group" || len(w.runsOn(queued)) != 1 {
		t.Errorf("after the job %+v, the checks are %+v", job, w.repo.CheckRuns())
	}
}

func TestAMergeQueueDoesNotWaitForARunThatHoldsTheLease(t *testing.T) {
	w := newWorkflowWorld(t, files{".github/adrbot.yml": "guard: fail\n"})
	n := w.open("Fix a typo", "", nil)
	w.waitIdle()
	state := w.state()
	state["lease.json"] = `{"holder": "a long scan", "renewed": "` + time.Now().Add(time.Hour).Format(time.RFC3339) + `"}`
	w.setState(state)
	var checksAtFirstPush atomic.Int32
	must(w.gh.Inject(githubtest.Fault{Op: githubtest.OpPush, Before: func() { checksAtFirstPush.Store(int32(len(w.repo.CheckRuns()))) }}))
	must(w.ada.Enqueue(n, ""))
	w.waitIdle()
	if early, all := checksAtFirstPush.Load(), w.repo.CheckRuns(); early != 2 || len(all) != 2 {
		t.Errorf("there were %d checks when the run took the lease, and then %+v", early, all)
	}
}

func TestAWorkflowThatMayNotOpenPullRequestsGivesTheLinkAndTheSetting(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	w.repo.SetWorkflowPulls(false)
	pgx, vite := w.landPgx(), w.landVite()
	w.wantIn(w.say(pgx, "/adr accept"), "/acme/shop/compare/adrbot/records?expand=1", "Allow GitHub Actions to create and approve pull requests")
	w.say(vite, "/adr accept")
	w.wantRecords(branch, 1, 2)
	tip := w.repo.Branches()[branch]
	w.wantIn(w.scheduledRun(), "Allow GitHub Actions")
	if w.repo.Branches()[branch] != tip {
		t.Error("a run with nothing new rewrote the branch")
	}

	byHand := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Log two decisions", Head: branch}))
	w.waitIdle()
	w.wantNotIn(w.table(pgx).Body, "/compare/")
	w.merge(byHand)
	w.wantRecords("main", 1, 2)
	w.wantIn(w.table(vite).Body, "merged in")
}

func TestAWorkflowStandsDownForTheAppAndTakesOverByHand(t *testing.T) {
	w := newWorld(t, nil)
	first := w.landPgx()
	w.ok(w.app.Close())
	w.startWorkflow()

	must(w.ada.Comment(first, "/adr accept"))
	w.wantIn(w.onlyJob().Summary, githubtest.BotLogin, "stands down")
	w.gh.ResetCalls()
	w.wantIn(w.scheduledRun(), "stands down")
	if calls := w.gh.Calls(); len(calls) > 0 || len(w.botComments(first)) != 1 {
		t.Fatalf("it made the calls %+v and the comments %+v", calls, w.botComments(first))
	}

	w.runner.Start(w.repo, "workflow_dispatch")
	w.wantIn(w.onlyJob().Summary, "Taking over from "+githubtest.BotLogin)
	w.wantIn(w.table(w.landVite()).Body, "rebuilds took a minute")
}

func TestOtherWorkflowsAndPastedMarksAreNotTakenForAdrbot(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.landPgx()
	table := w.table(n)
	other := w.repo.As(githubtest.WorkflowLogin)
	must(other.Comment(n, "Deployed.\n\n- [x] Smoke test (`/adr decline 1`)"))
	must(w.repo.As("cy").Comment(n, table.Body))
	must(w.ada.Comment(n, "because it was late"))
	w.waitIdle()
	w.scheduledRun()
	if said := w.botComments(n); len(said) != 2 || said[0].Body != table.Body {
		t.Errorf("the comments by workflows are %+v", said)
	}
	w.wantIn(w.say(n, "/adr accept"), "Recorded as")
}

func TestOrdinaryMergesLeaveTheStateAsLargeAsItWas(t *testing.T) {
	w := newWorkflowWorld(t, withLibPQ())
	var sizes []int
	for i := range 5 {
		n := w.open("Fix a typo", "", files{"a.go": strings.Repeat("a", i+1)})
		w.waitIdle()
		w.merge(n)
		sizes = append(sizes, w.stateSize())
	}
	// Times lose their final zeros, so the size wavers a little.
	if sizes[4] > sizes[2]+10 || strings.TrimSpace(w.git("", "rev-list", "--count", "refs/adrbot/state")) != "1" {
		t.Errorf("the sizes were %v, ending with:\n%v", sizes, w.state())
	}
}

func (w *world) stateSize() (size int) {
	for text := range maps.Values(w.state()) {
		size += len(text)
	}
	return size
}

// BenchmarkWorkflowMerge counts the calls to GitHub of the run for a merge that
// holds no decision, and how much such merges add to the state.
func BenchmarkWorkflowMerge(b *testing.B) {
	w := newWorkflowWorld(b, withLibPQ())
	merges := 0
	merge := func() (calls int) {
		merges++
		text := strings.Repeat("a", merges)
		n := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Fix the retry count", Changes: []githubtest.Change{
			{Files: files{"a.go": text}}, {Message: "Address review", Files: files{"b.go": text}},
		}}))
		w.waitIdle()
		w.gh.ResetCalls()
		w.merge(n)
		return len(w.gh.Calls())
	}
	calls := max(merge(), merge(), merge())
	before := w.stateSize()
	for b.Loop() {
		calls = max(calls, merge())
	}
	b.ReportMetric(float64(calls), "API-calls")
	b.ReportMetric(float64(w.stateSize()), "state-bytes")
	b.ReportMetric(float64(w.stateSize()-before)/float64(b.N), "added-bytes/merge")
	b.ReportMetric(0, "ns/op")
}
