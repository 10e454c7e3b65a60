package e2e

import (
	"strings"
	"testing"
)

// looseDescription has its reason, and passages whose place only its author knows.
const looseDescription = `This change formats every date with Luxon, because Moment is no longer maintained.

Dates are parsed in the shop's own zone. The parser lives in one module. Receipts are printed in that zone too.

The calendar now formats its month names with Luxon.`

// sectionOf returns the text under one heading of a record.
func sectionOf(record, heading string) string {
	_, rest, _ := strings.Cut(record, "## "+heading+"\n")
	text, _, _ := strings.Cut(rest, "\n## ")
	return text
}

func TestAPassageIsMovedOrLeftOut(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", looseDescription, nil)
	section := func(heading string) string { return sectionOf(w.record(branch, 1), heading) }
	w.wantIn(w.say(n, "/adr this 1"), "logged as “Replace Moment with Luxon”, over “Moment”, and as applying to `src/`", "`/adr set 1 paths ",
		"Its reason is “Moment is no longer maintained”. To pick another")
	reply := w.offer(w.ada, n, "/adr accept 1")
	w.wantIn(reply.Body, "row 1 quotes 3 passages", "- [ ] Leave (p3) out of Decision: “The calendar")
	w.wantIn(section("Decision"), "own zone", "The calendar")

	w.tickIn(w.ada, reply, "(p3)")
	w.wantNotIn(w.record(branch, 1), "The calendar")
	w.wantNotIn(w.say(n, "/adr set 1 context p3"), "Optional")
	w.wantIn(section("Context"), "> The calendar now formats its month names with Luxon.")
	w.wantIn(w.say(n, "/adr this 1"), "(p3) out of Context: “The calendar", "(p2) out of Decision: “Dates")

	// One sentence leaves the middle of its passage.
	w.say(n, "/adr set 1 omit the parser lives in one module")
	w.wantIn(section("Decision"), "own zone.\n>\n> Receipts are printed")
	w.say(n, "/adr set 1 cost Dates are parsed in the shop's")
	w.wantIn(section("Consequences"), "> Dates are parsed in the shop's own zone.")
	w.wantNotIn(section("Decision"), "own zone")
	w.wantNotIn(w.record(branch, 1), "supplied by", "one module")

	// The reason outlives the passage that it stood in.
	w.say(n, "/adr set 1 omit p1-p2")
	w.wantIn(w.record(branch, 1), "> Moment is no longer maintained")
	w.wantIn(section("Consequences"), "own zone")
	w.wantNotIn(section("Decision"), "formats every date", "Receipts")
	w.wantIn(w.say(n, "/adr this 1"), "Recorded as", "(p3) out of Context")
}

func TestAMoveThatCannotBeMadeChangesNothing(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", looseDescription, nil)
	w.say(n, "/adr accept 1")
	before := w.record(branch, 1)
	for command, refusal := range map[string]string{
		"omit p2,p9":                   "has no passage p9; its last is p3",
		"omit p0":                      "has no passage p0",
		"omit words that nobody wrote": "does not quote those words",
		"cost p1":                      "holds the reason",
	} {
		w.wantIn(w.say(n, "/adr set 1 %s", command), refusal)
	}
	if after := w.record(branch, 1); after != before {
		t.Errorf("the record is now:\n%s", after)
	}
}

func TestARecordThatQuotesOnlyItsReasonIsNotAskedAbout(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", "Moment is no longer maintained.", nil)
	w.wantNotIn(w.say(n, "/adr accept 1"), "beside the point")
}

func TestACorrectedAlternativeTakesTheFactsOfTheOldOneAway(t *testing.T) {
	w := newWorld(t, map[string]string{"package.json": `{"dependencies": {"moment": "2"}}`})
	n := w.land("Switch to Luxon", "This change formats the dates of every page with Luxon.", map[string]string{"package.json": `{"dependencies": {"luxon": "3"}}`})
	w.wantIn(w.say(n, "/adr dont-remember 1"), "row 1 quotes this passage")
	w.say(n, "/adr set 1 over Moment and its plugins")
	w.wantIn(w.record(branch, 1), "required `moment`")
	w.say(n, "/adr set 1 over the built-in Date")
	w.wantNotIn(w.record(branch, 1), "moment")
}
