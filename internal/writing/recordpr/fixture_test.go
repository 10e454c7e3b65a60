package recordpr_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project"
	"adrbot/internal/project/snapshot"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/repotest"
	"adrbot/internal/writing/plan"
	"adrbot/internal/writing/recordpr"
)

const (
	logDir = "docs/decisions"
	thread = 70
)

type files = map[string]string

func must[T any](value T, err error) T { return repotest.Must(value, err) }

// world is one record branch, and what its conversation has been told.
type world struct {
	*testing.T
	*repotest.Repo
	github recordpr.GitHub
	// stored is the branch as it was last saved.
	stored   []byte
	wanted   map[string]adr.Entry
	progress map[string]adr.Progress
}

func newWorld(t *testing.T, tree files) *world {
	t.Parallel()
	w := &world{T: t, Repo: repotest.New(t, tree), wanted: map[string]adr.Entry{}, progress: map[string]adr.Progress{}}
	w.github = w.GitHub
	w.save(&recordpr.RecordBranch{Name: forge.BranchPrefix, Batch: &plan.Batch{Log: logDir}})
	return w
}

func (w *world) save(b *recordpr.RecordBranch) { w.stored = must(json.Marshal(b)) }

func (w *world) load() *recordpr.RecordBranch {
	b := &recordpr.RecordBranch{}
	must(0, json.Unmarshal(w.stored, b))
	return b
}

// accept asks for the record "Use TOOL", and writes it.
func (w *world) accept(tool string) {
	w.Helper()
	w.want(tool)
	w.sync()
}

func (w *world) want(tool string) {
	ada := adr.Person{Login: "ada", Date: "2026-03-02", Number: thread, Comment: 1}
	candidate := adr.Candidate{
		Kind: adr.Decision, Title: "Use " + tool, Claim: adr.Claim{Chosen: tool, Rejected: []string{"Other"}}, Date: "2026-03-01",
		Primary: adr.Citation{Origin: adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: thread}, Excerpt: "Use " + tool},
		Reasons: []adr.Reason{{Quote: must(adr.Answer(ada, "It is faster."))}},
	}
	w.wanted[tool] = adr.Entry{ID: tool, Thread: thread, Log: logDir, Draft: &adr.Draft{Candidate: candidate, Status: adr.Accepted, By: ada}}
}

// sync does what the bot does for an event, and tries again after a race as it does.
func (w *world) sync() {
	w.Helper()
	err := w.try()
	if errors.Is(err, forge.ErrRaced) {
		err = w.try()
	}
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) try() error {
	ctx, stored := w.Context(), w.load()
	fetched := must(snapshot.Fetch(ctx, w.Clone, w.GitHub, "main", snapshot.BranchRef(stored.Name)))
	repo := fetched.Snapshot(ctx, project.Options{Tree: must(w.Clone.Tree(ctx, fetched.Main)), Repo: w.GitHub.WebURL()})
	branch, left, err := stored.Observe(ctx, w.github, repo)
	if err != nil {
		return err
	}
	w.track(append(left, branch.Progress()...))
	var entries []adr.Entry
	for _, id := range slices.Sorted(maps.Keys(w.wanted)) {
		entries = append(entries, w.wanted[id])
	}
	branch.Batch.Want(thread, entries)

	write, err := branch.StartWrite(ctx, nil)
	for err == nil && write.HasPush() {
		w.save(stored)
		err = write.Push(ctx)
	}
	if err != nil {
		return err
	}
	left, err = write.Finish(ctx, nil)
	if err != nil {
		return err
	}
	w.track(append(left, branch.Progress()...))
	err = branch.RequestReviews(ctx)
	w.save(stored)
	return err
}

func (w *world) track(entries []recordpr.EntryProgress) {
	for _, e := range entries {
		w.progress[e.Entry.ID] = e.Progress
		if e.Progress.Stage == adr.Merged || e.Progress.Stage == adr.Abandoned {
			delete(w.wanted, e.Entry.ID)
		}
	}
}

func (w *world) pull() githubtest.Pull {
	w.Helper()
	open := w.OpenBotPulls()
	if len(open) != 1 {
		w.Fatalf("%d record pull requests are open", len(open))
	}
	return open[0]
}

// wantRecords checks the names of the records at a revision, without their extensions.
func (w *world) wantRecords(revision string, want ...string) {
	w.Helper()
	var got []string
	for path := range w.FilesUnder(revision, logDir+"/0") {
		got = append(got, strings.TrimSuffix(strings.TrimPrefix(path, logDir+"/"), ".md"))
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		w.Fatalf("%s has the records %q, want %q", revision, got, want)
	}
}

func (w *world) wantStage(tool string, want adr.Stage) {
	w.Helper()
	if got := w.progress[tool]; got.Stage != want {
		w.Fatalf("%s stands as %+v, want the stage %q", tool, got, want)
	}
}

// commits lists those that a branch has and main lacks.
func (w *world) commits(branch string) []githubtest.Commit { return must(w.Commits("main.." + branch)) }

func handWritten(number int, tool string) files {
	text := fmt.Sprintf("# %04d. Use %s\n\n- **Status:** Accepted\n- **Date:** 2024-05-01\n\n## Context\n\nWe had to pick.\n\n## Decision\n\n%[2]s.\n\n## Consequences\n\nNone known.\n", number, tool)
	return files{fmt.Sprintf("%s/%04d-use-%s.md", logDir, number, strings.ToLower(tool)): text}
}
