package server

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestStalledFetchesDoNotStopAnotherRepositorysMerge(t *testing.T) {
	const stalled = 8 // one for each worker
	w := newWorld(t)
	shop := w.repo("acme/shop")
	var slow []*githubtest.Repo
	for i := range stalled {
		slow = append(slow, w.repo(fmt.Sprint("acme/slow", i)))
	}
	w.start().waitIdle()
	released := make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	stall := got(w.gh.Inject(githubtest.Fault{
		Op: githubtest.OpFetch, Times: githubtest.Always,
		When:   func(call githubtest.Call) bool { return strings.Contains(call.Path, "/slow") },
		Before: func() { <-released },
	}))(w)
	var merged []int
	for _, repo := range slow {
		merged = append(merged, w.decide(repo))
	}
	w.eventually("every fetch to stall", func() bool { return stall.Fired() >= stalled })

	n := w.decide(shop)
	w.eventually("the table", func() bool { return len(shop.Comments(n)) > 0 })
	w.eventually("the metric", func() bool {
		_, metrics := w.get(w.server.URL + "/metrics")
		return strings.Contains(metrics, fmt.Sprintf("\nadrbot_slow_repositories %d\n", stalled))
	})

	release()
	for i, repo := range slow {
		w.wantTable(repo, merged[i])
	}
}
