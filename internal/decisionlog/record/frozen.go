package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// FrozenError reports a change to the part of a record that may not change.
type FrozenError struct {
	Path string
	Line int // in the new text
	Why  string
}

func (e *FrozenError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Why) }

// Repointed reports whether a link of a merged record may lead to a new target
// in place of an old one. Both are as they are written.
type Repointed func(from, to string) bool

// CheckWords splits two versions of a record into status, frozen body and
// follow-ups. It returns a *FrozenError unless the body and every old follow-up
// keep their words. A person may change the formatting, and repoint links.
func CheckWords(path, old, edited string, repointed Repointed) error {
	markup := cmp.Or(adr.MarkupOf(path), adr.Markdown)
	return compareWords(path, scan(old, markup).layOut().split(wholeOf(old)), scan(edited, markup).layOut().split(wholeOf(edited)), repointed)
}

// CheckEntryWords is [CheckWords] for two versions of an entry of a single-file log.
func CheckEntryWords(old, edited Entry, repointed Repointed) error {
	if old.Label != edited.Label {
		// The caller has allowed the new number, which opens the heading.
		old.Span.Start, edited.Span.Start = old.afterNumber(), edited.afterNumber()
	}
	return compareWords(edited.Path, old.layout.split(old.Span), edited.layout.split(edited.Span), repointed)
}

func (e Entry) afterNumber() int {
	heading := e.layout.Lines[e.layout.title].Body
	return heading.Start + strings.Index(heading.Of(e.layout.Text), e.Name.Digits) + len(e.Name.Digits)
}

// The reasons that a FrozenError gives.
const (
	frozenChanged   = "frozen text changed; only the status and the Follow-up section of a merged record may"
	followUpChanged = "an earlier follow-up was changed or removed; add a new one instead"
)

func compareWords(path string, old, edited parts, repointed Repointed) error {
	after := edited.frozenTokens()
	if i := firstDifference(old.frozenTokens(), after, repointed); i >= 0 {
		offset := edited.frozen[len(edited.frozen)-1].End
		if i < len(after) {
			offset = after[i].at
		}
		return &FrozenError{path, edited.lineAt(offset), frozenChanged}
	}
	return keepsFollowUps(path, old, edited, func(was, is prose.Span) bool {
		return firstDifference(old.tokensIn(was), edited.tokensIn(is), repointed) < 0
	})
}

func (p parts) frozenTokens() []token {
	var tokens []token
	for _, s := range p.frozen {
		tokens = append(tokens, p.tokensIn(s)...)
	}
	return tokens
}

func wholeOf(text string) prose.Span { return prose.Span{End: len(text)} }

// parts is a record split for comparison.
type parts struct {
	*page
	frozen    []prose.Span
	followUps []prose.Span
	section   int // where the follow-ups start, or the record ends
}

func (l *layout) split(within prose.Span) parts {
	p := parts{page: l.page, section: within.End}
	var free []prose.Span
	for _, s := range l.readStatus().locations {
		free = append(free, s.zone)
	}
	// A field that names the successor is the status by another name.
	for _, f := range l.fields {
		if f.topic == OnSupersededBy && f.alone && f.line > 0 && l.Lines[f.line].Kind != markup.HeadingLine {
			last := slices.Max(append(l.itemsBelow(f), f.line))
			free = append(free, prose.Span{Start: l.Lines[f.line-1].End, End: l.Lines[last].End})
		}
	}
	if section, found := l.followUps(); found {
		free, p.section = append(free, section.zone), l.Lines[section.heading].Start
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
		b.WriteString(s.Of(p.Text))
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
	return strings.Count(p.Text[:max(min(offset, len(p.Text)-1), 0)], "\n") + 1
}

// compare is the stricter check that adrbot's own edits must pass: the frozen
// bytes are identical, and every old follow-up is kept.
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
		return &FrozenError{path, edited.lineAt(edited.offsetOf(same)), frozenChanged}
	}
	return keepsFollowUps(path, old, edited, func(was, is prose.Span) bool { return was.Of(old.Text) == is.Of(edited.Text) })
}

func keepsFollowUps(path string, old, edited parts, same func(was, is prose.Span) bool) error {
	kept := edited.followUps
	for _, was := range old.followUps {
		i := slices.IndexFunc(kept, func(is prose.Span) bool { return same(was, is) })
		if i < 0 {
			return &FrozenError{path, edited.lineAt(edited.section), followUpChanged}
		}
		kept = kept[i+1:]
	}
	return nil
}
