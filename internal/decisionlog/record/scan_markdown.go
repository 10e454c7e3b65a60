package record

import (
	"regexp"
	"strings"

	"adrbot/internal/text/prose"
)

var (
	htmlHeading    = regexp.MustCompile(`(?i)^<h([1-6])(?:\s[^>]*)?>(.+)</h[1-6]>$`)
	linkDefinition = regexp.MustCompile(`^\[([^\]^][^\]]*)\]:\s*<?([^\s>]+)>?(?:\s+["'(].*)?$`)
)

func (p *page) scanMarkdown(first int) {
	inList := false
	for i := first; i < len(p.lines); i++ {
		l, s := &p.lines[i], p.at(i)
		if l.kind == blank {
			continue
		}
		if l.indent >= 4 && !inList && !p.is(i-1, words) {
			l.kind = code
			continue
		}
		continuesItem := l.indent > 0 || p.is(i-1, words) && s[0] != '#'
		inList = bullet(s) > 0 || inList && continuesItem
		if last, hidden := p.markHidden(i); hidden {
			i = last
			continue
		}
		p.markMarkdownLine(i)
		i = p.markRunOnComment(i)
	}
}

// markRunOnComment marks the further lines of a comment that opens inside a
// paragraph, and returns the last.
func (p *page) markRunOnComment(i int) int {
	_, after, opens := strings.Cut(p.at(i), "<!--")
	if !opens || !p.is(i, words) || strings.Contains(after, "-->") || strings.Contains(after, "`") {
		return i
	}
	for last := i + 1; p.is(last, words) && p.lines[last].Start-p.lines[i].End < longestValue; last++ {
		if strings.Contains(p.at(last), "-->") {
			for j := i + 1; j <= last; j++ {
				p.lines[j].kind = comment
			}
			return last
		}
	}
	return i
}

// markHidden marks the code block or comment that opens on a line, and returns
// its last line.
func (p *page) markHidden(i int) (last int, found bool) {
	s := p.at(i)
	marker := bullet(s)
	if fence := openingFence(s[marker:]); fence != "" {
		deepest := p.lines[i].indent + marker + 3
		return p.markUntil(i, code, func(j int) bool {
			return strings.HasPrefix(p.at(j), fence) && repeats(p.at(j), 3) && p.lines[j].indent <= deepest
		}), true
	}
	for _, block := range [...]struct {
		open, end string
		kind      kind
	}{{"<!--", "-->", comment}, {"<pre", "</pre>", code}, {"<blockquote", "</blockquote>", quoted}, {"{/*", "*/}", comment}} {
		if !strings.HasPrefix(s, block.open) {
			continue
		}
		if strings.Contains(s, block.end) {
			p.lines[i].kind = block.kind
			return i, true
		}
		return p.markUntil(i, block.kind, func(j int) bool { return strings.Contains(p.at(j), block.end) }), true
	}
	return i, false
}

func openingFence(s string) string {
	if !strings.HasPrefix(s, "```") && !strings.HasPrefix(s, "~~~") {
		return ""
	}
	fence := leading(s, s[:1])
	if s[0] == '`' && strings.Contains(s[len(fence):], "`") {
		return "" // a code span
	}
	return fence
}

func (p *page) markMarkdownLine(i int) {
	l, s := &p.lines[i], p.at(i)
	switch {
	case l.indent < 4 && p.markHeading(i, "#"):
	case p.underlines(i):
		l.kind = adornment
		p.lines[i-1].kind, p.lines[i-1].level = heading, strings.IndexByte("=-", s[0])+1
	case isRule(s):
		l.kind = rule
	case strings.HasPrefix(s[bullet(s):], ">"):
		l.kind = quoted
	case p.is(i-1, quoted) && bullet(s) == 0 && s[0] != '*' && s[0] != '|':
		l.kind = quoted // a quote runs on without its sign
	case s[0] == '[' && linkDefinition.MatchString(s):
		l.kind = comment
	case strings.HasPrefix(s, "<h"):
		if m := htmlHeading.FindStringSubmatchIndex(s); m != nil {
			l.kind, l.level = heading, int(s[m[2]]-'0')
			l.body = prose.Span{Start: l.body.Start + m[4], End: l.body.Start + m[5]}
		}
	}
}

// underlines reports whether a line makes a heading of the one above it.
func (p *page) underlines(i int) bool {
	s := p.at(i)
	isUnderline := (s[0] == '=' || s[0] == '-') && repeats(s, 2)
	underOneLine := p.is(i-1, words) && !p.is(i-2, words)
	if !isUnderline || !underOneLine {
		return false
	}
	return bullet(p.at(i-1)) == 0 && p.at(i - 1)[0] != '|' || isDigit(p.at(i - 1)[0]) && s[0] == '='
}

func isRule(s string) bool {
	return strings.IndexByte("-*_", s[0]) >= 0 && strings.Trim(s, s[:1]+" ") == "" && strings.Count(s, s[:1]) >= 3
}
