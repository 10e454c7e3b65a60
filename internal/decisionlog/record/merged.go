package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// ErrNoStatus says that a record has no status value to replace. Such a record
// gets its follow-up only.
var ErrNoStatus = errors.New("it has no status to edit")

// Merged is a record whose reasoning is frozen. It offers the only two edits
// that exist. Each returns the edited record and leaves the receiver as it was.
type Merged struct {
	path   string
	text   string
	entry  bool // of a single-file log
	layout *layout
	record adr.Record
	style  SupersessionStyle
}

// Open takes the record in a file. It refuses one that cannot be read.
func Open(path, text string) (Merged, error) {
	r := Parse(path, text)
	if r.Unreadable != "" {
		return Merged{}, fmt.Errorf("%s cannot be read, so it is never written to: %s", path, r.Unreadable)
	}
	return Merged{path: path, text: text, layout: scan(text, r.Markup).layOut(), record: r}, nil
}

// OpenEntry takes the entry of a single-file log that has ref's label and title.
func OpenEntry(path, text string, ref adr.Ref) (Merged, error) {
	entries, err := Entries(path, text)
	if err != nil {
		return Merged{}, err
	}
	i, err := findEntry(entries, path, ref)
	if err != nil {
		return Merged{}, err
	}
	return Merged{path: path, text: text, entry: true, layout: entries[i].layout, record: entries[i].Record}, nil
}

// OpenNew takes a record that has just been rendered: a whole file, or one entry of a single-file log.
func OpenNew(path, text string, isEntry bool) (Merged, error) {
	if !isEntry {
		return Open(path, text)
	}
	entries, err := Entries(path, text)
	if err != nil {
		return Merged{}, err
	}
	if len(entries) != 1 {
		return Merged{}, fmt.Errorf("%s: the new record is read as %d entries", path, len(entries))
	}
	return OpenEntry(path, text, entries[0].Ref())
}

// Text returns the whole file. After a refused edit there is none.
func (m Merged) Text() string { return m.text }

// InStyle returns the record, set to be superseded as others in its log were.
func (m Merged) InStyle(h SupersessionStyle) Merged {
	m.style = h
	return m
}

// SetStatus replaces the status value, wherever the record gives it. A value
// with a date or words of its own, which would be false of the new status, is
// kept after it. For adr.Superseded, by is the successor, if that has a record;
// otherwise it is ignored. When there is no value to replace, the error is [ErrNoStatus].
func (m Merged) SetStatus(status adr.Status, by adr.Ref) (Merged, error) {
	value, err := m.statusValue(status, by)
	if err != nil {
		return Merged{}, err
	}
	l := m.layout
	text := l.Text
	for _, s := range slices.Backward(l.readStatus().locations) {
		text = m.restated(text, s, status, value)
	}
	if text == l.Text && m.record.Status != status {
		return Merged{}, fmt.Errorf("%s: %w", m.path, ErrNoStatus)
	}
	if status == adr.Superseded && by.Path != "" && !m.entry {
		text = scan(text, l.Markup).layOut().withSuccessorKey(m.style, by, m.path)
	}
	edited, err := m.withText(text)
	if err != nil {
		return Merged{}, err
	}
	if got := edited.layout.readStatus().status; got != status {
		return Merged{}, fmt.Errorf("%s would still read as %s: %w", m.path, got, ErrNoStatus)
	}
	return edited, nil
}

// restated writes a new value at one location. The text is the record's, in which only
// later locations have changed.
func (m Merged) restated(text string, s location, status adr.Status, value string) string {
	l := m.layout
	old := s.value.Of(l.Text)
	at := phrase(old)
	if at.Empty() || s.status == status && status != adr.Superseded {
		return text
	}
	if s.matter && l.keepsOneWord(m.style) {
		value, _, _ = strings.Cut(value, " ")
		_, at = leadingStatus(old)
		if at.Empty() {
			at = phrase(old)
		}
	}
	with := inCaseOf(at.Of(old), value)
	datedElsewhere := s.date != "" && !strings.Contains(old, previously)
	inList := s.matter && at.Start > 0 && old[at.Start-1] == '['
	if !inList && (isQualified(old, at) || datedElsewhere) {
		with, at = with+previously, prose.Span{}
	}
	if s.matter {
		with = Unescape(with) // a backslash means something else in YAML
	} else {
		with = markup.Style{Markup: l.Markup}.Inline(with)
	}
	return splice(text, prose.Span{Start: s.value.Start + at.Start, End: s.value.Start + at.End}, with)
}

