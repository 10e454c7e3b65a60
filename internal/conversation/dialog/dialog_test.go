package dialog_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/conversation/command"
	"adrbot/internal/text/files"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// TestTranscripts replays each archive. A file named "LOGIN says" is a comment,
// and the "reply" after it is adrbot's. A "table" is the table at that point,
// without its previews and the miner's rules. Any other file is in the repository.
func TestTranscripts(t *testing.T) {
	for _, name := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive := must(txtar.ParseFile(name))
			want := string(txtar.Format(archive))
			replay(t.Context(), archive)
			if *update {
				must(0, os.WriteFile(name, txtar.Format(archive), 0o644))
			} else if diff := cmp.Diff(want, string(txtar.Format(archive))); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func replay(ctx context.Context, archive *txtar.Archive) {
	tree := files.Map{}
	for _, f := range archive.Files {
		if strings.Contains(f.Name, ".") {
			tree[f.Name] = string(f.Data)
		}
	}
	t, reply := begin(ctx, tree), ""
	for i, f := range archive.Files {
		if login, says := strings.CutSuffix(f.Name, " says"); says {
			reply = t.say(ctx, login, string(f.Data))
		} else if f.Name == "reply" {
			archive.Files[i].Data = []byte(reply)
		} else if f.Name == "table" {
			archive.Files[i].Data = []byte(workings.ReplaceAllString(t.table(), ""))
		}
	}
}

var workings = regexp.MustCompile("(?s:<details><summary>Preview .*?</details>\\n\\n)| · `[a-z-]+`.*")

// A command that is added to the grammar and not handled makes say panic.
func TestEveryCommandIsAnswered(t *testing.T) {
	filled := strings.NewReplacer("[ROWS]", "1", "ROWS", "1,2", "[ROW]", "1", "ROW", "1", "NUMBER", "1", "FIELD", "title", "LETTERS", "a",
		"TRIGGER", "scope", "[TEXT]", "", "TEXT", "some words", "accepted|", "")
	for _, spec := range command.Specs() {
		typed, _, _ := strings.Cut(filled.Replace(spec.Usage()), "[")
		if cmd := command.Parse(typed)[0]; cmd.Problem != "" {
			t.Errorf("%q: %s", typed, cmd.Problem)
		}
		if reply := begin(t.Context(), mixed()).say(t.Context(), "ada", typed); strings.TrimSpace(reply) == "" {
			t.Errorf("%q gets no reply", typed)
		}
	}
}
