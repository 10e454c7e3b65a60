package interview

import (
	"testing"

	"adrbot/internal/adr"
)

func TestWhichTitlesNameNoDecision(t *testing.T) {
	for want, titles := range map[bool][]string{
		true: {
			"Billing rework", "V3 payloads", "New release checklist", "Release v2.4.0", "shortcuts", "Exports (CSV)", "Rework invoices",
			"Refactor the mailer", "Improve startup", "Implement scheduler", "Switch chart library", "Replace mail package",
			"Use queues", "Switch to toml", "Use a better way of paging", "",
		},
		false: {
			"Use pgx, not lib/pq", "Webhooks over polling", "Drop Python 3.8", "Remove the fax gateway", "Rewrite the mailer in Go",
			"Improve startup by loading plugins lazily", "Implement retries with a durable queue", "Replace cron with a queue",
			"Swap cron for a queue", "Use Redis for sessions", "Migrate to go.work", "Sessions are kept in Redis",
			"Docs: drop the wiki", "Containerize the worker", "Reformat every file",
		},
	} {
		for _, title := range titles {
			if got := namesNoDecision(adr.Candidate{Title: title}); got != want {
				t.Errorf("%q: got %t", title, got)
			}
		}
	}
}

func TestAWinnersNameIsEnoughInAListOfDecisions(t *testing.T) {
	found := adr.Candidate{Title: "Redis", Claim: adr.Claim{Chosen: "Redis"}}
	found.Primary.Origin.Place = adr.InFile
	if namesNoDecision(found) {
		t.Error("a title is asked for")
	}
}
