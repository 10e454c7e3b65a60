package recordpr_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

const own = forge.BranchPrefix

func TestAnswersShareOnePullRequestUntilItIsMerged(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	w.accept("Vite")
	w.sync()
	pull := w.pull()
	if pull.Title != "docs(adr): log 2 decisions" || !slices.Equal(pull.Reviewers, []string{"ada"}) || len(w.commits(own)) != 2 {
		t.Errorf("%q, reviewed by %v, has %d commits", pull.Title, pull.Reviewers, len(w.commits(own)))
	}

	w.Squash(pull.Number)
	w.accept("Redis")
	w.wantStage("Pgx", adr.Merged)
	w.wantRecords(own, "0001-use-pgx", "0002-use-vite", "0003-use-redis")
	if w.pull().Number == pull.Number || len(w.commits(own)) != 1 {
		t.Errorf("the branch did not start again: %+v", w.commits(own))
	}
}

func TestTakingBackTheLastAnswerClosesThePullRequest(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	clear(w.wanted)
	w.sync()
	if open := w.OpenBotPulls(); len(open) > 0 || len(w.load().Batch.Items) > 0 {
		t.Errorf("left over: %+v, %s", open, w.stored)
	}
}

func TestClosingThePullRequestAbandonsOnlyWhatItHeld(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	must(0, w.Ada.Close(w.pull().Number))
	w.accept("Vite")
	w.wantStage("Pgx", adr.Abandoned)
	w.wantRecords(w.pull().Head, "0001-use-vite")
}

func TestAnApprovedPullRequestIsLeftAlone(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	approved := w.pull()
	must(0, w.As("stranger").Review(approved.Number, githubtest.Approved, ""))
	w.accept("Redis")
	w.wantStage("Redis", adr.Written) // only a writer's approval counts

	must(0, w.Bo.Review(approved.Number, githubtest.Approved, ""))
	w.accept("Vite")
	w.wantStage("Vite", adr.Held)
	w.wantRecords(own, "0001-use-pgx", "0002-use-redis")

	w.Squash(approved.Number)
	w.sync()
	w.wantStage("Vite", adr.Written)
	w.wantRecords(own, "0001-use-pgx", "0002-use-redis", "0003-use-vite")
}

func TestARecordGivesUpANumberThatMainTakes(t *testing.T) {
	for name, c := range map[string]struct {
		rules       githubtest.Rules
		personsWork bool
		wantBranch  string
		wantCommits int
	}{
		"by a force push":                        {wantBranch: own, wantCommits: 1},
		"by a merge that keeps a person's work":  {personsWork: true, wantBranch: own, wantCommits: 3},
		"on a new branch, if forcing is blocked": {rules: githubtest.Rules{BlockForcePushes: true}, wantBranch: own + "--2", wantCommits: 1},
		"on a new branch, if merging is blocked": {rules: githubtest.Rules{LinearHistory: true}, personsWork: true, wantBranch: own + "--2", wantCommits: 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.SetRules(c.rules)
			w.accept("Pgx")
			if c.personsWork {
				w.Push(own, files{"docs/diagram.svg": "<svg/>"})
			}
			w.Push("main", handWritten(1, "Kafka"))
			w.sync()

			head := w.pull().Head
			w.wantRecords(head, "0001-use-kafka", "0002-use-pgx")
			if head != c.wantBranch || len(w.commits(head)) != c.wantCommits {
				t.Errorf("%s has the commits %+v", head, w.commits(head))
			}
			if kept := len(w.FilesUnder(head, "docs/diagram.svg")) == 1; kept != c.personsWork {
				t.Errorf("the person's file is there: %v", kept)
			}
		})
	}
}

func TestAConflictGivesAWarningAndFreeNumbers(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	w.Push(own, files{"README.md": "# Ours\n"})
	onMain := handWritten(1, "Kafka")
	onMain["README.md"] = "# Theirs\n"
	w.Push("main", onMain)
	w.sync()
	w.wantRecords(own, "0002-use-pgx")
	if body := w.pull().Body; !strings.Contains(body, "could not bring this up to date") {
		t.Errorf("no warning in:\n%s", body)
	}
}

