package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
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
// headings of one level that open with a number or a date, or failing that,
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
		p := scan(text, cmp.Or(MarkupOf(path), adr.Markdown))
		if why = p.conflict(); why == "" {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%s cannot be read: %s", path, why)
}

func (p *page) entries(path string) []Entry {
	var entries []Entry
	for _, i := range p.entryHeadings() {
		name, l := entryName(p.at(i)), p.entryAt(i)
		e := Entry{Record: named(path, name), Line: i + 1, Name: name, layout: l}
		e.Span = prose.Span{Start: p.lines[l.first].Start, End: p.lines[l.end-1].End}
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
	m := numberInTitle.FindStringSubmatch(heading)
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
	return Name{Prefix: m[1], Digits: m[2], Number: number, Letter: after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]}
}

// aboutTheLog matches the headings under which a log shows how to write an entry.
var aboutTheLog = regexp.MustCompile(`^(?:(?:adr|d|decision|entry|record|n+|x+) )*(?:templates?|format|examples?|legend|conventions|title|how to .*)(?: for .*)?$`)

// entryHeadings picks the surest kind of entry that the page has. "D-007" is
// an entry at any level; "7." may only number a chapter, or a section.
func (p *page) entryHeadings() []int {
	var labelled, dated, counted, plain []int
	for i := range p.lines {
		if !p.is(i, heading) {
			continue
		}
		switch name := entryName(p.at(i)); {
		case name.Number == 0 && aboutTheLog.MatchString(fold(p.at(i))):
		case name.Numbered() && (name.Prefix != "" || name.Digits[0] == '0' && len(name.Digits) > 1):
			labelled = append(labelled, i)
		case name.Date != "":
			dated = append(dated, i)
		case LabelTopic(p.at(i)) != unknown:
		case name.Numbered():
			counted = append(counted, i)
		default:
			plain = append(plain, i)
		}
	}
	for _, sure := range [][]int{labelled, dated} {
		if len(sure) > 0 {
			return p.withPeers(sure, dated, append(counted, plain...))
		}
	}
	if counted = p.commonestLevel(counted); slices.ContainsFunc(counted, p.holdsDecision) {
		return counted
	}
	plain = p.commonestLevel(slices.DeleteFunc(plain, func(i int) bool { return !p.holdsDecision(i) }))
	if len(plain) == 1 && p.lines[plain[0]].level == 1 {
		return nil // the page's own title
	}
	return plain
}

// withPeers adds the entries that stand beside the sure ones, since a log may
// change how it heads them. A heading above them only groups them.
func (p *page) withPeers(sure, dated, others []int) []int {
	level := p.lines[sure[0]].level
	peers := slices.DeleteFunc(slices.Concat(dated, others), func(i int) bool {
		next, _ := slices.BinarySearch(sure, i+1)
		if p.lines[i].level != level || next < len(sure) && sure[next] < p.endOfSection(i) {
			return true
		}
		return entryName(p.at(i)).Date == "" && !p.entryAt(i).argues()
	})
	return p.outermost(slices.Sorted(slices.Values(append(peers, sure...))))
}

// outermost drops the headings that stand inside another of the list.
func (p *page) outermost(headings []int) []int {
	var kept []int
	end := 0
	for _, i := range headings {
		if i >= end {
			kept, end = append(kept, i), p.endOfSection(i)
		}
	}
	return kept
}

func (p *page) commonestLevel(headings []int) []int {
	counts, best := map[int]int{}, 0
	for _, i := range headings {
		level := p.lines[i].level
		if counts[level]++; counts[level] > counts[best] || counts[level] == counts[best] && level > best {
			best = level
		}
	}
	return slices.DeleteFunc(headings, func(i int) bool { return p.lines[i].level != best })
}

func (p *page) holdsDecision(heading int) bool {
	l := p.entryAt(heading)
	return l.argues() || len(l.readStatus().sites) > 0
}

func (l *layout) argues() bool { return l.statesDecision() || l.textOf(OnRationale) != "" }

func (p *page) endOfSection(line int) int {
	for i := line + 1; i < len(p.lines); i++ {
		if p.is(i, heading) && p.lines[i].level <= p.lines[line].level {
			return p.headingStart(i)
		}
	}
	return len(p.lines)
}

// entryAt lays out the entry under a heading, without the rule and the anchors
// that part it from the next.
func (p *page) entryAt(heading int) *layout {
	end := p.endOfSection(heading)
	for p.is(end-1, blank) || p.is(end-1, rule) || p.is(end-1, comment) || p.is(end-1, words) && strings.HasPrefix(p.at(end-1), "<a ") {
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
