package scaffold_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/decisionlog/scaffold"
	"adrbot/internal/text/files"
)

const (
	begin = "<!-- BEGIN skill:decisions-logger -->"
	end   = "<!-- END skill:decisions-logger -->"
	other = "<!-- BEGIN skill:other -->\n## Skill protocols\n\n## Theirs\n<!-- END skill:other -->\n"
)

func register(t *testing.T, tree files.Tree, log string) scaffold.Registration {
	t.Helper()
	r, err := scaffold.Register(tree, log)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRegisterChangesNoOtherByte(t *testing.T) {
	const fenced = "```\n## Skill protocols\n" + begin + "\n```\n"
	for name, tt := range map[string]struct{ text, want string }{
		"an empty file":          {"", "## Skill protocols\n\nBLOCK\n"},
		"no section":             {"# Notes\n", "# Notes\n\n## Skill protocols\n\nBLOCK\n"},
		"no final line end":      {"\ufeff# Notes\nText  ", "\ufeff# Notes\nText  \n\n## Skill protocols\n\nBLOCK\n"},
		"a section at the end":   {"## Skill Protocols\n\n", "## Skill Protocols\n\nBLOCK\n"},
		"a section in between":   {"## Skill protocols\n### One\nText\n## Style\n", "## Skill protocols\n### One\nText\n\nBLOCK\n\n## Style\n"},
		"after another's block":  {"## Skill protocols\n\n" + other + "\n# End\n", "## Skill protocols\n\n" + other + "\nBLOCK\n\n# End\n"},
		"another's heading":      {other, other + "\n## Skill protocols\n\nBLOCK\n"},
		"a marker in a fence":    {fenced, fenced + "\n## Skill protocols\n\nBLOCK\n"},
		"a marker in a sentence": {"See `" + end + "`.\n", "See `" + end + "`.\n\n## Skill protocols\n\nBLOCK\n"},
		"an old block":           {"Above\n" + begin + "\nOld\n" + end + "  \n" + other, "Above\nBLOCK  \n" + other},
		"a block that ends it":   {"Above\n<!--BEGIN skill:decisions-logger-->\n" + end, "Above\nBLOCK"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			if lineEnd != "\n" && tt.text == "" {
				continue
			}
			t.Run(name, func(t *testing.T) {
				tree := files.Map{"AGENTS.md": strings.ReplaceAll(tt.text, "\n", lineEnd)}
				r := register(t, tree, "docs/adr")
				tree = applied(tree, r.Changes)
				want := strings.ReplaceAll(strings.Replace(tt.want, "BLOCK", strings.TrimSuffix(r.Block, "\n"), 1), "\n", lineEnd)
				if diff := cmp.Diff(want, tree["AGENTS.md"]); diff != "" {
					t.Errorf("AGENTS.md (-want +got):\n%s", diff)
				}
				if again := register(t, tree, "docs/adr"); len(again.Changes) > 0 || again.File != "AGENTS.md" || scaffold.RegisterApplies(tree) {
					t.Errorf("registering again gave %+v", again)
				}
			})
		}
	}
}

// linked is a tree in which CLAUDE.md is a symbolic link.
type linked struct{ files.Map }

func (l linked) List() []files.Entry {
	return append(l.Map.List(), files.Entry{Path: "CLAUDE.md", Special: true})
}

func TestRegisterChoosesItsFile(t *testing.T) {
	for name, tt := range map[string]struct {
		tree    files.Tree
		want    string
		applies bool
	}{
		"the first":              {files.Map{"CLAUDE.md": "", ".claude/CLAUDE.md": "", "AGENTS.md": ""}, "CLAUDE.md", true},
		"the second":             {files.Map{".claude/CLAUDE.md": "", "AGENTS.md": ""}, ".claude/CLAUDE.md", true},
		"the one with the block": {files.Map{"CLAUDE.md": "", "AGENTS.md": begin + "\n" + end}, "AGENTS.md", false},
		"not a symbolic link":    {linked{files.Map{"AGENTS.md": ""}}, "AGENTS.md", true},
		"none":                   {files.Map{"README.md": ""}, "", false},
	} {
		r := register(t, tt.tree, "docs/adr")
		if r.File != tt.want || (len(r.Changes) == 1) != (tt.want != "") || !strings.HasPrefix(r.Block, begin) || scaffold.RegisterApplies(tt.tree) != tt.applies {
			t.Errorf("%s: got %+v (applies: %t)", name, r, scaffold.RegisterApplies(tt.tree))
		}
	}
}

func TestRegisterRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"# Notes\n\n" + begin + "\n":           "CLAUDE.md:3 has a BEGIN marker",
		"# Notes\n" + end + "\n":               "CLAUDE.md:2 has an END marker",
		begin + "\n" + begin + "\n" + end:      "CLAUDE.md:2 has a second BEGIN marker",
		strings.Repeat(begin+"\n"+end+"\n", 2): "CLAUDE.md:3 has a second BEGIN marker",
		begin + "\n" + other + end:             "CLAUDE.md:1 has another tool's block inside",
		"# Notes\n\n```sh\nmake\n":             "CLAUDE.md:3 opens a code block that is never closed",
	} {
		r, err := scaffold.Register(files.Map{"CLAUDE.md": text}, "docs/adr")
		if refusal := new(files.Refusal); !errors.As(err, &refusal) || !strings.HasPrefix(err.Error(), want) || len(r.Changes) > 0 {
			t.Errorf("error = %v, want %s", err, want)
		}
	}
	if _, err := scaffold.Register(files.Map{}, "a\n"+end); err == nil {
		t.Error("a folder's name forged a marker")
	}
}

func TestTheBlockSaysWhereTheLogIs(t *testing.T) {
	for _, log := range []string{"notes/why we did it", "notes/CHOICES.md"} {
		tree := files.Map{"CLAUDE.md": "", "docs/adr/0001-a.md": "# 1. A\n\nStatus: Accepted\n"}
		if got := findLog(t, applied(tree, register(t, tree, log).Changes)).Dir; got != log {
			t.Errorf("found the log at %q, want %q", got, log)
		}
	}
}
