package plan

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

// rebaser moves other people's work on a branch onto a newer base. After the
// database is lost, everything on the branch counts as theirs.
type rebaser struct {
	Target
	others files.Tree  // the tip, without what the batch wrote
	log    *logdir.Log // in others
	added  []adr.Record
	moves  []record.Move
	unread []string // the paths that go across as they are
	// encodings holds, by their new paths, those that people chose on the branch.
	encodings map[string]files.Encoding
}

// carry sets p.Files to the base plus other people's work.
func (p *Plan) carry(others files.Tree, target Target, written []string, settings Settings) error {
	log, err := logdir.Find(others, logdir.Options{Dir: p.Batch.Log})
	if err != nil {
		return err
	}
	c := rebaser{Target: target, others: others, log: log, encodings: map[string]files.Encoding{}}
	if target.Base != nil {
		if err := c.renumber(settings); err != nil {
			return err
		}
	}
	paths, err := c.pathsToRead(slices.Compact(slices.Sorted(slices.Values(slices.Concat(target.Changed, written)))))
	if err != nil {
		return err
	}
	changes, err := c.changes(paths)
	if err != nil {
		return err
	}
	for _, it := range p.Batch.Items {
		if m := c.moveOf(it.Progress.File); it.Written() && m != nil {
			it.Progress.File = m.To
		}
	}
	p.Files, p.Carried = files.NewOverlay(cmp.Or(target.Base, target.Fork)), c.unread
	for path, encoding := range c.encodings {
		p.Files.SetEncoding(path, encoding)
	}
	return p.Files.Apply(changes...)
}

// pathsToRead returns the paths that must be read: documents, which may link to a
// record that moves, and whatever both sides have changed.
func (c *rebaser) pathsToRead(changed []string) (paths []string, err error) {
	for _, path := range changed {
		entry, _ := files.Lookup(c.others, path)
		mustRead := adr.MarkupOf(path) != "" || slices.Contains(c.BaseChanged, path)
		if entry.Special || !mustRead {
			if err := c.keepUnread(path); err != nil {
				return nil, err
			}
			continue
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// keepUnread carries a file across unread, which it can only if the base has not changed it.
func (c *rebaser) keepUnread(path string) error {
	if slices.Contains(c.BaseChanged, path) {
		return &ConflictError{path}
	}
	c.unread = append(c.unread, path)
	return nil
}

// versions is one file on the branch, where it forked, and on the new base.
// Each is nil where the file is absent.
type versions struct{ ours, fork, base *files.File }

// wasReencoded reports whether the branch stores the file in another encoding than
// it had at the fork. For a new file, that is any but UTF-8.
func (v versions) wasReencoded() bool {
	was := files.UTF8
	if v.fork != nil {
		was = v.fork.Encoding
	}
	return v.ours != nil && v.ours.Encoding != was
}

func fileAt(found map[string]files.File, path string) *files.File {
	if file, ok := found[path]; ok {
		return &file
	}
	return nil
}

func tooLarge(f *files.File) bool { return f != nil && f.Size > files.MaxRead }

func same(a, b *files.File) bool { return a == b || a != nil && b != nil && *a == *b }

func (c *rebaser) changes(paths []string) ([]files.Change, error) {
	var sides [3]map[string]files.File
	for i, tree := range []files.Tree{c.others, c.Fork, cmp.Or(c.Base, c.Fork)} {
		var err error
		sides[i], err = tree.Read(paths...)
		if err != nil {
			return nil, err
		}
	}
	var changes []files.Change
	for _, path := range paths {
		v := versions{fileAt(sides[0], path), fileAt(sides[1], path), fileAt(sides[2], path)}
		if tooLarge(v.ours) || tooLarge(v.fork) || tooLarge(v.base) {
			if err := c.keepUnread(path); err != nil {
				return nil, err
			}
			continue
		}
		addsNothing := same(v.ours, v.fork) || same(v.ours, v.base)
		if c.Base != nil && addsNothing {
			continue
		}
		change, err := c.change(path, v)
		if err != nil {
			return nil, err
		}
		if v.wasReencoded() {
			c.encodings[change.Path] = v.ours.Encoding
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (c *rebaser) change(path string, v versions) (files.Change, error) {
	if v.ours == nil {
		if !same(v.fork, v.base) {
			return files.Change{}, &ConflictError{path}
		}
		return files.Change{Path: path, Remove: true}, nil
	}
	text := v.ours.Text
	isSingleFileLog := c.log.SingleFile && path == c.log.Dir
	if isSingleFileLog && v.base != nil && !same(v.fork, v.base) {
		merged, err := c.mergeEntries(path, text, v)
		return files.Change{Path: path, Text: merged}, err
	}
	text = record.Relink(path, text, c.moves...)
	for _, m := range c.moves {
		if m.From.Path == path && !c.log.SingleFile {
			return files.Change{Path: m.To.Path, Text: record.Renumber(text, m)}, nil
		}
	}
	if same(v.fork, v.base) {
		return files.Change{Path: path, Text: text}, nil
	}
	if v.base == nil {
		return files.Change{}, &ConflictError{path}
	}
	merged, err := c.merge(path, textOf(v.fork), text, v.base.Text)
	return files.Change{Path: path, Text: merged}, err
}

func textOf(file *files.File) string {
	if file == nil {
		return ""
	}
	return file.Text
}
