package interview

import (
	"slices"
	"testing"

	"adrbot/internal/adr"
)

func mining(today adr.Date, found adr.Findings) Mining {
	return Mining{
		Findings: found, Today: today,
		LogOf: func(adr.Candidate) string { return "docs/decisions" },
		Same:  func(adr.Candidate, adr.Candidate) bool { return false },
	}
}

func fromPull(title, unit string) adr.Candidate {
	return adr.Candidate{
		Kind: adr.Decision, Title: title, Reading: adr.Reading{Unit: unit},
		Primary: adr.Citation{Origin: adr.Origin{Place: adr.InPull, Number: 7}},
	}
}

func TestAPossibleRowLapsesAfterNinetyDays(t *testing.T) {
	var c Conversation
	found := adr.Findings{Possible: []adr.Candidate{fromPull("Drop the fax", "a1")}}
	for _, step := range []struct {
		day    adr.Date
		listed int
	}{{"2026-01-01", 1}, {"2026-04-01", 1}, {"2026-04-02", 0}, {"2026-04-03", 0}} {
		c.Show(mining(step.day, found))
		if len(c.Possibles()) != step.listed || len(c.Rows) != 1 {
			t.Errorf("on %s, %d of %d rows are listed", step.day, len(c.Possibles()), len(c.Rows))
		}
	}
}

func TestRowsAndMarksOfFormatOneAreRecognised(t *testing.T) {
	old := fromPull("Use pgx", "")
	stored := &Conversation{Rows: []*Row{{Number: 1, Key: old.Key(), Found: old}}}
	for name, c := range map[string]struct {
		*Conversation
		title string
	}{
		"a mark":               {Restore(7, 1, []string{old.Key()}), "Use pgx"},
		"a row with new title": {stored, "Use pgx, not lib/pq"},
	} {
		c.Show(mining("2026-01-01", adr.Findings{Candidates: []adr.Candidate{fromPull(c.title, "a1")}}))
		if len(c.Rows) != 1 || c.Rows[0].Found.Title != c.title {
			t.Errorf("%s: the rows are %+v", name, c.Rows)
		}
	}
}

func TestAPossibleRowThatMayNotHaveLastedComesLast(t *testing.T) {
	reverted, standing := fromPull("Drop the fax", "a1"), fromPull("Drop the pager", "b2")
	reverted.Score, reverted.Caution, standing.Score = 400, "later reverted", 300
	var c Conversation
	c.Show(mining("2026-01-01", adr.Findings{Possible: []adr.Candidate{standing, reverted}}))
	if got := Numbers(c.Possibles()); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("the order is %v", got)
	}
}
