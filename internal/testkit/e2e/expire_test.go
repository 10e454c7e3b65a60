package e2e

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"adrbot/internal/outside/store"
	"adrbot/internal/server"
	"adrbot/internal/testkit/githubtest"
)

// restartAfter starts the server again on its database, some days from now.
// Each start catches up with every repository.
func (w *world) restartAfter(days int) {
	w.ok(w.app.Close())
	app := must(server.Start(w.Context(), server.Config{
		DataDir: w.dataDir, GitHubURL: w.gh.URL, AppID: githubtest.AppID, PrivateKey: w.gh.PrivateKey,
		WebhookSecret: githubtest.WebhookSecret, Unpaced: true, Attempts: 4, Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return time.Now().AddDate(0, 0, days) },
	}))
	w.Cleanup(func() { w.ok(app.Close()) })
	w.app = app
	w.gh.Webhooks.SetURL(app.URL + "/webhook")
	w.waitIdle()
}

// database opens the server's database beside it.
func (w *world) database() *store.Store {
	db := must(store.Open(w.Context(), "", w.dataDir))
	w.Cleanup(func() { w.ok(db.Close()) })
	return db
}

func (w *world) wantStoredThreads(numbers ...int) {
	w.Helper()
	var want []string
	for _, number := range numbers {
		want = append(want, fmt.Sprint("thread/", number))
	}
	slices.Sort(want)
	if got := must(w.database().Names(w.Context(), w.repo.ID(), "thread/", "", 1000)); !slices.Equal(got, want) {
		w.Fatalf("the database holds %q, want %q", got, want)
	}
}

func TestAnIdleConversationIsDeletedUnlessItHoldsWhatSomeoneSaid(t *testing.T) {
	w := newWorld(t, nil)
	finished := w.landPgx()
	w.say(finished, "/adr accept")
	w.mergeRecords()
	unanswered := w.landVite()
	edited := w.land("Switch from Jest to Vitest", "We switch to Vitest because Jest needs its own build.", nil)
	w.say(edited, "/adr set 1 title Test with Vitest")
	unmerged := w.land("Switch from npm to pnpm", "We switch to pnpm because npm installs took ten minutes.", nil)
	w.say(unmerged, "/adr accept")
	w.push("main", files{"handoff/march.md": handoff})
	issue := w.issue().Number

	w.restartAfter(85)
	w.wantStoredThreads(finished, unanswered, edited, unmerged, issue)
	w.restartAfter(95)
	w.wantStoredThreads(edited, unmerged, issue)

	w.wantIn(w.say(unanswered, "/adr accept 1"), "Nothing was written", "webpack rebuilds took a minute")
	w.say(unanswered, "/adr accept 1")
	w.wantIn(w.record(branch, 3), "webpack rebuilds took a minute")
	w.wantIn(w.say(finished, "/adr accept 1"), "already logged")
	w.say(edited, "/adr accept 1")
	w.wantIn(w.record(branch, 4), "Test with Vitest")
	w.wantRecords(branch, 1, 2, 3, 4)
}

func TestConversationsOfAnEarlierVersionAreKeptForTheFullTimeAndThenAllSwept(t *testing.T) {
	const threads = 250 // more than one catch-up looks at
	w := newWorld(t, nil)
	w.land("Fix a typo", "", nil)
	documents, numbers := map[string][]byte{}, []int(nil)
	for n := 1000; n < 1000+threads; n++ {
		documents[fmt.Sprint("thread/", n)] = fmt.Appendf(nil, `{"conversation":{"thread":%d,"revision":0},"on_pull":true}`, n)
		numbers = append(numbers, n)
	}
	w.ok(w.database().Save(t.Context(), w.repo.ID(), documents))
	w.restartAfter(500)
	w.restartAfter(500)
	w.wantStoredThreads(numbers...)
	w.restartAfter(600)
	w.restartAfter(600)
	w.wantStoredThreads()
}

func TestALongConversationGoesOnAfterItForgetsItsOldestRows(t *testing.T) {
	const rows, page = 180, 20
	w := newWorld(t, manyHandoffs(rows+1))
	n := must(w.ada.OpenIssue("Our decisions", ""))
	w.say(n, "/adr scan")
	for first := 1; first <= rows; first += page {
		w.say(n, "/adr decline %d-%d\n/adr more", first, first+page-1)
	}
	w.mergeRecords()
	w.wantIn(w.say(n, "/adr accept 1"), "There is no row 1")
	w.say(n, "/adr scan")
	w.wantIn(w.say(n, "/adr accept 1"), "Row 1 is in the ledger")
	w.say(n, "/adr accept %d", rows+1)
	w.wantRecords(branch, 1)
}

// manyHandoffs hold so many decisions, each with its reason.
func manyHandoffs(decisions int) files {
	handoffs := files{}
	for i := range decisions {
		name := fmt.Sprintf("handoff/%04d.md", i/20)
		if handoffs[name] == "" {
			handoffs[name] = "# Handoff\nDate: 2026-03-02\n\n## Decisions Made\n"
		}
		handoffs[name] += fmt.Sprintf("- Use `tool%d` instead of `rival%[1]d` for service%[1]d because it halves the build time of service%[1]d.\n", i)
	}
	return handoffs
}
