package dialog_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
)

// mixed gives a row of each kind. In a sequence, {gRPC} stands for the number
// of the row that names gRPC, since ranking is the miner's business.
func mixed() files.Map {
	return files.Map{
		notes: `# Handoff
Date: 2026-03-02

## Decisions Made
- Use PostgreSQL instead of MongoDB for orders because refunds need transactions.
- Use gRPC instead of REST between services.
- Use Terraform instead of Pulumi for infrastructure.
- Use Vite instead of webpack for the storefront.
- Use Kafka instead of RabbitMQ for events.
- Added a .gitignore for editor files.
`,
		"docs/decisions/0001-use-webpack.md": recorded("0001. Use webpack for the storefront", "We chose webpack over Vite."),
		"docs/decisions/0002-use-kafka.md":   recorded("0002. Use Kafka", "We chose Kafka over RabbitMQ."),
	}
}

func recorded(title, decision string) string {
	return "# " + title + "\n\n- **Status:** Accepted\n- **Date:** 2024-05-01\n\n## Decision\n\n" + decision + "\n"
}

var rowName = regexp.MustCompile(`\{\w+\}`)

func (t *talk) numbered(text string) string {
	return rowName.ReplaceAllStringFunc(text, func(name string) string {
		for _, r := range t.Rows {
			if strings.Contains(r.Found.Title, strings.Trim(name, "{}")) {
				return fmt.Sprint(r.Number)
			}
		}
		panic("no row holds " + name)
	})
}

// step runs one line of a sequence: something that happens in the repository,
// or a command, by ada unless it starts with "cy: ". It returns any reply.
func (t *talk) step(ctx context.Context, line string) string {
	old, replacement, rewords := strings.Cut(line, " => ")
	switch {
	case line == "MERGE":
		t.end(adr.Merged)
	case line == "CLOSE":
		t.end(adr.Abandoned)
	case line == "FORGET":
		t.Conversation = begin(ctx, t.tree).Conversation
	case line == "UNLIST":
		const ledger = "docs/decisions/0000-not-logged.md"
		t.push(files.Map{ledger: regexp.MustCompile(`(?m)^\|.*gitignore.*\n`).ReplaceAllString(t.tree[ledger], "")})
	case rewords:
		t.reword(old, replacement)
	case strings.HasPrefix(line, "cy: "):
		return t.say(ctx, "cy", "/adr "+t.numbered(line[4:]))
	default:
		return t.say(ctx, "ada", "/adr "+t.numbered(line))
	}
	return ""
}

const (
	bare     = "new Title: Deploy on Fridays"
	reasoned = bare + "\nWhy: Rollbacks take a minute."
)

