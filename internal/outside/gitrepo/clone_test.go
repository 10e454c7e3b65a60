package gitrepo_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/testkit/gittest"
)

// cloneOf counts the clone's trips to its remote, since each asks for a token.
func cloneOf(t *testing.T, r *gittest.Repo, dir string) (*gitrepo.Repo, *int) {
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	trips := new(0)
	return must(gitrepo.OpenClone(t.Context(), dir, gitrepo.Remote{
		URL:      "file://" + filepath.ToSlash(r.Dir),
		Token:    func(context.Context) (string, error) { *trips++; return "secret-token", nil },
		Rejected: func() {},
	})), trips
}

func TestCloneFetchesBlobsOnceAndTogether(t *testing.T) {
	r, dir := gittest.New(t), t.TempDir()
	head := r.Commit("Add", map[string]string{"a": "1", "b": "2", "c": "3"})
	clone, trips := cloneOf(t, r, dir)
	if refs := must(clone.Fetch(t.Context(), "refs/heads/main", "refs/heads/absent")); len(refs) != 1 || refs["refs/heads/main"] != head {
		t.Fatalf("refs: %v", refs)
	}
	for i, step := range []struct {
		paths []string
		trips int
	}{{[]string{"a", "b"}, 2}, {[]string{"a", "b"}, 2}, {[]string{"a", "c"}, 3}} {
		got := must(must(clone.Tree(t.Context(), head)).Read(step.paths...))
		if len(got) != 2 || got["a"].Text != "1" || *trips != step.trips {
			t.Errorf("read %d gave %v after %d trips, want %d", i, got, *trips, step.trips)
		}
	}
	if !must(clone.Has(t.Context(), head)) || must(clone.Has(t.Context(), strings.Repeat("1", 40))) {
		t.Error("Has cannot tell a commit that is there from one that is not")
	}
	if config := string(must(os.ReadFile(filepath.Join(dir, "config")))); strings.Contains(config, "Authorization") || strings.Contains(config, "file://") {
		t.Errorf("the clone's config holds how to reach the remote:\n%s", config)
	}
}

func TestCloneSurvivesALockLeftByAKill(t *testing.T) {
	r, dir := gittest.New(t), t.TempDir()
	r.Commit("First", map[string]string{"a": "1"})
	clone, _ := cloneOf(t, r, dir)
	must(clone.Fetch(t.Context(), "refs/heads/main"))
	if err := os.WriteFile(filepath.Join(dir, "refs/heads/main.lock"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	head := r.Commit("Second", map[string]string{"a": "2"})
	if refs := must(clone.Fetch(t.Context(), "refs/heads/main")); refs["refs/heads/main"] != head {
		t.Errorf("refs: %v", refs)
	}
}

func TestCloneForgetsRefsThatAreNoLongerAskedFor(t *testing.T) {
	r := gittest.New(t)
	head := r.Commit("First", map[string]string{"a": "1"})
	r.Git("branch", "topic")
	clone, _ := cloneOf(t, r, t.TempDir())
	must(clone.Fetch(t.Context(), "refs/heads/main", "refs/heads/topic"))
	r.Git("branch", "-m", "topic", "topic/two") // git cannot hold both names
	if refs, err := clone.Fetch(t.Context(), "refs/heads/topic/two"); len(refs) != 1 || refs["refs/heads/topic/two"] != head {
		t.Errorf("got %v, %v", refs, err)
	}
}
