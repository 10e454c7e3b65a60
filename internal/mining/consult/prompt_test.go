package consult_test

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

// mostBytes is 3,100 tokens at three bytes to a token, which leaves 900 for the reply.
const mostBytes = 9300

func TestALongChangeIsCutToItsBestSentences(t *testing.T) {
	tree := files.Map{}
	for i := range 5 {
		long := strings.Repeat("The basket and the order are both long. ", 100)
		tree[fmt.Sprintf("docs/decisions/%04d-a.md", i+1)] = fmt.Sprintf("# %d. %s\n\n## Status\n\nAccepted\n\n## Context\n\n%[2]s\n\n## Decision\n\n%[2]s\n\n## Consequences\n\n%[2]s\n", i+1, long)
	}
	filler := func(from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintf("## Step %d\n\nRenamed helper number %[1]d of the basket %s.\n\n", i, strings.Repeat("and so on ", 30))
		}
		return text
	}
	c := pull("Replace Mocha with Vitest "+strings.Repeat("everywhere ", 50), filler(0, 40)+"## Why\n\nWe switch because Mocha is too slow.\n\n"+filler(40, 150))
	for i := range 500 {
		c.Files = append(c.Files, miner.File{Path: fmt.Sprintf("%s/%d.go", strings.Repeat("deep/", 40), i), Status: "modified"})
	}
	q := newDesk(t, config.Config{}, tree).ask(c).Question
	if size := len(q.Instructions) + len(q.Text); size > mostBytes || strings.Count(q.Text, "RECORD ") != 3 {
		t.Errorf("the prompt has %d bytes:\n%s", size, q.Text)
	}
	if !strings.Contains(q.Text, "Mocha is too slow") || !strings.Contains(q.Text, "helper number 0 ") {
		t.Errorf("the reason or the opening was cut:\n%s", q.Text)
	}
}

func TestNoCodeIsSent(t *testing.T) {
	c := pull("Replace oldmark with quillmark", "It is slow.\n\n```\nsecret()\n```\n\n<!-- secret -->\n")
	c.Files = []miner.File{{Path: "requirements.txt", Status: "modified", Patch: "-oldmark\n+quillmark\n+# secret\n"}, {Path: "a.py", Status: "modified", Patch: "+secret()\n"}}
	text := newDesk(t, config.Config{}, files.Map{}).ask(c).Question.Text
	if strings.Contains(text, "secret") || !strings.Contains(text, "Dependencies added: quillmark") || !strings.Contains(text, "a.py") {
		t.Errorf("the prompt is\n%s", text)
	}
}

func TestItemsShareCallsAndKeepToTheirOwnSentences(t *testing.T) {
	text := "## Decisions\n"
	for i := range 25 {
		text += fmt.Sprintf("- Park%d lives in memory. It had lag%[1]d.\n", i)
	}
	d := newDesk(t, config.Config{}, files.Map{})
	result := d.miner.ReadDocument(miner.Document{Path: "handoff.md", Text: text, Explain: true})
	calls := d.planner.Calls(&result)
	if len(calls) != 3 {
		t.Fatalf("%d calls for 25 items", len(calls))
	}
	for _, call := range calls {
		var findings []finding
		if strings.Contains(call.Question.Text, "Park1 ") {
			findings = append(findings, finding{"item": 2, "verdict": "decision", "reasons": []int{d.number(call, "It had lag0"), d.number(call, "It had lag1.")}})
		}
		d.ok(call.Take(reply(findings...), "big"))
	}
	found := result.Findings()
	if c := d.only(found); len(c.Reasons) != 1 || !strings.HasPrefix(c.Reasons[0].Quote.Text(), "It had lag1") || len(found.Dropped) != 24 {
		t.Errorf("%d are below the bar, and the reasons of the other are %+v", len(found.Dropped), c.Reasons)
	}
}

func TestACitedRecordIsShownFirst(t *testing.T) {
	tree := files.Map{}
	for i, title := range []string{"Queue mail", "Sign baskets", "Cache baskets", "Price baskets", "Count baskets"} {
		tree[fmt.Sprintf("docs/decisions/%04d-a.md", i+1)] = fmt.Sprintf("# %d. %s\n\n## Status\n\nAccepted\n", i+1, title)
	}
	text := newDesk(t, config.Config{}, tree).ask(pull("Rework baskets", "See ADR-1. Signing is gone.")).Question.Text
	if mail, sign := strings.Index(text, "Queue mail"), strings.Index(text, "Sign baskets"); mail < 0 || sign < mail || !strings.Contains(text[:sign], "RECORD 2") {
		t.Errorf("the prompt is\n%s", text)
	}
}
