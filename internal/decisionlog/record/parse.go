// Package record reads decision records in the forms that people write them,
// and makes the two edits that a merged record allows.
//
// Package markup scans a file into lines, in which a layout finds the title,
// the labelled fields and the sections. Everything is a span of the original
// bytes, so an edit is a splice, and each edit proves that it touched
// nothing else.
package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// Parse reads the record in a file. It never fails: a file that cannot be read
// gives a record with Unreadable set, and whatever its name tells.
//
// The title is inline Markdown. The edges hold only what the text gives, a
// path or a label and number, until a log resolves them.
func Parse(path, text string) adr.Record {
	name := ReadName(path)
	r := named(path, name)
	r.Unreadable = whyUnreadable(text)
	if r.Unreadable == "" {
		p := scan(text, r.Markup)
		defer p.Release()
		r.Unreadable = p.conflict()
		if r.Unreadable == "" {
			p.layOut().read(&r, name)
		}
	}
	if r.Title == "" {
		r.Title = titleFromSlug(r)
	}
	r.Date = cmp.Or(r.Date, name.Date)
	return r
}

// Unread is the record of a file whose text is not to be had.
func Unread(path, why string) adr.Record {
	r := Parse(path, "")
	r.Unreadable = why
	return r
}

func named(path string, name Name) adr.Record {
	return adr.Record{
		Path: path, Markup: cmp.Or(adr.MarkupOf(path), adr.Markdown), Status: adr.NoStatus,
		Number: name.Number, Numbered: name.Numbered(), Label: name.Label(), Slug: name.Slug,
	}
}

// TooLarge is why a file over the limit for a document is unreadable.
const TooLarge = "it is over the limit of 1 MiB for a document"

func whyUnreadable(text string) string {
	switch {
	case len(text) > prose.MaxBytes:
		return TooLarge
	case strings.TrimSpace(strings.TrimPrefix(text, prose.BOM)) == "":
		return "it is empty"
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		return "it " + files.NotText
	case strings.Count(text, "\n") <= 1 && strings.Count(text, "\r") > 1:
		return "its lines end with a carriage return alone; save it with LF or CRLF"
	}
	return ""
}

func (p *page) conflict() string {
	for i, l := range p.Lines {
		if l.Kind == markup.TextLine && strings.HasPrefix(p.At(i), "<<<<<<< ") && strings.Contains(p.Text[l.End:], "\n>>>>>>> ") {
			return "it holds an unresolved merge conflict"
		}
	}
	return ""
}

func (l *layout) read(r *adr.Record, name Name) {
	status := l.readStatus()
	r.Title = markup.ToMarkdown(l.titleText(name), l.Markup)
	r.Status = status.status
	if r.Status == adr.OtherStatus {
		value := status.locations[len(status.locations)-1].value.Of(l.Text)
		r.StatusWords = prose.Plain(phrase(value).Of(value))
	}
	r.Date, r.Approximate = l.date(status)
	r.Context, r.Alternatives, r.Consequences = l.textOf(OnContext), l.textOf(OnAlternatives), l.textOf(OnConsequences)
	r.Decision, r.Rationale = l.textOf(OnDecision), l.textOf(OnRationale)
	if !strings.Contains(r.Decision, r.Rationale) {
		r.Decision = strings.TrimLeft(r.Decision+"\n\n"+r.Rationale, "\n")
	}
	r.Evidence, r.ReasonMissing = l.evidence(r.Path), l.lacksReason()
	l.readEdges(r, status)
	l.readFollowUps(r, len(status.locations) > 0)
}

// Resembles reports whether a file is a decision record by its content alone:
// it calls itself one, or it states a decision and something more that records have.
func Resembles(path, text string) bool {
	if whyUnreadable(text) != "" {
		return false
	}
	p := scan(text, adr.MarkupOf(path))
	return p.layOut().resemblesRecord()
}

func (l *layout) resemblesRecord() bool {
	status := l.readStatus().status
	hasStatus := status != adr.NoStatus && status != adr.OtherStatus
	if hasStatus && l.title >= 0 && strings.HasPrefix(fold(l.At(l.title))+" ", "adr ") {
		return true
	}
	return l.statesDecision() && (hasStatus || l.textOf(OnContext)+l.textOf(OnConsequences)+l.textOf(OnAlternatives) != "")
}

// statesDecision looks for the very word, since design papers have a
// "Proposal" or a "Solution" too.
func (l *layout) statesDecision() bool {
	says := func(line int) bool {
		first, _, _ := strings.Cut(fold(undecorated(l.At(line))), " ")
		return decisionWords[first]
	}
	return slices.ContainsFunc(l.sections, func(s section) bool { return s.topic == OnDecision && says(s.line) }) ||
		slices.ContainsFunc(l.fields, func(f field) bool { return f.topic == OnDecision && says(f.line) })
}
