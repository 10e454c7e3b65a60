package worktree_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrbot/internal/text/files"
	"adrbot/internal/writing/worktree"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open starts a folder that holds old.md, and reads that file as a plan would.
func open(t *testing.T) (string, *worktree.Folder, files.Tree) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "old.md"), []byte("old"), 0o640))
	folder, err := worktree.Open(dir, nil)
	check(t, err)
	t.Cleanup(func() { check(t, folder.Close()) })
	tree, err := folder.Snapshot(t.Context())
	check(t, err)
	_, err = tree.Read("old.md")
	check(t, err)
	return dir, folder, tree
}

func TestApplyWritesAndRemoves(t *testing.T) {
	dir, folder, tree := open(t)
	check(t, folder.Apply(tree, []files.Change{{Path: "a/b/new.md", Text: "new"}, {Path: "old.md", Text: "edited"}}))
	tree, err := folder.Snapshot(t.Context())
	check(t, err)
	got, err := tree.Read("a/b/new.md", "old.md")
	if err != nil || len(tree.List()) != 2 || got["a/b/new.md"].Text != "new" || got["old.md"].Text != "edited" {
		t.Fatalf("%v, %v, %v", tree.List(), got, err)
	}
	if info, err := os.Stat(filepath.Join(dir, "old.md")); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the file's mode was not kept: %v, %v", info, err)
	}
	check(t, folder.Apply(tree, []files.Change{{Path: "a/b/new.md", Remove: true}}))
	if _, err := os.Stat(filepath.Join(dir, "a")); !os.IsNotExist(err) {
		t.Errorf("an empty folder was left: %v", err)
	}
}

func TestApplyRefusesWhatChangedUnderIt(t *testing.T) {
	outside := t.TempDir()
	for want, meanwhile := range map[string]func(dir string) error{
		"docs/new.md already exists": func(dir string) error {
			check(t, os.Mkdir(filepath.Join(dir, "docs"), 0o755))
			return os.WriteFile(filepath.Join(dir, "docs/new.md"), []byte("theirs"), 0o644)
		},
		"old.md changed while":    func(dir string) error { return os.WriteFile(filepath.Join(dir, "old.md"), []byte("theirs"), 0o644) },
		"docs is a symbolic link": func(dir string) error { return os.Symlink(outside, filepath.Join(dir, "docs")) },
	} {
		dir, folder, tree := open(t)
		check(t, meanwhile(dir))
		err := folder.Apply(tree, []files.Change{{Path: "a.md", Text: "a"}, {Path: "docs/new.md", Text: "new"}, {Path: "old.md", Text: "ours"}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := os.Stat(filepath.Join(dir, "a.md")); !os.IsNotExist(err) {
			t.Errorf("%s: part of the plan was written", want)
		}
	}
	if left, _ := os.ReadDir(outside); len(left) > 0 {
		t.Errorf("written outside the folder: %v", left)
	}
}
