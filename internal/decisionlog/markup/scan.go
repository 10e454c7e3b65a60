package markup

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// LineKind says what a line is part of.
type LineKind uint8

// The kinds of line.
const (
	BlankLine     LineKind = iota
	TextLine               // the author's own words
	HeadingLine            // a heading's text, without its underline
	AdornmentLine          // a heading's underline or overline, or a fence of front matter
	RuleLine               // a horizontal rule
	MatterLine             // front matter
	QuotedLine             // in a block quote
	CodeLine               // in a code block
	CommentLine            // what a reader of the page does not see: comments, and link definitions
)

// Line is one line of a page, without its line end.
type Line struct {
	prose.Span
	// Body leaves out the indentation and trailing space. Of a heading, it is the text.
	Body   prose.Span
	Kind   LineKind
	Indent int
	Level  int // of a heading
}

// Page is a file cut into lines of known kinds. It is flat, so that a log of
// thousands of records is read without building a tree for each.
type Page struct {
	Text   string
	Markup adr.Markup
	Lines  []Line
	// Adornments are those of its reStructuredText headings, from level 1.
	Adornments []Adornment
}

// Scan cuts a text into lines, and says what each is. It never fails.
func Scan(text string, markup adr.Markup) *Page {
	p := spare.Get().(*Page) //nolint:forcetypeassert // it holds nothing else
	*p = Page{Text: text, Markup: markup, Lines: slices.Grow(p.Lines[:0], strings.Count(text, "\n")+1)}
	start := len(text) - len(strings.TrimPrefix(text, prose.BOM))
	for raw := range strings.Lines(text[start:]) {
		p.Lines = append(p.Lines, cutLine(raw, start))
		start += len(raw)
	}
	languageOf(markup).scan(p, p.markMatter())
	return p
}

// spare holds released pages. A page's lines take more memory than its text.
var spare = sync.Pool{New: func() any { return new(Page) }}

// Release lets a later scan reuse the page's memory. It is optional, and the
// page must not be used after it.
func (p *Page) Release() { spare.Put(p) }

func cutLine(raw string, start int) Line {
	raw = strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")
	l := Line{Span: prose.Span{Start: start, End: start + len(raw)}}
	first, end := 0, len(raw)
	for ; first < end && (raw[first] == ' ' || raw[first] == '\t'); first++ {
		l.Indent++
		if raw[first] == '\t' {
			l.Indent += 3
		}
	}
	for end > first && (raw[end-1] == ' ' || raw[end-1] == '\t' || raw[end-1] == '\r') {
		end--
	}
	l.Body = prose.Span{Start: start + first, End: start + end}
	if !l.Body.Empty() {
		l.Kind = TextLine
	}
	return l
}

// At returns the body of a line, or "" beyond either end of the page.
func (p *Page) At(i int) string {
	if i < 0 || i >= len(p.Lines) {
		return ""
	}
	return p.Lines[i].Body.Of(p.Text)
}

// Is reports whether a line is of a kind. Beyond the page, lines are blank.
func (p *Page) Is(i int, k LineKind) bool {
	if i < 0 || i >= len(p.Lines) {
		return k == BlankLine
	}
	return p.Lines[i].Kind == k
}

// markUntil gives a kind to the line at first and to those after it, through
// the one that closes the block, and returns the index of that one.
func (p *Page) markUntil(first int, k LineKind, closes func(i int) bool) int {
	p.Lines[first].Kind = k
	for i := first + 1; i < len(p.Lines); i++ {
		p.Lines[i].Kind = k
		if closes(i) {
			return i
		}
	}
	return len(p.Lines) - 1
}

// markMatter marks any front matter, and returns the first line after it.
func (p *Page) markMatter() int {
	matter, found := prose.FindMatter(p.Text)
	i := 0
	for ; found && i < len(p.Lines) && p.Lines[i].Start < matter.Lines.End; i++ {
		switch l := &p.Lines[i]; {
		case matter.Body.Start <= l.Start && l.Start < matter.Body.End:
			l.Kind = MatterLine
		case l.Kind != BlankLine:
			l.Kind = AdornmentLine
		}
	}
	return i
}

// leading returns the start of s that is made only of some ASCII characters.
func leading(s, set string) string { return s[:len(s)-len(strings.TrimLeft(s, set))] }

// repeats reports whether s is at least n copies of one sign.
func repeats(s string, n int) bool {
	return len(s) >= n && len(leading(s, s[:1])) == len(s)
}

// Bullet measures the list marker that starts s, with the space after it.
// A bullet that was pasted from a word processor counts too.
func Bullet(s string) int {
	sign, size := utf8.DecodeRuneInString(s)
	if size > 1 && strings.ContainsRune(prose.BulletSigns, sign) {
		return len(s) - len(strings.TrimLeft(s[size:], spaces))
	}
	if sign < '*' || sign > '9' { // every other marker opens with a character in this range
		return 0
	}
	width := 0
	for width < len(s) && '0' <= s[width] && s[width] <= '9' {
		width++
	}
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
func (p *Page) markHeading(i int, sign string) bool {
	l, s := &p.Lines[i], p.At(i)
	level := len(leading(s, sign))
	if level == 0 || level > 6 {
		return false
	}
	// Some keyboards type a no-break space after the sign.
	if space, _ := utf8.DecodeRuneInString(s[level:]); !strings.ContainsRune(spaces, space) {
		return false
	}
	if open := strings.TrimRight(s, sign); len(open) > level && strings.HasSuffix(open, " ") {
		s = open
	}
	l.Kind, l.Level = HeadingLine, level
	l.Body = prose.Span{Start: l.Body.Start + level, End: l.Body.Start + len(s)}.Trim(p.Text)
	return true
}
