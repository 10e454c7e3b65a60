package markup

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// Style is a markup, as one log writes it. The zero Style is Markdown.
type Style struct {
	Markup adr.Markup
	// Adornments are those of reStructuredText headings, from level 1.
	Adornments []Adornment
}

// Adornment is the line under a reStructuredText heading.
type Adornment struct {
	Mark     byte
	Overline bool
}

// dialect is what differs between the markups that Markdown is converted to.
type dialect interface {
	heading(level int, text string) string
	rule() string
	// line joins the pieces of a paragraph or a heading.
	line(pieces []piece) string
	// paragraph keeps a line from opening or closing any other kind of block.
	paragraph(line string) string
	quote(blocks string, afterList bool) string
	item(ordered bool, depth int, blocks []string) string
}

func (s Style) dialect() dialect {
	if newDialect := languageOf(s.Markup).dialect; newDialect != nil {
		return newDialect(s)
	}
	return nil
}

var (
	blockParser = goldmark.DefaultParser()
	// inlineParser knows no blocks, so that "7. Use pgx" is not a list.
	inlineParser = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...))

	ruleLine   = lazy.Regexp(`^(?:---+|\*\*\*+|___+)\s*$`)
	closesLine = lazy.Regexp(`(?:^|\s)#+$`)
)

// Heading writes a heading whose text is in the style already.
func (s Style) Heading(level int, text string) string {
	if d := s.dialect(); d != nil {
		return d.heading(level, text)
	}
	if closesLine().MatchString(text) {
		text = text[:len(text)-1] + `\#` // Markdown would drop the hashes
	}
	return strings.Repeat("#", level) + " " + text
}

// Inline converts words, and keeps the space after them.
func (s Style) Inline(markdown string) string {
	d := s.dialect()
	if d == nil {
		return markdown
	}
	source := []byte(markdown)
	return d.line(pieces(inlineParser.Parse(gtext.NewReader(source)), source)) + trailingSpace(markdown)
}

func trailingSpace(text string) string { return text[len(strings.TrimRight(text, " ")):] }

// Line converts one line of a template's body.
func (s Style) Line(markdown string) string {
	d := s.dialect()
	switch {
	case d == nil:
		return markdown
	case ruleLine().MatchString(markdown):
		return d.rule()
	}
	return s.Blocks(markdown) + trailingSpace(markdown)
}

// Blocks converts paragraphs, lists and block quotes.
func (s Style) Blocks(markdown string) string {
	d := s.dialect()
	if d == nil {
		return markdown
	}
	w := writer{d, []byte(markdown)}
	return strings.Join(w.children(blockParser.Parse(gtext.NewReader(w.source)), 0), "\n\n")
}

type writer struct {
	dialect
	source []byte
}

// children converts the blocks inside a node, which is depth lists deep.
func (w writer) children(parent ast.Node, depth int) []string {
	var blocks []string
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.List:
			blocks = append(blocks, w.list(n, depth+1))
		case *ast.Blockquote:
			_, afterList := n.PreviousSibling().(*ast.List)
			blocks = append(blocks, w.quote(strings.Join(w.children(n, 0), "\n\n"), afterList))
		default:
			if text := w.line(pieces(n, w.source)); text != "" {
				blocks = append(blocks, w.paragraph(text))
			}
		}
	}
	return blocks
}

func (w writer) list(list *ast.List, depth int) string {
	var items []string
	between := "\n"
	for n := list.FirstChild(); n != nil; n = n.NextSibling() {
		item := w.item(list.IsOrdered(), depth, w.children(n, depth))
		if strings.Contains(item, "\n") {
			between = "\n\n"
		}
		items = append(items, item)
	}
	return strings.Join(items, between)
}
