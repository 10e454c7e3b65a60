package site

import (
	"maps"

	"adrbot/internal/text/files"
)

// Tolerant returns a tree in which a file that cannot be read is absent, and
// stops no other. It tells warn of each such file, once.
func Tolerant(tree files.Tree, warn func(error)) files.Tree {
	return tolerant{tree, warn, map[string]bool{}}
}

type tolerant struct {
	files.Tree
	warn   func(error)
	failed map[string]bool
}

func (t tolerant) Read(paths ...string) (map[string]files.File, error) {
	if found, err := t.Tree.Read(paths...); err == nil {
		return found, nil
	}
	found := map[string]files.File{}
	for _, path := range paths {
		one, err := t.Tree.Read(path)
		if err != nil && !t.failed[path] {
			t.failed[path] = true
			t.warn(err)
		}
		maps.Copy(found, one)
	}
	return found, nil
}
