package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestTwoConversationsFeedOnePullRequest(t *testing.T) {
	w := newWorld(t, files{"docs/decisions/0005-use-kafka.md": handWritten(5, "Use Kafka", "We chose Kafka over RabbitMQ.")})
	first, second := w.landPgx(), w.landVite()
	must(w.ada.Comment(first, "/adr accept"))
	must(w.bo.Comment(second, "/adr accept"))
	w.waitIdle()
	w.wantRecords(branch, 5, 6, 7)
	pull := w.recordPull()
	w.wantIn(pull.Body, fmt.Sprintf("[#%d]", first), fmt.Sprintf("[#%d]", second))
	if slices.Sort(pull.Reviewers); fmt.Sprint(pull.Reviewers) != "[ada bo]" {
		t.Errorf("reviewers: %v", pull.Reviewers)
	}

	// A push elsewhere leaves it alone, and an unmerged record is not proposed again.
	w.wantSilence(w.land("Replace lib/pq with pgx in the worker", "", nil))
	if w.recordPull().HeadSHA != pull.HeadSHA {
		t.Error("an ordinary push moved the branch")
	}
}

func TestOneDecisionInTwoTablesIsWrittenOnce(t *testing.T) {
	w := newWorld(t, nil)
	first := w.landPgx()
	second := w.land("Replace lib/pq with pgx", "We use pgx because lib/pq lacks a pool.", files{"x.go": "x", "y.go": "y", "z.go": "z"})
	w.say(first, "/adr accept")
	w.wantIn(w.say(second, "/adr accept 1"), "already logged", "/adr distinct 1")
	w.wantRecords(branch, 1)
	w.say(second, "/adr distinct 1")
	w.say(second, "/adr accept")
	w.wantRecords(branch, 1, 2)
}

func TestAPersonsCommitsAreKept(t *testing.T) {
	for _, amend := range []bool{false, true} {
		t.Run(fmt.Sprint("amend=", amend), func(t *testing.T) {
			w := newWorld(t, nil)
			n, row := w.landHandoff()
			w.say(n, "/adr accept")
			path, text := w.file(branch, "docs/decisions/0001-")
			const picture = "\x89PNG\xff\x00"
			theirs := must(w.bo.Commit(branch, githubtest.Change{Message: "Polish", Amend: amend, Files: files{
				path: strings.Replace(text, "## Consequences\n", "## Consequences\n\nBo's own words.\n", 1), "docs/decisions/plan.png": picture,
				ledger: w.text(branch, ledger) + "\nBo's note.\n",
			}}))
			w.waitIdle()

			w.say(n, "/adr dont-remember %d\n/adr decline %d", row("gRPC"), row("Terraform"))
			w.wantIn(w.say(n, "/adr undo %d", row("PostgreSQL")), "edited since")
			w.say(n, "/adr undo %d", row("Terraform"))
			w.wantNotIn(w.text(branch, ledger), "Terraform")
			w.push("main", files{"docs/decisions/0001-use-kafka.md": handWritten(1, "Use Kafka", "We chose Kafka over RabbitMQ.")})

			if !slices.ContainsFunc(must(w.repo.Commits("main.."+branch)), func(c githubtest.Commit) bool { return c.SHA == theirs }) {
				t.Error("Bo's commit left the branch")
			}
			w.mergeRecords()
			w.wantRecords("main", 1, 2, 3)
			w.wantIn(w.record("main", 2), "# 0002. ", "Bo's own words.")
			w.wantIn(w.text("main", ledger), "Bo's note.", ".gitignore")
			w.wantIn(w.text("main", "docs/decisions/plan.png"), picture)
			w.wantIn(w.table(n).Body, "[0002]", "[0003]")
		})
	}
}

func TestARecordThatAPersonDeletesStaysDeleted(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	path, _ := w.file(branch, "docs/decisions/0001-")
	must(w.bo.Commit(branch, githubtest.Change{Message: "Drop it", Delete: []string{path}}))
	w.say(second, "/adr accept")
	w.wantIn(w.record(branch, 1), "Vite")
	w.wantNotIn(w.text(branch, index), "pgx")
	w.wantIn(w.table(first).Body, "Log the 1 decision")
}