// Each sequence lists what the last reply, the table, the first new record and
// the ledger must hold or, after "!", must not. "" says that there is no file.
func TestSequences(t *testing.T) {
	type texts = []string
	none := texts{""}
	for name, tt := range map[string]struct{ steps, reply, table, record, ledger texts }{
		"a reason after later still needs an alternative": {
			steps: texts{bare, "later {Fridays}", "why {Fridays} It is safe."}, reply: texts{"/adr set {Fridays} over"}, record: none},
		"a reason after a merged later is asked about again": {
			steps: texts{bare, "later {Fridays}", "MERGE", "why {Fridays} It is safe."}, reply: texts{"/adr set {Fridays} over"}, table: texts{"what was the alternative"}},
		"a combined row lends its alternative": {
			steps: texts{bare, "new Zod over Yup", "combine {Fridays},{Zod}", "why {Fridays} It is safe."}, record: texts{"Yup", "It is safe."}},
		"forgetting the alternative keeps a typed reason": {
			steps: texts{bare, "why {Fridays} It is safe.", "dont-remember {Fridays}", "set {Fridays} over a freeze", "accept {Fridays}"}, record: texts{"It is safe.", "!not remember"}},
		"forgetting the alternative keeps a stated reason": {
			steps: texts{reasoned, "dont-remember {Fridays}", "set {Fridays} over a freeze", "accept {Fridays}"}, record: texts{"Rollbacks take a minute."}},
		"forgetting a reason keeps what the source said": {
			steps: texts{"dont-remember {PostgreSQL}"}, record: texts{adr.ReasonGap, "refunds need transactions"}},
		"an alternative needs words": {
			steps: texts{bare, "set {Fridays} over ;"}, reply: texts{"needs some words"}},
		"combining keeps everything typed": {
			steps: texts{
				"set {gRPC} reason It streams.", "set {gRPC} cost Proxies.", "set {gRPC} over SOAP", "set {Terraform} reason We know it.",
				"set {Terraform} cost State files.", "set {Terraform} decision One workspace each.", "combine {gRPC},{Terraform}", "accept {gRPC}",
			},
			record: texts{"It streams.", "Proxies.", "SOAP", "Pulumi", "We know it.", "State files.", "One workspace each."}},
		"undoing a combination keeps earlier edits": {
			steps: texts{"set {gRPC} reason It streams.", "combine {gRPC},{Terraform}", "undo", "accept {gRPC}"}, record: texts{"It streams.", "!Pulumi"}},
		"a part cannot leave an answered record": {
			steps: texts{"set {Terraform} reason We know it.", "combine {gRPC},{Terraform}", "accept {gRPC}", "undo {Terraform}"},
			reply: texts{"`/adr undo {gRPC}`"}, record: texts{"We know it.", "!not remember"}},
		"declining a combination declines its parts": {
			steps: texts{"combine {gRPC},{Terraform}", "decline {gRPC}"}, ledger: texts{"gRPC", "Terraform"}},
		"a bare accept leaves a declined row alone": {
			steps: texts{"decline {PostgreSQL},{gRPC}", "cy: why {gRPC} Mine.", "accept"}, record: none},
		"a new reason does not take in edits that the table never showed": {
			steps: texts{"accept", "cy: set {PostgreSQL} title Sneaky", "why {PostgreSQL} Refunds."}, record: texts{"Refunds.", "!Sneaky"}, table: texts{"cy suggests"}},
		"an answer takes the row as it was shown": {
			steps: texts{"set {gRPC} title First", "cy: set {gRPC} title Second", "why {gRPC} It streams."}, record: texts{"Second"}},
		"an author cannot suggest more than is shown": {
			steps: texts{"cy: why {gRPC} " + strings.Repeat("fine ", 400) + "hidden"}, reply: texts{"at most"}, table: texts{"!SUGGESTED"}},
		"a deferred row that has changed is shown again": {
			steps: texts{"later {PostgreSQL}", "MERGE", "FORGET", "refunds need transactions => it is fashionable", "accept {PostgreSQL}"},
			reply: texts{"Nothing was written", "it is fashionable"}, record: none},
		"a row deferred here that has changed is shown again": {
			steps: texts{"later {PostgreSQL}", "refunds need transactions => it is fashionable", "accept {PostgreSQL}"},
			reply: texts{"Nothing was written", "it is fashionable"}, record: none},
		"an answered footnote joins the table": {
			steps: texts{"later {gRPC}", "MERGE", "FORGET", "dont-remember {gRPC}"}, table: texts{"| {gRPC} |"}},
		"a table of footnotes can be answered": {
			steps: texts{"later 1-4", "MERGE", "FORGET", "accept {PostgreSQL}"}, record: texts{"refunds"}},
		"a distinct duplicate supersedes nothing": {
			steps: texts{"distinct {Kafka}", "dont-remember {Kafka}"}, record: texts{"Kafka", "!Supersedes"}},
		"undoing distinct makes a duplicate again": {
			steps: texts{"distinct {Kafka}", "undo {Kafka}"}, reply: texts{"0002"}, table: texts{"Already logged: 1"}},
		"a supersession does not say that anyone forgot": {
			steps: texts{"supersede {Vite} 1 Rebuilds took a minute."}, record: texts{"Rebuilds took a minute.", "!not remember", "!" + adr.ReasonGap}},
		"a deferred supersession stays one": {
			steps: texts{"later {Vite}", "MERGE", "why {Vite} It is quick."}, reply: texts{"/adr supersede"}, record: none},
		"so does one that is only in the ledger": {
			steps: texts{"later {Vite}", "MERGE", "FORGET", "why {Vite} It is quick."}, reply: texts{"/adr supersede"}, record: none},
		"a bare why passes over a supersession": {
			steps: texts{"later {Terraform}", "why It streams."}, record: texts{"gRPC", "It streams."}},
		"a preview does not say that anyone forgot": {table: texts{"Preview {gRPC}", "!not remember"}},
		"a dropped item says why":                   {table: texts{"housekeeping: an ignore file"}},
		"a change of status can be taken back": {
			steps: texts{"status 2 deprecated", "status 2 accepted"}, reply: texts{"taken back"}},
		"a follow-up can be taken back": {
			steps: texts{"follow-up 2 scope Billing too.", "undo"}, reply: texts{"taken back"}},
		"a reconsidered item leaves the ledger for a record": {
			steps:  texts{"later {gRPC}", "MERGE", "reconsider", "set {gitignore} over a global file", "why {gitignore} Editors differ."},
			record: texts{"Editors differ."}, ledger: texts{"gRPC", "!gitignore"}},
		"a reconsidered item that nobody answers is not listed twice": {
			steps: texts{"later {gRPC}", "MERGE", "reconsider", "scan", "accept {PostgreSQL}"}, table: texts{"Possibly decisions: 1"}, ledger: none},
		"an item whose ledger row is deleted has a number": {
			steps:  texts{"later {gRPC}", "MERGE", "UNLIST", "FORGET", "set {gitignore} over a global file", "why {gitignore} Editors differ."},
			record: texts{"Editors differ."}},
		"and goes back to the ledger if nobody answers it": {
			steps: texts{"later {gRPC}", "MERGE", "UNLIST", "FORGET", "accept {PostgreSQL}"}, table: texts{"`/adr this {gitignore}`"}, ledger: texts{"gitignore"}},
		"paths can be set": {
			steps: texts{"set {PostgreSQL} paths ./orders/db/, `my docs/*.sql` and /Makefile", "accept"}, record: texts{"`orders/db/`, `my docs/*.sql`, `Makefile`"}},
		"and taken away": {
			steps: texts{"set {PostgreSQL} paths orders/", "accept", "set {PostgreSQL} paths none"}, record: texts{"refunds", "!" + adr.AppliesTo}},
		"a path stays inside the repository": {
			steps: texts{"set {PostgreSQL} paths orders/ ../billing"}, reply: texts{"not inside the repository"}, table: texts{"!orders/"}},
		"a glob must be well formed":                {steps: texts{"set {PostgreSQL} paths [a"}, reply: texts{"not a folder, a file or a glob"}},
		"an author's paths are shown to the writer": {steps: texts{"cy: set {PostgreSQL} paths orders/"}, table: texts{"Paths: `orders/`"}},
		"a possible row can be corrected":           {steps: texts{"reconsider", "set {gitignore} title Ignore editor files"}, reply: texts{"Updated the title."}},
		"a row declined here is counted": {
			steps: texts{"decline {gRPC}", "scan"}, reply: texts{"(not re-proposed): 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			talk, reply := begin(t.Context(), mixed()), ""
			for _, line := range tt.steps {
				reply = talk.step(t.Context(), line)
			}
			for got, wanted := range map[*string]texts{
				&reply: tt.reply, new(talk.table()): tt.table, new(talk.written("/0003-")): tt.record, new(talk.written("/0000-")): tt.ledger,
			} {
				for _, want := range wanted {
					wantIn(t, *got, talk.numbered(want))
				}
			}
		})
	}
}

func wantIn(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		text, unwanted := strings.CutPrefix(want, "!")
		if want == "" && got != "" || strings.Contains(got, text) == unwanted {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}
