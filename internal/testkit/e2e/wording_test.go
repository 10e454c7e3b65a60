package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestATitleIsAskedForUntilTheRecordIsWritten(t *testing.T) {
	const request = "`/adr set 1 title <the decision>`"
	w := newWorld(t, nil)
	n := w.land("Basket rework", "", nil)
	w.wantIn(w.say(n, "/adr this"), request)
	w.wantIn(w.table(n).Body, request, "NOT STATED<br>NO ALTERNATIVE")
	w.say(n, "/adr why 1 People lost their baskets between devices.")
	recorded := w.say(n, "/adr set 1 over cookies")
	w.wantIn(recorded, "Recorded as")
	w.wantNotIn(recorded, request)
	w.wantNotIn(w.table(n).Body, "NO ALTERNATIVE", request)

	w.wantIn(w.say(n, "/adr set 1 title Keep baskets on the server"), "0001-keep-baskets-on-the-server.md")
	w.wantIn(w.record(branch, 1), "# 0001. Keep baskets on the server", "We decided to keep baskets on the server.")
}

func TestAnAcceptWaitsForTheAlternative(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Show totals on the basket page", "", nil)
	w.say(n, "/adr new Store prices in cents because floats lose pennies")
	w.wantIn(w.say(n, "/adr accept"), "names no alternative")
	w.wantIn(w.say(n, "/adr accept 1"), "Answer kept.", "`/adr set 1 over <the alternative>`")
	w.noRecordPull()
	w.wantIn(w.say(n, "/adr set 1 over floats"), "Recorded as")
	w.wantIn(w.record(branch, 1), "floats lose pennies")
}

func TestTheLettersGoOnPastZ(t *testing.T) {
	var body strings.Builder
	for i := range 30 {
		fmt.Fprintf(&body, "Page %d shows a date.\n\n", i)
	}
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", body.String(), nil)
	listed := w.say(n, "/adr why 1 see the description")
	w.wantIn(listed, "“Replace Moment with Luxon”", "(hh) “Page 29 shows a date.”")
	w.wantNotIn(w.table(n).Body, "Page 29")
	last := strings.Index(listed, "“Replace Moment")
	for i := range 30 {
		at := strings.Index(listed, fmt.Sprintf("“Page %d ", i))
		if at < last {
			t.Fatalf("sentence %d is missing or out of order:\n%s", i, listed)
		}
		last = at
	}
	w.say(n, "/adr pick 1 gg, hh")
	w.wantIn(w.record(branch, 1), "Page 28 shows a date.", "Page 29 shows a date.", "picked as the reason by ada")
}

func TestATypedSentenceOfTheDescriptionIsQuotedFromIt(t *testing.T) {
	w := newWorld(t, nil)
	n := w.land("Replace Moment with Luxon", doubtfulReasons, nil)
	w.say(n, "/adr why 1 finance reads the same pages")
	w.wantIn(w.record(branch, 1), "Finance reads the same pages", "stated in the primary source, and picked as the reason by ada")
	w.wantNotIn(w.record(branch, 1), "gave it later", "supplied by")
	w.say(n, "/adr undo 1")
	w.wantIn(w.table(n).Body, "NOT STATED")
}

func TestATitleThatOnlyDescribesTheWinnerIsAskedAboutOnce(t *testing.T) {
	const request = "may not say what was decided"
	w := newWorld(t, nil)
	n := w.land("Replace Moment with a newer date library", "", nil)
	w.wantIn(w.table(n).Body, request)
	w.wantNotIn(w.say(n, "/adr why 1 Its licence changed."), request)
	w.wantNotIn(w.table(n).Body, request)
}
