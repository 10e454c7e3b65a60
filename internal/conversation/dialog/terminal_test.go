package dialog_test

import (
	"strings"
	"testing"

	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/files"
)

func TestATerminalAsksOnlyAboutTheRowThatWasChosen(t *testing.T) {
	talk := beginAt(t.Context(), "", files.Map{notes: strings.ReplaceAll(manyDecisions(6, "")[notes], " because .", ".")})
	wantIn(t, talk.table(), "\n4. Why", "2 more rows have questions")
	wantIn(t, talk.say(t.Context(), "ada", "/adr later 2"), "Still open", "!. Why")
	wantIn(t, talk.say(t.Context(), "ada", "/adr this 6"), "6. Why")
}

func TestAPipeIsAskedNothingMore(t *testing.T) {
	talk := beginAt(t.Context(), "", files.Map{notes: strings.ReplaceAll(manyDecisions(6, "")[notes], " because .", ".")})
	talk.say(t.Context(), "ada", "/adr later 2")
	page := talk.page()
	page.Piped = true
	wantIn(t, page.Reply(talk.outcomes), "Deferred", "!Why", "!Still open")
}

func TestATerminalGetsPeoplesWordsExactly(t *testing.T) {
	const reason = `it takes **kwargs, reads C:\*.txt and keeps &amp; as it is`
	talk := beginAt(t.Context(), "", files.Map{notes: "## Decisions Made\n- Use Click instead of argparse because " + reason + ".\n"})
	wantIn(t, talk.table(), reason+"”")
	wantIn(t, talk.page().Listing(), reason+"”")
	printed := talk.say(t.Context(), "ada", "/adr cancel")
	talk.say(t.Context(), "ada", "/adr accept")
	wantIn(t, printed, "- **Status:**", talk.written("/0001-"))
	wantIn(t, talk.say(t.Context(), "ada", "/adr set 1 title Take **kwargs"), "1. Take **kwargs ·")
}

func TestRepliesAboutARecordThatWasJustWritten(t *testing.T) {
	talk := beginAt(t.Context(), "", files.Map{notes: "## Decisions Made\n- Use Click instead of argparse because it nests commands.\n- Use gRPC instead of REST.\n"})
	wantIn(t, talk.say(t.Context(), "ada", "/adr accept 1"), "· Recorded as")
	wantIn(t, talk.say(t.Context(), "ada", "/adr set 1 cost One more dependency."), "· Updated the consequences. Recorded as")
	wantIn(t, talk.say(t.Context(), "ada", "/adr supersede 2 1 It grew."), "Record 0001 is the answer to row 1")
	wantIn(t, talk.say(t.Context(), "ada", "/adr supersede 2 7 It grew."), "no merged record")
}

func TestSentencesThatWereShownAreNotSentForAgain(t *testing.T) {
	talk := beginAt(t.Context(), "", files.Map{notes: "## Decisions Made\n- Use gRPC instead of REST.\n"})
	row := talk.Row(1)
	row.Found.Suggestions = row.Found.Detail
	wantIn(t, talk.say(t.Context(), "ada", "/adr set 1 over SOAP"), "`/adr this 1` for sentences")
	wantIn(t, talk.say(t.Context(), "ada", "/adr this 1"), "/adr pick 1 a")
	wantIn(t, talk.say(t.Context(), "ada", "/adr set 1 over REST"), "/adr pick 1", "!/adr this")
}

func TestAListingOffersNoCommandForMoreRows(t *testing.T) {
	talk := beginAt(t.Context(), "", manyDecisions(25, "it is simpler"))
	for _, row := range talk.Rows {
		row.Aside.Class = interview.Possible
	}
	wantIn(t, talk.page().Table(), "and 5 more, which `/adr more` shows")
	wantIn(t, talk.page().Listing(), "and 5 more, which `adrbot check --json` lists", "!/adr more")
}
