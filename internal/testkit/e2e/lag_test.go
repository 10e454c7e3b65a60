package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
)

// These tests are of refusals and stale answers that pass by themselves.

const opToken = "apps/create-installation-access-token"

func TestANewTokenIsWaitedFor(t *testing.T) {
	for _, status := range []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			w := newWorld(t, nil)
			w.addRepo("acme/.github", githubtest.RepoSpec{Files: files{".github/adrbot.yml": "dir: decisions\n"}})
			w.gh.SetTokenLag(func() githubtest.TokenLag { return githubtest.TokenLag{Requests: 2, Status: status} })
			n := w.landPgx() // git meets the first token
			w.gh.ExpireTokens()
			w.say(n, "/adr accept") // and the API the second
			w.wantIn(w.text(branch, "decisions/0001-"), "pgx")
			if turned := w.gh.TurnedAway(); turned != 6 {
				t.Errorf("%d requests were turned away, want two for each of three tokens", turned)
			}
		})
	}
}

// holdAnAnswer leaves the Vite decision waiting behind an approved pull request,
// where only the database knows of it.
func (w *world) holdAnAnswer() {
	w.Helper()
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	w.ok(w.bo.Review(w.recordPull().Number, githubtest.Approved, ""))
	w.say(second, "/adr accept")
}

func TestAPassingNotFoundDeletesNothing(t *testing.T) {
	for name, fault := range map[string]githubtest.Fault{
		"the repository, once":       {Op: "repos/get"},
		"the repository, for longer": {Op: "repos/get", Times: 3},
		"the token, once":            {Op: opToken},
		"the token, for longer":      {Op: opToken, Times: 3},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.holdAnAnswer()
			fault.Fail = githubtest.NotFound()
			injected := must(w.gh.Inject(fault))
			w.ok(w.repo.Rename("store"))
			w.waitIdle()
			w.mergeRecords()
			w.wantIn(w.record(w.recordPull().HeadSHA, 2), "Vite")
			if injected.Fired() != max(fault.Times, 1) {
				t.Errorf("the fault fired %d times", injected.Fired())
			}
		})
	}
}

func TestOneNotFoundIsNotTakenForADeletion(t *testing.T) {
	for _, op := range []string{"issues/update-comment", "pulls/get", "repos/get-collaborator-permission-level"} {
		t.Run(op, func(t *testing.T) {
			w := newWorld(t, nil)
			n := w.landPgx()
			must(w.gh.Inject(githubtest.Fault{Op: op, Fail: githubtest.NotFound()}))
			w.say(n, "/adr accept")
			w.wantIn(w.table(n).Body, "Recorded as [0001]")
		})
	}
}

func TestOneRefusalOfTheAppItselfLosesNoTable(t *testing.T) {
	for op, failure := range map[string]*githubtest.Failure{
		"apps/get-authenticated": githubtest.NotFound(),
		opToken:                  {Status: http.StatusForbidden, Message: "Forbidden"},
	} {
		t.Run(op, func(t *testing.T) {
			w := newWorld(t, nil)
			fault := must(w.gh.Inject(githubtest.Fault{Op: op, Fail: failure}))
			w.wantIn(w.table(w.landPgx()).Body, "1 found")
			if fault.Fired() != 1 {
				t.Error("nothing failed")
			}
		})
	}
}

func TestAPersonWhomGitHubDoesNotFindIsDenied(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	must(w.gh.Inject(githubtest.Fault{Op: "repos/get-collaborator-permission-level", Times: githubtest.Always, Fail: githubtest.NotFound()}))
	if reply, reaction := w.sayAs(w.repo.As("stranger"), n, "/adr accept"); reply != "" || reaction != "-1" {
		t.Errorf("the stranger got %q and the reply %q", reaction, reply)
	}
}

func TestAPassing422DropsNothing(t *testing.T) {
	for name, failure := range map[string]*githubtest.Failure{
		"node": githubtest.UnresolvedNode(), "issue": githubtest.IssueNotFound(), "quick": githubtest.SubmittedTooQuickly(time.Second),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{".github/adrbot.yml": "pr:\n  labels: [docs]\n"})
			for _, op := range []string{"issues/create-comment", "issues/add-labels", "pulls/request-reviewers"} {
				must(w.gh.Inject(githubtest.Fault{Op: op, Fail: failure}))
			}
			w.push("main", files{"handoff/march.md": handoff})
			n := w.issue().Number
			w.wantIn(w.table(n).Body, "3 found")
			w.say(n, "/adr accept")
			if pull := w.recordPull(); fmt.Sprint(pull.Labels, pull.Reviewers) != "[docs] [ada]" {
				t.Errorf("labels %v, reviewers %v", pull.Labels, pull.Reviewers)
			}
		})
	}
}

// lagRefs has so many fetches miss each move of the refs that start with prefix.
func (w *world) lagRefs(prefix string, fetches int) {
	w.repo.SetRefLag(func(ref string) int {
		if strings.HasPrefix(ref, prefix) {
			return fetches
		}
		return 0
	})
	w.Cleanup(func() {
		if w.repo.StaleFetches() == 0 {
			w.Error("no fetch lagged, so nothing was tested")
		}
	})
}

func TestALaggingFetchIsNotADeletedRecord(t *testing.T) {
	w := newWorld(t, nil)
	pulls := []int{w.landPgx(), w.landVite(), w.landRedis()}
	w.lagRefs("refs/heads/"+branch, 4)
	for _, n := range pulls {
		w.say(n, "/adr accept")
	}
	w.push("main", withKafka())
	w.say(pulls[0], "/adr set 1 cost A new API.")
	w.mergeRecords()
	w.wantRecords("main", 1, 2, 3, 4)
	for _, n := range pulls {
		w.wantIn(w.table(n).Body, "merged in")
	}
}

func TestALaggingFetchOfTheDefaultBranchMissesNothing(t *testing.T) {
	w := newWorld(t, nil)
	w.lagRefs("refs/heads/main", 4)
	n := w.landPgx()
	w.say(n, "/adr accept")
	w.mergeRecords()
	w.wantIn(w.table(n).Body, "merged in")

	w.push("main", files{"handoff/march.md": handoff})
	w.say(w.issue().Number, "/adr accept")
	w.wantRecords(w.recordPull().HeadSHA, 1, 2)
}
