package prose

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	gtext "github.com/yuin/goldmark/text"
)

// BOM is the byte-order mark that some editors put at the start of a file.
const BOM = "\ufeff"

var markdown = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Parser()

// Parse reads text as GitHub-flavoured Markdown. The name is for messages.
// The only error is a *LimitError.
func Parse(name, text string) (*Document, error) {
	if err := checkLimits(name, text); err != nil {
		return nil, err
	}
	doc := &Document{Name: name, Text: text, lineStarts: lineStarts(text)}
	start := len(text) - len(strings.TrimPrefix(text, BOM))
	if matter, found := FindMatter(text); found {
		doc.Blocks = append(doc.Blocks, &Block{Kind: FrontMatter, Span: matter.Body, Lines: matter.Lines})
		start = matter.Lines.End
	}
	r := reader{doc: doc, start: start}
	doc.Blocks = append(doc.Blocks, r.children(markdown.Parse(gtext.NewReader([]byte(text[start:]))))...)
	doc.Hidden = merged(r.hidden)
	return doc, nil
}

// reader turns goldmark's tree into blocks.
type reader struct {
	doc    *Document
	start  int // where in the text goldmark's offsets count from
	hidden []Span
	// htmlEnd is the end of the last text that a block of HTML hid.
	htmlEnd int
}

var kinds = map[ast.NodeKind]Kind{
	ast.KindParagraph: Paragraph, ast.KindTextBlock: Paragraph, ast.KindHeading: Heading,
	ast.KindList: List, ast.KindListItem: Item, ast.KindBlockquote: BlockQuote,
	ast.KindCodeBlock: Code, ast.KindFencedCodeBlock: Code, ast.KindHTMLBlock: HTML, ast.KindThematicBreak: Rule,
	gfm.KindTable: Table, gfm.KindTableHeader: Row, gfm.KindTableRow: Row, gfm.KindTableCell: Cell,
}

func (r *reader) children(parent ast.Node) []*Block {
	var blocks []*Block
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		kind, known := kinds[n.Kind()]
		if known && (kind != Paragraph || n.Lines().Len() > 0) {
			blocks = append(blocks, r.block(n, kind))
		}
	}
	return blocks
}

func (r *reader) block(n ast.Node, kind Kind) *Block {
	text := r.doc.Text
	at := r.position(n)
	b := &Block{Kind: kind, Span: Span{at, at}, Children: r.children(n)}
	if lines := n.Lines(); lines.Len() > 0 {
		b.Span = Span{r.offset(lines.At(0).Start), r.offset(lines.At(lines.Len() - 1).Stop)}
	}
	if html, ok := n.(*ast.HTMLBlock); ok && html.HasClosure() {
		b.Span.End = r.offset(html.ClosureLine.Stop)
	}
	if kind != Code {
		b.Span = b.Span.Trim(text)
	}
	end := b.Span.End
	for i, child := range b.Children {
		if i == 0 {
			b.Span = child.Span
		}
		b.Span.End, end = max(b.Span.End, child.Span.End), max(end, child.Lines.End)
	}
	b.Lines = Span{min(at, b.Span.Start), end}.WholeLines(text)
	b.Lines.Start = max(b.Lines.Start, r.start)
	if heading, ok := n.(*ast.Heading); ok {
		b.Level = heading.Level
	}
	r.addClosingLine(b, n, at)
	r.findHidden(b, n)
	return b
}

// position is where a node starts. Cells that pad a short row have no place of
// their own.
func (r *reader) position(n ast.Node) int {
	for n.Pos() < 0 && n.Parent() != nil {
		n = n.Parent()
	}
	return r.offset(max(n.Pos(), 0))
}

func (r *reader) offset(i int) int { return min(r.start+i, len(r.doc.Text)) }

// addClosingLine takes in the line that goldmark leaves out of a block: a
// closing fence, a heading's underline, or the delimiter row of an empty table.
func (r *reader) addClosingLine(b *Block, n ast.Node, at int) {
	text := r.doc.Text
	if b.Lines.End == len(text) {
		return
	}
	next := Span{b.Lines.End, b.Lines.End}.WholeLines(text)
	line := strings.Trim(next.Of(text), "> \t\r\n")
	closes := false
	switch {
	case n.Kind() == ast.KindFencedCodeBlock:
		closes = len(line) >= 3 && strings.Trim(line, "`~") == ""
	case b.Kind == Heading:
		closes = at == b.Span.Start && !b.Span.Empty()
	case b.Kind == Table:
		closes = len(b.Children) == 1
	}
	if closes {
		b.Lines.End = next.End
	}
}
