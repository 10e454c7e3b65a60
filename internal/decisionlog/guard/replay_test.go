package guard_test

import (
	"context"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/decisionlog/guard"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
)

var (
	replayed    = flag.String("replay", "", "a checkout, with a log, whose history TestReplay reviews")
	replayCount = flag.Int("changes", 200, "how many of its newest changes to review")
)

// past is a history as it was before some commit. It is read from git once.
type past struct {
	vcs.History
	commits []vcs.Commit
}

func (p past) Log(_ context.Context, q vcs.Query, each func(vcs.Commit)) error {
	for _, c := range p.commits[:min(len(p.commits), q.Limit)] {
		each(c)
	}
	return nil
}

// TestReplay reviews real changes, each against the log as it then stood. It
// prints what was said, and fails if one record is named on a fifth of them.
func TestReplay(t *testing.T) {
	if *replayed == "" {
		t.Skip("it needs -replay")
	}
	checkout, err := gitrepo.OpenCheckout(t.Context(), *replayed)
	if err != nil {
		t.Fatal(err)
	}
	var commits []vcs.Commit
	if err := checkout.Log(t.Context(), vcs.Query{To: checkout.Head, FirstParent: true}, func(c vcs.Commit) { commits = append(commits, c) }); err != nil {
		t.Fatal(err)
	}
	changes, naming, warning, named := min(*replayCount, len(commits)-1), 0, 0, map[string]int{"": 0}
	for i, c := range commits[:changes] {
		tree, err := checkout.Tree(t.Context(), c.Parents[0])
		if err != nil {
			t.Fatal(err)
		}
		pull := forge.Pull{Title: c.Subject, Body: c.Body, Author: forge.User{Bot: strings.HasSuffix(c.Author, "[bot]")}}
		if strings.HasPrefix(c.Subject, "Merge pull request") {
			pull.Title, pull.Body, _ = strings.Cut(c.Body, "\n")
		}
		before := project.New(project.Options{Tree: tree})
		review, err := guard.Consult(t.Context(), guard.Change{Pull: pull, Paths: vcs.Paths(c.Files), Before: before, After: before, History: past{commits: commits[i+1:]}})
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range review.Governing {
			named[g.Path+g.Label]++
			t.Logf("names: %.70s (%d files) | %.60s | %s %s", pull.Title, len(c.Files), g.Title, g.Scope.Basis, g.Scope.Path)
		}
		for _, r := range review.Revivals {
			t.Logf("warns: %.200s | %.60s | %s", r.Statement, r.Title, r.Option)
		}
		naming, warning = naming+min(len(review.Governing), 1), warning+min(len(review.Revivals), 1)
	}
	most := slices.Max(slices.Collect(maps.Values(named)))
	t.Logf("of %d changes, %d name a record and %d warn; the most named record is on %d", changes, naming, warning, most)
	if 5*most >= changes {
		t.Error("that is noise")
	}
}
