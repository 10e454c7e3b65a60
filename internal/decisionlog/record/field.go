package record

import (
	"strings"

	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// field is a labelled value: a front-matter key, a bullet, a bold line, a
// table cell or a heading such as "Status: Accepted".
type field struct {
	topic Topic
	line  int
	value prose.Span // empty when the value stands on the lines below
	cell  bool
	alone bool // nothing else shares the line
}

// fieldsOn appends the fields of known topic that stand on a line.
func (p *page) fieldsOn(fields []field, i int) []field {
	s := p.Lines[i].Body
	if p.Is(i, markup.QuotedLine) {
		s.Start += len(leading(s.Of(p.Text), "> "))
	}
	if p.Is(i, markup.MatterLine) {
		return p.matterField(fields, i)
	}
	if first, _, piped := strings.Cut(s.Of(p.Text), "|"); piped && (!hasColon(first) || p.overDelimiter(i)) {
		return p.cellFields(fields, i)
	}
	s.Start += markup.Bullet(s.Of(p.Text))
	label, width := readLabel(s.Of(p.Text))
	if width > 0 && isLetter(p.At(i)[0]) && p.midSentence(i) {
		return fields
	}
	for alone := true; width > 0; alone = false {
		value := prose.Span{Start: s.Start + width, End: s.End}
		end, next := nextLabel(value.Of(p.Text))
		value.End, s.Start = value.Start+end, value.Start+next
		if t := LabelTopic(label); t != unknown {
			fields = append(fields, field{topic: t, line: i, value: value.Trim(p.Text), alone: alone && s.Empty()})
		}
		label, width = readLabel(s.Of(p.Text))
	}
	return fields
}

// readLabel reads "Key:", "**Key:**", "**Key**:", "**Key**", ":Key:" or "Key::"
// at the start of s. The width is 0 when there is none.
func readLabel(s string) (label string, width int) {
	open := leading(s, "*_")
	if open == "" && !hasColon(s[:min(len(s), 2*longestKey)]) {
		return "", 0
	}
	start := len(open) + len(leading(s[len(open):], ":"))
	head := s[start:min(len(s), start+longestKey)]
	end := strings.IndexAny(head, ":*"+open)
	if wide := strings.Index(head, "："); wide >= 0 && (end < 0 || wide < end) {
		end = wide
	}
	if end <= 0 || strings.Contains(head[:end], "](") {
		return "", 0
	}
	rest, colon := cutColon(s[start+end:])
	rest, closed := strings.CutPrefix(rest, open)
	if !colon && closed {
		rest, colon = cutColon(rest)
	}
	if !colon && (open == "" || !closed) {
		return "", 0
	}
	return head[:end], len(s) - len(rest)
}

func hasColon(s string) bool { return strings.Contains(s, ":") || strings.Contains(s, "：") }

func cutColon(s string) (rest string, found bool) {
	rest = strings.TrimLeft(s, " \u00a0")
	for _, colon := range [...]string{"::", ":", "："} {
		if after, ok := strings.CutPrefix(rest, colon); ok {
			return after, true
		}
	}
	return s, false
}

// nextLabel finds where a value ends and another field starts on the same line.
func nextLabel(s string) (end, next int) {
	if !hasColon(s) {
		return len(s), len(s)
	}
	for i := 1; i < len(s); i++ {
		if s[i-1] != ' ' && s[i-1] != '>' {
			continue
		}
		label, width := readLabel(s[i:])
		if width == 0 || !hasColon(s[i:i+width]) {
			continue
		}
		before := strings.TrimRight(s[:i], " ")
		value := trimBreak(strings.TrimRight(before, "|·•—–-;,/ "))
		known := LabelTopic(label) != unknown && isLetter(label[0])
		if value != "" && (s[i] == '*' || known && value != before) {
			return len(value), i
		}
	}
	return len(s), len(s)
}

func trimBreak(s string) string {
	for _, br := range [...]string{"<br>", "<br/>", "<br />", "&nbsp;"} {
		s = strings.TrimSuffix(s, br)
	}
	return s
}

// matterField reads a top-level key of YAML or TOML. The value leaves out its
// quotes and any comment, so that an edit keeps both.
func (p *page) matterField(fields []field, i int) []field {
	key, rest, found := prose.CutKey(p.At(i))
	if !found || p.Lines[i].Indent > 0 {
		return fields
	}
	t := LabelTopic(key)
	if t == unknown {
		return fields
	}
	end := p.Lines[i].Body.End
	return append(fields, field{topic: t, line: i, value: p.scalar(prose.Span{Start: end - len(rest), End: end}), alone: true})
}

// scalar narrows a value to its text. One that stands on the lines below becomes empty.
func (p *page) scalar(value prose.Span) prose.Span {
	value = value.Trim(p.Text)
	s := prose.WithoutComment(value.Of(p.Text))
	value.End = value.Start + len(s)
	switch {
	case s == "" || s[0] == '>' || s[0] == '|':
		value.End = value.Start
	case s[0] == '"' || s[0] == '\'':
		if end := prose.ClosingQuote(s); end > 0 {
			value.End = value.Start + end
		}
		value.Start++
	}
	return value.Trim(p.Text)
}

// cellFields reads a table that has its labels down the side or across the top.
func (p *page) cellFields(fields []field, i int) []field {
	cells := p.cells(i)
	across := p.overDelimiter(i) && p.labelsAcross(cells)
	for n, cell := range cells {
		f := field{topic: LabelTopic(cell.Of(p.Text)), line: i, cell: true}
		switch {
		case f.topic == unknown:
			continue
		case across:
			below := p.cells(i + 2)
			if n >= len(below) || len(p.cells(i+3)) > 1 {
				continue // a table of several things
			}
			f.line, f.value = i+2, below[n]
		case n%2 == 0 && n+1 < len(cells) && len(cells) <= 4:
			f.value, f.alone = cells[n+1], len(cells) == 2
		case len(cells) == 1 && len(p.cells(i+1)) == 1: // AsciiDoc gives each cell a line
			f.line, f.value = i+1, p.cells(i + 1)[0]
		default:
			continue
		}
		fields = append(fields, f)
	}
	return fields
}

// labelsAcross tells a header of labels from "| Status | Accepted |".
func (p *page) labelsAcross(header []prose.Span) bool {
	if len(header) != 2 || LabelTopic(header[0].Of(p.Text)) == unknown {
		return true
	}
	second := header[1].Of(p.Text)
	if status, _ := leadingStatus(second); status != "" || findDate(second) != "" {
		return false
	}
	return LabelTopic(header[0].Of(p.Text)) != OnTitle || LabelTopic(second) != unknown
}

func (p *page) overDelimiter(i int) bool { return isDelimiterRow(p.At(i + 1)) }

func isDelimiterRow(s string) bool {
	return len(leading(s, "|-:> \t")) == len(s) && strings.Contains(s, "|") && strings.Contains(s, "-")
}

// cells cuts a table row. A line with no pipe has none.
func (p *page) cells(i int) []prose.Span {
	s := p.At(i)
	if !strings.Contains(s, "|") {
		return nil
	}
	var cells []prose.Span
	base, start := p.Lines[i].Body.Start, len(leading(s, "> "))
	if s[start] == '|' {
		start++
	}
	for at := start; at <= len(s); at++ {
		isPipe := at < len(s) && s[at] == '|' && s[at-1] != '\\'
		endsLastCell := at == len(s) && start < at
		if isPipe || endsLastCell {
			cells = append(cells, prose.Span{Start: base + start, End: base + at}.Trim(p.Text))
			start = at + 1
		}
	}
	return cells
}

// itemsBelow finds the lines of the list that stands under a label.
func (l *layout) itemsBelow(f field) []int {
	if !f.alone || f.cell {
		return nil
	}
	label, first := l.Lines[f.line], f.line+1
	if label.Kind != markup.MatterLine && l.Is(first, markup.BlankLine) {
		first++
	}
	// Under a label that is itself an item, or has a value, the list is indented.
	deeper := markup.Bullet(l.At(f.line)) > 0 || !f.value.Empty()
	var items []int
	for i := first; i < l.end && (l.Is(i, markup.TextLine) || l.Is(i, markup.MatterLine)); i++ {
		indented := l.Lines[i].Indent > label.Indent
		isItem := markup.Bullet(l.At(i)) > 0 && (indented || !deeper)
		switch {
		case isItem, indented && label.Kind == markup.MatterLine:
			items = append(items, i)
		case !indented:
			return items
		}
	}
	return items
}
