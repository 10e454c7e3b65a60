package record

import (
	"strings"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// kind says what a line is part of.
type kind uint8

const (
	blank     kind = iota
	words          // the author's own text
	heading        // its text, without the underline
	adornment      // a heading's underline or overline, or the fence of front matter
	rule
	matter // front matter
	quoted
	code
	comment // and link definitions: what a reader of the page does not see
)

// line is one line of a page, without its line end.
type line struct {
	prose.Span
	body   prose.Span // without indentation or trailing space; of a heading, its text
	kind   kind
	indent int
	level  int // of a heading
}

// page is a file cut into lines of known kinds. One scanner for each markup
// fills it in, so that everything after it is the same for all three, and a
// log of thousands of records is read without building a tree for each.
type page struct {
	text   string
	markup adr.Markup
	lines  []line
	// styles are the adornments of reStructuredText headings, by level from 1.
	styles []style
}

type style struct {
	sign     byte
	overline bool
}

func scan(text string, markup adr.Markup) *page {
	p := &page{text: text, markup: markup, lines: make([]line, 0, strings.Count(text, "\n")+1)}
	start := len(text) - len(strings.TrimPrefix(text, prose.BOM))
	for raw := range strings.Lines(text[start:]) {
		p.lines = append(p.lines, cutLine(raw, start))
		start += len(raw)
	}
	first := p.scanMatter()
	switch markup {
	case adr.ReStructuredText:
		p.scanRST(first)
	case adr.AsciiDoc:
		p.scanAdoc(first)
	default:
		p.scanMarkdown(first)
	}
	return p
}

func cutLine(raw string, start int) line {
	raw = strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")
	l := line{Span: prose.Span{Start: start, End: start + len(raw)}}
	margin := leading(raw, " \t")
	l.indent = len(margin) + 3*strings.Count(margin, "\t")
	l.body.Start = start + len(margin)
	l.body.End = l.body.Start + len(strings.TrimRight(raw[len(margin):], " \t\r"))
	if !l.body.Empty() {
		l.kind = words
	}
	return l
}

// at returns the body of a line, or "" beyond either end of the page.
func (p *page) at(i int) string {
	if i < 0 || i >= len(p.lines) {
		return ""
	}
	return p.lines[i].body.Of(p.text)
}

// is reports whether a line is of a kind. Beyond the page, lines are blank.
func (p *page) is(i int, k kind) bool {
	if i < 0 || i >= len(p.lines) {
		return k == blank
	}
	return p.lines[i].kind == k
}

// markUntil gives a kind to the line at first and to those after it, through
// the one that closes the block, and returns the index of that one.
func (p *page) markUntil(first int, k kind, closes func(i int) bool) int {
	p.lines[first].kind = k
	for i := first + 1; i < len(p.lines); i++ {
		p.lines[i].kind = k
		if closes(i) {
			return i
		}
	}
	return len(p.lines) - 1
}

// scanMatter marks YAML or TOML front matter, and returns the first line after it.
func (p *page) scanMatter() int {
	open := 0
	for open < len(p.lines) && p.is(open, blank) {
		open++
	}
	fence := p.at(open)
	if fence != "---" && fence != "+++" {
		return 0
	}
	keyed := false
	for i := open + 1; i < len(p.lines); i++ {
		s := p.at(i)
		switch {
		case s == fence && p.lines[i].indent == 0 && keyed:
			p.markUntil(open, matter, func(j int) bool { return j == i })
			p.lines[open].kind, p.lines[i].kind = adornment, adornment
			return i + 1
		case keyed || s == "" || s[0] == '#':
		case strings.ContainsAny(s, ":=") && strings.IndexByte("*-|>", s[0]) < 0:
			keyed = true
		default:
			return 0 // a page that merely opens with a rule
		}
	}
	return 0
}

// repeats reports whether s is at least n copies of one sign.
func repeats(s string, n int) bool {
	return len(s) >= n && len(leading(s, s[:1])) == len(s)
}

// bullet measures the list marker that starts s, with the space after it.
func bullet(s string) int {
	width := len(leading(s, decimal))
	signs := "-*+"
	if width > 0 {
		signs = ".)"
	}
	if len(s) < width+2 || strings.IndexByte(signs, s[width]) < 0 {
		return 0
	}
	if space := len(s[width+1:]) - len(strings.TrimLeft(s[width+1:], spaces)); space > 0 {
		return width + 1 + space
	}
	return 0
}

const spaces = " \t\u00a0"

// markHeading makes a heading of a line that opens with one to six signs.
func (p *page) markHeading(i int, sign string) bool {
	l, s := &p.lines[i], p.at(i)
	level := len(leading(s, sign))
	// Some keyboards type a no-break space after the sign.
	if space, _ := utf8.DecodeRuneInString(s[level:]); level == 0 || level > 6 || !strings.ContainsRune(spaces, space) {
		return false
	}
	if open := strings.TrimRight(s, sign); len(open) > level && strings.HasSuffix(open, " ") {
		s = open
	}
	l.kind, l.level = heading, level
	l.body = prose.Span{Start: l.body.Start + level, End: l.body.Start + len(s)}.Trim(p.text)
	return true
}
