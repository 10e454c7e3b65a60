package files

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// Refusal says why a path cannot be used. Trying again will not help.
type Refusal struct{ Path, Why string }

func (r *Refusal) Error() string { return r.Path + " " + r.Why }

// Change is a file to write or remove.
type Change struct {
	Path   string
	Text   string
	Remove bool
}

// Overlay is a Tree with changes laid over it. The Tree below is not touched.
type Overlay struct {
	base    Tree
	list    []Entry
	changes map[string]Change
	// encodings holds those that SetEncoding gave.
	encodings map[string]Encoding
}

// NewOverlay starts with no changes.
func NewOverlay(base Tree) *Overlay {
	return &Overlay{base: base, list: slices.Clone(base.List()), changes: map[string]Change{}, encodings: map[string]Encoding{}}
}

// List implements Tree.
func (o *Overlay) List() []Entry { return o.list }

// SetEncoding says how a changed file is stored, in place of the encoding that it has below.
func (o *Overlay) SetEncoding(path string, encoding Encoding) { o.encodings[path] = encoding }

// stored returns the bytes for a change to a file, which may not exist yet.
func (o *Overlay) stored(c Change, file File) string {
	if encoding, isSet := o.encodings[c.Path]; isSet {
		file.Encoding = encoding
	}
	return file.encodeForStorage(c.Text)
}

// Read implements Tree. A changed file keeps the encoding that it has below.
func (o *Overlay) Read(paths ...string) (map[string]File, error) {
	found, err := o.base.Read(paths...)
	if err != nil {
		return nil, err
	}
	for _, p := range paths {
		c, changed := o.changes[p]
		switch {
		case !changed:
		case c.Remove:
			delete(found, p)
		default:
			found[p] = Decode(o.stored(c, found[p]))
		}
	}
	return found, nil
}

// Apply makes all of the changes or, with a *Refusal, none. It refuses a path
// that leaves the repository, enters .git, or passes through anything but folders.
func (o *Overlay) Apply(changes ...Change) error {
	for _, c := range changes {
		if why := o.obstacle(c.Path); why != "" {
			return &Refusal{c.Path, why}
		}
	}
	for _, c := range changes {
		o.changes[c.Path] = c
		switch i, found := search(o.list, c.Path); {
		case found && c.Remove:
			o.list = slices.Delete(o.list, i, i+1)
		case !found && !c.Remove:
			o.list = slices.Insert(o.list, i, Entry{Path: c.Path})
		}
	}
	return nil
}

func (o *Overlay) obstacle(name string) string {
	if !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\\x00") {
		return "is not a path inside the repository"
	}
	if strings.Contains("/"+strings.ToLower(name)+"/", "/.git/") {
		return "is inside git's own folder"
	}
	if entry, found := Lookup(o, name); found && entry.Special {
		return "is a symbolic link or a submodule"
	}
	if len(Under(o, name)) > 0 {
		return "is a folder"
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if _, found := Lookup(o, dir); found {
			return "is below " + dir + ", which is a file, a symbolic link or a submodule"
		}
	}
	return ""
}

// Changes returns what differs from another tree among the paths that the
// overlay changed, sorted by path. Each Text is the bytes to store, in the
// encoding that the file has in that tree, unless another was set.
func (o *Overlay) Changes(from Tree) ([]Change, error) {
	paths := slices.Sorted(maps.Keys(o.changes))
	before, err := from.Read(paths...)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, p := range paths {
		old, existed := before[p]
		c := o.changes[p]
		c.Text = o.stored(c, old)
		removes := c.Remove && existed
		writes := !c.Remove && (!existed || c.Text != old.encodeForStorage(old.Text))
		if removes || writes {
			changes = append(changes, c)
		}
	}
	return changes, nil
}
