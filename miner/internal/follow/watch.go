// Package follow proposes follow-ups: dated notes for records that are already in
// the log. A later change or document may show that a predicted consequence came
// about, that the choice spread to another part, that a fact in the Context is no
// longer true, or that the code has drifted from the choice.
//
// Each source is read alone: its words by [Watch.FromText], its manifests by
// [Watch.Options], and its moved files by [Watch.Files]. [Watch.Reconcile] then drops
// what later history undid, or what the record already says. Every rule asks for
// evidence that names the record's own files, packages or words, since a wrong
// follow-up costs more than a missed one.
package follow

import (
	"cmp"
	"path"
	"slices"
	"sync"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/layout"
)

// Watch is the standing records, indexed by what could bear on them.
type Watch struct {
	where    *layout.Layout
	tree     files.Tree      // may be nil
	paths    map[string]bool // of every record, standing or not
	standing []adr.Record
	// index is made when it is first needed. Most changes never need it.
	index func() *index
}

// watchedRecord is a record, with the options, files and statements that later sources are compared with.
type watchedRecord struct {
	adr.Record
	claim    adr.Claim
	chosen   option
	rejected []option
	cited    []string
	words    []string // as roughWords gives them, until the index has them
	// Few records are ever compared sentence by sentence, so these wait.
	facts, forecasts func() []statement
	options          func() []string // the stems of both sides
}

// New watches the records that stand.
func New(records []adr.Record, where *layout.Layout, tree files.Tree) *Watch {
	w := &Watch{where: where, tree: tree, paths: make(map[string]bool, len(records))}
	for _, record := range records {
		w.paths[record.Path] = true
		if record.Stands() && record.Path != "" {
			w.standing = append(w.standing, record)
		}
	}
	w.index = sync.OnceValue(w.newIndex)
	return w
}

// Empty reports whether there is nothing to follow.
func (w *Watch) Empty() bool { return len(w.standing) == 0 }

var recordName = lazy.Regexp(`(?i)(?:^|/)adr[-_]?\d[^/]*$`)

// IsRecord reports whether a file is a record, in a folder of any name.
func (w *Watch) IsRecord(file string) bool {
	return w.paths[file] || recordName().MatchString(file)
}

// Event is where and when something was seen.
type Event struct {
	Origin adr.Origin
	Time   time.Time
	// Pull is the pull request that a squash commit's subject names.
	Pull int
	// Logged holds the status of each record's file that a change touched.
	Logged map[string]string
}

// isOlderThan reports whether the record can be older than an event, which must not be what
// the record was written from. [Watch.Reconcile] orders those of the record's own day.
func (r *watchedRecord) isOlderThan(e Event) bool {
	o := e.Origin
	if e.Logged[r.Path] == "added" || o.Date < r.Date || o.Place == adr.InFile && r.Date == "" {
		return false
	}
	seen := adr.Citation{Origin: o}.Anchor()
	seen.Number = cmp.Or(seen.Number, e.Pull)
	return !slices.ContainsFunc(r.Evidence, func(own adr.Evidence) bool {
		a := own.Anchor
		switch {
		case a.Commit != "" && a.Commit == seen.Commit:
			return true
		case o.Place == adr.InFile: // a running note goes on after the item that was logged
			return a.Path == o.Path && o.Date == r.Date
		}
		return a.SameSource(seen) || o.Date == r.Date && seen.Number != 0 && seen.Number < a.Number
	})
}

// nameOf is what a title calls a record.
func nameOf(r adr.Ref) string { return cmp.Or(r.Label, code(path.Base(r.Path))) }

func (r *watchedRecord) name() string { return nameOf(r.Ref()) }

// negative reports whether the record chose to do without something.
func (r *watchedRecord) negative() bool { return claim.Of(r.claim).Negative() }

func code(name string) string { return "`" + name + "`" }

// followUp starts a candidate. The thing is a short key for what was seen, which tells it from the record's other
// follow-ups with that trigger.
func (r *watchedRecord) followUp(e Event, trigger adr.Trigger, thing, title string, why adr.Signal, said ...adr.Quote) adr.Candidate {
	return adr.Candidate{
		Kind: adr.FollowUp, Trigger: trigger, Record: new(r.Ref()), Title: title, Context: said,
		Primary: adr.Citation{Origin: e.Origin}, Date: e.Origin.Date, Signals: []adr.Signal{why},
		Sighting: adr.Sighting{Thing: thing, At: stamp(e.Time)},
	}
}

// diff is the event as a change's diff shows it, whoever described the change.
func (e Event) diff() Event {
	e.Origin.Tier = adr.TierB
	return e
}
