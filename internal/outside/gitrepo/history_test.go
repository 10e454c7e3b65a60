package gitrepo_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/testkit/gittest"
	"adrbot/internal/text/files"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestLogReadsMessagesAndFiles(t *testing.T) {
	r := gittest.New(t)
	first := r.Commit("First", map[string]string{"a b.txt": "a", "docs/é.md": "e"})
	empty := r.Commit("Nothing", nil)
	r.Date = "2026-03-03T23:30:00-05:00"
	last := r.Commit(":bug: Second\n\nA body.\n\n:100644 looks like a file", map[string]string{"a b.txt": "", "docs/é.md": "f"})
	checkout := must(gitrepo.OpenCheckout(t.Context(), r.Dir))

	var got []vcs.Commit
	if err := checkout.Log(t.Context(), vcs.Query{To: checkout.Head}, func(c vcs.Commit) { got = append(got, c) }); err != nil {
		t.Fatal(err)
	}
	if len(got) != 3 || got[0].Hash != last || got[1].Hash != empty || got[2].Hash != first {
		t.Fatalf("got %+v", got)
	}
	c := got[0]
	if c.Subject != ":bug: Second" || c.Body != "A body.\n\n:100644 looks like a file" || c.Author != "dev" || c.Authored.Day() != 3 {
		t.Errorf("newest commit: %+v", c)
	}
	if len(c.Files) != 2 || c.Files[0].Path != "a b.txt" || c.Files[0].New != "" || c.Files[1].Path != "docs/é.md" {
		t.Fatalf("files: %+v", c.Files)
	}
	if diff := cmp.Diff(c.Files, must(checkout.Diff(t.Context(), first, last))); diff != "" {
		t.Errorf("Diff disagrees with Log:\n%s", diff)
	}
	if diff := cmp.Diff(got[2].Files, must(checkout.Diff(t.Context(), "", first))); diff != "" {
		t.Errorf("Diff from nothing disagrees with the root commit:\n%s", diff)
	}
	blobs := must(checkout.Blobs(t.Context(), c.Files[1].Old, c.Files[1].New, ""))
	if blobs[c.Files[1].Old].Text != "e" || blobs[c.Files[1].New].Text != "f" {
		t.Errorf("blobs: %+v", blobs)
	}
}

func TestEverUnderRemembersDeletedFiles(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Add", map[string]string{"adr/0001-a.md": "a", "other/0009-x.md": "x"})
	r.Git("checkout", "-qb", "side")
	r.Commit("Add on a branch", map[string]string{"adr/0002-b.md": "b"})
	r.Git("checkout", "-q", "main")
	r.Git("merge", "--no-ff", "-qm", "Merge", "side")
	head := r.Commit("Remove", map[string]string{"adr/0002-b.md": ""})

	got := must(vcs.EverUnder(t.Context(), must(gitrepo.OpenCheckout(t.Context(), r.Dir)), head, "adr"))
	if slices.Sort(got); !slices.Equal(got, []string{"adr/0001-a.md", "adr/0002-b.md"}) {
		t.Errorf("got %q", got)
	}
}

func TestCheckoutListsWhatIsOnDisk(t *testing.T) {
	r := gittest.New(t)
	if err := os.Symlink("/etc", filepath.Join(r.Dir, "link")); err != nil {
		t.Skip("no symbolic links here")
	}
	r.Commit("Add", map[string]string{"sub/kept": "k", "gone": "g", ".gitignore": "ignored\n"})
	r.Write(map[string]string{"gone": "", "new": "n", "ignored": "i"})

	checkout := must(gitrepo.OpenCheckout(t.Context(), filepath.Join(r.Dir, "sub")))
	want := []files.Entry{{Path: ".gitignore"}, {Path: "link", Special: true}, {Path: "new"}, {Path: "sub/kept"}}
	if diff := cmp.Diff(want, must(checkout.List(t.Context()))); diff != "" || checkout.Prefix != "sub" {
		t.Errorf("prefix %q\n%s", checkout.Prefix, diff)
	}
	tree := must(checkout.Tree(t.Context(), checkout.Head))
	if got := must(tree.Read("gone", "link", "absent")); len(got) != 1 || got["gone"].Text != "g" {
		t.Errorf("a commit's tree gave %+v", got)
	}
}

func TestListLeavesOutFoldersThatAreGone(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Add", map[string]string{"kept/a": "a", "gone/b": "b", "now-a-file/c": "c"})
	for _, dir := range []string{"gone", "now-a-file"} {
		if err := os.RemoveAll(filepath.Join(r.Dir, dir)); err != nil {
			t.Fatal(err)
		}
	}
	r.Write(map[string]string{"now-a-file": "f"})
	got := must(must(gitrepo.OpenCheckout(t.Context(), r.Dir)).List(t.Context()))
	if diff := cmp.Diff([]files.Entry{{Path: "kept/a"}, {Path: "now-a-file"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyBareRootsHidesTheFirstCommitsFiles(t *testing.T) {
	r := gittest.New(t)
	r.Git("config", "log.showRoot", "false")
	r.Commit("Start", map[string]string{"a": "a"})
	r.Commit("Go on", map[string]string{"b": "b"})
	checkout := must(gitrepo.OpenCheckout(t.Context(), r.Dir))
	for bare, want := range map[bool][]string{false: {"b", "a"}, true: {"b"}} {
		var got []string
		err := checkout.Log(t.Context(), vcs.Query{To: checkout.Head, BareRoots: bare}, func(c vcs.Commit) { got = append(got, vcs.Paths(c.Files)...) })
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("BareRoots %v: %v\n%s", bare, err, diff)
		}
	}
}

func TestOpenCheckoutWithoutHistory(t *testing.T) {
	if checkout := must(gitrepo.OpenCheckout(t.Context(), gittest.New(t).Dir)); checkout.Head != "" {
		t.Errorf("an empty repository has the head %q", checkout.Head)
	}
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	if _, err := gitrepo.OpenCheckout(t.Context(), dir); !errors.Is(err, gitrepo.ErrNoRepository) {
		t.Errorf("a plain folder gave %v", err)
	}
}

func TestMergeText(t *testing.T) {
	checkout := must(gitrepo.OpenCheckout(t.Context(), gittest.New(t).Dir))
	got, clean, err := checkout.MergeText(t.Context(), "a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n")
	if got != "A\nb\nC\n" || !clean || err != nil {
		t.Errorf("separate edits gave %q, %v, %v", got, clean, err)
	}
	if _, clean, err := checkout.MergeText(t.Context(), "a\n", "b\n", "c\n"); clean || err != nil {
		t.Errorf("a conflict gave %v, %v", clean, err)
	}
}
