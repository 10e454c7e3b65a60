package record

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// Entry is one record of a single-file log.
type Entry struct {
	adr.Record
	// Span runs from its heading to the end of its last line of text.
	Span prose.Span
	Line int // of its heading, from 1
	Name Name

	layout *layout
}

// Entries reads a single-file log, in the file's order. Its entries are the
// headings that open with a number or a date, or failing that,
// those that stand over a decision. The error says why the file is unreadable.
func Entries(path, text string) ([]Entry, error) {
	p, err := logPage(path, text)
	if err != nil {
		return nil, err
	}
	return p.entries(path), nil
}

func logPage(path, text string) (*page, error) {
	why := ""
	if strings.TrimSpace(text) != "" {
		why = whyUnreadable(text)
	}
	if why == "" {
		p := scan(text, cmp.Or(adr.MarkupOf(path), adr.Markdown))
		why = p.conflict()
		if why == "" {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%s cannot be read: %s", path, why)
}

func (p *page) entries(path string) []Entry {
	var entries []Entry
	headings := p.entryHeadings()
	for n, i := range headings {
		end := p.endOfSection(i)
		if n+1 < len(headings) {
			end = min(end, p.headingStart(headings[n+1])) // the next may be at a deeper level
		}
		name, l := entryName(p.At(i)), p.entryUpTo(i, end)
		e := Entry{Record: named(path, name), Line: i + 1, Name: name, layout: l}
		e.Span = prose.Span{Start: p.Lines[l.first].Start, End: p.Lines[l.end-1].End}
		l.read(&e.Record, name)
		e.Date = cmp.Or(e.Date, name.Date)
		e.Title = cmp.Or(e.Title, e.Label)
		e.Slug = Slug(e.Title, MaxSlug)
		entries = append(entries, e)
	}
	return entries
}

// entryName reads the number or the date that opens a heading.
func entryName(heading string) Name {
	heading = strings.TrimLeft(heading, "*[")
	if date, stamp := readStamp(heading); date != "" {
		return Name{Date: date, Stamp: stamp}
	}
	m := numberInTitle().FindStringSubmatch(heading)
	if m == nil {
		return Name{}
	}
	if date, stamp := readStamp(m[2]); date != "" {
		return Name{Prefix: m[1], Date: date, Stamp: stamp}
	}
	number, err := strconv.Atoi(m[2])
	if err != nil || !isOwnNumber(m[1], m[2], m[3], Name{}) {
		return Name{}
	}
	_, after, _ := strings.Cut(m[0], m[2])
	name := Name{Prefix: m[1], Digits: m[2], Number: number, Letter: after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]}
	rest := heading[strings.Index(heading, m[2])+len(m[2]):]
	if secondPart().MatchString(rest) || strings.HasPrefix(after, ".") && leading(after[1:], decimal) != "" {
		name.Part = rest[:1] + leading(rest[1:], decimal)
	}
	return name
}

func (p *page) endOfSection(line int) int {
	for i := line + 1; i < len(p.Lines); i++ {
		if p.Is(i, markup.HeadingLine) && p.Lines[i].Level <= p.Lines[line].Level {
			return p.headingStart(i)
		}
	}
	return len(p.Lines)
}

// entryAt lays out all that stands under a heading.
func (p *page) entryAt(heading int) *layout { return p.entryUpTo(heading, p.endOfSection(heading)) }

// entryUpTo lays out the entry from a heading up to a line, without the rule
// and the anchors that part it from the next.
func (p *page) entryUpTo(heading, end int) *layout {
	for p.partsEntries(end - 1) {
		end--
	}
	l := &layout{page: p, first: p.headingStart(heading), end: end, title: heading}
	l.findSections()
	l.findFields()
	return l
}

func findEntry(entries []Entry, path string, ref adr.Ref) (int, error) {
	found := -1
	for i, e := range entries {
		if e.Label != ref.Label || e.Title != ref.Title {
			continue
		}
		if found >= 0 {
			return 0, fmt.Errorf("%s:%d: this entry has the same heading as the one on line %d", path, e.Line, entries[found].Line)
		}
		found = i
	}
	if found < 0 {
		return 0, fmt.Errorf("%s has no entry %s", path, strings.TrimSpace(ref.Label+" "+ref.Title))
	}
	return found, nil
}

// partsEntries reports whether a line only stands between two entries: a blank
// line, a rule, a comment, or the anchor of the next one.
func (p *page) partsEntries(i int) bool {
	isAnchor := p.Is(i, markup.TextLine) && strings.HasPrefix(p.At(i), "<a ")
	return p.Is(i, markup.BlankLine) || p.Is(i, markup.RuleLine) || p.Is(i, markup.CommentLine) || isAnchor
}
