package server

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
)

// has reports which traces the server has of a repository.
func (w *world) has(repo *githubtest.Repo) (known, clone bool) {
	_, err := os.Stat(w.cloneOf(repo))
	return got(w.server.store.Repo(w.Context(), repo.ID()))(w).ID != 0, err == nil
}

func TestInstallingOpensTheIssueAndUninstallingDeletesEverything(t *testing.T) {
	w := newWorld(t)
	other, shop := w.repo("other/shop"), w.repo("acme/shop")
	empty := got(w.gh.CreateRepo("acme/empty", githubtest.RepoSpec{}))(w)
	w.decide(shop)
	w.must(w.gh.Uninstall("acme"))
	w.wantTable(other, w.start().decide(other))
	w.must(w.gh.Install(shop, empty))
	w.waitIdle()
	if len(shop.Issues()) != 1 || len(empty.Issues()) != 0 || len(got(w.server.SetAside(t.Context()))(w)) > 0 {
		t.Fatalf("issues = %v\n%s", shop.Issues(), w.log.String())
	}
	w.must(w.server.store.Save(t.Context(), shop.ID(), map[string][]byte{"answer": []byte("x")}))

	w.must(w.gh.Uninstall("acme"))
	w.waitIdle()
	for repo, want := range map[*githubtest.Repo]bool{shop: false, empty: false, other: true} {
		if known, clone := w.has(repo); known != want || clone != want {
			t.Errorf("%s: known %v, clone %v", repo.FullName(), known, clone)
		}
	}
	if left := got(w.server.store.Load(t.Context(), shop.ID(), "answer"))(w); left != nil {
		t.Error("a document outlived the installation")
	}
}

func TestOnlyARemovalThatStillHoldsDeletes(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	w.wantTable(shop, w.start().decide(shop))
	w.gh.Webhooks.Hold()
	shop.Remove()
	late := w.gh.Webhooks.Held()[0].GUID
	w.must(errors.Join(w.gh.Webhooks.Drop(late), w.gh.Install(shop)))
	w.gh.Webhooks.Resume()
	w.waitIdle()
	w.must(w.gh.Webhooks.Redeliver(late))
	w.waitIdle()
	if known, clone := w.has(shop); !known || !clone {
		t.Fatal("a late removal was believed")
	}
	shop.Remove()
	w.waitIdle()
	if known, clone := w.has(shop); known || clone {
		t.Errorf("known %v, clone %v", known, clone)
	}
}

func TestAProxyThatFindsNothingDeletesNothing(t *testing.T) {
	w := newWorld(t)
	w.config.Attempts = 1
	shop := w.repo("acme/shop")
	w.wantTable(shop, w.start().decide(shop))
	got(w.gh.Inject(githubtest.Fault{Times: githubtest.Always, Fail: &githubtest.Failure{Status: http.StatusNotFound}}))(w)
	w.must(shop.Rename("store"))
	w.waitIdle()
	if known, clone := w.has(shop); !known || !clone {
		t.Errorf("known %v, clone %v", known, clone)
	}
}

func TestEventsUnderAnOldNameAreStillWorked(t *testing.T) {
	for name, move := range map[string]func(*githubtest.Repo) error{
		"renamed":     func(r *githubtest.Repo) error { return r.Rename("store") },
		"transferred": func(r *githubtest.Repo) error { return r.Transfer("buyer") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			shop := w.repo("acme/shop")
			w.start().gh.Webhooks.Hold()
			n := w.decide(shop)
			w.must(move(shop))
			held := w.gh.Webhooks.Held()
			w.must(w.gh.Webhooks.Release(held[len(held)-1].GUID))
			w.gh.Webhooks.Resume()
			w.wantTable(shop, n)
			known := got(w.server.store.Repo(t.Context(), shop.ID()))(w)
			if known.Owner+"/"+known.Name != shop.FullName() || !strings.Contains(shop.Comments(n)[0].Body, shop.FullName()) {
				t.Errorf("known as %+v, in\n%s", known, shop.Comments(n)[0].Body)
			}
		})
	}
}

// TestEventsBeforeATransferOutliveIt has events in their true order, but worked
// only once the old installation has lost the repository.
func TestEventsBeforeATransferOutliveIt(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	w.start().gh.Webhooks.Hold()
	n := w.decide(shop)
	w.must(shop.Transfer("buyer"))
	outage := got(w.gh.Inject(githubtest.Fault{Times: githubtest.Always, Fail: githubtest.Disconnect()}))(w)
	w.gh.Webhooks.Resume()
	w.must(w.gh.Webhooks.Wait(t.Context()))
	outage.Remove()
	w.wantTable(shop, n)
}

func TestSuspensionPausesAndArchivingRests(t *testing.T) {
	w := newWorld(t)
	shop, old := w.repo("acme/shop"), w.repo("museum/old")
	w.start().gh.Webhooks.Hold()
	n, unseen := w.decide(shop), w.decide(old)
	old.SetArchived(true)
	held := w.gh.Webhooks.Held()
	w.must(errors.Join(w.gh.Webhooks.Release(held[len(held)-1].GUID), w.gh.SetSuspended("acme", true)))
	w.gh.Webhooks.Resume()
	w.waitIdle()
	w.wantMetric("adrbot_inbox_paused 3")
	w.must(w.gh.SetSuspended("acme", false))
	w.wantTable(shop, n)
	for _, call := range w.gh.Calls() {
		if strings.Contains(call.Path, "museum") {
			t.Errorf("an archived repository was worked on: %s %s, for %d", call.Method, call.Path, unseen)
		}
	}
}

func TestBackfillThatIsOutOfBudgetDoesNotDelayACommand(t *testing.T) {
	w := newWorld(t)
	w.config.Unpaced = false
	shop := w.repo("acme/shop")
	n := w.start().decide(shop)
	w.wantTable(shop, n)
	for range 300 {
		w.must(w.server.store.AddWrite(t.Context(), shop.InstallationID(), time.Now().Add(-5*time.Minute)))
	}
	listed := make([]string, 500)
	for i := range listed {
		listed[i] = fmt.Sprintf(`{"id": %d, "full_name": "acme/r%[1]d"}`, i+1)
	}
	w.gh.ResetCalls()
	w.gh.Webhooks.Send("installation_repositories", fmt.Appendf(nil,
		`{"action": "added", "installation": {"id": %d}, "repositories_added": [%s]}`, shop.InstallationID(), strings.Join(listed, ",")))
	got(shop.As("ada").Comment(n, "/adr accept"))(w)
	w.eventually("the record pull request", func() bool { return len(shop.Pulls()) == 2 })
	if counts := got(w.server.store.Counts(t.Context()))(w); counts.Pending < 500 {
		t.Errorf("the backfill did not wait: %+v", counts)
	}
	for _, call := range w.gh.Calls() {
		if !strings.HasPrefix(call.Path, "/repos/acme/shop/") {
			t.Errorf("the backfill called %s", call.Path)
		}
	}
}
