package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/action"
	"adrbot/internal/testkit/githubtest"
)

func TestAMissingPermissionIsNamedAndLosesNothing(t *testing.T) {
	for grant, remedy := range map[string]string{"contents": "`contents: write`", "pull_requests": "`pull-requests: write`"} {
		t.Run(grant, func(t *testing.T) {
			w := newWorkflowWorld(t, nil)
			n := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", nil)
			w.waitIdle()
			grants := githubtest.WorkflowGrants()
			grants[grant] = githubtest.Read
			w.runner.SetGrants(grants)
			must(w.ada.Merge(n, squash))
			w.failedJob(remedy)

			w.runner.SetGrants(githubtest.WorkflowGrants())
			w.scheduledRun()
			w.wantIn(w.table(n).Body, "maintenance mode")
		})
	}
}

func TestWithoutThePermissionForChecksAJobWarnsAndPasses(t *testing.T) {
	w := newWorkflowWorld(t, withLibPQ())
	grants := githubtest.WorkflowGrants()
	delete(grants, "checks")
	w.runner.SetGrants(grants)
	w.open("Fix a typo", "", nil)
	job := w.onlyJob()
	w.wantIn(job.Output, "::warning::", "`checks: write`")
	w.ok(job.Err)
}

func TestDamagedStateIsKeptAndItsRemedyWorks(t *testing.T) {
	for name, damage := range map[string]struct{ file, text, says string }{
		"journal":  {"action.json", `{"format": 1, "inbox": 7`, "refs/adrbot/damaged"},
		"document": {"documents/repository.json", `{"lanes": 7}`, "refs/adrbot/damaged"},
		"newer":    {"action.json", `{"format": 2, "inbox": 7}`, "use the newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkflowWorld(t, nil)
			n := w.landPgx()
			state := w.state()
			state[damage.file] = damage.text
			w.setState(state)
			must(w.ada.Comment(n, "/adr accept"))
			w.failedJob(damage.says)
			if kept := w.state()[damage.file]; kept != damage.text {
				t.Fatalf("the damaged file became %q", kept)
			}

			w.git("", "update-ref", "-d", action.StateRef)
			w.scheduledRun()
			w.wantComments(n, 2)
			w.wantRecords(branch, 1)
		})
	}
}

func TestADamagedConversationHoldsUpNoOther(t *testing.T) {
	w := newWorkflowWorld(t, nil)
	pgx, vite := w.landPgx(), w.landVite()
	state := w.state()
	state["documents/thread/1.json"] = "{"
	w.setState(state)
	must(w.ada.Comment(pgx, "/adr accept"))
	w.failedJob("thread/1", "kept as it is")
	w.wantIn(w.botComments(pgx)[1].Body, "I cannot read what I stored")
	w.wantIn(w.say(vite, "/adr accept"), "Recorded as")
	if kept := w.state()["documents/thread/1.json"]; kept != "{" {
		t.Errorf("the damaged file became %q", kept)
	}
}

// TestPinWorkflowFormat leaves an open record pull request, a tick, and a command in the inbox.
func TestPinWorkflowFormat(t *testing.T) {
	if *pin == "" {
		t.Skip("run it with -pin=NAME when a workflow's state changes")
	}
	w := pinnedWorld(t, files{"handoff/march.md": handoff})
	w.startWorkflow()
	w.say(1, "/adr scan")
	w.ok(w.ada.Tick(w.table(1).ID, "(`/adr accept`)"))
	w.waitIdle()
	w.say(1, "/adr set %d cost Browsers need a proxy.", w.row(1, "gRPC"))
	must(w.gh.Inject(githubtest.Fault{Op: "repos/get-collaborator-permission-level", Times: githubtest.Always, Fail: githubtest.Disconnect()}))
	must(w.ada.Comment(1, "/adr help"))
	w.failedJob("the next run tries it again")

	out := filepath.Join("testdata/workflow-formats", *pin)
	w.ok(os.MkdirAll(filepath.Dir(out), 0o755))
	w.ok(os.Mkdir(out, 0o755)) // a pinned format is never rewritten
	writeFolder(t, filepath.Join(out, "state"), w.state())
	writeFolder(t, filepath.Join(out, "main"), must(w.repo.Files("main")))
	writeFolder(t, filepath.Join(out, "branch"), must(w.repo.Files(branch)))
}

func TestEveryPinnedWorkflowFormatOpens(t *testing.T) {
	pinned := must(filepath.Glob("testdata/workflow-formats/*"))
	if len(pinned) == 0 {
		t.Fatal("no format is pinned")
	}
	for _, dir := range pinned {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			w := pinnedWorld(t, readFolder(filepath.Join(dir, "main")))
			must(w.repo.As(githubtest.WorkflowLogin).OpenPull(githubtest.PullSpec{
				Title: "docs(adr): log decisions", Head: branch, Changes: []githubtest.Change{{Files: readFolder(filepath.Join(dir, "branch"))}},
			}))
			for range 100 { // comment ids must go on from those that the state has seen
				must(w.ada.Comment(2, "Earlier talk"))
			}
			w.setState(readFolder(filepath.Join(dir, "state")))
			w.startWorkflow()
			w.scheduledRun()
			if !slices.ContainsFunc(w.botComments(1), func(c githubtest.Comment) bool { return strings.Contains(c.Body, "| Command | Effect |") }) {
				t.Errorf("the command in the inbox got no reply: %+v", w.botComments(1))
			}
			w.say(1, "/adr why %d We needed streaming.", w.row(1, "gRPC"))
			w.wantIn(w.record(branch, 1), "refunds need transactions")
			w.wantIn(w.record(branch, 2), "We needed streaming.", "Browsers need a proxy.")
		})
	}
}
