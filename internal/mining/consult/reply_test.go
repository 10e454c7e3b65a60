package consult_test

import (
	"slices"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
)

const baskets = "Baskets lived in cookies. A cookie holds four kilobytes.\n\nLarge orders were cut off. Each basket is now a row in the database.\n\nEvery page needs one more query."

func TestAFindingIsPlacedInTheRecordsSections(t *testing.T) {
	d := newDesk(t, config.Config{}, files.Map{})
	call := d.ask(pull("Rework baskets", baskets))
	why := d.number(call, "Large orders")
	c := d.only(d.answer(call, finding{
		"item": 1, "verdict": "Decision", "title": "Store baskets in the database instead of cookies", "chosen": "the database", "rejected": []string{"cookies"},
		"reasons": []int{why, 99, -1}, "faults": []finding{{"option": "Cookies", "sentence": why}},
		"context": []int{d.number(call, "A cookie"), d.number(call, "Baskets lived")}, "costs": []int{d.number(call, "Every page")},
	}))
	if c.Title != "Store baskets in the database instead of cookies" || c.Claim.Chosen != "the database" || !slices.Equal(c.Claim.Rejected, []string{"cookies"}) || c.Reading.Reader != "big" {
		t.Errorf("got %q, %+v, by %q", c.Title, c.Claim, c.Reading.Reader)
	}
	if len(c.Reasons) != 1 || c.Reasons[0].Quote.Text() != "Large orders were cut off" || c.Reasons[0].Against != "cookies" {
		t.Errorf("the reasons are %+v", c.Reasons)
	}
	if len(c.Context) != 1 || c.Context[0].Text() != "Baskets lived in cookies. A cookie holds four kilobytes." {
		t.Errorf("the context is %+v", c.Context)
	}
	if len(c.Costs) != 1 || c.Costs[0].Text() != "Every page needs one more query." {
		t.Errorf("the costs are %+v", c.Costs)
	}
}

func TestTitlesThatAreNotTheSourcesAreDropped(t *testing.T) {
	for _, title := range []string{
		"Store baskets in Redis", "Store baskets in the database because orders were cut off", "Store baskets in the database to avoid cookies",
		"The database is large", "[baskets](cookies)", "Store <baskets>", "Use the", "Store baskets\x1b", "Store baskets in `cookies",
	} {
		d := newDesk(t, config.Config{}, files.Map{})
		if c := d.only(d.answer(d.ask(pull("Rework baskets", baskets+" We avoid that.")), finding{"item": 1, "verdict": "decision", "title": title})); c.Title != "Rework baskets" {
			t.Errorf("%q became the title %q", title, c.Title)
		}
	}
}

func TestAnInferredLoserIsOnlyAGuess(t *testing.T) {
	for loser, want := range map[string]string{"local storage": "local storage", "@everyone": "", "files since they rot": ""} {
		d := newDesk(t, config.Config{}, files.Map{})
		c := d.only(d.answer(d.ask(pull("Rework baskets", "Each basket is now a row.")), finding{"item": 1, "verdict": "decision", "chosen": "a row", "rejected": []string{loser}}))
		if len(c.Claim.Rejected) > 0 || c.Reading.Guess != want {
			t.Errorf("%q gave the losers %q and the guess %q", loser, c.Claim.Rejected, c.Reading.Guess)
		}
	}
}

func TestTheWinnerIsNeverGuessedToHaveLost(t *testing.T) {
	for _, f := range []finding{
		{"chosen": "a row", "guess": "A row"},
		{"chosen": "a table", "guess": "a table"}, // not the source's word
		{"chosen": "a table", "rejected": []string{"a table"}},
		{"title": "Use rows", "guess": "Use rows"},
		{"guess": "Rework baskets"},
	} {
		f["item"], f["verdict"] = 1, "decision"
		d := newDesk(t, config.Config{}, files.Map{})
		if c := d.only(d.answer(d.ask(pull("Rework baskets", "Each basket is now a row.")), f)); c.Reading.Guess != "" {
			t.Errorf("%v gave the guess %q", f, c.Reading.Guess)
		}
	}
}

func TestTheModelOverrulesTheBuiltInReaderButNoPerson(t *testing.T) {
	swap := pull("Replace Mocha with Vitest", "")
	labelled := swap
	labelled.Labels = []string{"adr"}
	spelled := pull("Add the mailer", "We went with a cron job over a worker because mail can wait.")
	d := newDesk(t, config.Config{}, files.Map{})
	if before := d.ask(swap).Result.Findings(); len(before.Candidates) != 1 {
		t.Fatalf("the built-in reader gave %+v", before)
	}
	if found := d.answer(d.ask(swap)); len(found.Candidates)+len(found.Possible) > 0 {
		t.Errorf("the model saw nothing, and there is %+v", found)
	}
	d.only(d.answer(d.ask(labelled)))
	d.only(d.answer(d.ask(spelled), finding{"item": 1, "verdict": "possible"}))
}

func TestSensitivitySaysWhatBecomesOfDoubt(t *testing.T) {
	for sensitivity, want := range map[config.Sensitivity][2]int{config.Low: {0, 0}, config.Normal: {0, 1}, config.High: {1, 0}} {
		d := newDesk(t, config.Config{Sensitivity: sensitivity}, files.Map{})
		found := d.answer(d.ask(pull("Rework baskets", baskets)), finding{"item": 1, "verdict": "possible"})
		if got := [2]int{len(found.Candidates), len(found.Possible)}; got != want {
			t.Errorf("at %s, sure and possible are %v", sensitivity, got)
		}
	}
}

