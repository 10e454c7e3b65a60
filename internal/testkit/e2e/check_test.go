package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// These tests are of the check run where it is required: a commit that gets
// none can never be merged.

// newGuardedWorld has a record that chose Kafka over RabbitMQ, and a guard that fails.
func newGuardedWorld(t *testing.T) *world {
	return newWorld(t, files{".github/adrbot.yml": "guard: fail\n", kafka: withKafka()[kafka]})
}

func (w *world) runsOn(commit string) []githubtest.CheckRun {
	return slices.DeleteFunc(w.repo.CheckRuns(), func(run githubtest.CheckRun) bool { return run.HeadSHA != commit })
}

// wantCheck checks the conclusion of a commit's latest run, and returns that.
func (w *world) wantCheck(commit, conclusion string) githubtest.CheckRun {
	w.Helper()
	w.waitIdle()
	runs := w.runsOn(commit)
	if len(runs) == 0 || runs[len(runs)-1].Conclusion != conclusion {
		w.Fatalf("want %s on %s, got %+v", conclusion, commit, runs)
	}
	return runs[len(runs)-1]
}

func (w *world) headOf(number int) string { return must(w.repo.Pull(number)).HeadSHA }

// unfreezing changes the Kafka record's frozen text.
func unfreezing() files {
	return files{kafka: strings.Replace(withKafka()[kafka], "We had to pick.", "We never thought about it.", 1)}
}

func TestAMergeQueueGetsItsChecks(t *testing.T) {
	w := newGuardedWorld(t)
	nix := w.open("Log Nix", "", files{"docs/decisions/0002-use-nix.md": handWritten(2, "Use Nix", "Nix.")})
	bazel := w.open("Log Bazel", "", files{"docs/decisions/0002-use-bazel.md": handWritten(2, "Use Bazel", "Bazel.")})
	w.wantCheck(w.headOf(bazel), "success")

	w.lagRefs("refs/heads/gh-readonly-queue/", 1)
	first := must(w.ada.Enqueue(nix, ""))
	w.wantCheck(first, "success")
	second := must(w.ada.Enqueue(bazel, first))
	w.wantIn(w.wantCheck(second, "failure").Summary, "0002") // only together do they clash

	w.ok(w.ada.Rerun(second, githubtest.RerunAll))
	if w.wantCheck(second, "failure"); len(w.runsOn(second)) != 2 {
		t.Errorf("after Re-run: %+v", w.runsOn(second))
	}
}

func TestAQueueEntryThatHasLeftIsNoFailure(t *testing.T) {
	w := newGuardedWorld(t)
	n := w.open("Fix a typo", "", nil)
	var queued string
	w.unheard(func() {
		queued = must(w.ada.Enqueue(n, ""))
		for name, commit := range w.repo.Branches() {
			if commit == queued {
				w.ok(w.ada.DeleteBranch(name))
			}
		}
	})
	if runs := w.runsOn(queued); len(runs) > 0 {
		t.Errorf("runs: %+v", runs)
	}
}

func TestACheckWaitsForThePullRequestsRef(t *testing.T) {
	w := newGuardedWorld(t)
	w.lagRefs("refs/pull/", 4)
	n := w.openFork()
	w.wantCheck(w.headOf(n), "success")
	w.wantCheck(must(w.ada.CommitToPull(n, githubtest.Change{Files: unfreezing()})), "failure")
}

func TestAStackedPullRequestIsCheckedAgainstItsBase(t *testing.T) {
	w := newGuardedWorld(t)
	below := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Reword", Head: "stack", Changes: []githubtest.Change{{Files: unfreezing()}}}))
	above := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Add code", Base: "stack", Changes: []githubtest.Change{{Files: files{"a.go": "a"}}}}))
	w.wantCheck(w.headOf(below), "failure")
	w.wantCheck(w.headOf(above), "success")

	w.ok(w.ada.Retarget(above, "main")) // now it brings the change below it too
	w.wantCheck(w.headOf(above), "failure")
}

func TestRerunMakesANewRun(t *testing.T) {
	w := newGuardedWorld(t)
	for _, n := range []int{w.open("Fix a typo", "", nil), w.openFork()} {
		commit := w.headOf(n)
		w.wantCheck(commit, "success")
		for i, button := range []githubtest.RerunButton{githubtest.RerunOne, githubtest.RerunAll} {
			w.ok(w.ada.Rerun(commit, button))
			if w.wantCheck(commit, "success"); len(w.runsOn(commit)) != i+2 {
				t.Errorf("#%d after %s: %+v", n, button, w.runsOn(commit))
			}
		}
	}
}

func TestACorrectedTitleIsCheckedAgain(t *testing.T) {
	w := newGuardedWorld(t)
	n := w.open("Replace Kafka with RabbitMQ", "", nil)
	w.wantCheck(w.headOf(n), "failure")
	w.ok(w.ada.Edit(n, "Tune the consumers", ""))
	w.wantCheck(w.headOf(n), "success")
}

func TestACheckThatIsGivenUpReportsThat(t *testing.T) {
	w := newGuardedWorld(t)
	w.push("main", files{"a.go": "a"}) // so that the settings are known
	outage := must(w.gh.Inject(githubtest.Fault{Op: githubtest.OpFetch, Times: githubtest.Always, Fail: githubtest.ServerError(http.StatusBadGateway)}))
	commit := w.headOf(w.open("Fix a typo", "", nil))
	w.quiet()
	outage.Remove()
	w.ok(w.ada.Rerun(commit, githubtest.RerunOne))
	w.quiet()

	runs := w.runsOn(commit)
	if len(runs) != 2 || runs[0].Conclusion != "failure" || runs[1].Conclusion != "success" {
		t.Fatalf("runs: %+v", runs)
	}
	w.wantIn(runs[0].Summary, "Re-run")
}
