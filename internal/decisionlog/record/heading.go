package record

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
)

func (l *layout) underlinesSections() bool {
	return slices.ContainsFunc(l.sections, func(s section) bool { return s.level == l.level && l.Is(s.line+1, markup.AdornmentLine) })
}

// heading writes a heading in the page's markup. Underlined asks for Markdown's older form.
func (p *page) heading(text string, level int, underlined bool, eol string) string {
	if p.Markup == adr.Markdown {
		level = min(level, 6)
		if underlined && level <= 2 {
			return text + eol + strings.Repeat("=-"[level-1:level], max(utf8.RuneCountInString(text), 3))
		}
	}
	return strings.ReplaceAll(markup.Style{Markup: p.Markup, Adornments: p.Adornments}.Heading(level, text), "\n", eol)
}
