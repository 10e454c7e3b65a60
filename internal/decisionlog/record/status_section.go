package record

import (
	"cmp"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// locationInSection reads a Status section. One inside another section is the
// record's only if it holds a known status and is not about an option.
func (l *layout) locationInSection() (location, bool) {
	for _, sec := range l.sections {
		if sec.topic != OnStatus || sec.insideWhat == OnAlternatives || sec.insideWhat >= OnEvidence {
			continue
		}
		s, ok := l.locationInLines(l.firstOfStatus(sec), sec.end)
		nested := sec.level > l.level && sec.line > l.body
		if ok && (s.status != adr.OtherStatus || !nested && fold(l.At(sec.line)) != "state") {
			return s, true
		}
	}
	return location{}, false
}

var (
	tickBox = lazy.Regexp(`^\[([ xX])\]\s+`)
	// statusNote matches the lines that tools add under a status.
	statusNote = lazy.Regexp(`(?i)^\W*(?:super[sc]ede|amend|replace|extend|clarifie|deprecate|obsolete)(?:s|d|ed)\b`)
)

// locationInLines reads the lines under a Status heading or label, as far as they
// speak of the status. First is -1 when there are none.
func (l *layout) locationInLines(first, end int) (s location, found bool) {
	if first < 0 {
		return s, false
	}
	zone := l.Lines[first].Body
	named := false // the status so far is a known word, and not prose
	for i := first; i >= 0 && i < end; i = l.nextOfStatus(i, end) {
		value, counts := l.statusLine(i)
		text := value.Of(l.Text)
		known, _ := leadingStatus(text)
		opensWithStatus := known != "" && !named
		aboutStatus := statesStatus(text) || statusNote().MatchString(text) || l.startsWithLink(i) || opensWithStatus
		if found && l.Is(i-1, markup.BlankLine) && !aboutStatus {
			break
		}
		zone.End = l.Lines[l.lastOfRun(i)].Body.End
		if value.End == l.Lines[i].Body.End {
			value.End = zone.End
		}
		next := l.locationOnLine(i, value)
		if !counts || next.status == adr.NoStatus {
			continue
		}
		if next.status == adr.Accepted {
			s.accepted = next.step
		}
		if !found || known != "" && l.overrules(i, next, s, named) {
			next.accepted = cmp.Or(next.accepted, s.accepted)
			s, found, named = next, true, known != ""
		}
	}
	s.zone = zone
	return s, found
}

// nextOfStatus finds the line after one and its run, or returns -1 when
// something other than plain text comes first.
func (l *layout) nextOfStatus(line, end int) int {
	for i := l.lastOfRun(line) + 1; i < end; i++ {
		if l.Is(i, markup.TextLine) {
			return i
		}
		if !l.Is(i, markup.BlankLine) && !l.Is(i, markup.CommentLine) {
			break
		}
	}
	return -1
}

// locationOnLine is locationAt for a value that may be one cell of a dated row.
func (l *layout) locationOnLine(i int, value prose.Span) location {
	s := l.locationAt(value)
	if l.At(i)[0] == '|' && s.date == "" {
		s.date = findDate(l.At(i))
	}
	return s
}

// firstOfStatus finds the first line of a Status section, or returns -1. A quote
// counts only above the argument, when the section has nothing else.
func (l *layout) firstOfStatus(sec section) int {
	if first := l.firstWords(sec.line+1, sec.end); first >= 0 || sec.line > l.body {
		return first
	}
	for i := sec.line; i < sec.end; i++ {
		if l.Is(i, markup.QuotedLine) {
			return i
		}
	}
	return -1
}

// overrules reports whether a later line of a Status section is the one that
// counts: it is the next step of a history, or follows mere prose.
func (l *layout) overrules(i int, next, current location, named bool) bool {
	text := next.value.Of(l.Text)
	opensParagraph := l.Is(i-1, markup.BlankLine)
	if !named {
		return opensParagraph || next.status == adr.Superseded
	}
	_, word := leadingStatus(text)
	bare := fold(text[word.End:]) == ""
	endsRecord := next.status == adr.Superseded || opensParagraph && next.status == adr.Deprecated
	answersProposal := bare && current.status == adr.Proposed
	isStep := endsRecord || next.final || next.date != "" || answersProposal
	// "Review on 2027-01-01" is a plan, and "Superseded in part" leaves the rest standing.
	isRemark := next.status == adr.Proposed || next.status == adr.OtherStatus && partly().MatchString(text)
	return isStep && !isRemark && statesStatus(text) && next.follows(current.step)
}

func (l *layout) startsWithLink(i int) bool {
	s := l.item(i).Of(l.Text)
	return strings.HasPrefix(s, "[") || strings.HasPrefix(s, "by ")
}

// statusLine finds the value on a line of a Status section. An unticked box, a
// table's frame, another field and a note of an edge do not count.
func (l *layout) statusLine(i int) (value prose.Span, counts bool) {
	value = l.item(i)
	s := value.Of(l.Text)
	if strings.HasPrefix(s, "[") {
		if m := tickBox().FindStringSubmatch(s); m != nil {
			value.Start += len(m[0])
			return value, m[1] != " "
		}
	}
	if strings.HasPrefix(s, "|") {
		for _, cell := range l.cells(i) {
			if statesStatus(cell.Of(l.Text)) {
				return cell, true
			}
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
	return value, !strings.HasPrefix(s, "|") && !statusNote().MatchString(s)
}
