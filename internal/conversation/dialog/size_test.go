package dialog_test

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/files"
)

func manyDecisions(n int, reason string) files.Map {
	text := "## Decisions Made\n- Use gRPC instead of REST between services.\n"
	for i := range n - 1 {
		name := fmt.Sprintf("%c%cx", 'a'+i/20, 'a'+i%20)
		text += fmt.Sprintf("- Use Alpha%s instead of Beta%[1]s for the %[1]s service because %s.\n", name, reason)
	}
	return files.Map{notes: text}
}

func wantFits(t *testing.T, comment string) {
	t.Helper()
	if len(comment) > 49_000 || strings.Contains(comment, "does not fit") || strings.Count(comment, "<details>") != strings.Count(comment, "</details>") {
		t.Fatalf("a comment of %d bytes ends with:\n%s", len(comment), comment[max(0, len(comment)-300):])
	}
}

func TestPagingShowsEveryRow(t *testing.T) {
	const rows = 100
	talk := begin(t.Context(), manyDecisions(rows, strings.Repeat("the old one lost our data and ", 12)+"nobody knew"))
	seen := map[int]bool{}
	for range rows / 20 {
		table := talk.table()
		wantFits(t, table)
		for _, r := range talk.Open() {
			seen[r.Number] = seen[r.Number] || strings.Contains(table, fmt.Sprintf("\n| %d |", r.Number))
		}
		talk.say(t.Context(), "ada", "/adr more")
	}
	for n := 1; n <= rows; n++ {
		if !seen[n] {
			t.Fatalf("row %d of %d was never shown", n, len(talk.Rows))
		}
	}
}

// Quotes give way first, and then rows. Questions and the footer never do.
func TestAFullTableKeepsItsQuestionsAndFooter(t *testing.T) {
	talk := begin(t.Context(), manyDecisions(60, "the old one lost our data"))
	talk.say(t.Context(), "ada", "/adr more\n/adr more")
	long := must(adr.Answer(adr.Person{Login: "ada"}, strings.Repeat("遅い<<< ", 100)))
	stated := talk.Where(func(r *interview.Row) bool { return len(r.Found.Reasons) > 0 })
	for _, r := range stated {
		r.Edits = interview.Edits{By: "ada", Reason: long}
	}
	wantFits(t, talk.table())
	wantIn(t, talk.table(), "| 1 |", "| 60 |", "Why gRPC over REST?", "Previously declined")
	wantFits(t, talk.page().Reply([]interview.Outcome{{Rows: interview.Numbers(stated)}}))
	wantFits(t, talk.say(t.Context(), "ada", "/adr check"))
	wantFits(t, talk.say(t.Context(), "ada", "/adr cancel"))

	for _, r := range talk.Rows {
		r.Found.Primary.Origin.Path = strings.Repeat("deep/", 300) + "notes.md"
	}
	wantFits(t, talk.table())
	wantIn(t, talk.table(), "| 1 |", "There is no room for rows", "Why gRPC over REST?", "Previously declined")
}

func BenchmarkTable(b *testing.B) {
	talk := begin(b.Context(), manyDecisions(20, "the old one lost our data"))
	for len(talk.Rows) < 2000 {
		waiting := *talk.Rows[0]
		waiting.Number, waiting.OnShow = len(talk.Rows)+1, false
		talk.Rows = append(talk.Rows, &waiting)
	}
	for b.Loop() {
		talk.table()
	}
}
