package e2e

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
)

// workflowStorm is [storm] with a workflow in place of the servers. Its runs are
// dropped, repeated, overtaken and killed.
func workflowStorm(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute+time.Duration(*conversations)*20*time.Second)
	defer cancel()
	// A workflow's own limit would last an hour, which the test cannot wait out.
	gh := must(githubtest.Start(githubtest.Options{Dir: t.TempDir(), RateLimit: 15000}))
	t.Cleanup(gh.Close)
	d := &dice{rand: rand.New(rand.NewPCG(*seed, 0))}
	runner := startRunner(t, gh)
	net := &network{ctx: ctx, dice: d, replicas: []*replica{{url: runner.URL}}}
	front := httptest.NewServer(net)
	defer front.Close()
	gh.Webhooks.SetURL(front.URL)

	faults := append(injectFaults(gh, d), injectPushFaults(gh, d)...)
	teams := newTeams(ctx, t, gh, d)
	var background sync.WaitGroup
	for _, team := range teams {
		team.repo.SetWorkflowPulls(true)
		team.runner = runner
	}
	calm, stopKilling := context.WithCancel(ctx)
	background.Go(func() {
		for pause(calm, time.Duration(500+d.below(6000))*time.Millisecond) {
			runner.Kill(d.below(1000))
		}
	})
	talkAll(teams, 2)
	stopKilling()
	background.Wait()
	failed := removeFaults(faults)
	for _, team := range teams {
		team.verify()
	}
	cancel()
	net.late.Wait()
	killed := len(slices.DeleteFunc(runner.Jobs(), func(job githubtest.Job) bool { return !job.Killed }))
	t.Logf("%d conversations; %d runs, of which %d were killed; %d failed calls; events: %d dropped, %d repeated, %d delayed",
		len(teams)*perRepo, len(runner.Jobs()), killed, failed, net.dropped.Load(), net.repeated.Load(), net.delayed.Load())
	if killed == 0 || failed == 0 {
		t.Error("nothing went wrong, so nothing was tested")
	}
}

// injectPushFaults fails some pushes of the state, before and after they take effect.
func injectPushFaults(gh *githubtest.Server, d *dice) (all []*githubtest.Injection) {
	for _, afterWrite := range []bool{false, true} {
		all = append(all, must(gh.Inject(githubtest.Fault{
			Op: githubtest.OpPush, When: func(githubtest.Call) bool { return d.percent(2) }, Times: githubtest.Always,
			Fail: githubtest.ServerError(http.StatusBadGateway), AfterWrite: afterWrite,
		})))
	}
	return all
}

// scheduleEvery is how often a team that waits gets a scheduled run.
const scheduleEvery = 15 * time.Second

// runOnSchedule starts a run of the workflow, if there is one and the time has come.
// Nothing else follows a dropped or killed run in a repository that has gone quiet.
func (t *team) runOnSchedule() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.runner != nil && time.Since(t.scheduled) > scheduleEvery {
		t.scheduled = time.Now()
		t.runner.Start(t.repo, "schedule")
	}
}
