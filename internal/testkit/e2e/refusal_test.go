package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// These tests are of refusals that last: a lock, or a part of GitHub that is turned off.

// mergeAndLock merges a pull request, and locks it before the server hears of that.
func (w *world) mergeAndLock(number int) {
	w.Helper()
	w.unheard(func() {
		must(w.ada.Merge(number, githubtest.MergeSpec{Method: githubtest.Squash}))
		w.ok(w.ada.SetLocked(number, true))
	})
}

func TestAPullRequestThatIsLockedOnMergingHasItsRowsOnTheIssue(t *testing.T) {
	w := newWorld(t, nil)
	n := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", files{
		"a.go": "a", "b.go": "b", "c.go": "c", "handoff/march.md": handoff,
	})
	w.mergeAndLock(n)
	w.wantSilence(n)

	issue := w.issue().Number
	w.wantIn(w.table(issue).Body, "4 found", "maintenance mode", "gRPC")
	said := w.botComments(issue)
	if len(said) != 2 {
		t.Fatalf("want a table and one notice: %+v", said)
	}
	w.wantIn(said[1].Body, "@ada", fmt.Sprintf("[#%d]", n), "locked")

	w.say(issue, "/adr accept %d", w.row(issue, "pgx"))
	w.wantIn(w.record(branch, 1), "maintenance mode", fmt.Sprintf("[#%d]", n))
}

func TestALockedIssueIsReplaced(t *testing.T) {
	w := newWorld(t, nil)
	w.push("main", files{"handoff/march.md": handoff})
	locked := w.issue().Number
	w.ok(w.ada.Close(locked))
	w.ok(w.ada.SetLocked(locked, true))

	w.push("main", files{"handoff/april.md": "## Decisions Made\n- Use Redis instead of Memcached for sessions.\n"})
	issues := w.repo.Issues()
	if len(issues) != 2 || issues[0].Open {
		t.Fatalf("want the locked issue left closed, and a new one: %+v", issues)
	}
	w.wantIn(w.table(issues[1].Number).Body, "Redis")
}

func TestARefusedReadCostsAMergeOnlyWhatItWouldHaveRead(t *testing.T) {
	w := newWorld(t, nil)
	must(w.gh.Inject(githubtest.Fault{Op: "pulls/list-review-comments", Times: githubtest.Always, Fail: githubtest.NotFound()}))
	w.wantIn(w.table(w.landPgx()).Body, "maintenance mode", "GitHub refused")
}

func TestARefusalDoesNotEndTheFirstScan(t *testing.T) {
	for _, op := range []string{"pulls/list", "pulls/list-reviews", "pulls/list-commits", "issues/list-comments"} {
		t.Run(op, func(t *testing.T) {
			w := newWorld(t, nil)
			w.later("acme/old", files{"handoff/march.md": handoff})
			first := w.landPgx()
			w.landVite()
			must(w.gh.Inject(githubtest.Fault{Op: op, Times: githubtest.Always, Fail: githubtest.NotFound(), When: func(c githubtest.Call) bool {
				return op == "pulls/list" || strings.Contains(c.Path, fmt.Sprintf("/%d/", first))
			}}))
			w.ok(w.gh.Install(w.repo))
			w.waitIdle()
			w.wantIn(w.table(w.issue().Number).Body, "5 found", "gRPC", "Vite", "GitHub refused")
		})
	}
}

func TestAFirstScanThatWasRefusedAndFoundNothingSaysSo(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/mirror", files{"main.go": "package main"})
	must(w.gh.Inject(githubtest.Fault{Op: "pulls/list", Times: githubtest.Always, Fail: githubtest.NotFound()}))
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	w.wantIn(w.botComments(w.issue().Number)[0].Body, "GitHub refused listing pull requests", "/adr scan")
}

func TestAScanThatIsGivenUpSaysSo(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/old", files{"handoff/march.md": handoff})
	outage := must(w.gh.Inject(githubtest.Fault{Op: "pulls/list", Times: githubtest.Always, Fail: githubtest.ServerError(http.StatusBadGateway)}))
	w.ok(w.gh.Install(w.repo))
	w.quiet()
	n := w.issue().Number
	w.wantIn(w.botComments(n)[0].Body, "could not finish reading", "/adr scan")

	outage.Remove()
	must(w.ada.Comment(n, "/adr scan"))
	w.quiet()
	w.wantIn(w.table(n).Body, "3 found")
}

func TestAHandoffIsRaisedWherePullRequestsAreTurnedOff(t *testing.T) {
	w := newWorld(t, nil)
	for _, op := range []string{"pulls/list", "repos/list-pull-requests-associated-with-commit"} {
		must(w.gh.Inject(githubtest.Fault{Op: op, Times: githubtest.Always, Fail: githubtest.NotFound()}))
	}
	w.push("main", files{"handoff/march.md": handoff})
	w.wantIn(w.table(w.issue().Number).Body, "3 found")
}
