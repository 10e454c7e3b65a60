package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

var errDisturbs = errors.New("that would change how its other entries read")

// AppendEntry adds a record, written as for a file of its own, to a single-file
// log: after the other entries unless the newest come first, and at its neighbour's level.
func AppendEntry(path, text, entry string) (string, error) {
	p, err := logPage(path, text)
	if err != nil {
		return "", err
	}
	before, eol := p.entries(path), prose.LineEnd(text)
	level, gap := 2, eol+eol
	n := len(before)
	newestFirst := n > 1 && before[0].after(before[1]) && before[n-2].after(before[n-1])
	if newestFirst {
		level = p.Lines[before[0].layout.title].Level
	} else if n > 0 {
		level = p.Lines[before[n-1].layout.title].Level
	}
	if len(before) > 1 {
		gap = p.gapBetween(before[0], before[1], eol)
	}
	entry = strings.ReplaceAll(p.atLevel(entry, level), "\n", eol)
	at := len(before)
	switch {
	case newestFirst:
		text, at = splice(text, prose.Span{Start: before[0].Span.Start, End: before[0].Span.Start}, entry+gap), 0
	case n > 0:
		text = splice(text, prose.Span{Start: before[n-1].Span.End, End: before[n-1].Span.End}, gap+entry)
	case strings.TrimSpace(text) == "":
		text += p.heading("Decisions", 1, false, eol) + gap + entry + eol
	default:
		text = strings.TrimRight(text, "\r\n") + gap + entry + eol
	}
	after, err := Entries(path, text)
	if err != nil {
		return "", err
	}
	if len(after) != len(before)+1 || !sameEntries(before, slices.Delete(after, at, at+1)) {
		return "", fmt.Errorf("cannot add an entry to %s: %w", path, errDisturbs)
	}
	return text, nil
}

func (e Entry) after(other Entry) bool {
	return e.Number > other.Number || e.Name.Date > other.Name.Date
}

func (p *page) gapBetween(a, b Entry, eol string) string {
	for i := a.layout.end; i < b.layout.first; i++ {
		if p.Is(i, markup.RuleLine) {
			return eol + eol + p.At(i) + eol + eol
		}
	}
	return eol + eol
}

// atLevel rewrites a record's headings so that its title has a level.
func (p *page) atLevel(entry string, level int) string {
	from := scan(strings.ReplaceAll(entry, "\r\n", "\n"), p.Markup)
	var lines []string
	shift, shifted := 0, false
	for i, l := range from.Lines {
		switch {
		case l.Kind == markup.HeadingLine:
			if !shifted {
				shift, shifted = level-l.Level, true
			}
			lines = append(lines, p.heading(from.At(i), l.Level+shift, false, "\n"))
		case l.Kind == markup.MatterLine:
			// Only a file can have front matter, so its keys become a list.
			lines = append(lines, "- "+from.At(i))
		case l.Kind != markup.AdornmentLine:
			lines = append(lines, l.Of(from.Text))
		}
	}
	return titleFirst(lines, slices.IndexFunc(from.Lines, func(l markup.Line) bool { return l.Kind == markup.MatterLine }) >= 0)
}

func titleFirst(lines []string, hadMatter bool) string {
	if title := slices.IndexFunc(lines, func(s string) bool { return s != "" && !strings.HasPrefix(s, "- ") }); hadMatter && title > 0 {
		keys := slices.DeleteFunc(slices.Clone(lines[:title]), func(s string) bool { return s == "" })
		lines = slices.Concat([]string{lines[title], ""}, keys, lines[title+1:])
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// RemoveEntry takes an entry that was never merged out of a single-file log
// again. It undoes [AppendEntry].
func RemoveEntry(path, text string, ref adr.Ref) (string, error) {
	before, err := Entries(path, text)
	if err != nil {
		return "", err
	}
	i, err := findEntry(before, path, ref)
	if err != nil {
		return "", err
	}
	cut, l := before[i].Span, before[i].layout
	if i == 0 && len(before) > 1 && l.content(l.end, before[1].layout.first).Empty() {
		cut.End = before[1].Span.Start
	} else if above := l.content(0, l.first); !above.Empty() {
		cut.Start = above.End
	}
	text = splice(text, cut, "")
	if after, err := Entries(path, text); err != nil || !sameEntries(slices.Delete(before, i, i+1), after) {
		return "", fmt.Errorf("cannot remove %s from %s: %w", ref.Label, path, errDisturbs)
	}
	return text, nil
}

func sameEntries(a, b []Entry) bool {
	return slices.EqualFunc(a, b, func(a, b Entry) bool { return a.Span.Of(a.layout.Text) == b.Span.Of(b.layout.Text) })
}

func splice(text string, at prose.Span, with string) string {
	return text[:at.Start] + with + text[at.End:]
}
