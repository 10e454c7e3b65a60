package recordpr

import "testing"

func TestEachLogFindsItsOwnNewestBranch(t *testing.T) {
	refs := map[string]string{}
	for _, branch := range []string{"adrbot/records", "adrbot/records--2", "adrbot/records--10", "adrbot/records--old", "adrbot/records-api--11"} {
		refs["refs/heads/"+branch] = "commit"
	}
	for plain, want := range map[string]string{
		"adrbot/records":     "adrbot/records--10",
		"adrbot/records-api": "adrbot/records-api--11",
		"adrbot/records-web": "adrbot/records-web",
	} {
		if got := Newest(plain, refs); got != want || PlainName(got) != plain {
			t.Errorf("%s: %s, whose plain name is %s; want %s", plain, got, PlainName(got), want)
		}
	}
}

func TestANameIsNotUsedTwice(t *testing.T) {
	b := &RecordBranch{Name: "adrbot/records--4"}
	if first, second := b.nextName(), b.nextName(); first != "adrbot/records--5" || second != "adrbot/records--6" {
		t.Errorf("got %s, then %s", first, second)
	}
}
