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
			"Fix stale totals by caching less", "Rework invoices and tidy the mailer", "Use a better way of paging", "",
			"Move things around", "Squash commit of the following", "Remove the session stuff",
		},
		false: {
			"Use pgx, not lib/pq", "Webhooks over polling", "Drop Python 3.8", "Remove the fax gateway", "Rewrite the mailer in Go",
			"Improve startup by loading plugins lazily", "Implement retries with a durable queue", "Replace cron with a queue",
			"Swap cron for a queue", "Use Redis for sessions", "Migrate to go.work", "Sessions are kept in Redis",
			"Switch to toml", "Use husky", "Add Deno support", "New docs using Hugo", "Rework the store and drop its cache",
			"Rewrite the mailer; always use our own queue", "Deprecate cron and use a queue", "Replace Bower, Grunt and Gulp with Vite",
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

func TestWhichTitlesOnlyDescribeTheWinner(t *testing.T) {
	for want, titles := range map[bool][]string{
		true: {
			"Use a small HTTP library", "Switch to a fork", "Switch to fork of lib/pq", "New logger for the worker", "Use a new logger",
			"Replace Moment with a more modern library", "Remove our copy in favor of a maintained fork", "Switch tests to a different backend (CI)",
		},
		false: {
			"Switch to our fork of lib/pq", "Use the acme fork of lib/pq", "Replace pest with a hand-written parser", "Use pgx, not lib/pq",
			"Move the helpers to a separate package", "Use the new driver pgx", "Switch backend from Xapian to Tantivy", "Drop the fork",
		},
	} {
		for _, title := range titles {
			if got := describesWinner(title); got != want {
				t.Errorf("%q: got %t", title, got)
			}
		}
	}
}
