package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// These tests are of the record branch's history, under GitHub's rules for it.

var rulesets = map[string]githubtest.Rules{
	"no rules":        {},
	"no force pushes": {BlockForcePushes: true, BlockDeletions: true},
	"linear history":  {LinearHistory: true},
	"both":            {BlockForcePushes: true, BlockDeletions: true, LinearHistory: true},
}

func underEachRuleset(t *testing.T, test func(w *world, rules githubtest.Rules)) {
	for name, rules := range rulesets {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.repo.SetRules(rules)
			test(w, rules)
		})
	}
}

// rebaseRecords presses "Rebase and merge" on the record pull request.
func (w *world) rebaseRecords() {
	w.Helper()
	_, err := w.ada.Merge(w.recordPull().Number, githubtest.MergeSpec{Method: githubtest.Rebase})
	w.ok(err)
	w.waitIdle()
}

func (w *world) landRedis() int {
	w.Helper()
	return w.land("Replace Memcached with Redis", "We are moving to Redis because Memcached has no expiry events.", nil)
}

func TestABranchThatWasBroughtUpToDateCanBeRebased(t *testing.T) {
	underEachRuleset(t, func(w *world, rules githubtest.Rules) {
		first, second := w.landPgx(), w.landVite()
		w.say(first, "/adr accept")
		before := w.recordPull()
		w.push("main", withKafka())
		w.say(second, "/adr accept")

		after := w.recordPull()
		if replaced := after.Number != before.Number; replaced != rules.BlockForcePushes {
			w.Errorf("#%d became #%d", before.Number, after.Number)
		}
		if rules.BlockForcePushes {
			w.wantIn(must(w.repo.Pull(before.Number)).Body, after.Head, "force-push")
		}
		if !slices.Equal(after.Reviewers, []string{"ada"}) {
			w.Errorf("reviewers: %v", after.Reviewers)
		}
		w.wantIn(w.table(first).Body, "[0002]", fmt.Sprintf("[#%d]", after.Number))
		w.wantIn(must(w.repo.Commits("main.." + after.Head))[0].Message, "add 0002")

		w.rebaseRecords()
		w.wantRecords("main", 1, 2, 3)
		w.wantIn(w.record("main", 2), "# 0002. ", "pgx")
		w.wantIn(w.table(first).Body, "merged in")
		w.noRecordPull()
	})
}

func TestAnswersGoOnAfterASquash(t *testing.T) {
	underEachRuleset(t, func(w *world, _ githubtest.Rules) {
		w.say(w.landPgx(), "/adr accept")
		w.mergeRecords()
		w.wantIn(w.say(w.landVite(), "/adr accept"), "Recorded as [0002]")
		w.rebaseRecords()
		w.wantIn(w.say(w.landRedis(), "/adr accept"), "Recorded as [0003]")
		w.mergeRecords()
		w.wantRecords("main", 1, 2, 3)
	})
}

func TestALaterBranchOutlivesTheDatabaseAndStaysLinear(t *testing.T) {
	w := newWorld(t, nil)
	w.repo.SetRules(rulesets["both"])
	w.say(w.landPgx(), "/adr accept")
	w.mergeRecords()
	w.say(w.landVite(), "/adr accept")
	pull := w.recordPull().Number
	w.loseDatabase()

	w.say(w.landRedis(), "/adr accept")
	if now := w.recordPull().Number; now != pull {
		t.Errorf("#%d became #%d", pull, now)
	}
	w.push("main", files{"docs/decisions/0002-use-nix.md": handWritten(2, "Use Nix", "Nix.")})
	w.rebaseRecords()
	w.wantRecords("main", 1, 2, 3, 4)
}

func TestAPersonsWorkIsKeptUnderEveryRuleset(t *testing.T) {
	underEachRuleset(t, func(w *world, rules githubtest.Rules) {
		w.say(w.landPgx(), "/adr accept")
		path, text := w.file(branch, "docs/decisions/0001-")
		theirs := must(w.bo.Commit(branch, githubtest.Change{Message: "Polish", Files: files{path: text + "\nBo's words.\n", "plan.txt": "boxes"}}))
		w.push("main", withKafka())

		if !slices.ContainsFunc(must(w.repo.Commits(branch)), func(c githubtest.Commit) bool { return c.SHA == theirs }) {
			w.Error("Bo's commit left its branch")
		}
		if moved := w.recordPull().Head != branch; moved != rules.LinearHistory {
			w.Errorf("the records are on %s", w.recordPull().Head)
		}
		w.mergeRecords()
		w.wantRecords("main", 1, 2)
		w.wantIn(w.record("main", 2), "Bo's words.")
		w.wantIn(w.text("main", "plan.txt"), "boxes")
	})
}

