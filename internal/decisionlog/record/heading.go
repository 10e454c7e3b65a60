package record

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrbot/internal/adr"
)

func (l *layout) underlinesSections() bool {
	return slices.ContainsFunc(l.sections, func(s section) bool { return s.level == l.level && l.is(s.line+1, adornment) })
}

// heading writes a heading in the page's markup.
func (p *page) heading(text string, level int, underlined bool, eol string) string {
	under := func(sign byte) string { return strings.Repeat(string(sign), max(utf8.RuneCountInString(text), 3)) }
	switch {
	case p.markup == adr.ReStructuredText:
		s := p.styleAt(level)
		if s.overline {
			return under(s.sign) + eol + text + eol + under(s.sign)
		}
		return text + eol + under(s.sign)
	case p.markup == adr.AsciiDoc:
		return strings.Repeat("=", level) + " " + text
	case underlined && level <= 2:
		return text + eol + under("=-"[level-1])
	}
	return strings.Repeat("#", min(level, 6)) + " " + text
}

// styleAt gives a level its style, taking unused ones for levels that the page lacks.
func (p *page) styleAt(level int) style {
	styles := slices.Clone(p.styles)
	for _, sign := range []byte(`=-~^"'+#*`) {
		if s := (style{sign: sign}); !slices.Contains(styles, s) {
			styles = append(styles, s)
		}
	}
	return styles[min(level, len(styles))-1]
}
