package follow

import (
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
)

// The kinds of trace that this package leaves for itself. The text of each is a
// time, a space, and what it is about.
const (
	arrived  adr.TraceKind = "follow-arrived"  // an option came into the file cited
	departed adr.TraceKind = "follow-departed" // an option went from it
	logged   adr.TraceKind = "follow-logged"   // a record's file was added
	undone   adr.TraceKind = "follow-undone"   // the change in Of was reverted
)

// stamp writes a time so that times sort as strings.
func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func isFollowUpFinding(c adr.Candidate) bool {
	return c.Record != nil && (c.Kind == adr.FollowUp || c.Sighting.Thing != "")
}

func (e Event) trace(kind adr.TraceKind, about, file string) adr.Trace {
	return adr.Trace{Kind: kind, At: adr.Citation{Origin: e.Origin}, Text: stamp(e.Time) + " " + about, Of: adr.Anchor{Path: file}}
}

// Reverts notes that an event took back an earlier change, and so its words.
func (e Event) Reverts(change adr.Anchor) adr.Trace {
	t := e.trace(undone, "", "")
	t.Of = change
	return t
}

// history is this package's traces, by kind and by what they are about.
type history map[topic][]moment

type topic struct {
	kind  adr.TraceKind
	about string
}

type moment struct {
	time string
	of   adr.Anchor
}

// split separates this package's findings from all the others.
func split(found adr.Findings) (own []adr.Candidate, past history, rest adr.Findings) {
	past, rest = history{}, found
	rest.Candidates, rest.Traces = nil, nil
	for _, c := range found.Candidates {
		if isFollowUpFinding(c) {
			own = append(own, c)
		} else {
			rest.Candidates = append(rest.Candidates, c)
		}
	}
	for _, t := range found.Traces {
		if t.Kind == adr.LoggedLater {
			past[topic{t.Kind, t.Text}] = append(past[topic{t.Kind, t.Text}], moment{of: t.Of})
			continue
		}
		if !slices.Contains([]adr.TraceKind{arrived, departed, logged, undone}, t.Kind) {
			rest.Traces = append(rest.Traces, t)
			continue
		}
		at, about, _ := strings.Cut(t.Text, " ")
		past[topic{t.Kind, about}] = append(past[topic{t.Kind, about}], moment{at, t.Of})
	}
	return own, past, rest
}

// after reports whether something happened later than a time.
func (h history) after(kind adr.TraceKind, about, at string) bool {
	return slices.ContainsFunc(h[topic{kind, about}], func(m moment) bool { return m.time > at })
}

// since reports whether something happened in a file at a time, or later.
func (h history) since(kind adr.TraceKind, about, file, at string) bool {
	return slices.ContainsFunc(h[topic{kind, about}], func(m moment) bool { return m.of.Path == file && m.time >= at })
}
