package lookup

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Locate turns paths as a person or an agent gives them into paths from the
// repository's root, which stands on disk at any of some roots. A relative path is from the
// folder within, unless it exists only from the root. Nothing on disk is opened,
// so no path and no symbolic link can lead out of the repository.
func (c *Catalog) Locate(typed []string, within string, roots []string) ([]string, error) {
	var paths []string
	for _, given := range typed {
		if strings.TrimSpace(given) == "" {
			return nil, errors.New("a path is empty")
		}
		name := path.Join(within, filepath.ToSlash(given))
		if fromRoot := path.Clean(filepath.ToSlash(given)); !c.has(name) && c.has(fromRoot) && fromRoot != "." {
			name = fromRoot
		}
		if filepath.IsAbs(given) {
			name = below(roots, given)
		}
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s is outside the repository", given)
		}
		paths = append(paths, name)
	}
	return paths, nil
}

// NamedFrom is [Catalog.Named], and also takes a record's path in any form that [Catalog.Locate] does.
func (c *Catalog) NamedFrom(name, within string, roots []string) []*Record {
	if named := c.Named(name); len(named) > 0 {
		return named
	}
	paths, err := c.Locate([]string{name}, within, roots)
	if err != nil {
		return nil // no record stands at an empty path, or outside the repository
	}
	return slices.DeleteFunc(slices.Clone(c.Records), func(r *Record) bool { return r.Path != paths[0] })
}

// below returns an absolute path from the first root that holds it, or "".
func below(roots []string, absolute string) string {
	for _, root := range roots {
		if relative, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return ""
}

// has reports whether the repository has a file or a folder.
func (c *Catalog) has(name string) bool { return name == "." || c.existing(name, nil) != "" }

// Unknown returns those of some paths at which the repository has nothing.
func (c *Catalog) Unknown(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), c.has)
}

// Outside returns those of some files that are no part of a log.
func (c *Catalog) Outside(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), c.inLog)
}
