package e2e

import (
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestBackfillWritesNoDeadDecisionAsOneThatStands(t *testing.T) {
	w := newWorld(t, nil)
	manifest := func(packages string) files { return files{"package.json": `{"dependencies": {` + packages + `}}`} }
	w.later("acme/old", manifest(`"moment": "1", "request": "1"`))
	for _, change := range []githubtest.Change{
		{Message: "Replace moment with dayjs", Files: manifest(`"dayjs": "1", "request": "1"`)},
		{Message: "Replace request with axios", Files: manifest(`"dayjs": "1", "axios": "1"`)},
		{Message: "Replace dayjs with luxon", Files: manifest(`"luxon": "1", "axios": "1"`)},
		{Message: "Tidy up", Files: manifest(`"luxon": "1"`)},
	} {
		must(w.ada.Commit("main", change))
	}
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	n := w.issue().Number
	w.wantIn(w.table(n).Body, "↳ Replace moment with dayjs", "logged as superseded", "logged as deprecated")

	w.say(n, "/adr dont-remember 1-3")
	w.mergeRecords()
	w.wantIn(w.record("main", 1), "Superseded by [0003]")
	w.wantIn(w.record("main", 2), "Deprecated", "removed `axios`")
	w.wantIn(w.record("main", 3), "Accepted", "**Supersedes:** [0001]")
	w.wantIn(w.say(n, "/adr scan"), "Decision log is current.")
}
