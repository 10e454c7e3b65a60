package action

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"adrbot/internal/outside/forge"
)

// Only these lines may be commands, and their properties must be adrbot's own three.
var annotation = regexp.MustCompile(`^::(warning|error)( file=[^,:]*,line=1,title=[^,:]*)?::`)

func TestPrintedTextCannotActAsACommand(t *testing.T) {
	pieces := []string{"\n", "\r", "\r\n", " ", "::", "add-mask", "stop-commands", "##[", "#", "[", "]", "%0A", ",line=9", "\u2028", "\x1b"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		text := ""
		for range 1 + random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		var out strings.Builder
		r := &report{out: &out}
		r.note(text)
		r.warn(text)
		r.fail(errors.New(text))
		r.showCheck(forge.CheckRun{Title: text, Annotations: []forge.Annotation{{Path: text, Title: text, Message: text}}})

		annotations := 0
		for _, line := range strings.FieldsFunc(out.String(), func(r rune) bool { return r == '\n' || r == '\r' }) {
			isAnnotation := annotation.MatchString(line)
			if isAnnotation {
				annotations++
			}
			if strings.Contains(line, "##[") || !isAnnotation && !strings.HasPrefix(line, "adrbot:") {
				t.Fatalf("%q printed the line %q", text, line)
			}
		}
		if annotations != 3 {
			t.Fatalf("%q printed %d annotations:\n%s", text, annotations, &out)
		}
	}
}

func TestTheSummaryIsAddedToAndKeptWithinTheRunnersLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "summary.md")
	if err := os.WriteFile(path, []byte("An earlier step.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := &report{out: &strings.Builder{}}
	r.showCheck(forge.CheckRun{Title: "Long", Summary: strings.Repeat("é", 1<<20)})
	if err := r.writeSummary(path); err != nil {
		t.Fatal(err)
	}
	summary, err := os.ReadFile(path)
	if err != nil || len(summary) > 1<<20 || !strings.HasPrefix(string(summary), "An earlier step.\n## adrbot") {
		t.Errorf("the summary has %d bytes, and starts %.40q: %v", len(summary), summary, err)
	}
}

func TestARunThatCannotStartSaysWhyInItsSummary(t *testing.T) {
	path := filepath.Join(t.TempDir(), "summary.md")
	variables := map[string]string{"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": path}
	var out strings.Builder
	err := Refuse(errors.New("no token"), func(name string) string { return variables[name] }, &out)
	summary, _ := os.ReadFile(path)
	if err == nil || out.String() != "::error::no token\n" || !strings.Contains(string(summary), "no token") {
		t.Errorf("it returned %v, printed %q and wrote %q", err, &out, summary)
	}
}
