package follow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/manifest"
)

// These start the key of a follow-up that a diff shows. An option's key comes next.
const (
	came   = "came "
	left   = "left "
	spread = "spread " // and then, after a space, the file
)

// TouchesOptions reports whether reading the manifests among some files could
// show an option coming or going.
func (w *Watch) TouchesOptions(changed []manifest.File) bool {
	return slices.ContainsFunc(changed, func(f manifest.File) bool {
		if tool := manifest.Tool(f.Path); tool != "" && f.Status != "modified" {
			return len(w.index().byOption[keys(manifest.Dependency{Name: tool, Tool: true})[0]]) > 0
		}
		return manifest.Is(f.Path) && !IsTrial(f.Path) && len(w.index().byOption) > 0
	})
}

// trials holds the folders in which a rival is tried or tested against, not used.
var trials = words.NewSet("fixture bench benches benchmark demo playground sandbox experiment spike")

// IsTrial reports whether a file is in such a folder, or is an example or other people's code.
func IsTrial(file string) bool {
	return layout.Foreign(file) || trials.Find(strings.ReplaceAll(path.Dir(file), "/", " ")) != ""
}

// dependencyChange is what one change did to the dependencies.
type dependencyChange struct {
	Event
	manifest.Delta
	files []manifest.File
	title string
}

func newDependencyChange(e Event, title string, changed []manifest.File) dependencyChange {
	s := dependencyChange{Event: e.diff(), title: title}
	for _, f := range changed {
		if !IsTrial(f.Path) {
			s.files = append(s.files, WithWholeManifest(f)...)
		}
	}
	s.Delta = manifest.Diff(s.files)
	return s
}

// WithWholeManifest returns a changed file and, for a manifest that came or went
// whole, the same change as an edit of an empty one. A new package can bring an
// option back too, and an old one take it away.
func WithWholeManifest(f manifest.File) []manifest.File {
	edit, empty := f, map[string]string{".json": "{}", ".xml": "<project/>"}[path.Ext(f.Path)]
	edit.Status = "modified"
	switch {
	case manifest.Is(f.Path) && f.Status == "added":
		edit.Before = empty
	case manifest.Is(f.Path) && f.Status == "removed":
		edit.After = empty
	default:
		return []manifest.File{f}
	}
	return []manifest.File{f, edit}
}

// Options returns the drift and the wider scope that a change's diff shows.
func (w *Watch) Options(e Event, title string, changed []manifest.File) adr.Findings {
	if !w.TouchesOptions(changed) {
		return adr.Findings{}
	}
	s := newDependencyChange(e, title, changed)
	var found adr.Findings
	var concerned []*watchedRecord
	for i, d := range slices.Concat(s.In, s.Out) {
		kind := arrived
		if i >= len(s.In) {
			kind = departed
		}
		for _, key := range keys(d) {
			if records := w.index().byOption[key]; len(records) > 0 {
				found.Traces, concerned = append(found.Traces, e.trace(kind, key, d.File)), append(concerned, records...)
			}
		}
	}
	done := map[*watchedRecord]bool{}
	for _, r := range concerned {
		if !done[r] && r.isOlderThan(e) {
			found.Candidates = slices.Concat(found.Candidates, w.drift(r, s), r.scope(s))
		}
		done[r] = true
	}
	return found
}

func (w *Watch) drift(r *watchedRecord, s dependencyChange) []adr.Candidate {
	out, gone := r.chosen.in(s.Out)
	if _, stays := r.chosen.in(s.In); stays {
		gone = false // under another name
	}
	var found []adr.Candidate
	for _, o := range r.rejected {
		in, back := o.in(s.In)
		_, had := o.in(s.Out)
		isNew := back && !had
		if !isNew || w.chosenElsewhere(o) || !gone && !r.arrivalMatters(o, in, s) {
			continue
		}
		said := s.fact(in, true)
		if gone {
			said = append(said, s.fact(out, false)...)
		}
		f := choice.Choice{Subject: r.claim.Subject, Chosen: in.Label()}
		if !r.negative() {
			f.Rejected = []string{r.claim.Chosen}
		}
		title := fmt.Sprintf("%s, which %s rejected, was added", label(in), r.name())
		c := r.followUp(s.Event, adr.Drift, came+o.key, title, adr.Signal{Rule: "rejected-option-added", Evidence: in.File}, said...)
		c.Sighting.AddedTo = in.File
		found = append(found, withSupersession(c, f)...)
	}
	if len(found) == 0 && gone {
		return r.departure(out, s)
	}
	return found
}

// departure is the drift in which the chosen option left, and no rejected one came.
func (r *watchedRecord) departure(out manifest.Dependency, s dependencyChange) []adr.Candidate {
	if !r.chosen.showsInManifest() || !r.chosen.sure && !out.NamedIn(s.title) || slices.ContainsFunc(s.In, func(in manifest.Dependency) bool { return IsRenamed(out, in) }) {
		return nil
	}
	said, f := s.fact(out, false), choice.Retire("remove", out.Label())
	if swaps := (manifest.Delta{Out: []manifest.Dependency{out}, In: s.In}).Swaps(); len(swaps) > 0 {
		said, f = append(said, s.fact(swaps[0].In, true)...), choice.Choice{Subject: r.claim.Subject, Chosen: swaps[0].In.Label(), Rejected: []string{out.Label()}}
	}
	title := fmt.Sprintf("%s, which %s chose, was removed", label(out), r.name())
	c := r.followUp(s.Event, adr.Drift, left+r.chosen.key, title, adr.Signal{Rule: "chosen-option-removed"}, said...)
	c.Sighting.TakenFrom = s.takenFrom(r.chosen)
	return withSupersession(c, f)
}

