package search_test

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/site/search"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Use lib/pq, v1.2!":            "use lib pq v1 2",
		"Búsqueda ＡＢ snake_case":       "busqueda ab snake case",
		"OSSを公開 x":                     "oss を 公 を公 開 公開 x",
		strings.Repeat("a", 45) + " b": strings.Repeat("a", 40) + " b",
		strings.Repeat("a", 40) + " b": strings.Repeat("a", 40) + " b",
		"bad\xffbyte":                  "bad byte",
	} {
		if got := strings.Join(slices.Collect(search.Words(text)), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
