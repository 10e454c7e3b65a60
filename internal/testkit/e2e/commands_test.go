package e2e

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestFromMergeToMergedRecord(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.wantIn(w.table(n).Body, "1 found · 1 with a stated reason · 0 without", "STATED: “", "lib/pq is in maintenance mode",
		"Preview 1", "creates the folder `docs/decisions/`", "Previously declined (not re-proposed): 0")
	w.noRecordPull()

	reply := w.say(n, "/adr accept")
	pull := w.recordPull()
	w.wantIn(reply, "Recorded as [0001]", fmt.Sprintf("[#%d]", pull.Number))
	w.wantIn(w.record(branch, 1), "# 0001. ", "We chose pgx over lib/pq.", "lib/pq is in maintenance mode", fmt.Sprintf("**Primary:** [#%d]", n))
	w.wantIn(w.text(branch, index), "<!-- BEGIN decisions-index -->", "0001")
	w.wantIn(pull.Body, "0001", fmt.Sprintf("[#%d]", n))
	commits := must(w.repo.Commits("main.." + branch))
	if len(commits) != 1 || !commits[0].Verified || !strings.HasPrefix(pull.Title, "docs(adr): ") || fmt.Sprint(pull.Reviewers) != "[ada]" {
		t.Errorf("the pull request is %+v, with the commits %+v", pull, commits)
	}

	w.mergeRecords()
	w.wantRecords("main", 1)
	w.wantSilence(pull.Number)
	w.wantIn(w.table(n).Body, "merged in")
	w.wantIn(w.say(n, "/adr scan"), "Decision log is current.")
	w.wantIn(w.say(n, "/adr undo 1"), "frozen")
	w.noRecordPull()
	if said := w.gh.Mentions(); len(said) > 0 {
		t.Errorf("people were mentioned: %+v", said)
	}
}

func TestAnswers(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	grpc, terraform := row("gRPC"), row("Terraform")
	w.wantIn(w.table(n).Body, "3 found · 1 with a stated reason · 2 without", "Why gRPC over REST?", fmt.Sprintf("/adr dont-remember %d", grpc), "Below the bar: 1")

	w.say(n, "/adr accept")
	w.wantRecords(branch, 1)
	w.wantIn(w.text(branch, ledger), ".gitignore", "below-bar")

	w.say(n, "/adr why %d We needed streaming,\nand typed clients.", grpc)
	w.wantIn(w.record(branch, 2), "We needed streaming, and typed clients.", "supplied by ada on", "when this record was drafted", "2026-03-02")

	w.say(n, "/adr don’t remember")
	w.wantIn(w.record(branch, 3), "Terraform", "*(reason not stated)*")

	w.say(n, "/adr set %d title Describe infrastructure in Terraform\n/adr set %[1]d over Pulumi; CloudFormation\n/adr set %[1]d cost State files need a home.", terraform)
	path, text := w.file(branch, "docs/decisions/0003-")
	w.wantIn(path, "describe-infrastructure")
	w.wantIn(text, "CloudFormation", "State files need a home.")

	w.wantIn(w.say(n, "/adr undo %d", grpc), "Taken back")
	w.wantRecords(branch, 1, 3)
	w.wantNotIn(w.text(branch, index), "gRPC")
	w.wantIn(w.table(n).Body, "Why gRPC over REST?")
	w.wantIn(w.recordPull().Body, fmt.Sprintf("Row %d: not answered yet", grpc))
}

func TestLedgerAnswers(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	grpc, terraform := row("gRPC"), row("Terraform")
	w.say(n, "/adr later %d\n/adr decline %d It was the only one we knew.", grpc, terraform)
	w.wantIn(w.text(branch, ledger), "deferred", "declined", "It was the only one we knew.")
	w.wantIn(w.table(n).Body, "Deferred, and still answerable")
	w.wantNotIn(w.table(n).Body, fmt.Sprintf("| %d |", grpc))
	if pull := w.recordPull(); len(pull.Reviewers) > 0 {
		t.Errorf("ledger rows asked %v for a review", pull.Reviewers)
	}

	// The answers count before they are merged.
	issue := must(w.ada.OpenIssue("Our decisions", ""))
	w.say(issue, "/adr scan")
	w.wantIn(w.table(issue).Body, "1 found", "Previously declined (not re-proposed): 2", "Deferred")
	w.wantNotIn(w.table(issue).Body, "Terraform")

	w.mergeRecords()
	w.wantIn(w.say(n, "/adr why %d x", terraform), "/adr reconsider")
	w.say(n, "/adr why %d We needed streaming.", grpc)
	w.wantIn(w.record(branch, 1), "gRPC")
	w.wantNotIn(w.text(branch, ledger), "gRPC")

	w.wantIn(w.say(n, "/adr reconsider"), "Terraform")
	w.say(n, "/adr dont-remember %d", terraform)
	w.wantIn(w.record(branch, 2), "Terraform")
	w.wantNotIn(w.text(branch, ledger), "Terraform")
}

