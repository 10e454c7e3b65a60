package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// later adds a repository that the App is not installed on yet, and makes it the world's.
func (w *world) later(name string, tree files) {
	w.repo = w.addRepo(name, githubtest.RepoSpec{Files: tree, Hidden: true})
	w.ada, w.bo = w.repo.As("ada"), w.repo.As("bo")
}

func TestInstallingListsDocumentsHistoryAndPullRequests(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/old", files{"handoff/march.md": handoff, "package.json": `{"dependencies": {"moment": "2.0.0"}}`})
	must(w.ada.Commit("main", githubtest.Change{Message: "Switch date library", Files: files{"package.json": `{"dependencies": {"dayjs": "1.0.0"}}`}}))
	pull := w.landPgx()
	w.land("Fix a typo", "", nil)
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()

	n := w.issue().Number
	table := w.table(n).Body
	w.wantIn(table, "5 found", "dayjs", "gRPC", fmt.Sprintf("[#%d]", pull))
	w.wantNotIn(table, "UNCONFIRMED", "Reading")
	w.wantSilence(pull)

	w.say(n, "/adr accept\n/adr decline %d,%d,%d", w.row(n, "dayjs"), w.row(n, "gRPC"), w.row(n, "Terraform"))
	w.mergeRecords()
	w.wantRecords("main", 1, 2)
	w.wantIn(w.say(n, "/adr scan"), "Decision log is current.")
}

func TestInstallingOnAQuietOrEmptyRepositoryOpensNoIssue(t *testing.T) {
	w := newWorld(t, nil)
	for name, tree := range map[string]files{"acme/quiet": {"main.go": "package main"}, "acme/empty": nil, "acme/no-issues": {"handoff/march.md": handoff}} {
		w.later(name, tree)
		w.repo.SetIssuesEnabled(name != "acme/no-issues")
		w.ok(w.gh.Install(w.repo))
		if w.waitIdle(); len(w.repo.Issues()) > 0 {
			t.Errorf("%s got %+v", name, w.repo.Issues())
		}
	}
}

func TestACrowdGetsIssuesOnlyWhereThereIsALogOrSettings(t *testing.T) {
	w := newWorld(t, nil)
	extra := map[int]files{0: {".github/adrbot.yml": "guard: warn\n"}, 1: {"docs/adr/0001-use-kafka.md": handWritten(1, "Use Kafka", "Kafka.")}}
	var repos []*githubtest.Repo
	for i := range 11 {
		tree := files{"handoff/march.md": handoff}
		maps.Copy(tree, extra[i])
		w.later(fmt.Sprint("acme/r", i), tree)
		repos = append(repos, w.repo)
	}
	w.ok(w.gh.Install(repos...))
	w.waitIdle()
	for i, repo := range repos {
		if want := min(len(extra[i]), 1); len(repo.Issues()) != want {
			t.Errorf("repository %d has %d issues, want %d", i, len(repo.Issues()), want)
		}
	}
}

func TestALongScanShowsProgressAndResumes(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/busy", files{"package.json": `{"dependencies": {"betaaxdb": "1"}}`})
	for i := range 12 {
		must(w.ada.Merge(w.open(fmt.Sprintf("Replace Beta%cxDB with Alpha%[1]cxDB", 'a'+i), "", files{
			"package.json": fmt.Sprintf(`{"dependencies": {"alpha%cxdb": "1"}}`, 'a'+i), fmt.Sprintf("src/%d.js", i): "x",
		}), githubtest.MergeSpec{Method: githubtest.Squash}))
	}
	w.repo.SetIssuesEnabled(false) // so that installing scans nothing
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	w.repo.SetIssuesEnabled(true)

	n := must(w.ada.OpenIssue("Our decisions", ""))
	var meanwhile string
	lists := 0
	fault := must(w.gh.Inject(githubtest.Fault{
		Op: "pulls/list", When: func(githubtest.Call) bool { lists++; return lists == 2 },
		Before: func() { meanwhile = w.table(n).Body }, Fail: githubtest.ServerError(502),
	}))
	w.gh.ResetCalls()
	must(w.ada.Comment(n, "/adr scan\n/adr check"))
	w.waitIdle()
	w.wantIn(meanwhile, "Reading pull requests: ")
	w.wantIn(w.table(n).Body, "12 found")
	w.wantNotIn(w.table(n).Body, "Reading")
	reviews := slices.DeleteFunc(w.gh.Calls(), func(c githubtest.Call) bool { return !strings.HasSuffix(c.Path, "/reviews") })
	if len(reviews) != 12 || fault.Fired() != 1 {
		t.Errorf("after %d faults, pull requests were read %d times, want once each", fault.Fired(), len(reviews))
	}
}

func TestAPlanReturnsOnceItShips(t *testing.T) {
	w := newWorld(t, files{
		"handoff/march.md": handoff, "package.json": `{"dependencies": {"express": "4"}}`,
		"docs/prd/search.md": "# Search\n\n## Rationale\n\nWe will use Meilisearch instead of Elasticsearch because it runs in 200 MB.\n",
	})
	n := must(w.ada.OpenIssue("Our decisions", ""))
	w.say(n, "/adr scan")
	w.wantIn(w.table(n).Body, "Not shipped yet: 1")
	w.say(n, "/adr accept")
	w.mergeRecords()
	w.wantIn(w.text("main", ledger), "Meilisearch", "unshipped")

	w.push("main", files{"search.js": "// a start"})
	w.gh.ResetCalls()
	if w.push("main", files{"search.js": "// an edit"}); len(w.gh.Calls()) > 0 {
		t.Errorf("an edit that can prove nothing cost %+v", w.gh.Calls())
	}

	w.push("main", files{"package.json": `{"dependencies": {"express": "4", "meilisearch": "1"}}`})
	log := w.issue().Number
	w.say(log, "/adr accept %d", w.row(log, "Meilisearch"))
	w.wantIn(w.record(branch, 2), "it runs in 200 MB")
	w.wantNotIn(w.text(branch, ledger), "Meilisearch")
}
