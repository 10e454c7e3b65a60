package adr_test

import (
	"encoding/json"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

const note = "Intro.\n\nWe moved because cron lost jobs. ~~It was cheap.~~ <!-- a hint -->\n\n> someone else said so\n\n```\nsome code\n```\n"

func quote(t *testing.T, tier adr.Tier, text, part string) (adr.Quote, error) {
	t.Helper()
	source, err := adr.NewSource(adr.Origin{Place: adr.InFile, Tier: tier, Path: "notes.md"}, text)
	if err != nil {
		t.Fatal(err)
	}
	start := strings.Index(text, part)
	return source.Quote(prose.Span{Start: start, End: start + len(part)})
}

func TestOnlyPermittedSpansBecomeQuotes(t *testing.T) {
	for tier, allowed := range map[adr.Tier]bool{adr.TierS: true, adr.TierA: true, adr.TierB: true, adr.TierC: false, adr.TierD: false, adr.TierX: false, "": false} {
		if q, err := quote(t, tier, note, "cron lost jobs"); (err == nil) != allowed || (q.Text() == "cron lost jobs") != allowed {
			t.Errorf("tier %q gave %q, %v", tier, q.Text(), err)
		}
	}
	for _, part := range []string{"It was cheap", "a hint", "someone else said so", "some code", "ron lost jobs", "cron lost job", "", "absent"} {
		if q, err := quote(t, adr.TierS, note, part); err == nil {
			t.Errorf("%q was quoted", q.Text())
		}
	}
	if _, err := adr.Answer(adr.Person{}, "nobody said this"); err == nil {
		t.Error("an answer needs no person")
	}
	if _, err := adr.Fact(adr.Origin{}, adr.RequiredBefore, "go.mod", "x` because it is slow `"); err == nil {
		t.Error("a fact carried a sentence")
	}
}

func TestStoredQuotesPassTheSameChecks(t *testing.T) {
	q, err := quote(t, adr.TierS, "Caf\xe9: "+note[8:], "cron lost jobs")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := json.Marshal(q)
	if err != nil {
		t.Fatal(err)
	}
	var loaded adr.Quote
	if err := json.Unmarshal(stored, &loaded); err != nil || !loaded.Equal(q) {
		t.Fatalf("loaded %q, %v", loaded.Text(), err)
	}
	for _, tampered := range []string{
		strings.Replace(string(stored), `"tier":"S"`, `"tier":"D"`, 1),
		strings.Replace(string(stored), `"end":`, `"end":9`, 1),
		`"because I say so"`,
		`{"text":"because I say so"}`,
	} {
		if err := json.Unmarshal([]byte(tampered), new(adr.Quote)); err == nil {
			t.Errorf("loaded %s", tampered)
		}
	}
}

func TestStandsInSeesAnEditBesideTheSpan(t *testing.T) {
	q, err := quote(t, adr.TierS, note, "cron lost jobs")
	if err != nil {
		t.Fatal(err)
	}
	if !q.StandsIn("A new opening.\r\n\r\n"+note) || q.StandsIn(strings.Replace(note, "because", "but not because", 1)) {
		t.Error("StandsIn must ignore edits elsewhere, and see those on the quote's line")
	}
}

func TestCitationsReadBack(t *testing.T) {
	const hash = "4f2a9c1d0000000000000000000000000000abcd"
	for _, c := range []adr.Citation{
		{Origin: adr.Origin{Place: adr.InFile, Path: "hand offs/a_(1)#2.md", Commit: hash}, Heading: "Decisions in #7 *made*", Lines: [2]int{3, 5}},
		{Origin: adr.Origin{Place: adr.InFile, Path: "docs/decisions/notes.md"}},
		{Origin: adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: 41}},
		{Origin: adr.Origin{Place: adr.InReviewComment, Number: 41, Comment: 9, Author: "dev"}},
		{Origin: adr.Origin{Place: adr.InCommit, Commit: hash}},
	} {
		for _, repo := range []string{"", "https://example.com/o/r"} {
			cited := adr.Links{Repo: repo, From: "docs/decisions"}.Cite(c)
			if got := adr.ReadAnchor(cited, "docs/decisions"); got != c.Anchor() {
				t.Errorf("%s read back as %+v, want %+v", cited, got, c.Anchor())
			}
		}
	}
}
