package config_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/project/config"
)

const full = `dir: ./docs/adr/
framework: madr
handoffs: notes
primary: [DESIGN.md]
prds:
  - specs/**/*.md
ignore:
  paths: [vendor]
  authors: [renovate]
  labels: [chore]
propose: on-command
guard: off
pr:
  title: "docs: log decisions"
  labels: docs
  trailer: "Signed-off-by: adrbot"
`

func TestParseReadsEverySettingHoweverTheFileIsSaved(t *testing.T) {
	want := config.Config{
		Dir: "docs/adr", Framework: "madr", OnCommand: true, Guard: config.GuardOff,
		Handoffs: config.Patterns{"notes"}, Primary: config.Patterns{"DESIGN.md"}, PRDs: config.Patterns{"specs/**/*.md"},
		Ignore: config.Ignore{Paths: config.Patterns{"vendor"}, Authors: []string{"renovate"}, Labels: []string{"chore"}},
		PR:     config.PR{Title: "docs: log decisions", Labels: []string{"docs"}, Trailer: "Signed-off-by: adrbot"},
	}
	for name, text := range map[string]string{
		"clean":           full,
		"Windows":         "\ufeff" + strings.ReplaceAll(full, "\n", "\r\n"),
		"trailing spaces": strings.ReplaceAll(full, "\n", "  \n"),
		"letter case":     strings.NewReplacer("dir:", "Dir:", "guard: off", "GUARD: Off").Replace(full),
	} {
		got, err := config.Parse(config.Path, text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	for _, text := range []string{"", "# nothing\n", "---\n", "dir:\nignore:\n"} {
		if got, err := config.Parse(config.Path, text); err != nil || !cmp.Equal(got, config.Config{}) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestParseNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"dir: a\nframwork: b":       `:2: unknown key "framwork"; the keys here are dir, framework,`,
		"\nguard: loud":             `:2: guard cannot be "loud"; it is one of fail, off, warn`,
		"dir: ../elsewhere":         ":1: dir must be a path inside the repository",
		"dir: /etc":                 ":1: dir must be a path inside the repository",
		"dir: a\ndir: b":            ":2: dir is set twice",
		"ignore: [vendor]":          ":1: ignore must hold `key: value` lines",
		"prds: ['a[']":              ":1: prds holds \"a[\"",
		"dir: a\npr:\n\ttitle: tab": ":3: ",
	} {
		if _, err := config.Parse(config.Path, text); err == nil || !strings.Contains(err.Error(), config.Path+want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	p := config.Patterns{"notes/", "./DESIGN.md", "**/*.plan.md"}
	for file, want := range map[string]bool{
		"notes/a/b.md": true, "notes.md": false, "DESIGN.md": true, "sub/DESIGN.md": false, "a/b/c.plan.md": true,
	} {
		if p.Match(file) != want {
			t.Errorf("Match(%q) is not %v", file, want)
		}
	}
}
