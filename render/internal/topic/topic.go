// Package topic says what a heading, a label or a status word means.
//
// It has no vocabulary of its own. It asks the reader of records, with a record
// made for the purpose, so that what adrbot writes under a heading is always
// read back as the same thing, in every language that the reader knows.
package topic

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/record"
	"adrbot/render/internal/layout"
)

// SupersededBy is the one topic that a new record never has.
const SupersededBy layout.Field = "superseded-by"

const mark = "marked"

func read(body string) adr.Record { return record.Parse("0001.md", "# Title of it\n\n"+body+"\n") }

// OfHeading gives the field that belongs under a heading, or "".
func OfHeading(text string) layout.Field {
	r := read("## " + text + "\n\n- **Primary:** " + mark + "\n\n## Decision\n\nmade")
	switch {
	case strings.Contains(r.Context, mark):
		return layout.Context
	case strings.HasSuffix(r.Decision, mark):
		return layout.Reasons // the reader puts them after the decision
	case strings.Contains(r.Decision, mark):
		return layout.Decision
	case strings.Contains(r.Alternatives, mark):
		return layout.Alternatives
	case strings.Contains(r.Consequences, mark):
		return layout.Consequences
	case len(r.Evidence) > 0:
		return layout.Evidence
	case len(r.FollowUps) > 0:
		return layout.FollowUp
	}
	return OfLabel(text)
}

// OfLabel gives the field that a label announces among those that speak of the
// record itself, or "".
func OfLabel(text string) layout.Field {
	if strings.ContainsAny(text, ":：") {
		return ""
	}
	r := record.Parse("0001.md", "- "+text+": ADR-2 (2001-02-03)\n")
	switch {
	case len(r.SupersededBy) > 0:
		return SupersededBy
	case len(r.Supersedes) > 0:
		return layout.Supersedes
	case r.Status != adr.NoStatus:
		return layout.Status
	case r.Date != "":
		return layout.Date
	case strings.Contains(r.Title, "2001"):
		return layout.Title
	}
	return ""
}

// OfStatus gives the status that a word means.
func OfStatus(word string) adr.Status { return read("Status: " + word).Status }
