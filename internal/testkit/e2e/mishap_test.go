package e2e

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestACommandInAnEmptyRepositoryIsAnswered(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/empty", nil)
	w.ok(w.gh.Install(w.repo))
	w.wantIn(w.say(must(w.ada.OpenIssue("Start a log", "")), "/adr setup"), "no commits")
}

func TestACommandOutlivesARenameOfTheDefaultBranch(t *testing.T) {
	w := newWorld(t, nil)
	w.repo = w.addRepo("acme/renamed", githubtest.RepoSpec{Files: files{"README.md": "# Shop\n"}})
	n := must(w.repo.As("ada").OpenIssue("Start a log", ""))
	w.unheard(func() {
		must(w.repo.As("ada").Comment(n, "/adr setup"))
		held := w.gh.Webhooks.Held()[0]
		w.ok(w.gh.Webhooks.Drop(held.GUID))
		w.gh.Webhooks.Send(held.Event, []byte(strings.ReplaceAll(string(held.Payload), `"main"`, `"master"`)))
	})
	w.recordPull()
}

func TestAnUnreadableFileIsReportedOnce(t *testing.T) {
	w := newWorld(t, nil)
	deep := strings.Repeat("> ", 40)
	w.push("main", files{"handoff/deep.md": deep + "x"})
	w.ok(w.ada.Close(w.issue().Number))
	w.push("main", files{"handoff/deep.md": deep + "y"})
	if issue := w.issue(); issue.Open || len(w.botComments(issue.Number)) != 1 {
		t.Errorf("the issue is %+v, with %+v", issue, w.botComments(issue.Number))
	}
}

func TestTheServersLogHoldsNoTextOfARepository(t *testing.T) {
	w := newWorld(t, nil)
	w.land("Add the handoff", "", files{"handoff/merger-with-globex.md": strings.Repeat("> ", 40) + "x"})
	w.wantIn(w.log.String(), "was not read")
	w.wantNotIn(w.log.String(), "globex")
}

func TestAThreadThatKeepsFailingHoldsUpNoOther(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	must(w.gh.Inject(githubtest.Fault{
		Op: "issues/update-comment", Times: githubtest.Always, Fail: githubtest.ServerError(500),
		When: func(c githubtest.Call) bool { return strings.Contains(c.Body, "lib/pq") },
	}))
	must(w.ada.Comment(first, "/adr set 1 cost A new API."))
	must(w.ada.Comment(second, "/adr accept"))
	w.quiet()
	said := w.botComments(second)
	if len(said) != 2 {
		t.Fatalf("want a table and one reply: %+v", said)
	}
	w.wantIn(said[1].Body, "Recorded as")
	must(w.bo.Merge(w.recordPull().Number, githubtest.MergeSpec{}))
	w.quiet()
	w.wantIn(w.table(second).Body, "merged in")
}

func TestATransferredIssueIsReplaced(t *testing.T) {
	w := newWorld(t, nil)
	w.push("main", files{"handoff/march.md": handoff})
	old := w.issue().Number
	// GitHub redirects to the issue in its new repository, where it is another's.
	other := must(w.bo.OpenIssue("Elsewhere", ""))
	must(w.gh.Inject(githubtest.Fault{
		Op: "issues/get", Times: githubtest.Always, When: func(c githubtest.Call) bool { return strings.HasSuffix(c.Path, fmt.Sprint("/", old)) },
		Fail: &githubtest.Failure{Status: 301, Header: map[string][]string{"Location": {fmt.Sprintf("%s%s/repos/acme/shop/issues/%d", w.gh.URL, githubtest.APIPath, other)}}},
	}))
	w.push("main", files{"handoff/april.md": "## Decisions Made\n- Use Redis instead of Memcached for sessions.\n"})
	w.wantSilence(other)
}

func TestALongTitleStillGetsItsPullRequest(t *testing.T) {
	w := newWorld(t, nil)
	w.say(w.landPgx(), "/adr set 1 title Use pgx%s\n/adr accept 1", strings.Repeat(" [é]", 48))
	w.recordPull()
}

func TestARequiredGuardAlwaysReports(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "guard: fail\n"})
	w.open("Fix a typo", "", nil)
	if w.waitIdle(); len(w.repo.CheckRuns()) != 1 {
		t.Errorf("check runs: %+v", w.repo.CheckRuns())
	}
}

func TestAQueueLandsSeveralPullRequestsInOnePush(t *testing.T) {
	w := newWorld(t, nil)
	pulls := []int{
		w.open("Add the handoff", "", files{"handoff/march.md": handoff}),
		w.open("Add another", "", files{"handoff/april.md": "## Decisions Made\n- Use Redis instead of Memcached for sessions.\n"}),
	}
	w.waitIdle()
	before := w.repo.Branches()["main"]
	w.unheard(func() {
		for _, n := range pulls {
			must(w.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash, Lag: 5}))
		}
		held := w.gh.Webhooks.Held() // push, merge, push, merge
		w.ok(w.gh.Webhooks.Drop(held[0].GUID))
		w.ok(w.gh.Webhooks.Drop(held[2].GUID))
		between := must(w.repo.Pull(pulls[0])).MergeSHA
		w.ok(w.gh.Webhooks.Release(w.gh.Webhooks.Send("push", []byte(strings.ReplaceAll(string(held[2].Payload), between, before)))))
	})
	w.wantIn(w.table(pulls[0]).Body, "3 found")
	w.wantIn(w.table(pulls[1]).Body, "1 found")
	if issues := w.repo.Issues(); len(issues) > 0 {
		t.Errorf("the push opened %+v", issues)
	}
}
