package dialog_test

import (
	"strings"
	"testing"

	"adrbot/internal/text/files"
)

func TestATerminalAsksEachQuestionOnce(t *testing.T) {
	talk := beginAt(t.Context(), "", files.Map{notes: strings.ReplaceAll(manyDecisions(6, "")[notes], " because .", ".")})
	wantIn(t, talk.table(), "\n4. Why", "!\n5. Why")
	wantIn(t, talk.say(t.Context(), "ada", "/adr later 2"), "\n5. Why", "!\n1. Why", "!\n6. Why")
	wantIn(t, talk.say(t.Context(), "ada", "/adr later 6"), "!. Why")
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
	wantIn(t, talk.say(t.Context(), "ada", "/adr set 1 cost One more dependency."), "· Updated. Recorded as")
	wantIn(t, talk.say(t.Context(), "ada", "/adr supersede 2 1 It grew."), "Record 0001 is the answer to row 1")
	wantIn(t, talk.say(t.Context(), "ada", "/adr supersede 2 7 It grew."), "no merged record")
}
