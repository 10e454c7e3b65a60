package notes

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A signal shows in the output of a case, or names a case that it silences.
func TestEverySignalHasACase(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/documents/*.txtar")
	var cases strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		cases.Write(text)
	}
	for _, s := range slices.Concat(offeredSignals, ruleSignals) {
		shown := strings.TrimSuffix(fmt.Sprintf(" %s%+d", s.name, s.weight), "+0")
		if !strings.Contains(cases.String(), shown) && !strings.Contains(cases.String(), "want: "+s.name+" --") {
			t.Errorf("the signal%s has no case", shown)
		}
	}
}

func TestEvidenceIsWholeWords(t *testing.T) {
	for pattern, want := range map[string]string{`\w-based`: "queue-based", `, never \w`: ", never polled", `\bis `: "is "} {
		if got := stating(pattern)(item{statement: "Delivery is queue-based, never polled"}); got != want {
			t.Errorf("%s finds %q, want %q", pattern, got, want)
		}
	}
}
