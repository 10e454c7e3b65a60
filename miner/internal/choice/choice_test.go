package choice

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/text/words"
)

var update = flag.Bool("update", false, "rewrite testdata")

// Each section of the archive is named by a title, and holds what is read from it.
func TestForms(t *testing.T) {
	const path = "testdata/forms.txtar"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unused := map[int]Form{}
	for i, form := range wordings {
		unused[i] = form.form
	}
	for i, section := range archive.Files {
		statement := ParseTitle(section.Name).Text
		f := Read(statement)
		got := "no fork\n"
		if f.Form != "" {
			got = fmt.Sprintf("%s: %s > %q [%s]\n%s\n", f.Form, f.Chosen, f.Rejected, f.Subject, Title(statement, f))
		}
		if *update {
			archive.Files[i].Data = []byte(got)
		} else if diff := cmp.Diff(string(section.Data), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", section.Name, diff)
		}
		for j, form := range wordings {
			if form.form == f.Form && form.pattern().MatchString(words.Outline(Bare(statement))) {
				delete(unused, j)
			}
		}
	}
	for i, name := range unused {
		t.Errorf("form %d, %s, has no case in %s", i, name, path)
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAProjectsOwnPackagesAreNoFurtherLosers(t *testing.T) {
	c := Choice{Chosen: "Svelte"}
	c.Reject("Vue", "@vue/compiler-sfc", "@lit/task")
	if got := c.Losers(); got != "Vue, @lit/task" {
		t.Errorf("the losers are %s", got)
	}
}

func TestWhatAProgramRejectedWasNotWeighed(t *testing.T) {
	if got := Weighed("It forwarded only some keys, so options like `debug` were rejected as unknown."); len(got) > 0 {
		t.Errorf("the losers are %q", got)
	}
}

func TestALongTitleNeverStopsInsideAPhrase(t *testing.T) {
	const rule = "Commit messages have a terse summary in the first line"
	long := rule + ", followed by an empty line and then a much longer account of what was changed"
	if got := Title(long, Choice{}); strings.HasSuffix(got, "followed") || !strings.HasPrefix(got, rule) || len(got) > maxTitle {
		t.Errorf("the title is %q", got)
	}
}
