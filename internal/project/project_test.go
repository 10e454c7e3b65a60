package project_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/mining/gather"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

const logDir = "docs/decisions"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func record(number int, title string) string {
	return fmt.Sprintf("# %04d. %s\n\n- **Status:** Accepted\n- **Date:** 2024-05-01\n\n## Context\n\nWe had to pick.\n\n## Decision\n\n%[2]s.\n", number, title)
}

// withNotes adds a handoff that holds one decision.
func withNotes(tree files.Map, dir string) files.Map {
	all := files.Map{dir + "handoff/march.md": "# Handoff\nDate: 2026-03-02\n\n## Decisions Made\n- Use PostgreSQL instead of MongoDB for orders because refunds need transactions.\n"}
	maps.Copy(all, tree)
	return all
}

func mine(ctx context.Context, p *project.Project) adr.Findings {
	return must(must(p.Reader(nil, "", nil)).Documents(ctx))
}

var twoLogs = files.Map{
	"api/docs/adr/0001-use-go.md": record(1, "Use Go"), "api/docs/adr/0002-use-chi.md": record(2, "Use Chi"),
	"web/docs/adr/0001-use-vite.md": record(1, "Use Vite"), "web/docs/adr/0003-use-vue.md": record(3, "Use Vue"),
}

func TestAnAnswerCountsForOtherThreadsFromTheMomentItIsGiven(t *testing.T) {
	tree := withNotes(nil, "")
	p := project.New(project.Options{Tree: tree})
	found := mine(t.Context(), p)
	ada := adr.Person{Login: "ada", Date: "2026-03-09"}
	accepted := adr.Entry{ID: "row-1", Thread: 7, Log: logDir, Draft: &adr.Draft{Candidate: found.Candidates[0], Status: adr.Accepted, By: ada}}
	declined := adr.Entry{ID: "row-1", Thread: 7, Log: logDir, LedgerItem: &adr.LedgerItem{Candidate: found.Candidates[0], Class: adr.Declined, Date: ada.Date, By: ada.Login}}

	unwritten := func(e adr.Entry) project.Unmerged { return project.Unmerged{Items: []*plan.Item{{Entry: e}}} }
	written := func(e adr.Entry) project.Unmerged {
		built := must(plan.Build(&plan.Batch{Log: logDir, Items: unwritten(e).Items}, plan.Target{Tip: tree}, plan.Settings{}))
		return project.Unmerged{Items: built.Batch.Items, Logs: []*logdir.Log{built.Log}}
	}
	withdrawn := written(accepted)
	withdrawn.Items[0].Withdrawn = true

	for name, c := range map[string]struct {
		project.Comparison
		wantAsked bool
	}{
		"no answer":                      {project.Comparison{Thread: 8}, true},
		"another's record, unwritten":    {project.Comparison{Thread: 8, Unmerged: unwritten(accepted)}, false},
		"another's record, on a branch":  {project.Comparison{Thread: 8, Unmerged: written(accepted)}, false},
		"another's record, taken back":   {project.Comparison{Thread: 8, Unmerged: withdrawn}, true},
		"another's refusal, unwritten":   {project.Comparison{Thread: 8, Unmerged: unwritten(declined)}, false},
		"another's refusal, on a branch": {project.Comparison{Thread: 8, Unmerged: written(declined)}, false},
		"a refusal that is reconsidered": {project.Comparison{Thread: 8, Unmerged: written(declined), Reconsider: true}, true},
		"its own record":                 {project.Comparison{Thread: 7, Unmerged: written(accepted)}, true},
		"its own refusal":                {project.Comparison{Thread: 7, Unmerged: written(declined)}, true},
	} {
		if mining := must(p.Compare(found, c.Comparison)); (len(mining.Candidates) == 1) != c.wantAsked {
			t.Errorf("%s: %d candidates, and %d dropped", name, len(mining.Candidates), len(mining.Dropped))
		}
	}
}

