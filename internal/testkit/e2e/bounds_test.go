package e2e

import "testing"

func TestAScanCanNarrowTheIssuesTable(t *testing.T) {
	w := newWorld(t, nil)
	w.later("acme/old", files{"handoff/march.md": handoff})
	pull := w.landPgx()
	w.ok(w.gh.Install(w.repo))
	w.waitIdle()
	n := w.issue().Number
	w.wantIn(w.issue().Body, "**Start here:**")
	w.wantIn(w.table(n).Body, "\n| 1 |", "\n| 2 |")

	w.wantIn(w.say(n, "/adr scan --limit 1"), "`--limit 1` left out")
	w.wantIn(w.table(n).Body, "\n| 1 |", "more rows wait")
	w.wantNotIn(w.table(n).Body, "\n| 2 |")

	w.wantIn(w.say(n, "/adr scan --since 2999"), "Nothing to log in what was scanned.", "older commits")
	w.wantNotIn(w.table(n).Body, "\n| 1 |")

	w.say(n, "/adr scan --since 2001-01-01")
	w.wantIn(w.table(n).Body, "\n| 1 |", "\n| 2 |", "pgx")
	w.wantNotIn(w.table(n).Body, "left out")

	w.wantIn(w.say(pull, "/adr scan --limit 1"), "they work on an issue")
}
