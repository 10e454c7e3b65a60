package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
)

// FrozenError reports a change to the part of a record that may not change.
type FrozenError struct {
	Path string
	Line int // in the new text
	Why  string
}

func (e *FrozenError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Why) }

// CheckFrozen splits two versions of a record into status, frozen body and
// follow-ups. It returns a *FrozenError unless the frozen bytes are identical
// and every old follow-up is kept.
func CheckFrozen(path, old, edited string) error {
	markup := cmp.Or(MarkupOf(path), adr.Markdown)
	return compare(path, scan(old, markup).layOut().split(wholeOf(old)), scan(edited, markup).layOut().split(wholeOf(edited)))
}

// CheckFrozenEntry is [CheckFrozen] for two versions of an entry of a single-file log.
func CheckFrozenEntry(old, edited Entry) error {
	return compare(edited.Path, old.layout.split(old.Span), edited.layout.split(edited.Span))
}

func wholeOf(text string) prose.Span { return prose.Span{End: len(text)} }

// parts is a record split for comparison.
type parts struct {
	text      string
	frozen    []prose.Span
	followUps []prose.Span
	section   int // where the follow-ups start, or the record ends
}

func (l *layout) split(within prose.Span) parts {
	p := parts{text: l.text, section: within.End}
	var free []prose.Span
	for _, s := range l.readStatus().sites {
		free = append(free, s.zone)
	}
	// A field that names the successor is the status by another name.
	for _, f := range l.fields {
		if f.topic == OnSupersededBy && f.alone && f.line > 0 && l.lines[f.line].kind != heading {
			last := slices.Max(append(l.itemsBelow(f), f.line))
			free = append(free, prose.Span{Start: l.lines[f.line-1].End, End: l.lines[last].End})
		}
	}
	if section, found := l.followUps(); found {
		free, p.section = append(free, section.zone), l.lines[section.heading].Start
		for _, b := range section.blocks {
			p.followUps = append(p.followUps, b.Span)
		}
	}
	slices.SortFunc(free, func(a, b prose.Span) int { return cmp.Compare(a.Start, b.Start) })
	at := within.Start
	for _, s := range free {
		if s.Start > at {
			p.frozen = append(p.frozen, prose.Span{Start: at, End: s.Start})
		}
		at = max(at, s.End)
	}
	p.frozen = append(p.frozen, prose.Span{Start: min(at, within.End), End: within.End})
	return p
}

func (p parts) frozenBytes() string {
	var b strings.Builder
	for _, s := range p.frozen {
		b.WriteString(s.Of(p.text))
	}
	return b.String()
}

// offsetOf finds a frozen byte in the text.
func (p parts) offsetOf(n int) int {
	for _, s := range p.frozen {
		if n < s.End-s.Start {
			return s.Start + n
		}
		n -= s.End - s.Start
	}
	return p.frozen[len(p.frozen)-1].End
}

func (p parts) lineAt(offset int) int {
	return strings.Count(p.text[:max(min(offset, len(p.text)-1), 0)], "\n") + 1
}

func compare(path string, old, edited parts) error {
	if a, b := old.frozenBytes(), edited.frozenBytes(); a != b {
		same := 0
		for same < len(a) && same < len(b) && a[same] == b[same] {
			same++
		}
		// Text that was added differs first at the line ends before it.
		if same == len(a) || a[same] == '\n' {
			same += len(leading(b[same:], "\r\n"))
		}
		return &FrozenError{path, edited.lineAt(edited.offsetOf(same)), "frozen text changed; only the status and the Follow-up section of a merged record may"}
	}
	kept := edited.followUps
	for _, s := range old.followUps {
		i := slices.IndexFunc(kept, func(k prose.Span) bool { return k.Of(edited.text) == s.Of(old.text) })
		if i < 0 {
			return &FrozenError{path, edited.lineAt(edited.section), "an earlier follow-up was changed or removed; add a new one instead"}
		}
		kept = kept[i+1:]
	}
	return nil
}
