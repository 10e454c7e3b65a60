package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"adrbot/internal/text/prose"
)

type kind int

const (
	words kind = iota
	code
	emphasis
	strong
	link
)

// piece is a run of inline text. Pieces do not nest, since reStructuredText's
// cannot.
type piece struct {
	kind   kind
	text   string // unescaped
	target string
}

func pieces(parent ast.Node, source []byte) []piece {
	var all []piece
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		for _, p := range piecesOf(n, source) {
			if p.kind != words {
				p.text = prose.Flatten(p.text)
			}
			if last := len(all) - 1; p.kind == words && last >= 0 && all[last].kind == words {
				all[last].text += p.text
			} else if p.text != "" || p.kind == link {
				all = append(all, p)
			}
		}
	}
	return all
}

func piecesOf(n ast.Node, source []byte) []piece {
	switch n := n.(type) {
	case *ast.Text:
		text := n.Value(source)
		if !n.IsRaw() {
			text = unescape(text)
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			return []piece{{text: oneLine(text) + " "}}
		}
		return []piece{{text: oneLine(text)}}
	case *ast.CodeSpan:
		return []piece{{kind: code, text: textOf(n, source)}}
	case *ast.Emphasis:
		inner := pieces(n, source)
		if len(inner) == 1 && inner[0].kind == words {
			inner[0].kind = map[int]kind{1: emphasis, 2: strong}[n.Level]
		}
		return inner
	case *ast.Link:
		return []piece{{link, textOf(n, source), address(n.Destination)}}
	case *ast.Image:
		return []piece{{link, textOf(n, source), address(n.Destination)}}
	case *ast.AutoLink:
		return []piece{{text: string(n.URL(source))}}
	}
	return pieces(n, source)
}

func textOf(n ast.Node, source []byte) string {
	var text strings.Builder
	for _, p := range pieces(n, source) {
		text.WriteString(p.text)
	}
	return text.String()
}

func unescape(text []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
}

// oneLine undoes the line break that a character reference can spell.
func oneLine(text []byte) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, string(text))
}

// address escapes every sign with which a target could end its link early.
func address(destination []byte) string { return string(util.URLEscape(destination, true)) }
