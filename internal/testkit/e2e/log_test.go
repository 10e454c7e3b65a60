package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"adrbot/internal/testkit/githubtest"
)

const libPQ = "docs/decisions/0003-use-lib-pq.md"

func withLibPQ() files {
	return files{
		libPQ:                           handWritten(3, "Use lib/pq", "We chose lib/pq over pgx for the database driver."),
		"docs/decisions/0002-use-s3.md": handWritten(2, "Use S3", "We chose S3 over NFS."),
	}
}

func TestSupersession(t *testing.T) {
	w := newWorld(t, withLibPQ())
	n := w.landPgx()
	w.wantIn(w.table(n).Body, "would supersede [0003]", "/adr supersede 1 0003")
	for _, body := range []string{"/adr accept", "/adr accept 1", "/adr why 1 faster", "/adr dont-remember 1", "/adr supersede 1 3"} {
		w.wantIn(w.say(n, "%s", body), "/adr supersede")
	}
	w.noRecordPull()

	w.say(n, "/adr supersede 1 3 It stopped getting fixes.\n/adr set 1 decision Queries still go through database/sql.")
	w.wantIn(w.record(branch, 4), "**Supersedes:** [0003]", "It stopped getting fixes.", "Queries still go through database/sql.")
	w.wantIn(w.text(branch, index), "```mermaid")
	w.wantIn(w.recordPull().Body, "supersedes [0003]", "accepted → superseded", "It stopped getting fixes.")
	old := w.record(branch, 3)
	_, frozen, _ := strings.Cut(withLibPQ()[libPQ], "Accepted")
	w.wantIn(old, "**Status:** Superseded by [0004]", frozen, "## Follow-up")

	// It is whole or nothing, both ways.
	w.say(w.landVite(), "/adr accept")
	w.say(n, "/adr undo 1")
	if w.wantRecords(branch, 2, 3, 5); w.record(branch, 3) != withLibPQ()[libPQ] {
		t.Errorf("the old record was left as:\n%s", w.record(branch, 3))
	}
}

func TestSupersedingARecordWithNoStatus(t *testing.T) {
	w := newWorld(t, files{"docs/adr/001-driver.md": "# Use lib/pq\r\n\r\n## Decision\r\n\r\nWe chose lib/pq over pgx.\r\n"})
	w.wantIn(w.say(w.landPgx(), "/adr supersede 1 1 It stopped getting fixes."), "no status to edit")
	w.wantIn(w.text(branch, "docs/adr/001-"), "We chose lib/pq over pgx.\r\n\r\n## Follow-up\r\n")
	w.wantIn(w.text(branch, "docs/adr/002-"), "pgx", "\r\n")
	w.wantIn(w.recordPull().Body, "no status to edit")
}

func TestSupersedeAsksWhichOfSeveralRecords(t *testing.T) {
	w := newWorld(t, files{
		"docs/decisions/027-a.md": handWritten(27, "Use Kafka", "Kafka."), "docs/decisions/027-b.md": handWritten(27, "Use Bazel", "Bazel."),
		"docs/decisions/027-c.md": handWritten(27, "Use an old driver", "An old one."),
	})
	n := w.landPgx()
	w.wantIn(w.say(n, "/adr supersede 1 27 It broke."), "027-a.md", "027-b.md", "027-c.md")
	w.noRecordPull()
	w.say(n, "/adr supersede 1 027-c.md It broke.")
	w.wantIn(w.text(branch, "docs/decisions/027-c"), "Superseded by [028]")
	w.wantIn(w.text(branch, "docs/decisions/027-a"), "Accepted")
}

func TestFollowUpAndStatusCommands(t *testing.T) {
	w := newWorld(t, withLibPQ())
	n := must(w.ada.OpenIssue("Notes", ""))
	w.wantIn(w.say(n, "/adr follow-up 3 surprise x"), "`consequence`")
	w.say(n, "/adr follow-up 3 scope The worker uses it too.\n/adr status 2 deprecated")
	w.wantIn(w.record(branch, 3), "**Status:** Accepted", "The worker uses it too.", "supplied by ada")
	w.wantIn(w.record(branch, 2), "**Status:** Deprecated", "## Follow-up", "ada")
	w.mergeRecords()
	w.wantIn(w.say(n, "/adr status 2 deprecated"), "already deprecated")
}

func TestTheIndexFollowsRecordsThatPeopleAdd(t *testing.T) {
	w := newWorld(t, withLibPQ())
	w.push("main", files{"docs/decisions/0004-use-kafka.md": handWritten(4, "Use Kafka", "Kafka.")})
	w.noRecordPull() // there is no index to keep

	n := must(w.ada.OpenIssue("Notes", ""))
	w.say(n, "/adr index")
	w.mergeRecords()
	w.wantIn(w.say(n, "/adr index"), "already up to date")
	w.noRecordPull()

	w.push("main", files{"docs/decisions/0005-use-bazel.md": handWritten(5, "Use Bazel", "Bazel.")})
	w.mergeRecords()
	w.wantIn(w.text("main", index), "Use Kafka", "Use Bazel")
	w.noRecordPull()
}

