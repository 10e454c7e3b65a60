package prose_test

import (
	"strings"
	"testing"

	"adrbot/internal/text/prose"
)

func TestHidden(t *testing.T) {
	hidden := func(text string) string {
		var parts []string
		for _, s := range parsed(t, text).Hidden {
			parts = append(parts, s.Of(text))
		}
		return strings.Join(parts, "¦")
	}
	checkEach(t, hidden, map[string]string{
		"Said `code` and <b>bold</b>.":               "",
		"a\n```\nb\n```\nc\n\n    d\n":               "```\nb\n```\n¦    d\n",
		"> a\nlazy\n\nb":                             "> a\nlazy\n",
		"- a\n  > b\n- c":                            "  > b\n",
		"a <!-- b --> c <!-- d\ne --> f":             "<!-- b -->¦<!-- d\ne -->",
		"<!-- never\n\nclosed":                       "<!-- never\n\nclosed",
		"a ~~b *c*~~ d ~~[e](f)~~ g":                 "~~b *c*~~¦~~[e](f)~~",
		"a ~~`b~c`~~ d":                              "~~`b~c`~~",
		"a <del>b</del> c <S>d":                      "<del>b</del>¦<S>d",
		"<details><pre>a</pre>b</details>":           "<pre>a</pre>",
		"<blockquote>\n\nsaid\n\n</blockquote>\n\nb": "<blockquote>\n\nsaid\n\n</blockquote>",
		"| a | ~~b~~ |\n|-|-|\n":                     "~~b~~",
		"`<!-- a -->` and `~~b~~`":                   "",
		"It took ~5 ms, not ~9 ms.":                  "",
	})
}

func TestHides(t *testing.T) {
	doc := parsed(t, "ab ~~c~~ de")
	for span, want := range map[prose.Span]bool{{0, 3}: false, {0, 4}: true, {5, 6}: true, {7, 11}: true, {8, 11}: false} {
		if got := doc.Hides(span); got != want {
			t.Errorf("Hides(%v) = %t", span, got)
		}
	}
}
