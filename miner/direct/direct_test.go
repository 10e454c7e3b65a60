package direct_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/adr"
	"adrbot/miner/direct"
)

var update = flag.Bool("update", false, "rewrite the results in testdata/inputs.txtar")

const casesFile = "testdata/inputs.txtar"

func read(text string) (direct.Input, adr.Candidate, error) {
	input, err := direct.Parse(text)
	if err != nil {
		return input, adr.Candidate{}, err
	}
	c, err := input.Candidate(adr.Person{Login: "ada", Date: "2026-03-02"})
	return input, c, err
}

// partsOf lists what was made of an input, as pairs of a name and a text.
func partsOf(input direct.Input, c adr.Candidate) [][2]string {
	parts := [][2]string{{"title", c.Title}, {"chosen", c.Claim.Chosen}, {"status", input.Status}}
	for _, option := range c.Claim.Rejected {
		parts = append(parts, [2]string{"over", option})
	}
	quotes := func(name string, list ...adr.Quote) {
		for _, q := range list {
			parts = append(parts, [2]string{name, q.Text()})
		}
	}
	quotes("context", c.Context...)
	quotes("decision", c.Detail...)
	for _, r := range c.Reasons {
		quotes(strings.TrimSuffix("why not "+r.Against, " not "), r.Quote)
	}
	quotes("cost", c.Costs...)
	return slices.DeleteFunc(parts, func(p [2]string) bool { return p[1] == "" })
}

func TestInputs(t *testing.T) {
	archive, err := txtar.ParseFile(casesFile)
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		text, want, _ := strings.Cut(string(file.Data), "=>\n")
		t.Run(file.Name, func(t *testing.T) {
			var got strings.Builder
			if input, c, err := read(text); err != nil {
				fmt.Fprintln(&got, "refused:", err)
			} else {
				for _, p := range partsOf(input, c) {
					fmt.Fprintf(&got, "%s: %s\n", p[0], strings.ReplaceAll(p[1], "\n", `\n`))
				}
				checkSameWords(t, text, partsOf(input, c))
			}
			archive.Files[i].Data = []byte(text + "=>\n" + got.String())
			if diff := cmp.Diff(want, got.String()); diff != "" && !*update {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
	if *update {
		if err := os.WriteFile(casesFile, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// scaffolding holds the words that only label or join the parts of an input.
var scaffolding = strings.Fields(`title context option options alternatives considered decision why consequences cost status
	because since as bc or and we looked at tried chosen a b n none`)

func lettersOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// checkSameWords wants each of a person's words kept, and no quote to hold another.
func checkSameWords(t *testing.T, text string, parts [][2]string) {
	t.Helper()
	typed, kept := lettersOf(text), slices.Clone(scaffolding)
	for _, p := range parts {
		kept = append(kept, lettersOf(p[1])...)
		for _, word := range lettersOf(p[1]) {
			if quoted := p[0] != "title" && p[0] != "chosen" && p[0] != "over"; quoted && !slices.Contains(typed, word) {
				t.Errorf("the %s holds %q, which was not typed", p[0], word)
			}
		}
	}
	for _, word := range typed {
		if !slices.Contains(kept, word) {
			t.Errorf("%q is lost", word)
		}
	}
}

func FuzzParse(f *testing.F) {
	archive, err := txtar.ParseFile(casesFile)
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		text, _, _ := strings.Cut(string(file.Data), "=>\n")
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, c, err := read(text); err == nil && slices.Contains(c.Claim.Rejected, "") {
			t.Errorf("an option has no name: %q", c.Claim.Rejected)
		}
	})
}
