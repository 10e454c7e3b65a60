package record

import (
	"slices"
	"strings"

	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// layout is where the parts of one record stand on a page. The record is the
// whole page, or one entry of a single-file log.
type layout struct {
	*page
	first, end int // its lines
	title      int // the line of its heading, or -1
	level      int // of its sections' headings
	body       int // the line on which its argument starts
	trailer    int // the line of the rule below its argument, or its end
	sections   []section
	fields     []field
}

// section is a heading and the lines below it, up to the next of its level.
type section struct {
	topic      Topic
	line, end  int
	level      int
	insideWhat Topic // the topic of the section that holds this one
}

// layOut reads the page as one record.
func (p *page) layOut() *layout {
	l := &layout{page: p, end: len(p.Lines)}
	l.findTitle()
	l.findSections()
	l.findFields()
	return l
}

// findTitle takes the first heading, unless that is a section's.
func (l *layout) findTitle() {
	l.title = -1
	for i := l.first; i < l.end; i++ {
		if !l.Is(i, markup.HeadingLine) {
			continue
		}
		t := LabelTopic(l.At(i))
		if label, width := readLabel(l.At(i)); width > 0 && LabelTopic(label) == OnStatus {
			t = OnStatus
		}
		if t == unknown || l.namesRecord(i) {
			l.title = i
		}
		return
	}
}

// namesRecord reports whether a heading that could be a section's is a title
// after all: "# 0007. Status" is, and so is a lone "# Design".
func (l *layout) namesRecord(i int) bool {
	if numberInTitle().MatchString(l.At(i)) && l.Lines[i].Level == 1 {
		return true
	}
	for j := i + 1; j < l.end; j++ {
		if l.Is(j, markup.HeadingLine) && l.Lines[j].Level <= l.Lines[i].Level {
			return false
		}
	}
	return l.Lines[i].Level == 1 && LabelTopic(l.At(i)) != OnTitle
}

func (l *layout) findSections() {
	var open []int
	l.sections = make([]section, 0, 8)
	l.body = l.end
	for i := max(l.first, l.title+1); i < l.end; i++ {
		if !l.Is(i, markup.HeadingLine) {
			continue
		}
		s := section{topic: HeadingTopic(l.At(i)), line: i, end: l.end, level: l.Lines[i].Level}
		for len(open) > 0 && l.sections[open[len(open)-1]].level >= s.level {
			l.sections[open[len(open)-1]].end = l.headingStart(i)
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			parent := l.sections[open[len(open)-1]]
			s.insideWhat = max(parent.topic, parent.insideWhat)
		}
		if s.topic >= OnContext && s.topic != OnFollowUp {
			l.body = min(l.body, i)
		}
		open = append(open, len(l.sections))
		l.sections = append(l.sections, s)
	}
	l.level = l.sectionLevel()
}

func (l *layout) sectionLevel() int {
	level := 0
	for _, s := range l.sections {
		if s.topic != unknown && s.topic != OnFollowUp && (level == 0 || s.level < level) {
			level = s.level
		}
	}
	switch {
	case level > 0:
		return level
	case len(l.sections) > 0:
		return l.sections[0].level
	case l.title >= 0:
		return l.Lines[l.title].Level + 1
	}
	return 2
}

// headingStart is a heading's first line, which is its overline if it has one.
func (p *page) headingStart(i int) int {
	if p.Is(i-1, markup.AdornmentLine) && p.At(i-1) == p.At(i+1) && !p.Is(i-2, markup.HeadingLine) && !p.Is(i-2, markup.MatterLine) {
		return i - 1
	}
	return i
}

// mostFields is more labels than any record has.
const mostFields = 100

// findFields reads the labels that speak of the record itself: those above its
// argument, under a heading for them, or after its last rule. A label further
// down speaks of something else, unless it opens a run-in section.
func (l *layout) findFields() {
	l.trailer = l.findTrailer()
	own, headed := true, l.body < l.end
	followUps, _ := l.followUps()
	for i := l.first; i < l.end; i++ {
		k := l.Lines[i].Kind
		if k == markup.BlankLine || len(l.fields) > mostFields || followUps.zone.Contains(l.Lines[i].Span) {
			continue
		}
		if k == markup.HeadingLine && i != l.title {
			own = l.holdsFields(i)
		}
		isOpeningQuote := k == markup.QuotedLine && i < l.body
		canHoldLabel := k == markup.TextLine || k == markup.MatterLine || k == markup.HeadingLine || isOpeningQuote
		if (own || i > l.trailer) && i != l.title && canHoldLabel {
			l.fields = l.fieldsOn(l.fields, i)
		} else if !headed && k == markup.TextLine {
			l.fields = appendRunIns(l.fields, l.fieldsOn(nil, i))
		}
	}
	l.dropQuotedEdges()
}

// dropQuotedEdges keeps a quoted "Superseded by" only when the record's own
// header is a quote.
func (l *layout) dropQuotedEdges() {
	quotedEdge := func(f field) bool {
		return l.Is(f.line, markup.QuotedLine) && (f.topic == OnSupersedes || f.topic == OnSupersededBy)
	}
	ownStatus := slices.ContainsFunc(l.fields, func(f field) bool { return f.topic == OnStatus && !l.Is(f.line, markup.QuotedLine) }) ||
		slices.ContainsFunc(l.sections, func(s section) bool { return s.topic == OnStatus })
	if ownStatus {
		l.fields = slices.DeleteFunc(l.fields, quotedEdge)
	}
}

func appendRunIns(fields, found []field) []field {
	for _, f := range found {
		if f.topic.isArgument() {
			fields = append(fields, f)
		}
	}
	return fields
}

func (l *layout) holdsFields(line int) bool {
	t := LabelTopic(l.At(line))
	if t == unknown {
		label, _ := readLabel(l.At(line))
		t = LabelTopic(label)
	}
	if t != unknown && t < OnHistory {
		return line < l.body || l.Lines[line].Level <= l.level
	}
	return t == unknown && line < l.body && line == l.sections[0].line
}

// findTrailer finds the rule under which some templates put the date.
func (l *layout) findTrailer() int {
	for i := l.end - 1; i > l.body; i-- {
		if l.Is(i, markup.RuleLine) {
			return i
		}
		if l.Is(i, markup.HeadingLine) && LabelTopic(l.At(i)) != OnFollowUp {
			break
		}
	}
	return l.end
}

// content is the span of the lines from first up to end, without the blank
// lines and rules around them.
func (p *page) content(first, end int) prose.Span {
	for first < end && (p.Is(first, markup.BlankLine) || p.Is(first, markup.AdornmentLine) && p.Is(first-1, markup.HeadingLine)) {
		first++
	}
	for end > first && (p.Is(end-1, markup.BlankLine) || p.Is(end-1, markup.RuleLine)) {
		end--
	}
	if first >= end {
		return prose.Span{}
	}
	return prose.Span{Start: p.Lines[first].Start, End: p.Lines[end-1].End}
}

// textOf joins what the record says on a topic, under headings or run-in labels.
func (l *layout) textOf(t Topic) string {
	var parts []string
	covered := 0
	for _, s := range l.sections {
		if s.topic == t && s.line >= covered && (s.insideWhat != OnAlternatives || t == OnAlternatives) {
			covered = s.end
			parts = append(parts, l.content(s.line+1, l.sectionEnd(s)).Of(l.Text))
		}
	}
	for _, f := range l.fields {
		if f.topic == t && covered == 0 && !l.Is(f.line, markup.QuotedLine) {
			parts = append(parts, l.runIn(f))
		}
	}
	// Indentation stays: in reStructuredText it is what makes a quote.
	return strings.TrimRight(strings.TrimLeft(strings.Join(parts, "\n\n"), "\r\n"), " \t\r\n")
}

// sectionEnd leaves out the trailer, which is no part of the last section.
func (l *layout) sectionEnd(s section) int {
	for _, f := range l.fields {
		if f.topic < OnMetadata && s.line < l.trailer && l.trailer < f.line && f.line < s.end {
			return l.trailer
		}
	}
	return s.end
}

// runIn returns the text after a label such as "**Context.**", up to the next.
func (l *layout) runIn(f field) string {
	if f.cell || l.Is(f.line, markup.MatterLine) {
		return f.value.Of(l.Text)
	}
	end := f.line + 1
	for end < l.end && !l.Is(end, markup.HeadingLine) && !l.Is(end, markup.RuleLine) && !l.labelsAgain(end, f.line) {
		end++
	}
	return strings.TrimSpace(l.Text[f.value.Start:max(l.content(f.line, end).End, f.value.Start)])
}

// labelsAgain reports whether a line holds a label in the manner of an earlier one.
func (l *layout) labelsAgain(i, earlier int) bool {
	s, model := l.At(i), l.At(earlier)
	if !l.Is(i, markup.TextLine) || l.Lines[i].Indent > l.Lines[earlier].Indent || markup.Bullet(s) != markup.Bullet(model) {
		return false
	}
	label, width := readLabel(s[markup.Bullet(s):])
	return width > 0 && (s[0] == model[0] && !isLetter(s[0]) || LabelTopic(label) != unknown)
}
