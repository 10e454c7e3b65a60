// Package worktree reads a folder on disk as a files.Tree, and applies a plan's
// changes to it without leaving the folder or overwriting anyone's work.
package worktree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/files"
)

// Folder is a work tree.
type Folder struct {
	root *os.Root
	list func(context.Context) ([]files.Entry, error)
}

// Open opens a folder. List names its files, as git sees them; when it is nil
// the folder is walked instead.
func Open(dir string, list func(context.Context) ([]files.Entry, error)) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{root: root, list: list}
	if list == nil {
		f.list = f.walk
	}
	return f, nil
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
	list, err := f.list(ctx)
	return &snapshot{root: f.root, list: list, read: map[string]files.File{}}, err
}

type snapshot struct {
	root *os.Root
	list []files.Entry
	read map[string]files.File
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
	for i, file := range loaded {
		if file != nil {
			found[wanted[i]], s.read[wanted[i]] = *file, *file
		}
	}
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
		for i := start; i < end && err == nil; i++ {
			into[i], err = readFile(folder, path.Base(names[i]))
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
	return &files.File{Text: string(text), Size: info.Size()}, nil
}
