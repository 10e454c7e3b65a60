package pull

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A rule shows in the signals of a candidate, or names a case that it silences.
func TestEveryRuleHasACase(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/changes/*.txtar")
	var cases strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		cases.Write(text)
	}
	for _, e := range extractors {
		if !strings.Contains(cases.String(), "signals: from-"+e.name) {
			t.Errorf("the extractor %s has no case", e.name)
		}
	}
	for _, s := range signals {
		if !strings.Contains(cases.String(), " "+s.name+"+") && !strings.Contains(cases.String(), "want: "+s.name+" --") {
			t.Errorf("the signal %s has no case", s.name)
		}
	}
}
