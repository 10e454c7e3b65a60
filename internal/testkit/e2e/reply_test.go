package e2e

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// remark posts a comment that is no command, and returns what adrbot then posted.
func (w *world) remark(who githubtest.Person, number int, body string) []githubtest.Comment {
	w.Helper()
	before := len(w.botComments(number))
	must(who.Comment(number, body))
	w.waitIdle()
	return w.botComments(number)[before:]
}

func (w *world) offer(who githubtest.Person, number int, body string) githubtest.Comment {
	w.Helper()
	replies := w.remark(who, number, body)
	if len(replies) != 1 {
		w.Fatalf("%q got the replies %+v", body, replies)
	}
	return replies[0]
}

func (w *world) tickIn(who githubtest.Person, comment githubtest.Comment, label string) {
	w.Helper()
	w.ok(who.Tick(comment.ID, label))
	w.waitIdle()
}

func (w *world) landWithoutReason(body string) int {
	w.Helper()
	return w.land("Replace lib/pq with pgx", body, nil)
}

func TestAPlainReplyIsUsedOnlyOnceItsBoxIsTicked(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landWithoutReason("")
	offer := w.offer(w.bo, n, "because it needed 11 round trips")
	w.wantIn(offer.Body, "> because it needed 11 round trips", "- [ ] Log row 1")
	w.noRecordPull()

	// A tick by someone who cannot write counts for nothing.
	w.ok(w.repo.As("reader").EditComment(offer.ID, strings.Replace(offer.Body, "[ ]", "[x]", 1)))
	w.waitIdle()
	w.noRecordPull()

	// Nor does rewording adrbot's comment change what is logged.
	w.ok(w.ada.EditComment(offer.ID, strings.Replace(offer.Body, "11 round", "99 round", 1)))
	w.tickIn(w.ada, offer, "Log row 1")
	w.wantIn(w.record(branch, 1), "needed 11 round trips", "supplied by bo")
	said := w.botComments(n)
	w.wantIn(said[len(said)-1].Body, "ada confirmed bo's answer", "Recorded as")

	// Neither a second tick nor a second delivery does anything.
	w.ok(w.ada.EditComment(offer.ID, offer.Body))
	w.tickIn(w.ada, offer, "Log row 1")
	for _, d := range w.gh.Webhooks.Deliveries() {
		if d.Event == "issue_comment" {
			w.gh.Webhooks.Send(d.Event, d.Payload)
		}
	}
	w.waitIdle()
	if again := w.botComments(n); len(again) != len(said) {
		t.Errorf("adrbot spoke again: %+v", again[len(said):])
	}
}

func TestOrdinaryTalkGetsNoReply(t *testing.T) {
	w := newWorld(t, nil)
	n, _ := w.landHandoff()
	for _, body := range []string{
		"Thanks, all!",
		"because the build was red, I reverted the other one", // it follows a person
		"> Why gRPC over REST?\n\n@bo do you remember?",
		"> I would rather ship on Monday\n\nFine by me.",
		"I think @adrbot is a little chatty.",
	} {
		if replies := w.remark(w.ada, n, body); len(replies) > 0 {
			t.Errorf("%q got the reply %q", body, replies[0].Body)
		}
	}
	if replies := w.remark(w.repo.As("reader"), n, "@adrbot because we liked it"); len(replies) > 0 {
		t.Errorf("a reader got the reply %q", replies[0].Body)
	}

	elsewhere := must(w.ada.OpenIssue("A bug", ""))
	w.waitIdle()
	calls := len(w.gh.Calls())
	w.remark(w.ada, elsewhere, "> It fails\n\n@adrbot because of the cache\nadr accept 1")
	if more := w.gh.Calls()[calls:]; len(more) > 0 {
		t.Errorf("a thread with no conversation cost the calls %+v", more)
	}
}

func TestAQuotedQuestionSaysWhichRowIsMeant(t *testing.T) {
	w := newWorld(t, nil)
	n, row := w.landHandoff()
	offer := w.offer(w.ada, n, fmt.Sprintf("> #### %d. Why Terraform over Pulumi?\r\n\r\nOps already knew it.", row("Terraform")))
	w.wantNotIn(offer.Body, "gRPC")
	w.tickIn(w.ada, offer, "Terraform")
	w.wantIn(w.record(branch, 1), "Terraform", "Ops already knew it.")

	offer = w.offer(w.ada, n, fmt.Sprintf("/ard why %d We needed streaming.", row("gRPC")))
	w.loseDatabase()
	w.tickIn(w.ada, offer, "gRPC")
	said := w.botComments(n)
	w.wantIn(said[len(said)-1].Body, "I no longer have the words")
}

func TestPointingAtTheDescriptionListsItsSentences(t *testing.T) {
	w := newWorld(t, nil)
	n := w.landWithoutReason("This touches three files. It is quite small. Review by commit, please. Nothing else is affected. The nightly import now copies rows in bulk.\n\n- [x] I have run the tests locally\n")
	w.wantIn(w.say(n, "/adr why see the description"), "Which sentence", "copies rows in bulk")
	w.noRecordPull()
	said := w.botComments(n)
	w.wantNotIn(said[len(said)-1].Body, "run the tests")
	w.tickIn(w.bo, said[len(said)-1], "copies rows in bulk")
	w.wantIn(w.record(branch, 1), "The nightly import now copies rows in bulk", "bo")
}

func TestTheFirstNewPostsOneComment(t *testing.T) {
	w := newWorld(t, files{"docs/decisions/0001-use-pgx.md": handWritten(1, "Use pgx", "We chose pgx over lib/pq.")})
	for text, want := range map[string]string{
		"Store timestamps in UTC over local time because of DST bugs": "what does it cost?",
		"pgx over lib/pq because it is maintained":                    "Already recorded as 0001",
	} {
		n := must(w.ada.OpenIssue("A decision", ""))
		w.sayAs(w.ada, n, "/adr new "+text)
		said := w.botComments(n)
		if len(said) != 1 {
			t.Fatalf("%q got the comments %+v", text, said)
		}
		w.wantIn(said[0].Body, want)
	}
}

func TestADroppedItemCanBeAnswered(t *testing.T) {
	for name, reopen := range map[string]func(*world, int) string{
		"after reconsider": func(w *world, n int) string { return w.say(n, "/adr reconsider") },
		"after its ledger row is deleted": func(w *world, n int) string {
			kept, _, _ := strings.Cut(w.text("main", ledger), "\n| 20")
			w.push("main", files{ledger: kept + "\n"})
			return w.say(n, "/adr scan")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			n, _ := w.landHandoff()
			w.say(n, "/adr accept")
			w.mergeRecords()
			w.wantIn(reopen(w, n), ".gitignore", "/adr this 4")
			w.wantIn(w.say(n, "/adr why 4 Editors differ."), "/adr set 4 over")
			w.say(n, "/adr set 4 over a global ignore file")
			w.wantIn(w.record(branch, 2), "Editors differ.", "global ignore file")
			w.wantNotIn(w.text(branch, ledger), ".gitignore")
		})
	}
}