func TestACandidateGoesToTheNearestLog(t *testing.T) {
	for name, c := range map[string]struct {
		notesIn string
		near    []string
		want    string
	}{
		"by its own file":             {"web/", nil, "web/docs/adr"},
		"by its pull request's files": {"web/", []string{"api/main.go"}, "api/docs/adr"},
		"or to none, if unclear":      {"", nil, ""},
	} {
		p := project.New(project.Options{Tree: withNotes(twoLogs, c.notesIn)})
		mining := must(p.Compare(mine(t.Context(), p), project.Comparison{Near: c.near}))
		if got := mining.LogOf(mining.Candidates[0]); got != c.want || len(mining.Logs) != 2 {
			t.Errorf("%s: %q, of %q", name, got, mining.Logs)
		}
	}
}

func TestRecordFindsOneRecordOrSaysWhyNot(t *testing.T) {
	p := project.New(project.Options{Tree: twoLogs})
	for _, c := range []struct{ dir, label, want string }{
		{"", "2", "Use Chi"},
		{"", "ADR-0003", "Use Vue"},
		{"", "`0001-use-go.md`", "Use Go"},
		{"web/docs/adr", "1", "Use Vite"},
		{"web/docs/adr", "2", "Use Chi"},
		{"", "1", "2 records go by"},
		{"", "9", "no merged record"},
		{"", "use-go.md", "no merged record"},
	} {
		found, _, err := p.Record(c.dir, c.label)
		if got := fmt.Sprint(found.Title, err); !strings.Contains(got, c.want) {
			t.Errorf("%s in %q gave %s, want %s", c.label, c.dir, got, c.want)
		}
	}
}

func TestTheNumberOfADeletedRecordIsNotGivenOutAgain(t *testing.T) {
	asked := 0
	p := project.New(project.Options{
		Tree: files.Map{logDir + "/0001-use-go.md": record(1, "Use Go")},
		PastPaths: func(dir string) ([]string, error) {
			asked++
			return []string{dir + "/0004-deleted.md"}, nil
		},
	})
	log := must(p.Log(""))
	if first, second := must(p.FirstFree(log)), must(p.FirstFree(log)); first != 5 || second != 5 || asked != 1 {
		t.Errorf("got %d and %d, from %d readings of the history", first, second, asked)
	}
}

type someModel struct{ gather.Model }

func TestTheSettingsCanTurnTheModelOff(t *testing.T) {
	for _, off := range []bool{false, true} {
		p := project.New(project.Options{Tree: files.Map{}, Config: config.Config{NoModel: off}})
		if reader := must(p.Reader(nil, "", someModel{})); (reader.Model == nil) != off {
			t.Errorf("with NoModel %v, the model is %v", off, reader.Model)
		}
	}
}

func TestAPageSaysWhatAFirstWriteCreatesAndPreviewsTheNextNumber(t *testing.T) {
	p := project.New(project.Options{Tree: withNotes(nil, "")})
	c := &interview.Conversation{Thread: 7}
	c.Show(must(p.Compare(mine(t.Context(), p), project.Comparison{})))
	if creates := strings.Join(must(p.Page(c, nil, "2026-03-09")).Creates, "; "); !strings.Contains(creates, logDir) || !strings.Contains(creates, "ledger") {
		t.Errorf("it creates %q", creates)
	}

	pending := &plan.Item{Entry: adr.Entry{Log: logDir, Draft: &adr.Draft{}}, Progress: adr.Progress{File: adr.Ref{Number: 4}}}
	page := must(p.Page(c, []*plan.Item{pending}, "2026-03-09"))
	preview, _, err := page.Preview(c.Row(1))
	if err != nil || !strings.Contains(preview, "0005") || len(page.Creates) > 0 {
		t.Errorf("it creates %q, and previews %v\n%s", page.Creates, err, preview)
	}
}

func TestSectionsRefusesAnUnknownTemplate(t *testing.T) {
	p := project.New(project.Options{Tree: files.Map{}})
	if sections := must(p.Sections("", "madr")); len(sections) == 0 {
		t.Error("madr has no sections")
	}
	_, err := p.Sections("", "mard")
	if outcome, other := interview.Refused("", err); other != nil || !strings.Contains(outcome.Problem, "mard") {
		t.Errorf("got %v", err)
	}
}
