package miner

import (
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/notes"
)

// Document is a file of the repository.
type Document struct {
	Path, Text string
	// Before is the file's earlier text. If set, only new or changed items are returned.
	Before string
	Commit string
	Date   time.Time // when the file, or the change to it, was committed
}

// Document mines one file, as its [Role] says. Items that it offers as decisions
// and a gate drops come back as below the bar, and plans as unshipped. A file
// over a limit gives a warning.
func (m *Miner) Document(d Document) adr.Findings {
	role := m.Role(d.Path)
	if !role.IsDocument() {
		return adr.Findings{}
	}
	origin := adr.Origin{Place: adr.InFile, Path: d.Path, Commit: d.Commit, Date: adr.DateOf(d.Date)}
	found, err := notes.Read(layout.Kind(role), origin, withLineFeeds(d.Text))
	if err != nil {
		return adr.Findings{Warnings: []string{err.Error()}}
	}
	if d.Before == "" {
		return found
	}
	// If the earlier text was over a limit, nothing was mined from it, and all is new.
	earlier, _ := notes.Read(layout.Kind(role), origin, withLineFeeds(d.Before))
	return since(earlier, found)
}

// withLineFeeds mends a text whose lines end in a bare carriage return, which
// the parser would take for one line. Every offset stays as it was.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// since returns the findings that the earlier ones do not hold in the same words.
func since(earlier, found adr.Findings) adr.Findings {
	old := map[string]bool{}
	for _, c := range earlier.Candidates {
		old[wording(c)] = true
	}
	for _, d := range earlier.Dropped {
		old[string(d.Class)+wording(d.Candidate)] = true
	}
	for _, t := range earlier.Traces {
		old[t.Text+t.Reason.Text()] = true
	}
	found.Candidates = slices.DeleteFunc(found.Candidates, func(c adr.Candidate) bool { return old[wording(c)] })
	found.Dropped = slices.DeleteFunc(found.Dropped, func(d adr.Dropped) bool { return old[string(d.Class)+wording(d.Candidate)] })
	found.Traces = slices.DeleteFunc(found.Traces, func(t adr.Trace) bool { return old[t.Text+t.Reason.Text()] })
	return found
}

func wording(c adr.Candidate) string {
	parts := []string{c.Statement()}
	for _, r := range c.Reasons {
		parts = append(parts, r.Quote.Text())
	}
	for _, quote := range slices.Concat(c.Detail, c.Costs) {
		parts = append(parts, quote.Text())
	}
	return prose.Plain(strings.Join(parts, " "))
}
