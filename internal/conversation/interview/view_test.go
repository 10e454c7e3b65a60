package interview

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

func TestAPickedReasonBringsItsSparePassage(t *testing.T) {
	const (
		opening = "This change renders with Quillpen."
		spare   = "The loader keeps one buffer. That saves a copy of each font."
		closing = "Old templates still load."
	)
	text := strings.Join([]string{opening, spare, closing}, "\n\n")
	source := NewDescription(commitOrigin, "Use Quillpen", text).Body
	quote := func(words string) adr.Quote {
		start := strings.Index(text, words)
		q, err := source.Quote(prose.Span{Start: start, End: start + len(words)})
		if err != nil {
			t.Fatal(err)
		}
		return q
	}
	found := adr.Candidate{Detail: []adr.Quote{quote(opening), quote(closing)}, Spares: []adr.Quote{quote(spare)}}
	for picked, want := range map[string][]string{
		"That saves a copy of each font.": {opening, spare, closing},
		closing:                           {opening, closing},
	} {
		edits := Edits{Picked: &Picked{Reasons: []adr.Reason{{Quote: quote(picked)}}}}
		var got []string
		for _, q := range edited(edited(found, edits), edits).Detail { // a row's edits may be applied twice
			got = append(got, q.Text())
		}
		if !slices.Equal(got, want) {
			t.Errorf("after picking %q, the decision has %q", picked, got)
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
