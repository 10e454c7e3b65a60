package worktree

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"adrbot/internal/text/files"
)

// Apply makes changes that were planned against a snapshot, and whose texts are
// the bytes to store. It first checks that each file is still as the snapshot had
// it and writes the new texts aside, so that a refusal or a full disk changes nothing.
func (f *Folder) Apply(from files.Tree, changes []files.Change) error {
	staged := map[string]string{}
	defer func() {
		for _, temp := range staged {
			_ = f.root.Remove(temp) // gone already once it is renamed
		}
	}()
	for _, c := range changes {
		if err := f.check(from, c.Path); err != nil {
			return err
		}
	}
	for _, c := range changes {
		if c.Remove {
			continue
		}
		staged[c.Path] = path.Join(path.Dir(c.Path), ".adrbot-"+rand.Text()+".tmp")
		if err := f.stage(c, staged[c.Path]); err != nil {
			return fmt.Errorf("writing %s: %w", c.Path, err)
		}
	}
	for _, c := range changes {
		if err := f.commit(c, staged[c.Path]); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) check(from files.Tree, name string) error {
	for at := name; at != "."; at = path.Dir(at) {
		if info, err := f.root.Lstat(at); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return &files.Refusal{Path: at, Why: "is a symbolic link"}
		}
	}
	planned, existed, err := files.Text(from, name)
	if err != nil {
		return err
	}
	now, err := readFile(f.root, name)
	switch {
	case err != nil:
		return err
	case !existed && now != nil:
		return &files.Refusal{Path: name, Why: "already exists"}
	case existed && now == nil:
		return &files.Refusal{Path: name, Why: fmt.Sprintf(
			"is not on disk, so nothing was written; if this is a sparse checkout, run `git sparse-checkout add %s`", path.Dir(name))}
	case existed && now.Text != planned:
		return &files.Refusal{Path: name, Why: "changed while adrbot was working"}
	}
	return nil
}

func (f *Folder) stage(c files.Change, temp string) error {
	if err := f.root.MkdirAll(path.Dir(c.Path), 0o777); err != nil {
		return err
	}
	if err := f.root.WriteFile(temp, []byte(c.Text), 0o666); err != nil {
		return err
	}
	info, err := f.root.Stat(c.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return f.root.Chmod(temp, info.Mode().Perm())
}

func (f *Folder) commit(c files.Change, temp string) error {
	if !c.Remove {
		return f.root.Rename(temp, c.Path)
	}
	if err := f.root.Remove(c.Path); err != nil {
		return err
	}
	// Like git, leave no empty folder. Remove fails at the first that holds anything.
	for dir := path.Dir(c.Path); dir != "." && f.root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}
