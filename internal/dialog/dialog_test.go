package dialog_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/dialog"
	"adrbot/internal/files"
	"adrbot/internal/gather"
	"adrbot/internal/interview"
	"adrbot/internal/plan"
	"adrbot/internal/project"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// documents are the sources of a test: the files of its tree.
type documents struct{ gather.Reader }

func (d documents) Scan(ctx context.Context, _ command.Verb) (adr.Findings, error) {
	return d.Documents(ctx)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// talk is a conversation about some files, as GitHub would show it.
type talk struct {
	*dialog.Dialog
	batch *plan.Batch
	turns int64
}

func begin(ctx context.Context, tree files.Map) *talk {
	p := project.New(project.Options{Tree: tree, Repo: "https://example.com/acme/shop", Branch: "main"})
	d := &dialog.Dialog{
		Conversation: &interview.Conversation{Thread: 41}, Project: p, Today: "2026-03-09",
		Sources: documents{gather.Reader{Miner: must(p.Miner()), Tree: tree}},
	}
	must(d.Scanned(must(d.Sources.Scan(ctx, command.Scan)), command.Scan))
	return &talk{Dialog: d, batch: &plan.Batch{Log: must(p.Log("")).Dir}}
}

func (t *talk) table() string {
	return must(t.Project.Page(t.Conversation, t.batch.Items, t.Today)).Table()
}

// say runs a comment. Only ada can write; the state is stored and loaded in between.
func (t *talk) say(ctx context.Context, login, comment string) string {
	t.turns++
	outcomes := must(t.Run(ctx, command.Parse(comment), interview.Turn{
		By: adr.Person{Login: login, Date: t.Today, Number: t.Thread, Comment: t.turns}, Writer: login == "ada", Seen: t.Revision, Log: t.Project,
	}))
	t.batch = &plan.Batch{Log: t.batch.Log}
	t.batch.Want(t.Thread, t.Entries())
	t.batch = must(plan.Build(t.batch, plan.Target{Tip: t.Project.Tree}, plan.Settings{Repo: t.Project.Repo})).Batch
	for _, it := range t.batch.Items {
		it.Progress.Pull, it.Progress.Branch = 42, "adrbot/records"
		t.Track(it.Entry.ID, it.Progress)
	}
	stored := must(json.Marshal(t.Conversation))
	if t.Conversation = new(interview.Conversation); json.Unmarshal(stored, t.Conversation) != nil {
		panic("the conversation does not load: " + string(stored))
	}
	return must(t.Project.Page(t.Conversation, t.batch.Items, t.Today)).Reply(outcomes)
}

// TestTranscripts replays each archive. A file named "LOGIN says" is a comment,
// and the "reply" after it is adrbot's. A "table" is the table at that point,
// without its previews. Any other file is in the repository.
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
			archive.Files[i].Data = []byte(previews.ReplaceAllString(t.table(), ""))
		}
	}
}

var previews = regexp.MustCompile(`(?s)<details><summary>Preview .*?</details>\n\n`)

func TestTheLongestTableFitsInAComment(t *testing.T) {
	notes := "## Decisions Made\n"
	for i := range 400 {
		name := fmt.Sprintf("%c%cx", 'a'+i/20, 'a'+i%20)
		notes += fmt.Sprintf("- Use Alpha%s instead of Beta%[1]s for the %[1]s service because %s.\n", name, strings.Repeat("the old one lost our data and ", 12)+"nobody knew")
	}
	talk := begin(t.Context(), files.Map{"handoff/a-rather-long-name-for-a-handoff.md": notes})
	seen := map[int]bool{}
	for range len(talk.Rows) / 20 {
		table := talk.table()
		if len(table) > 49_000 || !strings.Contains(table, "Previously declined") {
			t.Fatalf("a table of %d bytes ends with:\n%s", len(table), table[len(table)-300:])
		}
		for _, r := range talk.Open() {
			seen[r.Number] = seen[r.Number] || strings.Contains(table, fmt.Sprintf("\n| %d |", r.Number))
		}
		talk.say(t.Context(), "ada", "/adr more")
	}
	for n := 1; n <= 400; n++ {
		if !seen[n] {
			t.Fatalf("row %d of %d was never shown", n, len(talk.Rows))
		}
	}
}
