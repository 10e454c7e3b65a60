package content

import (
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

var commit = adr.Origin{Place: adr.InCommit, Tier: adr.TierB, Commit: "4f2a9c1d8e"}

func fromCommit(t *testing.T, text string) adr.Quote {
	t.Helper()
	source, err := adr.NewSource(commit, text)
	if err != nil {
		t.Fatal(err)
	}
	quote, err := source.Quote(prose.Span{End: len(text)})
	if err != nil {
		t.Fatal(err)
	}
	return quote
}

func TestReferencesStandInEvidenceUnlessASourceGaveTheReason(t *testing.T) {
	const linked = "  > See [#12](https://git.example/acme/shop/issues/12), [acme/kit#3](https://git.example/acme/kit/issues/3) and `#4`."
	answer, err := adr.Answer(adr.Person{Login: "ada"}, "Its licence changed.")
	if err != nil {
		t.Fatal(err)
	}
	for name, tt := range map[string]struct {
		reasons []adr.Reason
		isShown bool
	}{
		"no reason":       {nil, true},
		"an answer":       {[]adr.Reason{{Quote: answer}}, true},
		"a quoted reason": {[]adr.Reason{{Quote: fromCommit(t, "It is slow.")}}, false},
	} {
		candidate := adr.Candidate{
			Title: "Use pgx", Primary: adr.Citation{Origin: commit}, Reasons: tt.reasons,
			References: []adr.Quote{fromCommit(t, "See #12, acme/kit#3 and `#4`.")},
		}
		got := arranged(t, candidate, Setting{Repo: "https://git.example/acme/shop"}).evidence()
		if strings.Contains(got, linked) != tt.isShown {
			t.Errorf("%s gave:\n%s", name, got)
		}
	}
}

func TestALeadToADiscussionStandsBesideAQuotedReason(t *testing.T) {
	candidate := adr.Candidate{
		Title: "Use pgx", Primary: adr.Citation{Origin: commit}, Reasons: []adr.Reason{{Quote: fromCommit(t, "It is slow.")}},
		References: []adr.Quote{fromCommit(t, "See #12 for the discussion."), fromCommit(t, "Closes #13.")},
	}
	if got := arranged(t, candidate, Setting{}).references(); got != "> See #12 for the discussion." {
		t.Errorf("got %q", got)
	}
}

func TestLinksAndFootnotesOfThePrimaryGetTheirTargets(t *testing.T) {
	candidate := adr.Candidate{Primary: adr.Citation{Origin: commit}, LinkTargets: adr.ReadLinkTargets("[fix]: https://example.com/f\n[1]: https://example.com/1")}
	c := arranged(t, candidate, Setting{})
	const text = "It has [the patch][fix].[1] So has row[2]."
	if got, want := c.relink(text, commit), "It has [the patch](https://example.com/f).[[1]](https://example.com/1) So has row[2]."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := c.relink(text, adr.Origin{Place: adr.InIssue, Number: 3}); got != text {
		t.Errorf("another source's text became %q", got)
	}
}

func TestAChoiceThatOnlyTheDiffShowsCitesTheDiff(t *testing.T) {
	fact, err := adr.Fact(commit, adr.RequiredAfter, "go.mod", "pgx")
	if err != nil {
		t.Fatal(err)
	}
	candidate := adr.Candidate{Title: "Use pgx", Primary: adr.Citation{Origin: commit}, Context: []adr.Quote{fact}}
	if got, want := arranged(t, candidate, Setting{}).citation(0), "- **Primary:** `git:4f2a9c1` diff"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAnswerIsDatedAndNeverCalledUnwritten(t *testing.T) {
	answer, err := adr.Answer(adr.Person{Login: "ada", Date: "2026-03-05"}, "Builds were slow.")
	if err != nil {
		t.Fatal(err)
	}
	for want, primary := range map[string]adr.Origin{
		"supplied by ada on 2026-03-05 (when this record was drafted)": commit,
		"supplied by ada on 2026-03-05":                                answer.Origin(),
	} {
		candidate := adr.Candidate{Title: "Use flate", Primary: adr.Citation{Origin: primary}, Reasons: []adr.Reason{{Quote: answer}}}
		if got := arranged(t, candidate, Setting{}).rationale(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheSameWordsInTwoFilesAreQuotedOnce(t *testing.T) {
	const rule = "Install everything with uv"
	cite := func(path string) adr.Citation {
		return adr.Citation{Origin: adr.Origin{Place: adr.InFile, Tier: adr.TierC, Path: path}, Excerpt: rule}
	}
	candidate := adr.Candidate{Title: "Use uv", Primary: adr.Citation{Origin: commit}, Corroborating: []adr.Citation{cite("guide.md"), cite("site/guide.md")}}
	if got := arranged(t, candidate, Setting{}).evidence(); strings.Count(got, rule) != 1 || !strings.Contains(got, "site/guide.md") {
		t.Errorf("the evidence is\n%s", got)
	}
}

func TestACommitThatOnlyRepeatsAnotherIsNotCited(t *testing.T) {
	cite := func(hash, subject string) adr.Citation {
		return adr.Citation{Origin: adr.Origin{Place: adr.InCommit, Tier: adr.TierB, Commit: hash}, Excerpt: subject}
	}
	candidate := adr.Candidate{
		Title: "Use uv", Primary: cite("aaaaaaa", "Switch to uv"),
		Corroborating: []adr.Citation{cite("bbbbbbb", "switch to uv"), cite("ccccccc", "Drop pip"), cite("ddddddd", "Drop pip.")},
	}
	got := arranged(t, candidate, Setting{}).evidence()
	if strings.Count(got, "Corroborating") != 1 || !strings.Contains(got, "`git:ccccccc`\n  > Drop pip") {
		t.Errorf("the evidence is\n%s", got)
	}
}

func TestAFactAboutOneOfSeveralLosersIsOnlyEvidence(t *testing.T) {
	fact, err := adr.Fact(commit, adr.RequiredBefore, "go.mod", "inkwell")
	if err != nil {
		t.Fatal(err)
	}
	for loser, want := range map[string]int{"keeping inkwell": 1, "keeping inkwell and blotter": 0} {
		candidate := adr.Candidate{Title: "Draw by hand", Claim: adr.Claim{Rejected: []string{loser}}, Context: []adr.Quote{fact}}
		if got := arranged(t, candidate, Setting{}).passages[contextKey]; len(got) != want {
			t.Errorf("against %q, the context is %v", loser, got)
		}
	}
}

func TestARecordDoesNotDenyAReasonThatItsEvidenceQuotes(t *testing.T) {
	changelog := adr.Origin{Place: adr.InFile, Tier: adr.TierC, Path: "CHANGELOG.md"}
	for entry, want := range map[string]string{
		"The package is now called relay.":                               "none was found",
		"The package is now called relay, because the old name clashed.": "not confirmed",
	} {
		candidate := adr.Candidate{Primary: adr.Citation{Origin: commit}, Corroborating: []adr.Citation{{Origin: changelog, Excerpt: entry}}}
		if got := arranged(t, candidate, Setting{}).rationale(); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", entry, got, want)
		}
	}
}

func TestAFactAboutOnePartOfTheRepositoryIsOnlyEvidence(t *testing.T) {
	for file, isContext := range map[string]bool{"Cargo.toml": true, "tools/Cargo.toml": false} {
		fact, err := adr.Fact(commit, adr.RequiredBefore, file, "slog")
		if err != nil {
			t.Fatal(err)
		}
		c := arranged(t, adr.Candidate{Primary: adr.Citation{Origin: commit}, Context: []adr.Quote{fact}}, Setting{})
		if context := c.section(contextKey); (context != "") != isContext || strings.Contains(c.evidence(), file) == isContext {
			t.Errorf("%s: the context is %q, and the evidence %q", file, context, c.evidence())
		}
	}
}
