package markup

import (
	"regexp"
	"strings"
	"unicode"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	htmlHeading = lazy.Regexp(`(?i)^<h([1-6])(?:\s[^>]*)?>(.+)</h[1-6]>$`)
	// LinkDefinition matches a line that defines a link, and gives its id and its target.
	LinkDefinition = regexp.MustCompile(`^\[([^\]^][^\]]*)\]:\s*<?([^\s>]+)>?(?:\s+["'(].*)?$`)
)

func (p *Page) scanMarkdown(first int) {
	inList := false
	for i := first; i < len(p.Lines); i++ {
		l, s := &p.Lines[i], p.At(i)
		if l.Kind == BlankLine {
			continue
		}
		if l.Indent >= 4 && !inList && !p.Is(i-1, TextLine) {
			l.Kind = CodeLine
			continue
		}
		continuesItem := l.Indent > 0 || p.Is(i-1, TextLine) && s[0] != '#'
		inList = Bullet(s) > 0 || inList && continuesItem
		if last, hidden := p.markHidden(i); hidden {
			i = last
			continue
		}
		p.markMarkdownLine(i)
		i = p.markRunOnComment(i)
	}
}

// longestRunOnComment is how many bytes are searched for the end of a comment that opens inside a paragraph.
const longestRunOnComment = 2048

// markRunOnComment marks the further lines of a comment that opens inside a
// paragraph, and returns the last.
func (p *Page) markRunOnComment(i int) int {
	_, after, opens := strings.Cut(p.At(i), "<!--")
	if !opens || !p.Is(i, TextLine) || strings.Contains(after, "-->") || strings.Contains(after, "`") {
		return i
	}
	for last := i + 1; p.Is(last, TextLine) && p.Lines[last].Start-p.Lines[i].End < longestRunOnComment; last++ {
		if strings.Contains(p.At(last), "-->") {
			for j := i + 1; j <= last; j++ {
				p.Lines[j].Kind = CommentLine
			}
			return last
		}
	}
	return i
}

// markHidden marks the code block or comment that opens on a line, and returns
// its last line.
func (p *Page) markHidden(i int) (last int, found bool) {
	s := p.At(i)
	marker := Bullet(s)
	if fence := OpeningFence(s[marker:]); fence != "" {
		deepest := p.Lines[i].Indent + marker + 3
		return p.markUntil(i, CodeLine, func(j int) bool {
			return strings.HasPrefix(p.At(j), fence) && repeats(p.At(j), 3) && p.Lines[j].Indent <= deepest
		}), true
	}
	if s[0] != '<' && s[0] != '{' {
		return i, false
	}
	for _, block := range [...]struct {
		open, end string
		kind      LineKind
	}{{"<!--", "-->", CommentLine}, {"<pre", "</pre>", CodeLine}, {"<blockquote", "</blockquote>", QuotedLine}, {"{/*", "*/}", CommentLine}} {
		if !strings.HasPrefix(s, block.open) {
			continue
		}
		if strings.Contains(s, block.end) {
			p.Lines[i].Kind = block.kind
			return i, true
		}
		return p.markUntil(i, block.kind, func(j int) bool { return strings.Contains(p.At(j), block.end) }), true
	}
	return i, false
}

// OpeningFence returns the signs with which a line opens a Markdown code block, or "".
func OpeningFence(s string) string {
	if !strings.HasPrefix(s, "```") && !strings.HasPrefix(s, "~~~") {
		return ""
	}
	fence := leading(s, s[:1])
	if s[0] == '`' && strings.Contains(s[len(fence):], "`") {
		return "" // a code span
	}
	return fence
}

func (p *Page) markMarkdownLine(i int) {
	l, s := &p.Lines[i], p.At(i)
	opensWithLetter := 'a' <= s[0] && s[0] <= 'z' || 'A' <= s[0] && s[0] <= 'Z'
	switch {
	case opensWithLetter && !p.Is(i-1, QuotedLine): // as most lines do; they stay text
	case l.Indent < 4 && p.markHeading(i, "#"):
	case p.underlines(i):
		l.Kind = AdornmentLine
		p.Lines[i-1].Kind, p.Lines[i-1].Level = HeadingLine, strings.IndexByte("=-", s[0])+1
	case isRule(s):
		l.Kind = RuleLine
	case strings.HasPrefix(s[Bullet(s):], ">"):
		l.Kind = QuotedLine
	case p.Is(i-1, QuotedLine) && Bullet(s) == 0 && s[0] != '*' && s[0] != '|':
		l.Kind = QuotedLine // a quote runs on without its sign
	case s[0] == '[' && LinkDefinition.MatchString(s):
		l.Kind = CommentLine
	case strings.HasPrefix(s, "<h"):
		if m := htmlHeading().FindStringSubmatchIndex(s); m != nil {
			l.Kind, l.Level = HeadingLine, int(s[m[2]]-'0')
			l.Body = prose.Span{Start: l.Body.Start + m[4], End: l.Body.Start + m[5]}
		}
	}
}

// underlines reports whether a line makes a heading of the one above it.
func (p *Page) underlines(i int) bool {
	s := p.At(i)
	isUnderline := (s[0] == '=' || s[0] == '-') && repeats(s, 2)
	underOneLine := p.Is(i-1, TextLine) && !p.Is(i-2, TextLine)
	if !isUnderline || !underOneLine {
		return false
	}
	return Bullet(p.At(i-1)) == 0 && p.At(i - 1)[0] != '|' || unicode.IsDigit(rune(p.At(i - 1)[0])) && s[0] == '='
}

func isRule(s string) bool {
	return strings.IndexByte("-*_", s[0]) >= 0 && strings.Trim(s, s[:1]+" ") == "" && strings.Count(s, s[:1]) >= 3
}
