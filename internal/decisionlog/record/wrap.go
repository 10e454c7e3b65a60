package record

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// linkingWords cannot end a sentence, so the line after one carries it on.
var linkingWords = byWord(map[bool]string{true: "is,are,was,were,be,been,being,not,never,partly,partially,and,but,or,that,which,it,the,a,to,of,by"})

// shortestProse is the fewest words in a line that an editor has wrapped.
const shortestProse = 4

// runsOn reports whether a line carries on the text of the line above, so that
// both would mean the same on one line.
func (p *page) runsOn(i int) bool {
	if !p.sharesParagraph(i) {
		return false
	}
	s := p.At(i)
	status, _ := leadingStatus(s)
	_, labelWidth := readLabel(s)
	opensEntry := status != "" || labelWidth > 0 || statusNote().MatchString(s)
	return !opensEntry || p.midSentence(i)
}

func (p *page) sharesParagraph(i int) bool {
	if !p.Is(i, markup.TextLine) || !p.Is(i-1, markup.TextLine) {
		return false
	}
	above := p.Lines[i-1].Of(p.Text)
	hardBreak := strings.HasSuffix(above, "  ") || strings.HasSuffix(above, `\`) || trimBreak(above) != above
	inTable := p.At(i)[0] == '|' || p.At(i - 1)[0] == '|'
	return !hardBreak && !inTable && markup.Bullet(p.At(i)) == 0
}

// midSentence reports whether a line starts inside a sentence or a link,
// whatever its first word looks like.
func (p *page) midSentence(i int) bool {
	if !p.sharesParagraph(i) {
		return false
	}
	above := p.At(i - 1)
	if strings.Count(above, "[") > strings.Count(above, "]") {
		return true
	}
	if linkingWords[above[strings.LastIndexByte(above, ' ')+1:]] {
		return true
	}
	first, _ := utf8.DecodeRuneInString(p.At(i))
	last, _ := utf8.DecodeLastRuneInString(above)
	if !unicode.IsLower(first) || !unicode.IsLetter(last) && last != ',' {
		return false
	}
	_, labelAbove := readLabel(above)
	_, labelHere := readLabel(p.At(i))
	bothLabelled := labelAbove > 0 && labelHere > 0
	return !bothLabelled && len(strings.Fields(above)) >= shortestProse
}

// lastOfRun finds the last line onto which a line's text runs.
func (l *layout) lastOfRun(first int) int {
	last := first
	for last+1 < l.end && l.runsOn(last+1) {
		last++
	}
	return last
}

// unwrapped returns a span's text with spaces for the line ends that only wrap
// it. Every byte keeps its offset.
func (p *page) unwrapped(s prose.Span) string {
	if !strings.Contains(clip(s.Of(p.Text)), "\n") {
		return clip(s.Of(p.Text))
	}
	text := []byte(clip(s.Of(p.Text)))
	for i := p.lineOf(s.Start) + 1; i < len(p.Lines) && p.Lines[i].Start < s.Start+len(text); i++ {
		if !p.runsOn(i) {
			continue
		}
		for at := p.Lines[i-1].End; at < p.Lines[i].Start; at++ {
			text[at-s.Start] = ' '
		}
	}
	return string(text)
}

// lineOf finds the line that holds an offset.
func (p *page) lineOf(offset int) int {
	return sort.Search(len(p.Lines), func(i int) bool { return p.Lines[i].End >= offset })
}

var (
	// recordName matches what names another record: a link in any markup, a
	// title in quotes, or a file name.
	recordName = lazy.Regexp(linkPattern + `|“[^”]*”|"[^"]*"|[\w./]*\d[\w.]*(?:[-_][\pL][\w.]*){2,}|[\w./-]+\.` + adr.AnyExtension() + `\b`)
	// wholeEdge matches a link whose words are the supersession itself.
	wholeEdge = lazy.Regexp(`(?i)^\W*super[sc]ede(?:s|d by)\W+(?:adr|\d)`)
)

// withoutNames blots out the names of other records, whose words say nothing
// about this one. Every byte keeps its offset.
func withoutNames(text string) string {
	return recordName().ReplaceAllStringFunc(text, func(name string) string {
		kept := len(wholeEdge().FindString(name))
		return name[:kept] + strings.Repeat("x", len(name)-kept)
	})
}
