package interview

import (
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
