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

func TestWhichTitlesReadBadly(t *testing.T) {
	for want, titles := range map[bool][]string{
		true: {
			"Fix stale totals by caching less", "--strict rejects unknown keys", "Allow use of a `.ini`-style files in Config", "Replace row has title with card",
			"Use a small HTTP library", "Switch backend from Xapian to Tantivy", "Stop using fixtures", "Use SSO instead of password",
			"Split the store & check old versions", "Use `pnpm` instead of `npm` and use Corepack",
		},
		false: {
			"Switch backend from Xapian to Tantivy (search)", "Drop cron and use a queue", "Replace Bower, Grunt and Gulp with Vite",
			"Stop using Redis", "Read and write tags with lofty", "Use pgx, not lib/pq", "Drop support for Node 16 and 18",
		},
	} {
		for _, title := range titles {
			if got := readsBadly(adr.Candidate{Title: title}); got != want {
				t.Errorf("%q: got %t", title, got)
			}
		}
	}
}

func TestATitleOfTwoNamesIsAskedForWhereTheSubjectSaysWhatFor(t *testing.T) {
	for subject, want := range map[string]bool{"nom based tokenizer": true, "Replace pest with nom": false, "Tidy the build": false} {
		found := adr.Candidate{Title: "Use nom, not pest", Claim: adr.Claim{Chosen: "nom", Rejected: []string{"pest"}}, Primary: adr.Citation{Excerpt: subject}}
		if got := readsBadly(found); got != want {
			t.Errorf("%q: got %t", subject, got)
		}
	}
}
