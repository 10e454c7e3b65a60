package e2e

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// tick ticks the table's box for a command, as Ada.
func (w *world) tick(number int, commands ...string) {
	w.Helper()
	table := w.table(number)
	lines := strings.Split(table.Body, "\n")
	for i, line := range lines {
		for _, command := range commands {
			if strings.HasSuffix(line, "(`"+command+"`)") {
				lines[i] = strings.Replace(line, "- [ ]", "- [x]", 1)
			}
		}
	}
	ticked := strings.Join(lines, "\n")
	if ticked == table.Body {
		w.Fatalf("there is no box for %q in:\n%s", commands, table.Body)
	}
	w.ok(w.ada.EditComment(table.ID, ticked))
	w.waitIdle()
}

// doubtfulReasons says what was wrong without saying that it is the reason.
const doubtfulReasons = "Invoices show dates.\n\nCustomers pick a zone when they sign up. Finance reads the same pages.\n\nThe rest is mechanical."

func TestADoubtfulReasonIsOfferedAndPicked(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", doubtfulReasons, nil)
	w.wantIn(w.table(n).Body, "NOT STATED", "- [ ] (a) “", "(`/adr pick 1 b`)")
	w.wantIn(w.say(n, "/adr pick 1 h"), "has no sentence h")
	w.noRecordPull()

	w.tick(n, "/adr pick 1 a", "/adr pick 1 b")
	w.wantIn(w.record(branch, 1), "stated in the primary source, and picked as the reason by ada")
	w.wantIn(w.table(n).Body, "STATED: (a) “", "(b) “")
	w.say(n, "/adr undo 1")
	w.say(n, "/adr dont-remember 1")
	w.wantIn(w.record(branch, 1), "(reason not stated)", "not confirmed; ada was asked")
}

func TestPickingNoneDropsAQuotedReason(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landPgx()
	w.say(n, "/adr pick 1 none")
	w.wantIn(w.table(n).Body, "| NOT STATED |")
	w.wantIn(w.say(n, "/adr accept"), "has no reason yet")
	w.noRecordPull()
}

func TestThisMakesADecisionOfAnOrdinaryPullRequest(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Show totals on the basket page", "", nil)
	w.wantSilence(n)
	w.wantIn(w.say(n, "/adr scan"), "Decision log is current.", "`/adr this`")
	w.wantIn(w.say(n, "/adr this"), "Show totals on the basket page", "what was the alternative")
	w.say(n, "/adr scan")
	w.tick(n, "/adr set 1 over leaving things as they were")
	w.say(n, "/adr why 1 People abandoned baskets at the last step.")
	w.wantIn(w.record(branch, 1), "Leaving things as they were", "People abandoned baskets")
}

func TestThisOnAnOpenPullRequestCommitsToItsBranch(t *testing.T) {
	w := newWorld(t, nil)
	n := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", nil)
	w.say(n, "/adr this")
	w.say(n, "/adr accept")
	w.noRecordPull()
	w.merge(n)
	w.wantIn(w.record("main", 1), "lib/pq is in maintenance mode")
	w.wantNotIn(w.table(n).Body, "| 2 |")
}

func TestNewTakesWhatItLacksFromTheDescription(t *testing.T) {
	w := newWorld(t, nil)
	n := w.open("Rework the store", "We chose pgx over lib/pq because lib/pq is in maintenance mode.", nil)
	w.say(n, "/adr new Use pgx")
	w.wantIn(w.table(n).Body, "over lib/pq", "STATED: “lib/pq is in maintenance mode”")
}

func TestALabelMakesADecision(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "labels: [Architecture]\n"})
	for label, raised := range map[string]bool{"architecture": true, "decision": false} {
		n := must(w.ada.OpenPull(githubtest.PullSpec{
			Title: "Show the " + label + " page", Labels: []string{label}, Changes: []githubtest.Change{{Files: files{"src/" + label + ".go": "//"}}},
		}))
		w.merge(n)
		if got := len(w.botComments(n)) > 0; got != raised {
			t.Errorf("the label %s raised a table: %v", label, got)
		}
	}
}

// broad changes a dozen files.
func broad(name string) files {
	changed := files{}
	for i := range 12 {
		changed[fmt.Sprintf("src/%s/part%d/file%d.go", name, i%4, i)] = "// " + name
	}
	return changed
}

func TestADecisionStatedOnlyInACommentIsFound(t *testing.T) {
	w := newWorld(t, nil)
	n := w.open("Introduce a storage layer for sessions", "", broad("sessions"))
	id := must(w.bo.Comment(n, "We picked signed cookies over a session table because replicas share no state."))
	w.merge(n)
	w.wantIn(w.table(n).Body, "signed cookies", "comment by bo", "replicas share no state")

	w.ok(w.bo.EditComment(id, "Looks good."))
	w.say(n, "/adr accept 1")
	w.noRecordPull()
}

func TestARowKeepsItsNumberWhenItsTitleChanges(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Show totals on the basket page", "", nil)
	w.say(n, "/adr this")
	w.ok(w.ada.Edit(n, "Compute every price on the server", ""))
	w.say(n, "/adr scan")
	w.wantIn(w.table(n).Body, "| 1 | Compute every price on the server")
	w.wantNotIn(w.table(n).Body, "| 2 |", "Withdrawn")
}

func TestAnAnswerIsNotJudgedAgain(t *testing.T) {
	w := newWorld(t, files{".github/adrbot.yml": "labels: [architecture]\n"})
	n := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Show totals", Labels: []string{"architecture"}, Changes: []githubtest.Change{{Files: files{"a.go": "//"}}}}))
	w.merge(n)
	// From here on the reader would pass it over.
	w.push("main", files{".github/adrbot.yml": "labels: []\n"})
	w.say(n, "/adr scan")
	w.say(n, "/adr set 1 over a second page\n/adr why 1 People left.")
	w.wantIn(w.record(branch, 1), "People left.")
}

func TestPossibleChangesNeverCauseAComment(t *testing.T) {
	w := newWorld(t, nil)
	land := func(name string) {
		w.wantSilence(w.land("Drop support for "+name+" delivery", "The "+name+" gateway is too costly to keep running.", broad(name)))
	}
	for _, name := range []string{"fax", "pager", "telex", "courier"} {
		land(name)
	}
	if issues := w.repo.Issues(); len(issues) > 0 {
		t.Fatalf("four possible changes opened %+v", issues)
	}
	land("pigeon")
	issue := w.issue().Number
	land("telegram")
	w.wantIn(w.table(issue).Body, "Possibly decisions: 6", "fax", "telegram")
	if said := w.botComments(issue); len(said) != 1 {
		t.Errorf("the issue has %d comments", len(said))
	}

	w.wantIn(w.say(issue, "/adr accept"), "No row is waiting")
	w.say(issue, "/adr accept 6")
	w.wantIn(w.record(branch, 1), "telegram gateway is too costly")
	w.tick(issue, "/adr this 1")
	w.wantIn(w.table(issue).Body, "| 1 | Drop support for", "Possibly decisions: 4")
	if all := must(w.repo.Files(branch)); strings.Contains(all[ledger], "delivery") {
		t.Errorf("rows that nobody answered are in the ledger:\n%s", all[ledger])
	}
}

func TestBackfillKeepsACommitsCandidateUnlessItsPullRequestGivesOne(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/old", files{"README.md": "# Old\n"})
	n := w.open("Tidy up", "", nil)
	must(w.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash, Message: "Replace Moment with Luxon"}))
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	w.wantIn(w.table(w.issue().Number).Body, "Replace Moment with Luxon", "git:")
}
