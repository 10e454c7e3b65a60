//go:build unix

package worktree_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"adrbot/internal/text/files"
	"adrbot/internal/writing/worktree"
)

// listed writes some files, and lists them without reading any.
func listed(t *testing.T, texts map[string]string) (dir string, read func(name string) (string, bool, error)) {
	dir = t.TempDir()
	for name, text := range texts {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	folder, err := worktree.Open(dir, nil)
	check(t, err)
	t.Cleanup(func() { check(t, folder.Close()) })
	tree, err := folder.Snapshot(t.Context())
	check(t, err)
	return dir, func(name string) (string, bool, error) { return files.Text(tree, name) }
}

func TestFilesOfAnySizeAreReadWhole(t *testing.T) {
	texts := map[string]string{"empty": "", "small": "s", "full": strings.Repeat("f", 64<<10), "larger": strings.Repeat("l", 64<<10+1)}
	_, read := listed(t, texts)
	for name, want := range texts {
		if got, found, err := read(name); got != want || !found || err != nil {
			t.Errorf("%s gave %d bytes of %d: %v", name, len(got), len(want), err)
		}
	}
}

func TestWhatTookAFilesPlaceIsNotRead(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside")
	check(t, os.WriteFile(outside, []byte("not ours"), 0o644))
	for kind, put := range map[string]func(name string) error{
		"link":   func(name string) error { return os.Symlink(outside, name) },
		"pipe":   func(name string) error { return unix.Mkfifo(name, 0o644) },
		"folder": func(name string) error { return os.Mkdir(name, 0o755) },
	} {
		dir, read := listed(t, map[string]string{"a.md": "ours"})
		check(t, os.Remove(filepath.Join(dir, "a.md")))
		check(t, put(filepath.Join(dir, "a.md")))
		if text, found, _ := read("a.md"); found {
			t.Errorf("a %s was read as %q", kind, text)
		}
	}
}
