package plan

import (
	"cmp"
	"errors"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
)

// Target is where a batch is written. For a work tree, only Tip is set.
type Target struct {
	// Tip is the branch as it is.
	Tip files.Tree
	// Fork is where it left the default branch, and Changed the paths that it
	// has changed since.
	Fork    files.Tree
	Changed []string
	// Base, when set, is a newer state of the default branch to move onto, and
	// BaseChanged the paths that differ from Fork there.
	Base        files.Tree
	BaseChanged []string
	// MergeText merges two edits of one file.
	MergeText func(fork, ours, theirs string) (merged string, clean bool, err error)
}

// Settings shape what is written.
type Settings struct {
	Repo      string // web address, or ""
	Framework string // the template that the repository asks for
	// FirstFree is the lowest number that the default branch has never used, and Taken the
	// numbers above it that other branches hold.
	FirstFree int
	Taken     []int
	// NoIndex leaves the index alone.
	NoIndex bool
}

// Plan is the outcome of Build.
type Plan struct {
	// Batch is the batch as it stands once the plan is applied.
	Batch *Batch
	// Files is the wanted state, over the target's Base, or else its Fork, or
	// else its Tip. The Carried paths are not in it: they stay as on the Tip.
	Files   *files.Overlay
	Carried []string
	// Log is the log in Files.
	Log      *logdir.Log
	Warnings []string
}

// ConflictError reports a file that a person changed on the branch in a way
// that clashes with the new base. Build may be tried again without a Base.
type ConflictError struct{ Path string }

func (e *ConflictError) Error() string {
	return e.Path + " was changed both on this branch and on the default branch, and the two edits conflict"
}

// Build works out the files that a batch calls for. An entry that cannot be
// written gets a Problem and holds up no other. The batch is not changed.
func Build(batch *Batch, target Target, settings Settings) (*Plan, error) {
	b, err := Start(batch, target, settings)
	if err != nil {
		return nil, err
	}
	return b.Finish()
}

// Builder is a plan that can still take entries. Adding one reads nothing of
// the log again, so it costs no more for those that came before it.
type Builder struct {
	plan   *Plan
	writer *writer
	target Target
}

// Start is the first half of [Build]: it writes the batch's own entries.
func Start(batch *Batch, target Target, settings Settings) (*Builder, error) {
	p := &Plan{Batch: batch.clone()}
	from := 0
	if target.Base == nil { // nothing before the first change can be affected
		from = slices.IndexFunc(batch.Items, func(it *Item) bool { return it.Written() && it.Due() })
		if from < 0 {
			from = len(batch.Items)
		}
	}
	others, err := p.Batch.unwind(target.Tip, from)
	if err != nil {
		return nil, err
	}
	p.Batch.Items = slices.DeleteFunc(p.Batch.Items, func(it *Item) bool { return it.Withdrawn })
	p.Files = others
	if target.Fork != nil {
		if err := p.carry(others, target, batch.Paths(), settings); err != nil {
			return nil, err
		}
	}

	w, err := newWriter(p.Files, batch.Log, settings)
	if err != nil {
		return nil, err
	}
	if err := w.writeAll(p.Batch.Items); err != nil {
		return nil, err
	}
	return &Builder{plan: p, writer: w, target: target}, nil
}

// Add writes a further entry, which the batch must not hold yet.
func (b *Builder) Add(entry adr.Entry) (*Item, error) {
	it := &Item{Entry: entry}
	if err := b.writer.writeAll([]*Item{it}); err != nil {
		return nil, err
	}
	b.plan.Batch.Items = append(b.plan.Batch.Items, it)
	return it, nil
}

// Finish writes the index, and returns the plan.
func (b *Builder) Finish() (*Plan, error) {
	p, target := b.plan, b.target
	log, err := logdir.Find(p.Files, logdir.Options{Dir: p.Batch.Log})
	if err != nil {
		return nil, err
	}
	p.Log = log
	if b.writer.settings.NoIndex {
		return p, nil
	}
	return p, p.index(cmp.Or(target.Base, target.Fork, target.Tip), len(target.Changed) > 0)
}

// index refreshes the index, if anything on the branch calls for that.
func (p *Plan) index(base files.Tree, branched bool) error {
	live := slices.DeleteFunc(slices.Clone(p.Batch.Items), func(it *Item) bool { return !it.Written() || it.Removed })
	others, err := p.Files.Changes(base)
	if err != nil {
		return err
	}
	hasOthersWork := branched && len(others) > 0
	if len(live) == 0 && !hasOthersWork {
		return nil
	}
	create := slices.ContainsFunc(live, func(it *Item) bool {
		e := it.Entry
		return e.Draft != nil || e.Note != nil || e.Chore == adr.RebuildIndex || e.Chore == adr.SetUp
	})
	changes, err := index.Refresh(p.Files, p.Log, index.Options{OnlyExisting: !create})
	if err == nil {
		p.Batch.Index, err = write(p.Files, changes)
	}
	_, badMarkers := errors.AsType[*index.MarkerError](err)
	_, refused := errors.AsType[*files.Refusal](err)
	if err != nil && !badMarkers && !refused {
		return err
	}
	if err != nil {
		p.Batch.Index, p.Warnings = nil, append(p.Warnings, "The index was not written: "+err.Error())
	}
	for _, it := range live {
		switch {
		case it.Entry.Chore != adr.RebuildIndex && it.Entry.Chore != adr.RefreshIndex:
		case err != nil:
			it.Version, it.Progress = "", adr.Progress{Problem: err.Error()}
		case len(changes) == 0 && len(others) == 0:
			it.Progress = adr.Progress{Stage: adr.Merged}
		}
	}
	return nil
}