// IsRenamed reports whether a package only carries on another under a new name.
func IsRenamed(out, in manifest.Dependency) bool {
	if out.Tool || in.Tool {
		return false
	}
	return manifest.Renamed(out, in) || in.NamedIn(out.Name) || words.Mentions(words.Lower(in.Name), words.Lower(out.Label()))
}

// takenFrom returns the files from which the change took an option. The tree may
// be from before the change, when that is still open.
func (s dependencyChange) takenFrom(o option) []string {
	var paths []string
	for _, f := range s.files {
		if _, ok := o.in(manifest.Diff([]manifest.File{f}).Out); ok {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// withSupersession pairs a follow-up with the supersession that it calls for.
func withSupersession(c adr.Candidate, f choice.Choice) []adr.Candidate {
	if len(c.Context) == 0 {
		return nil
	}
	s := c
	s.Kind, s.Trigger, s.Title, s.Claim = adr.Supersession, "", f.Title(), f.Claim()
	return []adr.Candidate{c, s}
}

// chosenElsewhere reports whether another standing record chose the option,
// so that its arrival is no news.
func (w *Watch) chosenElsewhere(o option) bool {
	return slices.ContainsFunc(w.index().byOption[o.key], func(r *watchedRecord) bool { return r.chosen.key == o.key })
}

// arrivalMatters reports whether a rejected option's arrival bears on the record even
// though the chosen one stays.
func (r *watchedRecord) arrivalMatters(o option, in manifest.Dependency, s dependencyChange) bool {
	switch {
	case !o.showsInManifest() || in.Inherited || strings.HasPrefix(in.File, ".github/workflows/"): // one workflow may be any chore
		return false
	case o.tech.General:
		// A system may have a second store for a second purpose.
		vague := words.Stems(o.tech.Family + " primary main data storage store choice")
		purpose := slices.DeleteFunc(words.Stems(r.claim.Subject), func(stem string) bool { return slices.Contains(vague, stem) })
		return r.negative() || o.tech.Family == r.chosen.tech.Family && (len(purpose) == 0 || words.Shared(purpose, words.Parts(s.title+" "+in.File)) > 0)
	}
	return o.sure || r.chosen.sure && r.chosen.showsInManifest() || s.lists(in.File, r.chosen)
}

// lists reports whether a changed manifest holds an option.
func (s dependencyChange) lists(file string, o option) bool {
	return slices.ContainsFunc(s.files, func(f manifest.File) bool { return f.Path == file && o.listedIn(file, f.After) })
}

func (o option) listedIn(file, text string) bool {
	names, _ := manifest.List(file, text) // a broken manifest shows nothing
	return slices.ContainsFunc(names, func(name string) bool { return o.is(manifest.Dependency{Name: name}) })
}

// scope finds the chosen option taking the place of a rejected one, in a file
// that the record does not speak of.
func (r *watchedRecord) scope(s dependencyChange) []adr.Candidate {
	in, ok := r.chosen.in(s.In)
	if !ok || !r.chosen.showsInManifest() || r.namesManifest(in.File) {
		return nil
	}
	for _, out := range s.Out {
		if path.Dir(out.File) != path.Dir(in.File) || !slices.ContainsFunc(r.rejected, func(o option) bool { return o.is(out) }) {
			continue
		}
		title := fmt.Sprintf("%s, which %s chose, reached %s", label(in), r.name(), code(in.File))
		said := append(s.fact(in, true), s.fact(out, false)...)
		if len(said) > 0 {
			return []adr.Candidate{r.followUp(s.Event, adr.Scope, spread+r.chosen.key+" "+in.File, title, adr.Signal{Rule: "same-swap-elsewhere", Evidence: in.File}, said...)}
		}
	}
	return nil
}

// namesManifest reports whether the record names a manifest, or the folder that holds it.
func (r *watchedRecord) namesManifest(file string) bool {
	dir := path.Dir(file)
	return slices.Contains(r.cited, file) || dir != "." && words.Mentions(words.Lower(r.Title+" "+r.Decision), words.Lower(dir))
}

func label(d manifest.Dependency) string {
	if d.Tool || strings.Contains(d.Name, "`") {
		return d.Label()
	}
	return code(d.Label())
}

// fact states that a dependency came or went, unless its name cannot stand in a code span.
func (s dependencyChange) fact(d manifest.Dependency, added bool) []adr.Quote {
	kind, name := adr.NotRequiredAfter, d.Name
	switch {
	case d.Tool && added:
		kind, name = adr.FileAdded, ""
	case d.Tool:
		kind, name = adr.FileRemoved, ""
	case added:
		kind = adr.RequiredAfter
	}
	if quote, err := adr.Fact(s.Origin, kind, d.File, name); err == nil {
		return []adr.Quote{quote}
	}
	return nil
}
