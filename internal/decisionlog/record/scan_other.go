package record

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

func (p *page) scanRST(first int) {
	// What an indented line belongs to, and how far in a list item's own text may stand.
	indented, margin := quoted, 0
	for i := first; i < len(p.lines); i++ {
		l, s := &p.lines[i], p.at(i)
		switch {
		case l.kind != words:
		case p.markRSTHeading(i):
			indented = quoted
		case l.indent > 0:
			l.kind = indented
			if indented == words && l.indent > margin && !p.is(i-1, words) {
				l.kind = quoted // inside a list item
			}
		case isAdornment(s) && len(s) >= 4 && p.is(i-1, blank) && p.is(i+1, blank):
			l.kind = rule
		case strings.HasPrefix(s, ".. list-table::"):
			l.kind, indented, margin = comment, words, math.MaxInt
		case strings.HasPrefix(s, ".. ") && strings.Contains(s, "::"):
			l.kind, indented = code, code
		case s == ".." || strings.HasPrefix(s, ".. "):
			l.kind, indented = comment, comment
		case strings.HasSuffix(s, "::"):
			indented = code
		case bullet(s) > 0:
			indented, margin = words, bullet(s)+2
		case s[0] == ':' || !p.is(i+1, blank) && p.lines[i+1].indent > 0:
			indented, margin = words, math.MaxInt
		default:
			indented = quoted
		}
	}
}

func isAdornment(s string) bool {
	return repeats(s, 3) && strings.IndexByte("=-~^\"'`#*+_:.", s[0]) >= 0
}

// markRSTHeading marks a line that is underlined. Levels go by the order in
// which the styles first appear.
func (p *page) markRSTHeading(i int) bool {
	under := p.at(i + 1)
	if !isAdornment(under) || p.lines[i+1].indent > 0 || isAdornment(p.at(i)) {
		return false
	}
	s := style{under[0], p.at(i-1) == under && p.is(i-1, words)}
	if p.lines[i].indent > 0 && !s.overline {
		return false
	}
	if !slices.Contains(p.styles, s) {
		p.styles = append(p.styles, s)
	}
	p.lines[i].kind, p.lines[i].level = heading, slices.Index(p.styles, s)+1
	p.lines[i+1].kind = adornment
	if s.overline {
		p.lines[i-1].kind = adornment
	}
	return true
}

var asciiDocBlocks = map[byte]kind{'-': code, '.': code, '+': code, '/': comment, '_': quoted}

func (p *page) scanAdoc(first int) {
	for i := first; i < len(p.lines); i++ {
		l, s := &p.lines[i], p.at(i)
		if l.kind != words {
			continue
		}
		isAttributeList := s[0] == '[' && strings.HasSuffix(s, "]")
		isBlockMacro := strings.Contains(s, "::") && strings.HasSuffix(s, "[]")
		switch block, delimits := asciiDocBlocks[s[0]]; {
		case p.markHeading(i, "=") || p.markHeading(i, "#") || p.markTwoLineHeading(i):
		case delimits && repeats(s, 4):
			i = p.markUntil(i, block, func(j int) bool { return p.at(j) == s })
		case strings.HasPrefix(s, "```"):
			i = p.markUntil(i, code, func(j int) bool { return p.at(j) == "```" })
		case strings.HasPrefix(s, "//") || isAttributeList || isBlockMacro:
			l.kind = comment
		case s == "'''" || s == "---" || s == "***":
			l.kind = rule
		case s[0] == '>':
			l.kind = quoted
		}
	}
}

// markTwoLineHeading marks AsciiDoc's older kind of heading, which differs
// from text above a delimited block only by its underline's length.
func (p *page) markTwoLineHeading(i int) bool {
	s, under := p.at(i), p.at(i+1)
	if !repeats(under, 3) || p.is(i-1, words) || !isLetter(s[0]) && !isDigit(s[0]) {
		return false
	}
	level, excess := strings.IndexByte("=-~^", under[0])+1, len(under)-utf8.RuneCountInString(s)
	if level == 0 || excess < -1 || excess > 1 {
		return false
	}
	p.lines[i].kind, p.lines[i].level, p.lines[i+1].kind = heading, level, adornment
	return true
}
