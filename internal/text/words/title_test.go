package words

import "testing"

func TestInTitle(t *testing.T) {
	for title, want := range map[string]string{
		"fix(db): Pool connections (#41)":     "Pool connections",
		"[mail] Batch deliveries, fixes #12.": "Batch deliveries",
		"Support Python 3.13":                 "Support Python 3.13",
		"Cache tiles (LRU) (refs: #3, #4)":    "Cache tiles (LRU)",
		"docs: ":                              "docs:",
		"":                                    "",
	} {
		if got := InTitle(title).Of(title); got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}
