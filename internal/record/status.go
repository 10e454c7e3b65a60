package record

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
)

// site is one place where a record gives its status.
type site struct {
	status adr.Status
	// value runs from the status to the end of its line or cell.
	value prose.Span
	// zone is all the text that speaks of the status, and so is not frozen.
	zone   prose.Span
	matter bool
}

type statusReading struct {
	status adr.Status
	date   adr.Date
	sites  []site // in front matter, in the body, or both; in order
}

func (l *layout) readStatus() statusReading {
	r := statusReading{status: adr.NoStatus}
	if s, ok := l.fieldSite(matter); ok {
		r.sites = append(r.sites, s)
	}
	if s, ok := l.bodySite(len(r.sites) > 0); ok {
		r.sites = append(r.sites, s)
	}
	for i, s := range r.sites {
		if i == 0 || s.status == adr.Superseded || r.status == adr.OtherStatus {
			r.status = s.status
		}
		if r.date == "" {
			r.date = dateAt(s.value.Of(l.text))
		}
	}
	return r
}

// dateAt reads the record's date from beside its status. Beside "Superseded",
// a date is when that happened, and so is not the record's.
func dateAt(value string) adr.Date {
	if i := strings.LastIndex(value, previously); i >= 0 {
		value = value[i+len(previously):]
	}
	date := dateBeside(value)
	if date == "" {
		return ""
	}
	if status := classify(value); status == adr.Superseded || status == adr.Deprecated {
		return ""
	}
	return date
}

// dateBeside reads a date that stands directly before or after a status word.
func dateBeside(value string) adr.Date {
	date, at := locateDate(value)
	if date == "" || len(strings.Fields(fold(value[:at.Start]))) > 2 {
		return ""
	}
	return date
}

func (l *layout) bodySite(hasMatter bool) (site, bool) {
	field, inField := l.fieldSite(words, heading)
	section, inSection := l.sectionSite()
	switch {
	case inField && (!inSection || field.zone.Start < section.zone.Start):
		return field, true
	case inSection:
		return section, true
	case hasMatter:
		return site{}, false
	}
	// Quoted text is somebody else's, unless it is the record's own header.
	return l.fieldSite(quoted)
}

func (l *layout) fieldSite(kinds ...kind) (site, bool) {
	for _, f := range l.fields {
		if f.topic != OnStatus || !slices.Contains(kinds, l.lines[f.line].kind) || l.is(f.line, heading) && f.value.Empty() {
			continue
		}
		s := site{value: l.value(f), matter: l.is(f.line, matter)}
		s.zone = s.value
		if f.alone && !f.cell && !s.value.Empty() {
			s.zone = l.wrapped(f, s.value)
		}
		if s.status = classify(s.zone.Of(l.text)); s.status != adr.NoStatus {
			return s, true
		}
	}
	return site{}, false
}

// wrapped widens a field's value to its quotes in front matter, and elsewhere
// to the next line when a link or a phrase runs on to it.
func (l *layout) wrapped(f field, value prose.Span) prose.Span {
	if l.is(f.line, matter) {
		if quote := l.text[value.Start-1]; (quote == '"' || quote == '\'') && value.End < len(l.text) && l.text[value.End] == quote {
			return prose.Span{Start: value.Start - 1, End: value.End + 1}
		}
		return value
	}
	s := value.Of(l.text)
	if f.line+1 < l.end && l.is(f.line+1, words) && !l.labelsAgain(f.line+1, f.line) &&
		(strings.HasSuffix(s, " by") || strings.Count(s, "[") > strings.Count(s, "]")) {
		value.End = l.lines[f.line+1].body.End
	}
	return value
}

// sectionSite reads a Status section. One inside another section is the
// record's only if it holds a known status and is not about an option.
func (l *layout) sectionSite() (site, bool) {
	for _, sec := range l.sections {
		if sec.topic != OnStatus || sec.insideWhat == OnAlternatives || sec.insideWhat >= OnEvidence {
			continue
		}
		s, ok := l.siteBelow(sec)
		nested := sec.level > l.level && sec.line > l.body
		if ok && (s.status != adr.OtherStatus || !nested && fold(l.at(sec.line)) != "state") {
			return s, true
		}
	}
	return site{}, false
}

var (
	tickBox = regexp.MustCompile(`^\[([ xX])\]\s+`)
	// statusNote matches the lines that tools add under a status.
	statusNote = regexp.MustCompile(`(?i)^\W*(?:super[sc]ede|amend|replace|extend|clarifie|deprecate|obsolete)(?:s|d|ed)\b`)
)

// siteBelow reads the lines under a Status heading, as far as they speak of the status.
func (l *layout) siteBelow(sec section) (s site, found bool) {
	first := l.firstOfStatus(sec)
	named := false // the status so far is a known word, and not prose
	for i := first; i >= 0 && i < sec.end && (i == first || l.is(i, words) || l.is(i, blank) || l.is(i, comment)); i++ {
		if i > first && !l.is(i, words) {
			continue
		}
		value, counts := l.statusLine(i)
		text := value.Of(l.text)
		known, _ := leadingStatus(text)
		if found && l.is(i-1, blank) && known == "" && !statusNote.MatchString(text) && !l.startsWithLink(i) {
			break
		}
		status := classify(text)
		if counts && status != adr.NoStatus && (!found || known != "" && l.overrules(i, status, named)) {
			s.status, s.value, found, named = status, value, true, known != ""
		}
		s.zone = prose.Span{Start: l.lines[first].body.Start, End: l.lines[i].body.End}
	}
	return s, found
}

// firstOfStatus finds the first line of a Status section, or returns -1. A quote
// counts only above the argument, when the section has nothing else.
func (l *layout) firstOfStatus(sec section) int {
	if first := l.firstWords(sec.line+1, sec.end); first >= 0 || sec.line > l.body {
		return first
	}
	for i := sec.line; i < sec.end; i++ {
		if l.is(i, quoted) {
			return i
		}
	}
	return -1
}

// overrules reports whether a later line of a Status section is the one that
// counts: it ends the record's life, is the next step of a dated history, or
// follows mere prose.
func (l *layout) overrules(i int, status adr.Status, named bool) bool {
	opens, item := l.is(i-1, blank), bullet(l.at(i)) > 0
	return status == adr.Superseded || opens && (status == adr.Deprecated || !named) || item && dateBeside(l.at(i)) != ""
}

func (l *layout) startsWithLink(i int) bool {
	s := l.item(i).Of(l.text)
	return strings.HasPrefix(s, "[") || strings.HasPrefix(s, "by ")
}

// statusLine finds the value on a line of a Status section. An unticked box, a
// table's frame, another field and a note of an edge do not count.
func (l *layout) statusLine(i int) (value prose.Span, counts bool) {
	value = l.item(i)
	s := value.Of(l.text)
	if strings.HasPrefix(s, "[") {
		if m := tickBox.FindStringSubmatch(s); m != nil {
			value.Start += len(m[0])
			return value, m[1] != " "
		}
	}
	if known, _ := leadingStatus(s); known != "" {
		return value, true
	}
	for _, f := range l.fields {
		if f.line == i {
			return f.value, f.topic == OnStatus
		}
	}
	return value, !strings.HasPrefix(s, "|") && !statusNote.MatchString(s)
}
