package e2e

import (
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// These tests are of what people do to the record pull request and its branch.

const kafka = "docs/decisions/0001-use-kafka.md"

func withKafka() files {
	return files{kafka: handWritten(1, "Use Kafka", "We chose Kafka over RabbitMQ.")}
}

// unheard does several things before the server hears of the first.
func (w *world) unheard(steps func()) {
	w.Helper()
	w.gh.Webhooks.Hold()
	steps()
	w.gh.Webhooks.Resume()
	w.waitIdle()
}

func TestARecordDeletedJustBeforeTheMergeIsNotCalledMerged(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.say(n, "/adr accept")
	path, _ := w.file(branch, "docs/decisions/0001-")
	w.unheard(func() {
		must(w.bo.Commit(branch, githubtest.Change{Message: "Drop it", Delete: []string{path}}))
		must(w.bo.Merge(w.recordPull().Number, githubtest.MergeSpec{Method: githubtest.Squash, DeleteBranch: true}))
	})
	w.wantIn(w.table(n).Body, "Log the 1 decision")
}

func TestAMergeThatWasForcedOffTheBranchOpensItsRowsAgain(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.say(n, "/adr accept")
	before := w.repo.Branches()["main"]
	w.unheard(func() {
		must(w.bo.Merge(w.recordPull().Number, githubtest.MergeSpec{Method: githubtest.Squash}))
		w.ok(w.ada.Push("main", before))
	})
	w.wantIn(w.table(n).Body, "Log the 1 decision")
}

func TestACorrectionThatMissesTheMergeMakesNoSecondRecord(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.say(n, "/adr accept")
	early := w.recordPull().Number
	must(w.gh.Inject(githubtest.Fault{Op: "git/update-ref", Before: func() {
		must(w.bo.Merge(early, githubtest.MergeSpec{Method: githubtest.Squash}))
	}}))
	w.say(n, "/adr set 1 title Drive PostgreSQL with pgx")
	w.noRecordPull()
	path, _ := w.file("main", "docs/decisions/0001-")
	w.wantIn(w.table(n).Body, path, "came after the merge")
}

func TestAChangeOfMindThatWasNotWrittenBeforeTheMergeGoesIntoTheNext(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.say(n, "/adr later 1")
	early := w.recordPull().Number
	must(w.gh.Inject(githubtest.Fault{Op: "git/create-commit", Fail: githubtest.ServerError(502), Before: func() {
		must(w.bo.Merge(early, githubtest.MergeSpec{Method: githubtest.Squash}))
	}}))
	w.say(n, "/adr accept 1")
	w.wantRecords(w.recordPull().HeadSHA, 1)
	w.wantNotIn(w.text(branch, ledger), "pgx")
}

func TestAnApprovalGivesWayOnlyToATakenNumber(t *testing.T) {
	const rows = "| Date | Candidate (the claim) | Primary evidence | Class | Why not |\n|---|---|---|---|---|\n| 2026-01-01 | Tabs | chat | declined | taste |\n"
	w := newWorld(t, files{ledger: "# Not logged\n\nOurs.\n\n" + rows})
	n, _ := w.landHandoff()
	w.say(n, "/adr accept")
	approved := w.recordPull()
	w.ok(w.bo.Review(approved.Number, githubtest.Approved, ""))
	w.push("main", files{"docs/decisions/0002-use-nix.md": handWritten(2, "Use Nix", "Nix."), ledger: "# Left out\n\nOurs.\n\n" + rows})
	if w.recordPull().HeadSHA != approved.HeadSHA {
		t.Fatal("the approval was dismissed, though the pull request could be merged as it was")
	}
	w.loseDatabase()
	w.push("main", withKafka())
	w.mergeRecords()
	w.wantRecords("main", 1, 2, 3)
}

func TestAClashThatAPersonMergesInIsRenumbered(t *testing.T) {
	for _, lost := range []bool{false, true} {
		t.Run(map[bool]string{false: "remembered", true: "forgotten"}[lost], func(t *testing.T) {
			w := newWorld(t, nil)
			w.say(w.landPgx(), "/adr accept")
			if lost {
				w.loseDatabase()
			}
			w.unheard(func() { // as the "Update branch" button does
				must(w.ada.Commit("main", githubtest.Change{Message: "Log Kafka", Files: withKafka()}))
				must(w.bo.Merge(must(w.bo.OpenPull(githubtest.PullSpec{Title: "Update", Base: branch, Head: "main"})), githubtest.MergeSpec{}))
			})
			w.mergeRecords()
			w.wantRecords("main", 1, 2)
			w.wantIn(w.record("main", 2), "# 0002. ", "pgx")
		})
	}
}

func TestAConflictStopsNoAnswer(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	w.push(branch, files{"README.md": "# Theirs\n"})
	w.push("main", files{"README.md": "# Ours\n", "docs/decisions/0007-use-nix.md": handWritten(7, "Use Nix", "Nix.")})
	w.say(second, "/adr accept")
	w.wantRecords(branch, 1, 8)
	w.wantIn(w.recordPull().Body, "README.md", "conflict")
	if w.text(branch, "README.md") != "# Theirs\n" {
		t.Error("a person's file was changed")
	}
}

func TestARecordPullRequestIntoAnotherBranchIsLeftAlone(t *testing.T) {
	w := newWorld(t, nil)
	w.ok(w.ada.Push("release", "main"))
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	before := w.recordPull()
	w.ok(w.bo.Close(before.Number))
	elsewhere := must(w.bo.OpenPull(githubtest.PullSpec{Title: "Records", Body: "Mine.", Base: "release", Head: branch}))
	w.push("main", withKafka())
	w.say(second, "/adr accept")
	if pull := must(w.repo.Pull(elsewhere)); pull.HeadSHA != before.HeadSHA || pull.Body != "Mine." {
		t.Fatalf("it became %+v", pull)
	}
	w.merge(elsewhere)
	w.wantRecords(w.recordPull().HeadSHA, 1, 2)
	w.wantIn(w.record(branch, 2), "Vite")
}

func TestReopenedMergedAndReverted(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	pull := w.recordPull().Number
	w.ok(w.bo.Close(pull))
	w.waitIdle()
	w.ok(w.bo.Reopen(pull))
	w.say(second, "/adr accept")
	w.say(first, "/adr accept")
	w.mergeRecords()
	w.wantRecords("main", 1, 2)

	pgx, _ := w.file("main", "docs/decisions/0001-")
	vite, _ := w.file("main", "docs/decisions/0002-")
	revert := must(w.bo.OpenPull(githubtest.PullSpec{
		Title: `Revert "docs(adr): Switch from webpack to Vite"`, Changes: []githubtest.Change{{Delete: []string{pgx, vite, index}}},
	}))
	w.merge(revert)
	w.wantSilence(revert)
	w.noRecordPull()
	w.say(second, "/adr scan")
	w.say(second, "/adr accept 1")
	w.wantRecords(w.recordPull().HeadSHA, 3)
}

func TestAPushWhileASpentBranchIsBeingResetIsKept(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	w.mergeRecords()
	must(w.gh.Inject(githubtest.Fault{Op: "git/create-commit", Before: func() {
		must(w.bo.Commit(branch, githubtest.Change{Message: "Draw it", Files: files{"diagram.txt": "boxes"}}))
	}}))
	w.say(second, "/adr accept")
	w.mergeRecords()
	w.wantRecords("main", 1, 2)
	w.wantIn(w.text("main", "diagram.txt"), "boxes")
}

func TestUnmergedRecordsFollowTheLogWhenItMoves(t *testing.T) {
	w := newWorld(t, withKafka())
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	must(w.ada.Commit("main", githubtest.Change{Message: "Move the log", Delete: []string{kafka}, Files: files{"docs/adr/0001-use-kafka.md": withKafka()[kafka]}}))
	w.say(second, "/adr accept")
	w.wantIn(w.text(w.recordPull().Head, "docs/adr/0002-"), "pgx")
	w.mergeRecords()
	w.wantRecords("main")
	w.wantIn(w.text("main", "docs/adr/0003-"), "Vite")
}

func TestALogAtTheRoot(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "dir: .\n", "0001-use-kafka.md": withKafka()[kafka], "db/0050-add-users.md": "# Users\n"})
	w.say(w.landPgx(), "/adr accept")
	w.wantIn(w.text(branch, "0002-"), "pgx")
	w.push("main", files{"0002-use-nix.md": handWritten(2, "Use Nix", "Nix.")})
	w.wantIn(w.text(branch, "0003-"), "pgx")
}
