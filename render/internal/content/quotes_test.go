package content

import (
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

// quotesOf quotes some parts of one description.
func quotesOf(t *testing.T, text string, parts ...string) []adr.Quote {
	t.Helper()
	source, err := adr.NewSource(adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: 41}, text)
	if err != nil {
		t.Fatal(err)
	}
	var quotes []adr.Quote
	for _, part := range parts {
		start := strings.Index(text, part)
		quote, err := source.Quote(prose.Span{Start: start, End: start + len(part)})
		if err != nil {
			t.Fatal(err)
		}
		quotes = append(quotes, quote)
	}
	return quotes
}

func TestADecisionKeepsItsSourcesOrderAndShape(t *testing.T) {
	const (
		steps = "The work has two steps:\n\n1. Copy the rows.\n   - Old ones go first.\n2. Drop the table."
		fast  = "Queries are twice as fast."
		pool  = "A pool holds ten connections."
		small = "The image is smaller too."
	)
	for name, tt := range map[string]struct {
		text            string
		detail, reasons []string
		want            string
	}{
		"an item is not put under another's parent": {
			"- Copy the rows.\n- Drop the table.\n  - Its index goes too.", []string{"Copy the rows.", "Its index goes too."}, nil,
			"> - Copy the rows.\n> - Its index goes too.",
		},
		"a whole list keeps its numbers": {
			steps, []string{"The work has two steps:", "Copy the rows.", "Old ones go first.", "Drop the table."}, nil,
			"> 1. Copy the rows.\n>    - Old ones go first.\n> 2. Drop the table.",
		},
		"pasted bullets stay a list": {
			"Two gains:\n\n• " + fast + "\n• " + small, []string{"Two gains:", fast, small}, nil, "> - " + fast + "\n> - " + small,
		},
		"an item that repeats the title stays under its lead-in": {
			"It is one step:\n\n- Use pgx", []string{"It is one step:", "Use pgx"}, nil, "> It is one step:\n>\n> - Use pgx",
		},
		"part of a list has none": {steps, []string{"The work has two steps:", "Drop the table."}, nil, "steps:\n>\n> - Drop the table."},
		"a lead-in to a paragraph lacks nothing": {
			"From the release notes:\n\n" + fast, []string{"From the release notes:", fast}, nil, "> From the release notes:\n>\n> " + fast,
		},
		"a closing reason gets a label": {
			pool + "\n\n" + fast, []string{pool, fast}, []string{fast}, "> " + pool + "\n\nThe reason given at the time:\n\n> " + fast,
		},
		"a passage of two reasons stays in place": {
			fast + " " + small + "\n\n" + pool, []string{fast + " " + small, pool}, []string{fast, small}, "> " + fast + " " + small + "\n>\n> " + pool,
		},
		"an earlier reason stays in place": {fast + "\n\n" + pool, []string{fast, pool}, []string{fast}, "> " + fast + "\n>\n> " + pool},
		"a reason that is quoted apart is not the only one": {
			fast + " " + pool + "\n\n" + small, []string{fast + " " + pool}, []string{fast, small}, "A further reason given at the time:\n\n> " + small,
		},
	} {
		quotes := quotesOf(t, tt.text, tt.detail...)
		candidate := adr.Candidate{Title: "Use pgx", Detail: quotes, Primary: adr.Citation{Origin: quotes[0].Origin()}}
		for _, quote := range quotesOf(t, tt.text, tt.reasons...) {
			candidate.Reasons = append(candidate.Reasons, adr.Reason{Quote: quote})
		}
		if got := arranged(t, candidate, Setting{}).Value(layout.Slot{Field: layout.Decision}); !strings.Contains(got, tt.want) {
			t.Errorf("%s: got\n%s\nwant it to hold\n%s", name, got, tt.want)
		}
	}
}

func TestALeadInDoesNotOutliveAListThatWasPickedAsTheReason(t *testing.T) {
	const lead, item = "The downsides:", "its paths are hardcoded"
	costs := quotesOf(t, lead+"\n\n* "+item, lead, item)
	candidate := adr.Candidate{Primary: adr.Citation{Origin: costs[0].Origin()}, Costs: costs, Reasons: []adr.Reason{{Quote: costs[1], PickedBy: "ada"}}}
	if got := arranged(t, candidate, Setting{}).section(consequencesKey); got != "" {
		t.Errorf("the consequences are %q", got)
	}
}

func TestTheChoiceIsStatedUnlessTheSourcesFirstSentenceNamesTheWinner(t *testing.T) {
	candidate := adr.Candidate{
		Title: "Use Quillpen", Claim: adr.Claim{Chosen: "Quillpen", Rejected: []string{"Inkwell"}}, Primary: adr.Citation{Origin: commit},
		Detail: []adr.Quote{fromCommit(t, "Remove Inkwell. Quillpen has a smaller interface to wrap.")},
	}
	if got, want := arranged(t, candidate, Setting{}).openingLine, "We chose Quillpen over Inkwell."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPassageThatCouldPassForAReasonStaysOnlyIfAPersonKeptIt(t *testing.T) {
	passage := fromCommit(t, "Created a dispatcher of our own.")
	candidate := adr.Candidate{Title: "Drop Emitter", Primary: adr.Citation{Origin: commit}, Detail: []adr.Quote{passage}, Suggestions: []adr.Quote{passage}}
	c := arranged(t, candidate, Setting{})
	kept := New(adr.Draft{Candidate: candidate, Arranged: true}, c.layout, c.at)
	if strings.Contains(c.decision(), "dispatcher") || !strings.Contains(kept.decision(), "dispatcher") {
		t.Errorf("unasked, it is %q; kept, it is %q", c.decision(), kept.decision())
	}
}

func TestNeitherARepeatedTitleNorAnEffectStandsForWhatItIsNot(t *testing.T) {
	candidate := adr.Candidate{
		Title: "Add error storage to responses", Primary: adr.Citation{Origin: commit},
		Detail: []adr.Quote{fromCommit(t, "This allows errors to pass through while responses stay whole.")},
		Costs:  []adr.Quote{fromCommit(t, "Add error storage to responses")},
	}
	c := arranged(t, candidate, Setting{})
	if c.openingLine != "We decided to add error storage to responses." || c.section(consequencesKey) != "" {
		t.Errorf("it opens with %q, and its consequences are %q", c.openingLine, c.section(consequencesKey))
	}
}