func TestAFileThatAPersonEditsIsTheirs(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	w.accept("Vite")
	path := w.progress["Pgx"].File.Path
	edited := w.FilesUnder(own, path)[path] + "\nA line by hand.\n"
	must(w.Ada.Commit(own, githubtest.Change{Message: "Edit", Files: files{path: edited}, Delete: []string{w.progress["Vite"].File.Path}}))
	w.accept("Redis")
	w.wantStage("Vite", adr.Abandoned)
	if w.progress["Pgx"].Fixed == "" || w.FilesUnder(own, path)[path] != edited {
		t.Errorf("the edit was not respected: %+v", w.progress["Pgx"])
	}
}

func TestARecordGoesIntoAPersonsOwnPullRequest(t *testing.T) {
	w := newWorld(t, nil)
	host := must(w.Pull(w.Open("Use pgx", "", nil)))
	w.save(&recordpr.RecordBranch{Name: host.Head, Host: host.Number, Batch: &plan.Batch{Log: logDir}})
	w.accept("Pgx")
	w.wantRecords(host.Head, "0001-use-pgx")
	if len(w.OpenBotPulls()) > 0 || len(w.FilesUnder(host.Head, logDir)) != 1 {
		t.Error("it got a pull request of its own, or an index")
	}
	w.Squash(host.Number)
	w.sync()
	w.wantStage("Pgx", adr.Merged)
	if !w.load().Idle() {
		t.Errorf("it still remembers %s", w.stored)
	}
}

// failingPush returns an error from each move of a branch.
type failingPush struct {
	recordpr.GitHub
	err         error
	takesEffect bool
}

func (f failingPush) MoveBranch(ctx context.Context, branch, commit string, move forge.BranchMove) error {
	if f.takesEffect {
		must(0, f.GitHub.MoveBranch(ctx, branch, commit, move))
	}
	return f.err
}

func TestAPushThatIsCutShortIsMadeOnce(t *testing.T) {
	for name, takesEffect := range map[string]bool{"before the push": false, "after the push": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.accept("Pgx")
			w.want("Vite")
			lost := errors.New("the connection was lost")
			w.github = failingPush{w.GitHub, lost, takesEffect}
			if err := w.try(); !errors.Is(err, lost) {
				t.Fatalf("got %v", err)
			}
			w.github = w.GitHub
			w.sync()
			w.wantRecords(own, "0001-use-pgx", "0002-use-vite")
			if len(w.commits(own)) != 2 || w.progress["Vite"].Fixed != "" {
				t.Errorf("%d commits, and the record stands as %+v", len(w.commits(own)), w.progress["Vite"])
			}
		})
	}
}

func TestARefusedPushIsAProblemUntilItIsAllowed(t *testing.T) {
	w := newWorld(t, nil)
	w.github = failingPush{GitHub: w.GitHub, err: forge.Invalid("moving a branch", "Repository rule violations found")}
	w.accept("Pgx")
	if problem := w.progress["Pgx"].Problem; problem != "GitHub refused moving a branch: Repository rule violations found (422)" {
		t.Errorf("the problem is %q", problem)
	}
	w.github = w.GitHub
	w.sync()
	w.wantStage("Pgx", adr.Written)
}

func TestATitleThatAPersonChoseStays(t *testing.T) {
	w := newWorld(t, nil)
	w.accept("Pgx")
	must(0, w.Ada.Edit(w.pull().Number, "Our decisions", w.pull().Body))
	w.accept("Vite")
	if pull := w.pull(); pull.Title != "Our decisions" || !strings.Contains(pull.Body, "Use Vite") {
		t.Errorf("%s\n%s", pull.Title, pull.Body)
	}
}

// A file that a person saves in another encoding on the branch must stay that way.
func TestAPersonsChangeOfEncodingSurvives(t *testing.T) {
	const path, western, unicode = "docs/notes.md", "# Notes\n\nRen\xe9 wrote this.\n", "# Notes\n\nRené wrote this.\n"
	w := newWorld(t, files{path: western})
	w.accept("Pgx")
	w.Push(own, files{path: unicode})
	w.accept("Vite")
	if got := w.FilesUnder(own, path)[path]; got != unicode {
		t.Errorf("after an answer, it is %q", got)
	}
	w.Push("main", handWritten(1, "Kafka"))
	w.sync()
	if got := w.FilesUnder(own, path)[path]; got != unicode {
		t.Errorf("after taking in main, it is %q", got)
	}
}
