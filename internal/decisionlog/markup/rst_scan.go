package markup

import (
	"math"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
)

func (p *Page) scanRST(first int) {
	// What an indented line belongs to, and how far in a list item's own text may stand.
	indented, margin := QuotedLine, 0
	for i := first; i < len(p.Lines); i++ {
		l, s := &p.Lines[i], p.At(i)
		switch {
		case l.Kind != TextLine:
		case p.markRSTHeading(i):
			indented = QuotedLine
		case l.Indent > 0:
			l.Kind = indented
			if indented == TextLine && l.Indent > margin && !p.Is(i-1, TextLine) {
				l.Kind = QuotedLine // inside a list item
			}
		case isAdornment(s) && len(s) >= 4 && p.Is(i-1, BlankLine) && p.Is(i+1, BlankLine):
			l.Kind = RuleLine
		case strings.HasPrefix(s, ".. list-table::"):
			l.Kind, indented, margin = CommentLine, TextLine, math.MaxInt
		case strings.HasPrefix(s, ".. ") && strings.Contains(s, "::"):
			l.Kind, indented = CodeLine, CodeLine
		case s == ".." || strings.HasPrefix(s, ".. "):
			l.Kind, indented = CommentLine, CommentLine
		case strings.HasSuffix(s, "::"):
			indented = CodeLine
		case Bullet(s) > 0:
			indented, margin = TextLine, Bullet(s)+2
		case s[0] == ':' || !p.Is(i+1, BlankLine) && p.Lines[i+1].Indent > 0:
			indented, margin = TextLine, math.MaxInt
		default:
			indented = QuotedLine
		}
	}
}

func isAdornment(s string) bool {
	return repeats(s, 3) && strings.IndexByte("=-~^\"'`#*+_:.", s[0]) >= 0
}

// markRSTHeading marks a line that is underlined. Levels go by the order in
// which the styles first appear.
func (p *Page) markRSTHeading(i int) bool {
	under := p.At(i + 1)
	if !isAdornment(under) || p.Lines[i+1].Indent > 0 || isAdornment(p.At(i)) {
		return false
	}
	s := Adornment{under[0], p.At(i-1) == under && p.Is(i-1, TextLine)}
	if p.Lines[i].Indent > 0 && !s.Overline {
		return false
	}
	if !slices.Contains(p.Adornments, s) {
		p.Adornments = append(p.Adornments, s)
	}
	p.Lines[i].Kind, p.Lines[i].Level = HeadingLine, slices.Index(p.Adornments, s)+1
	p.Lines[i+1].Kind = AdornmentLine
	if s.Overline {
		p.Lines[i-1].Kind = AdornmentLine
	}
	return true
}

var (
	rstLink = lazy.Regexp("`([^`<]+?)\\s*<([^`>]+)>`__?")
	// An escaped space only parts markup from the word beside it.
	rstSigns = strings.NewReplacer("``", "`", `\\`, `\\`, `\ `, "")
)

func rstToMarkdown(text string) string {
	return rstSigns.Replace(rstLink().ReplaceAllString(text, "[$1]($2)"))
}
