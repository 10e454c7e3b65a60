package plan

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/internal/logdir"
	"adrbot/internal/record"
)

// carrier moves other people's work on a branch onto a newer base. After the
// database is lost, everything on the branch counts as theirs.
type carrier struct {
	Target
	others files.Tree  // the tip, without what the batch wrote
	log    *logdir.Log // in others
	added  []adr.Record
	moves  []record.Move
}

// carry sets p.Files to the base plus other people's work.
func (p *Plan) carry(others files.Tree, target Target, written []string, settings Settings) error {
	c := carrier{Target: target, others: others}
	var err error
	if c.log, err = logdir.Find(others, logdir.Options{Dir: p.Batch.Log}); err != nil {
		return err
	}
	if target.Base != nil {
		if err := c.renumber(settings); err != nil {
			return err
		}
	}
	var paths []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(target.Changed, written)))) {
		entry, _ := files.Lookup(others, path)
		clashes := slices.Contains(target.BaseChanged, path)
		switch ours := record.MarkupOf(path) != "" && !entry.Special; {
		case entry.Special && clashes:
			return &ConflictError{path}
		case ours || clashes:
			paths = append(paths, path)
		default:
			p.Carried = append(p.Carried, path)
		}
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
	p.Files = files.NewOverlay(cmp.Or(target.Base, target.Fork))
	return p.Files.Apply(changes...)
}

func sameRecord(a, b adr.Record) bool { return a.Path == b.Path && a.Label == b.Label }

// renumber finds the records added on the branch, and moves those whose
// numbers the default branch has used since.
func (c *carrier) renumber(settings Settings) error {
	fork, err := logdir.Find(c.Fork, logdir.Options{Dir: c.log.Dir})
	if err != nil {
		return err
	}
	base, err := logdir.Find(c.Base, logdir.Options{Dir: c.log.Dir})
	if err != nil {
		return err
	}
	numbers := newNumbering(settings, base.Records)
	for _, r := range c.log.Records {
		if slices.ContainsFunc(fork.Records, func(old adr.Record) bool { return sameRecord(old, r) || r.Numbered && old.Label == r.Label }) {
			continue // there before, if perhaps under another name
		}
		c.added = append(c.added, r)
		landed := slices.ContainsFunc(base.Records, func(b adr.Record) bool { return sameRecord(b, r) && b.Title == r.Title })
		if !r.Numbered || landed || r.Number < fork.Next() && len(base.Lookup(r.Number)) == 0 {
			continue
		}
		if number := numbers.keep(r.Number); number != r.Number {
			c.moves = append(c.moves, record.Move{From: r.Ref(), To: base.Renumbered(r.Ref(), number)})
		}
	}
	return nil
}

func (c *carrier) moveOf(ref adr.Ref) *record.Move {
	if i := slices.IndexFunc(c.moves, func(m record.Move) bool { return m.From.Path == ref.Path && m.From.Label == ref.Label }); i >= 0 {
		return &c.moves[i]
	}
	return nil
}

// versions is one file on the branch, where it forked, and on the new base.
// Each is nil where the file is absent.
type versions struct{ ours, fork, base *files.File }

func fileAt(found map[string]files.File, path string) *files.File {
	if file, ok := found[path]; ok {
		return &file
	}
	return nil
}

func same(a, b *files.File) bool { return a == b || a != nil && b != nil && *a == *b }

func (c *carrier) changes(paths []string) ([]files.Change, error) {
	var sides [3]map[string]files.File
	for i, tree := range []files.Tree{c.others, c.Fork, cmp.Or(c.Base, c.Fork)} {
		var err error
		if sides[i], err = tree.Read(paths...); err != nil {
			return nil, err
		}
	}
	var changes []files.Change
	for _, path := range paths {
		v := versions{fileAt(sides[0], path), fileAt(sides[1], path), fileAt(sides[2], path)}
		if v.ours != nil && v.ours.Size > files.MaxRead {
			return nil, &ConflictError{path}
		}
		if c.Base != nil && (same(v.ours, v.fork) || same(v.ours, v.base)) {
			continue
		}
		change, err := c.change(path, v)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (c *carrier) change(path string, v versions) (files.Change, error) {
	if v.ours == nil {
		if !same(v.fork, v.base) {
			return files.Change{}, &ConflictError{path}
		}
		return files.Change{Path: path, Remove: true}, nil
	}
	text := v.ours.Text
	if c.log.SingleFile && path == c.log.Dir && v.base != nil && !same(v.fork, v.base) {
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
