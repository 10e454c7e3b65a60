package content

import (
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

func TestAPersonsTitleIsTheOnlyOpeningSentence(t *testing.T) {
	c := arranged(t, adr.Candidate{}, Setting{})
	for title, want := range map[string]string{
		"Lint with Biome":            "We decided to lint with Biome.",
		"Replace JS linter by Biome": "We decided to replace the JS linter by Biome.",
		"Use Biome as style gate":    "Use Biome as style gate.",
	} {
		candidate := adr.Candidate{Title: title, Claim: adr.Claim{Chosen: "Biome", Rejected: []string{"ESLint"}}}
		if got := New(adr.Draft{Candidate: candidate, Retitled: true}, c.layout, c.at).openingLine; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReasonInTheSubjectIsSaidOnce(t *testing.T) {
	const subject = "Add a relay for guests behind firewalls"
	const whole = record.ChoiceAndReasonLead + "\n\n> " + subject
	for name, tt := range map[string]struct {
		title, detail, want string
		retitled            bool
	}{
		"the title has it":       {title: subject, want: "We decided to add a relay for guests behind firewalls."},
		"the title lacks it":     {title: "Add a relay", want: whole},
		"details follow":         {title: "Add a relay", detail: "Port 443 is used.", want: whole + "\n\nIn more detail:\n\n> Port 443 is used."},
		"a title much like it":   {title: "Add a guest relay", retitled: true, want: whole},
		"a title in other words": {title: "Run a TURN server", retitled: true, want: "We decided to run a TURN server.\n\nThe reason given at the time:\n\n> " + subject},
	} {
		source, err := adr.NewSource(commit, subject)
		if err != nil {
			t.Fatal(err)
		}
		tail, err := source.Quote(prose.Span{Start: strings.Index(subject, "for "), End: len(subject)})
		if err != nil {
			t.Fatal(err)
		}
		candidate := adr.Candidate{Title: tt.title, Primary: adr.Citation{Origin: commit, Excerpt: subject}, Reasons: []adr.Reason{{Quote: tail, PickedBy: "ada"}}}
		if tt.detail != "" {
			candidate.Detail = []adr.Quote{fromCommit(t, tt.detail)}
		}
		c := arranged(t, candidate, Setting{})
		c = New(adr.Draft{Candidate: candidate, Retitled: tt.retitled}, c.layout, c.at)
		if got := c.decision(); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
		read := adr.Record{Decision: c.decision(), Evidence: []adr.Evidence{{Excerpt: subject}}}
		if pointed := record.PointedAt(read, c.rationale()); tt.title == subject && (len(pointed) != 1 || pointed[0] != tail.Text()) {
			t.Errorf("%s: the reason is read back as %q", name, pointed)
		}
	}
}

func TestATitleTakenFromTheSourceIsNotSaidTwice(t *testing.T) {
	const detail = "Lint each package by itself. It needs less memory."
	c := arranged(t, adr.Candidate{}, Setting{})
	candidate := adr.Candidate{Title: "Lint each package by itself", Detail: []adr.Quote{fromCommit(t, detail)}}
	candidate.Primary = adr.Citation{Origin: commit, Excerpt: "Save memory"}
	got := New(adr.Draft{Candidate: candidate, Retitled: true}, c.layout, c.at).decision()
	if want := "> " + detail + "\n\n" + adr.ReasonGap; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAReasonThatFinishesTheSubjectIsQuotedWithIt(t *testing.T) {
	const subject, rest = "Remove the manual pages", "which have moved to their own module"
	candidate := adr.Candidate{Title: subject, Primary: adr.Citation{Origin: commit, Excerpt: subject}, Reasons: []adr.Reason{{Quote: fromCommit(t, rest)}}}
	if got, want := arranged(t, candidate, Setting{}).decision(), record.ChoiceAndReasonLead+"\n\n> "+subject+"\n>\n> "+rest; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMoreTitlesMakeASentence(t *testing.T) {
	added, err := adr.Fact(commit, adr.RequiredAfter, "Cargo.toml", "crossterm")
	if err != nil {
		t.Fatal(err)
	}
	for _, order := range []string{
		"replace termion with Windows compatible crossterm", "re-license under MIT", "use mbstring whenever possible instead of iconv",
	} {
		candidate := adr.Candidate{Title: order, Context: []adr.Quote{added}, Primary: adr.Citation{Origin: commit, Excerpt: order}}
		if got := arranged(t, candidate, Setting{}).openingLine; got != "We decided to "+order+"." {
			t.Errorf("%q gives %q", order, got)
		}
	}
}