func (m Merged) statusValue(status adr.Status, by adr.Ref) (string, error) {
	switch status {
	case adr.Accepted, adr.Proposed, adr.Deprecated:
		return strings.ToUpper(string(status[:1])) + string(status[1:]), nil
	case adr.Superseded:
		if by.Path == "" {
			return "Superseded", nil
		}
		return "Superseded by " + linkTo(by, m.path), nil
	default:
		return "", fmt.Errorf("%s: %q is not a status that can be written", m.path, status)
	}
}

// inCaseOf writes a value's first word in the letter case of the old value's.
func inCaseOf(old, value string) string {
	old = strings.TrimLeftFunc(old, func(r rune) bool { return !unicode.IsLetter(r) })
	old, _, _ = strings.Cut(old, " ")
	word, _, _ := strings.Cut(value, " ")
	switch lower, upper := strings.ToLower(old), strings.ToUpper(old); {
	case old == lower && old != upper:
		return strings.ToLower(word) + value[len(word):]
	case old == upper && old != lower && len(old) > len("RFC"):
		return strings.ToUpper(word) + value[len(word):]
	}
	return value
}

// AppendFollowUp adds an entry under Follow-up, and that section if there is none.
func (m Merged) AppendFollowUp(f FollowUp) (Merged, error) {
	if findDate(string(f.Date)) != f.Date || f.Date == "" || strings.TrimSpace(f.Text) == "" {
		return Merged{}, fmt.Errorf("%s: a follow-up needs a date and a text", m.path)
	}
	l := m.layout
	eol, entry := prose.LineEnd(l.Text), markup.Style{Markup: l.Markup}.Inline(f.markdown())
	item := markup.ListItem(entry, l.Markup)
	section, found := l.followUps()
	at := prose.Span{Start: section.zone.End, End: section.zone.End}
	switch n := len(section.blocks); {
	case !found:
		at.Start, at.End = l.endOfText(l.end), l.endOfText(l.end)
		item = eol + eol + l.heading("Follow-up", l.level, l.underlinesSections(), eol) + eol + eol + item
	case n == 0 && !section.placeholder.Empty():
		at = section.placeholder
	case n > 0 && section.blocks[n-1].item && !isDigit(l.At(section.blocks[n-1].first)[0]):
		item = eol + l.At(section.blocks[n-1].first)[:1] + " " + entry
	default:
		item = eol + eol + item
	}
	edited, err := m.withText(splice(l.Text, at, item))
	if err != nil {
		return Merged{}, err
	}
	if len(edited.record.FollowUps) != len(m.record.FollowUps)+1 {
		return Merged{}, fmt.Errorf("%s: a follow-up at its end would not read as one; is a code block or a comment left open?", m.path)
	}
	return edited, nil
}

// withText is the only way to make an edited record: it reads the new text afresh, and
// refuses it unless everything frozen in the whole file is the same.
func (m Merged) withText(text string) (Merged, error) {
	var edited Merged
	var err error
	if !m.entry {
		edited, err = Open(m.path, text)
	} else {
		edited, err = OpenEntry(m.path, text, m.record.Ref())
	}
	if err != nil {
		return Merged{}, err
	}
	if err := compare(m.path, m.layout.split(wholeOf(m.Text())), edited.layout.split(wholeOf(text))); err != nil {
		return Merged{}, fmt.Errorf("the edit was abandoned: %w", err)
	}
	if m.layout.validYAML() && !edited.layout.validYAML() {
		return Merged{}, fmt.Errorf("%s: the edit was abandoned: it would break the front matter", m.path)
	}
	return edited, nil
}

func (p *page) validYAML() bool {
	var lines []string
	for _, l := range p.Lines {
		if l.Kind == markup.MatterLine {
			lines = append(lines, l.Of(p.Text))
		}
	}
	var parsed yaml.Node
	return yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &parsed) == nil
}
