package interview

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

const (
	opening = "This change renders with Quillpen."
	oneCopy = "That saves a copy of each font."
	spare   = "The loader keeps one buffer. " + oneCopy
	asked   = "Three customers asked for it."
	slower  = "The first page is slower."
	closing = "Old templates still load. " + slower
)

// described quotes some words of a commit's message that has the paragraphs above.
func described(t *testing.T, words string) adr.Quote {
	t.Helper()
	text := strings.Join([]string{opening, spare, asked, closing}, "\n\n")
	start := strings.Index(text, words)
	q, err := NewDescription(commitOrigin, "Use Quillpen", text).Body.Quote(prose.Span{Start: start, End: start + len(words)})
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func textsOf(quotes []adr.Quote) []string {
	var texts []string
	for _, q := range quotes {
		texts = append(texts, q.Text())
	}
	return texts
}

func TestAPickedReasonStandsWhereItStood(t *testing.T) {
	found := adr.Candidate{Detail: []adr.Quote{described(t, opening), described(t, closing)}, Spares: []adr.Quote{described(t, spare)}}
	for picked, want := range map[string][]string{
		oneCopy: {opening, spare, closing},
		asked:   {opening, asked, closing},
		slower:  {opening, closing},
	} {
		edits := Edits{Picked: &Picked{Reasons: []adr.Reason{{Quote: described(t, picked)}}}}
		view := edited(edited(found, edits), edits) // a row's edits may be applied twice
		if got := textsOf(view.Detail); !slices.Equal(got, want) {
			t.Errorf("after picking %q, the decision has %q", picked, got)
		}
	}
}

func TestATypedCostThatEndsAPassageIsMoved(t *testing.T) {
	row := &Row{
		Found: adr.Candidate{Detail: []adr.Quote{described(t, asked), described(t, closing)}, Reasons: []adr.Reason{{Quote: described(t, asked)}}},
		Edits: Edits{PickedCosts: []adr.Quote{described(t, oneCopy)}},
	}
	for typed, want := range map[string][]string{
		"The first page is slower": {asked, "Old templates still load.", oneCopy, slower},
		"page is slower":           {asked, closing, "page is slower"},
		asked:                      {asked, closing, asked},
	} {
		answer, err := adr.Answer(adr.Person{Login: "ada"}, typed)
		if err != nil {
			t.Fatal(err)
		}
		edits, err := row.costEdit(typed, answer, Turn{Writer: true})
		view := edited(row.Found, edits)
		if got := textsOf(slices.Concat(view.Detail, view.Costs)); err != nil || !slices.Equal(got, want) {
			t.Errorf("after %q, the record has %q, with %v", typed, got, err)
		}
	}
}

func TestAReasonThatWasPassedOverStaysOnlyIfADocumentGaveIt(t *testing.T) {
	const passedOver = "The old parser fails on bare strings."
	for origin, want := range map[adr.Origin]int{
		{Place: adr.InFile, Tier: adr.TierS, Path: "HANDOFF.md"}: 1,
		{Place: adr.InPull, Tier: adr.TierS, Number: 4}:          0,
		commitOrigin: 0,
	} {
		quote, err := NewDescription(origin, "", passedOver).Body.Quote(prose.Span{End: len(passedOver)})
		if err != nil {
			t.Fatal(err)
		}
		if got := withReasons(adr.Candidate{Reasons: []adr.Reason{{Quote: quote}}}).Context; len(got) != want {
			t.Errorf("from %s, the context is %v", origin.Name(), got)
		}
	}
}
