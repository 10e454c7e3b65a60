// Package worktree reads a folder on disk as a files.Tree, and applies a plan's
// changes to it without leaving the folder or overwriting anyone's work.
package worktree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/text/files"
)

// Git is what a work tree's repository knows of it.
type Git interface {
	// List names the work tree's files, as git sees them.
	List(ctx context.Context) ([]files.Entry, error)
	// Staged reads tracked files from git's index. Other paths are absent from
	// the result.
	Staged(ctx context.Context, paths []string) (map[string]files.File, error)
	// GitDir is the folder in which git keeps this work tree's own state.
	GitDir() string
}

// Folder is a work tree.
type Folder struct {
	root *os.Root
	git  Git // nil outside git
}

// Open opens a folder. Outside a repository, git is nil and the folder is walked.
func Open(dir string, git Git) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root, git: git}, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

func (f *Folder) walk(ctx context.Context) ([]files.Entry, error) {
	var list []files.Entry
	err := fs.WalkDir(f.root.FS(), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrPermission) && name != ".":
			return fs.SkipDir
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == ".git" || d.Name() == "node_modules"):
			return fs.SkipDir
		case !d.IsDir():
			list = append(list, files.Entry{Path: name, Special: !d.Type().IsRegular()})
		}
		return ctx.Err()
	})
	slices.SortFunc(list, func(a, b files.Entry) int { return strings.Compare(a.Path, b.Path) })
	return list, err
}

// Snapshot lists the files as they are now. Each is read at most once, so the
// tree stays the same however often it is asked.
func (f *Folder) Snapshot(ctx context.Context) (files.Tree, error) {
	s := &snapshot{root: f.root, read: map[string]files.File{}}
	list := f.walk
	if f.git != nil {
		list = f.git.List
		s.staged = func(paths []string) (map[string]files.File, error) { return f.git.Staged(ctx, paths) }
	}
	var err error
	s.list, err = list(ctx)
	return s, err
}

type snapshot struct {
	root *os.Root
	list []files.Entry
	read map[string]files.File
	// staged reads the files that a sparse checkout keeps off the disk. It is nil
	// outside git.
	staged func(paths []string) (map[string]files.File, error)
}

func (s *snapshot) List() []files.Entry { return s.list }

func (s *snapshot) Read(paths ...string) (map[string]files.File, error) {
	found := make(map[string]files.File, len(paths))
	var wanted []string
	for _, name := range paths {
		if file, done := s.read[name]; done {
			found[name] = file
		} else if entry, listed := files.Lookup(s, name); listed && !entry.Special {
			wanted = append(wanted, name)
		}
	}
	loaded := make([]*files.File, len(wanted))
	var group errgroup.Group
	workers := min(runtime.GOMAXPROCS(0), len(wanted))
	for w := range workers {
		group.Go(func() error {
			from, to := w*len(wanted)/workers, (w+1)*len(wanted)/workers
			return readFiles(s.root, wanted[from:to], loaded[from:to])
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if len(wanted) > len(s.read) { // to grow once, and not many times
		grown := make(map[string]files.File, len(s.read)+len(wanted))
		maps.Copy(grown, s.read)
		s.read = grown
	}
	var absent []string
	for i, file := range loaded {
		if file == nil {
			absent = append(absent, wanted[i])
			continue
		}
		found[wanted[i]], s.read[wanted[i]] = *file, *file
	}
	if len(absent) == 0 || s.staged == nil {
		return found, nil
	}
	staged, err := s.staged(absent)
	if err != nil {
		return nil, fmt.Errorf("reading %s from git, since it is not on disk: %w", absent[0], err)
	}
	maps.Copy(found, staged)
	maps.Copy(s.read, staged)
	return found, nil
}

// readFiles opens a folder once for each run of names in it, since a Root walks
// the whole path of every file.
func readFiles(root *os.Root, names []string, into []*files.File) error {
	for start, end := 0, 0; start < len(names); start = end {
		dir := path.Dir(names[start])
		for end < len(names) && path.Dir(names[end]) == dir {
			end++
		}
		folder, err := root.OpenRoot(dir)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		readPlainFiles(folder, names[start:end], into[start:end])
		for i := start; i < end && err == nil; i++ {
			if into[i] == nil {
				into[i], err = readFile(folder, path.Base(names[i]))
			}
		}
		if err = errors.Join(err, folder.Close()); err != nil {
			return fmt.Errorf("in %s: %w", dir, err)
		}
	}
	return nil
}

// readFile returns nil for a file that is not there, as in a sparse checkout.
func readFile(root *os.Root, name string) (*files.File, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a pipe would otherwise block
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil
	}
	if info.Size() > files.MaxRead {
		return &files.File{Size: info.Size()}, nil
	}
	text := make([]byte, info.Size())
	if _, err := io.ReadFull(file, text); err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return new(files.Decode(string(text))), nil
}
