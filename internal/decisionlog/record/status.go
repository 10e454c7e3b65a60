package record

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// location is one place where a record gives its status.
type location struct {
	// step is the status that holds now, and accepted any earlier acceptance.
	step
	accepted step
	// value runs from that status to the end of its line or cell.
	value prose.Span
	// zone is all the text that speaks of the status, and so is not frozen.
	zone   prose.Span
	matter bool
}

type statusReading struct {
	status    adr.Status
	date      adr.Date
	locations []location // in front matter, in the body, or both; in order
}

func (l *layout) readStatus() statusReading {
	r := statusReading{status: adr.NoStatus}
	if s, ok := l.locationInFields(markup.MatterLine); ok {
		r.locations = append(r.locations, s)
	}
	if s, ok := l.locationInBody(len(r.locations) > 0); ok {
		r.locations = append(r.locations, s)
	}
	for i, s := range r.locations {
		if i == 0 || s.status == adr.Superseded || r.status == adr.OtherStatus {
			r.status = s.status
		}
		if r.date == "" {
			r.date = cmp.Or(dateAt(s.value.Of(l.Text)), s.ownDate())
		}
	}
	return r
}

// ownDate is the record's date according to its history.
func (s location) ownDate() adr.Date {
	if s.status == adr.Accepted {
		return s.date
	}
	return s.accepted.date
}

// locationAt reads the status in a value. Whole is the value with the lines that it
// runs on to.
func (l *layout) locationAt(whole prose.Span) location {
	var s location
	s.step, s.accepted = readSteps(l.unwrapped(whole))
	start := whole.Start + s.start
	s.value = prose.Span{Start: start, End: min(l.Lines[l.lineOf(start)].Body.End, whole.End)}
	return s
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

func (l *layout) locationInBody(hasMatter bool) (location, bool) {
	field, inField := l.locationInFields(markup.TextLine, markup.HeadingLine)
	section, inSection := l.locationInSection()
	switch {
	case inField && (!inSection || field.zone.Start < section.zone.Start):
		return field, true
	case inSection:
		return section, true
	case hasMatter:
		return location{}, false
	}
	if history, found := l.locationInHistory(); found {
		return history, true
	}
	// Quoted text is somebody else's, unless it is the record's own header.
	return l.locationInFields(markup.QuotedLine)
}

func (l *layout) locationInFields(kinds ...markup.LineKind) (location, bool) {
	for _, f := range l.fields {
		if f.topic != OnStatus || !slices.Contains(kinds, l.Lines[f.line].Kind) || l.Is(f.line, markup.HeadingLine) && f.value.Empty() {
			continue
		}
		if s, found := l.locationOf(f); found {
			return s, true
		}
	}
	return location{}, false
}

func (l *layout) locationOf(f field) (location, bool) {
	value := l.value(f)
	if value.Empty() {
		return location{}, false
	}
	inMatter := l.Is(f.line, markup.MatterLine)
	if items := l.itemsBelow(f); len(items) > 1 && !inMatter && f.value.Empty() {
		return l.locationInLines(items[0], items[len(items)-1]+1)
	}
	if f.alone && !f.cell && !inMatter {
		value.End = l.endOfSentence(l.lineOf(value.Start))
	}
	s := l.locationAt(value)
	s.zone, s.matter = value, inMatter
	if inMatter {
		s.zone = l.withQuotes(value)
	}
	return s, s.status != adr.NoStatus
}

// endOfSentence finds where a field's value ends, which is on a later line if
// a link or a phrase runs on to it.
func (l *layout) endOfSentence(line int) int {
	first := line
	for line+1 < l.end && l.runsOn(line+1) {
		next := l.At(line + 1)
		hangs := l.Lines[line+1].Indent > l.Lines[first].Indent
		carriesOn := isLetter(next[0]) && next[0] >= 'a' || next[0] == '[' || l.midSentence(line+1)
		if !hangs && !carriesOn {
			break
		}
		line++
	}
	return l.Lines[line].Body.End
}

// withQuotes widens a value of the front matter to its quotes.
func (p *page) withQuotes(value prose.Span) prose.Span {
	quote := p.Text[value.Start-1]
	closes := value.End < len(p.Text) && p.Text[value.End] == quote
	if closes && (quote == '"' || quote == '\'') {
		return prose.Span{Start: value.Start - 1, End: value.End + 1}
	}
	return value
}

// locationInHistory reads a "Status history" section.
func (l *layout) locationInHistory() (location, bool) {
	for _, sec := range l.sections {
		if sec.topic == OnHistory && fold(l.At(sec.line)) == "status history" {
			s, found := l.locationInLines(l.firstOfStatus(sec), sec.end)
			return s, found && s.status != adr.OtherStatus
		}
	}
	return location{}, false
}