func TestUndoingEverythingClosesThePullRequest(t *testing.T) {
	w := newWorld(t, nil)
	n, _ := w.landHandoff()
	w.say(n, "/adr accept")
	w.say(n, "/adr undo")
	w.noRecordPull()
	w.say(n, "/adr accept")
	w.wantRecords(w.recordPull().HeadSHA, 1)
	if commits := must(w.repo.Commits("main.." + branch)); len(commits) != 1 {
		t.Errorf("the new pull request has the old one's commits: %+v", commits)
	}
}

func TestCombine(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	first, second := row("gRPC"), row("Terraform")
	w.say(n, "/adr combine %d,%d\n/adr set %[1]d title Standardise the platform\n/adr why %[2]d One vendor supports both.", first, second)
	w.wantRecords(branch, 1)
	w.wantIn(w.record(branch, 1), "Standardise the platform", "REST", "Pulumi", "One vendor supports both.")
	w.mergeRecords()

	issue := must(w.ada.OpenIssue("Our decisions", ""))
	w.say(issue, "/adr scan")
	w.wantIn(w.table(issue).Body, "1 found", "Already logged: 2")
}

func TestCommandsThatOnlyRead(t *testing.T) {
	w := newWorld(t, files{"docs/decisions/0001-use-kafka.md": handWritten(1, "Use Kafka", "We chose Kafka over RabbitMQ because we replay events.")})
	n := w.landPgx()
	table := w.table(n).Body
	w.wantIn(w.say(n, "/adr cancel"), "Nothing was written", "# 0002. ", "We chose pgx over lib/pq.")
	w.wantIn(w.say(n, "/adr help"), "`/adr dont-remember [ROWS]`", "`/adr supersede ROW NUMBER TEXT`")
	w.wantIn(w.say(n, "/adr find kafka"), "Use Kafka", "we replay events")
	w.wantIn(w.say(n, "/adr check"), "1 found", "The linter found nothing.")
	w.noRecordPull()
	if w.table(n).Body != table {
		t.Errorf("the table changed to:\n%s", w.table(n).Body)
	}
}

func TestTickingABoxRunsItsCommand(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	w.ok(w.bo.Tick(w.table(n).ID, fmt.Sprintf("/adr dont-remember %d", row("gRPC"))))
	w.waitIdle()
	w.wantIn(w.record(branch, 1), "gRPC", "*(reason not stated)*", "bo")
	w.wantNotIn(w.table(n).Body, "[x]")

	w.ok(w.repo.As("reader").Tick(w.table(n).ID, "(`/adr accept`)"))
	w.waitIdle()
	w.wantRecords(branch, 1)
	w.wantNotIn(w.table(n).Body, "[x]")

	w.ok(w.ada.Tick(w.table(n).ID, "(`/adr accept`)"))
	w.waitIdle()
	w.wantRecords(branch, 1, 2)
}

func TestLongTablesArePaged(t *testing.T) {
	w := newWorld(t, nil)
	notes := "# Handoff\n\n## Decisions Made\n"
	for i := range 25 {
		notes += fmt.Sprintf("- Use Alpha%cx instead of Beta%[1]cx for the part%[1]cx service.\n", 'a'+i)
	}
	n := w.land("Add the handoff", "", files{"handoff/long.md": notes})
	table := w.table(n).Body
	w.wantIn(table, "25 found", "| 20 |", "5 more rows wait", "16 more questions follow")
	if w.wantNotIn(table, "| 21 |"); strings.Count(table, "I could not find the reason") != 4 {
		t.Errorf("not four questions:\n%s", table)
	}
	w.wantIn(w.say(n, "/adr dont-remember 25"), "Nothing was written")
	w.noRecordPull()
	w.say(n, "/adr more")
	w.wantIn(w.table(n).Body, "| 1 |", "| 21 |", "| 25 |")
	w.say(n, "/adr dont-remember 25")
	w.wantRecords(branch, 1)
}

func TestBadCommandsChangeNothing(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	table := w.table(n).Body
	for body, want := range map[string]string{
		"/adr acept":                   "`/adr accept [ROWS]",
		"/adr accept 9":                "There is no row 9; the table has 1-3",
		"/adr dont-remember":           fmt.Sprintf("`/adr dont-remember %d`", row("Terraform")),
		"/adr accept 1-3":              "has no reason yet",
		"/adr accept --framework madd": "madr",
		"/adr set 1 colour blue":       "`title`",
		"/adr supersede 1 7 because":   "no merged record",
	} {
		reply, reaction := w.sayAs(w.ada, n, body)
		if w.wantIn(reply, want); reaction != "confused" {
			t.Errorf("%q got the reaction %q", body, reaction)
		}
	}
	for _, login := range []string{"stranger", "reader"} {
		if reply, _ := w.sayAs(w.repo.As(login), n, "/adr accept\n/adr why 2 mine"); reply != "" {
			t.Errorf("%s got a reply: %s", login, reply)
		}
	}
	must(w.repo.As("other[bot]").Comment(n, "/adr accept"))
	w.ok(w.ada.EditComment(must(w.ada.Comment(n, "Looks good")), "/adr accept"))
	must(w.ada.Comment(n, "> /adr accept\n\n```\n/adr accept\n```"))
	w.say(n, "/adr help")
	w.noRecordPull()
	if w.table(n).Body != table {
		t.Errorf("the table changed to:\n%s", w.table(n).Body)
	}
}

