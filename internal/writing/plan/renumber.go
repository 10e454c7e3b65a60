package plan

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

// Contested reports whether a branch adds a record under a number that the
// default branch's log has given to another.
func Contested(base *logdir.Log, fork, tip files.Tree) (bool, error) {
	before, err := logdir.Find(fork, logdir.Options{Dir: base.Dir})
	if err != nil {
		return false, err
	}
	after, err := logdir.Find(tip, logdir.Options{Dir: base.Dir})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(added(before, after), func(r adr.Record) bool {
		return r.Numbered && !holds(base, r) && len(base.Lookup(r.Number)) > 0
	}), nil
}

func sameRecord(a, b adr.Record) bool { return a.Path == b.Path && a.Label == b.Label }

// holds reports whether a log has this very record.
func holds(log *logdir.Log, r adr.Record) bool {
	return slices.ContainsFunc(log.Records, func(have adr.Record) bool { return sameRecord(have, r) && have.Title == r.Title })
}

// added returns the records that are new in a log. One whose file was only
// renamed is not.
func added(before, after *logdir.Log) []adr.Record {
	gone := without(before.Records, after.Records)
	return slices.DeleteFunc(without(after.Records, before.Records), func(r adr.Record) bool {
		return r.Numbered && slices.ContainsFunc(gone, func(old adr.Record) bool { return old.Label == r.Label })
	})
}

func without(records, others []adr.Record) []adr.Record {
	have := map[recordKey]bool{}
	for _, r := range others {
		have[keyOf(r.Ref())] = true
	}
	return slices.DeleteFunc(slices.Clone(records), func(r adr.Record) bool { return have[keyOf(r.Ref())] })
}

// renumber finds the records added on the branch, and moves those whose
// numbers the default branch has used since.
func (c *rebaser) renumber(settings Settings) error {
	fork, err := logdir.Find(c.Fork, logdir.Options{Dir: c.log.Dir})
	if err != nil {
		return err
	}
	base, err := logdir.Find(c.Base, logdir.Options{Dir: c.log.Dir})
	if err != nil {
		return err
	}
	numbers := newNumbering(settings, base.Records)
	c.added = added(fork, c.log)
	for _, r := range c.added {
		fillsGap := r.Number < fork.Next() && len(base.Lookup(r.Number)) == 0
		if !r.Numbered || holds(base, r) || fillsGap {
			continue
		}
		if number := numbers.keep(r.Number); number != r.Number {
			c.moves = append(c.moves, record.Move{From: r.Ref(), To: base.Renumbered(r.Ref(), number)})
		}
	}
	return nil
}

func (c *rebaser) moveOf(ref adr.Ref) *record.Move {
	if i := slices.IndexFunc(c.moves, func(m record.Move) bool { return m.From.Path == ref.Path && m.From.Label == ref.Label }); i >= 0 {
		return &c.moves[i]
	}
	return nil
}
