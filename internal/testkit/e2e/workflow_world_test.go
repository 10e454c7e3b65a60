package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"adrbot/internal/action"
	"adrbot/internal/testkit/githubtest"
)

// jobVariable holds the length of the lease with which the test binary becomes a
// run of the workflow.
const jobVariable = "ADRBOT_TEST_JOB"

// testLease is short, so that a test does not wait long for a run that it has killed.
const testLease = 6 * time.Second

func runAsJob(lease string) (exitCode int) {
	settings, err := action.ReadSettings(os.Getenv)
	if err == nil {
		settings.Lease = must(time.ParseDuration(lease))
		err = action.Run(context.Background(), settings, os.Stdout)
	}
	if err != nil {
		fmt.Println("adrbot:", strings.ReplaceAll(err.Error(), "\n", "\nadrbot: "))
		return 2
	}
	return 0
}

func startRunner(tb testing.TB, gh *githubtest.Server) *githubtest.Runner {
	runner := gh.StartRunner(func() *exec.Cmd {
		cmd := exec.CommandContext(tb.Context(), must(os.Executable()))
		// The race detector would otherwise wait a second at each exit.
		cmd.Env = append(os.Environ(), jobVariable+"="+testLease.String(), "ADRBOT_LOGIN=", "GORACE=atexit_sleep_ms=0")
		return cmd
	})
	tb.Cleanup(runner.Close)
	return runner
}

// newWorkflowWorld is a repository that has the workflow, and no App.
func newWorkflowWorld(tb testing.TB, tree files) *world {
	tb.Helper()
	w := newUnwatchedWorld(tb, tree)
	w.startWorkflow()
	return w
}

func (w *world) startWorkflow() {
	w.repo.SetWorkflowPulls(true)
	w.runner, w.jobsSeen = startRunner(w, w.gh), 0
	w.gh.Webhooks.SetURL(w.runner.URL)
}

// newJobs waits for the jobs, and returns those that the test has not looked at.
func (w *world) newJobs() []githubtest.Job {
	w.quiet()
	jobs := w.runner.Jobs()[w.jobsSeen:]
	w.jobsSeen += len(jobs)
	return jobs
}

func (w *world) wantJobsPassed() {
	w.Helper()
	for _, job := range w.newJobs() {
		if job.Err != nil {
			w.Fatalf("the job for a %s event ended with %v:\n%s", job.Event, job.Err, job.Output)
		}
	}
}

// onlyJob returns the one job that has run since the test last looked.
func (w *world) onlyJob() githubtest.Job {
	w.Helper()
	jobs := w.newJobs()
	if len(jobs) != 1 {
		w.Fatalf("want one job, got %+v", jobs)
	}
	return jobs[0]
}

// failedJob is [world.onlyJob] for a job that must fail, and say some things.
func (w *world) failedJob(says ...string) {
	w.Helper()
	job := w.onlyJob()
	if job.Err == nil {
		w.Fatalf("the job passed:\n%s", job.Output)
	}
	w.wantIn(job.Output, append(says, "::error::")...)
	w.wantIn(job.Summary, says...)
}

// scheduledRun runs the workflow with no event of its own, and returns its summary.
func (w *world) scheduledRun() string {
	w.Helper()
	w.runner.Start(w.repo, "schedule")
	job := w.onlyJob()
	if job.Err != nil {
		w.Fatalf("the scheduled job ended with %v:\n%s", job.Err, job.Output)
	}
	return job.Summary
}

// dropRuns does things whose runs are dropped, and returns their deliveries.
func (w *world) dropRuns(act func()) []githubtest.Delivery {
	w.gh.Webhooks.Hold()
	act()
	held := w.gh.Webhooks.Held()
	for _, d := range held {
		w.ok(w.gh.Webhooks.Drop(d.GUID))
	}
	w.gh.Webhooks.Resume()
	return held
}

// git runs git in the stand-in's own copy of the repository.
func (w *world) git(input string, args ...string) string {
	w.Helper()
	cmd := exec.CommandContext(w.Context(), "git", append([]string{"--git-dir", w.repo.GitDir()}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (w *world) state() files { return must(w.repo.Files(action.StateRef)) }

// setState replaces the workflow's state.
func (w *world) setState(state files) {
	script := "commit " + action.StateRef + "\ncommitter Ada <> 1 +0000\ndata 0\n"
	for name, text := range state {
		script += fmt.Sprintf("M 100644 inline %s\ndata %d\n%s\n", name, len(text), text)
	}
	w.git(script, "fast-import", "--quiet", "--force")
}
