// Package prose reads people's Markdown into blocks and byte spans, within
// limits, and escapes it so that it stays text wherever adrbot repeats it.
//
// Everything is addressed by offsets into the original text, so a quote is
// always the source's own bytes and an edit can leave every other byte alone.
package prose

import (
	"strings"
	"unicode"
)

// Span is a half-open range of byte offsets.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Of returns the part of text that s covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Empty reports whether s covers nothing.
func (s Span) Empty() bool { return s.End <= s.Start }

// Contains reports whether all of o lies in s.
func (s Span) Contains(o Span) bool { return s.Start <= o.Start && o.End <= s.End }

// Overlaps reports whether s and o share a byte.
func (s Span) Overlaps(o Span) bool { return s.Start < o.End && o.Start < s.End }

// Trim returns s without its leading and trailing white space.
func (s Span) Trim(text string) Span {
	rest := strings.TrimLeftFunc(s.Of(text), unicode.IsSpace)
	start := s.End - len(rest)
	return Span{start, start + len(strings.TrimRightFunc(rest, unicode.IsSpace))}
}

// WholeLines widens s to the lines that it touches, with the last line's end.
func (s Span) WholeLines(text string) Span {
	start := strings.LastIndexByte(text[:s.Start], '\n') + 1
	last := max(s.End-1, s.Start)
	if i := strings.IndexByte(text[last:], '\n'); i >= 0 {
		return Span{start, last + i + 1}
	}
	return Span{start, len(text)}
}

// LineEnd returns the line ending that text mostly uses.
func LineEnd(text string) string {
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		return "\r\n"
	}
	return "\n"
}

// Flatten joins the words of text with single spaces.
func Flatten(text string) string {
	if isPrintableASCII(text) && !strings.Contains(text, "  ") {
		return strings.Trim(text, " ")
	}
	return strings.Join(strings.Fields(text), " ")
}
