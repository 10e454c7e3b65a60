package pull

import (
	"strings"
	"testing"

	"adrbot/miner/internal/manifest"
)

func TestWhatLeftIsALoserOnlyIfItIsOfTheWinnersKind(t *testing.T) {
	for _, tt := range []struct{ title, body, out, in, want string }{
		{"Switch to fastcsv", "", "slowcsv", "fastcsv", "slowcsv"},
		{"Switch to golden files", "", "diffy", "goldie", ""},
		{"Migrate to Kotlin", "", "tinymock", "kotlin", ""},
		{"Migrate to Vue 3", "Drops tinymock.", "tinymock", "vue", ""},
		{"Convert the old reader to fastcsv", "", "tinymock", "fastcsv", ""},
	} {
		c := New(tt.title, tt.body, nil, 1, nil)
		c.Delta.Out = []manifest.Dependency{{Name: tt.out, File: "package.json"}}
		c.Delta.In = []manifest.Dependency{{Name: tt.in, File: "package.json"}}
		if got := c.Choices()[0].Choice.Losers(); got != tt.want {
			t.Errorf("%s: %q lost, want %q", tt.title, got, tt.want)
		}
	}
}

func TestAPieceOfATitleIsNoLoser(t *testing.T) {
	for title, want := range map[string]string{
		"Prefer Inter over the default and fallback fonts": "",
		"Replace lint: off with narrow rules":              "",
		"Remove stuff":                                     "",
		"Drop rayon except in benches":                     "keeping rayon",
		"Rename packages to acme-*":                        "",
		"Replace Open and Close with Session":              "Open, Close",
		"Use jq instead of sed to edit manifests":          "sed",
	} {
		p := New(title, "", nil, 1, nil).Choices()[0]
		p.Topic() // it must cope with a removal that has no loser left
		if got := strings.Join(p.Choice.Rejected, ", "); got != want {
			t.Errorf("%s: %q lost, want %q", title, got, want)
		}
	}
}
