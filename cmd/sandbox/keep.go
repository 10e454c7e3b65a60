package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkKeep refuses a folder for --keep before anyone has spent time answering.
func checkKeep(dir, repo string) error {
	if dir == "" {
		return nil
	}
	entries, err := os.ReadDir(dir)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("--keep needs a new or empty folder: %w", err)
	case len(entries) > 0:
		return fmt.Errorf("--keep needs a new or empty folder, and %s is not empty", dir)
	case repo != "" && within(dir, repo):
		return fmt.Errorf("--keep needs a folder outside %s, which the sandbox never changes", repo)
	}
	return nil
}

// within reports whether dir, which need not exist, is root or lies under it.
func within(dir, root string) bool {
	rootInfo, err := os.Stat(root)
	if err != nil {
		return false
	}
	dir, _ = filepath.Abs(dir) // if it fails, so does the checkout
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, rootInfo) {
			return true
		}
	}
	return false
}

// keep checks the default branch out in dir, with no tie to the stand-in.
func (s *session) keep(ctx context.Context, dir string) error {
	_, err := git(ctx, ".", "clone", "--quiet", "--no-local", "--single-branch", "--origin=origin", "--", s.repo.GitDir(), dir)
	if err == nil {
		_, err = git(ctx, dir, "remote", "remove", "origin")
	}
	if err != nil {
		return fmt.Errorf("leaving a checkout in %s: %w", dir, err)
	}
	s.out.text("The default branch is checked out in " + dir + ".")
	if len(s.openRecordPulls()) > 0 {
		s.out.text("The record PR was not merged, so its files are not there. The line `merge` merges it.")
	}
	return nil
}
