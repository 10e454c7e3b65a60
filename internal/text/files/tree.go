// Package files is how pure code sees a repository: a list of paths whose
// contents are read in batches, and an overlay that collects changes to them.
//
// It is not an fs.FS because a partial clone fetches each blob over the
// network, and one request for many files is far faster than one for each.
package files

import (
	"maps"
	"slices"
	"strings"
)

// MaxRead is the size of the largest file that a Tree loads. It is above the
// limit for a document, since a large log's index is larger than that.
const MaxRead = 16 << 20

const overLimit = "is over the limit of 16 MiB"

// Tree is one state of a repository's files. Paths are from its root, with
// forward slashes.
type Tree interface {
	// List returns every entry, sorted by path. The caller must not change it.
	List() []Entry
	// Read loads regular files. Other paths are absent from the result.
	Read(paths ...string) (map[string]File, error)
}

// Entry is a path in a Tree. Folders are not entries.
type Entry struct {
	Path string
	// Special marks a symbolic link or a submodule, which is never read,
	// written or followed.
	Special bool
}

// File is a file's content.
type File struct {
	// Text is UTF-8, unless the Encoding is Unknown. It is empty when Size is
	// over MaxRead.
	Text     string
	Size     int64 // of the stored bytes
	Encoding Encoding
}

// Lookup finds the entry at a path.
func Lookup(t Tree, path string) (Entry, bool) {
	list := t.List()
	if i, found := search(list, path); found {
		return list[i], true
	}
	return Entry{}, false
}

// Under returns the entries below a folder, at any depth. The root is ".".
func Under(t Tree, dir string) []Entry {
	list := t.List()
	if dir == "." {
		return list
	}
	first, _ := search(list, dir+"/")
	end, _ := search(list, dir+"0") // the byte after '/'
	return list[first:end]
}

func search(list []Entry, path string) (int, bool) {
	return slices.BinarySearchFunc(list, path, func(e Entry, path string) int { return strings.Compare(e.Path, path) })
}

// Map is a Tree in memory, from path to stored bytes.
type Map map[string]string

// List implements Tree.
func (m Map) List() []Entry {
	list := make([]Entry, 0, len(m))
	for _, path := range slices.Sorted(maps.Keys(m)) {
		list = append(list, Entry{Path: path})
	}
	return list
}

// Read implements Tree.
func (m Map) Read(paths ...string) (map[string]File, error) {
	found := make(map[string]File, len(paths))
	for _, path := range paths {
		if text, ok := m[path]; ok {
			found[path] = Decode(text)
		}
	}
	return found, nil
}

// Text reads one file whole. A missing file is empty, and ok is false.
func Text(t Tree, path string) (text string, ok bool, err error) {
	found, err := t.Read(path)
	if err != nil {
		return "", false, err
	}
	file, ok := found[path]
	if file.Size > MaxRead {
		return "", true, &Refusal{path, overLimit}
	}
	return file.Text, ok, nil
}