func TestAMoveToANewBranchSurvivesAFailureAtEachStep(t *testing.T) {
	for _, op := range []string{"git/create-ref", "pulls/update", "pulls/create"} {
		for _, afterWrite := range []bool{false, true} {
			t.Run(fmt.Sprint(op, " ", afterWrite), func(t *testing.T) {
				w := newWorld(t, nil)
				w.repo.SetRules(rulesets["both"])
				n := w.landPgx()
				w.say(n, "/adr accept")
				fault := must(w.gh.Inject(githubtest.Fault{Op: op, Fail: githubtest.ServerError(502), AfterWrite: afterWrite}))
				w.push("main", withKafka())
				w.rebaseRecords()
				w.wantRecords("main", 1, 2)
				w.wantIn(w.table(n).Body, "[0002]", "merged in")
				if fault.Fired() != 1 {
					t.Error("nothing failed")
				}
			})
		}
	}
}

func TestAPullRequestThatIsMergedWhileItIsBeingReplacedIsNotRepeated(t *testing.T) {
	w := newWorld(t, nil)
	w.repo.SetRules(rulesets["both"])
	n := w.landPgx()
	w.say(n, "/adr accept")
	early := w.recordPull().Number
	must(w.gh.Inject(githubtest.Fault{Op: "pulls/update", Before: func() {
		must(w.bo.Merge(early, githubtest.MergeSpec{Method: githubtest.Squash}))
	}}))
	w.push("main", files{"docs/decisions/0007-use-nix.md": handWritten(7, "Use Nix", "Nix.")})
	w.wantIn(w.table(n).Body, "merged in")

	w.say(w.landVite(), "/adr accept")
	w.mergeRecords()
	w.wantRecords("main", 1, 7, 8)
}

func TestAPullRequestThatCannotBeReplacedStillGivesUpATakenNumber(t *testing.T) {
	w := newWorld(t, nil)
	w.repo.SetRules(rulesets["both"])
	w.say(w.landPgx(), "/adr accept")
	must(w.gh.Inject(githubtest.Fault{
		Op: "pulls/update", Times: githubtest.Always, Fail: &githubtest.Failure{Status: 422, Message: "Validation Failed"},
		When: func(c githubtest.Call) bool { return strings.Contains(c.Body, `"state":"closed"`) },
	}))
	w.push("main", withKafka())
	w.wantRecords(branch, 2)
	w.wantIn(w.recordPull().Body, "could not bring this up to date", "force-push")
	if w.repo.Branches()[branch+"--3"] != "" {
		t.Error("it kept making branches")
	}
}

func TestAPushJustBeforeARewriteIsKept(t *testing.T) {
	for _, op := range []string{"git/create-commit", "git/update-ref"} {
		t.Run(op, func(t *testing.T) {
			w := newWorld(t, nil)
			w.say(w.landPgx(), "/adr accept")
			must(w.gh.Inject(githubtest.Fault{Op: op, Before: func() {
				must(w.bo.Commit(branch, githubtest.Change{Message: "Draw it", Files: files{"diagram.txt": "boxes"}}))
			}}))
			w.push("main", withKafka())
			w.wantRecords(branch, 1, 2)

			keptOn := branch
			for name := range w.repo.Branches() {
				if strings.HasPrefix(name, "adrbot/kept-") {
					keptOn = name
					w.wantIn(w.botComments(w.recordPull().Number)[0].Body, name)
				}
			}
			w.wantIn(w.text(keptOn, "diagram.txt"), "boxes")
		})
	}
}

const workflow = ".github/workflows/ci.yml"

func TestAPersonsWorkflowFileStopsNoAnswer(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	w.push(branch, files{workflow: "on: push\n"})
	w.wantIn(w.say(second, "/adr accept"), "Recorded as [0002]")

	// Taking in the default branch would mean writing the file anew.
	w.push("main", withKafka())
	w.wantIn(w.recordPull().Body, "could not bring this up to date", "workflow files")
	w.mergeRecords()
	w.wantRecords("main", 1, 2, 3)
	w.wantIn(w.text("main", workflow), "on: push")
}

func TestAWorkflowThatChangesOnTheDefaultBranchStopsNoAnswer(t *testing.T) {
	w := newWorld(t, nil)
	w.repo.SetRules(githubtest.Rules{GuardWorkflows: true})
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")
	w.push("main", files{workflow: "on: push\n", kafka: withKafka()[kafka]})
	w.wantIn(w.recordPull().Body, "could not bring this up to date", "workflow")
	w.wantIn(w.table(first).Body, "[0002]")
	w.mergeRecords()
	w.mergeRecords() // the index, which now lists Kafka too

	w.push("main", files{workflow: "on: pull_request\n"})
	w.wantIn(w.say(second, "/adr accept"), "Recorded as [0003]")
	w.mergeRecords()
	w.wantRecords("main", 1, 2, 3)
}
