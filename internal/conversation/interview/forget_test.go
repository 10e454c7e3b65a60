package interview

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
)

// addRows adds rows of about a kilobyte each, as change leaves them.
func (c *Conversation) addRows(n int, change func(*Row)) {
	for range n {
		found := adr.Candidate{Kind: adr.Decision, Title: fmt.Sprint("Use tool", len(c.Rows)), Caution: strings.Repeat("long ", 200)}
		r := &Row{Number: len(c.Rows) + 1, Key: found.Key(), Found: found}
		change(r)
		c.Rows = append(c.Rows, r)
	}
}

func merged(r *Row) {
	r.Answer, r.Progress = &Answer{Verb: command.Accept}, adr.Progress{Stage: adr.Merged}
}

func storedSize(t *testing.T, c *Conversation) int {
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	return len(data)
}

func TestAFinishedRowEndsUpAsItsNumberAndKey(t *testing.T) {
	const rounds = 1000
	c := &Conversation{}
	finishRound := func() {
		c.addRows(1, merged)
		c.addRows(1, func(r *Row) { r.Aside.Class = adr.Duplicate })
		c.addRows(1, func(r *Row) { r.Aside.Class = Lapsed })
		c.Dropped = append(c.Dropped, &Dropped{Dropped: adr.Dropped{InLedger: true}})
		c.Tasks = append(c.Tasks, &Task{Progress: adr.Progress{Stage: adr.Merged}})
		c.ForgetMerged()
		c.ForgetUnproposed()
	}
	for range keptFinished {
		finishRound()
	}
	before := storedSize(t, c)
	for range rounds {
		finishRound()
	}
	if perRow := (storedSize(t, c) - before) / (3 * rounds); perRow > 40 {
		t.Errorf("each further row took %d bytes", perRow)
	}

	found := adr.Candidate{Kind: adr.Decision, Title: "Use tool2"}
	fresh := c.Show(Mining{Findings: adr.Findings{Candidates: []adr.Candidate{found}}, LogOf: func(adr.Candidate) string { return "docs" }})
	if len(fresh) != 1 || fresh[0].Number != 3 {
		t.Errorf("found again, the third row came back as %v", Numbers(fresh))
	}
}

func TestOnlyFinishedRowsAreForgotten(t *testing.T) {
	for name, c := range map[string]struct {
		change     func(*Row)
		restorable bool
	}{
		"unanswered":            {func(*Row) {}, true},
		"merged, and on show":   {func(r *Row) { merged(r); r.OnShow = true }, true},
		"deferred, and merged":  {func(r *Row) { merged(r); r.Answer.Class = adr.Deferred }, true},
		"unshipped":             {func(r *Row) { r.Aside.Class = adr.Unshipped }, true},
		"not merged yet":        {func(r *Row) { r.Answer = &Answer{Verb: command.Accept} }, false},
		"withdrawn, and edited": {func(r *Row) { r.Aside.Class, r.Edits.By = Withdrawn, "ada" }, false},
		"an author's edit":      {func(r *Row) { r.Waiting.By = "bo" }, false},
		"possible":              {func(r *Row) { r.Aside.Class = Possible }, true},
		"promoted":              {func(r *Row) { r.Promoted = true }, false},
		"called distinct":       {func(r *Row) { r.Distinct = true }, false},
		"told":                  {func(r *Row) { r.Found.Primary.Origin.Place = adr.InAnswer }, false},
	} {
		conversation := &Conversation{}
		conversation.addRows(2*keptFinished, c.change)
		before := storedSize(t, conversation)
		conversation.ForgetMerged()
		conversation.ForgetUnproposed()
		if after := storedSize(t, conversation); after != before {
			t.Errorf("%s: %d bytes became %d", name, before, after)
		}
		if got := conversation.Restorable(); got != c.restorable {
			t.Errorf("%s: Restorable = %v", name, got)
		}
	}
}

func TestACombinedRowIsForgottenWithItsParts(t *testing.T) {
	c := &Conversation{}
	c.addRows(1, merged)
	c.addRows(1, func(r *Row) { r.Into = 1 })
	c.addRows(keptFinished, merged)
	c.ForgetMerged()
	if c.Row(1) != nil || c.Row(2) != nil || c.Row(3) == nil || !c.Restorable() {
		t.Errorf("the first rows are %+v, %+v and %+v", c.Rows[0], c.Rows[1], c.Rows[2])
	}
}

func TestAPullRequestCalledADecisionIsKeptUntilItsRowIsMerged(t *testing.T) {
	c := &Conversation{Marked: true}
	c.addRows(1, func(*Row) {})
	before := c.Restorable()
	merged(c.Rows[0])
	if after := c.Restorable(); before || !after {
		t.Errorf("Restorable = %v before the merge, and %v after", before, after)
	}
}

func TestOnlyTheBestRowsWaitBehindATable(t *testing.T) {
	c := &Conversation{}
	c.addRows(1, func(*Row) {})
	c.addRows(1, func(r *Row) { r.OnShow = true })
	c.addRows(1, func(r *Row) { r.Edits.By = "ada" })
	c.addRows(keptWaiting, func(r *Row) { r.Found.Score = 500 })
	c.ForgetWaiting()
	if waiting := c.Unshown(); len(waiting) != keptWaiting+1 || waiting[0].Number != 3 || len(c.Open()) != 1 {
		t.Errorf("%d rows wait, from row %d, and %d are on show", len(waiting), waiting[0].Number, len(c.Open()))
	}
	found := adr.Candidate{Kind: adr.Decision, Title: "Use tool0"}
	c.Show(Mining{Findings: adr.Findings{Candidates: []adr.Candidate{found}}, LogOf: func(adr.Candidate) string { return "docs" }})
	if first := c.Rows[0]; first.Found.Title != found.Title || !first.Open() {
		t.Errorf("found again, the first row is %+v", first)
	}
}