func TestBrokenFilesStopOnlyTheirOwnWrite(t *testing.T) {
	broken := files{
		"docs/decisions/README.md": "# Log\n\n<!-- BEGIN decisions-index -->\n",
		ledger:                     "| Date | Candidate (the claim) | Primary evidence | Class | Why not |\n|---|---|\n| 2026-01-01 | A | b | declined | c |\n",
	}
	w := newWorld(t, broken)
	n, row := w.landHandoff()
	w.wantIn(w.say(n, "/adr accept\n/adr decline %d", row("gRPC")), "Recorded as [0001]", "0000-not-logged.md:", "The answer is kept")
	w.wantIn(w.recordPull().Body, "README.md:3")
	for path, text := range broken {
		if w.text(branch, path) != text {
			t.Errorf("%s was changed", path)
		}
	}
	w.push("main", files{ledger: strings.Replace(broken[ledger], "|---|---|", "|---|---|---|---|---|", 1)})
	w.wantIn(w.text(branch, ledger), "gRPC")
}

func TestASingleFileLogIsAppendedTo(t *testing.T) {
	const log = "# Decisions\n\n## D-001 — Use Kafka\n\n**Status:** Accepted\n\n**Decision.** Kafka, not RabbitMQ.\n\n" +
		"## D-002 — Use Bazel\n\n**Status:** Accepted\n\n**Decision.** Bazel, not Make. D-003 will say more.\n"
	w := newWorld(t, files{"DECISIONS.md": log})
	w.say(w.landPgx(), "/adr accept")
	w.wantIn(w.text(branch, "DECISIONS.md"), log, "## D-003")
	w.loseDatabase()

	theirs := log + "\n## D-003 — Use Nix\n\n**Status:** Accepted\n\n**Decision.** Nix, not Homebrew.\n"
	w.push("main", files{"DECISIONS.md": theirs})
	w.mergeRecords()
	w.wantIn(w.text("main", "DECISIONS.md"), theirs, "## D-004", "pgx")
}

func TestEachOfSeveralLogsHasItsOwnPullRequest(t *testing.T) {
	w := newWorld(t, files{
		"api/docs/adr/0001-use-kafka.md": handWritten(1, "Use Kafka", "Kafka."), "api/docs/adr/0002-use-nix.md": handWritten(2, "Use Nix", "Nix."),
		"web/docs/adr/0001-use-bazel.md": handWritten(1, "Use Bazel", "Bazel."), "web/docs/adr/0002-use-css.md": handWritten(2, "Use CSS", "CSS."),
	})
	near := w.land("Switch from webpack to Vite", "We switch to Vite because webpack rebuilds took a minute.", files{"web/a.js": "a", "web/b.js": "b", "web/c.js": "c"})
	w.say(near, "/adr accept")
	w.wantIn(w.text(w.recordPull().Head, "web/docs/adr/0003-"), "Vite")

	unclear := w.landPgx()
	w.wantIn(w.say(unclear, "/adr accept 1"), "/adr set 1 log")
	w.say(unclear, "/adr set 1 log api/docs/adr\n/adr accept 1")
	if pulls := w.recordPulls(); len(pulls) != 2 {
		t.Fatalf("record pull requests: %+v", pulls)
	}
	w.wantIn(w.text(w.recordPulls()[1].Head, "api/docs/adr/0003-"), "pgx")
}

func TestTheGuard(t *testing.T) {
	tree := withLibPQ()
	tree["go.mod"] = goMod("github.com/lib/pq v1.10.9")
	w := newWorld(t, tree)
	verdict := func(title string, changed files) githubtest.CheckRun {
		t.Helper()
		commit := must(w.repo.Pull(w.open(title, "", changed))).HeadSHA
		w.waitIdle()
		runs := slices.DeleteFunc(w.repo.CheckRuns(), func(r githubtest.CheckRun) bool { return r.HeadSHA != commit })
		if len(runs) != 1 || runs[0].Name != "adrbot" {
			t.Fatalf("%q has the check runs %+v", title, runs)
		}
		return runs[0]
	}
	if run := verdict("Fix a typo", nil); run.Conclusion != "success" {
		t.Errorf("an ordinary change got %+v", run)
	}
	for path, changed := range map[string]files{
		libPQ:                          {libPQ: strings.Replace(tree[libPQ], "We had to pick.", "It was obvious.", 1), ".github/adrbot.yml": "guard: off\n"},
		"docs/decisions/0003-again.md": {"docs/decisions/0003-again.md": handWritten(3, "Use Nix", "Nix.")},
		"go.mod":                       {"go.mod": goMod("github.com/jackc/pgx/v5 v5.5.0")},
	} {
		run := verdict("Switch things", changed)
		if run.Conclusion != "neutral" || !slices.ContainsFunc(run.Annotations, func(a githubtest.Annotation) bool { return a.Path == path }) {
			t.Errorf("a change to %s got %+v", path, run)
		}
	}
	w.push("main", files{".github/adrbot.yml": "guard: fail\n"})
	if run := verdict("Rewrite history", files{libPQ: handWritten(3, "Use lib/pq", "Because.")}); run.Conclusion != "failure" {
		t.Errorf("with guard: fail, got %+v", run)
	}
}