func TestANumberTakenMeanwhile(t *testing.T) {
	w := newWorld(t, files{
		"docs/decisions/README.md":          "# Decisions\n\nOurs.\n",
		"docs/decisions/0005-use-lib-pq.md": handWritten(5, "Use lib/pq", "We chose lib/pq over pgx."),
	})
	n := w.landPgx()
	w.say(n, "/adr supersede 1 5 It stopped getting fixes.")
	w.say(w.landVite(), "/adr accept")
	w.push("main", files{
		"docs/decisions/README.md":         "# Our decisions\n\nOurs.\n",
		"docs/decisions/0006-use-kafka.md": handWritten(6, "Use Kafka", "We chose Kafka over RabbitMQ."),
	})
	w.wantIn(w.table(n).Body, "[0007]")
	w.mergeRecords()
	w.wantRecords("main", 5, 6, 7, 8)
	path, text := w.file("main", "docs/decisions/0007-")
	w.wantIn(text, "# 0007. ", "pgx")
	w.wantIn(w.record("main", 5), "Superseded by [0007](./"+strings.TrimPrefix(path, "docs/decisions/"))
	w.wantNotIn(w.record("main", 5), "0006")
	w.wantIn(w.text("main", "docs/decisions/README.md"), "# Our decisions", "Use Kafka", "0007", "0008")
}

func TestADeletedRecordsNumberIsNotReused(t *testing.T) {
	w := newWorld(t, files{"docs/decisions/0001-a.md": handWritten(1, "Use Kafka", "Kafka."), "docs/decisions/0002-b.md": handWritten(2, "Use Bazel", "Bazel.")})
	must(w.ada.Commit("main", githubtest.Change{Message: "Drop", Delete: []string{"docs/decisions/0002-b.md"}}))
	w.say(w.landPgx(), "/adr accept")
	w.wantRecords(branch, 1, 3)
}

func TestAnAnswerAfterApprovalWaitsForTheNextPullRequest(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	approved := w.recordPull()
	w.ok(w.bo.Review(approved.Number, githubtest.Approved, ""))

	w.wantIn(w.say(second, "/adr accept"), fmt.Sprintf("once [#%d]", approved.Number))
	w.wantIn(w.say(first, "/adr undo"), "approved")
	w.push("main", files{"docs/decisions/notes.md": "Unrelated notes.\n"})
	if pull := w.recordPull(); pull.HeadSHA != approved.HeadSHA || pull.Reviews[0].State != githubtest.Approved {
		t.Fatalf("the approval was dismissed: %+v", pull)
	}

	w.mergeRecords()
	w.wantRecords("main", 1)
	w.wantIn(w.record(w.recordPull().HeadSHA, 2), "Vite")
	w.wantIn(w.table(second).Body, "Recorded as [0002]")
}

func TestAStrangersApprovalHoldsNothingUp(t *testing.T) {
	w := newWorld(t, nil)
	w.say(w.landPgx(), "/adr accept")
	w.ok(w.repo.As("stranger").Review(w.recordPull().Number, githubtest.Approved, ""))
	w.say(w.landVite(), "/adr accept")
	w.wantRecords(branch, 1, 2)
}

func TestAnAnswerThatMissesTheMergeGoesIntoTheNext(t *testing.T) {
	for _, deleteBranch := range []bool{false, true} {
		t.Run(fmt.Sprint("delete=", deleteBranch), func(t *testing.T) {
			w := newWorld(t, nil)
			first, second := w.landPgx(), w.landVite()
			w.say(first, "/adr accept")
			early := w.recordPull().Number
			must(w.gh.Inject(githubtest.Fault{Op: "git/update-ref", Before: func() {
				must(w.bo.Merge(early, githubtest.MergeSpec{Method: githubtest.Squash, DeleteBranch: deleteBranch}))
			}}))
			w.say(second, "/adr accept")
			w.wantRecords("main", 1)
			w.mergeRecords()
			w.wantRecords("main", 1, 2)
			w.wantIn(w.table(second).Body, "[0002]", "merged in")
		})
	}
}

func TestClosedUnmerged(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	w.say(n, "/adr accept\n/adr why %d We needed streaming.", row("gRPC"))
	w.ok(w.bo.Close(w.recordPull().Number))
	w.waitIdle()
	w.wantIn(w.table(n).Body, "Log the 2 decisions", "We needed streaming.")
	w.wantNotIn(w.table(n).Body, "Recorded as")

	w.push("main", files{"docs/decisions/0001-use-kafka.md": handWritten(1, "Use Kafka", "We chose Kafka over RabbitMQ.")})
	w.say(n, "/adr scan")
	w.noRecordPull()

	w.say(n, "/adr accept %d", row("gRPC"))
	w.wantRecords(w.recordPull().HeadSHA, 1, 2)
	w.wantIn(w.record(branch, 2), "We needed streaming.")
}

