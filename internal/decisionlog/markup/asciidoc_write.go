package markup

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

type asciidoc struct{}

var (
	// adocActive matches text that ends in the sign which would make it a macro,
	// an attribute, a cross-reference, a table cell, a term or a comment.
	adocActive = lazy.Regexp(`\S\[|\{|<|\||::|;;|\\| \+$`)
	// adocPair matches a formatting mark, unless it stands alone inside a word.
	adocPair = lazy.Regexp("[\\pL\\d][*_`#+][\\pL\\d]|[*_`#+^~]")
	// adocOpener matches the start of a heading, a list, a block or its title.
	adocOpener = lazy.Regexp(`^(?:[-=.:/'>\[#+~^]|[*_]+(?: |$)|(?:\d+|[A-Za-z])\. |[ivxIVX]+\) |[A-Z]+: )`)
	adocSimple = lazy.Regexp(`^[\pL\d ./:@=,()-]+$`)
)

func (asciidoc) heading(level int, text string) string {
	return strings.Repeat("=", level) + " " + text
}

func (asciidoc) rule() string { return "'''" }

func (asciidoc) line(pieces []piece) string {
	var all strings.Builder
	for _, p := range pieces {
		all.WriteString(p.text)
	}
	var out strings.Builder
	for i, p := range pieces {
		text := adocEscape(p.text, all.String())
		switch p.kind {
		case code:
			text = adocCode(p.text, text)
		case emphasis:
			text = "_" + text + "_"
		case strong:
			text = "*" + text + "*"
		case link:
			text = adocLink(p.target, text)
		case words:
		}
		if p.kind != words && p.kind != link && insideWord(pieces, i) {
			text = text[:1] + text + text[:1]
		}
		out.WriteString(text)
	}
	return strings.TrimSpace(out.String())
}

// insideWord reports whether a piece touches a letter, where AsciiDoc wants its
// signs doubled.
func insideWord(pieces []piece, i int) bool {
	var before, after rune
	if i > 0 {
		before, _ = utf8.DecodeLastRuneInString(pieces[i-1].text)
	}
	if i+1 < len(pieces) {
		after, _ = utf8.DecodeRuneInString(pieces[i+1].text)
	}
	return slices.ContainsFunc([]rune{before, after}, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// adocEscape writes signs as character references, since AsciiDoc's backslash
// works only before markup that would really have matched. A formatting mark
// is harmless unless its line has another.
func adocEscape(text, line string) string {
	text = adocPair().ReplaceAllStringFunc(text, func(match string) string {
		if len(match) > 1 || strings.Count(line, match) < 2 {
			return match
		}
		return reference(match)
	})
	return adocActive().ReplaceAllStringFunc(text, reference)
}

// reference spells the last sign of text as a character reference.
func reference(text string) string {
	return fmt.Sprintf("%s&#%d;", text[:len(text)-1], text[len(text)-1])
}

func adocCode(text, escaped string) string {
	if adocSimple().MatchString(text) || strings.ContainsAny(text, "+`<") || strings.Contains(text, "::") {
		return "`" + escaped + "`"
	}
	return "`+" + text + "+`"
}

func adocLink(target, text string) string {
	if !strings.HasPrefix(target, "https://") && !strings.HasPrefix(target, "http://") {
		target = "link:" + target
	}
	return target + "[" + strings.NewReplacer("]", "&#93;", "=", "&#61;").Replace(text) + "]"
}

func (asciidoc) paragraph(line string) string {
	if adocOpener().MatchString(line) {
		return "{empty}" + line
	}
	return line
}

// quote uses the form that AsciiDoc shares with Markdown, which no line inside
// it can close.
func (asciidoc) quote(blocks string, _ bool) string { return prose.Quoted(blocks) }

func (asciidoc) item(ordered bool, depth int, blocks []string) string {
	marker := "*"
	if ordered {
		marker = "."
	}
	return strings.Repeat(marker, depth) + " " + strings.Join(blocks, "\n+\n")
}
