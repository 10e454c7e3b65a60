package prose_test

import (
	"errors"
	"strings"
	"testing"

	"adrbot/internal/text/prose"
)

func TestLimits(t *testing.T) {
	var stairs strings.Builder
	for depth := range prose.MaxDepth + 1 {
		stairs.WriteString(strings.Repeat("  ", depth) + "- item\n")
	}
	wide := strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + "\n"
	for name, tt := range map[string]struct{ text, want string }{
		"the largest":        {text: strings.Repeat("a", prose.MaxBytes)},
		"too large":          {strings.Repeat("a", prose.MaxBytes+1), "a.md: over the limit of 1 MiB for a document"},
		"the deepest":        {text: strings.Repeat(">", prose.MaxDepth) + " a"},
		"quotes":             {"a\n\n" + strings.Repeat(">", prose.MaxDepth+1), "a.md:3: over the limit of 32 levels of nesting"},
		"lists on one line":  {strings.Repeat("1. - ", 20) + "a", "a.md:1: over the limit of 32 levels of nesting"},
		"indented lists":     {stairs.String(), "a.md:33: over the limit of 32 levels of nesting"},
		"a long flat list":   {text: strings.Repeat("- a\n  - b\n", 500)},
		"a spaced-out rule":  {text: strings.Repeat("- ", 30)},
		"a ragged table":     {wide + strings.Repeat("a\n", 60), "a.md:52: over the limit of 50,000 table cells"},
		"one in a quote":     {"> " + strings.ReplaceAll(wide+strings.Repeat("a\n", 60), "\n", "\n> "), "a.md:52: over the limit of 50,000 table cells"},
		"text after a table": {text: wide + "\n" + strings.Repeat("a\n", 60)},
	} {
		_, err := prose.Parse("a.md", tt.text)
		if limit := new(prose.LimitError); tt.want == "" && err != nil || tt.want != "" && (!errors.As(err, &limit) || err.Error() != tt.want) {
			t.Errorf("%s: error = %v, want %q", name, err, tt.want)
		}
	}
}
