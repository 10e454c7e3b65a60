package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"adrbot/app"
	"adrbot/internal/conversation/command"
	"adrbot/internal/testkit/gittest"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/worktree"
)

// pageOfRows is how many rows a table shows at first, and `more` adds.
const pageOfRows = 20

// repoWithDecisions has handoffs that hold so many decisions with reasons, and then some further items.
func repoWithDecisions(tb testing.TB, decisions int, further ...string) *gittest.Repo {
	const top = "# Handoff\nDate: 2026-03-02\n\n## Decisions Made\n"
	handoffs := map[string]string{}
	for i := range decisions {
		name := fmt.Sprintf("handoff/%04d.md", i/pageOfRows)
		if handoffs[name] == "" {
			handoffs[name] = top
		}
		handoffs[name] += fmt.Sprintf("- Use `tool%d` instead of `rival%[1]d` for service%[1]d because it halves the build time of service%[1]d.\n", i)
	}
	if len(further) > 0 {
		handoffs["handoff/further.md"] = top + "- " + strings.Join(further, "\n- ") + "\n"
	}
	repo := gittest.New(tb)
	repo.Commit("Add the handoffs", handoffs)
	return repo
}

// countedFolder counts the writes to a folder, and fails those after the first few.
type countedFolder struct {
	app.Folder
	writes, allowed int
}

var errDiskFull = errors.New("the disk is full")

func (f *countedFolder) Apply(from files.Tree, changes []files.Change) error {
	f.writes++
	if f.writes > f.allowed {
		return errDiskFull
	}
	return f.Folder.Apply(from, changes)
}

// session is what an interview printed and left in the log's folder.
type session struct {
	Output string
	Log    map[string]string
}

func interviewIn(t *testing.T, allowed int, talk func(context.Context, *app.Local, *strings.Builder) error) (session, int, error) {
	repo := repoWithDecisions(t, 24, "Use `tool24` instead of `rival24` for service24.", "Added a .gitignore for editor files.")
	opened, err := worktree.Open(repo.Dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = opened.Close() }() // all that it wrote has been read by then
	folder := &countedFolder{Folder: opened, allowed: allowed}
	local := &app.Local{
		Folder: folder, Within: ".", Note: func(string) {},
		User: func() string { return "ada" }, Now: func() time.Time { return time.Date(2026, 4, 1, 0, 0, 0, 0, time.UTC) },
	}
	var out strings.Builder
	failure := talk(t.Context(), local, &out)
	s := session{out.String(), map[string]string{}}
	tree := os.DirFS(repo.Dir)
	names, _ := fs.Glob(tree, "docs/decisions/*") // the pattern is well formed
	for _, name := range names {
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			t.Fatal(err)
		}
		s.Log[name] = string(text)
	}
	return s, folder.writes, failure
}

func scripted(text string) func(context.Context, *app.Local, *strings.Builder) error {
	return func(ctx context.Context, local *app.Local, out *strings.Builder) error {
		return local.Script(ctx, func() []command.Command { return command.Parse(text) }, out, false)
	}
}

// prompting matches what only a person at the prompt is told: the question about costs, and what is open.
var prompting = regexp.MustCompile(`\n(?:Still open|Optional): .*\n`)

func TestAScriptPrintsAndWritesWhatItsCommandsWouldOneByOne(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		commands string
		writes   int
	}{
		"pages":            {"accept 1; accept; more; accept; why 25 We needed streaming.", 2},
		"out of order":     {"accept 9; accept 7,3; decline 5 Too small.; later 2; accept 1", 2},
		"refusals":         {"accept 1; more; accept 22; accept 99; accept 22; accept 25; accept 2", 3},
		"edits":            {"accept 1; set 2 title Use the second tool; accept 2; accept 3; set 2 cost It is new.; accept 4", 4},
		"second thoughts":  {"decline 1; accept 2; accept 3; undo 2; accept 4; accept 1; accept 2", 6},
		"reading the log":  {"accept 1; accept 2; find tool1; accept 3; check", 3},
		"another template": {"accept 1; accept 2 --framework madr; accept 3 --framework madr; accept 4; accept 5", 4},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := "/adr " + strings.ReplaceAll(c.commands, "; ", "\n/adr ")
			want, _, err := interviewIn(t, 100, func(ctx context.Context, local *app.Local, out *strings.Builder) error {
				return local.Interview(ctx, slices.Chunk(command.Parse(text), 1), out, false)
			})
			if err != nil || len(want.Log) < 3 {
				t.Fatalf("one by one, it wrote %d files: %v\n%s", len(want.Log), err, want.Output)
			}
			want.Output = prompting.ReplaceAllString(want.Output, "")
			got, writes, err := interviewIn(t, 100, scripted(text))
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%v (-one by one +script)\n%s", err, diff)
			}
			if writes != c.writes {
				t.Errorf("%d writes, want %d", writes, c.writes)
			}
		})
	}
}

func TestAScriptMayNameARowThatOnlyCheckListed(t *testing.T) {
	t.Parallel()
	const text, recorded = "/adr accept 22", "service21 · Recorded as"
	if got, _, err := interviewIn(t, 100, scripted(text)); err != nil || !strings.Contains(got.Output, recorded) {
		t.Errorf("a script was refused: %v\n%s", err, got.Output)
	}
	got, _, err := interviewIn(t, 100, func(ctx context.Context, local *app.Local, out *strings.Builder) error {
		return local.Interview(ctx, slices.Chunk(command.Parse(text), 1), out, false)
	})
	if err != nil || strings.Contains(got.Output, recorded) {
		t.Errorf("a person at the prompt was not shown the row first: %v\n%s", err, got.Output)
	}
}

func TestAScriptReportsNoRecordThatItCouldNotWrite(t *testing.T) {
	t.Parallel()
	got, _, err := interviewIn(t, 1, scripted("/adr accept 1\n/adr accept 2\n/adr accept 3\n"))
	if !errors.Is(err, errDiskFull) || !strings.Contains(got.Output, "/0001-") || strings.Contains(got.Output, "/0002-") {
		t.Errorf("%v, after:\n%s", err, got.Output)
	}
}
