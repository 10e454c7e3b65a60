package record

import (
	"strings"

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
	s := p.lines[i].body
	if p.is(i, quoted) {
		s.Start += len(leading(s.Of(p.text), "> "))
	}
	if p.is(i, matter) {
		return p.matterField(fields, i)
	}
	if first, _, piped := strings.Cut(s.Of(p.text), "|"); piped && (!strings.ContainsAny(first, ":：") || p.overDelimiter(i)) {
		return p.cellFields(fields, i)
	}
	s.Start += bullet(s.Of(p.text))
	label, width := readLabel(s.Of(p.text))
	if width > 0 && isLetter(p.at(i)[0]) && p.midSentence(i) {
		return fields
	}
	for alone := true; width > 0; alone = false {
		value := prose.Span{Start: s.Start + width, End: s.End}
		end, next := nextLabel(value.Of(p.text))
		value.End, s.Start = value.Start+end, value.Start+next
		if t := LabelTopic(label); t != unknown {
			fields = append(fields, field{topic: t, line: i, value: value.Trim(p.text), alone: alone && s.Empty()})
		}
		label, width = readLabel(s.Of(p.text))
	}
	return fields
}

// readLabel reads "Key:", "**Key:**", "**Key**:", "**Key**", ":Key:" or "Key::"
// at the start of s. The width is 0 when there is none.
func readLabel(s string) (label string, width int) {
	open := leading(s, "*_")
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
	if !strings.ContainsAny(s, ":：") {
		return len(s), len(s)
	}
	for i := 1; i < len(s); i++ {
		if s[i-1] != ' ' && s[i-1] != '>' {
			continue
		}
		label, width := readLabel(s[i:])
		if width == 0 || !strings.ContainsAny(s[i:i+width], ":：") {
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
	s := p.at(i)
	colon := strings.IndexAny(s, ":=")
	if colon <= 0 || s[0] == '#' || s[0] == '-' || p.lines[i].indent > 0 {
		return fields
	}
	t := LabelTopic(s[:colon])
	if t == unknown {
		return fields
	}
	value := prose.Span{Start: p.lines[i].body.Start + colon + 1, End: p.lines[i].body.End}
	return append(fields, field{topic: t, line: i, value: p.scalar(value), alone: true})
}

func (p *page) scalar(value prose.Span) prose.Span {
	value = value.Trim(p.text)
	s := value.Of(p.text)
	switch {
	case s == "" || s[0] == '#' || s[0] == '>' || s[0] == '|':
		value.End = value.Start
	case s[0] == '"' || s[0] == '\'':
		if end := closingQuote(s); end > 0 {
			value.End = value.Start + end
		}
		value.Start++
	case strings.Contains(s, " #"):
		value.End = value.Start + strings.Index(s, " #")
	}
	return value.Trim(p.text)
}

func closingQuote(s string) int {
	for i := 1; i < len(s); i++ {
		switch {
		case s[0] == '"' && s[i] == '\\', s[0] == '\'' && strings.HasPrefix(s[i:], "''"):
			i++
		case s[i] == s[0]:
			return i
		}
	}
	return -1
}

// cellFields reads a table that has its labels down the side or across the top.
func (p *page) cellFields(fields []field, i int) []field {
	cells := p.cells(i)
	across := p.overDelimiter(i) && p.labelsAcross(cells)
	for n, cell := range cells {
		f := field{topic: LabelTopic(cell.Of(p.text)), line: i, cell: true}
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
	if len(header) != 2 || LabelTopic(header[0].Of(p.text)) == unknown {
		return true
	}
	second := header[1].Of(p.text)
	if status, _ := leadingStatus(second); status != "" || findDate(second) != "" {
		return false
	}
	return LabelTopic(header[0].Of(p.text)) != OnTitle || LabelTopic(second) != unknown
}

func (p *page) overDelimiter(i int) bool { return isDelimiterRow(p.at(i + 1)) }

func isDelimiterRow(s string) bool {
	return len(leading(s, "|-:> \t")) == len(s) && strings.Contains(s, "|") && strings.Contains(s, "-")
}

// cells cuts a table row. A line with no pipe has none.
func (p *page) cells(i int) []prose.Span {
	s := p.at(i)
	if !strings.Contains(s, "|") {
		return nil
	}
	var cells []prose.Span
	base, start := p.lines[i].body.Start, len(leading(s, "> "))
	if s[start] == '|' {
		start++
	}
	for at := start; at <= len(s); at++ {
		isPipe := at < len(s) && s[at] == '|' && s[at-1] != '\\'
		endsLastCell := at == len(s) && start < at
		if isPipe || endsLastCell {
			cells = append(cells, prose.Span{Start: base + start, End: base + at}.Trim(p.text))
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
	label, first := l.lines[f.line], f.line+1
	if label.kind != matter && l.is(first, blank) {
		first++
	}
	// Under a label that is itself an item, or has a value, the list is indented.
	deeper := bullet(l.at(f.line)) > 0 || !f.value.Empty()
	var items []int
	for i := first; i < l.end && (l.is(i, words) || l.is(i, matter)); i++ {
		indented := l.lines[i].indent > label.indent
		isItem := bullet(l.at(i)) > 0 && (indented || !deeper)
		switch {
		case isItem, indented && label.kind == matter:
			items = append(items, i)
		case !indented:
			return items
		}
	}
	return items
}
