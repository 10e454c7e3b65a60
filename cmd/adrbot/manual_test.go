package main

import (
	"io/fs"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/spf13/pflag"

	"adrbot/internal/conversation/command"
	"adrbot/internal/project/config"
)

var repository = os.DirFS("../..")

func page(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheManualListsExactlyTheCommentCommands(t *testing.T) {
	var listed, want []string
	for _, m := range regexp.MustCompile("(?m)^\\| `(/adr [^`]+)` \\|").FindAllStringSubmatch(page(t, "docs/commands.md"), -1) {
		listed = append(listed, strings.ReplaceAll(m[1], `\|`, "|"))
	}
	for _, spec := range command.Specs() {
		want = append(want, spec.Usage())
	}
	if diff := cmp.Diff(want, listed, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("(-code +manual)\n%s", diff)
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	manual := page(t, "docs/commands.md")
	inCode := map[string]bool{"--keep": true, "--action": true} // the sandbox's
	rootCommand().Flags().VisitAll(func(f *pflag.Flag) { inCode["--"+f.Name] = true })
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(manual, "`adrbot "+cmd.Name()) {
			t.Errorf("adrbot %s is not in the manual", cmd.Name())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			// The server's flags have a page and a test of their own.
			if inCode["--"+f.Name] = true; cmd.Flag("dir") != nil && !strings.Contains(manual, "--"+f.Name) {
				t.Errorf("adrbot %s --%s is not in the manual", cmd.Name(), f.Name)
			}
		})
	}
	for _, flag := range regexp.MustCompile(`--[a-z][a-z-]+`).FindAllString(manual, -1) {
		if !inCode[flag] {
			t.Errorf("the manual has %s, which no command takes", flag)
		}
	}
}

func TestTheManualsSettingsFileSetsEverything(t *testing.T) {
	manual := page(t, "docs/configuration.md")
	_, example, _ := strings.Cut(manual, "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	settings, err := config.Parse("the example", example)
	if err != nil {
		t.Fatal(err)
	}
	keys := 0
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		for field, value := range v.Fields() {
			if value.Kind() == reflect.Struct {
				walk(value)
			} else if keys++; value.IsZero() {
				t.Errorf("the example does not set %s", field.Name)
			}
		}
	}
	walk(reflect.ValueOf(settings))
	if rows := strings.Count(manual, "\n| `"); rows != keys {
		t.Errorf("the table has %d rows for %d settings", rows, keys)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, err := fs.Glob(repository, "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, name := range append(pages, "README.md", ".github/CONTRIBUTING.md") {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(page(t, name), "code"), -1) {
			target := name
			if m[1] != "" {
				target = path.Join(path.Dir(name), m[1])
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, m[1])
			} else if m[2] != "" && !regexp.MustCompile(`(?im)^#+ `+strings.ReplaceAll(m[2], "-", "[ -]")+"$").MatchString(page(t, target)) {
				t.Errorf("%s links to #%s, which is no heading of %s", name, m[2], target)
			}
		}
	}
}

func TestThePathsInTheArchitectureExist(t *testing.T) {
	paths := regexp.MustCompile("`((?:app|cmd|internal|miner|render|webhook)/[\\w./]+)`").FindAllStringSubmatch(page(t, "docs/architecture.md"), -1)
	if len(paths) == 0 {
		t.Fatal("the page names no path")
	}
	for _, m := range paths {
		if _, err := fs.Stat(repository, m[1]); err != nil {
			t.Error(err)
		}
	}
}