func TestNewOnAnIssue(t *testing.T) {
	w := newWorld(t, withLibPQ())
	n := must(w.ada.OpenIssue("Meeting notes", ""))
	w.wantIn(w.say(n, "/adr new Use Vite instead of webpack, and use Kafka instead of RabbitMQ"), "Send each by itself")
	w.wantIn(w.say(n, "/adr new Redis over Memcached because we need expiry events"), "`/adr accept 1`", "/adr set 1 cost")
	w.noRecordPull()
	w.say(n, "/adr accept --framework madr")
	w.wantIn(w.record(branch, 4), "proposed", "we need expiry events", "Considered Options")

	w.wantIn(w.say(n, "/adr new S3 over NFS because it is durable"), "/adr distinct 2")
	w.wantIn(w.say(n, "/adr new Title: Deploy on Fridays"), "what was the alternative, and why did it lose?")
	w.say(n, "/adr why 3 Rollbacks take a minute.\n/adr set 3 over a Friday freeze")
	w.wantIn(w.record(branch, 5), "A Friday freeze", "Rollbacks take a minute.")
}

func TestNewOnAnOpenPullRequestRidesInIt(t *testing.T) {
	w := newWorld(t, nil)
	host := w.open("Add sessions", "", files{"sessions.go": "package shop"})
	w.say(host, "/adr new Redis over Memcached because we need expiry events\n/adr accept")
	w.noRecordPull()
	w.wantIn(w.record(must(w.repo.Pull(host)).Head, 1), "Redis", "**Status:** Accepted")

	w.say(w.landPgx(), "/adr accept")
	w.wantRecords(branch, 2)
	w.merge(host)
	w.mergeRecords()
	w.wantRecords("main", 1, 2)
	w.wantIn(w.text("main", index), "Redis", "pgx")
	w.noRecordPull()
}

func TestNewOnAForkWaitsForTheMerge(t *testing.T) {
	w := newWorld(t, nil)
	var hosts []int
	for _, told := range []string{"Redis over Memcached because we need expiry events", "Nix over Homebrew because builds must repeat"} {
		n := must(w.repo.As("cy").OpenPull(githubtest.PullSpec{Title: "Add things", Fork: true, Changes: []githubtest.Change{{Files: files{"a.go": told}}}}))
		w.wantIn(w.say(n, "/adr new %s\n/adr accept", told), fmt.Sprintf("once [#%d]", n))
		hosts = append(hosts, n)
	}
	w.ok(w.ada.Close(hosts[1]))
	w.waitIdle()
	w.noRecordPull()
	w.merge(hosts[0])
	w.wantRecords(branch, 1)
	w.wantIn(w.record(branch, 1), "Redis")
}

func TestSetupAndRegister(t *testing.T) {
	w := newWorld(t, nil)
	n := must(w.ada.OpenIssue("Start a log", ""))
	w.wantIn(w.say(n, "/adr register"), "BEGIN skill:decisions-logger")
	w.noRecordPull()

	w.push("main", files{"CLAUDE.md": "# Notes\n\nBe kind.\n"})
	w.say(n, "/adr setup\n/adr register")
	w.mergeRecords()
	w.wantIn(w.text("main", "docs/decisions/README.md"), "<!-- BEGIN decisions-index -->")
	w.wantIn(w.text("main", "docs/decisions/_TEMPLATE.md"), "## Decision")
	w.wantIn(w.text("main", "CLAUDE.md"), "Be kind.", "## Skill protocols", "docs/decisions")
	w.wantIn(w.say(n, "/adr setup"), "already up to date")
	w.noRecordPull()
}

func TestABrokenTemplateKeepsTheAnswer(t *testing.T) {
	const template = ".github/adrbot/templates/ours.md"
	w := newWorld(t, files{".github/adrbot.yml": "framework: ours\n", template: "# {{title}}\n\n{{unclosed\n"})
	n := w.landPgx()
	w.wantIn(w.say(n, "/adr why 1 It has a pool."), "ours.md:3", "The answer is kept")
	w.noRecordPull()
	w.push("main", files{template: "# {{number}}: {{title}}\n\nStatus: {{status}}\n\n## Decision\n\n{{decision}}\n\n## Options\n\n{{alternatives}}\n\n## Evidence\n\n{{evidence}}\n"})
	w.wantIn(w.table(n).Body, "Recorded as")
	w.wantIn(w.record(w.recordPull().Head, 1), "It has a pool.")
}

