package record

import (
	"strconv"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	yearFirst  = lazy.Regexp(`(?:^|\D)(\d{4})\s?[-/.年년‑–]\s?(\d\d?)\s?[-/.月월‑–]\s?(\d\d?)(?:\D|$)`)
	yearLast   = lazy.Regexp(`(?:^|\D)(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?:\D|$)`)
	dayFirst   = lazy.Regexp(`(?:^|\D)(\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(\pL{3,10})\.?,?[ -](?:de )?(\d{4})(?:\D|$)`)
	monthFirst = lazy.Regexp(`(\pL{3,10})\.?[ -](\d\d?)(?:st|nd|rd|th)?,?[ -](\d{4})(?:\D|$)`)
	monthAmid  = lazy.Regexp(`(?:^|\D)(\d{4})[ -](\pL{3,10})[ -](\d\d?)(?:\D|$)`)

	months = byWord(map[string]string{
		"1":  "jan,january,januar,janvier,janv,enero,janeiro,gennaio,januari",
		"2":  "feb,february,februar,février,fevrier,févr,febrero,fevereiro,febbraio,februari",
		"3":  "mar,march,märz,mars,marzo,março,maart",
		"4":  "apr,april,avril,avr,abril,aprile",
		"5":  "may,mai,mayo,maio,maggio,mei",
		"6":  "jun,june,juni,juin,junio,junho,giugno",
		"7":  "jul,july,juli,juillet,juil,julio,julho,luglio",
		"8":  "aug,august,août,aout,agosto,augustus",
		"9":  "sep,sept,september,septembre,septiembre,setembro,settembre",
		"10": "oct,october,okt,oktober,octobre,octubre,outubro,ottobre",
		"11": "nov,november,novembre,noviembre,novembro",
		"12": "dec,december,dez,dezember,décembre,déc,diciembre,dezembro,dicembre",
	})
)

// findDate returns the first whole, possible date in a text, or "".
func findDate(s string) adr.Date {
	date, _ := locateDate(s)
	return date
}

func locateDate(s string) (date adr.Date, at prose.Span) {
	s = clip(s)
	if !strings.Contains(s, "20") && !strings.Contains(s, "19") {
		return "", at
	}
	if date, stamp := readStamp(s); date != "" {
		return date, prose.Span{End: len(stamp)}
	}
	for _, form := range [...]struct {
		pattern          func() *lazy.Pattern
		year, month, day int
	}{{yearFirst, 1, 2, 3}, {yearLast, 3, 2, 1}, {yearLast, 3, 1, 2}, {dayFirst, 3, 2, 1}, {monthFirst, 3, 1, 2}, {monthAmid, 1, 2, 3}} {
		m := form.pattern().FindStringSubmatchIndex(s)
		if m == nil || date != "" && m[2] >= at.Start {
			continue
		}
		group := func(n int) string { return s[m[2*n]:m[2*n+1]] }
		if found := makeDate(group(form.year), group(form.month), group(form.day)); found != "" {
			date, at = found, prose.Span{Start: m[2], End: m[7]}
		}
	}
	return date, at
}

func makeDate(year, month, day string) adr.Date {
	if !isDigit(month[0]) {
		month = months[strings.ToLower(month)]
	}
	// What is not a number becomes zero, which no date has.
	y, _ := strconv.Atoi(year)
	m, _ := strconv.Atoi(month)
	d, _ := strconv.Atoi(day)
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if y < 1970 || y > 2099 || int(t.Month()) != m || t.Day() != d {
		return ""
	}
	return adr.DateOf(t)
}

// date reads the record's own date: labelled, after its status, or alone on a
// line under its title.
func (l *layout) date(status statusReading) (date adr.Date, approximate bool) {
	for _, t := range [...]Topic{OnDate, OnCreated} {
		value := l.valueOf(t).Of(l.Text)
		if date := findDate(value); date != "" {
			return date, strings.Contains(value, "(approx")
		}
	}
	if status.date != "" {
		return status.date, false
	}
	for i := l.title + 1; l.title >= 0 && i < l.end && !l.Is(i, markup.HeadingLine); i++ {
		if s := strings.Trim(l.At(i), "*_() ."); l.Is(i, markup.TextLine) && len(s) < longestKey {
			if date, at := locateDate(s); date != "" && at.End == len(s) && (at.Start == 0 || strings.HasSuffix(s[:at.Start], "day, ")) {
				return date, false
			}
		}
	}
	return "", false
}

// valueOf finds the record's first value on a topic: after a label, or on the
// first line under a label or heading.
func (l *layout) valueOf(t Topic) prose.Span {
	for _, f := range l.fields {
		if f.topic != t {
			continue
		}
		if value := l.value(f); !value.Empty() {
			return value
		}
	}
	for _, s := range l.sections {
		if s.topic == t && (s.line < l.body || s.level <= l.level) {
			if i := l.firstWords(s.line+1, s.end); i >= 0 {
				return l.item(i)
			}
		}
	}
	return prose.Span{}
}

// value is a field's value, which may stand below a label that has a line to itself.
func (l *layout) value(f field) prose.Span {
	if !f.value.Empty() || f.cell || !f.alone {
		return f.value
	}
	if l.Is(f.line, markup.MatterLine) {
		if l.Is(f.line+1, markup.MatterLine) && (l.Lines[f.line+1].Indent > 0 || markup.Bullet(l.At(f.line+1)) > 0) {
			return l.scalar(l.item(f.line + 1))
		}
		return f.value
	}
	i := l.firstWords(f.line+1, l.end)
	if i < 0 || l.labelsAgain(i, f.line) || markup.Bullet(l.At(f.line)) > 0 && l.Lines[i].Indent <= l.Lines[f.line].Indent {
		return f.value
	}
	return l.item(i)
}

// firstWords finds the first line that says something before any heading, or returns -1.
func (p *page) firstWords(first, end int) int {
	for i := first; i < end && !p.Is(i, markup.HeadingLine) && !p.Is(i, markup.RuleLine); i++ {
		if p.Is(i, markup.TextLine) {
			return i
		}
	}
	return -1
}

// item is the body of a line, without its quote sign or list marker.
func (p *page) item(i int) prose.Span {
	s := p.Lines[i].Body
	s.Start += len(leading(s.Of(p.Text), "> "))
	s.Start += markup.Bullet(s.Of(p.Text))
	return s
}
