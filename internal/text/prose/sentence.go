package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences splits a span of inline Markdown into sentences. A full stop inside
// a code span, a link, brackets, a name or an abbreviation ends nothing, and
// neither does the end of a line that was only wrapped.
func Sentences(text string, within Span) []Span {
	raw := within.Of(text)
	masked := MaskAsides(Mask(raw))
	var found []Span
	start := 0
	cut := func(end int) {
		if s := (Span{within.Start + start, within.Start + end}).Trim(text); !s.Empty() {
			found = append(found, s)
		}
		start = end
	}
	for i, r := range masked {
		switch {
		case i < start:
		case r == '。' || r == '！' || r == '？':
			cut(i + utf8.RuneLen(r))
		case r == '.' || r == '!' || r == '?':
			if end, ok := sentenceEnd(masked, i); ok {
				cut(end)
			}
		case r == ' ' && raw[i] == '\n' && breaksOnPurpose(raw, i):
			cut(i)
		}
	}
	cut(len(raw))
	return found
}

var abbreviations = []string{"e.g", "eg", "i.e", "ie", "vs", "cf", "approx", "incl", "resp", "esp", "viz", "a.k.a", "w.r.t", "mr", "ms", "dr", "fig"}

// FirstSentence returns the first of a text's [Sentences], or the text if it has none.
func FirstSentence(text string) string {
	if sentences := Sentences(text, Span{End: len(text)}); len(sentences) > 0 {
		return sentences[0].Of(text)
	}
	return text
}

// sentenceEnd says whether the mark at i ends a sentence, and where: after any
// quotes or emphasis that close with it.
func sentenceEnd(masked string, i int) (int, bool) {
	rest := strings.TrimLeft(masked[i+1:], `"'*_”’`)
	if rest != "" && rest[0] != ' ' {
		return 0, false
	}
	word := strings.ToLower(strings.TrimLeft(masked[strings.LastIndexByte(masked[:i], ' ')+1:i], `*_"`))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	trailsOff := word == "etc" || strings.HasSuffix(word, ".")
	if slices.Contains(abbreviations, word) || trailsOff && !unicode.IsUpper(next) {
		return 0, false
	}
	return len(masked) - len(rest), true
}

// People wrap lines between these widths; a break outside them was meant.
const narrowestWrap, widestWrap = 56, 130

var joiners = []string{"a", "an", "the", "and", "or", "of", "to", "in", "on", "for", "with", "from", "by", "is", "are", "that", "because", "not", "than", "use", "over"}

// breaksOnPurpose reports whether the line end at i parts two thoughts.
func breaksOnPurpose(raw string, i int) bool {
	line := strings.TrimSpace(raw[strings.LastIndexByte(raw[:i], '\n')+1 : i])
	next, _, _ := strings.Cut(strings.TrimSpace(raw[i+1:]), "\n")
	if label, _, ok := strings.Cut(next, ":"); ok && strings.HasPrefix(label, "**") && len(label) < 32 {
		return true
	}
	word, _, _ := strings.Cut(strings.TrimSpace(next), " ")
	first, _ := utf8.DecodeRuneInString(word)
	last := strings.ToLower(line[strings.LastIndexByte(line, ' ')+1:])
	if !unicode.IsUpper(first) || strings.HasSuffix(line, ",") || slices.Contains(joiners, last) {
		return false
	}
	return len(line)+len(word) < narrowestWrap || len(line) > widestWrap
}

// Clauses splits a sentence at its dashes, semicolons and colons, which are
// left out. Marks inside code, links, brackets and quotes do not count.
func Clauses(text string, sentence Span) []Span {
	masked := MaskQuoted(MaskAsides(Mask(sentence.Of(text))))
	var found []Span
	start := 0
	cut := func(end, next int) {
		if s := (Span{sentence.Start + start, sentence.Start + end}).Trim(text); !s.Empty() {
			found = append(found, s)
		}
		start = next
	}
	for i := range len(masked) {
		if i < start {
			continue
		}
		for _, mark := range clauseMarks {
			if strings.HasPrefix(masked[i:], mark) {
				cut(i, i+len(mark))
				break
			}
		}
	}
	cut(len(masked), 0)
	return found
}

var clauseMarks = []string{"; ", ": ", ":** ", "—", " – ", " -- ", " - "}