func TestFollowUpsAreProposedAndWrittenOnAccept(t *testing.T) {
	const pgx = "docs/decisions/0001-use-pgx.md"
	w := newWorld(t, files{
		pgx:          handWritten(1, "Use pgx", "We chose pgx over lib/pq. The pool is set up in `db/pool.go`."),
		"db/pool.go": "package db", "go.mod": goMod("github.com/jackc/pgx/v5 v5.5.0"),
	})
	w.wantSilence(w.land("Replace the banner text instead of hiding it", "", nil))

	moved := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Tidy up", Changes: []githubtest.Change{{Delete: []string{"db/pool.go"}}}}))
	w.merge(moved)
	w.wantIn(w.table(moved).Body, "Follow-up to [0001]", "premise", "db/pool.go")
	w.noRecordPull()
	w.say(moved, "/adr accept")
	w.wantIn(w.record(branch, 1), "**Status:** Accepted", "## Follow-up", "db/pool.go` was removed", fmt.Sprintf("[#%d]", moved))
	w.mergeRecords()
	w.wantIn(w.say(moved, "/adr scan"), "Decision log is current.")

	drifted := w.land("Add the report job", "", files{"go.mod": goMod("(\n\tgithub.com/jackc/pgx/v5 v5.5.0\n\tgithub.com/lib/pq v1.10.9\n)")})
	w.wantIn(w.table(drifted).Body, "(drift)", "would supersede [0001]")
	w.say(drifted, "/adr accept\n/adr decline %d", w.row(drifted, "would supersede"))
	w.wantIn(w.record(branch, 1), "**Status:** Accepted", "Drift", "lib/pq")
}

// asUTF16 stores a text as Windows PowerShell does.
func asUTF16(text string) string {
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
}

func TestFilesKeepTheirEncoding(t *testing.T) {
	const readme, ledger = "docs/decisions/README.md", "docs/decisions/0000-not-logged.md"
	before := files{
		libPQ:       asUTF16(withLibPQ()[libPQ]),
		readme:      asUTF16("# Décisions\n"),
		"AGENTS.md": asUTF16("# Règles\n"),
		ledger:      "# Laiss\xe9 de c\xf4t\xe9\n",
	}
	w := newWorld(t, before)
	w.say(w.landPgx(), "/adr supersede 1 3 It stopped getting fixes.\n/adr register")
	w.say(w.landVite(), "/adr decline 1 Déjà vu.")
	for path, added := range map[string]string{libPQ: "Superseded by [0004]", readme: "Use lib/pq", "AGENTS.md": "Decision log"} {
		w.wantIn(w.text(branch, path), asUTF16(added)[len("\xff\xfe"):], before[path][:20])
	}
	w.wantIn(w.text(branch, ledger), before[ledger], "\x93D\xe9j\xe0 vu.\x94")
}

func TestALedgerIsLeftWhenItsEncodingCannotHoldTheRow(t *testing.T) {
	w := newWorld(t, files{"docs/decisions/0000-not-logged.md": "# Laiss\xe9 de c\xf4t\xe9\n"})
	w.wantIn(w.say(w.landVite(), "/adr decline 1 Old → new."), "0000-not-logged.md is saved as Windows-1252", "save it as UTF-8")
	w.noRecordPull()
}

func TestSupersedingSeveralRecords(t *testing.T) {
	w := newWorld(t, withLibPQ())
	n := w.landPgx()
	w.say(n, "/adr supersede 1 3,2 Both stopped getting fixes.")
	w.wantIn(w.record(branch, 4), "**Supersedes:** [0003](./0003-use-lib-pq.md), [0002]")
	w.wantIn(w.record(branch, 2), "Superseded by [0004]")
	w.wantIn(w.record(branch, 3), "Superseded by [0004]")
	w.say(n, "/adr undo 1")
	w.noRecordPull()
}

func TestAFormatterStartsNoRecordPull(t *testing.T) {
	w := newWorld(t, files{"package.json": `{"devDependencies": {"prettier": "3"}}`})
	w.say(w.landPgx(), "/adr accept")
	w.wantIn(w.record(branch, 1), "_(none yet)_")
	w.mergeRecords()

	// Unlike Prettier, this formatter pads the table whatever stands above it.
	padded := strings.NewReplacer("|---", "| --- ", " | ", "   | ").Replace(w.text("main", index))
	w.push("main", files{index: padded})
	w.noRecordPull()
}