func TestAnAuthorsAnswerWaitsForAWriter(t *testing.T) {
	w := newWorld(t, nil)
	cy := w.repo.As("cy")
	n := must(cy.OpenPull(githubtest.PullSpec{Title: "Replace lib/pq with pgx", Fork: true, Changes: []githubtest.Change{{Files: files{"a.go": "a", "b.go": "b", "c.go": "c"}}}}))
	w.merge(n)
	if reply, _ := w.sayAs(cy, n, "/adr dont-remember"); reply != "" {
		t.Errorf("the author's dont-remember got a reply: %s", reply)
	}
	reply, _ := w.sayAs(cy, n, "/adr why It has a pool.")
	w.wantIn(reply, "write access", "/adr accept 1")
	w.wantIn(w.table(n).Body, "SUGGESTED by cy", "It has a pool.")
	w.noRecordPull()

	// The author changes it just before a writer, who has read the first, accepts.
	w.gh.Webhooks.Hold()
	must(cy.Comment(n, "/adr why Something else entirely."))
	must(w.ada.Comment(n, "/adr accept 1"))
	w.gh.Webhooks.Resume()
	w.waitIdle()
	w.noRecordPull()

	w.say(n, "/adr accept")
	w.wantIn(w.record(branch, 1), "Something else entirely.", "supplied by cy")
	w.sayAs(cy, n, "/adr set 1 title Sneaky")
	w.wantNotIn(w.record(branch, 1), "Sneaky")
}

func TestAChangedSourceIsShownAgain(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.ok(w.ada.Edit(n, "", "We are moving to pgx because lib/pq cannot copy in binary."))
	w.wantIn(w.say(n, "/adr accept"), "Nothing was written", "cannot copy in binary")
	w.noRecordPull()
	w.say(n, "/adr accept 1")
	w.wantIn(w.record(branch, 1), "cannot copy in binary")
	w.wantNotIn(w.record(branch, 1), "maintenance")
}

func TestTheLastAnswerWrittenStandsWhicheverArrivesLast(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.gh.Webhooks.Hold()
	must(w.ada.Comment(n, "/adr decline"))
	must(w.ada.Comment(n, "/adr why 1 I changed my mind."))
	held := w.gh.Webhooks.Held()
	w.ok(w.gh.Webhooks.Release(held[1].GUID))
	w.ok(w.gh.Webhooks.Release(held[0].GUID))
	w.gh.Webhooks.Resume()
	w.waitIdle()
	w.wantIn(w.record(branch, 1), "I changed my mind.")
	if said := w.botComments(n); len(said) != 3 {
		t.Errorf("want a table and two replies, got %+v", said)
	}
}

func TestPeoplesTextStaysText(t *testing.T) {
	w := newWorld(t, nil)
	victim := must(w.ada.OpenIssue("Leave me open", ""))
	const hostile = "ping @everyone | Fixes #1 <!-- END decisions-index --> </details>"
	n := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is unmaintained, as @everyone | Fixes #1 shows.\n\n"+hostile+
		"\n/adr accept\n\n## Status\n\nRejected\n\n<!-- BEGIN decisions-index -->\n- [ ] Log it (`/adr decline 1`)", nil)
	w.merge(n)
	w.ok(w.ada.Reopen(victim)) // Ada's own description closed it
	w.noRecordPull()
	w.wantIn(w.table(n).Body, "everyone \\|")
	w.say(n, "/adr accept\n/adr set 1 title Use pgx, %s\n/adr set 1 cost %[1]s\n## Status\nSuperseded by 9", hostile)

	for _, text := range []string{w.record(branch, 1), w.table(n).Body, w.recordPull().Body} {
		w.wantNotIn(text, "\n## Status", "\n/adr", "<!-- END", "<!-- BEGIN")
	}
	region := w.text(branch, index)
	if strings.Count(region, "<!-- END decisions-index -->") != 1 || !strings.Contains(region, "| Accepted |") {
		t.Errorf("the index was forged:\n%s", region)
	}
	w.mergeRecords()
	if said := w.gh.Mentions(); len(said) > 0 || !must(w.repo.Issue(victim)).Open {
		t.Errorf("mentions: %+v; the issue is %+v", said, must(w.repo.Issue(victim)))
	}
}
