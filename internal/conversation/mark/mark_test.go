package mark_test

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/conversation/mark"
)

func TestMarksCountOnlyAtTheStart(t *testing.T) {
	table, reply := mark.Table{Revision: 3, Keys: []string{"0a", "", "1b"}}, mark.Reply{To: "comment-7", Revision: 2}
	if got, ok := mark.ReadTable(table.String() + "\ntext"); !ok || got.Revision != 3 || !slices.Equal(got.Keys, table.Keys) {
		t.Errorf("table read back as %+v", got)
	}
	if got, ok := mark.ReadReply(reply.String() + "\ntext"); !ok || got != reply {
		t.Errorf("reply read back as %+v", got)
	}
	if _, ok := mark.ReadTable(reply.String() + "\n" + table.String()); ok {
		t.Error("a mark inside a reply made it a table")
	}
}

func TestTickedGivesOnlyNewTicks(t *testing.T) {
	empty := mark.Box("Log it", "`/adr accept 1`") + "\r\n" + mark.Box("Later", "`/adr later 2`") + "\r\n> - [x] quoted (`/adr decline 1`)"
	one := strings.Replace(empty, "[ ]", "[x]", 1)
	both := strings.Replace(one, "[ ]", "[X]", 1)
	if got := mark.Ticked(one, both); !slices.Equal(got, []string{"/adr later 2"}) {
		t.Errorf("a second tick gave %q", got)
	}
	if got := mark.Ticked(both, one); len(got) > 0 {
		t.Errorf("clearing a box gave %q", got)
	}
	if got := mark.Ticked("", one); !slices.Equal(got, []string{"/adr accept 1"}) {
		t.Errorf("with no earlier body, got %q", got)
	}
}
