package e2e

import (
	"strings"
	"testing"
)

const polling = `# 2. Push order updates over WebSockets

* Status: accepted
* Applies to: ` + "`orders/live/`" + `

## Considered Options

* Long polling
* WebSockets
* Pusher

## Decision Outcome

Chosen option: "WebSockets", because a kitchen screen must show an order within a second.
`

func newReviewedWorld(t *testing.T, guard string) *world {
	return newWorld(t, files{".github/adrbot.yml": "guard: " + guard + "\n", "docs/decisions/0002-push-order-updates.md": polling})
}

func TestACheckNamesTheRecordsThatGovernAChange(t *testing.T) {
	w := newReviewedWorld(t, "fail")
	n := w.open("Retry after a lost connection", "", files{"orders/live/hub.go": "package live\n"})
	run := w.wantCheck(w.headOf(n), "success")
	w.wantIn(run.Summary, "/docs/decisions/0002-push-order-updates.md)", "Push order updates", "`orders/live/`", "must show an order within a second")
	if len(run.Annotations) > 0 {
		t.Errorf("annotations: %+v", run.Annotations)
	}
	w.wantSilence(n)

	other := w.open("Round prices", "", files{"orders/price.go": "package orders\n"})
	w.wantNotIn(w.wantCheck(w.headOf(other), "success").Summary, "0002")
}

func TestACheckWarnsOfARejectedOptionWithoutAManifest(t *testing.T) {
	w := newReviewedWorld(t, "warn")
	n := w.open("Cope with the hotel's proxy", "This PR delivers order updates with long polling.", files{"web/feed.js": "poll()\n"})
	w.wantIn(w.wantCheck(w.headOf(n), "neutral").Summary, "Long polling", "rejected", "must show an order within a second")
	w.wantSilence(n)

	retired := files{"web/feed.js": "poll()\n", "docs/decisions/0002-push-order-updates.md": strings.Replace(polling, "accepted", "deprecated", 1)}
	w.wantCheck(w.headOf(w.open("Use long polling for order updates", "", retired)), "success")
}
