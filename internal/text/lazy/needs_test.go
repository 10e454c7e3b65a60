package lazy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestNeeds(t *testing.T) {
	for pattern, want := range map[string][]string{
		`\b(?:because|better\w*|slow)\b`: {"slow", "better", "because"},
		`\w+ (?:is|are) gone`:            {" gone"},
		`a*|b`:                           nil,
		`(?i)because`:                    nil,
	} {
		if got := needs(pattern); !slices.Equal(got, want) {
			t.Errorf("needs(%q) = %q, want %q", pattern, got, want)
		}
	}
}

func TestAPatternFindsWhatItsRegexpDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var draw func(depth int) string
	draw = func(depth int) string {
		if depth == 0 {
			return pick("a", "b", "ab", "ba ", "é", `\b`, "[ab]", `\w`, ".", "$", "^", "(?i:a)", `\x{FFFD}`, "")
		}
		return "(?:" + draw(depth-1) + pick("", "", "|") + draw(random.IntN(depth)) + ")" + pick("", "", "", "?", "*", "+", "{0,2}", "{2}")
	}
	matched := 0
	for range 3000 {
		p := Regexp(draw(3))()
		for range 20 {
			var text strings.Builder
			for range random.IntN(8) {
				text.WriteString(pick("a", "b", "A", " ", "é", "\xff"))
			}
			want := p.Regexp.FindStringIndex(text.String())
			if got := p.FindStringIndex(text.String()); !slices.Equal(got, want) {
				t.Fatalf("%q in %q: got %v, want %v; it needs %q", p, text.String(), got, want, p.needs)
			}
			if want != nil && p.needs != nil {
				matched++
			}
		}
	}
	if matched == 0 {
		t.Error("no pattern with needs matched, so nothing was checked")
	}
}
