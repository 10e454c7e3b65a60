package consult_test

import (
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/mining/consult"
	"adrbot/internal/mining/reading"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

func TestMain(m *testing.M) {
	// The seed is fixed; -rapid.seed on the command line still overrides it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// tester is what both a test and a property's run offer.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// desk is a repository at which a model is consulted.
type desk struct {
	t tester
	*project.Project
	miner   project.Miner
	planner consult.Planner
}

func newDesk(t tester, cfg config.Config, tree files.Map) desk {
	d := desk{t: t, Project: project.New(project.Options{Tree: tree, Config: cfg})}
	var err error
	d.miner, err = d.Miner()
	d.ok(err)
	d.planner, err = d.Planner()
	d.ok(err)
	return d
}

func (d desk) ok(err error) {
	if d.t.Helper(); err != nil {
		d.t.Fatalf("%v", err)
	}
}

func pull(title, body string) miner.Change {
	return miner.Change{Number: 41, Title: title, Body: body, ChangedFiles: 9, Date: time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC), Explain: true}
}

// ask returns the one call about a change.
func (d desk) ask(c miner.Change) *consult.Call {
	result := d.miner.ReadChange(c, reading.Neither)
	calls := d.planner.Calls(&result)
	if d.t.Helper(); len(calls) != 1 {
		d.t.Fatalf("%d calls about one change", len(calls))
	}
	return calls[0]
}

// number returns that of the sentence in a call that starts with some words.
func (d desk) number(call *consult.Call, start string) int {
	m := regexp.MustCompile(`\[(\d+)\] ` + regexp.QuoteMeta(start)).FindStringSubmatch(call.Question.Text)
	if d.t.Helper(); m == nil {
		d.t.Fatalf("no sentence starts with %q in\n%s", start, call.Question.Text)
	}
	number, err := strconv.Atoi(m[1])
	d.ok(err)
	return number
}

type finding map[string]any

func reply(findings ...finding) string {
	text, _ := json.Marshal(map[string]any{"findings": append([]finding{}, findings...)}) // plain values always encode
	return string(text)
}

// answer gives a call its reply, and returns what becomes of that beside the log.
func (d desk) answer(call *consult.Call, findings ...finding) adr.Findings {
	d.t.Helper()
	d.ok(call.Take(reply(findings...), "big"))
	mining, err := d.Compare(call.Result.Findings(), project.Comparison{})
	d.ok(err)
	return mining.Findings
}

func (d desk) only(found adr.Findings) adr.Candidate {
	if d.t.Helper(); len(found.Candidates) != 1 {
		d.t.Fatalf("want one candidate, got %+v", found)
	}
	return found.Candidates[0]
}
