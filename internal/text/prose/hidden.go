package prose

import (
	"cmp"
	"slices"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"adrbot/internal/text/lazy"
)

// hiddenHTML matches a comment, or an element that strikes, quotes or shows
// code. Left open, each runs to the end of the text that is searched.
var hiddenHTML = lazy.Regexp(`(?is)<!--.*?(?:-->|\z)|<(?:s|del|strike|pre|blockquote)(?:\s[^>]*)?>.*?(?:</(?:s|del|strike|pre|blockquote)>|\z)`)

func (r *reader) findHidden(b *Block, n ast.Node) {
	switch b.Kind {
	case Code, BlockQuote:
		r.hidden = append(r.hidden, b.Lines)
	case HTML:
		r.findHiddenHTML(b.Span)
	case Paragraph, Heading, Cell:
		r.findHiddenInline(n, b.Span.End)
	default:
	}
}

// findHiddenHTML follows an element past the end of its block, since a blank
// line ends a block of HTML and not what that block opened.
func (r *reader) findHiddenHTML(block Span) {
	for at := max(block.Start, r.htmlEnd); at < block.End; at = r.htmlEnd {
		m := hiddenHTML().FindStringIndex(r.doc.Text[at:block.End])
		if m == nil {
			return
		}
		start := at + m[0]
		r.htmlEnd = start + hiddenHTML().FindStringIndex(r.doc.Text[start:])[1]
		r.hidden = append(r.hidden, Span{start, r.htmlEnd})
	}
}

func (r *reader) findHiddenInline(parent ast.Node, blockEnd int) {
	text := r.doc.Text
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *gfm.Strikethrough:
			r.hidden = append(r.hidden, Span{r.position(n), r.struckEnd(n, blockEnd)})
		case *ast.RawHTML:
			tag := Span{r.offset(n.Segments.At(0).Start), r.offset(n.Segments.At(n.Segments.Len() - 1).Stop)}
			if len(r.hidden) > 0 && r.hidden[len(r.hidden)-1].Contains(tag) {
				continue
			}
			if m := hiddenHTML().FindStringIndex(tag.Of(text)); m != nil && m[0] == 0 {
				m = hiddenHTML().FindStringIndex(text[tag.Start:max(blockEnd, tag.End)])
				r.hidden = append(r.hidden, Span{tag.Start, tag.Start + m[1]})
			}
		default:
			r.findHiddenInline(n, blockEnd)
		}
	}
}

// struckEnd finds the end of the tildes that close struck-through text.
func (r *reader) struckEnd(n ast.Node, blockEnd int) int {
	text := r.doc.Text
	last := n
	for last.LastChild() != nil {
		last = last.LastChild()
	}
	end := r.position(last)
	if words, ok := last.(*ast.Text); ok {
		end = r.offset(words.Segment.Stop)
	}
	for end < blockEnd && text[end] != '~' {
		end++
	}
	for end < blockEnd && text[end] == '~' {
		end++
	}
	return end
}

// merged sorts spans and joins those that overlap.
func merged(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var out []Span
	for _, s := range spans {
		if n := len(out); n > 0 && s.Start < out[n-1].End {
			out[n-1].End = max(out[n-1].End, s.End)
		} else if !s.Empty() {
			out = append(out, s)
		}
	}
	return out
}
