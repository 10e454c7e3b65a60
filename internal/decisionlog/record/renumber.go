package record

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// Move is the renumbering of a record that is not merged yet. In a single-file
// log, both paths are the log's.
type Move struct{ From, To adr.Ref }

var (
	digitRun = lazy.Regexp(`\d+`)
	twoParts = lazy.Regexp(`\d+[-._]\d+$`)
)

// TwoPartNumber returns the "412-02" of "ADR-412-02", and "" for a label whose
// number has one part.
func TwoPartNumber(label string) string { return twoParts().FindString(label) }

// renumbered changes the first number in s, if that is the one that moves.
func (m Move) renumbered(s string) string {
	from, to := TwoPartNumber(m.From.Label), TwoPartNumber(m.To.Label)
	if from != "" && to != "" {
		return strings.Replace(s, from, to, 1)
	}
	at := digitRun().FindStringIndex(s)
	if at == nil {
		return s
	}
	digits := s[at[0]:at[1]]
	if n, err := strconv.Atoi(digits); err != nil || n != m.From.Number {
		return s
	}
	width := 0
	if digits[0] == '0' {
		width = len(digits)
	}
	return fmt.Sprintf("%s%0*d%s", s[:at[0]], width, m.To.Number, s[at[1]:])
}

// numberKey matches the keys of front matter that may repeat a record's number.
var numberKey = lazy.Regexp(`(?i)^(?:id|adr(?:[-_]?(?:id|number))?|number|slug|weight|order|nav_order|sidebar_(?:position|label)|linktitle)\s*[:=]`)

// Renumber rewrites a record's own number in its title and its front matter.
// The text is the record's file, or its entry's span.
func Renumber(text string, m Move) string {
	l := scan(text, cmp.Or(adr.MarkupOf(m.From.Path), adr.Markdown)).layOut()
	name := Name{Digits: strconv.Itoa(m.From.Number), Number: m.From.Number, Prefix: strings.TrimRight(m.From.Label, decimal)}
	retitle := func(at prose.Span) string {
		title := at.Of(l.Text)
		if found := numberInTitle().FindStringSubmatch(title); found != nil && isOwnNumber(found[1], found[2], found[3], name) {
			return m.renumbered(title)
		}
		return title
	}
	var edits []replacement
	field := l.valueOf(OnTitle)
	if !field.Empty() {
		edits = append(edits, replacement{field, retitle(field)})
	}
	for i := 0; i < len(l.Lines) && (l.Is(i, markup.MatterLine) || l.Is(i, markup.AdornmentLine) || l.Is(i, markup.BlankLine)); i++ {
		if line := l.Lines[i]; line.Kind == markup.MatterLine && numberKey().MatchString(l.At(i)) && !line.Contains(field) {
			edits = append(edits, replacement{line.Body, m.renumbered(l.At(i))})
		}
	}
	if l.title >= 0 {
		body := l.Lines[l.title].Body
		title := retitle(body)
		edits = append(edits, replacement{body, title})
		// An underline may not be shorter than its title.
		for i := l.headingStart(l.title); i <= l.title+1; i++ {
			if grown := len(title) - len(body.Of(text)); l.Is(i, markup.AdornmentLine) && grown > 0 {
				edits = append(edits, replacement{l.Lines[i].Body, l.At(i) + strings.Repeat(l.At(i)[:1], grown)})
			}
		}
	}
	return replace(text, edits)
}

// linkOrLabel matches a link in any of the markups, or a label such as "ADR-007".
var linkOrLabel = lazy.Regexp(`\[((?:\\.|[^\[\]\n])*)\]\(([^\s()]+)\)` + "|`([^`<\\n]*)<([^`>\\n]+)>`_" +
	`|(?:link|xref):([^\s\[]+)\[([^\]\n]*)\]|\b((?:[A-Za-z]+[_-])*[A-Za-z]*\d+)\b`)

// Relink makes a text that stands at a path point at the new numbers: the
// targets and words of links, and a bare label when the record's title follows
// it. In a single-file log a label is the only link there is, so pass only the
// text that was never merged. Quotes and code are left alone.
func Relink(file, text string, moves ...Move) string {
	p := scan(text, cmp.Or(adr.MarkupOf(file), adr.Markdown))
	var edits []replacement
	for _, l := range p.Lines {
		if l.Kind != markup.TextLine && l.Kind != markup.MatterLine {
			continue
		}
		for _, found := range linkOrLabel().FindAllStringSubmatchIndex(l.Of(text), -1) {
			group := func(numbers ...int) prose.Span {
				for _, n := range numbers {
					if found[2*n] >= 0 {
						return prose.Span{Start: l.Start + found[2*n], End: l.Start + found[2*n+1]}
					}
				}
				return prose.Span{}
			}
			if label := group(7); !label.Empty() {
				edits = append(edits, relabel(text, label, l.Span, moves)...)
			} else {
				edits = append(edits, retarget(file, text, group(1, 3, 6), group(2, 4, 5), moves)...)
			}
		}
	}
	return replace(text, edits)
}

func retarget(file, text string, label, target prose.Span, moves []Move) []replacement {
	written, fragment, hasFragment := strings.Cut(target.Of(text), "#")
	to := makeRef("", written, file).Path
	for _, m := range moves {
		if m.From.Path != to || m.From.Path == m.To.Path {
			continue
		}
		link := adr.Links{From: path.Dir(file)}.File(m.To.Path, "")
		if !strings.HasPrefix(written, "./") {
			link = strings.TrimPrefix(link, "./")
		}
		if hasFragment {
			link += "#" + fragment
		}
		edits := []replacement{{target, link}}
		if labelNumber().MatchString(strings.ReplaceAll(label.Of(text), `\`, "")) {
			edits = append(edits, replacement{label, m.renumbered(label.Of(text))})
		}
		return edits
	}
	return nil
}

func relabel(text string, label, line prose.Span, moves []Move) []replacement {
	s := label.Of(text)
	for _, m := range moves {
		entry := m.From.Path == m.To.Path && s == m.From.Label && (!isDigit(s[0]) || endsInVerb().MatchString(text[line.Start:label.Start]))
		after := strings.TrimLeft(text[label.End:line.End], " :.—-")
		if entry || m.From.Title != "" && strings.HasPrefix(prose.Plain(after), prose.Plain(m.From.Title)) {
			return []replacement{{label, m.renumbered(s)}}
		}
	}
	return nil
}

// endsInVerb tells the bare number of a record from any other.
var endsInVerb = lazy.Regexp(`(?i)(?:superseded by|supersedes)\W*$`)

type replacement struct {
	at   prose.Span
	with string
}

// replace makes replacements that do not overlap.
func replace(text string, edits []replacement) string {
	slices.SortFunc(edits, func(a, b replacement) int { return cmp.Compare(a.at.Start, b.at.Start) })
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(text[at:e.at.Start] + e.with)
		at = e.at.End
	}
	return out.String() + text[at:]
}
