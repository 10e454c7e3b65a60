package miner

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/follow"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/pull"
	"adrbot/miner/internal/reconcile"
)

// Watch finds follow-ups to the records of a log. It runs beside its [Miner], on
// the same sources; the findings of both go to [Watch.Reconcile] together. It is safe
// for concurrent use. docs/follow-ups.md has the rules.
type Watch struct {
	miner   *Miner
	records *follow.Watch
}

// Watch indexes the records that stand and can be read. Give it the merged ones:
// only they can take a follow-up.
func (m *Miner) Watch(records []adr.Record) *Watch {
	return &Watch{m, follow.New(records, m.layout, m.tree)}
}

// Screen reports whether [Watch.Change] could give anything, and so whether the
// change's manifests are worth reading. It needs no file's contents.
func (w *Watch) Screen(c Change) bool {
	if w.records.Empty() || w.miner.ignores(c) {
		return false
	}
	event, mined := w.outline(c)
	if w.records.TouchesFiles(event, mined) || w.records.TouchesOptions(mined) && !bump.MatchString(c.Title) {
		return true
	}
	said := w.fromWords(c, event, len(mined))
	return len(said.Candidates)+len(said.Traces) > 0
}

// bump matches the title of a change to one package's version.
var bump = regexp.MustCompile(`(?i)^(?:\S+: )?(?:bump \S+ from \S+ to |update (?:dependency|module) \S+ to )`)

// Change finds what any merged change, however ordinary, adds to the records.
func (w *Watch) Change(c Change) adr.Findings {
	if w.records.Empty() || w.miner.ignores(c) {
		return adr.Findings{}
	}
	event, mined := w.outline(c)
	found := w.records.Files(event, mined)
	if !bump.MatchString(c.Title) {
		found.Add(w.records.Options(event, c.Title, mined))
	}
	found.Add(w.fromWords(c, event, len(mined)))
	return found
}

var squashed = regexp.MustCompile(`\(#(\d{1,9})\)$`)

// outline says when a change was made, and returns its files other than records.
func (w *Watch) outline(c Change) (follow.Event, []manifest.File) {
	e := follow.Event{Origin: c.origin(), Time: c.Date, Logged: map[string]string{}}
	if m := squashed.FindStringSubmatch(c.Title); m != nil && c.IsCommit {
		e.Pull, _ = strconv.Atoi(m[1]) // nine digits always fit
	}
	for _, f := range c.Files {
		if w.records.IsRecord(f.Path) {
			e.Logged[f.Path] = f.Status
		}
	}
	return e, slices.DeleteFunc(w.miner.minedFiles(c), func(f manifest.File) bool { return e.Logged[f.Path] != "" })
}

// fromWords reads the words of a change that has this many files outside the log.
func (w *Watch) fromWords(c Change, event follow.Event, mined int) adr.Findings {
	heading := choice.ParseTitle(c.Title)
	if _, reverts := pull.RevertedTitle(heading); reverts {
		if target := revertTrace(c, heading).Of; target != (adr.Anchor{}) {
			return adr.Findings{Traces: []adr.Trace{event.Reverts(target)}}
		}
		return adr.Findings{}
	}
	if c.Bot || len(c.Files) > 0 && mined == 0 {
		return adr.Findings{}
	}
	var found adr.Findings
	read := func(e follow.Event, text string) {
		said, _ := w.records.FromText(e, text, "", w.miner.prompts) // the miner warns of a text over a limit
		found.Candidates = append(found.Candidates, said...)
	}
	read(event, c.Title)
	read(event, c.Body)
	for _, remark := range c.Remarks {
		if !strings.HasSuffix(remark.Author, "[bot]") && !isCommand(remark.Body) {
			e := event
			e.Origin.Place, e.Origin.Comment, e.Origin.Author = remark.Place, remark.ID, remark.Author
			read(e, remark.Body)
		}
	}
	return found
}

// Document finds what a handoff or another tier S file reports of the records.
func (w *Watch) Document(d Document) adr.Findings {
	if role := w.miner.Role(d.Path); role != Handoff && role != Design && role != Agent || w.records.IsRecord(d.Path) {
		return adr.Findings{}
	}
	origin := adr.Origin{Place: adr.InFile, Tier: adr.TierS, Path: d.Path, Commit: d.Commit, Date: adr.DateOf(d.Date)}
	said, _ := w.records.FromText(follow.Event{Origin: origin, Time: d.Date}, d.Text, d.Before, nil) // the miner warns of a file over a limit
	return adr.Findings{Candidates: said}
}

// Reported makes a follow-up of words in which another reader saw one, unless they
// are older than the record or are its own evidence.
func (w *Watch) Reported(record adr.Ref, trigger adr.Trigger, said adr.Quote) (adr.Candidate, bool) {
	return w.records.Reported(record, trigger, said)
}

// Reconcile is [Miner.Reconcile] for findings that hold a watch's as well, and takes its
// place. A candidate that it returned can be reconciled again alone.
func (w *Watch) Reconcile(found adr.Findings, log Log) (adr.Findings, error) {
	return w.records.Reconcile(found, reconcile.Log(log))
}
