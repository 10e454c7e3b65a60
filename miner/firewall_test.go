package miner_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner"
)

func TestMain(m *testing.M) {
	// The seed is fixed; -rapid.seed on the command line still overrides it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// taboo stands in every text that may not reach a record's reasoning.
const taboo = "verboten"

var (
	rivalPairs = [][2]string{{"pgx", "lib/pq"}, {"Vitest", "Mocha"}, {"pnpm", "Yarn"}}
	arguments  = []string{
		"Use NEW instead of OLD because WORD is slow.", "We chose NEW over OLD so that WORD stays small.", "OLD is unmaintained and WORD.",
		"Replace OLD with NEW — simpler for WORD.", "The downside is that WORD must now be built.", "Previously OLD was WORD.",
		"Use NEW over OLD (because WORD is slow).", "Prefer NEW over OLD (simpler for WORD).",
		"Use NEW, not OLD, since WORD needs it (and\nWORD is fragile).",
	}
	hidings = []string{
		"<!-- %s -->", "```\n%s\n```", "> %s", "~~%s~~", "<del>%s</del>", "- Use NEW over OLD ~~%s~~ for now",
		"## Open questions\n\n- %s\n\n## Decisions",
	}
	headings = []string{"## Decisions", "## Why", "## Context", "## Risks", "## Conventions", "## Alternatives considered", "### Use NEW"}
)

// draw writes a text in which the allowed word stands in the open, and the
// taboo wherever it is hidden.
func draw(t *rapid.T, pair [2]string, word string, hidings []string) string {
	var blocks []string
	for range rapid.IntRange(1, 7).Draw(t, "blocks") {
		argument := rapid.SampledFrom(arguments).Draw(t, "argument")
		switch rapid.IntRange(0, 3).Draw(t, "shape") {
		case 0:
			blocks = append(blocks, rapid.SampledFrom(headings).Draw(t, "heading"))
		case 1:
			blocks = append(blocks, fmt.Sprintf(rapid.SampledFrom(hidings).Draw(t, "hiding"), strings.ReplaceAll(argument, "WORD", taboo)))
		case 2:
			blocks = append(blocks, "- "+argument)
		default:
			blocks = append(blocks, argument)
		}
	}
	text := strings.NewReplacer("NEW", pair[0], "OLD", pair[1], "WORD", word).Replace(strings.Join(blocks, "\n\n"))
	return strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
}

func TestOnlyPermittedSpansReachTheReasoning(t *testing.T) {
	managed := append(slices.Clone(hidings), "<!-- BEGIN skill:rules -->\n## Decisions\n- %s\n<!-- END skill:rules -->")
	quoted := 0
	rapid.Check(t, func(t *rapid.T) {
		pair := rapid.SampledFrom(rivalPairs).Draw(t, "pair")
		tree := files.Map{
			"handoff/a.md": draw(t, pair, "fine", hidings), "CLAUDE.md": draw(t, pair, "fine", managed),
			"docs/README.md": draw(t, pair, "fine", managed), "PRD.md": draw(t, pair, "fine", managed),
		}
		for _, path := range []string{"CONTRIBUTING.md", "README.md", "CHANGELOG.md", ".github/RULES.md", "docs/adr/0001-a.md", "handoff/TEMPLATE.md"} {
			tree[path] = draw(t, pair, taboo, hidings)
		}
		title := "Replace " + pair[1] + " with " + pair[0]
		remark := miner.Remark{Place: adr.InComment, ID: 1, Body: draw(t, pair, "fine", managed)}
		byBot := miner.Remark{Place: adr.InComment, ID: 2, Author: "helper[bot]", Body: draw(t, pair, taboo, hidings)}
		swap := []miner.File{{Path: "requirements.txt", Status: "modified", Patch: "-oldmark\n+quillmark\n"}}
		changes := []miner.Change{
			{Number: 1, Title: title, Body: draw(t, pair, "fine", managed), ChangedFiles: 9, Remarks: []miner.Remark{byBot, remark}},
			{Number: 2, Title: title + " because " + taboo + " is slow", Body: draw(t, pair, taboo, hidings), Bot: true, Files: swap},
		}
		texts := map[string]string{"#1": changes[0].Body, "#1/1": remark.Body}
		m, err := miner.New(config.Config{}, tree)
		if err != nil {
			t.Fatal(err)
		}
		var found adr.Findings
		for _, c := range changes {
			found.Add(m.Change(c))
		}
		for _, entry := range tree.List() {
			texts[entry.Path] = tree[entry.Path]
			found.Add(m.Document(miner.Document{Path: entry.Path, Text: tree[entry.Path]}))
		}
		reconciled, err := m.Reconcile(found, miner.Log{})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range reconciled.Candidates {
			if c.Primary.Origin.Tier == adr.TierD && strings.Contains(c.Statement()+c.Claim.Chosen+c.Primary.Excerpt, taboo) {
				t.Fatalf("a rule file's reason is in %q, cited as %q", c.Statement(), c.Primary.Excerpt)
			}
		}
		found.Add(reconciled)
		for _, quote := range reasoning(found) {
			quoted++
			checkQuote(t, quote, texts)
		}
	})
	if quoted == 0 {
		t.Error("nothing was quoted, so nothing was checked")
	}
}

func checkQuote(t *rapid.T, quote adr.Quote, texts map[string]string) {
	name := quote.Origin().Name()
	if id := quote.Origin().Comment; id != 0 {
		name += fmt.Sprint("/", id)
	}
	if strings.Contains(quote.Text(), taboo) {
		t.Fatalf("%s supplied %q", name, quote.Text())
	}
	if source := texts[name]; quote.Span().End > len(source) || quote.Span().Of(source) != quote.Text() {
		t.Fatalf("%q is not a span of %s", quote.Text(), name)
	}
}

// reasoning returns every quote of a source that could reach a record.
func reasoning(found adr.Findings) []adr.Quote {
	candidates := slices.Clone(found.Candidates)
	for _, d := range found.Dropped {
		candidates = append(candidates, d.Candidate)
	}
	var quotes []adr.Quote
	for _, c := range candidates {
		quotes = slices.Concat(quotes, c.Context, c.Detail, c.Costs)
		for _, r := range c.Reasons {
			quotes = append(quotes, r.Quote)
		}
	}
	return slices.DeleteFunc(quotes, adr.Quote.IsFact)
}
