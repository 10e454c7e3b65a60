package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/lazy"
)

// asciiDocBlocks gives the kind of a delimited block by the sign of its fence.
var asciiDocBlocks = map[byte]LineKind{'-': CodeLine, '.': CodeLine, '+': CodeLine, '/': CommentLine, '_': QuotedLine}

func (p *Page) scanADoc(first int) {
	for i := first; i < len(p.Lines); i++ {
		l, s := &p.Lines[i], p.At(i)
		if l.Kind != TextLine {
			continue
		}
		isAttributeList := s[0] == '[' && strings.HasSuffix(s, "]")
		isBlockMacro := strings.Contains(s, "::") && strings.HasSuffix(s, "[]")
		switch block, delimits := asciiDocBlocks[s[0]]; {
		case p.markHeading(i, "=") || p.markHeading(i, "#") || p.markTwoLineHeading(i):
		case delimits && repeats(s, 4):
			i = p.markUntil(i, block, func(j int) bool { return p.At(j) == s })
		case strings.HasPrefix(s, "```"):
			i = p.markUntil(i, CodeLine, func(j int) bool { return p.At(j) == "```" })
		case strings.HasPrefix(s, "//") || isAttributeList || isBlockMacro:
			l.Kind = CommentLine
		case s == "'''" || s == "---" || s == "***":
			l.Kind = RuleLine
		case s[0] == '>':
			l.Kind = QuotedLine
		}
	}
}

// markTwoLineHeading marks AsciiDoc's older kind of heading, which differs
// from text above a delimited block only by its underline's length.
func (p *Page) markTwoLineHeading(i int) bool {
	s, under := p.At(i), p.At(i+1)
	if !repeats(under, 3) || p.Is(i-1, TextLine) || !opensWithWord(s) {
		return false
	}
	level, excess := strings.IndexByte("=-~^", under[0])+1, len(under)-utf8.RuneCountInString(s)
	if level == 0 || excess < -1 || excess > 1 {
		return false
	}
	p.Lines[i].Kind, p.Lines[i].Level, p.Lines[i+1].Kind = HeadingLine, level, AdornmentLine
	return true
}

func opensWithWord(s string) bool {
	first := rune(s[0])
	return first < utf8.RuneSelf && (unicode.IsLetter(first) || unicode.IsDigit(first))
}

var (
	asciiDocLink    = lazy.Regexp(`(?:link:|xref:|\b(https?:))([^\s\[]+)\[([^\]]*)\]`)
	asciiDocLiteral = lazy.Regexp("`+\\+([^`]+)\\+`+")
)

func asciiDocToMarkdown(text string) string {
	text = asciiDocLiteral().ReplaceAllString(asciiDocLink().ReplaceAllString(text, "[$3]($1$2)"), "`$1`")
	return strings.ReplaceAll(text, "{empty}", "")
}
