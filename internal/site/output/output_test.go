package output_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/site/output"
)

type contents map[string]string

func publish(dir string, site contents) (kept []string, err error) {
	folder, err := output.Open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	for name, text := range site {
		if err := folder.Write(name, []byte(text)); err != nil {
			return nil, err
		}
	}
	return folder.Commit()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustPublish(t *testing.T, dir string, site contents) []string {
	t.Helper()
	kept, err := publish(dir, site)
	must(t, err)
	return kept
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

// wantContents compares a folder's files, but for the manifest. A folder's text is "/".
func wantContents(t *testing.T, dir string, want contents) {
	t.Helper()
	got := contents{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || name == ".adrbot-site" {
			return err
		}
		got[name] = "/"
		if entry.Type().IsRegular() {
			text, err := os.ReadFile(filepath.Join(dir, name))
			got[name] = string(text)
			return err
		}
		return nil
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestStaleFilesGoAndOtherPeoplesStay(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "CNAME", "theirs")
	put(t, dir, ".nojekyll", "")
	mustPublish(t, dir, contents{".nojekyll": "", "index.html": "1", "a/b/old.html": "1", "c/old.html": "1", "edited.html": "1"})
	put(t, dir, "c/notes.txt", "theirs")
	put(t, dir, "edited.html", "theirs")
	kept := mustPublish(t, dir, contents{"index.html": "2"})
	if len(kept) != 1 || filepath.Base(kept[0]) != "edited.html" {
		t.Errorf("kept %v", kept)
	}
	wantContents(t, dir, contents{"CNAME": "theirs", ".nojekyll": "", "index.html": "2", "c": "/", "c/notes.txt": "theirs", "edited.html": "theirs"})
}

func TestAFileInTheWayStopsEverything(t *testing.T) {
	for _, name := range []string{"new.html", "index.html", ".adrbot-site", "folder"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			want := contents{"index.html": "1", "old.html": "1"}
			mustPublish(t, dir, want)
			put(t, dir, name, "theirs")
			_, err := publish(dir, contents{"index.html": "2", "new.html": "2", "folder/page.html": "2"})
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("error = %v", err)
			}
			if name != ".adrbot-site" {
				want[name] = "theirs"
			}
			wantContents(t, dir, want)
		})
	}
}

func TestNoLinkLeadsAWriteOrADeletionOutside(t *testing.T) {
	outside, dir := t.TempDir(), t.TempDir()
	put(t, outside, "page.html", "1")
	mustPublish(t, dir, contents{"shop/page.html": "1"})
	must(t, os.RemoveAll(filepath.Join(dir, "shop")))
	if err := os.Symlink(outside, filepath.Join(dir, "shop")); err != nil {
		t.Skip(err)
	}
	must(t, os.Symlink(filepath.Join(outside, "page.html"), filepath.Join(dir, "index.html")))
	for _, name := range []string{"shop/page.html", "shop/new.html", "index.html"} {
		if _, err := publish(dir, contents{name: "2"}); err == nil {
			t.Errorf("%s was written", name)
		}
	}
	mustPublish(t, dir, contents{})
	wantContents(t, outside, contents{"page.html": "1"})
}

func TestACommitThatFailsHalfwayCanBeRunAgain(t *testing.T) {
	dir := t.TempDir()
	mustPublish(t, dir, contents{"a.html": "1", "old.html": "1"})
	folder, err := output.Open(dir)
	must(t, err)
	must(t, folder.Write("a.html", []byte("2")))
	must(t, folder.Write("b/c.html", []byte("2")))
	put(t, dir, "b", "in the way")
	if _, err := folder.Commit(); err == nil {
		t.Fatal("the commit went through")
	}
	must(t, folder.Close())
	mustPublish(t, dir, contents{"a.html": "3"})
	wantContents(t, dir, contents{"a.html": "3", "b": "in the way"})
}