func TestLosingTheDatabaseKeepsThePullRequestAndTheRowNumbers(t *testing.T) {
	w := newWorld(t, nil)
	w.push("main", files{"handoff/march.md": "## Decisions Made\n- Use Redis instead of Memcached for sessions.\n"})
	w.push("main", files{"handoff/april.md": handoff})
	n := w.issue().Number
	redis, grpc, terraform := w.row(n, "Redis"), w.row(n, "gRPC"), w.row(n, "Terraform")
	pull := w.landPgx()
	w.say(n, "/adr accept\n/adr decline %d", terraform)
	w.loseDatabase()

	w.say(n, "/adr why %d We needed streaming.", grpc)
	w.say(pull, "/adr accept 1")
	if w.wantIn(w.record(branch, 2), "gRPC", "We needed streaming."); w.row(n, "Redis") != redis {
		t.Errorf("the rows moved:\n%s", w.table(n).Body)
	}
	w.wantIn(w.recordPull().Body, "PostgreSQL", "Terraform", "gRPC", "pgx")

	// What it no longer remembers writing is still renumbered, and merged with a new ledger.
	w.push("main", files{
		"docs/decisions/0001-use-kafka.md": handWritten(1, "Use Kafka", "We chose Kafka over RabbitMQ."),
		ledger:                             "# Not logged\n\n| Date | Candidate (the claim) | Primary evidence | Class | Why not |\n|---|---|---|---|---|\n| 2026-01-01 | Tabs over spaces | chat | declined | taste |\n",
	})
	w.mergeRecords()
	w.wantRecords("main", 1, 2, 3, 4)
	w.wantIn(w.record("main", 2), "# 0002. ", "PostgreSQL")
	w.wantIn(w.text("main", ledger), "Tabs over spaces", "Terraform")
}

func TestAWriteThatFailsAfterItWentThroughIsNotRepeated(t *testing.T) {
	for _, op := range []string{"issues/create-comment", "git/create-ref", "git/update-ref", "pulls/create", "issues/create"} {
		t.Run(op, func(t *testing.T) {
			w := newWorld(t, nil)
			fault := must(w.gh.Inject(githubtest.Fault{Op: op, Fail: githubtest.ServerError(502), AfterWrite: true, Times: 2}))
			w.push("main", files{"handoff/march.md": handoff})
			n := w.issue().Number
			w.say(n, "/adr accept")
			w.say(n, "/adr dont-remember %d", w.row(n, "gRPC"))
			w.say(n, "/adr undo %d", w.row(n, "PostgreSQL"))
			w.wantRecords(w.recordPull().HeadSHA, 2)
			if said := w.botComments(n); len(said) != 5 || fault.Fired() == 0 {
				t.Errorf("after %d faults, want a table, a notice and three replies: %+v", fault.Fired(), said)
			}
		})
	}
}

func TestARefusalIsExplainedAndTheAnswerKept(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.ok(w.repo.SetRuleset("adrbot/*"))
	w.wantIn(w.say(n, "/adr accept"), "Repository rule violations", "The answer is kept")
	w.ok(w.repo.SetRuleset())
	w.say(n, "/adr scan")
	w.wantRecords(w.recordPull().HeadSHA, 1)

	w.ok(w.ada.SetLocked(n, true))
	must(w.ada.Comment(n, "/adr set 1 cost A new API to learn."))
	w.waitIdle()
	w.wantIn(w.record(branch, 1), "A new API to learn.")
	w.wantIn(w.botComments(w.issue().Number)[0].Body, "@ada", "locked")
}

func TestALinkCannotLeadAWriteAway(t *testing.T) {
	w := newWorld(t, nil)
	must(w.ada.Commit("main", githubtest.Change{Message: "Link", Symlinks: files{"docs": "../elsewhere"}}))
	w.wantIn(w.say(w.landPgx(), "/adr accept"), "Not written", "symbolic link")
	w.noRecordPull()
}