func TestARowKeepsItsKeyUnderEitherReader(t *testing.T) {
	d := newDesk(t, config.Config{}, files.Map{})
	call := d.ask(pull("Replace Mocha with Vitest", "We also drop Karma."))
	before := d.only(call.Result.Findings())
	found := d.answer(call, finding{"item": 1, "verdict": "decision", "title": "Use Vitest", "chosen": "Vitest"},
		finding{"item": 1, "verdict": "decision", "title": "Drop Karma", "chosen": "drop Karma", "rejected": []string{"Karma"}})
	isOld := func(c adr.Candidate) bool { return c.Key() == before.Key() }
	if len(found.Candidates) != 2 || isOld(found.Candidates[0]) == isOld(found.Candidates[1]) {
		t.Errorf("want two rows, one with the old key, got %+v", found.Candidates)
	}
}

func TestABrokenReplyChangesNothing(t *testing.T) {
	for _, text := range []string{"", "I cannot help.", "{}", `{"findings": [{"item": 1, "verd`, `{"findings": 3}`, `[]`,
		reply(finding{"item": 2, "verdict": "decision"}), reply(finding{"item": 1, "verdict": "sure"}), reply(finding{"item": 1, "verdict": "none", "reasons": []string{"it is fast"}})} {
		d := newDesk(t, config.Config{}, files.Map{})
		call := d.ask(pull("Replace Mocha with Vitest", ""))
		if err := call.Take(text, "big"); err == nil || d.only(call.Result.Findings()).Reading.Reader == "big" {
			t.Errorf("%q was taken", text)
		}
	}
}

var cookieLog = files.Map{
	"docs/decisions/0001-cookies.md": "# 0001. Keep baskets on the client\n\n- **Status:** Accepted\n- **Date:** 2026-01-05\n\n## Context\n\nOrders are small.\n\n" +
		"## Decision\n\nA cookie holds the basket.\n\n## Consequences\n\nA big order may not fit.\n",
}

func TestTheModelComparesWithRecords(t *testing.T) {
	relate := func(verdict, relation string) adr.Findings {
		d := newDesk(t, config.Config{}, cookieLog)
		call := d.ask(pull("Rework baskets", baskets))
		return d.answer(call, finding{"item": 1, "verdict": verdict, "record": 1, "relation": relation, "evidence": d.number(call, "Large orders")})
	}
	if found := relate("decision", "none").Candidates; len(found) != 1 || found[0].Kind != adr.Decision {
		t.Errorf("with no relation: %+v", found)
	}
	if found := relate("decision", "reverses").Candidates; len(found) != 1 || found[0].Kind != adr.Supersession || found[0].Record.Number != 1 {
		t.Errorf("a reversal: %+v", found)
	}
	if found := relate("decision", "repeats"); len(found.Candidates) > 0 || len(found.Dropped) != 1 || found.Dropped[0].Class != adr.Duplicate {
		t.Errorf("a repeat: %+v", found)
	}
	for _, trigger := range adr.Triggers() {
		found := relate("none", string(trigger)).Candidates
		if len(found) != 1 || found[0].Kind != adr.FollowUp || found[0].Trigger != trigger || found[0].Context[0].Text() != "Large orders were cut off." {
			t.Errorf("%s: %+v", trigger, found)
		}
	}
}

func TestWhatCameBeforeARecordNeitherFollowsNorReplacesIt(t *testing.T) {
	d := newDesk(t, config.Config{}, cookieLog)
	old := pull("Rework baskets", baskets)
	old.Date = old.Date.AddDate(-1, 0, 0)
	if found := d.answer(d.ask(old), finding{"item": 1, "verdict": "none", "record": 1, "relation": "premise", "evidence": 1}); len(found.Candidates) > 0 {
		t.Errorf("a follow-up: %+v", found.Candidates)
	}
	if c := d.only(d.answer(d.ask(old), finding{"item": 1, "verdict": "decision", "record": 1, "relation": "reverses", "evidence": 1})); c.Kind != adr.Decision || c.Caution == "" {
		t.Errorf("a reversal: %+v", c)
	}
}

func TestAWeakReplyDoesNotSpoilAGoodReason(t *testing.T) {
	d := newDesk(t, config.Config{}, files.Map{})
	call := d.ask(pull("Rework orders", "We chose pgx over lib/pq because lib/pq is unmaintained.\n\nOrders are now read through pgx."))
	c := d.only(d.answer(call, finding{"item": 1, "verdict": "decision", "chosen": "pgx", "rejected": []string{"orders"}, "reasons": []int{d.number(call, "Orders are")}}))
	if len(c.Reasons) != 1 || c.Reasons[0].Quote.Text() != "lib/pq is unmaintained" || !slices.Equal(c.Claim.Rejected, []string{"lib/pq"}) {
		t.Errorf("a spelled-out choice became %+v, for %+v", c.Claim, c.Reasons)
	}
	c = d.only(d.answer(d.ask(pull("Replace Mocha with Vitest", "We switch because Mocha is slow.")), finding{"item": 1, "verdict": "decision", "reasons": []int{-1}}))
	if c.Why() != adr.Stated {
		t.Errorf("a number out of range left the reasons %+v", c.Reasons)
	}
}
