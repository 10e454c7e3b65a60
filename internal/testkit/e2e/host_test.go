package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// These tests are of records that are told on an open pull request.

const tellRedis = "/adr new Redis over Memcached because we need expiry events\n/adr accept"

func (w *world) openFork() int {
	return must(w.repo.As("cy").OpenPull(githubtest.PullSpec{Title: "Add things", Fork: true, Changes: []githubtest.Change{{Files: files{"a.go": "a"}}}}))
}

func TestAStackedPullRequestsRecordWaitsForItsMerge(t *testing.T) {
	w := newWorld(t, nil)
	w.ok(w.ada.Push("stack", "main"))
	host := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Add sessions", Base: "stack", Changes: []githubtest.Change{{Files: files{"a.go": "a"}}}}))
	w.say(host, tellRedis)
	w.merge(host)
	w.say(w.landPgx(), "/adr accept")
	w.mergeRecords()
	w.merge(must(w.ada.OpenPull(githubtest.PullSpec{Title: "Land the stack", Head: "stack"})))
	w.wantRecords("main", 1, 2)
}

func TestAnOpenPullRequestOutlivesTheDatabase(t *testing.T) {
	w := newWorld(t, nil)
	w.say(w.landPgx(), "/adr accept")
	host := w.open("Add sessions", "", files{"sessions.go": "package shop"})
	w.say(host, "/adr new Nix over Homebrew because builds must repeat")
	w.loseDatabase()
	w.say(host, tellRedis)
	w.wantIn(w.record(must(w.repo.Pull(host)).Head, 2), "Redis")
}

func TestAnAnswerHandedOnDuringAFailedWriteIsKept(t *testing.T) {
	w := newWorld(t, nil)
	host := w.openFork()
	w.say(host, tellRedis)
	n := w.landPgx()
	must(w.gh.Inject(githubtest.Fault{Op: "git/create-ref", Fail: githubtest.ServerError(502), AfterWrite: true, Before: func() {
		must(w.bo.Merge(host, githubtest.MergeSpec{}))
	}}))
	w.say(n, "/adr accept")
	w.wantRecords(branch, 1, 2)
}

func TestAPullRequestThatGitHubRemovedHoldsUpNoOther(t *testing.T) {
	w := newWorld(t, nil)
	host := w.openFork()
	w.say(host, tellRedis)
	must(w.gh.Inject(githubtest.Fault{
		Op: "pulls/get", Times: githubtest.Always, Fail: &githubtest.Failure{Status: http.StatusNotFound, Message: "Not Found"},
		When: func(c githubtest.Call) bool { return strings.HasSuffix(c.Path, fmt.Sprint("/", host)) },
	}))
	w.say(w.landPgx(), "/adr accept")
	w.wantRecords(branch, 1)
}
