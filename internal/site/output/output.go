// Package output writes a site to a folder that may hold other files too.
//
// A manifest in the folder lists each file that adrbot wrote, with its digest.
// Only a file that still has that digest is ever replaced or deleted. New files
// are written aside first, so a build that fails changes nothing.
package output

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const (
	manifestName   = ".adrbot-site"
	manifestHeader = "# The files that `adrbot site` wrote here. It replaces or deletes no others.\n"
)

// version is a file with one content.
type version struct{ name, digest string }

// Folder is a folder that a site is being written to.
type Folder struct {
	root *os.Root
	// ours is what the manifest listed.
	ours map[version]bool
	// aside holds the new files until Commit.
	aside     *os.Root
	asideName string

	mutex   sync.Mutex
	written map[string]string // the digest of each file of the new site
	moves   []string          // the name of each file that stands aside, under its index
}

// Open opens a folder, and makes it if need be.
func Open(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("making the folder for the site: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("opening the folder for the site: %w", err)
	}
	f := &Folder{root: root, ours: map[version]bool{}, written: map[string]string{}, asideName: manifestName + "-" + rand.Text()}
	if err := f.prepare(); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return f, nil
}

func (f *Folder) prepare() error {
	manifest, exists, err := f.read(manifestName)
	if err != nil {
		return err
	}
	list, isOurs := strings.CutPrefix(string(manifest), manifestHeader)
	if exists && !isOurs {
		return f.refuse(manifestName)
	}
	for line := range strings.Lines(list) {
		digest, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if fs.ValidPath(name) {
			f.ours[version{name, digest}] = true
		}
	}
	if err := f.root.Mkdir(f.asideName, 0o700); err != nil {
		return fmt.Errorf("writing in %s: %w", f.root.Name(), err)
	}
	f.aside, err = f.root.OpenRoot(f.asideName)
	return err
}

// errNotRegular says that a folder, a link or a device has a file's name.
var errNotRegular = errors.New("it is not a regular file")

func (f *Folder) read(name string) (data []byte, exists bool, err error) {
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, false, nil
	case err == nil && !info.Mode().IsRegular():
		err = errNotRegular
	case err == nil:
		data, err = f.root.ReadFile(name)
	}
	if err != nil {
		return nil, true, fmt.Errorf("%s is in the way of the site: %w", f.path(name), err)
	}
	return data, true, nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.root.Name(), name) }

func (f *Folder) refuse(name string) error {
	return fmt.Errorf("%s is not as adrbot wrote it, so nothing was written; move it away, or name another folder with --out", f.path(name))
}

func digestOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Write adds a file to the new site. It may be called from several goroutines.
func (f *Folder) Write(name string, data []byte) error {
	old, exists, err := f.read(name)
	if err != nil {
		return err
	}
	digest, oldDigest := digestOf(data), digestOf(old)
	unchanged := exists && digest == oldDigest
	someoneElses := exists && !f.ours[version{name, oldDigest}]
	if someoneElses && !unchanged {
		return f.refuse(name)
	}
	if someoneElses {
		return nil // it will do, and it stays theirs
	}
	f.mutex.Lock()
	index := len(f.moves)
	f.written[name] = digest
	if !unchanged {
		f.moves = append(f.moves, name)
	}
	f.mutex.Unlock()
	if unchanged {
		return nil
	}
	if err := f.aside.WriteFile(strconv.Itoa(index), data, 0o666); err != nil {
		return fmt.Errorf("writing %s: %w", f.path(name), err)
	}
	return nil
}

// Commit puts the new files in place, and deletes those of the last site that
// this one lacks. It returns the ones that it kept because someone changed them.
func (f *Folder) Commit() (kept []string, err error) {
	current := map[version]bool{}
	for name, digest := range f.written {
		current[version{name, digest}] = true
	}
	// If the process dies halfway, the next run must know both sites' files.
	both := maps.Clone(current)
	maps.Copy(both, f.ours)
	if err := f.writeManifest(both); err != nil {
		return nil, err
	}
	if err := f.moveIn(); err != nil {
		return nil, err
	}
	if kept, err = f.deleteStale(); err != nil {
		return nil, err
	}
	return kept, f.writeManifest(current)
}

func (f *Folder) moveIn() error {
	made := map[string]bool{}
	for index, name := range f.moves {
		if dir := path.Dir(name); !made[dir] {
			made[dir] = true
			if err := f.root.MkdirAll(dir, 0o777); err != nil {
				return fmt.Errorf("making %s: %w", f.path(dir), err)
			}
		}
		if err := f.root.Rename(path.Join(f.asideName, strconv.Itoa(index)), name); err != nil {
			return fmt.Errorf("writing %s: %w", f.path(name), err)
		}
	}
	return nil
}

func (f *Folder) deleteStale() (kept []string, err error) {
	for old := range f.ours {
		if _, current := f.written[old.name]; current {
			continue
		}
		data, exists, err := f.read(old.name)
		if !exists {
			continue
		}
		if err != nil || !f.ours[version{old.name, digestOf(data)}] {
			kept = append(kept, f.path(old.name))
			continue
		}
		if err := f.root.Remove(old.name); err != nil {
			return nil, fmt.Errorf("deleting %s: %w", f.path(old.name), err)
		}
		f.deleteIfEmpty(path.Dir(old.name))
	}
	slices.Sort(kept)
	return slices.Compact(kept), nil
}

// deleteIfEmpty deletes a folder and those above it, up to the first that holds something.
func (f *Folder) deleteIfEmpty(dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		info, err := f.root.Lstat(dir)
		if err != nil || !info.IsDir() || f.root.Remove(dir) != nil {
			return
		}
	}
}

func (f *Folder) writeManifest(versions map[version]bool) error {
	sorted := slices.SortedFunc(maps.Keys(versions), func(a, b version) int { return strings.Compare(a.name, b.name) })
	manifest := []byte(manifestHeader)
	for _, v := range sorted {
		manifest = fmt.Appendf(manifest, "%s  %s\n", v.digest, v.name)
	}
	err := f.aside.WriteFile(manifestName, manifest, 0o666)
	if err == nil {
		err = f.root.Rename(path.Join(f.asideName, manifestName), manifestName)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", f.path(manifestName), err)
	}
	return nil
}

// Close discards whatever was not committed, and releases the folder.
func (f *Folder) Close() error {
	return errors.Join(f.aside.Close(), f.root.RemoveAll(f.asideName), f.root.Close())
}
