package words

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/prose"
)

var (
	link     = regexp.MustCompile(`!?\[([^\[\]]*)\]\([^()\s]*\)`)
	colour   = regexp.MustCompile(`\x1b\[[0-9;]*m`) // as pasted from a terminal
	emphasis = regexp.MustCompile(`(^|[\s("])[*_]([^*_\s](?:[^*_]*[^*_\s])?)[*_]($|[\s.,;:)"])`)
)

// Clean reduces inline Markdown to one line of words and code spans: the form
// of a title or of an option's name.
func Clean(markdown string) string {
	text := prose.Flatten(strings.ToValidUTF8(strings.TrimPrefix(markdown, prose.BOM), ""))
	// A bullet with a no-break space after it is no list to Markdown.
	if strings.HasPrefix(markdown, "-\u00a0") {
		text = strings.TrimPrefix(text, "- ")
	}
	if strings.Contains(text, "\x1b") {
		text = colour.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "](") {
		text = link.ReplaceAllString(text, "$1")
	}
	if !strings.ContainsAny(text, "*_") {
		return text
	}
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = emphasis.ReplaceAllString(strings.ReplaceAll(parts[i], "**", ""), "$1$2$3")
	}
	return strings.TrimSpace(strings.Join(parts, "`"))
}

// Outline is text in lower case with its code, asides and quotations masked:
// what is left is the grammar of the sentence itself. Offsets carry over.
func Outline(text string) string {
	return Lower(prose.MaskQuoted(prose.MaskAsides(prose.Mask(text))))
}

// WithoutAsides removes what stands in round brackets after a space.
func WithoutAsides(text string) string {
	masked := prose.MaskAsides(prose.Mask(text))
	var out strings.Builder
	for {
		open := strings.Index(masked, " (")
		if open < 0 {
			break
		}
		length := strings.IndexByte(masked[open:], ')')
		if length < 0 {
			text = text[:open]
			break
		}
		out.WriteString(text[:open])
		text, masked = text[open+length+1:], masked[open+length+1:]
	}
	return out.String() + text
}

// Capital starts text with a capital, unless its first word may be a name that
// is spelled without one.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	isEnglish := Order(text) != "" || Function[word] || word != text && englishWord.MatchString(word)
	if word != Lower(word) || !isEnglish {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// englishWord matches a word whose ending the name of a package seldom has.
var englishWord = regexp.MustCompile(`^(?:always|don't|[a-z]{3,}(?:ary|ial|ual|nal|bal|ive|ous|ful|tion|sion|ment|ing|ed|ally))$`)

// Uncapital lowers the first word of text when it is surely no name.
func Uncapital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if lower := Lower(word); lower != "i" && (Verb(lower) != "" && lower != "go" || Function[lower]) {
		return lower + text[len(word):]
	}
	return text
}

// Capitalised reports whether a word starts with a capital letter.
func Capitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// Shorten cuts text to at most limit bytes, after a whole word where it can.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if i := strings.LastIndexByte(prose.Mask(text)[:limit+1], ' '); i > 0 {
		return strings.TrimSpace(text[:i])
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// Excerpt is [Shorten] for words that people will read. It stops at the end of a
// sentence. To finish the first, it may take up to twice the limit.
func Excerpt(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := 0
	for _, sentence := range prose.Sentences(text, prose.Span{End: min(len(text), 3*limit)}) {
		if sentence.End <= limit || end == 0 && sentence.End <= 2*limit {
			end = sentence.End
		}
	}
	if end == 0 {
		return Shorten(text, limit)
	}
	return text[:end]
}
