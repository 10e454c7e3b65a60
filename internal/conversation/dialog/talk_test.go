package dialog_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/gather"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

const (
	shop  = "https://example.com/acme/shop"
	notes = "handoff/march.md"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// talk is a conversation about some files, as GitHub would show it.
type talk struct {
	*dialog.Dialog
	reader   gather.Reader
	repo     string // empty for a terminal
	tree     files.Map
	batch    *plan.Batch
	branch   files.Map // the files that the record pull request changes
	outcomes []interview.Outcome
	turns    int64
}

func begin(ctx context.Context, tree files.Map) *talk { return beginAt(ctx, shop, tree) }

func beginAt(ctx context.Context, repo string, tree files.Map) *talk {
	t := &talk{Dialog: &dialog.Dialog{Conversation: &interview.Conversation{Thread: 41}, Today: "2026-03-09"}, repo: repo}
	t.push(tree)
	t.batch = &plan.Batch{Log: must(t.Project.Log("")).Dir}
	t.scan(ctx)
	return t
}

func (t *talk) scan(ctx context.Context) {
	must(t.Scanned(dialog.Scan{Found: must(t.reader.Documents(ctx))}, command.Scan))
}

// push changes files on the default branch.
func (t *talk) push(changed files.Map) {
	tree := files.Map{}
	maps.Copy(tree, t.tree)
	maps.Copy(tree, changed)
	t.tree, t.Project = tree, project.New(project.Options{Tree: tree, Repo: t.repo, Branch: "main"})
	t.reader = gather.Reader{Miner: must(t.Project.Miner()), Tree: tree}
}

// reword edits the handoff.
func (t *talk) reword(old, replacement string) {
	t.push(files.Map{notes: strings.ReplaceAll(t.tree[notes], old, replacement)})
}

// end merges or abandons the record pull request.
func (t *talk) end(stage adr.Stage) {
	if stage == adr.Merged {
		t.push(t.branch)
	}
	for _, it := range t.batch.Items {
		if it.Progress.Problem == "" {
			it.Progress.Stage = stage
			t.Track(it.Entry.ID, it.Progress)
		}
	}
	t.batch, t.branch = &plan.Batch{Log: t.batch.Log}, nil
}

func (t *talk) page() chat.Page {
	return must(t.Project.Page(t.Conversation, t.batch.Items, t.Today))
}

func (t *talk) table() string { return t.page().Table() }

// say runs a comment. Only ada can write; the state is stored and loaded in between.
func (t *talk) say(ctx context.Context, login, comment string) string {
	t.turns++
	commands := command.Parse(comment)
	if len(commands) == 0 {
		commands = dialog.Answerable(t.Conversation, command.Guesses(comment, "shop-adr[bot]"))
	}
	if len(commands) == 0 {
		return "(silence)\n"
	}
	t.outcomes = t.run(ctx, commands, interview.Turn{
		By: adr.Person{Login: login, Date: t.Today, Number: t.Thread, Comment: t.turns}, Writer: login == "ada", Seen: t.Revision, Log: t.Project,
	})
	t.write()
	t.Conversation = stored(t.Conversation)
	return t.page().Reply(t.outcomes)
}

// run takes every step of some commands. The sources are the files of the tree.
func (t *talk) run(ctx context.Context, commands []command.Command, turn interview.Turn) []interview.Outcome {
	run := t.Start(commands, turn)
	for !run.Done() {
		var scan dialog.Scan
		switch need := run.Need(); {
		case need.Scan != nil:
			scan.Found = must(t.reader.Documents(ctx))
		case need.Reread != nil:
			found, changed, err := t.reader.Reread(ctx, *need.Reread)
			scan.Found = must(found, err)
			if !changed {
				scan.Status = dialog.Unchanged
			}
		}
		must(0, run.Step(dialog.Input{Scan: scan}))
	}
	return run.Outcomes()
}

func (t *talk) write() {
	t.batch = &plan.Batch{Log: t.batch.Log}
	t.batch.Want(t.Thread, t.Entries())
	built := must(plan.Build(t.batch, plan.Target{Tip: t.tree}, plan.Settings{Repo: t.repo}))
	t.batch, t.branch = built.Batch, files.Map{}
	for _, change := range must(built.Files.Changes(t.tree)) {
		t.branch[change.Path] = change.Text
	}
	for _, it := range t.batch.Items {
		it.Progress.Pull, it.Progress.Branch = 42, "adrbot/records"
		t.Track(it.Entry.ID, it.Progress)
	}
}

// written joins the changed files whose paths hold some text.
func (t *talk) written(inPath string) (text string) {
	for _, path := range slices.Sorted(maps.Keys(t.branch)) {
		if strings.Contains(path, inPath) {
			text += t.branch[path]
		}
	}
	return text
}

// stored copies a conversation through JSON.
func stored(c *interview.Conversation) *interview.Conversation {
	loaded := new(interview.Conversation)
	must(0, json.Unmarshal(must(json.Marshal(c)), loaded))
	return loaded
}
