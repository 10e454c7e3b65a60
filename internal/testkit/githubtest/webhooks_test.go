package githubtest_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func TestPullRequestEvents(t *testing.T) {
	f := setUp(t)
	in := f.listen()
	n := f.openPull("topic")
	check(f.ada.Edit(n, "", "Why"))
	must(f.ada.CommitToPull(n, adding("more")...))
	check(f.setState(n, "closed"))
	check(f.ada.Reopen(n))
	in.expect("push by ada", "opened by ada", "edited by ada", "push by ada", "synchronize by ada", "closed by adrbot[bot]", "reopened by ada")

	sha := must(f.repo.As("root").Merge(n, githubtest.MergeSpec{Method: githubtest.Squash}))
	events := in.expect("push by root", "closed by root")
	closed := events[1].(*github.PullRequestEvent)
	equal(t, []any{events[0].(*github.PushEvent).GetAfter(), closed.GetPullRequest().GetMergeCommitSHA()}, []any{sha, sha})
	equal(t, []any{closed.GetPullRequest().GetMerged(), closed.GetInstallation().GetID(), closed.GetRepo().GetID()},
		[]any{true, f.repo.InstallationID(), f.repo.ID()})
}

func TestPushEvents(t *testing.T) {
	f := setUp(t)
	in := f.listen()
	must(f.ada.Commit("topic",
		githubtest.Change{Message: "Nothing"},
		githubtest.Change{Files: files{"new": "", "README.md": ""}, Delete: []string{"docs/a.md"}}))
	must(f.ada.Commit("topic", githubtest.Change{Amend: true, Message: "Reworded"}))
	check(f.ada.DeleteBranch("topic"))
	var summary []string
	for _, event := range in.expect("push by ada", "push by ada", "push by ada") {
		e := event.(*github.PushEvent)
		equal(t, []string{e.GetRef(), e.GetPusher().GetName()}, []string{"refs/heads/topic", "ada"})
		summary = append(summary, fmt.Sprint(len(e.Commits), e.GetCreated(), e.GetForced(), e.GetDeleted(), e.HeadCommit == nil))
		if c := e.HeadCommit; c != nil {
			equal(t, [][]string{c.Added, c.Modified, c.Removed}, [][]string{{"new"}, {"README.md"}, {"docs/a.md"}})
		}
	}
	equal(t, summary, []string{"2 true false false false", "1 false true false false", "0 false false true true"})
}

func TestCommentEvents(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	in := f.listen()
	const table = "- [ ] Log row 1\n- [ ] Log row 2\n"
	id := got(f.comment(n, table)).GetID()
	fails(t, f.ada.Tick(id, "Log row"), "2 empty boxes")
	check(f.ada.Tick(id, "row 2"))
	check(f.repo.As("root").EditComment(id, "Gone"))
	check(f.ada.DeleteComment(id))
	events := in.expect("comment created by adrbot[bot]", "comment edited by ada", "comment edited by root", "comment deleted by ada")
	equal(t, events[0].(*github.IssueCommentEvent).GetSender().GetType(), "Bot")
	tick := events[1].(*github.IssueCommentEvent)
	equal(t, []any{tick.GetChanges().GetBody().GetFrom(), tick.GetComment().GetBody(), tick.GetComment().GetUser().GetLogin(), tick.GetIssue().IsPullRequest()},
		[]any{table, "- [ ] Log row 1\n- [x] Log row 2\n", githubtest.BotLogin, true})

	check(f.gh.SetSuspended(owner, true))
	must(f.ada.Comment(n, "Unheard"))
	check(f.gh.SetSuspended(owner, false))
	f.gh.Grant("issues", githubtest.None)
	must(f.ada.Comment(n, "Unheard"))
	in.expect()
}

func TestHoldingDeliveries(t *testing.T) {
	f := setUp(t)
	n := must(f.ada.OpenIssue("Question", ""))
	in, hooks := f.listen(), f.gh.Webhooks
	hooks.Hold()
	for _, login := range []string{"a", "b", "c"} {
		must(f.repo.As(login).Comment(n, "Hello"))
	}
	in.expect()
	held := hooks.Held()
	check(hooks.Release(held[2].GUID))
	check(hooks.Drop(held[1].GUID))
	fails(t, hooks.Release(held[1].GUID), "not held")
	hooks.Resume()
	check(hooks.Redeliver(held[2].GUID))
	hooks.Send("push", []byte("{"))
	in.expect("comment created by c", "comment created by a", "comment created by c")
	equal(t, in.guids, []string{held[2].GUID, held[0].GUID, held[2].GUID})
	var statuses [][]int
	for _, d := range hooks.Deliveries() {
		statuses = append(statuses, d.Statuses)
	}
	equal(t, statuses, [][]int{{202}, nil, {202, 202}, {400}})
}

func TestSlowAppBlocksNothing(t *testing.T) {
	f, gate := setUp(t), make(chan struct{})
	n := must(f.ada.OpenIssue("Question", ""))
	app := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-gate }))
	defer app.Close()
	f.gh.Webhooks.SetURL(app.URL)
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() { got(f.comment(n, "From the App")) })
		writers.Go(func() { must(f.ada.Comment(n, "From ada")) })
	}
	writers.Wait()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	err := f.gh.Webhooks.Wait(cancelled)
	close(gate)
	equal(t, errors.Is(err, context.Canceled), true)
	check(f.gh.Webhooks.Wait(t.Context()))
	equal(t, f.gh.Webhooks.Deliveries()[7].Statuses, []int{200})
}
