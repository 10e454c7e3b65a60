package record

import (
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// A token is a word, a sign or a link's target: one piece of what a text says,
// whichever way it is formatted.
type token struct {
	text string
	at   int // the offset of its line or its link
	kind tokenKind
}

type tokenKind int

const (
	plainToken tokenKind = iota
	targetToken
	// nameToken is the part of a link's words that repeats its target's path or number.
	nameToken
)

// Signs that formatters add, drop and exchange in each kind of text.
const (
	proseSigns  = "*`\\|"
	matterSigns = `"'[],\|>`
	codeSigns   = `"';,()`
)

var (
	// anyTarget matches a link in any markup. Its groups are the words, where
	// they come first, and the target.
	anyTarget = lazy.Regexp(`(?:\[([^\[\]]*))?\]\(\s*(<[^<>]*>|[^\s()]+)|^\[[^\]]+\]:\s*(\S+)|<([^\s<>]+)>` + "`_" +
		`|(?:link:|xref:|image::?)([^\s\[]+)\[|(?:href|src)="([^"]*)"|^\.\. (?:image|figure):: (\S+)`)
	bracketedURL = lazy.Regexp(`<((?:https?|mailto):[^\s<>]+)>`)
	toolComment  = lazy.Regexp(`^(?:<!--|\{/\*)\s*(?:prettier-ignore|markdownlint-|dprint-ignore)[^>]*(?:-->|\*/\})$`)
)

// SameWords reports whether two pieces of Markdown differ only in formatting.
func SameWords(a, b string) bool {
	return a == b || firstDifference(scan(a, adr.Markdown).tokens(), scan(b, adr.Markdown).tokens(), nil) < 0
}

// matches reports whether a token says the same after an edit. Where repointed
// is not nil, a link may have followed its file.
func (t token) matches(edited token, repointed Repointed) bool {
	switch {
	case t.text == edited.text:
		return true
	case repointed == nil || t.kind != edited.kind:
		return false
	case t.kind == targetToken:
		return repointed(t.text, edited.text)
	}
	return t.kind == nameToken
}

// firstDifference returns the index at which two lists of tokens part, or -1.
func firstDifference(old, edited []token, repointed Repointed) int {
	for i := range min(len(old), len(edited)) {
		if !old[i].matches(edited[i], repointed) {
			return i
		}
	}
	if len(old) != len(edited) {
		return min(len(old), len(edited))
	}
	return -1
}

func (p *page) tokens() []token { return p.tokensIn(wholeOf(p.Text)) }

// tokensIn reads the part of the page that a span covers.
func (p *page) tokensIn(within prose.Span) []token {
	var tokens []token
	for i := p.lineOf(within.Start); i < len(p.Lines) && p.Lines[i].Start < within.End; i++ {
		said := p.contentOf(i)
		said.Start, said.End = max(said.Start, within.Start), min(said.End, within.End)
		if said.Start >= said.End {
			continue
		}
		switch text := said.Of(p.Text); p.Lines[i].Kind {
		case markup.CodeLine:
			tokens = appendWords(tokens, text, said.Start, codeSigns)
		case markup.MatterLine:
			tokens = appendWords(tokens, text, said.Start, matterSigns)
		default:
			tokens = appendProse(tokens, text, said.Start)
		}
	}
	return tokens
}

// contentOf is a line without the marks that only give it its shape.
func (p *page) contentOf(i int) prose.Span {
	s, kind := p.Lines[i].Body, p.Lines[i].Kind
	switch {
	case kind == markup.AdornmentLine, kind == markup.RuleLine, toolComment().MatchString(p.At(i)), kind == markup.CodeLine && markup.OpeningFence(p.item(i).Of(p.Text)) != "":
		return prose.Span{}
	case kind == markup.CodeLine, kind == markup.HeadingLine:
		return s
	}
	for {
		text := s.Of(p.Text)
		marks := max(len(leading(text, "> ")), markup.Bullet(text))
		if isDelimiterRow(text) {
			return prose.Span{}
		}
		if marks == 0 {
			return s
		}
		s.Start += marks
	}
}

func appendProse(tokens []token, text string, at int) []token {
	from := 0
	for _, m := range anyTarget().FindAllStringSubmatchIndex(text, -1) {
		group := 2
		for m[2*group] < 0 {
			group++
		}
		target := prose.Span{Start: m[2*group], End: m[2*group+1]}
		link := strings.Trim(target.Of(text), "<>")
		if m[2] >= 0 {
			tokens = appendText(tokens, text[from:m[2]], at)
			tokens, from = appendLinkWords(tokens, text[m[2]:m[3]], link, at), m[3]
		}
		tokens = appendText(tokens, text[from:target.Start], at)
		tokens, from = append(tokens, token{Unescape(link), at, targetToken}), target.End
	}
	return appendText(tokens, text[from:], at)
}

// appendLinkWords marks the words that would change along with the target.
func appendLinkWords(tokens []token, words, target string, at int) []token {
	target, _, _ = strings.Cut(target, "#")
	first := len(tokens)
	tokens = appendText(tokens, words, at)
	if file := strings.Trim(Unescape(words), "`"); !strings.Contains(file, " ") && adr.MarkupOf(file) != "" {
		name := token{file, at, plainToken}
		if path.Base(file) == path.Base(target) {
			name.kind = nameToken
		}
		return append(tokens[:first], name)
	}
	number := ReadName(target)
	for i := first; i < len(tokens) && number.Numbered(); i++ {
		if n, err := strconv.Atoi(tokens[i].text); err == nil && n == number.Number {
			tokens[i].kind = nameToken
			break
		}
	}
	return tokens
}

// sameSigns are those that formatters exchange, in a tick box or a link's title.
var sameSigns = strings.NewReplacer("[X]", "[x]", "'", `"`)

func appendText(tokens []token, text string, at int) []token {
	if strings.Contains(text, "<") {
		text = bracketedURL().ReplaceAllString(text, "$1")
	}
	return appendWords(tokens, sameSigns.Replace(Unescape(text)), at, proseSigns)
}

// appendWords cuts a text into words and signs, and leaves some signs out.
func appendWords(tokens []token, text string, at int, ignored string) []token {
	for text != "" {
		r, width := utf8.DecodeRuneInString(text)
		if isSpacedWord(r) {
			width = len(text) - len(strings.TrimLeftFunc(text, isSpacedWord))
		}
		// Underscores at a word's ends are emphasis.
		word := strings.Trim(text[:width], "_")
		if word != "" && !unicode.IsSpace(r) && !strings.ContainsRune(ignored, r) {
			tokens = append(tokens, token{text: word, at: at})
		}
		text = text[width:]
	}
	return tokens
}

// isSpacedWord reports whether a character is part of a word in a script that
// has spaces. In the others, a line may wrap after any character.
func isSpacedWord(r rune) bool {
	inWord := r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	return inWord && (r < utf8.RuneSelf || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}
