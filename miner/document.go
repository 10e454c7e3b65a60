package miner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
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
	// Explain asks for a unit of each item, however low it ranks.
	Explain bool
}

// Document mines one file, as its [Role] says. Items that it offers as decisions
// and that score too low come back as below the bar, and plans as unshipped. A
// file over a limit gives a warning.
func (m *Miner) Document(d Document) adr.Findings { return m.ReadDocument(d).Findings() }

// ReadDocument cuts a file into units, and judges each.
func (m *Miner) ReadDocument(d Document) reading.Result {
	role := m.Role(d.Path)
	if !role.IsDocument() {
		return reading.Result{}
	}
	origin := adr.Origin{Place: adr.InFile, Path: d.Path, Commit: d.Commit, Date: adr.DateOf(d.Date)}
	options := notes.Options{Kind: layout.Kind(role), Sensitivity: m.cfg.Sensitivity, Everything: d.Explain}
	result, err := notes.Read(origin, withLineFeeds(d.Text), options)
	if err != nil {
		return reading.Result{Extras: adr.Findings{Warnings: []string{err.Error()}}}
	}
	if d.Before == "" {
		return result
	}
	// If the earlier text was over a limit, nothing was mined from it, and all is new.
	earlier, _ := notes.Read(origin, withLineFeeds(d.Before), options)
	return since(earlier, result)
}

// withLineFeeds mends a text whose lines end in a bare carriage return, which
// the parser would take for one line. Every offset stays as it was.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// since returns what an earlier version of a document did not hold in the same words.
func since(earlier, result reading.Result) reading.Result {
	old := map[string]bool{}
	for _, u := range earlier.Units {
		old[wording(u)] = true
	}
	for _, t := range earlier.Extras.Traces {
		old[t.Text+t.Reason.Text()] = true
	}
	result.Units = slices.DeleteFunc(result.Units, func(u *reading.Unit) bool { return old[wording(u)] })
	result.Extras.Traces = slices.DeleteFunc(result.Extras.Traces, func(t adr.Trace) bool { return old[t.Text+t.Reason.Text()] })
	return result
}

// wording is what a unit says. An item that moves into a list of decisions is new.
func wording(u *reading.Unit) string { return fmt.Sprint(u.Part, u.Digest, u.Offered) }
