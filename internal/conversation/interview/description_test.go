package interview

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
)

var commitOrigin = adr.Origin{Place: adr.InCommit, Tier: adr.TierB, Commit: "4f2a9c1d8e"}

func TestTypedWordsAreFoundWhereverTheirCodeMarksStand(t *testing.T) {
	const sentence = "`load()` blocks on `pool`'s lock, so pages stall"
	d := NewDescription(commitOrigin, "Load pages lazily", sentence+".")
	reason, isQuote := d.quoteOf(sentence, &Row{})
	if !isQuote || reason.Quote.Text() != sentence {
		t.Errorf("got %q, %t", reason.Quote.Text(), isQuote)
	}
}

func TestAnIncidentalSwapTakesOnlyItsOwnSentencesAsQuotes(t *testing.T) {
	d := NewDescription(commitOrigin, "Sharpen thumbnails", "The old zip was blurry. Also, `zip` is slower than `flate`.")
	row := &Row{Found: adr.Candidate{
		Title:      "Use `flate`, not `zip`",
		Claim:      adr.Claim{Chosen: "flate", Rejected: []string{"zip"}},
		Primary:    adr.Citation{Excerpt: "Also, `zip` is slower than `flate`."},
		Incidental: true,
	}}
	for typed, want := range map[string]bool{"The old zip was blurry": false, "zip is slower than flate": true} {
		if _, isQuote := d.quoteOf(typed, row); isQuote != want {
			t.Errorf("%q: got %t", typed, isQuote)
		}
	}
}

func TestADescriptionIsListedOnceInOrderAndEarlierLettersStand(t *testing.T) {
	d := NewDescription(commitOrigin, "Use pgx", "Imports take all night. We moved because COPY is much faster. Imports take all night. The pool is built in.")
	review := NewDescription(adr.Origin{Place: adr.InReview, Tier: adr.TierS, Number: 4}, "", "Nobody maintains the old driver.")
	part, _ := d.find(strings.Fields("COPY is much faster"))
	row := &Row{Found: adr.Candidate{Suggestions: []adr.Quote{d.sentences()[3], review.sentences()[0], part, d.sentences()[0]}}}
	want := []string{"b Nobody maintains the old driver", "d Imports take all night", "e We moved because COPY is much faster", "f The pool is built in"}
	for range 2 { // asking again adds no letter
		var got []string
		for _, i := range row.letter(d.sentences()) {
			got = append(got, Letter(i)+" "+bareText(row.Lettered()[i].Quote.Text()))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
	if got := row.Lettered()[2].Quote.Text(); got != "COPY is much faster" {
		t.Errorf("c now names %q", got)
	}
}

func TestABareLeadInIsNotListed(t *testing.T) {
	d := NewDescription(commitOrigin, "Use pgx", "The old driver's page says:\n\n> It is frozen.\n\nNobody maintains it now.")
	if got := textsOf(d.sentences()); !slices.Equal(got, []string{"Nobody maintains it now."}) {
		t.Errorf("got %q", got)
	}
}
