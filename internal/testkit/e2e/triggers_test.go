package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func goMod(require string) string { return "module shop\n\ngo 1.24\n\nrequire " + require + "\n" }

func TestEveryKindOfMerge(t *testing.T) {
	for _, c := range []struct {
		method        githubtest.MergeMethod
		fork, deleted bool
	}{{githubtest.MergeCommit, false, false}, {githubtest.Squash, true, false}, {githubtest.Rebase, false, false}, {githubtest.Rebase, true, true}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			w := newWorld(t, files{"go.mod": goMod("github.com/lib/pq v1.10.9")})
			// The swap and the handoff are in early commits, which a rebase leaves
			// behind the merge commit.
			n := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Switch the database driver", Fork: c.fork, Changes: []githubtest.Change{
				{Message: "Edit the module", Files: files{"go.mod": goMod("github.com/jackc/pgx/v5 v5.5.0")}},
				{Message: "Write notes", Files: files{"handoff/march.md": handoff}},
				{Message: "Edit the code", Files: files{"db.go": "package shop"}},
			}}))
			w.push("main", files{"unrelated.go": "package shop"})
			if c.deleted {
				w.ok(w.repo.DeleteFork(n))
			}
			must(w.ada.Merge(n, githubtest.MergeSpec{Method: c.method, DeleteBranch: true, Lag: 5}))
			w.waitIdle()
			w.wantIn(w.table(n).Body, "4 found", "pgx", "lib/pq", "gRPC")
			if issues := w.repo.Issues(); len(issues) > 0 {
				t.Errorf("the merge's push opened %+v", issues)
			}
		})
	}
}

func TestOneMergeGivesOneTableInAnyOrderAndHoweverOften(t *testing.T) {
	for _, order := range []string{"push first", "merge first"} {
		t.Run(order, func(t *testing.T) {
			w := newWorld(t, nil)
			n := w.open("Add the handoff", "", files{"handoff/march.md": handoff})
			w.waitIdle()
			w.gh.Webhooks.Hold()
			must(w.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash, Lag: 5}))
			held := w.gh.Webhooks.Held()
			if order == "merge first" {
				slices.Reverse(held)
			}
			for _, d := range held {
				w.ok(w.gh.Webhooks.Release(d.GUID))
				w.waitIdle()
			}
			w.gh.Webhooks.Resume()
			for _, d := range held {
				w.ok(w.gh.Webhooks.Redeliver(d.GUID))
				w.gh.Webhooks.Send(d.Event, d.Payload) // the same again, under a new id
			}
			w.waitIdle()
			if len(w.botComments(n)) != 1 || len(w.repo.Issues()) != 0 {
				t.Errorf("comments: %+v; issues: %+v", w.botComments(n), w.repo.Issues())
			}
		})
	}
}

func TestOrdinaryPullRequestsCostLittleAndSayNothing(t *testing.T) {
	w := newWorld(t, files{"go.mod": goMod("github.com/lib/pq v1.10.8")})
	w.land("Fix a typo", "", nil) // the first also fetches a token
	for title, changed := range map[string]files{
		"Return nil instead of panicking": nil,
		"Bump lib/pq to 1.10.9":           {"go.mod": goMod("github.com/lib/pq v1.10.9")},
		"Reword the README":               {"README.md": "# The shop\n"},
	} {
		n := w.open(title, "", changed)
		w.waitIdle()
		w.gh.ResetCalls()
		w.merge(n)
		w.wantSilence(n)
		if calls := w.gh.Calls(); len(calls) > 4 || slices.ContainsFunc(calls, func(c githubtest.Call) bool { return c.Write }) {
			t.Errorf("%q cost %+v", title, calls)
		}
	}
}

func TestWhatIsNoSource(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "ignore:\n  labels: [no-adr]\n"})
	spec := func() githubtest.PullSpec {
		return githubtest.PullSpec{
			Title: "Replace lib/pq with pgx", Body: "We are moving to pgx because lib/pq is in maintenance mode.",
			Changes: []githubtest.Change{{Files: files{fmt.Sprintf("src/%d.go", len(w.repo.Pulls())): "x", "src/a.go": "a", "src/b.go": "b"}}},
		}
	}
	closed := must(w.ada.OpenPull(spec()))
	w.ok(w.ada.Close(closed))

	w.push("release", files{"x": "x"})
	elsewhere := spec()
	elsewhere.Base = "release"
	w.merge(must(w.ada.OpenPull(elsewhere)))

	labelled := spec()
	labelled.Labels, labelled.Changes[0].Files["handoff/march.md"] = []string{"no-adr"}, handoff
	w.merge(must(w.ada.OpenPull(labelled)))

	w.merge(must(w.repo.As("dependabot[bot]").OpenPull(githubtest.PullSpec{
		Title: "Bump gorm from 1.0.0 to 2.0.0", Body: "Release notes:\n\nWe replaced lib/pq with pgx because lib/pq is in maintenance mode.",
		Changes: []githubtest.Change{{Files: files{"go.mod": goMod("gorm.io/gorm v2.0.0")}}},
	})))

	withRecord := spec()
	withRecord.Changes[0].Files["docs/decisions/0001-use-pgx.md"] = handWritten(1, "Use pgx", "We chose pgx over lib/pq.")
	w.merge(must(w.ada.OpenPull(withRecord)))

	w.merge(must(w.ada.OpenPull(spec()))) // logged by now
	for _, pull := range w.repo.Pulls() {
		w.wantSilence(pull.Number)
	}
	if issues := w.repo.Issues(); len(issues) > 0 {
		t.Errorf("issues: %+v", issues)
	}
}

