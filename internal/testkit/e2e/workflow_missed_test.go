package e2e

import (
	"strings"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
)

// redeliver runs the jobs for some deliveries, all at once.
func (w *world) redeliver(deliveries []githubtest.Delivery) {
	for _, d := range deliveries {
		w.ok(w.gh.Webhooks.Redeliver(d.GUID))
	}
	w.waitIdle()
}

func (w *world) wantComments(number, count int) {
	w.Helper()
	if said := w.botComments(number); len(said) != count {
		w.Fatalf("want %d comments by adrbot on #%d, got %+v", count, number, said)
	}
}

func TestALaterRunCatchesUpOnDroppedOnesWhichThenDoubleNothing(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	notes, row := w.landHandoff()
	pgx := w.landPgx()
	var vite int
	dropped := w.dropRuns(func() {
		vite = w.open("Switch from webpack to Vite", "We switch to Vite because webpack rebuilds took a minute.", nil)
		must(w.ada.Merge(vite, squash))
		must(w.ada.Comment(pgx, "/adr set 1 cost A new API to learn."))
		must(w.ada.Comment(pgx, "/adr accept 1"))
		w.ok(w.bo.Tick(w.table(notes).ID, "(`/adr accept`)"))
	})
	w.scheduledRun()
	w.wantComments(vite, 1)
	w.wantComments(pgx, 3)
	w.wantComments(notes, 2)
	w.wantIn(w.botComments(notes)[1].Body, "bo ticked `/adr accept`")
	w.wantIn(must(w.repo.Diff(w.recordPull().Number)), "A new API to learn.", "refunds need transactions")

	tip := w.repo.Branches()[branch]
	w.redeliver(dropped)
	w.wantComments(vite, 1)
	w.wantComments(pgx, 3)
	w.wantComments(notes, 2)
	if w.repo.Branches()[branch] != tip {
		t.Error("the late runs moved the record branch")
	}
	w.wantIn(w.say(notes, "/adr dont-remember %d", row("gRPC")), "Recorded as")
}

func TestABoxThatWasClearedCanBeTickedAgain(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.landPgx()
	w.ok(w.ada.Tick(w.table(n).ID, "(`/adr accept`)"))
	w.waitIdle()
	w.say(n, "/adr undo 1")
	w.noRecordPull()
	time.Sleep(time.Second) // GitHub tells edits apart by whole seconds
	w.dropRuns(func() { w.ok(w.ada.Tick(w.table(n).ID, "(`/adr accept`)")) })
	w.scheduledRun()
	w.wantRecords(branch, 1)
	w.wantComments(n, 4)
}

func TestAMissedPlainReplyIsOfferedAndItsBoxRunsOnce(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.land("Replace lib/pq with pgx", "We are moving to pgx.", nil)
	must(w.ada.Comment(n, "because it needed 11 round trips"))
	w.scheduledRun()
	w.wantComments(n, 2)
	offer := w.botComments(n)[1]
	_, label, _ := strings.Cut(offer.Body, "- [ ] ")
	w.ok(w.ada.Tick(offer.ID, label[:8]))
	w.waitIdle()
	w.scheduledRun() // the box stays ticked
	w.wantComments(n, 3)
	w.wantIn(w.record(branch, 1), "11 round trips")
}

func TestAMissedCommandThatSomeoneElseEditedIsNotRun(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.landPgx()
	var id int64
	dropped := w.dropRuns(func() { id = must(w.ada.Comment(n, "/adr why 1 We measured it.")) })
	time.Sleep(time.Second) // GitHub tells edits apart by whole seconds
	w.ok(w.bo.EditComment(id, "/adr why 1 Bo was right."))
	w.scheduledRun()
	w.wantComments(n, 1)

	w.redeliver(dropped)
	w.wantIn(w.record(branch, 1), "We measured it.")
}

func TestARunThatIsKilledLeavesItsWorkToTheNext(t *testing.T) {
	for _, op := range []string{"git/create-ref", "pulls/create", "issues/create-comment"} {
		t.Run(op, func(t *testing.T) {
			w := newWorkflowWorld(t, nil)
			n := w.landPgx()
			must(w.gh.Inject(githubtest.Fault{Op: op, Before: func() { w.runner.Kill(0) }})) // the request still takes effect
			id := must(w.ada.Comment(n, "/adr accept"))
			if job := w.onlyJob(); !job.Killed {
				t.Fatalf("the job was not killed:\n%s", job.Output)
			}
			w.scheduledRun()
			(&team{world: w}).verifyComments(n)
			w.wantRecords(w.headOf(w.recordPull().Number), 1)
			if _, isHeld := w.state()["lease.json"]; isHeld {
				t.Errorf("the lease outlived the run that answered comment %d", id)
			}
		})
	}
}

func TestARunThatLosesTheRaceForTheStateStartsAgain(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.landPgx()
	must(w.gh.Inject(githubtest.Fault{Op: "git/create-commit", Before: func() {
		state := w.state()
		state["theirs.txt"] = "Another run saved this."
		delete(state, "lease.json")
		w.setState(state)
	}}))
	must(w.ada.Comment(n, "/adr accept"))
	job := w.onlyJob()
	w.wantIn(job.Output, "starts again")
	if job.Err != nil || w.state()["theirs.txt"] == "" {
		t.Errorf("the job ended with %v, and left the state %v", job.Err, w.state())
	}
	w.wantComments(n, 2)
	w.wantRecords(branch, 1)
}

func TestARateLimitLeavesACommandToALaterRun(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	n := w.landPgx()
	must(w.gh.Inject(githubtest.Fault{Op: "git/create-commit", Fail: githubtest.RateLimited(403, time.Now().Add(30*time.Minute))}))
	must(w.ada.Comment(n, "/adr accept"))
	w.wantIn(w.onlyJob().Summary, "rate limited until")
	w.wantComments(n, 1)
	w.scheduledRun()
	w.wantComments(n, 2)
	w.wantRecords(branch, 1)
}
