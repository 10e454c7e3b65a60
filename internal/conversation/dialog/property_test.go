package dialog_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// In a move, # stands for any row, and sometimes for none.
var moves = []string{
	"accept #", "accept", "why # It is cheap.", "dont-remember #", "later #", "decline #", "undo #", "combine #,#", "distinct #",
	"set # over a freeze", "set # title Ours", "set # reason It is quick.", "set # decision For now.", "supersede # 1 It broke.",
	"set # omit p1", "set # context p1", "set # cost p1,p2", "cy: set # omit p1",
	"cy: why # Mine.", "cy: set # over nothing", "cy: set # title Mine", "cy: accept #",
	bare, reasoned, "new Zod over Yup", "scan", "reconsider", "cancel", "more", "status 2 deprecated",
	"MERGE", "CLOSE", "LOSE", "refunds need => invoices need", "- Use gRPC instead of REST => - Tidied the stubs", "Pulumi => Pulumi because we know it",
}

var (
	suggestion = regexp.MustCompile("`(/adr [^`]+)`")
	filledIn   = strings.NewReplacer("<field>", "title", "<record>", "1", "<trigger>", "scope", "<letters>", "a", "<the decision>", "Go over Rust", "<", "", ">", "")
)

func TestAnySequenceKeepsTheRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		talk := begin(t.Context(), mixed())
		talk.step(t.Context(), bare)
		for range 25 {
			move := rapid.SampledFrom(moves).Draw(rt, "move")
			for strings.Contains(move, "#") {
				move = strings.Replace(move, "#", rapid.SampledFrom([]string{"6", "3", "2", "1", "4", "5", "7", ""}).Draw(rt, "row"), 1)
			}
			if move == "LOSE" {
				talk.end(adr.Abandoned)
				talk.Conversation = interview.Restore(talk.Thread, talk.Revision, talk.Keys())
				talk.scan(t.Context())
				continue
			}
			before := stored(talk.Conversation)
			reply := talk.step(t.Context(), move)
			rt.Log(move, "\n", reply)
			checkEntries(rt, talk)
			if reply != "" {
				checkChange(rt, before, talk, strings.HasPrefix(move, "cy: "))
				checkAdvice(rt, talk, reply)
			}
		}
		talk.table()
	})
}

func checkEntries(rt *rapid.T, talk *talk) {
	for _, e := range talk.Entries() {
		d := e.Draft
		switch {
		case d == nil:
		case d.By.Login != "ada":
			rt.Fatalf("%s asked for %s", d.By.Login, e.ID)
		case len(d.Candidate.Claim.Rejected) == 0:
			rt.Fatalf("%s has no alternative", e.ID)
		case d.Candidate.Record != nil && d.WhyNow.IsZero():
			rt.Fatalf("%s supersedes without saying why", e.ID)
		}
	}
	for _, r := range talk.Rows {
		recorded := r.Answer != nil && r.Answer.Class == "" && !r.Open()
		mined := r.Found.Primary.Origin.Place != adr.InAnswer
		if recorded && mined && len(talk.Draft(r, r.Answer.By).Candidate.Reasons) == 0 && r.Answer.Verb != command.DontRemember {
			rt.Fatalf("row %d would say that someone did not remember", r.Number)
		}
	}
}

func checkChange(rt *rapid.T, before *interview.Conversation, talk *talk, byAuthor bool) {
	// Until a row is recorded it follows its source, even while a command is refused.
	reworded := talk.tree[notes] != mixed()[notes]
	wanted := func(c *interview.Conversation) string {
		var text []byte
		for _, e := range c.Entries() {
			if !reworded || e.LedgerItem == nil {
				text = append(text, must(json.Marshal(e))...)
			}
		}
		return string(text)
	}
	was, is := wanted(before), wanted(talk.Conversation)
	if (byAuthor || talk.outcomes[0].Problem != "") && was != is {
		rt.Fatalf("the entries changed from\n%s\nto\n%s", was, is)
	}
	for i, r := range before.Rows {
		if now := talk.Rows[i]; now.Number != i+1 || r.Found.Claim.Chosen != "" && now.Found.Claim.Chosen != r.Found.Claim.Chosen {
			rt.Fatalf("row %d was %q, and is %q", i+1, r.Found.Title, now.Found.Title)
		}
	}
}

// checkAdvice tries each command that a reply suggests, on a copy. Only the
// record that this test names in place of <record> may be unfit.
func checkAdvice(rt *rapid.T, talk *talk, reply string) {
	if slices.Contains([]command.Verb{command.Cancel, command.Scan, command.Reconsider}, talk.outcomes[0].Verb) {
		return
	}
	for _, m := range suggestion.FindAllStringSubmatch(reply, -1) {
		commands := command.Parse(filledIn.Replace(m[1]))
		if len(commands[0].Rows) == 0 { // only a verb's name, or its form
			continue
		}
		trial := *talk.Dialog
		trial.Conversation = stored(talk.Conversation)
		turn := interview.Turn{By: adr.Person{Login: "ada", Date: talk.Today}, Writer: true, Seen: talk.Revision, Log: talk.Project}
		out, permitted := interview.Permitted(commands[0], true)
		if permitted {
			out = must(trial.Apply(commands[0], turn))
		}
		if out.Problem != "" && !strings.Contains(out.Problem, "Record 0001 is") {
			rt.Fatalf("the reply suggests %s, which gets: %s", m[0], out.Problem)
		}
	}
}