func TestPushedHandoffsGoToTheIssue(t *testing.T) {
	w := newWorld(t, nil)
	w.push("main", files{"handoff/chores.md": "## Decisions Made\n- Added a .gitignore for editor files.\n"})
	if issues := w.repo.Issues(); len(issues) > 0 {
		t.Fatalf("a chore opened %+v", issues)
	}
	w.push("main", files{"handoff/march.md": handoff})
	n := w.issue().Number
	grpc := w.row(n, "gRPC")
	if said := w.gh.Mentions(); len(said) != 1 || said[0].Login != "ada" {
		t.Errorf("mentions: %+v", said)
	}

	w.ok(w.ada.Close(n))
	w.push("main", files{"handoff/march.md": handoff + "- Use Redis instead of Memcached for sessions because we need expiry events.\n"})
	if !w.issue().Open || w.row(n, "Redis") != 4 || w.row(n, "gRPC") != grpc {
		t.Errorf("the issue is %+v, with:\n%s", w.issue(), w.table(n).Body)
	}

	// The next session overwrites the handoff. Its rows stay, and are shown again first.
	w.push("main", files{"handoff/march.md": "# Handoff\n\nNothing new.\n"})
	w.wantIn(w.say(n, "/adr accept 4"), "Nothing was written", "no longer says this")
	w.say(n, "/adr accept 4")
	w.wantIn(w.record(branch, 1), "we need expiry events", "handoff/march.md", "`git:")
}

func TestCommentsReviewsAndIssuesGiveReasons(t *testing.T) {
	w := newWorld(t, nil)
	n := w.open("Replace lib/pq with pgx", "", nil)
	must(w.repo.As("stranger").Comment(n, "We should use pgx because lib/pq is cursed."))
	w.ok(w.bo.Review(n, githubtest.Approved, "We need pgx because lib/pq cannot copy in binary."))
	w.merge(n)
	w.wantIn(w.table(n).Body, "STATED: “", "cannot copy in binary", "review by bo")
	w.wantNotIn(w.table(n).Body, "cursed")

	issue := must(w.bo.OpenIssue("Slow builds", "We should leave webpack because webpack rebuilds take a minute."))
	w.wantIn(w.table(w.land("Switch from webpack to Vite", fmt.Sprintf("Closes #%d", issue), nil)).Body, "rebuilds take a minute")
}

func TestAReasonFromACommitNeedsConfirming(t *testing.T) {
	w := newWorld(t, nil)
	n := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Replace lib/pq with pgx", Changes: []githubtest.Change{{
		Message: "Move to pgx\n\nWe move to pgx because lib/pq is in maintenance mode.", Files: files{"a.go": "a", "b.go": "b", "c.go": "c"},
	}}}))
	w.merge(n)
	w.wantIn(w.table(n).Body, "UNCONFIRMED")
	w.wantIn(w.say(n, "/adr accept"), "`/adr accept 1`")
	w.noRecordPull()
	w.say(n, "/adr accept 1")
	w.wantIn(w.record(branch, 1), "maintenance mode", "confirmed by ada")
	w.wantIn(w.table(n).Body, "CONFIRMED: ")
	w.wantNotIn(w.table(n).Body, "UNCONFIRMED")
}

func TestAnOversizeDocumentStopsNoOther(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Add handoffs", "", files{
		"handoff/huge.md": strings.Repeat("x", 1<<20+1), "handoff/deep.md": strings.Repeat("> ", 40) + "x", "handoff/march.md": handoff,
	})
	w.wantIn(w.table(n).Body, "3 found", "handoff/huge.md: over the limit of 1 MiB", "handoff/deep.md:1: over the limit of 32 levels")
}

func TestSettings(t *testing.T) {
	const config = ".github/adrbot.yml"
	w := newWorld(t, files{config: "dir: adr\npropose: on-command\npr:\n  title: Log decisions\n  labels: [docs]\n  trailer: 'Signed-off-by: adrbot'\n"})
	n := w.landPgx()
	w.wantSilence(n)

	// A bad file is reported once, and the last good one stays in force.
	w.push("main", files{config: "dir: adr\npropse: auto\n"})
	w.wantSilence(w.landVite())
	if said := w.botComments(w.issue().Number); len(said) != 1 || !strings.Contains(said[0].Body, "adrbot.yml:2: unknown key") {
		t.Errorf("the issue holds %+v", said)
	}

	w.say(n, "/adr scan")
	w.say(n, "/adr accept")
	pull := w.recordPull()
	w.wantIn(w.text(branch, "adr/0001-"), "pgx")
	w.wantIn(must(w.repo.Commits("main.." + branch))[0].Message, "Signed-off-by: adrbot")
	if pull.Title != "Log decisions" || fmt.Sprint(pull.Labels) != "[docs]" {
		t.Errorf("the pull request is %+v", pull)
	}
}

func TestTheOwnersSettingsApply(t *testing.T) {
	w := newWorld(t, nil)
	w.addRepo("acme/.github", githubtest.RepoSpec{Files: files{".github/adrbot.yml": "dir: decisions\n"}})
	w.loseDatabase() // the owner's file is remembered for a few minutes
	w.say(w.landPgx(), "/adr accept")
	w.wantIn(w.text(branch, "decisions/0001-"), "pgx")
}
