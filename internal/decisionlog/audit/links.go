package audit

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
)

// repointed allows the links of a record, which was at one path and is at
// another, to follow the files that they led to.
func (c *change) repointed(was, is string) record.Repointed {
	return func(from, to string) bool {
		old, oldPart := c.destination(was, from)
		now, newPart := c.destination(is, to)
		return oldPart == newPart && (old == now || c.hasMoved(old, now))
	}
}

// blobAddress matches a link to a file on a branch of a repository's own site.
var blobAddress = lazy.Regexp(`^(https?://[^/]+/[^/]+/[^/]+/(?:blob|tree)/[^/]+)/(.*)`)

// destination returns the path that a link leads to, and the rest of the link,
// which a move does not change.
func (c *change) destination(file, target string) (destination, rest string) {
	if at := strings.IndexAny(target, "?#"); at >= 0 {
		target, rest = target[:at], target[at:]
	}
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	switch m := blobAddress().FindStringSubmatch(target); {
	case m != nil:
		return m[2], m[1] + rest
	case strings.Contains(target, ":"):
		return "", target + rest
	case strings.HasPrefix(target, "/"):
		return path.Clean(target[1:]), rest
	}
	return path.Join(path.Dir(file), target), rest
}

// hasMoved reports whether a file or folder that is gone lives on at another path.
func (c *change) hasMoved(old, now string) bool {
	if holds(c.head.tree, old) || !holds(c.head.tree, now) {
		return false
	}
	if r, known := c.moved[old]; known {
		return r.Path == now
	}
	sameName := nameOfFile(old) == nameOfFile(now)
	if !holds(c.base.tree, old) {
		return sameName // it moved in an earlier change, and only its name is left to go by
	}
	return !holds(c.base.tree, now) && (sameName || c.sameContent(old, now))
}

func holds(tree files.Tree, name string) bool {
	return exists(tree, name) || len(files.Under(tree, name)) > 0
}

// nameOfFile is what a move usually keeps: the name without number or extension.
func nameOfFile(file string) string {
	name := record.ReadName(file)
	return strings.ToLower(cmp.Or(name.Slug, name.Label()))
}

// sameContent judges a rename as git does, by whether half of the lines are
// kept. For a folder, the lines are the names of its files.
func (c *change) sameContent(old, now string) bool {
	before, after := c.linesOf(c.base.tree, old), c.linesOf(c.head.tree, now)
	kept := 0
	for line := range before {
		if after[line] {
			kept++
		}
	}
	return kept > 0 && 2*kept >= max(len(before), len(after))
}

func (c *change) linesOf(tree files.Tree, name string) map[string]bool {
	found, err := tree.Read(name)
	c.err = cmp.Or(c.err, err)
	lines := map[string]bool{}
	for line := range strings.Lines(found[name].Text) {
		lines[strings.TrimSpace(line)] = true
	}
	for _, e := range files.Under(tree, name) {
		lines[strings.TrimPrefix(e.Path, name)] = true
	}
	delete(lines, "")
	return lines
}
