package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
)

func TestParseNamesASlipOfTyping(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		why  string
	}{
		{"pr:\n\ttitle: Log", 2, "indented with a tab"},
		{"ignore:\n  paths: a\n\tlabels: b", 3, "indented with a tab"},
		{"handoffs:\n  - a\n  \t- b", 3, "indented with a tab"},
		{"pr:\n\u00a0\u00a0title: Log", 2, "no-break"},
		{"dir:\u00a0docs/adr", 1, "no-break"},
		{"prds: *.md", 1, `put it in quotes: "*.md"`},
		{"prds: *plans", 1, `put it in quotes: "*plans"`},
		{"prds:\n  - specs\n  - **/*.prd.md", 3, `put it in quotes: "**/*.prd.md"`},
		{`prds: ["a", specs, **/prd.md]`, 1, `put it in quotes: "**/prd.md"`},
		{"prds: {specs,plans}/*.md", 1, `put it in quotes: "{specs,plans}/*.md"`},
		{"prds: [a, specs/*.{md,rst}]", 1, `needs quotes: "specs/*.{md,rst}"`},
		{"ignore:\n  authors: [renovate[bot]]", 2, `needs quotes: "renovate[bot]"`},
		{"ignore:\n  authors: [@ada]", 2, `put it in quotes: "@ada"`},
		{"pr:\n  title: “docs: log decisions”", 2, "curly quotes"},
		{"pr:\n  title: docs: log decisions", 2, `needs quotes: "docs: log decisions"`},
		{`dir: "docs\decisions"`, 1, "backslash"},
		{"dir:docs/adr", 1, "dir: needs a space"},
		{"<<<<<<< HEAD\ndir: a\n=======\ndir: b\n>>>>>>> topic", 1, "conflict marker"},
		{"```yaml\ndir: a\n```", 1, "code fence"},
		{"dir:\u00a0a\nguard: off", 1, "no-break"},
		// What only looks like a typo does not take the blame.
		{"pr:\n  trailer: |\n    See: a: b\n    - *bold*\nprds: *.md", 5, `"*.md"`},
		{"guard: “loud”", 1, `guard cannot be "loud"`},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll("# Settings\n"+c.text+"\n", "\n", lineEnd)
			_, err := config.Parse(config.Path, text)
			place := fmt.Sprintf("%s:%d: ", config.Path, c.line+1)
			if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.why) {
				t.Errorf("%q gave %v, want %s…%s", text, err, place, c.why)
			}
		}
	}
}

func TestCurlyQuotesAroundAValueAreReadAsQuotes(t *testing.T) {
	got, err := config.Parse(config.Path, "dir: “docs/adr”\nprds: [‘*.md’, “specs”]\nguard: „off“\npr:\n  title: “Log” the “why”\n  trailer: '“Kept”'\n")
	want := config.Config{
		Dir: "docs/adr", PRDs: config.Patterns{"*.md", "specs"}, Guard: config.GuardOff,
		PR: config.PR{Title: "“Log” the “why”", Trailer: "“Kept”"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "",
		"handoffs: [notes, notes/*]":  "",
		`primary: docs\DESIGN.md`:     "",
		"dir: docs/adr\nprds:":        "",
		"dir: architecture/log":       "",
		"prds: *broken":               "",
		"dir: “docs/adr”":             `:1: this line has curly quotes, which were read as straight ones (")`,
		"dir: doc/ADRs":               `:1: dir names "doc/ADRs", which does not exist, so a new log would start there; the repository has "docs/adr"`,
		"prds:\n  - notes\n  - specs": `:3: prds holds "specs", which matches no file`,
		"Ignore:\n  paths: [vendor]":  `:2: ignore.paths holds "vendor", which matches no file`,
		"handoffs: Notes":             `:1: handoffs holds "Notes", which matches no file; it would in another letter case`,
		"primary: DESIGN.md":          `:1: primary holds "DESIGN.md", which matches no file; paths start at the repository's root, and "**/DESIGN.md" would match`,
		"handoffs: notes, docs":       `:1: handoffs holds "notes, docs", which matches no file; several paths go in brackets: [a, b]`,
		"handoffs: “notes":            `:1: handoffs holds "“notes", which matches no file; its curly quotes should be straight ones (")`,
	} {
		tree := files.Map{config.Path: text, "notes/march.md": "x", "docs/DESIGN.md": "x", "docs/adr/0001-a.md": "x"}
		got := strings.Join(config.Warnings(tree), "\n")
		if strings.TrimPrefix(got, config.Path) != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
