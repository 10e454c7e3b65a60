package e2e

import (
	"strings"
	"testing"
)

// unmarkedCosts has consequences that no word marks as such.
const unmarkedCosts = `Moment is no longer maintained.

This change formats every date with Luxon. The calendar page still loads Moment through its plugin.

The week starts on Monday in a few more locales. Reports for those customers shift by a day.`

func TestAPossibleConsequenceIsOfferedAndMovedByATick(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", unmarkedCosts, nil)
	w.wantIn(w.table(n).Body, "may be consequences of row 1")
	w.wantIn(w.say(n, "/adr this 1"), "(x) “The calendar page")
	reply := w.offer(w.ada, n, "/adr accept")
	w.wantIn(reply.Body, "Recorded as", "nothing under Consequences", "- [ ] (x) “The calendar page still loads Moment through its plugin")
	w.wantIn(w.record(branch, 1), "with Luxon. The calendar page", "## Consequences\n\n*(not stated)*")

	w.wantIn(w.say(n, "/adr set 1 cost z"), "has no passage z")
	w.wantNotIn(w.say(n, "/adr set 1 title Use Luxon"), "Optional")
	w.wantIn(w.say(n, "/adr this 1"), "Recorded as", "(x) “The calendar page")
	w.tickIn(w.ada, reply, "(x) “The calendar page")
	decision, consequences, _ := strings.Cut(w.record(branch, 1), "## Consequences")
	w.wantIn(decision, "> This change formats every date with Luxon.\n")
	w.wantNotIn(decision, "calendar")
	w.wantIn(consequences, "> The calendar page still loads Moment through its plugin.")
	w.wantNotIn(consequences, "supplied by")

	// A person's own words take the place of what was picked, which goes back.
	w.say(n, "/adr set 1 cost Two libraries ship for a while.")
	decision, consequences, _ = strings.Cut(w.record(branch, 1), "## Consequences")
	w.wantIn(decision, "The calendar page")
	w.wantIn(consequences, "Two libraries ship for a while.", "supplied by ada")
}

func TestABoxThatCountsCostsFromAStillWorks(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", unmarkedCosts, nil)
	w.say(n, "/adr set 1 cost a\n/adr accept")
	w.wantIn(w.record(branch, 1), "## Consequences\n\n> The calendar page")
}

func TestARecordWithoutConsequencesIsAskedForThemOnce(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", "", nil)
	w.wantIn(w.table(n).Body, ") title")
	w.wantIn(w.say(n, "/adr why 1 Its licence changed."), "Optional: what does it cost?")
	w.wantNotIn(w.say(n, "/adr why 1 Its licence changed twice."), "Optional")
}

func TestAPickedConsequenceSurvivesAReasonThatIsPickedFromIt(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", unmarkedCosts, nil)
	w.say(n, "/adr set 1 cost This change formats every date with Luxon. The calendar page still loads Moment through its plugin.")
	w.say(n, "/adr why 1 This change formats every date with Luxon.")
	record := w.record(branch, 1)
	w.wantIn(sectionOf(record, "Decision"), "formats every date")
	w.wantIn(sectionOf(record, "Consequences"), "> The calendar page")
}

func TestATypedCostThatTheRecordLeftOutIsQuotedFromTheDescription(t *testing.T) {
	const leftOut = "Reviewers on old browsers see dates in English only."
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", "Moment is no longer maintained.\n\n"+leftOut, nil)
	w.say(n, "/adr accept 1")
	w.wantNotIn(w.record(branch, 1), leftOut)
	w.wantIn(w.say(n, "/adr set 1 cost %s\n/adr set 1 over Moment.js", leftOut), "Updated the consequences and the alternative.")
	w.wantIn(sectionOf(w.record(branch, 1), "Consequences"), "> "+leftOut)
	w.wantNotIn(w.record(branch, 1), "supplied by")
}
